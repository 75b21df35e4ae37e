//! The database of kept games. A change is on the disk before its method returns.

mod file;

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, MutexGuard};
use torre_game::{Notation, Side};
use torre_games::{GameName, Study, for_game};
use utoipa::ToSchema;

use super::play::Play;
use super::{Code, Refusal, Result};
use crate::ServerError;

/// An import is stored in batches of about this size, so that a move never waits for more.
const BATCH_BYTES: usize = 512 << 10;
const FIND_TWIN: &str =
    "SELECT id FROM games WHERE checksum = ? AND heading = ? AND study = ? AND play IS NULL";

/// The lock serves in order of arrival, so an import cannot take it twice while a move waits.
pub(super) struct Library(Mutex<Connection>);

/// A game of the library.
pub(super) struct StoredGame {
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
    #[schema(required)]
    armies: Option<String>,
    #[schema(min_items = 2, max_items = 2)]
    players: [Option<String>; 2],
    #[schema(required)]
    event: Option<String>,
    #[schema(required)]
    result: Option<String>,
    plies: usize,
    /// The person's side, in a game against the engine.
    #[schema(required)]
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
    checksum: i64,
}

/// What a stored study is looked up by. Different studies may share one.
fn checksum(study: &str) -> i64 {
    crc32fast::hash(study.as_bytes()).into()
}

impl Row {
    pub(super) fn new(study: &Study, play: Option<&Play>) -> Result<Self> {
        let known = |name| study.tags.known(name).map(str::to_owned);
        let children = study.children()?;
        let main_line = std::iter::successors(children[0].first(), |&&it| children[it].first());
        let heading = Heading {
            game: study.setup.game,
            armies: study.setup.armies.clone(),
            players: for_game!(study.setup.game, G => G::PLAYER_TAGS).map(known),
            event: known("Event"),
            result: known("Result"),
            plies: main_line.count(),
            side: play.map(|play| play.side),
        };
        let values: Vec<_> = study.tags.iter().map(|(_, value)| value.to_lowercase()).collect();
        let study = serde_json::to_string(study)?;
        Ok(Self {
            heading: serde_json::to_string(&heading)?,
            words: values.join(" "),
            checksum: checksum(&study),
            study,
            play: play.map(serde_json::to_string).transpose()?,
        })
    }
}

impl Library {
    /// Opens the library in `folder`, or makes one. A file that is refused is left as it is.
    pub(super) fn open(folder: &Path) -> Result<Self, ServerError> {
        Ok(Self(Mutex::new(file::open(folder)?)))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.blocking_lock()
    }

    /// Today, as the `Date` tag has it.
    pub(super) fn today(&self) -> Result<String> {
        let query = "SELECT strftime('%Y.%m.%d', 'now', 'localtime')";
        Ok(self.connection().query_row(query, [], |row| row.get(0))?)
    }

    /// Stores `rows` and gives their ids. A study is not stored twice, so an import that was cut
    /// short can simply be repeated.
    pub(super) fn add(&self, rows: &[Row]) -> Result<Vec<i64>> {
        let mut ids = Vec::with_capacity(rows.len());
        while ids.len() < rows.len() {
            ids.extend(self.add_batch(&rows[ids.len()..])?);
        }
        Ok(ids)
    }

    /// Stores the first of `rows`, in one transaction.
    fn add_batch(&self, rows: &[Row]) -> Result<Vec<i64>> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut find = transaction.prepare(FIND_TWIN)?;
        let mut insert = transaction.prepare(
            "INSERT INTO games (heading, words, study, play, checksum) VALUES (?, ?, ?, ?, ?)",
        )?;
        let (mut ids, mut bytes) = (Vec::new(), 0);
        for Row { heading, words, study, play, checksum } in rows {
            let twin = find.query_row(params![checksum, heading, study], |row| row.get(0));
            ids.push(match twin.optional()? {
                Some(id) => id,
                None => insert.insert(params![heading, words, study, play, checksum])?,
            });
            bytes += study.len();
            if bytes >= BATCH_BYTES {
                break;
            }
        }
        drop((find, insert));
        transaction.commit()?;
        Ok(ids)
    }

    pub(super) fn add_one(&self, study: &Study, play: Option<&Play>) -> Result<StoredGame> {
        self.get(self.add(&[Row::new(study, play)?])?[0])
    }

    pub(super) fn get(&self, id: i64) -> Result<StoredGame> {
        let query = "SELECT revision, study, play FROM games WHERE id = ?";
        let found = self.connection().query_row(query, [id], |row| row.try_into()).optional()?;
        let (revision, study, play): (i64, String, Option<String>) = found.ok_or(missing(id))?;
        let play = play.as_deref().map(serde_json::from_str).transpose()?;
        Ok(StoredGame { id, revision, study: serde_json::from_str(&study)?, play })
    }

    /// The game `id`, if it is still at `revision`.
    pub(super) fn get_at(&self, id: i64, revision: i64) -> Result<StoredGame> {
        Some(self.get(id)?).filter(|stored| stored.revision == revision).ok_or_else(outdated)
    }

    /// Stores `stored` as its next revision, unless another has come first.
    pub(super) fn save(&self, stored: &mut StoredGame) -> Result<()> {
        let Row { heading, words, study, play, checksum } =
            Row::new(&stored.study, stored.play.as_ref())?;
        let changed = self.connection().execute(
            "UPDATE games SET heading = ?, words = ?, study = ?, play = ?, checksum = ?,
                 revision = revision + 1, changed = unixepoch('subsec')
             WHERE id = ? AND revision = ?",
            params![heading, words, study, play, checksum, stored.id, stored.revision],
        )?;
        if changed == 0 {
            return Err(outdated());
        }
        stored.revision += 1;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Games with one heading, as all those of a file without names nearly are.
    fn rows(count: usize) -> Vec<Row> {
        let study =
            |number: usize| Study { comments: vec![format!("{number:>2000}")], ..Study::default() };
        (0..count).map(|number| Row::new(&study(number), None).ok().unwrap()).collect()
    }

    #[test]
    fn an_import_lets_go_of_the_library_between_batches_and_stores_each_game_once() {
        let folder = tempfile::tempdir().unwrap();
        let (library, rows) = (Library::open(folder.path()).unwrap(), rows(1000));
        let first = library.add_batch(&rows).ok().unwrap();
        assert_eq!(first.len(), BATCH_BYTES.div_ceil(rows[0].study.len()));
        assert_eq!(library.add(&rows).ok(), Some((1..=1000).collect()));
    }

    #[test]
    fn looking_for_a_twin_takes_no_more_steps_in_a_large_library() {
        let steps = |count| {
            let folder = tempfile::tempdir().unwrap();
            let (library, mut rows) = (Library::open(folder.path()).unwrap(), rows(count));
            let new = rows.pop().unwrap();
            assert!(library.add(&rows).is_ok());
            let connection = library.connection();
            let mut find = connection.prepare(FIND_TWIN).unwrap();
            assert_eq!(find.exists(params![new.checksum, new.heading, new.study]), Ok(false));
            find.get_status(rusqlite::StatementStatus::VmStep)
        };
        assert_eq!(steps(1000), steps(10));
    }
}
