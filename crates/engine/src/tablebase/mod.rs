//! Endgame tablebases. A search knows them only as a [`Probe`], so it does no I/O of its own.

mod edge;
mod labels;
mod oracle;
pub(crate) mod orthodox;
mod syzygy;

use torre_chess::Board;

pub use self::labels::EndgameTables;
pub(crate) use self::oracle::Oracle;
pub(crate) use self::syzygy::Syzygy;

/// How a position ends with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Loss,
    /// A loss, unless it comes one ply too late for the fifty-move rule.
    DoubtfulLoss,
    /// A loss but for the fifty-move rule.
    SavedLoss,
    Draw,
    /// A win but for the fifty-move rule.
    SpoiltWin,
    /// A win, unless it comes one ply too late for the fifty-move rule.
    DoubtfulWin,
    Win,
}

impl Fate {
    fn is_doubtful(self) -> bool {
        matches!(self, Self::DoubtfulLoss | Self::DoubtfulWin)
    }

    fn without_fifty_move_rule(self) -> Self {
        match self {
            Self::Loss | Self::DoubtfulLoss | Self::SavedLoss => Self::Loss,
            Self::Draw => Self::Draw,
            Self::SpoiltWin | Self::DoubtfulWin | Self::Win => Self::Win,
        }
    }
}

/// Perfect knowledge of orthodox endings. A probe gives nothing where a table is missing.
pub(crate) trait Probe: Send + Sync {
    /// The most pieces in any table, kings included.
    fn most_pieces(&self) -> usize;

    /// The fate of `board`, whose fifty-move count must be zero.
    fn fate(&self, board: &Board) -> Option<Fate>;

    /// The fate of `board` at its fifty-move count, and the plies to the next capture, pawn move
    /// or mate on the way there.
    fn fate_and_distance(&self, board: &Board) -> Option<(Fate, usize)>;
}
