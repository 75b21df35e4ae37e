//! The part of a line in which one side carries out its idea.

use torre_chess::{Color, Square};

use super::course::Course;
use super::sight::NOTICEABLE;

/// A gain, in centipawns, after which the rest of a line is mopping up.
const DECISIVE_GAIN: i32 = 170;
/// The plies that a piece may outlive the tactic that dooms it.
const LONGEST_AGONY: usize = 4;

/// One side's moves in a [`Course`], up to the one that mates or secures its gain.
pub(super) struct Combination<'a> {
    pub(super) line: &'a Course,
    pub(super) attacker: Color,
    /// The ply of the attacker's first move. Any before it is the defender's error.
    pub(super) first: usize,
    /// The ply of the attacker's last move.
    pub(super) last: usize,
    pub(super) mates: bool,
}

impl<'a> Combination<'a> {
    /// None if the line is too short to have a move at `first`.
    pub(super) fn new(line: &'a Course, first: usize) -> Option<Self> {
        let length = line.moves.len();
        let attacker = (first < length).then(|| line.mover(first))?;
        let mates = line.ends_in_mate() && line.mover(length - 1) == attacker;
        let gain = |plies| line.gain_at(plies, attacker);
        let goal = line.gain(attacker).clamp(NOTICEABLE, DECISIVE_GAIN);
        // A capture that is answered in kind at once takes nothing from the gain.
        let is_kept =
            |ply| (ply + 2..=length + 1).step_by(2).all(|it| gain(it).max(gain(it + 1)) >= goal);
        let secures = |&ply: &usize| gain(ply + 1).min(gain(ply + 2)) >= goal && is_kept(ply);
        let last = if mates {
            length - 1
        } else {
            let end = (first..length).step_by(2).find(secures);
            end.unwrap_or(first).max(first + 2).min(first + (length - 1 - first) / 2 * 2)
        };
        Some(Self { line, attacker, first, last, mates })
    }

    /// The plies of the attacker's moves.
    pub(super) fn plies(&self) -> impl Iterator<Item = usize> + use<> {
        (self.first..=self.last).step_by(2)
    }

    /// Whether the piece that stands on `square` after `ply` is soon taken.
    pub(super) fn dooms(&self, ply: usize, square: Square) -> bool {
        self.line.fall(ply, square).is_some_and(|fall| fall <= ply + LONGEST_AGONY)
    }

    /// The attacker's next move after `ply`, if it is a capture in the combination.
    pub(super) fn next_capture(&self, ply: usize) -> Option<torre_chess::Move> {
        let next = Some(ply + 2).filter(|&next| next <= self.last)?;
        self.line.captured(next).map(|_| self.line.moves[next])
    }
}
