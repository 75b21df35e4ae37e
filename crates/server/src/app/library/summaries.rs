//! What a search looks at: a short summary of each game. They are stored, and all kept in memory,
//! where a pass over them takes a tenth of the time.

use std::collections::BTreeMap;

use deunicode::deunicode;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use torre_game::{GameResult, Side};

const SELECT: &str =
    "SELECT id, changed, kind, result, side, date, first, second, opening, words FROM summaries";

pub(super) struct Summary {
    /// When the game last changed, in seconds since 1970.
    pub(super) changed: f64,
    /// `essence`, or else the game's name.
    pub(super) kind: String,
    pub(super) result: Option<GameResult>,
    /// The person's side, in a game against the engine.
    pub(super) side: Option<Side>,
    /// As far as it is known, as in ISO 8601.
    pub(super) date: Option<String>,
    pub(super) players: [Words; 2],
    /// The code and the name.
    pub(super) opening: Option<String>,
    pub(super) opening_words: Words,
    /// Those of every tag, and of the opening.
    pub(super) words: Words,
}

/// The words of a text in small ASCII letters and digits, each with a space before and after it.
pub(super) struct Words(String);

impl Words {
    pub(super) fn of(text: &str) -> Self {
        let plain = deunicode(text).to_ascii_lowercase();
        let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        Self(words.fold(" ".to_owned(), |all, word| all + word + " "))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl Summary {
    /// Stores it for the game `id`, with that game's own time of change.
    pub(super) fn write(&self, connection: &Connection, id: i64, checksum: i64) -> Result<()> {
        let Self { kind, date, players: [first, second], opening, words, .. } = self;
        let result = self.result.map_or("*", GameResult::notation);
        let side = self.side.map(|side| side as u8);
        let mut insert = connection.prepare_cached(
            "REPLACE INTO summaries
             VALUES (?1, (SELECT changed FROM games WHERE id = ?1), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let opening = opening.as_deref().unwrap_or_default();
        let values =
            params![id, checksum, kind, result, side, date, first.0, second.0, opening, words.0];
        insert.execute(values).map(drop)
    }

    fn read(row: &Row<'_>) -> Result<(i64, Self)> {
        let (side, opening): (Option<u8>, String) = (row.get("side")?, row.get("opening")?);
        let summary = Self {
            changed: row.get("changed")?,
            kind: row.get("kind")?,
            result: GameResult::named(&row.get::<_, String>("result")?),
            side: Side::ALL.into_iter().find(|&it| Some(it as u8) == side),
            date: row.get("date")?,
            players: [Words(row.get("first")?), Words(row.get("second")?)],
            opening_words: Words::of(&opening),
            opening: Some(opening).filter(|it| !it.is_empty()),
            words: Words(row.get("words")?),
        };
        Ok((row.get("id")?, summary))
    }
}

/// The copy in memory.
#[derive(Default)]
pub(super) struct Summaries {
    by_id: BTreeMap<i64, Summary>,
    /// The file's `data_version` when they were read, which only another program's commit changes.
    version: Option<i64>,
}

impl Summaries {
    /// Every game's, by its id.
    pub(super) fn current(&mut self, connection: &Connection) -> Result<&BTreeMap<i64, Summary>> {
        let version = connection.pragma_query_value(None, "data_version", |row| row.get(0))?;
        if self.version != Some(version) {
            let mut select = connection.prepare(SELECT)?;
            self.by_id = select.query_map([], Summary::read)?.collect::<Result<_>>()?;
            self.version = Some(version);
        }
        Ok(&self.by_id)
    }

    /// Catches up with a commit that added, changed or deleted these games.
    pub(super) fn reread(&mut self, connection: &Connection, ids: impl IntoIterator<Item = i64>) {
        let reread =
            connection.prepare(&format!("{SELECT} WHERE id = ?")).and_then(|mut select| {
                ids.into_iter().try_for_each(|id| {
                    self.by_id.remove(&id);
                    self.by_id.extend(select.query_row([id], Summary::read).optional()?);
                    Ok(())
                })
            });
        // The commit stands all the same, so the next search reads everything.
        if reread.is_err() {
            self.version = None;
        }
    }
}
