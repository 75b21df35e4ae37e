//! The library's file, and the checks before it is opened.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior};

use super::schema::{self, VERSION};
use crate::ServerError;
use crate::app::at;

const FILE: &str = "library.sqlite";
const APPLICATION: u32 = u32::from_be_bytes(*b"Torr");
/// A commit is the deletion of the journal. Below `EXTRA` its folder is not synced afterwards, so a
/// power cut can bring the journal back and undo the commit. macOS needs `fullfsync` as well.
const DURABILITY: &str = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;";
/// Checks each table by name. A check of the whole file would also decode the index of positions,
/// which takes seconds.
const HEALTH: &str = "
    SELECT quick_check FROM pragma_table_list AS tables, pragma_quick_check(tables.name)
    WHERE tables.schema = 'main' AND type != 'virtual' AND quick_check != 'ok'";

/// Why a file is not opened as the library.
#[derive(Debug, thiserror::Error)]
enum Unfit {
    #[error("it is damaged, or no library of Torre's")]
    Foreign,
    #[error("it is in version {0}, and this Torre reads up to version {VERSION}")]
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
        1..=VERSION => Ok(()),
        other => Err(Unfit::Version(other)),
    }
}

fn connect(path: &Path) -> Result<Connection, Unfit> {
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let mut connection = Connection::open_with_flags(path, flags)?;
    let damage = connection.query_row(HEALTH, [], |row| row.get::<_, String>(0)).optional();
    if let Some(damage) = damage.unwrap_or_else(|error| Some(error.to_string())) {
        return Err(Unfit::Damaged(damage.replace('\n', " ")));
    }
    connection.execute_batch(DURABILITY)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    schema::upgrade(&transaction, APPLICATION)?;
    transaction.commit()?;
    Ok(connection)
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
