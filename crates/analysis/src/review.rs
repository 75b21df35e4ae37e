//! A game after its review.

use torre_game::{Game, Line, Side, Tags};
use torre_messages::{Language, Message};

use crate::judgement::accuracy;
use crate::{Judgement, Reviewable};

/// A game with every move judged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review<G: Game> {
    /// The game's tags.
    pub tags: Tags,
    /// The moves of the main line.
    pub moves: Vec<ReviewedMove<G>>,
    /// The position after them.
    pub end: G,
}

/// One move and the verdict on it. Scores and chances are the mover's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove<G: Game> {
    /// The position before the move.
    pub position: G,
    /// The move and the best play after it; none for a null move.
    pub played: Option<Line<G::Move>>,
    /// The best line, which is `played` if there is none better.
    pub best: Line<G::Move>,
    /// How good the move was; none for a null move.
    pub judgement: Option<Judgement>,
    /// What is wrong with a bad move.
    pub reason: Option<Message>,
}

impl<G: Reviewable> ReviewedMove<G> {
    /// The line that gives the move its score. A null move is taken to change nothing.
    pub(crate) fn line(&self) -> &Line<G::Move> {
        self.played.as_ref().unwrap_or(&self.best)
    }

    /// The share of the point that the mover can expect after the move.
    pub fn chances(&self) -> f64 {
        self.position.chances(self.line().score)
    }

    /// The share of the point that the move gave up.
    pub fn loss(&self) -> f64 {
        (self.position.chances(self.best.score) - self.chances()).max(0.0)
    }

    /// The move as people write it.
    pub(crate) fn notation(&self, language: Language) -> String {
        let written =
            |line: &Line<G::Move>| self.position.write_move(line.moves[0], language.letters());
        self.played.as_ref().map_or("--".to_owned(), written)
    }
}

impl<G: Reviewable> Review<G> {
    /// The mean accuracy of `side`'s moves, from 0 to 100; none if it made no move.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        let each: Vec<_> = self.judged(side).map(|reviewed| accuracy(reviewed.loss())).collect();
        (!each.is_empty()).then(|| each.iter().sum::<f64>() / each.len() as f64)
    }

    /// How many of `side`'s moves earned `judgement`.
    pub fn count(&self, side: Side, judgement: Judgement) -> usize {
        self.judged(side).filter(|reviewed| reviewed.judgement == Some(judgement)).count()
    }

    fn judged(&self, side: Side) -> impl Iterator<Item = &ReviewedMove<G>> {
        self.moves
            .iter()
            .filter(move |it| it.played.is_some() && it.position.side_to_move() == side)
    }

    /// The number of the move at `ply`, which is counted from 0.
    pub(crate) fn move_number(&self, ply: usize) -> usize {
        let turns_before = ply + self.moves[0].position.side_to_move().index();
        let known = self.moves[ply].position.move_number();
        known.map_or(turns_before / 2 + 1, |number| number as usize)
    }
}
