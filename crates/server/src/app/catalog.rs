//! What there is to choose from: players, rules and essences.

use std::path::Path;

use axum::Json;
use serde::Serialize;
use torre_chess::Rules;
use torre_engine::{Ai, Engine, Options, Playable, Setting, read_piece_file};
use utoipa::ToSchema;

use super::State;
use super::pieces::Diagram;
use crate::ServerError;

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

impl Catalog {
    pub(super) fn new(piece_file: Option<&Path>) -> Result<Self, ServerError> {
        let set = piece_file.map(read_piece_file).transpose()?.unwrap_or_default();
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            chess: players::<torre_chess::Position>(),
            towers: players::<torre_towers::Position>(),
            rules: Rules::ALL.iter().map(|rules| rules.name()).collect(),
            essences: Diagram::all(&set),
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

/// Lists the players, the rules and the essences.
#[utoipa::path(get, path = "/api/catalog", responses((status = 200, description = "The choices", body = Catalog)))]
pub(super) async fn catalog(shared: State) -> Json<Catalog> {
    Json(shared.catalog.clone())
}
