//! What a move loses or fails to win, and by which tactic.

use torre_chess::Role;
use torre_game::Score;
use torre_messages::{Message, message};

use super::course::Course;
use super::reason::Case;
use super::sight::{NOTICEABLE, Sight};
use super::tactics::{NEAR_PLIES, Pattern, Tactic};
use super::words::piece;

/// More than a pawn and less than two, in centipawns.
const OVER_A_PAWN: i32 = 150;
/// More than two pawns and less than a knight.
const A_PIECE: i32 = 210;

impl Case<'_> {
    /// Whether the move ends with less material than the best one does.
    pub(super) fn costs_material(&self) -> bool {
        self.best.gain(self.us) - self.played.gain(self.us) >= NOTICEABLE
    }

    pub(super) fn material(&self, threats: &[Tactic], shots: &[Tactic]) -> Option<Message> {
        let (loss, gain) = (-self.played.gain(self.us), self.best.gain(self.us));
        // What both moves take is not what the better one wins.
        let missed = || self.missed_gain(shots).filter(|_| !self.take_the_same());
        let suffered = || self.suffered(threats);
        // A blow is worth telling even where the line goes on to level the material.
        let blow = || self.blow(threats);
        // A gain far down a quiet line is less sure than a loss at once.
        let is_at_hand = self.best.gain_at(NEAR_PLIES + 1, self.us) >= A_PIECE
            || first_told(&self.chance, shots, self.chance_start()).is_some();
        if !self.costs_material() {
            blow()
        } else if gain > loss && gain >= A_PIECE && is_at_hand {
            missed().or_else(suffered).or_else(blow)
        } else {
            suffered().or_else(blow).or_else(missed)
        }
    }

    /// The reply takes a piece that is not taken back at once, and that the best move keeps.
    fn blow(&self, threats: &[Tactic]) -> Option<Message> {
        let line = &self.played;
        line.captured(1).filter(|&role| role != Role::Pawn && !line.is_recapture(1))?;
        let square = line.moves[1].to();
        let is_slow_trade = line.fall(1, square).is_some_and(|ply| ply <= NEAR_PLIES)
            && line.gain(!self.us) < NOTICEABLE;
        let is_answer = line.captured(0).is_some_and(|role| role != Role::Pawn);
        if self.is_lost_anyway()
            || is_slow_trade
            || is_answer
            || line.is_recapture(2)
            || line.moves.len() < 3
        {
            return None;
        }
        let taking = message!(taking, target = piece(line.after(0), square));
        let pin = threats
            .iter()
            .find(|it| it.ply == 1 && it.pays && matches!(it.pattern, Pattern::PinnedGuard { .. }));
        let deed = match pin.and_then(|&it| line.deed(it)) {
            Some(second) => message!(deeds, first = taking, second),
            None => taking,
        };
        Some(message!(allows, moves = line.in_words(1, 1), deed))
    }

    /// Whether the best move is answered by a capture on the same square as the move is.
    fn is_lost_anyway(&self) -> bool {
        self.best.captured(1).is_some() && self.best.moves[1].to() == self.played.moves[1].to()
    }

    /// Whether the move and the best one take the same piece.
    pub(super) fn take_the_same(&self) -> bool {
        self.played.captured(0).is_some()
            && self.best.captured(0).is_some()
            && self.played.moves[0].to() == self.best.moves[0].to()
    }

    fn suffered(&self, threats: &[Tactic]) -> Option<Message> {
        let (line, them) = (&self.played, !self.us);
        let told = first_told(line, threats, 1);
        // A recapture restores the balance, so what is lost after it counts from there.
        let restored = if self.take_the_same() { line.gain_at(1, self.us) } else { 0 };
        if line.gain(them) + restored < NOTICEABLE {
            return None;
        }
        let plain_loss = || {
            let first_loss =
                (1..line.moves.len()).find(|&it| line.gain_at(it + 1, them) >= NOTICEABLE)?;
            let is_plain = line.gain(them) >= OVER_A_PAWN || first_loss <= 3;
            (is_plain && line.keeps_gain(them))
                .then(|| message!(loses, material = line.haul(them), reply = line.in_words(1, 1)))
        };
        let tactic = told.and_then(|tactic| match tactic.pattern {
            Pattern::Promotion if self.best.promotes(them) => None,
            Pattern::Promotion => {
                Some(message!(lets_promote, square = line.moves[tactic.ply].to()))
            }
            _ => Some(message!(
                allows,
                moves = line.in_words(1, tactic.ply),
                deed = line.deed(tactic)?
            )),
        });
        self.hung().or(tactic).or_else(plain_loss)
    }

    /// The reply takes a piece that nothing can take back for, and the line does not make up for it.
    fn hung(&self) -> Option<Message> {
        let (line, them) = (&self.played, !self.us);
        let role = line.captured(1).filter(|_| !line.moves[1].is_en_passant())?;
        let (square, position) = (line.moves[1].to(), line.after(0));
        let is_free = !position.is_defended(square)
            && !self.is_lost_anyway()
            && (line.captured(0).is_none()
                || (line.captured(0) < Some(role) && !line.is_recapture(1)))
            && 2 * line.gain_at(4, them) > position.value(square);
        if !is_free {
            return None;
        }
        let before = line.before(0);
        Some(if square == line.moves[0].destination() || line.moves[0].is_castling() {
            message!(hangs_piece, role, square)
        } else if before.assailants(square).any() && !before.is_defended(square) {
            message!(ignores_threat, role, square)
        } else if before.is_defended(square) {
            message!(undefends, role, square)
        } else {
            message!(hangs_piece, role, square)
        })
    }

    pub(super) fn recapture_missed(&self) -> Option<Message> {
        let square = self.best.moves[0].to();
        if !self.chance.is_recapture(self.chance_start()) || self.take_the_same() {
            None
        } else if self.played.fall(0, square).is_none() && self.costs_material() {
            Some(message!(fails_to_recapture, square))
        } else {
            Some(message!(delays_recapture, square))
        }
    }

    fn missed_gain(&self, shots: &[Tactic]) -> Option<Message> {
        let (line, first) = (&self.chance, self.chance_start());
        let gain = self.best.gain(self.us);
        if gain < NOTICEABLE {
            return None;
        }
        let (square, moves) = (self.best.moves[0].to(), line.in_words(first, first));
        if line.is_recapture(first) {
            return self.recapture_missed();
        }
        let tactic = first_told(line, shots, first).and_then(|tactic| match tactic.pattern {
            Pattern::Hanging => {
                let target = piece(line.before(first), square);
                Some(message!(misses, moves = moves.clone(), deed = message!(taking_loose, target)))
            }
            Pattern::Promotion if self.played.promotes(self.us) => None,
            Pattern::Promotion => {
                Some(message!(misses_promotion, square = line.moves[tactic.ply].to()))
            }
            _ => Some(message!(
                misses,
                moves = line.in_words(first, tactic.ply),
                deed = line.deed(tactic)?
            )),
        });
        // Pawns at the far end of a quiet line are the search's guess, not a chance missed.
        let is_plain = gain >= A_PIECE
            || self.best.captured(0).is_some()
            || self.best.after(0).board().is_check()
            || (self.best.captured(2).is_some() && self.best.gain_at(4, self.us) >= NOTICEABLE);
        // So is a gain that the score does not show, as the line would go on to give it back.
        let least_score = self.best.lead(self.us) + gain / 2;
        let is_believed = self.best.captured(0).is_some()
            || !matches!(self.lines[1].score, Score::Centi(score) if score < least_score);
        tactic.or_else(|| {
            let material = self.best.haul(self.us);
            let is_new = line.gain(self.us) >= NOTICEABLE || line.captured(0).is_none();
            let deed =
                if is_new { message!(winning, material) } else { message!(regaining, material) };
            (is_plain && is_believed && self.best.keeps_gain(self.us))
                .then(|| message!(misses, moves, deed))
        })
    }

    /// A mate missed is only half the story if the move also loses a piece.
    pub(super) fn and_suffered(&self, first: Message, threats: &[Tactic]) -> Message {
        let is_costly = self.played.gain(!self.us) >= A_PIECE && self.costs_material();
        match self.suffered(threats).filter(|_| is_costly) {
            Some(second) => message!(faults, first, second),
            None => first,
        }
    }
}

/// The first tactic that pays, if the moves from `first` lead straight to it.
fn first_told(line: &Course, tactics: &[Tactic], first: usize) -> Option<Tactic> {
    let is_forcing = |ply| line.captured(ply).is_some() || line.after(ply).board().is_check();
    let is_great = line.gain(line.mover(first.min(line.moves.len()))) >= A_PIECE;
    tactics.iter().copied().find(|it| {
        it.pays
            && it.ply <= first + NEAR_PLIES
            && (is_great || (first..it.ply).step_by(2).all(is_forcing))
    })
}
