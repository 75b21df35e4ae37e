//! The searches that settle one move.

use torre_engine::Engine;
use torre_game::{History, Limits, Line, Player, Request, Score, Signals};

use crate::lines::Lines;
use crate::position::lines_of;
use crate::reviewable::MOST_SHOWN_PLIES;
use crate::{AnalysisError, Judgement, Reviewable};

/// A first look gets this part of a limit on nodes, since most moves need no more.
const GLANCE_DIVISOR: u64 = 4;
/// Below this many nodes a first look misses too much to save anything.
const LEAST_GLANCE: u64 = 15_000;
/// The depth of a search that only finishes an exchange at the end of a line.
const SEQUEL_DEPTH: u32 = 6;

type Searched<T> = Result<T, AnalysisError>;

/// An engine at work on one game.
pub(crate) struct Examiner<'a, G: Reviewable> {
    pub(crate) engine: &'a mut Engine<G>,
    pub(crate) limits: Limits,
    pub(crate) signals: &'a Signals,
}

impl<G: Reviewable> Examiner<'_, G> {
    /// The lines of `mv` and of the best move. `reply` is the best line after `mv`, if it is known.
    /// A move that looks bad at a glance is searched again in full before it is blamed.
    pub(crate) fn examine(
        &mut self,
        game: &mut History<G>,
        mv: Option<G::Move>,
        reply: Option<Line<G::Move>>,
    ) -> Searched<Lines<G::Move>> {
        let mut glance = self.limits;
        glance.nodes = glance.nodes.map(|all| (all / GLANCE_DIVISOR).max(all.min(LEAST_GLANCE)));
        let Some(mv) = mv else {
            return Ok(Lines { played: None, best: self.best(game, glance, &[])? });
        };
        let mut played = self.line_of(game, mv, glance, reply)?;
        let mut best = self.best(game, glance, &[])?;
        if Judgement::of(game.current(), played.score, best.score).is_bad() {
            played = self.line_of(game, mv, self.limits, None)?;
            best = self.best(game, self.limits, &[])?;
            for line in [&mut played, &mut best] {
                self.complete(game, line, glance)?;
            }
        }
        Ok(Lines::of_move(played, best))
    }

    /// The best line among `only_moves`, or if there is none among all.
    pub(crate) fn best(
        &mut self,
        game: &History<G>,
        limits: Limits,
        only_moves: &[G::Move],
    ) -> Searched<Line<G::Move>> {
        let mut request = Request::new(game, limits, self.signals);
        request.only_moves = only_moves;
        let choice = self.engine.choose(request, &mut |_| {})?;
        if self.signals.is_stopped() {
            return Err(AnalysisError::Stopped);
        }
        Ok(lines_of(&choice, game.current(), self.engine.options()).swap_remove(0))
    }

    /// `mv` and the best play after it.
    pub(crate) fn line_of(
        &mut self,
        game: &mut History<G>,
        mv: G::Move,
        limits: Limits,
        reply: Option<Line<G::Move>>,
    ) -> Searched<Line<G::Move>> {
        game.play(mv);
        let reply = match (game.outcome(), reply) {
            (Some(end), _) => {
                let score = end.winner.map_or(Score::Centi(0), |winner| {
                    Score::Mate(i32::from(winner == game.current().side_to_move()))
                });
                Ok(Line::new(Vec::new(), score))
            }
            (None, Some(known)) => Ok(known),
            (None, None) => self.best(game, limits, &[]),
        };
        game.undo();
        let Line { moves, score, .. } = reply?;
        let score = match -score {
            Score::Mate(moves @ 0..) => Score::Mate(moves + 1),
            other => other,
        };
        Ok(Line::new([vec![mv], moves].concat(), score))
    }

    /// A search may know a score without the last moves that earn it, which a reader needs to see:
    /// the end of a forced win, or of an exchange.
    fn complete(
        &mut self,
        game: &History<G>,
        line: &mut Line<G::Move>,
        mut limits: Limits,
    ) -> Searched<()> {
        let mut rest = game.clone();
        line.moves.iter().for_each(|&mv| rest.play(mv));
        let is_whole = |line: &Line<G::Move>| match line.score {
            Score::Mate(moves) => line.moves.len() >= 2 * moves.unsigned_abs() as usize,
            Score::Centi(_) => {
                line.moves.len() >= MOST_SHOWN_PLIES
                    || game.current().shown_plies(&line.moves).is_some()
            }
        };
        if matches!(line.score, Score::Centi(_)) {
            limits.depth = Some(limits.depth.map_or(SEQUEL_DEPTH, |it| it.min(SEQUEL_DEPTH)));
        }
        while rest.outcome().is_none() && !is_whole(line) {
            for mv in self.best(&rest, limits, &[])?.moves {
                rest.play(mv);
                line.moves.push(mv);
            }
        }
        Ok(())
    }
}
