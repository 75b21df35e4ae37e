//! Files in and out: games in any format, and lone positions.

use std::io::Read;

use axum::Json;
use axum::body::Bytes;
use serde::Serialize;
use torre_chess::{Epd, Variant};
use torre_game::input::unpack;
use torre_game::text::decode;
use torre_games::{GameFile, Listed, Setup, Study, for_game};
use utoipa::ToSchema;

use super::guard::LARGEST_BODY;
use super::library::Row;
use super::{Code, Refusal, Result, Shared, State, aside};

/// More than 16 MiB of real games come to, so that only a file of stubs is refused.
const MOST_GAMES: usize = 100_000;
const MOST_PROBLEMS_NAMED: usize = 20;

/// What a text held.
#[derive(Default, Serialize, ToSchema)]
pub(super) struct Imported {
    /// Its games, now in the library. One that was there already keeps its id.
    games: Vec<i64>,
    /// The position, if that was all that the text held. It is not stored.
    #[schema(required)]
    position: Option<Setup>,
    /// How many games could not be read.
    skipped: usize,
    /// Why the first of those could not, and what was left out of those that could.
    problems: Vec<String>,
}

/// Reads PGN, Towers records, a match's `games.jsonl`, a FEN or a Towers position, in any usual
/// encoding. It may be packed with gzip, zstd or bzip2, and may unpack to 16 MiB.
#[utoipa::path(
    post,
    path = "/api/import",
    request_body(content = String, content_type = "text/plain"),
    responses((status = 200, description = "What was read", body = Imported))
)]
pub(super) async fn import(shared: State, file: Bytes) -> Result<Json<Imported>> {
    aside(move || read(&shared, &text_of(&file)?).map(Json)).await
}

fn text_of(file: &[u8]) -> Result<String> {
    let mut bytes = Vec::new();
    unpack(file)
        .and_then(|unpacked| unpacked.take(LARGEST_BODY as u64 + 1).read_to_end(&mut bytes))
        .map_err(Refusal::unreadable)?;
    if bytes.len() > LARGEST_BODY {
        return Err(Refusal::new(Code::TooLarge, "the file unpacks to more than 16 MiB"));
    }
    Ok(decode(&bytes))
}

fn read(shared: &Shared, text: &str) -> Result<Imported> {
    let text = text.trim();
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let rows = first_word.split('/').count();
    if rows > 3 && !first_word.starts_with(['[', '{', ';', '%']) {
        return position(text, rows);
    }
    let mut setup = Setup::default();
    setup.pieces.clone_from(&shared.catalog.pieces);
    let file = GameFile::new(text.as_bytes(), setup).map_err(Refusal::unreadable)?;
    for_game!(file.game(), G => games::<G>(shared, file))
}

fn games<G: Listed>(shared: &Shared, file: GameFile<'_>) -> Result<Imported> {
    let (mut imported, mut rows, mut warnings) = (Imported::default(), Vec::new(), Vec::new());
    for (game, number) in file.records::<G>()?.zip(1..) {
        if number > MOST_GAMES {
            return Err(Refusal::new(Code::TooLarge, format!("more than {MOST_GAMES} games")));
        }
        let row = game.map_err(Refusal::unreadable).and_then(|game| {
            warnings.extend(game.warnings.iter().map(|it| format!("game {number}: {it}")));
            Row::new(&Study::new(&game), None)
        });
        match row {
            Ok(row) => rows.push(row),
            Err(refusal) => {
                imported.skipped += 1;
                if imported.skipped <= MOST_PROBLEMS_NAMED {
                    imported.problems.push(refusal.error);
                }
            }
        }
    }
    if rows.is_empty() {
        let cause = imported.problems.first().map_or("there is no game or position in it", |it| it);
        return Err(Refusal::unreadable(cause));
    }
    imported.games = shared.library.add(&rows)?;
    imported.problems.extend(warnings.into_iter().take(MOST_PROBLEMS_NAMED));
    Ok(imported)
}

fn position(text: &str, rows: usize) -> Result<Imported> {
    if text.lines().count() > 1 {
        return Err(Refusal::unreadable("give one position at a time, on one line"));
    }
    if rows <= torre_towers::Cell::PER_SIDE {
        let position: torre_towers::Position = text.parse().map_err(Refusal::unreadable)?;
        return Ok(Imported { position: Some(Setup::of(&position)), ..Imported::default() });
    }
    let epd = Epd::parse_or_chess960(text, &Variant::default()).map_err(Refusal::unreadable)?;
    let problems = epd.warnings.iter().map(ToString::to_string).collect();
    Ok(Imported { position: Some(Setup::of(&epd.position)), problems, ..Imported::default() })
}

/// Writes a study as PGN or, in Towers, as a record.
#[utoipa::path(
    post,
    path = "/api/export",
    request_body = Study,
    responses((status = 200, description = "The file", body = String))
)]
pub(super) async fn export(Json(study): Json<Study>) -> Result<String> {
    aside(move || for_game!(study.setup.game, G => Ok(G::export(study.record()?)))).await
}
