//! What there is to choose from: players, rules and essences.

use std::path::Path;

use axum::Json;
use serde::Serialize;
use torre_chess::{Color, Essence, Role, Rules, Square};
use torre_engine::{Ai, Engine, Options, Playable, Setting, read_piece_file};
use utoipa::ToSchema;

use super::State;
use crate::ServerError;

/// A diagram's piece stands on d4, and it shows three squares to each side.
const REACH: usize = 3;

/// What there is to choose from.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct Catalog {
    version: &'static str,
    /// The players of chess. `Rated` plays only the orthodox game.
    chess: Vec<&'static str>,
    /// The players of Towers, strongest first.
    towers: Vec<&'static str>,
    rules: Vec<&'static str>,
    essences: Vec<Diagram>,
    /// The text of the server's piece file, for a `Setup` that uses its essences.
    #[schema(required)]
    pub(super) pieces: Option<String>,
}

/// How one piece of one essence moves.
#[derive(Clone, Serialize, ToSchema)]
struct Diagram {
    essence: String,
    letter: char,
    role: String,
    targets: Vec<Target>,
}

/// A square that White's piece reaches, in files to its right and ranks ahead of it.
#[derive(Clone, Serialize, ToSchema)]
struct Target {
    x: i32,
    y: i32,
    moves: bool,
    captures: bool,
    /// Whether it is on a line that other pieces can block.
    slides: bool,
}

impl Catalog {
    pub(super) fn new(piece_file: Option<&Path>) -> Result<Self, ServerError> {
        let set = piece_file.map(read_piece_file).transpose()?.unwrap_or_default();

        let diagrams = |role| set.for_role(role).map(move |essence| Diagram::new(essence, role));
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            chess: players::<torre_chess::Position>(),
            towers: players::<torre_towers::Position>(),
            rules: Rules::ALL.iter().map(|rules| rules.name()).collect(),
            essences: Role::WITH_ESSENCE.into_iter().flat_map(diagrams).collect(),
            pieces: set.piece_file().map(str::to_owned),
        })
    }
}

fn players<G: Playable>() -> Vec<&'static str> {
    let plays = |ai: &&Ai| {
        Options::default()
            .with([Setting::Ai(**ai), Setting::Hash(1)])
            .and_then(Engine::<G>::new)
            .is_ok()
    };
    Ai::ALL.iter().filter(|&&ai| ai != Ai::Random).filter(plays).map(|ai| ai.name()).collect()
}

impl Diagram {
    fn new(essence: &Essence, role: Role) -> Self {
        let centre = Square::new(REACH, REACH);
        let mut targets = Vec::new();
        for row in essence.mobility(role) {
            let squares = row.squares(Color::White, centre);
            targets.extend(squares.filter(|square| square.distance(centre) <= REACH).map(
                |square| {
                    let [x, y] = [square.file(), square.rank()].map(|it| it as i32 - REACH as i32);
                    let (moves, captures) = (row.kind.moves(), row.kind.attacks());
                    Target { x, y, moves, captures, slides: !row.is_leap() }
                },
            ));
        }
        let role = role.to_string().to_lowercase();
        Self { essence: essence.name().to_owned(), letter: essence.letter(), role, targets }
    }
}

/// Lists the players, the rules and the essences.
#[utoipa::path(get, path = "/api/catalog", responses((status = 200, description = "The choices", body = Catalog)))]
pub(super) async fn catalog(shared: State) -> Json<Catalog> {
    Json(shared.catalog.clone())
}
