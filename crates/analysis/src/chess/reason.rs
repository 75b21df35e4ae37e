//! Choosing the one thing to say about a bad move: an end, then material, then what else changes.

use torre_chess::{Color, Move, Position};
use torre_game::{History, Line, Outcome, Score};
use torre_messages::{Message, message};

use super::combination::Combination;
use super::course::Course;
use super::sight::NOTICEABLE;
use crate::decline::decline;
use crate::{Explanation, Motif};

/// A bad move and the better one.
pub(super) struct Case<'a> {
    game: &'a History<Position>,
    pub(super) lines: [&'a Line<Move>; 2],
    pub(super) us: Color,
    pub(super) played: Course,
    pub(super) best: Course,
    /// `best` after the opponent's last move, if there is one: it tells a gain from a recapture.
    pub(super) chance: Course,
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
            let wins = self.costs_material() && self.chance.gain(self.us) >= NOTICEABLE;
            it.mates || (wins && !self.take_the_same())
        });
        let [(threats, allowed), (shots, missed)] = [refutation, chance].map(|combination| {
            let tactics = combination.as_ref().map(Combination::tactics).unwrap_or_default();
            let mate = combination.filter(|it| it.mates).map(|_| Motif::Mate);
            let motifs: Vec<_> = tactics.iter().map(|it| it.pattern.motif()).chain(mate).collect();
            (tactics, motifs)
        });
        let forcing = (self.allowed_mate(&allowed))
            .or_else(|| Some(message!(allows_draw, draw = self.draw(self.lines[0])?)))
            .or_else(|| Some(self.and_suffered(self.missed_mate(&missed)?, &threats)))
            .or_else(|| self.material(&threats, &shots))
            .or_else(|| Some(message!(misses_draw, draw = self.draw(self.lines[1])?)));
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

    pub(super) fn chance_start(&self) -> usize {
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

    /// The draw that `line` ends in, if its score agrees.
    fn draw(&self, line: &Line<Move>) -> Option<Message> {
        let mut game = (line.score == Score::Centi(0)).then(|| self.game.clone())?;
        line.moves.iter().for_each(|&mv| game.play(mv));
        let Outcome { ending, .. } = game.outcome().filter(|it| it.winner.is_none())?;
        Some(message!(draw_by, ending = format!("{ending:?}")))
    }
}

fn on_back_rank(mate: Message, motifs: &[Motif]) -> Message {
    if motifs.contains(&Motif::BackRankMate) { message!(on_back_rank, mate) } else { mate }
}
