//! How good a move was, by the winning chances that it gave up.

use serde::Serialize;
use torre_game::Score;
use torre_messages::{Language, message};

/// The least loss, as a share of a game's point, that earns each bad judgement.
const THRESHOLDS: [(f64, Judgement); 3] =
    [(0.3, Judgement::Blunder), (0.2, Judgement::Mistake), (0.1, Judgement::Inaccuracy)];
/// The moves within which a forced end is in plain sight.
const NEAR_END: i32 = 3;
/// How fast accuracy falls with the loss: the least blunder keeps 30%.
const ACCURACY_DECAY: f64 = 4.0;

/// How good a move was, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// The engine found nothing better.
    Best,
    /// It gave up less than a tenth of a point.
    Good,
    /// It gave up a tenth of a point, or overlooked a quick end to a decided game.
    Inaccuracy,
    /// It gave up a fifth of a point.
    Mistake,
    /// It gave up three tenths of a point or more.
    Blunder,
}

impl Judgement {
    /// Every judgement, from best to worst.
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The judgement of a move that scores `played` where `best` could be had. However small its
    /// `loss`, it is not good if it overlooks an end that a person can see.
    pub(crate) fn of(loss: f64, played: Score, best: Score) -> Self {
        let is_near_win = |score| matches!(score, Score::Mate(1..=NEAR_END));
        let is_estimate = |score| matches!(score, Score::Centi(_));
        let overlooks_end = (is_near_win(best) && is_estimate(played))
            || (is_near_win(-played) && is_estimate(best));
        let least = if overlooks_end { Self::Inaccuracy } else { Self::Good };
        let reached = THRESHOLDS.into_iter().find(|&(threshold, _)| loss >= threshold);
        reached.map_or(least, |(_, judgement)| judgement)
    }

    /// Whether the move is an inaccuracy or worse.
    pub(crate) fn is_bad(self) -> bool {
        self >= Self::Inaccuracy
    }

    /// The name, with a capital.
    pub fn name(self, language: Language) -> String {
        let name = match self {
            Self::Best => message!(best),
            Self::Good => message!(good),
            Self::Inaccuracy => message!(inaccuracy),
            Self::Mistake => message!(mistake),
            Self::Blunder => message!(blunder),
        };
        name.text(language)
    }

    /// A bad move's mark, and that mark's number in PGN.
    pub(crate) fn glyph(self) -> Option<(&'static str, u8)> {
        match self {
            Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(("?!", 6)),
            Self::Mistake => Some(("?", 2)),
            Self::Blunder => Some(("??", 4)),
        }
    }
}

/// One move's accuracy, from 0 to 100.
pub(crate) fn accuracy(loss: f64) -> f64 {
    100.0 * (-ACCURACY_DECAY * loss).exp()
}
