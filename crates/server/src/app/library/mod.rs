//! The database of kept games. A change is on the disk before its method returns.

mod coaching;
mod file;
mod filter;
mod heading;
mod index;
mod positions;
mod schema;
mod summaries;

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use tokio::sync::{Mutex, MutexGuard};
use torre_analysis::Reviewable;
use torre_game::Record;
use torre_games::{Study, for_game};
use torre_messages::message;

pub(super) use self::coaching::{Card, Standing};
pub(super) use self::filter::{Filter, Order, Outcome};
pub(super) use self::heading::Entry;
use self::index::Index;
pub(super) use self::positions::Tally;
use self::summaries::Summaries;
use super::play::Play;
use super::{Code, Refusal, Result, at};
use crate::ServerError;

/// An import is stored in batches of about this size, so that a move never waits for more.
const BATCH_BYTES: usize = 256 << 10;
const FIND_TWIN: &str = "SELECT id FROM summaries JOIN games USING (id) WHERE checksum = ? AND study = ? AND play IS NULL";
const FORGET_POSITIONS: &str = "DELETE FROM positions WHERE rowid = ?";

pub(super) struct Library {
    /// The lock serves in order of arrival, so an import cannot take it twice while a move waits.
    connection: Mutex<Connection>,
    /// Locked only by whoever holds the connection.
    summaries: parking_lot::Mutex<Summaries>,
}

/// A game of the library.
pub(super) struct StoredGame {
    pub(super) id: i64,
    /// How often it has been changed. A change made from an older one is refused.
    pub(super) revision: i64,
    pub(super) study: Study,
    /// For a game against the engine, its terms and its state.
    pub(super) play: Option<Play>,
}

/// A game in the form that is stored.
pub(super) struct Row {
    study: String,
    play: Option<String>,
    index: Index,
}

impl Row {
    fn new(study: &Study, play: Option<&Play>) -> Result<Self> {
        for_game!(study.setup.game, G => Self::with(study, &study.record::<G>()?, play))
    }

    pub(super) fn of_record<G: Reviewable>(record: &Record<G>) -> Result<Self> {
        let study = Study::new(record);
        study.children()?;
        Self::with(&study, record, None)
    }

    fn with<G: Reviewable>(study: &Study, record: &Record<G>, play: Option<&Play>) -> Result<Self> {
        let study = serde_json::to_string(study)?;
        let index = Index::new(record, &study, play.map(|play| play.side));
        Ok(Self { study, play: play.map(serde_json::to_string).transpose()?, index })
    }
}

impl Library {
    /// Opens the library in `folder`, or makes one. A file that is refused is left as it is.
    pub(super) fn open(folder: &Path) -> Result<Self, ServerError> {
        let (connection, mut summaries) = (file::open(folder)?, Summaries::default());
        summaries.current(&connection).map_err(at(folder))?;
        Ok(Self { connection: Mutex::new(connection), summaries: summaries.into() })
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.blocking_lock()
    }

    /// Today, as the `Date` tag has it.
    pub(super) fn today(&self) -> Result<String> {
        let query = "SELECT strftime('%Y.%m.%d', 'now', 'localtime')";
        Ok(self.connection().query_row(query, [], |row| row.get(0))?)
    }

    /// Stores `rows`, and gives their ids and how many were there already. A study is not stored
    /// twice, so an import that was cut short can simply be repeated.
    pub(super) fn add(&self, rows: &[Row]) -> Result<(Vec<i64>, usize)> {
        let (mut ids, mut added) = (Vec::with_capacity(rows.len()), 0);
        while ids.len() < rows.len() {
            added += self.add_batch(&rows[ids.len()..], &mut ids)?;
        }
        Ok((ids, rows.len() - added))
    }

    /// Stores the first of `rows` in one transaction, and says how many were new.
    fn add_batch(&self, rows: &[Row], ids: &mut Vec<i64>) -> Result<usize> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut find = transaction.prepare(FIND_TWIN)?;
        let mut insert = transaction.prepare("INSERT INTO games (study, play) VALUES (?, ?)")?;
        let (mut added, mut bytes) = (Vec::new(), 0);
        for Row { study, play, index } in rows {
            let twin = find.query_row(params![index.checksum, study], |row| row.get(0));
            if let Some(id) = twin.optional()?.filter(|_| play.is_none()) {
                ids.push(id);
            } else {
                let id = insert.insert(params![study, play])?;
                index.write_summary(&transaction, id)?;
                ids.push(id);
                added.push((id, index));
            }
            bytes += study.len();
            if bytes >= BATCH_BYTES {
                break;
            }
        }
        added.iter().try_for_each(|(id, index)| index.write_positions(&transaction, *id))?;
        drop((find, insert));
        transaction.commit()?;
        self.summaries.lock().reread(&connection, added.iter().map(|&(id, _)| id));
        Ok(added.len())
    }

    pub(super) fn add_one(&self, study: &Study, play: Option<&Play>) -> Result<StoredGame> {
        self.get(self.add(&[Row::new(study, play)?])?.0[0])
    }

    pub(super) fn get(&self, id: i64) -> Result<StoredGame> {
        let query = "SELECT revision, study, play FROM games WHERE id = ?";
        let found = self.connection().query_row(query, [id], |row| row.try_into()).optional()?;
        let (revision, study, play): (i64, String, Option<String>) =
            found.ok_or_else(|| missing(id))?;
        let play = play.as_deref().map(serde_json::from_str).transpose()?;
        Ok(StoredGame { id, revision, study: serde_json::from_str(&study)?, play })
    }

    /// The game `id`, if it is still at `revision`.
    pub(super) fn get_at(&self, id: i64, revision: i64) -> Result<StoredGame> {
        Some(self.get(id)?).filter(|stored| stored.revision == revision).ok_or_else(outdated)
    }

    /// Stores `stored` as its next revision, unless another has come first.
    pub(super) fn save(&self, stored: &mut StoredGame) -> Result<()> {
        let Row { study, play, index } = Row::new(&stored.study, stored.play.as_ref())?;
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let changed = transaction.execute(
            "UPDATE games
             SET study = ?, play = ?, revision = revision + 1, changed = unixepoch('subsec')
             WHERE id = ? AND revision = ?",
            params![study, play, stored.id, stored.revision],
        )?;
        if changed == 0 {
            return Err(outdated());
        }
        index.write_summary(&transaction, stored.id)?;
        transaction.execute(FORGET_POSITIONS, [stored.id])?;
        index.write_positions(&transaction, stored.id)?;
        transaction.commit()?;
        self.summaries.lock().reread(&connection, [stored.id]);
        stored.revision += 1;
        Ok(())
    }

    /// Stores the state of a game's running clock. That is no new revision, and a later reading wins.
    pub(super) fn save_clock(&self, stored: &StoredGame) -> Result<()> {
        self.connection().execute(
            "UPDATE games SET play = ?1 WHERE id = ? AND revision = ?
             AND ifnull(play ->> 'spent_ms', -1) < ?1 ->> 'spent_ms'",
            params![serde_json::to_string(&stored.play)?, stored.id, stored.revision],
        )?;
        Ok(())
    }

    pub(super) fn delete(&self, id: i64) -> Result<()> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if transaction.execute("DELETE FROM games WHERE id = ?", [id])? == 0 {
            return Err(missing(id));
        }
        transaction.execute(FORGET_POSITIONS, [id])?;
        transaction.commit()?;
        self.summaries.lock().reread(&connection, [id]);
        Ok(())
    }
}

fn missing(id: i64) -> Refusal {
    Refusal::said(Code::NotFound, message!(no_such_game, id))
}

fn outdated() -> Refusal {
    Refusal::said(Code::Conflict, message!(game_has_changed))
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
        let first = library.add_batch(&rows, &mut Vec::new()).unwrap();
        assert_eq!(first, BATCH_BYTES.div_ceil(rows[0].study.len()));
        assert_eq!(library.add(&rows).ok(), Some(((1..=1000).collect(), first)));
    }

    #[test]
    fn a_search_sees_what_another_server_has_stored() {
        let folder = tempfile::tempdir().unwrap();
        let [one, other] = [(); 2].map(|()| Library::open(folder.path()).unwrap());
        other.add(&rows(2)).unwrap();
        assert_eq!(one.select(&Filter::default()).unwrap(), [2, 1]);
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
            assert_eq!(find.exists(params![new.index.checksum, new.study]), Ok(false));
            find.get_status(rusqlite::StatementStatus::VmStep)
        };
        assert_eq!(steps(1000), steps(10));
    }
}
