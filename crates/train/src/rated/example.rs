//! A moment of a game, with the move that a person played in it.

use rayon::prelude::*;
use serde::Serialize;
use torre_cpu::CpuPath;
use torre_engine::rated_observer;
use torre_game::{Game, mix_seed};
use torre_rated::layers::on_cpu;
use torre_rated::{Activations, Inputs, Moment, Network, Observer};

use super::games::RatedGame;

/// One moment in so many is shown with little or none of its past, as a position from a FEN is.
const FORGETFUL_EVERY: u64 = 25;
/// The opening is left out of the measures, since it is mostly memory.
const FIRST_MEASURED_PLY: usize = 10;
/// More than enough to measure on.
const MOST_MEASURED_GAMES: usize = 5_000;

pub(super) struct Example {
    pub(super) inputs: Inputs,
    pub(super) rating: u32,
    /// The place of the person's move among the inputs' moves.
    pub(super) played: usize,
}

impl Example {
    /// The examples of `game`. `choose` gives the plies of the past to show at a ply, or skips it.
    fn of(
        game: &RatedGame,
        observer: &mut Observer,
        choose: impl Fn(usize) -> Option<usize>,
    ) -> Vec<Self> {
        let history = game.history();
        let example = |(ply, mv): (usize, &_)| {
            let moment = Moment::of(&history, ply).remembering(choose(ply)?);
            let rating = game.rating(moment.position().side_to_move())?;
            let inputs = observer.observe(moment);
            let played = inputs.moves.iter().position(|legal| legal == mv)?;
            Some(Self { inputs, rating, played })
        };
        history.moves().iter().enumerate().filter_map(example).collect()
    }

    /// The examples of one of the `shares` into which `seed` deals the moments of `game`.
    pub(super) fn share_of(
        game: &RatedGame,
        observer: &mut Observer,
        seed: u64,
        (share, shares): (u64, u64),
    ) -> Vec<Self> {
        Self::of(game, observer, |ply| {
            let luck = mix_seed(seed, ply as u64);
            let is_forgetful = (luck >> 32).is_multiple_of(FORGETFUL_EVERY);
            let past = if is_forgetful { (luck >> 16) as usize % 3 } else { usize::MAX };
            (luck % shares == share).then_some(past)
        })
    }
}

/// How well a network foretells people's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// The moves that were foretold.
    pub moves: u64,
    /// The share in which its likeliest move was the person's.
    pub matched: f64,
    /// The mean of minus the logarithm of the chance that it gave the person's move.
    pub loss: f64,
}

impl Agreement {
    pub(super) fn of_move(chances: &[f32], played: usize) -> Self {
        let is_likeliest =
            chances.iter().enumerate().all(|(index, &it)| index == played || it < chances[played]);
        let loss = -chances[played].max(f32::MIN_POSITIVE).ln();
        Self { moves: 1, matched: f64::from(u8::from(is_likeliest)), loss: loss.into() }
    }

    pub(super) fn join(self, other: Self) -> Self {
        let moves = self.moves + other.moves;
        let weight = other.moves as f64 / moves.max(1) as f64;
        let mean = |own: f64, others: f64| own + (others - own) * weight;
        Self {
            moves,
            matched: mean(self.matched, other.matched),
            loss: mean(self.loss, other.loss),
        }
    }

    pub(super) fn measure(network: &Network, games: &[RatedGame]) -> Self {
        let cpu = CpuPath::detect();
        let of_game = |observer: &mut Observer, game| {
            let mut state = Activations::default();
            let choose = |ply| (ply >= FIRST_MEASURED_PLY).then_some(usize::MAX);
            let of_example = |Example { inputs, rating, played }| {
                on_cpu(
                    cpu,
                    #[inline(always)]
                    || network.forward(&inputs, rating, &mut state),
                );
                Self::of_move(&state.chances, played)
            };
            let examples = Example::of(game, observer, choose);
            examples.into_iter().map(of_example).fold(Self::default(), Self::join)
        };
        let games = games.par_iter().step_by(games.len().div_ceil(MOST_MEASURED_GAMES).max(1));
        games.map_init(rated_observer, of_game).reduce(Self::default, Self::join)
    }
}
