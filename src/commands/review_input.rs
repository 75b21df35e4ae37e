//! Where `torre review` gets its games: PGN, a match folder, or a match's records alone.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use torre_analysis::{Reviewable, Transcript};
use torre_arena::{Chess, GameRecord, MatchFolder, Towers};
use torre_chess::{Letters, PgnError, PgnGame, PgnReader, PieceSet, Rules};
use torre_game::text::{Decoder, quoted};
use torre_game::{Game, input};

use crate::args::{GameArgs, GameName, usage};

/// Each game of a file in turn with its number, or why it cannot be read.
pub(super) type Stream<'a, T> = Box<dyn Iterator<Item = Result<(u64, T)>> + 'a>;

pub(super) enum Games<'a> {
    Chess(Stream<'a, PgnGame>),
    Towers(Stream<'a, Transcript<torre_towers::Position>>),
}

/// The text of a file, or of standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Decoder<Box<dyn Read>>> {
    let bytes = input::open(path).with_context(|| format!("cannot read {}", name_of(path)))?;
    Ok(Decoder::new(bytes))
}

/// What messages call an input.
pub(super) fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// The files that reading the games at `path` depends on.
pub(super) fn files(path: &Path, args: &GameArgs) -> Vec<PathBuf> {
    let records = ["match.json", "games.jsonl", "games.pgn"].map(|name| path.join(name));
    records.into_iter().chain([path.to_owned()]).chain(args.pieces.clone()).collect()
}

/// The essences that the games at `path` may have.
pub(super) fn pieces(path: &Path, args: &GameArgs) -> Result<PieceSet> {
    if !path.is_dir() {
        return args.piece_set();
    }
    let folder = MatchFolder::open(path)?;
    let text = folder.manifest().conditions.get("pieces");
    Ok(text.map(|text| PieceSet::parse(text)).transpose()?.unwrap_or_default())
}

/// Whether the input itself failed, and not just one of its games.
pub(super) fn is_cut_short(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        cause.is::<io::Error>()
            || matches!(cause.downcast_ref(), Some(PgnError::Io(_) | PgnError::Binary))
    })
}

fn in_order<'a, T>(games: impl Iterator<Item = Result<T>> + 'a) -> Stream<'a, T> {
    Box::new(games.zip(1..).map(|(game, number)| Ok((number, game?))))
}

/// A match's games are recorded as they end, and keep the numbers that the match gave them.
fn as_scheduled<'a, T>(
    folder: &MatchFolder,
    read: impl Fn(&GameRecord) -> Result<T> + 'a,
) -> Result<Stream<'a, T>> {
    let numbered = move |record: GameRecord| Ok((record.game, read(&record)?));
    Ok(Box::new(folder.games()?.map(move |record| numbered(record?))))
}

pub(super) fn games<'a>(path: &Path, args: &'a GameArgs, letters: Letters) -> Result<Games<'a>> {
    if path.is_dir() {
        return match_folder(path);
    }
    let mut text = open(path)?;
    let start = text.fill_buf().with_context(|| format!("cannot read {}", name_of(path)))?;
    if start.trim_ascii_start().starts_with(b"{\"version\"")
        || path.extension().is_some_and(|it| it == "jsonl")
    {
        return Ok(loose_records(text, args));
    }
    if args.game == GameName::Towers {
        return Err(usage("games of Towers are read from a match folder or its games.jsonl"));
    }
    let mut reader = PgnReader::new(text);
    (reader.variant, reader.pieces, reader.letters) = (args.variant()?, args.piece_set()?, letters);
    Ok(Games::Chess(in_order(reader.map(|game| Ok(game?)))))
}

fn match_folder<'a>(path: &Path) -> Result<Games<'a>> {
    let folder = MatchFolder::open(path)
        .with_context(|| format!("cannot read the folder {} as a match", path.display()))?;
    Ok(match folder.manifest().game.as_str() {
        torre_chess::Position::NAME => {
            let chess = Chess::recorded(folder.manifest()).map_err(anyhow::Error::msg)?;
            Games::Chess(as_scheduled(&folder, move |record| chess_game(record, &chess))?)
        }
        torre_towers::Position::NAME => Games::Towers(as_scheduled(&folder, towers_game)?),
        other => {
            bail!("{} is a match of {}, which Torre does not play", path.display(), quoted(other))
        }
    })
}

/// Records without their folder. Those of chess carry their rules and armies.
fn loose_records<'a>(text: impl BufRead + 'a, args: &'a GameArgs) -> Games<'a> {
    let mut has_failed = false;
    let lines =
        text.lines().take_while(move |line| !std::mem::replace(&mut has_failed, line.is_err()));
    let lines =
        lines.zip(1_u64..).filter(|(line, _)| !line.as_ref().is_ok_and(|it| it.trim().is_empty()));
    let read = |line: io::Result<String>| -> Result<GameRecord> {
        let record: GameRecord = serde_json::from_str(&line?)?;
        ensure!(record.is_readable(), "it is in format {}", record.version);
        Ok(record)
    };
    let records = lines.map(move |(line, number)| {
        read(line).with_context(|| format!("line {number} is no game record"))
    });
    let mut records = records.peekable();
    let is_towers = match records.peek() {
        Some(Ok(first)) => !first.setting.contains_key("armies"),
        _ => args.game == GameName::Towers,
    };
    if is_towers {
        return Games::Towers(in_order(records.map(|record| towers_game(&record?))));
    }
    Games::Chess(in_order(records.map(|record| {
        let record = record?;
        let rules = record.setting.get("rules").and_then(|name| Rules::named(name));
        let rules = rules.with_context(|| format!("game {} is no game of chess", record.game))?;
        let is_chess960 = record.setting.contains_key("chess960");
        chess_game(&record, &Chess::new(rules, "random", is_chess960, args.pieces.as_deref())?)
    })))
}

fn chess_game(record: &GameRecord, chess: &Chess) -> Result<PgnGame> {
    let history = record.replay(chess).map_err(|cause| anyhow!("game {}: {cause}", record.game))?;
    Ok(PgnGame::new(&history, tags::<torre_chess::Position>(record)))
}

fn towers_game(record: &GameRecord) -> Result<Transcript<torre_towers::Position>> {
    let history =
        record.replay(&Towers).map_err(|cause| anyhow!("game {}: {cause}", record.game))?;
    Ok(Transcript::new(&history, tags::<torre_towers::Position>(record)))
}

fn tags<G: Reviewable>(record: &GameRecord) -> Vec<(String, String)> {
    let tags = [
        ("Round", record.game.to_string()),
        (G::PLAYER_TAGS[0], record.names[0].clone()),
        (G::PLAYER_TAGS[1], record.names[1].clone()),
        ("Result", record.result.notation().to_owned()),
        ("Reason", record.termination.to_string()),
    ];
    tags.map(|(name, value)| (name.to_owned(), value)).into()
}
