//! A game after its review.

use torre_game::{Game, History, Line, Record, Side, Tags};
use torre_messages::{Language, Message};

use crate::lines::Lines;
use crate::{Judgement, Motif, Opening, Reviewable};

/// A game with every move judged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review<G: Game> {
    /// The game's tags.
    pub tags: Tags,
    /// Its opening, if that has a name.
    pub opening: Option<Opening>,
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
    /// Whether the move is opening theory, and no blunder.
    pub is_book: bool,
    /// What is wrong with a bad move. The two lines prove it.
    pub reason: Option<Message>,
    /// What a bad move allows the opponent.
    pub allowed: Vec<Motif>,
    /// What the best move would have done in place of a bad one.
    pub missed: Vec<Motif>,
}

impl<G: Reviewable> ReviewedMove<G> {
    /// The verdict that `lines` give at the current position of `game`.
    pub(crate) fn new(game: &History<G>, lines: Lines<G::Move>, is_theory: bool) -> Self {
        let (position, Lines { played, best }) = (game.current().clone(), lines);
        let by_score = played.as_ref().map(|played| {
            if played.moves[0] == best.moves[0] {
                Judgement::Best
            } else {
                Judgement::of(&position, played.score, best.score)
            }
        });
        // The list of openings also names traps and jokes, such as the fool's mate.
        let is_book = is_theory && by_score < Some(Judgement::Blunder);
        let judgement = by_score.map(|it| if is_book { it.min(Judgement::Good) } else { it });
        let bad = played.as_ref().filter(|_| judgement.is_some_and(Judgement::is_bad));
        let (reason, allowed, missed) = bad
            .map(|played| G::explain(game, played, &best))
            .map(|it| (Some(it.reason), it.allowed, it.missed))
            .unwrap_or_default();
        Self { position, played, best, judgement, is_book, reason, allowed, missed }
    }

    /// The line that gives the move its score. A null move is taken to change nothing.
    pub fn line(&self) -> &Line<G::Move> {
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

    /// Whether the move is a mistake or a blunder.
    pub fn is_error(&self) -> bool {
        self.judgement >= Some(Judgement::Mistake)
    }

    /// The move as people write it.
    pub(crate) fn notation(&self, language: Language) -> String {
        let written =
            |line: &Line<G::Move>| self.position.write_move(line.moves[0], language.letters());
        self.played.as_ref().map_or("--".to_owned(), written)
    }
}

impl<G: Reviewable> Review<G> {
    /// The review that follows from `lines`, which has an entry for each move of `game`.
    pub(crate) fn new(game: &Record<G>, lines: Vec<Lines<G::Move>>) -> Self {
        let opening = G::opening(game);
        let mut history = History::new(game.start.clone());
        let judge = |(ply, lines): (usize, Lines<G::Move>)| {
            let is_theory = opening.is_some_and(|it| ply < it.book_plies);
            let reviewed = ReviewedMove::new(&history, lines, is_theory);
            history.play_or_pass(game.main_line.moves[ply].mv);
            reviewed
        };
        let moves = lines.into_iter().enumerate().map(judge).collect();
        Self { tags: game.tags.clone(), opening, moves, end: history.current().clone() }
    }

    /// How many of `side`'s moves earned `judgement`.
    pub fn count(&self, side: Side, judgement: Judgement) -> usize {
        self.plies_of(side).filter(|&ply| self.moves[ply].judgement == Some(judgement)).count()
    }

    /// The ply, from 0, of the first move that is not book in a named opening.
    pub fn first_out_of_book(&self) -> Option<usize> {
        self.opening.map(|it| it.book_plies).filter(|&ply| ply < self.moves.len())
    }

    /// The plies of the moves that `side` made.
    pub(crate) fn plies_of(&self, side: Side) -> impl Iterator<Item = usize> {
        let is_own =
            move |it: &ReviewedMove<G>| it.played.is_some() && it.position.side_to_move() == side;
        (0..self.moves.len()).filter(move |&ply| is_own(&self.moves[ply]))
    }

    /// The first side's chances before the first move, and after each.
    pub(crate) fn curve(&self) -> Vec<f64> {
        let start = self.moves.first().map(|it| (it, it.chances() + it.loss()));
        let points = start.into_iter().chain(self.moves.iter().map(|it| (it, it.chances())));
        let for_first_side = |(it, share): (&ReviewedMove<G>, f64)| {
            if it.position.side_to_move() == Side::First { share } else { 1.0 - share }
        };
        points.map(for_first_side).collect()
    }

    /// The number of the move at `ply`, which is counted from 0.
    pub(crate) fn move_number(&self, ply: usize) -> usize {
        let turns_before = ply + self.moves[0].position.side_to_move().index();
        let known = self.moves[ply].position.move_number();
        known.map_or(turns_before / 2 + 1, |number| number as usize)
    }
}
