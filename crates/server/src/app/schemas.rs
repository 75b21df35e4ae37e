//! The JSON of other crates' types, for OpenAPI. The browser tests hold real answers against it.
#![expect(dead_code, reason = "these types are described, and never made")]

use std::collections::BTreeMap;

use torre_game::{Score, Side};
use torre_games::GameName;
use torre_messages::Language;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

pub(super) struct LangSchema;

impl PartialSchema for LangSchema {
    fn schema() -> RefOr<Schema> {
        let text = ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some("The language of typed moves, and of what is said about them."));
        text.enum_values(Some(Language::all().map(Language::code))).into()
    }
}

impl ToSchema for LangSchema {
    fn name() -> std::borrow::Cow<'static, str> {
        "Lang".into()
    }
}

/// The main fields of a match folder's `match.json`.
#[derive(ToSchema)]
#[schema(as = Manifest)]
pub(super) struct ManifestSchema {
    date: String,
    game: GameName,
    /// The seed, the openings, the rules and so on.
    conditions: BTreeMap<String, String>,
}

/// The main fields of what `torre match --json` prints.
#[derive(ToSchema)]
#[schema(as = Summary)]
pub(super) struct SummarySchema {
    games: u64,
    /// How many games repeat an earlier one.
    repeated: u64,
    finished: bool,
    players: Vec<Standing>,
    /// How many games ended in each way.
    endings: BTreeMap<String, u64>,
    #[schema(required)]
    sprt: Option<Sprt>,
}

/// One player's results.
#[derive(ToSchema)]
struct Standing {
    name: String,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    /// Its share of the points, from 0 to 1.
    score: f64,
    elo: f64,
    /// Half the width of the 95% interval.
    elo_margin: f64,
    slowest_ms: f64,
    #[schema(required)]
    nodes: Option<NodeUse>,
}

/// How a player kept to its limit on the nodes of a move.
#[derive(ToSchema)]
struct NodeUse {
    limit: u64,
    mean: u64,
    overruns: u64,
    kept: bool,
}

/// The state of a sequential test.
#[derive(ToSchema)]
struct Sprt {
    llr: f64,
    #[schema(min_items = 2, max_items = 2)]
    bounds: [f64; 2],
    /// `H0` or `H1`.
    #[schema(required)]
    accepted: Option<String>,
}

/// The main fields of a line of `games.jsonl`.
#[derive(ToSchema)]
#[schema(as = MatchRecord)]
pub(super) struct RecordSchema {
    #[schema(min_items = 2, max_items = 2)]
    names: [String; 2],
    /// The moves that the arena made.
    opening: Vec<String>,
    moves: Vec<MatchMove>,
    forfeit: Option<Forfeit>,
}

/// What a player said of its own move.
#[derive(ToSchema)]
struct MatchMove {
    #[schema(required)]
    score: Option<Score>,
    depth: u32,
    ms: f64,
}

/// What a player did wrong, and the last exchange with it.
#[derive(ToSchema)]
struct Forfeit {
    /// Who it was; if not given, the loser.
    side: Option<Side>,
    reason: String,
    request: Option<String>,
    reply: Option<String>,
}
