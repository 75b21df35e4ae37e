//! What a workshop has found, as JSON and as tables.

use std::fmt;

use serde::Serialize;

use super::{Balance, Interval, PieceValue};
use crate::table::write_grid;

/// What a workshop has found. `Display` gives it as tables.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The games played.
    pub games: u64,
    /// What each piece is worth.
    pub values: Vec<PieceValue>,
    /// How each pairing fares.
    pub balance: Vec<Balance>,
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value_row = |it: &PieceValue| {
            let Interval { value, margin } = it.pawns;
            let sign = if it.role == "king" && value >= 0.0 { "+" } else { "" };
            vec![it.name(), format!("{sign}{value:.2} ± {margin:.2}")]
        };
        let percent = |it: Interval| format!("{:.1}% ± {:.1}", 100.0 * it.value, 100.0 * it.margin);
        let balance_row = |it: &Balance| {
            let score = it.score.map(percent).unwrap_or_default();
            vec![it.name(), it.games.to_string(), score, percent(it.draws), percent(it.white)]
        };
        let tables: [(&[&str], Vec<_>); 2] = [
            (&["Piece", "Pawns"], self.values.iter().map(value_row).collect()),
            (
                &["Armies", "Games", "First's score", "Draws", "White's score"],
                self.balance.iter().map(balance_row).collect(),
            ),
        ];
        for (headings, mut rows) in tables.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            rows.insert(0, headings.iter().map(ToString::to_string).collect());
            write_grid(f, &rows)?;
        }
        write!(f, "{} games. Margins are 95% intervals.", self.games)
    }
}

impl PieceValue {
    pub(super) fn name(&self) -> String {
        format!("{} {}", self.essence, self.role)
    }
}

impl Balance {
    pub(super) fn name(&self) -> String {
        self.armies.join(" – ")
    }
}
