//! The value of a position.

use std::fmt;
use std::ops::Neg;

use serde::{Deserialize, Serialize};

/// What a position is worth to the side to move. In JSON, `{"cp": n}` or `{"mate": n}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Score {
    /// An estimate, in hundredths of a pawn or of the game's own unit.
    #[serde(rename = "cp")]
    Centi(i32),
    /// A forced win in so many of the side's own moves or, at zero and below, a forced loss.
    #[serde(rename = "mate")]
    Mate(i32),
}

impl Score {
    /// A forced win that ends `plies` from now.
    pub const fn win_in_plies(plies: i32) -> Self {
        Self::Mate((plies + 1) / 2)
    }

    /// A forced loss that ends `plies` from now.
    pub const fn loss_in_plies(plies: i32) -> Self {
        Self::Mate(-(plies / 2))
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same verdict, as the other side reads it.
    fn neg(self) -> Self {
        match self {
            Self::Centi(value) => Self::Centi(value.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

impl fmt::Display for Score {
    /// `+0.35`, `#3` or `#-2`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centi(value) => f.pad(&format!("{:+.2}", f64::from(value) / 100.0)),
            Self::Mate(moves) => f.pad(&format!("#{moves}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_the_movers_own_moves() {
        assert_eq!([1, 2, 3].map(Score::win_in_plies), [1, 1, 2].map(Score::Mate));
        assert_eq!([0, 2, 4].map(Score::loss_in_plies), [0, -1, -2].map(Score::Mate));
    }

    #[test]
    fn json_names_the_kind_of_score() {
        let json = serde_json::to_string(&[Score::Centi(-7), Score::Mate(2)]).unwrap();
        assert_eq!(json, r#"[{"cp":-7},{"mate":2}]"#);
    }
}
