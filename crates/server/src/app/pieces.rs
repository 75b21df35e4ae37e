//! A designer's piece file: whether it is right, and how its pieces move.

use axum::Json;
use axum::body::Bytes;
use serde::Serialize;
use torre_chess::{Essence, PieceSet, Role};
use torre_game::text::decode;
use torre_games::SetupError;
use utoipa::ToSchema;

use super::refusal::within;
use super::{Result, aside};

const LARGEST_FILE: usize = 1 << 20;

/// A piece file that can be played.
#[derive(Serialize, ToSchema)]
pub(super) struct PieceFile {
    /// Its text, for a `Setup`.
    text: String,
    /// Its pieces, and the built-in ones.
    essences: Vec<Diagram>,
}

/// How one piece of one essence moves.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct Diagram {
    essence: String,
    letter: char,
    role: String,
    /// How many squares to show to each side of the piece.
    radius: i32,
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
    /// The condition: `plain` for none, `lame`, `hop`, `grasshop` or `first`.
    manner: &'static str,
}

impl Diagram {
    /// Those of every piece that there is a choice of.
    pub(super) fn all(set: &PieceSet) -> Vec<Self> {
        let roles = Role::ALL.into_iter().filter(|&role| set.for_role(role).count() > 1);
        roles.flat_map(|role| set.for_role(role).map(move |it| Self::new(it, role))).collect()
    }

    fn new(essence: &Essence, role: Role) -> Self {
        let diagrams = essence.diagrams(role);
        let targets = diagrams.iter().flat_map(|diagram| {
            diagram.targets.iter().map(|target| {
                let ((x, y), row, manner) = (target.offset, target.row, diagram.manner);
                let (moves, captures) = (row.kind.moves(), row.kind.attacks());
                Target { x, y, moves, captures, slides: !row.is_leap(), manner }
            })
        });
        Self {
            essence: essence.name().to_owned(),
            letter: essence.letter(),
            role: role.to_string().to_lowercase(),
            radius: diagrams.first().map_or(0, |diagram| diagram.radius),
            targets: targets.collect(),
        }
    }
}

/// Reads a piece file in any usual encoding, and draws its pieces. An empty one adds none.
#[utoipa::path(
    post,
    path = "/api/pieces",
    request_body(content = String, content_type = "text/plain"),
    responses((status = 200, description = "The pieces", body = PieceFile))
)]
pub(super) async fn pieces(file: Bytes) -> Result<Json<PieceFile>> {
    within("the bytes of a piece file", file.len(), 0..=LARGEST_FILE)?;
    aside(move || {
        let text = decode(&file);
        let set = (!text.trim().is_empty()).then(|| PieceSet::parse(&text));
        let set = set.transpose().map_err(SetupError::from)?.unwrap_or_default();
        Ok(Json(PieceFile { essences: Diagram::all(&set), text }))
    })
    .await
}
