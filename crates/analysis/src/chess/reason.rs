//! Choosing the one thing to say about a bad move: an end, then material, then what else changes.

use torre_chess::{Color, Move, Position, Role};
use torre_game::{Ending, History, Line, Score};
use torre_messages::{Message, message};

use super::combination::Combination;
use super::course::Course;
use super::sight::{NOTICEABLE, Sight};
use super::tactics::{NEAR_PLIES, Pattern, Tactic};
use super::words::piece;
use crate::decline::decline;
use crate::{Explanation, Motif};

/// More than a pawn and less than two, in centipawns.
const OVER_A_PAWN: i32 = 150;
/// More than two pawns and less than a knight.
const A_PIECE: i32 = 210;

/// A bad move and the better one.
pub(super) struct Case<'a> {
    game: &'a History<Position>,
    lines: [&'a Line<Move>; 2],
    pub(super) us: Color,
    pub(super) played: Course,
    pub(super) best: Course,
    /// `best` after the opponent's last move, if there is one: it tells a gain from a recapture.
    chance: Course,
}

impl<'a> Case<'a> {
    pub(super) fn new(
        game: &'a History<Position>,
        played: &'a Line<Move>,
        best: &'a Line<Move>,
    ) -> Self {
        let position = game.current();
        let chance = match game.earlier().last().zip(game.moves().last()) {
            Some((before, &last)) => Course::new(before, &[&[last], &best.moves[..]].concat()),
            None => Course::new(position, &best.moves),
        };
        Self {
            game,
            lines: [played, best],
            us: position.board().turn(),
            played: Course::new(position, &played.moves),
            best: Course::new(position, &best.moves),
            chance,
        }
    }

    pub(super) fn explain(&self) -> Explanation {
        let refutation = Combination::new(&self.played, 1);
        let chance = Combination::new(&self.chance, self.chance_start()).filter(|it| {
            it.mates || (self.costs_material() && self.chance.gain(self.us) >= NOTICEABLE)
        });
        let [(threats, allowed), (shots, missed)] = [refutation, chance].map(|combination| {
            let tactics = combination.as_ref().map(Combination::tactics).unwrap_or_default();
            let mate = combination.filter(|it| it.mates).map(|_| Motif::Mate);
            let motifs: Vec<_> = tactics.iter().map(|it| it.pattern.motif()).chain(mate).collect();
            (tactics, motifs)
        });
        let forcing = (self.allowed_mate(&allowed))
            .or_else(|| self.allowed_draw())
            .or_else(|| Some(self.and_suffered(self.missed_mate(&missed)?, &threats)))
            .or_else(|| self.material(&threats, &shots));
        let mut explanation =
            forcing.map(Explanation::new).or_else(|| self.quiet()).unwrap_or_else(|| {
                Explanation::new(decline(self.game.current(), self.lines[0], self.lines[1]))
            });
        for (motifs, found) in
            [(&mut explanation.allowed, allowed), (&mut explanation.missed, missed)]
        {
            motifs.extend(found);
            motifs.sort();
            motifs.dedup();
        }
        explanation
    }

    fn chance_start(&self) -> usize {
        self.chance.moves.len() - self.best.moves.len()
    }

    fn allowed_mate(&self, motifs: &[Motif]) -> Option<Message> {
        let moves = self.played.moves.len() / 2;
        let is_proved =
            motifs.contains(&Motif::Mate) && self.lines[0].score == Score::Mate(-(moves as i32));
        is_proved.then(|| on_back_rank(message!(allows_mate, moves), motifs))
    }

    fn missed_mate(&self, motifs: &[Motif]) -> Option<Message> {
        let moves = self.best.moves.len().div_ceil(2);
        let is_proved =
            motifs.contains(&Motif::Mate) && self.lines[1].score == Score::Mate(moves as i32);
        is_proved.then(|| on_back_rank(message!(misses_mate, moves), motifs))
    }

    /// A mate missed is only half the story if the move also loses a piece.
    fn and_suffered(&self, first: Message, threats: &[Tactic]) -> Message {
        let is_costly = self.played.gain(!self.us) >= A_PIECE && self.costs_material();
        match self.suffered(threats).filter(|_| is_costly) {
            Some(second) => message!(faults, first, second),
            None => first,
        }
    }

    fn allowed_draw(&self) -> Option<Message> {
        if self.lines[0].score != Score::Centi(0) {
            return None;
        }
        let mut game = self.game.clone();
        let outcome = self.played.moves.iter().find_map(|&mv| {
            game.play(mv);
            game.outcome()
        })?;
        match outcome.ending {
            Ending::Stalemate => Some(message!(allows_stalemate)),
            Ending::Repetition => Some(message!(allows_repetition)),
            Ending::FiftyMoves => Some(message!(allows_fifty_moves)),
            Ending::DeadPosition => Some(message!(allows_dead_position)),
            _ => None,
        }
    }

    /// Whether the move ends with less material than the best one does.
    fn costs_material(&self) -> bool {
        self.best.gain(self.us) - self.played.gain(self.us) >= NOTICEABLE
    }

    fn material(&self, threats: &[Tactic], shots: &[Tactic]) -> Option<Message> {
        let (loss, gain) = (-self.played.gain(self.us), self.best.gain(self.us));
        // What both moves take is not what the better one wins.
        let missed = || self.missed_gain(shots).filter(|_| !self.take_the_same());
        let suffered = || self.suffered(threats);
        // A blow is worth telling even where the line goes on to level the material.
        let blow = || self.blow(threats);
        if !self.costs_material() {
            blow()
        } else if gain > loss && gain >= A_PIECE {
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
        let is_anyway = self.best.captured(1).is_some() && self.best.moves[1].to() == square;
        let is_answer = line.captured(0).is_some_and(|role| role != Role::Pawn);
        if is_anyway || is_answer || line.is_recapture(2) || line.moves.len() < 3 {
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
            (line.gain(them) >= NOTICEABLE && is_plain && line.is_settled(usize::MAX))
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
            && line.captured(0).is_none()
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
            || (self.best.captured(2).is_some() && self.best.gain_at(4, self.us) >= NOTICEABLE);
        // So is a gain that the score does not show, as the line would go on to give it back.
        let is_believed = self.best.captured(0).is_some()
            || !matches!(self.lines[1].score, Score::Centi(score) if score < self.best.lead(self.us));
        let is_gain =
            is_believed && line.gain(self.us) >= NOTICEABLE && self.best.is_settled(usize::MAX);
        tactic.or_else(|| {
            let deed = message!(winning, material = self.best.haul(self.us));
            (is_plain && is_gain).then(|| message!(misses, moves, deed))
        })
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

fn on_back_rank(mate: Message, motifs: &[Motif]) -> Message {
    if motifs.contains(&Motif::BackRankMate) { message!(on_back_rank, mate) } else { mate }
}
