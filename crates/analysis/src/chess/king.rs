//! The quiet changes that concern a king: its safety, and in an ending its activity.

use torre_chess::movement::king_steps;
use torre_chess::{Bitboard, Color, Position, Role, Square};
use torre_messages::message;

use super::course::Course;
use super::pawns;
use super::quiet::SOON;
use super::reason::Case;
use super::sight::Sight;
use crate::{Explanation, Motif};

impl Case<'_> {
    pub(super) fn castling_lost(&self) -> Option<Explanation> {
        let keeps = |line: &Course, plies: usize| {
            let rooks = line.at(plies).board().castling_rooks() & line.at(plies).army(self.us);
            rooks.any() || line.moves.iter().take(plies).step_by(2).any(|mv| mv.is_castling())
        };
        let has_queen = self.played.at(SOON).board().pieces(!self.us, Role::Queen).any();
        if !has_queen || !keeps(&self.best, usize::MAX) || keeps(&self.played, 3) {
            return None;
        }
        let fault = message!(loses_castling);
        let reason = if keeps(&self.played, 1) { self.after_reply(fault) } else { fault };
        Some(Explanation::new(reason).allowing(Motif::KingSafety))
    }

    pub(super) fn shelter_weakened(&self) -> Option<Explanation> {
        let (board, mv) = (self.start().board(), self.played.moves[0]);
        let king = board.king(self.us).relative_to(self.us);
        let is_at_stake = king.rank() == 0
            && !matches!(king.file(), 3 | 4)
            && board.pieces(!self.us, Role::Queen).any();
        let cover = |line: &Course, plies| pawns::shelter(line.at(plies), self.us).count();
        let plies = (1..=3).find(|&plies| cover(&self.played, plies) < cover(&self.played, 0))?;
        let gone = pawns::shelter(self.start(), self.us) & !self.played.at(plies).army(self.us);
        let is_worse =
            cover(&self.played, SOON) < cover(&self.best, SOON).min(cover(&self.best, 0));
        let square = gone.into_iter().next().filter(|_| is_at_stake && is_worse)?;
        let reason = if mv.from() == square {
            message!(weakens_shelter, square)
        } else {
            self.after_reply(message!(loses_shelter, square))
        };
        Some(Explanation::new(reason).allowing(Motif::KingSafety))
    }

    pub(super) fn king_attacked(&self) -> Option<Explanation> {
        if let Some(count) = siege(&self.played, &self.best, self.us) {
            let reason = self.after_reply(message!(allows_siege, count));
            return Some(Explanation::new(reason).allowing(Motif::KingSafety));
        }
        let checks = |line: &Course| {
            (1..line.moves.len()).step_by(2).filter(|&it| line.after(it).board().is_check()).count()
        };
        let starts_soon = [2, SOON].into_iter().any(|it| self.played.at(it).board().is_check());
        let has_queen = self.played.at(SOON).board().pieces(!self.us, Role::Queen).any();
        if has_queen && starts_soon && checks(&self.played) >= checks(&self.best) + 2 {
            let reason = self.after_reply(message!(allows_checks));
            return Some(Explanation::new(reason).allowing(Motif::KingSafety));
        }
        let count = siege(&self.best, &self.played, !self.us)?;
        let reason = self.misses(message!(besieging, count));
        Some(Explanation::new(reason).missing(Motif::KingSafety))
    }

    pub(super) fn castling_missed(&self) -> Option<Explanation> {
        let stays = !self.played.moves.iter().take(SOON).step_by(2).any(|mv| mv.is_castling());
        (self.best.moves[0].is_castling() && stays)
            .then(|| Explanation::new(message!(misses_castling)).missing(Motif::KingSafety))
    }

    pub(super) fn king_let_in(&self) -> Option<Explanation> {
        let square = march(&self.played, &self.best, 1, 4)?;
        Some(Explanation::new(message!(lets_king_in, square)))
    }

    pub(super) fn king_left_idle(&self) -> Option<Explanation> {
        let square = march(&self.best, &self.played, 0, 2)?;
        Some(Explanation::new(self.misses(message!(marching, square))))
    }
}

/// Where the king that moves at `ply` of an ending stands when `line` is over, if that is on the
/// rank `least` or beyond, and further than before or in `other`.
fn march(line: &Course, other: &Course, ply: usize, least: usize) -> Option<Square> {
    let (mv, color) = (*line.moves.get(ply)?, line.mover(ply));
    let rank = |position: &Position| position.board().king(color).relative_to(color).rank();
    let is_ending = line.at(0).board().by_role(Role::Queen).is_empty();
    let is_further =
        rank(line.end()) >= least && rank(line.end()) > rank(line.at(0)).max(rank(other.end()));
    (is_ending && line.before(ply).role(mv.from()) == Role::King && is_further)
        .then(|| line.end().board().king(color))
}

/// How many pieces bear on the squares round `color`'s king at the end of `line`, if they are
/// three or more, a queen among them, and more than before or in `other`.
fn siege(line: &Course, other: &Course, color: Color) -> Option<usize> {
    let besiegers = |position: &Position| {
        let zone = king_steps(position.board().king(color)).into_iter();
        let all = zone.fold(Bitboard::EMPTY, |all, it| all | position.attackers(it, !color));
        all & position.board().non_pawn_material(!color)
    };
    let found = besiegers(line.end());
    let has_queen = (found & line.end().board().by_role(Role::Queen)).any();
    let usual = besiegers(line.at(0)).count().max(besiegers(other.end()).count());
    (has_queen && found.count() >= 3 && found.count() > usual).then(|| found.count())
}
