//! The library's file: its tables, and the checks before it is opened.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::checksum;
use crate::ServerError;
use crate::app::at;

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
        play TEXT,
        checksum INTEGER
    ) STRICT;";
/// The first finds a game's twin. The second lists and searches without reading any moves.
const INDEXES: &str = "
    CREATE INDEX IF NOT EXISTS games_by_checksum ON games (checksum);
    CREATE INDEX IF NOT EXISTS words_by_change ON games (changed, id, words);";
/// Brings a table without checksums up to date. It can still be read as before.
const UPGRADE: &str = "
    ALTER TABLE games ADD COLUMN checksum INTEGER;
    DROP INDEX IF EXISTS games_by_heading;
    DROP INDEX IF EXISTS games_by_change;";
/// A commit is the deletion of the journal. Below `EXTRA` its folder is not synced afterwards, so a
/// power cut can bring the journal back and undo the commit. macOS needs `fullfsync` as well.
const DURABILITY: &str = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;";

/// Why a file is not opened as the library.
#[derive(Debug, thiserror::Error)]
enum Unfit {
    #[error("it is damaged, or no library of Torre's")]
    Foreign,
    #[error("it is in version {0}, and this Torre reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

/// Opens the library in `folder`, or makes one. A file that is refused is left as it is.
pub(super) fn open(folder: &Path) -> Result<Connection, ServerError> {
    fs::create_dir_all(folder).map_err(at(folder))?;
    let path = std::path::absolute(folder.join(FILE)).map_err(at(folder))?;
    let advice = "It was left untouched: move it away, or name another data directory";
    let refusal = |cause| at(&path)(format!("{cause}. {advice}"));
    check_header(&path).and_then(|()| connect(&path)).map_err(refusal)
}

/// Reads the header by hand, since opening a database may write to it.
fn check_header(path: &Path) -> Result<(), Unfit> {
    const LENGTH: usize = 100;
    const VERSION_AT: usize = 60;
    const APPLICATION_AT: usize = 68;
    let mut header = Vec::new();
    match File::open(path).and_then(|file| file.take(LENGTH as u64).read_to_end(&mut header)) {
        Ok(0) => return Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(error.into()),
        Ok(_) => {}
    }
    let number = |at: usize| u32::from_be_bytes(std::array::from_fn(|index| header[at + index]));
    if header.len() < LENGTH || number(APPLICATION_AT) != APPLICATION {
        return Err(Unfit::Foreign);
    }
    match number(VERSION_AT) {
        VERSION => Ok(()),
        other => Err(Unfit::Version(other)),
    }
}

fn connect(path: &Path) -> Result<Connection, Unfit> {
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let mut connection = Connection::open_with_flags(path, flags)?;
    let health = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0));
    let health: String = health.unwrap_or_else(|error| error.to_string());
    if health != "ok" {
        return Err(Unfit::Damaged(health.replace('\n', " ")));
    }
    prepare(&mut connection)?;
    Ok(connection)
}

/// Makes whatever the file lacks, all at once or not at all.
fn prepare(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.execute_batch(DURABILITY)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if transaction.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))? == 0 {
        transaction.execute_batch(&format!(
            "{SCHEMA} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};"
        ))?;
    }
    transaction.prepare("SELECT id, revision, changed, heading, words, study, play FROM games")?;
    if !transaction.column_exists(None, "games", "checksum")? {
        transaction.execute_batch(UPGRADE)?;
    }
    transaction.execute_batch(INDEXES)?;
    fill_in_checksums(&transaction)?;
    transaction.commit()
}

fn fill_in_checksums(connection: &Connection) -> rusqlite::Result<()> {
    let mut select = connection.prepare("SELECT id, study FROM games WHERE checksum IS NULL")?;
    let lacking =
        select.query_map([], |row| Ok([checksum(&row.get::<_, String>(1)?), row.get(0)?]))?;
    let mut update = connection.prepare("UPDATE games SET checksum = ? WHERE id = ?")?;
    for values in lacking.collect::<Result<Vec<_>, _>>()? {
        update.execute(values)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_survives_a_power_cut() {
        const EXTRA: u32 = 3;
        let folder = tempfile::tempdir().unwrap();
        for _ in ["new", "reopened"] {
            let query = "SELECT * FROM pragma_journal_mode, pragma_synchronous";
            let settings = open(folder.path()).unwrap().query_row(query, [], |row| row.try_into());
            assert_eq!(settings, Ok(("delete".to_owned(), EXTRA)));
        }
    }
}
