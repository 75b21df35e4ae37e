//! The library's tables, as the steps that made them.
//!
//! `games` is the user's work. `summaries` and `positions` are derived from it, so a step that
//! changes what they hold need only empty them.

use rusqlite::{Connection, Result};

use super::index::Index;

/// A file's version is the number of these that it has had. A released step never changes.
const STEPS: &[&str] = &[
    "CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL DEFAULT 0,
        changed REAL NOT NULL DEFAULT (unixepoch('subsec')),
        heading TEXT NOT NULL,
        words TEXT NOT NULL,
        study TEXT NOT NULL,
        play TEXT
    ) STRICT;",
    "DROP INDEX IF EXISTS games_by_heading;
    DROP INDEX IF EXISTS games_by_change;
    DROP INDEX IF EXISTS games_by_checksum;
    DROP INDEX IF EXISTS words_by_change;
    ALTER TABLE games DROP COLUMN heading;
    ALTER TABLE games DROP COLUMN words;
    CREATE TABLE summaries (
        id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        changed REAL NOT NULL,
        checksum INTEGER NOT NULL,
        kind TEXT NOT NULL,
        result TEXT NOT NULL,
        side INTEGER,
        date TEXT,
        first TEXT NOT NULL,
        second TEXT NOT NULL,
        opening TEXT NOT NULL,
        words TEXT NOT NULL
    ) STRICT;
    CREATE INDEX summaries_by_checksum ON summaries (checksum);
    CREATE VIRTUAL TABLE positions USING fts5 (
        terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii
    );
    CREATE VIRTUAL TABLE position_counts USING fts5vocab (positions, row);
    CREATE VIRTUAL TABLE position_games USING fts5vocab (positions, instance);",
    // A puzzle with no streak is new, and one with a streak and no time due is learnt.
    "CREATE TABLE reviews (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        setup TEXT NOT NULL,
        findings TEXT NOT NULL
    ) STRICT;
    CREATE TABLE puzzles (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        ply INTEGER NOT NULL,
        mistake TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        streak INTEGER,
        due REAL,
        PRIMARY KEY (game, ply)
    ) STRICT;",
];

pub(super) const VERSION: u32 = STEPS.len() as u32;

/// Takes the steps that the file lacks. Call it in a transaction, so that it takes all or none.
pub(super) fn upgrade(connection: &Connection, application: u32) -> Result<()> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version >= VERSION {
        return Ok(());
    }
    STEPS[version as usize..].iter().try_for_each(|step| connection.execute_batch(step))?;
    connection.pragma_update(None, "application_id", application)?;
    connection.pragma_update(None, "user_version", VERSION)?;
    index_the_rest(connection)
}

fn index_the_rest(connection: &Connection) -> Result<()> {
    const BATCH: usize = 1000;
    let mut lacking = connection.prepare("SELECT id FROM games EXCEPT SELECT id FROM summaries")?;
    let ids: Vec<i64> = lacking.query_map([], |row| row.get(0))?.collect::<Result<_>>()?;
    let mut select = connection.prepare("SELECT study, play FROM games WHERE id = ?")?;
    for batch in ids.chunks(BATCH) {
        let mut indexes = Vec::new();
        for &id in batch {
            let (study, play): (String, Option<String>) =
                select.query_row([id], |it| it.try_into())?;
            let index = Index::of_stored(&study, play.as_deref());
            index.write_summary(connection, id)?;
            indexes.push((id, index));
        }
        indexes.iter().try_for_each(|(id, index)| index.write_positions(connection, *id))?;
    }
    Ok(())
}
