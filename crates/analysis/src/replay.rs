//! Reaching any move of a game at a cost that does not grow with the game.

use torre_game::History;

use crate::{Reviewable, Transcript};

/// The plies of the past that a search is told at least, to see repetitions by. That is far beyond
/// the fifty-move rule, and the whole of the longest game that a match plays.
const REMEMBERED_PLIES: usize = 600;
const LANDMARK_INTERVAL: usize = 100;

pub(crate) struct Replay<'a, G: Reviewable> {
    pub(crate) game: &'a Transcript<G>,
    /// The position at every `LANDMARK_INTERVAL`th ply.
    landmarks: Vec<G>,
}

impl<'a, G: Reviewable> Replay<'a, G> {
    pub(crate) fn of(game: &'a Transcript<G>) -> Self {
        let mut landmarks = vec![game.start.clone()];
        for moves in game.moves.chunks_exact(LANDMARK_INTERVAL) {
            let next = played_from(&landmarks[landmarks.len() - 1], moves);
            landmarks.push(next.current().clone());
        }
        Self { game, landmarks }
    }

    /// The position after so many `plies`, with its recent past.
    pub(crate) fn up_to(&self, plies: usize) -> History<G> {
        let landmark = plies.saturating_sub(REMEMBERED_PLIES) / LANDMARK_INTERVAL;
        played_from(
            &self.landmarks[landmark],
            &self.game.moves[landmark * LANDMARK_INTERVAL..plies],
        )
    }
}

/// Engines know no null moves, so a history starts again after one.
fn played_from<G: Reviewable>(start: &G, moves: &[Option<G::Move>]) -> History<G> {
    let mut history = History::new(start.clone());
    for &played in moves {
        if let Some(mv) = played {
            history.play(mv);
        } else {
            let position = history.current();
            history = History::new(position.after_pass().unwrap_or_else(|| position.clone()));
        }
    }
    history
}

#[cfg(test)]
mod tests {
    use torre_chess::PgnReader;

    use super::*;

    #[test]
    fn every_ply_of_a_long_game_is_reached_through_a_bounded_past() {
        let pgn = "Nf3 Nf6 Ng1 Ng8 ".repeat(500);
        let game = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
        let (whole, transcript) = (game.history(), Transcript::from(&game));
        let replay = Replay::of(&transcript);
        assert_eq!(replay.up_to(2000).current(), whole.current());
        for ply in [0, 1, 599, 699, 700, 701, 1999] {
            let history = replay.up_to(ply);
            assert_eq!(history.current(), &whole.earlier()[ply]);
            assert!(whole.earlier()[..ply].ends_with(history.earlier()));
            assert!((ply.min(600)..700).contains(&history.moves().len()));
        }
    }
}
