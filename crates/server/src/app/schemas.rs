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
    players: Vec<Participant>,
    /// The seed, the openings, the rules and so on.
    conditions: BTreeMap<String, String>,
}

/// A player of a match.
#[derive(ToSchema)]
struct Participant {
    name: String,
    /// Its limits, as a player string spells them.
    limits: String,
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
    /// `won` or `lost` after a clean sweep, when `elo` is only a bound.
    #[schema(required)]
    sweep: Option<String>,
    /// The likelihood of superiority, from 0 to 1.
    los: f64,
    /// Its pairs of games with 0, ½, 1, 1½ and 2 points.
    pentanomial: Vec<u64>,
    #[schema(min_items = 2, max_items = 2)]
    by_side: [Results; 2],
    /// Its row of the cross table.
    against: Vec<Results>,
    slowest_ms: f64,
    #[schema(required)]
    nodes: Option<NodeUse>,
}

/// Games won, drawn and lost.
#[derive(ToSchema)]
struct Results {
    wins: u64,
    draws: u64,
    losses: u64,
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
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    /// What the bounds measure: `logistic` or `normalised` Elo.
    model: String,
    pairs: u64,
    llr: f64,
    #[schema(min_items = 2, max_items = 2)]
    bounds: [f64; 2],
    /// `H0` or `H1`.
    #[schema(required)]
    accepted: Option<String>,
    /// Whether it ended undecided, because the games did nothing but repeat.
    exhausted: bool,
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
    /// The HTTP status of a bot's reply.
    status: Option<u16>,
    /// How long the reply was waited for.
    ms: Option<f64>,
}
