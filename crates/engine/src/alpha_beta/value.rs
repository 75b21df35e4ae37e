//! Scores inside a search: estimates near zero, forced results near the ends of the range.

use torre_game::Score;

/// The deepest ply that a search reaches.
pub(crate) const MAX_PLY: usize = 128;
pub(crate) const DRAW: i32 = 0;
/// A game won at the root. Each ply until the win takes one off, so faster wins score higher.
pub(crate) const WIN: i32 = 32_000;
pub(crate) const INFINITY: i32 = WIN + 1;
/// Every estimate is smaller than this, and every forced result at least as large.
pub(crate) const DECISIVE: i32 = WIN - 1_000;
/// A win that endgame tables promise at the root: forced, but worth less than any mate in sight.
const TABLEBASE_WIN: i32 = DECISIVE + 2 * MAX_PLY as i32;
/// How users read that win, in centipawns.
const TABLEBASE_SCORE: i32 = 20_000;

/// The score for winning at `ply`.
pub(crate) const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

/// The score for having lost at `ply`.
pub(crate) const fn loss_at(ply: usize) -> i32 {
    -win_at(ply)
}

/// The score for reaching, at `ply`, an ending that the tables call won.
pub(crate) const fn tablebase_win_at(ply: usize) -> i32 {
    TABLEBASE_WIN - ply as i32
}

/// Whether `value` counts the plies to the very end of the game, for either side.
pub(crate) const fn is_mate(value: i32) -> bool {
    value.abs() > TABLEBASE_WIN
}

pub(crate) const fn is_win(value: i32) -> bool {
    value >= DECISIVE
}

pub(crate) const fn is_loss(value: i32) -> bool {
    value <= -DECISIVE
}

pub(crate) const fn is_decisive(value: i32) -> bool {
    value.abs() >= DECISIVE
}

/// A value at the root, as users read it.
pub(crate) const fn to_score(value: i32) -> Score {
    if is_decisive(value) && !is_mate(value) {
        Score::Centi(value - value.signum() * (TABLEBASE_WIN - TABLEBASE_SCORE))
    } else if is_win(value) {
        Score::win_in_plies(WIN - value)
    } else if is_loss(value) {
        Score::loss_in_plies(WIN + value)
    } else {
        Score::Centi(value)
    }
}
