//! The database of kept games. A change is on the disk before its method returns.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior, params};
use serde::{Deserialize, Serialize};
use torre_analysis::Reviewable;
use torre_game::Side;
use utoipa::ToSchema;

use super::play::Play;
use super::rules::{GameName, for_game};
use super::schemas::SideSchema;
use super::study::Study;
use super::{Code, Refusal, Result, at};
use crate::ServerError;

const FILE: &str = "library.sqlite";
/// The version of the table and of the JSON in it.
const VERSION: u32 = 1;
const APPLICATION: u32 = u32::from_be_bytes(*b"Torr");
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL DEFAULT 0,
        changed REAL NOT NULL DEFAULT (unixepoch('subsec')),
        heading TEXT NOT NULL,
        words TEXT NOT NULL,
        study TEXT NOT NULL,
        play TEXT
    ) STRICT;
    CREATE INDEX IF NOT EXISTS games_by_heading ON games (heading);
    CREATE INDEX IF NOT EXISTS games_by_change ON games (changed);";

pub(super) struct Library(Mutex<Connection>);

/// A game of the library.
pub(super) struct Record {
    pub(super) id: i64,
    /// How often it has been changed. A change made from an older one is refused.
    pub(super) revision: i64,
    pub(super) study: Study,
    /// For a game against the engine, its terms and its state.
    pub(super) play: Option<Play>,
}

/// What a list says of a game.
#[derive(Serialize, Deserialize, ToSchema)]
pub(super) struct Heading {
    game: GameName,
    armies: Option<String>,
    players: [Option<String>; 2],
    event: Option<String>,
    result: Option<String>,
    plies: usize,
    /// The person's side, in a game against the engine.
    #[schema(value_type = Option<SideSchema>)]
    side: Option<Side>,
}

/// A line in the list of games.
#[derive(Serialize, ToSchema)]
pub(super) struct Entry {
    id: i64,
    /// When it last changed, in seconds since 1970.
    changed: f64,
    heading: Heading,
}

/// A game in the form that is stored.
pub(super) struct Row {
    heading: String,
    /// What a search looks in.
    words: String,
    study: String,
    play: Option<String>,
}

impl Row {
    pub(super) fn new(study: &Study, play: Option<&Play>) -> Result<Self> {
        let known = |name| study.tag(name).filter(|it| !["", "?"].contains(it)).map(str::to_owned);
        let heading = Heading {
            game: study.setup.game,
            armies: study.setup.armies.clone(),
            players: for_game!(study.setup.game, G => G::PLAYER_TAGS).map(known),
            event: known("Event"),
            result: known("Result"),
            plies: study.main_line()?.len(),
            side: play.map(|play| play.side),
        };
        let values: Vec<_> = study.tags.iter().map(|(_, value)| value.to_lowercase()).collect();
        Ok(Self {
            heading: serde_json::to_string(&heading)?,
            words: values.join(" "),
            study: serde_json::to_string(study)?,
            play: play.map(serde_json::to_string).transpose()?,
        })
    }
}

impl Library {
    /// Opens the library in `folder`, or makes one. A file that is refused is left as it is.
    pub(super) fn open(folder: &Path) -> Result<Self, ServerError> {
        fs::create_dir_all(folder).map_err(at(folder))?;
        let path = std::path::absolute(folder.join(FILE)).map_err(at(folder))?;
        let opened = check_header(&path).and_then(|()| connect(&path));
        let advice = "It was left untouched: move it away, or name another data directory";
        let refusal = |cause| at(&path)(format!("{cause}. {advice}"));
        Ok(Self(Mutex::new(opened.map_err(refusal)?)))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Today, as the `Date` tag has it.
    pub(super) fn today(&self) -> Result<String> {
        let query = "SELECT strftime('%Y.%m.%d', 'now', 'localtime')";
        Ok(self.connection().query_row(query, [], |row| row.get(0))?)
    }

    /// Stores all of `rows` or none, and gives their ids. A study is not stored twice.
    pub(super) fn add(&self, rows: &[Row]) -> Result<Vec<i64>> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut find = transaction
            .prepare("SELECT id FROM games WHERE heading = ? AND study = ? AND play IS NULL")?;
        let mut insert = transaction
            .prepare("INSERT INTO games (heading, words, study, play) VALUES (?, ?, ?, ?)")?;
        let add = |Row { heading, words, study, play }: &Row| {
            let twin = find.query_row([heading, study], |row| row.get(0)).optional()?;
            twin.map_or_else(|| insert.insert(params![heading, words, study, play]), Ok)
        };
        let ids = rows.iter().map(add).collect::<Result<_, _>>()?;
        drop((find, insert));
        transaction.commit()?;
        Ok(ids)
    }

    pub(super) fn add_one(&self, study: &Study, play: Option<&Play>) -> Result<Record> {
        self.get(self.add(&[Row::new(study, play)?])?[0])
    }

    pub(super) fn get(&self, id: i64) -> Result<Record> {
        let query = "SELECT revision, study, play FROM games WHERE id = ?";
        let found = self.connection().query_row(query, [id], |row| row.try_into()).optional()?;
        let (revision, study, play): (i64, String, Option<String>) = found.ok_or(missing(id))?;
        let play = play.as_deref().map(serde_json::from_str).transpose()?;
        Ok(Record { id, revision, study: serde_json::from_str(&study)?, play })
    }

    /// The game `id`, if it is still at `revision`.
    pub(super) fn get_at(&self, id: i64, revision: i64) -> Result<Record> {
        Some(self.get(id)?).filter(|record| record.revision == revision).ok_or_else(outdated)
    }

    /// Stores `record` as its next revision, unless another has come first.
    pub(super) fn save(&self, record: &mut Record) -> Result<()> {
        let Row { heading, words, study, play } = Row::new(&record.study, record.play.as_ref())?;
        let changed = self.connection().execute(
            "UPDATE games SET heading = ?, words = ?, study = ?, play = ?,
                 revision = revision + 1, changed = unixepoch('subsec')
             WHERE id = ? AND revision = ?",
            params![heading, words, study, play, record.id, record.revision],
        )?;
        if changed == 0 {
            return Err(outdated());
        }
        record.revision += 1;
        Ok(())
    }

    pub(super) fn delete(&self, id: i64) -> Result<()> {
        let deleted = self.connection().execute("DELETE FROM games WHERE id = ?", [id])?;
        if deleted == 0 { Err(missing(id)) } else { Ok(()) }
    }

    /// How many games have `search` in their tags, and some of them, the latest change first.
    pub(super) fn list(&self, search: &str, offset: u32, limit: u32) -> Result<(u32, Vec<Entry>)> {
        let (connection, search) = (self.connection(), search.trim().to_lowercase());
        let count = "SELECT count(*) FROM games WHERE instr(words, ?)";
        let total = connection.query_row(count, [&search], |row| row.get(0))?;
        let mut select = connection.prepare(
            "SELECT id, changed, heading FROM games WHERE instr(words, ?)
             ORDER BY changed DESC, id DESC LIMIT ? OFFSET ?",
        )?;
        let entries = select.query_and_then(params![search, limit, offset], |row| {
            let (id, changed, heading): (i64, f64, String) = row.try_into()?;
            Ok(Entry { id, changed, heading: serde_json::from_str(&heading)? })
        })?;
        Ok((total, entries.collect::<Result<_>>()?))
    }
}

fn missing(id: i64) -> Refusal {
    Refusal::new(Code::NotFound, format!("the library has no game {id}"))
}

fn outdated() -> Refusal {
    Refusal::new(Code::Conflict, "the game has changed meanwhile")
}

/// Reads the header by hand, since opening a database may write to it.
fn check_header(path: &Path) -> Result<(), String> {
    const LENGTH: usize = 100;
    const VERSION_AT: usize = 60;
    const APPLICATION_AT: usize = 68;
    let mut header = Vec::new();
    match File::open(path).and_then(|file| file.take(LENGTH as u64).read_to_end(&mut header)) {
        Ok(0) => return Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(error.to_string()),
        Ok(_) => {}
    }
    let number = |at: usize| u32::from_be_bytes(std::array::from_fn(|index| header[at + index]));
    if header.len() < LENGTH || number(APPLICATION_AT) != APPLICATION {
        return Err("it is damaged, or no library of Torre's".to_owned());
    }
    match number(VERSION_AT) {
        VERSION => Ok(()),
        other => Err(format!("it is in version {other}, and this Torre reads version {VERSION}")),
    }
}

fn connect(path: &Path) -> Result<Connection, String> {
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(path, flags).map_err(|it| it.to_string())?;
    let health = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0));
    let health: String = health.unwrap_or_else(|error| error.to_string());
    if health != "ok" {
        return Err(format!("it is damaged ({})", health.replace('\n', " ")));
    }
    let version = connection.query_row("PRAGMA user_version", [], |row| row.get(0));
    let script = if version == Ok(0) {
        format!(
            "BEGIN IMMEDIATE; {SCHEMA}
             PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; COMMIT;"
        )
    } else {
        "SELECT id, revision, changed, heading, words, study, play FROM games LIMIT 0".to_owned()
    };
    connection.execute_batch(&script).map_err(|error| error.to_string())?;
    Ok(connection)
}
