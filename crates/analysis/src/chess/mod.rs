//! What went wrong with a chess move, read from the line that refutes it and from the best one.

mod combination;
mod course;
mod king;
mod material;
mod pawns;
mod pins;
mod quiet;
mod reason;
mod sight;
mod tactics;
mod words;

use torre_chess::{Color, Move, Position};
use torre_game::{History, Line, Record, Score};

use self::course::Course;
use self::reason::Case;
use crate::reviewable::{MOST_SHOWN_PLIES, SHOWN_PLIES, logistic};
use crate::{Explanation, Opening, Phase, Problem, ProblemError, Reviewable};

/// The centipawns that double the odds between people. An engine needs far fewer.
const DOUBLING_SCORE: f64 = 160.0;
const LAST_OPENING_MOVE: u32 = 12;
/// The most knights, bishops, rooks and queens of an endgame.
const ENDGAME_PIECES: usize = 6;

impl Reviewable for Position {
    fn chances(&self, score: Score) -> f64 {
        logistic(score, DOUBLING_SCORE)
    }

    fn opening(game: &Record<Self>) -> Option<Opening> {
        Opening::of(game)
    }

    fn phase(&self) -> Option<Phase> {
        let pieces = Color::ALL.map(|color| self.board().non_pawn_material(color).count());
        Some(if pieces[0] + pieces[1] <= ENDGAME_PIECES {
            Phase::Endgame
        } else if self.board().move_number() <= LAST_OPENING_MOVE {
            Phase::Opening
        } else {
            Phase::Middlegame
        })
    }

    /// A line is not cut in the middle of an exchange, where its count of material would mislead.
    fn shown_plies(&self, moves: &[Move]) -> Option<usize> {
        let line = Course::new(self, moves);
        (SHOWN_PLIES..=moves.len().min(MOST_SHOWN_PLIES)).find(|&plies| line.is_settled(plies))
    }

    fn explain(game: &History<Self>, played: &Line<Move>, best: &Line<Move>) -> Explanation {
        Case::new(game, played, best).explain()
    }

    fn chance_of_finding(game: &History<Self>, best: Move, rating: u32) -> Option<f64> {
        crate::difficulty::in_chess(game, best, rating)
    }

    fn read_problem(&self, line: &str) -> Result<Problem<Self>, ProblemError> {
        Problem::from_epd(line, self.variant())
    }

    /// EPD has no move counters.
    fn problem_text(&self) -> String {
        self.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ")
    }
}
