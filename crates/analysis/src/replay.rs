//! Reaching any move of a game at a cost that does not grow with the game.

use torre_game::{Game, History, Ply, Record};

/// The plies of the past that a search is told at least, to see repetitions by. That is far beyond
/// the fifty-move rule, and the whole of the longest game that a match plays.
const REMEMBERED_PLIES: usize = 600;
const SNAPSHOT_INTERVAL: usize = 100;

pub(crate) struct Replay<'a, G: Game> {
    pub(crate) game: &'a Record<G>,
    /// The position at every `SNAPSHOT_INTERVAL`th ply.
    snapshots: Vec<G>,
}

impl<'a, G: Game> Replay<'a, G> {
    pub(crate) fn of(game: &'a Record<G>) -> Self {
        let mut snapshots = vec![game.start.clone()];
        for moves in game.main_line.moves.chunks_exact(SNAPSHOT_INTERVAL) {
            let next = played_from(&snapshots[snapshots.len() - 1], moves);
            snapshots.push(next.current().clone());
        }
        Self { game, snapshots }
    }

    /// The position after so many `plies`, with its recent past.
    pub(crate) fn up_to(&self, plies: usize) -> History<G> {
        let snapshot = plies.saturating_sub(REMEMBERED_PLIES) / SNAPSHOT_INTERVAL;
        played_from(
            &self.snapshots[snapshot],
            &self.game.main_line.moves[snapshot * SNAPSHOT_INTERVAL..plies],
        )
    }
}

fn played_from<G: Game>(start: &G, moves: &[Ply<G::Move>]) -> History<G> {
    let mut history = History::new(start.clone());
    for ply in moves {
        history.play_or_pass(ply.mv);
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
        let (whole, replay) = (game.history(), Replay::of(&game));
        assert_eq!(replay.up_to(2000).current(), whole.current());
        for ply in [0, 1, 599, 699, 700, 701, 1999] {
            let history = replay.up_to(ply);
            assert_eq!(history.current(), &whole.earlier()[ply]);
            assert!(whole.earlier()[..ply].ends_with(history.earlier()));
            assert!((ply.min(600)..700).contains(&history.moves().len()));
        }
    }
}
