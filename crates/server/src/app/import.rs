//! Files in and out: games in any format, and lone positions.

use std::io::Read;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use torre_analysis::Reviewable;
use torre_chess::{Epd, Position};
use torre_game::ReadError;
use torre_game::input::unpack;
use torre_game::text::decode;
use torre_games::{GameFile, Listed, Setup, Study, explain_unreadable, for_game};
use torre_messages::{Language, Message, message};
use utoipa::{IntoParams, ToSchema};

use super::guard::LARGEST_BODY;
use super::library::Row;
use super::refusal::glossed;
use super::schemas::LangSchema;
use super::{Code, Refusal, Result, Shared, State, aside};

/// More than 16 MiB of real games come to, so that only a file of stubs is refused.
const MOST_GAMES: usize = 100_000;
const MOST_PROBLEMS_NAMED: usize = 20;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Context {
    /// The language of `problems`.
    #[serde(default)]
    #[param(value_type = Option<LangSchema>)]
    lang: Language,
    /// The rules of a lone FEN that has no `rules` operation.
    rules: Option<String>,
    /// The armies of a lone FEN that has no `armies` operation.
    armies: Option<String>,
    /// The piece file that those armies need, if it is not the server's.
    pieces: Option<String>,
}

/// What a text held.
#[derive(Default, Serialize, ToSchema)]
pub(super) struct Imported {
    /// Its games, now in the library. One that was there already keeps its id.
    games: Vec<i64>,
    /// How many of those were there already.
    known: usize,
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
    params(Context),
    request_body(content = String, content_type = "text/plain"),
    responses((status = 200, description = "What was read", body = Imported))
)]
pub(super) async fn import(
    shared: State,
    Query(context): Query<Context>,
    file: Bytes,
) -> Result<Json<Imported>> {
    aside(move || read(&shared, &text_of(&file)?, context).map(Json)).await
}

fn unreadable(cause: Message) -> Refusal {
    Refusal::said(Code::Unreadable, cause)
}

fn text_of(file: &[u8]) -> Result<String> {
    let mut bytes = Vec::new();
    unpack(file)
        .and_then(|unpacked| unpacked.take(LARGEST_BODY as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Refusal::glossed(Code::Unreadable, error, &message!(file_not_unpacked)))?;
    if bytes.len() > LARGEST_BODY {
        return Err(Refusal::said(Code::TooLarge, message!(upload_too_large)));
    }
    Ok(decode(&bytes))
}

fn read(shared: &Shared, text: &str, context: Context) -> Result<Imported> {
    let mut setup = Setup::default();
    setup.pieces.clone_from(&shared.catalog.pieces);
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let rows = first_word.split('/').count();
    if rows > 3 && !first_word.starts_with(['[', '{', ';', '%']) {
        (setup.rules, setup.armies) = (context.rules, context.armies);
        setup.pieces = context.pieces.or(setup.pieces);
        return position(text.trim(), rows, setup, context.lang);
    }
    let file = GameFile::new(text.as_bytes(), setup).map_err(Refusal::unreadable)?;
    for_game!(file.game(), G => games::<G>(shared, file, context.lang))
}

fn games<G: Reviewable>(
    shared: &Shared,
    file: GameFile<'_>,
    language: Language,
) -> Result<Imported> {
    let (mut rows, mut faults, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (record, game) in file.records::<G>()?.zip(1..) {
        if game > MOST_GAMES {
            return Err(Refusal::said(Code::TooLarge, message!(too_many_games, most = MOST_GAMES)));
        }
        let in_game = |error: &str, gist| message!(in_game, game, cause = glossed(error, &gist));
        let row = record.map_err(|error| explain(&error)).and_then(|record| {
            warnings.extend(record.warnings.iter().map(|it| in_game(it, message!(game_amended))));
            Row::of_record(&record).map_err(|it| in_game(&it.error, message!(game_too_large)))
        });
        match row {
            Ok(row) => rows.push(row),
            Err(fault) => faults.push(fault),
        }
    }
    if rows.is_empty() {
        return Err(unreadable(faults.into_iter().next().unwrap_or(message!(file_has_no_game))));
    }
    let (games, known) = shared.library.add(&rows)?;
    let named = [&faults, &warnings].into_iter().flat_map(|it| it.iter().take(MOST_PROBLEMS_NAMED));
    let problems = named.map(|problem| problem.text(language)).collect();
    Ok(Imported { games, known, position: None, skipped: faults.len(), problems })
}

fn explain(error: &ReadError) -> Message {
    let gist = explain_unreadable(error);
    if !matches!(error, ReadError::Game { .. }) {
        return gist;
    }
    message!(untranslated, text = glossed(error, &gist))
}

/// A lone position. A FEN is read in the variant that its operations name, or else in `setup`'s.
fn position(text: &str, rows: usize, mut setup: Setup, language: Language) -> Result<Imported> {
    if text.lines().count() > 1 {
        return Err(unreadable(message!(one_position)));
    }
    if rows <= torre_towers::Cell::PER_SIDE {
        return lone(&torre_towers::Position::default(), text, language);
    }
    let operand = |code| {
        let mut words = text.split([' ', ';', '"']).filter(|word| !word.is_empty());
        words.find(|&word| word == code).and(words.next()).map(str::to_owned)
    };
    setup.rules = operand("rules").or(setup.rules);
    setup.armies = operand("armies").or(setup.armies);
    let variant = setup.variant()?;
    // Only its variant is wanted, which may turn out to be Chess960.
    let epd = Epd::parse_or_chess960(text, &variant);
    lone(&epd.map_or_else(|_| Position::start(&variant), |epd| epd.position), text, language)
}

fn lone<G: Listed>(variant: &G, text: &str, language: Language) -> Result<Imported> {
    let (position, warnings) = variant.read_typed_position(text).map_err(unreadable)?;
    let problems = warnings.iter().map(|warning| warning.text(language)).collect();
    Ok(Imported { position: Some(Setup::of(&position)), problems, ..Imported::default() })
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
