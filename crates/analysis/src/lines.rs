//! What the searches found out about one move. All the rest of a review follows from this.

use torre_game::{History, Line, Score};

use crate::Reviewable;
use crate::reviewable::MOST_SHOWN_PLIES;

#[derive(Clone)]
pub(crate) struct Lines<M> {
    /// None for a null move.
    pub(crate) played: Option<Line<M>>,
    pub(crate) best: Line<M>,
}

impl<M: Copy + Eq> Lines<M> {
    /// The played line is the best one too, if it turned out no worse.
    pub(crate) fn of_move(played: Line<M>, best: Line<M>) -> Self {
        let is_best = best.moves[0] == played.moves[0] || rank(played.score) >= rank(best.score);
        Self { best: if is_best { played.clone() } else { best }, played: Some(played) }
    }

    /// The lines as a reader sees them: whole if they end `game`, and otherwise cut short.
    pub(crate) fn shown<G: Reviewable<Move = M>>(self, game: &History<G>) -> Self {
        let cut = |Line { mut moves, score, .. }: Line<M>| {
            let mut rest = game.clone();
            let end = moves.iter().position(|&mv| {
                rest.play(mv);
                rest.outcome().is_some()
            });
            let shown = end.map(|ply| ply + 1).or_else(|| game.current().shown_plies(&moves));
            moves.truncate(shown.unwrap_or(MOST_SHOWN_PLIES));
            Line::new(moves, score)
        };
        Self { played: self.played.map(cut), best: cut(self.best) }
    }
}

/// Orders scores: fast losses, slow losses, estimates, slow wins, fast wins.
fn rank(score: Score) -> (i32, i32) {
    match score {
        Score::Centi(value) => (0, value),
        Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, -moves),
    }
}
