//! What a game is found by: its summary, and its positions.

use rusqlite::{Connection, Result, params};
use torre_analysis::Reviewable;
use torre_game::{Record, Side};
use torre_games::{Study, for_game};

use super::heading::{date_of, opening_of};
use super::positions::terms_of;
use super::summaries::{Summary, Words};
use crate::app::play::Play;

/// All that is derived from one game.
pub(super) struct Index {
    /// What a stored study is looked up by. Different studies may share one.
    pub(super) checksum: i64,
    summary: Summary,
    terms: String,
}

impl Index {
    /// The index of `record`, which is stored as `json`. `side` is the person's in a played game.
    pub(super) fn new<G: Reviewable>(record: &Record<G>, json: &str, side: Option<Side>) -> Self {
        let opening = opening_of(record);
        let tags = record.tags.iter().filter(|(name, _)| !name.eq_ignore_ascii_case("FEN"));
        let values: Vec<_> = tags.map(|(_, value)| value).chain(opening.as_deref()).collect();
        let summary = Summary {
            changed: 0.0,
            kind: record.start.variant_setup().armies.map_or(G::NAME, |_| "essence").to_owned(),
            result: record.result,
            side,
            date: date_of(&record.tags),
            players: G::PLAYER_TAGS
                .map(|tag| Words::of(record.tags.known(tag).unwrap_or_default())),
            words: Words::of(&values.join(" ")),
            opening_words: Words::of(opening.as_deref().unwrap_or_default()),
            opening,
        };
        Self { checksum: crc32fast::hash(json.as_bytes()).into(), summary, terms: terms_of(record) }
    }

    /// The index of a row. One whose moves cannot be read is still listed, under its tags.
    pub(super) fn of_stored(json: &str, play: Option<&str>) -> Self {
        let study: Study = serde_json::from_str(json).unwrap_or_default();
        let side = play.and_then(|it| serde_json::from_str::<Play>(it).ok()).map(|it| it.side);
        for_game!(study.setup.game, G => {
            let mut record = study.record().unwrap_or_else(|_| Record::new(G::default()));
            record.tags = study.tags;
            Self::new(&record, json, side)
        })
    }

    pub(super) fn write_summary(&self, connection: &Connection, id: i64) -> Result<()> {
        self.summary.write(connection, id, self.checksum)
    }

    /// Write those of a batch together: any other statement between them may flush them singly.
    pub(super) fn write_positions(&self, connection: &Connection, id: i64) -> Result<()> {
        let mut insert =
            connection.prepare_cached("INSERT INTO positions (rowid, terms) VALUES (?, ?)")?;
        insert.execute(params![id, self.terms]).map(drop)
    }
}
