//! Monte Carlo for a game of which only the rules are known.

use torre_game::{Game, Player, Side};

use super::playout::{Dice, Playouts, Sampled};
use super::tree::Guided;
use super::{FlatPlayer, TreePlayer};
use crate::{Ai, EngineError, Options, Playable};

/// A game that is judged by playing it out at random. An empty `impl` makes it [`Playable`] by
/// `MonteCarlo`, `Mcts` and `Random`.
///
/// A playout runs to the end of the game, whatever `PlayoutPlies` says, and scores 1 for a win, 0
/// for a draw and -1 for a loss. It keeps no earlier positions, and so sees no repetition.
pub trait PlayedOut: Game + PartialEq {
    /// The length at which a playout counts as a draw.
    const LONGEST_PLAYOUT: u32 = 1_000;
}

impl<G: PlayedOut> Playable for G {
    const BENCH_DEPTH: u32 = 4;

    fn own_player(options: &Options) -> Result<Box<dyn Player<Self>>, EngineError> {
        match options.ai() {
            Ai::MonteCarlo => Ok(Box::new(FlatPlayer::new(options)?)),
            Ai::Mcts => Ok(Box::new(TreePlayer::new(options)?)),
            other => Err(EngineError::WrongGame { player: other.name(), game: Self::NAME }),
        }
    }

    fn evaluator(&self, _: &Options) -> Box<dyn FnMut(&Self) -> i32> {
        Box::new(|_| 0)
    }

    fn perft(&self, depth: u32) -> u64 {
        let Some(below) = depth.checked_sub(1) else { return 1 };
        self.legal_moves().into_iter().map(|mv| self.after(mv).perft(below)).sum()
    }

    fn bench_positions(&self) -> Vec<Self> {
        vec![self.clone()]
    }
}

impl<G: PlayedOut> Sampled for G {
    fn playouts(&self) -> Box<dyn Playouts<Self>> {
        Box::new(ToTheEnd)
    }
}

impl<G: PlayedOut> Guided for G {
    const GREATEST_SWING: i32 = 1;
    const EXPLORATION: f32 = 100.0;

    fn standing(&self, _: Side) -> i32 {
        0
    }

    fn is_forcing(&self, _: Self::Move, _: &Self) -> bool {
        false
    }
}

struct ToTheEnd;

impl<G: PlayedOut> Playouts<G> for ToTheEnd {
    fn sample(&self, from: &G, mv: G::Move, _: u32, dice: &mut Dice, scores: &mut [i32]) -> u64 {
        let (mut moves, mut played) = (Vec::new(), 0);
        for score in scores {
            let (mut position, limit) = (from.after(mv), played + u64::from(G::LONGEST_PLAYOUT));
            let winner = loop {
                match position.outcome(&[]) {
                    Some(outcome) => break outcome.winner,
                    None if played == limit => break None,
                    None => position.fill_legal_moves(&mut moves),
                }
                position.play(moves[dice.below(moves.len() as u32) as usize]);
                played += 1;
            };
            *score = winner.map_or(0, |winner| if winner == from.side_to_move() { 1 } else { -1 });
        }
        played
    }
}
