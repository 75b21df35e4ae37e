//! How good a move was, by the winning chances that it gave up.

use serde::Serialize;
use torre_game::Score;
use torre_messages::{Language, message};

use crate::Reviewable;

/// The least loss, as a share of a game's point, that earns each bad judgement.
const THRESHOLDS: [(f64, Judgement); 3] =
    [(0.15, Judgement::Blunder), (0.10, Judgement::Mistake), (0.05, Judgement::Inaccuracy)];
/// The moves within which a forced end is in plain sight.
const NEAR_END: i32 = 3;
/// The chances below which it hardly matters how soon the end comes.
const HOPELESS: f64 = 0.02;

/// How good a move was, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// The engine found nothing better.
    Best,
    /// It gave up less than 5 points of winning chances in 100, or is book.
    Good,
    /// It gave up 5 points.
    Inaccuracy,
    /// It gave up 10 points, or overlooked a quick end.
    Mistake,
    /// It gave up 15 points or more.
    Blunder,
}

impl Judgement {
    /// Every judgement, from best to worst.
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The judgement of a move that scores `played` in `position`, where `best` could be had.
    /// However little it loses, it is bad if it overlooks an end that a person can see.
    pub(crate) fn of<G: Reviewable>(position: &G, played: Score, best: Score) -> Self {
        let is_near_win = |score| matches!(score, Score::Mate(1..=NEAR_END));
        let is_win = |score| matches!(score, Score::Mate(1..));
        let allows_end = is_near_win(-played) && !is_win(-best);
        let least = if allows_end && position.chances(best) < HOPELESS {
            Self::Inaccuracy
        } else if allows_end || (is_near_win(best) && !is_win(played)) {
            Self::Mistake
        } else {
            Self::Good
        };
        let loss = position.chances(best) - position.chances(played);
        let reached = THRESHOLDS.into_iter().find(|&(threshold, _)| loss >= threshold);
        reached.map_or(least, |(_, judgement)| judgement.max(least))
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
