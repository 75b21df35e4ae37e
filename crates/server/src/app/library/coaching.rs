//! What the library keeps beside a game for its player: its review, and its puzzles.

use std::collections::HashMap;

use rusqlite::{OptionalExtension, params};
use torre_analysis::{Findings, StoredPuzzle};
use torre_games::Setup;

use super::Library;
use crate::app::Result;

const MINUTE: f64 = 60.0;
const DAY: f64 = 24.0 * 60.0 * MINUTE;
/// The seconds until a failed puzzle comes back, by how often it has since been solved.
const INTERVALS: [f64; 3] = [5.0 * MINUTE, DAY, 4.0 * DAY];

/// A mistake that has been looked at as a puzzle.
pub(in crate::app) struct Card {
    /// The position and the move, to tell whether the game still has them.
    pub(in crate::app) mistake: String,
    /// None if it makes no fair puzzle.
    pub(in crate::app) puzzle: Option<StoredPuzzle>,
    pub(in crate::app) standing: Standing,
}

/// Where a puzzle is on its way to being learnt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Standing {
    New,
    /// It was failed and has been solved `streak` times since. It is due in `wait` seconds.
    Returning {
        streak: usize,
        wait: f64,
    },
    Learnt,
}

impl Standing {
    pub(in crate::app) fn after(self, is_solved: bool) -> Self {
        let streak = match self {
            _ if !is_solved => 0,
            Self::Returning { streak, .. } => streak + 1,
            Self::New | Self::Learnt => return Self::Learnt,
        };
        INTERVALS.get(streak).map_or(Self::Learnt, |&wait| Self::Returning { streak, wait })
    }
}

impl Library {
    /// The review that was kept with the game `id` under `setup`. Its moves may have changed since.
    pub(in crate::app) fn findings(&self, id: i64, setup: &Setup) -> Result<Option<Findings>> {
        let query = "SELECT findings FROM reviews WHERE game = ? AND setup = ?";
        let values = params![id, serde_json::to_string(setup)?];
        let text: Option<String> =
            self.connection().query_row(query, values, |row| row.get(0)).optional()?;
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
    }

    /// Does nothing if the game has gone.
    pub(in crate::app) fn keep_findings(
        &self,
        id: i64,
        setup: &Setup,
        findings: &Findings,
    ) -> Result<()> {
        let values = params![serde_json::to_string(setup)?, serde_json::to_string(findings)?, id];
        self.connection()
            .execute("REPLACE INTO reviews SELECT id, ?, ? FROM games WHERE id = ?", values)?;
        Ok(())
    }

    /// The cards of a game, by their plies.
    pub(in crate::app) fn cards(&self, game: i64) -> Result<HashMap<usize, Card>> {
        let connection = self.connection();
        let mut select = connection.prepare_cached(
            "SELECT ply, mistake, puzzle, streak, due - unixepoch('subsec') FROM puzzles WHERE game = ?",
        )?;
        let card = |(ply, mistake, puzzle, streak, wait): (
            u32,
            String,
            String,
            Option<u32>,
            Option<f64>,
        )| {
            let standing = match (streak, wait) {
                (None, _) => Standing::New,
                (Some(_), None) => Standing::Learnt,
                (Some(streak), Some(wait)) => Standing::Returning { streak: streak as usize, wait },
            };
            (ply as usize, Card { mistake, puzzle: serde_json::from_str(&puzzle).ok(), standing })
        };
        let cards = select.query_map([game], |row| row.try_into().map(card))?;
        Ok(cards.collect::<Result<_, _>>()?)
    }

    /// Does nothing if the game has gone.
    pub(in crate::app) fn keep_card(&self, game: i64, ply: usize, card: &Card) -> Result<()> {
        let (streak, wait) = match card.standing {
            Standing::New => (None, None),
            Standing::Returning { streak, wait } => (Some(streak as u32), Some(wait)),
            Standing::Learnt => (Some(0), None),
        };
        self.connection().execute(
            "REPLACE INTO puzzles SELECT id, ?, ?, ?, ?, unixepoch('subsec') + ? FROM games WHERE id = ?",
            params![ply as u32, card.mistake, serde_json::to_string(&card.puzzle)?, streak, wait, game],
        )?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_puzzle_comes_back_at_growing_intervals_until_it_is_learnt() {
        let after =
            |results: &[bool]| results.iter().fold(Standing::New, |it, &result| it.after(result));
        assert_eq!(after(&[true]), Standing::Learnt);
        assert_eq!(after(&[false, true]), Standing::Returning { streak: 1, wait: DAY });
        assert_eq!(after(&[false, true, true, false]), after(&[false]));
        assert_eq!(after(&[false, true, true, true]), Standing::Learnt);
    }
}
