//! How hard the best move was to find, for a person of the player's rating.

use std::ops::RangeInclusive;

use serde::Serialize;
use torre_chess::{Move, Position};
use torre_engine::{Options, rated_observer};
use torre_game::{History, Side};
use torre_messages::{Message, message};

use crate::{Review, Reviewable};

/// The ratings of the games that the network has learned from.
const KNOWN_RATINGS: RangeInclusive<u32> = 1_000..=2_200;
/// For a game that names no rating.
const USUAL_RATING: u32 = 1_500;
/// The network is not told which move is best, and people see some of what it cannot. So the odds of
/// the best move are raised to this power and multiplied by this factor, both fitted to games.
const BEST_MOVE_ODDS: (f64, f64) = (0.62, 1.7);
/// The least chances of a move that is easy to find, and of one that is not hard.
const EASY: f64 = 0.5;
const FAIR: f64 = 0.2;

/// How likely a person is to play the best move of a position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difficulty {
    /// The person's rating.
    pub rating: u32,
    /// The chance, from 0 to 1.
    pub chance: f64,
}

impl Difficulty {
    /// `Hard to find: about 12% of players rated 1500 play it.`
    pub fn describe(self) -> Message {
        let grade = match self.chance {
            EASY.. => "easy",
            FAIR.. => "fair",
            _ => "hard",
        };
        let percent = (100.0 * self.chance).round().clamp(1.0, 99.0);
        message!(difficulty, grade, percent, rating = self.rating)
    }
}

impl<G: Reviewable> Review<G> {
    /// How hard the best move at `ply`, from 0, was to find. None if people's play in this game is
    /// not known, or there is no such ply.
    pub fn difficulty(&self, ply: usize) -> Option<Difficulty> {
        let reviewed = self.moves.get(ply)?;
        let mut game = History::new(self.moves[0].position.clone());
        for earlier in &self.moves[..ply] {
            game.play_or_pass(earlier.played.as_ref().map(|line| line.moves[0]));
        }
        let rating = self.rating_of(reviewed.position.side_to_move());
        let chance = G::chance_of_finding(&game, reviewed.best.moves[0], rating)?;
        Some(Difficulty { rating, chance: (chance * 1e3).round() / 1e3 })
    }

    /// A player without a rating is likely to be near the opponent's.
    fn rating_of(&self, side: Side) -> u32 {
        let tagged = |side: Side| {
            let tag = self.tags.get(&format!("{}Elo", G::PLAYER_TAGS[side.index()]))?;
            tag.trim().parse().ok().filter(|&rating: &u32| rating > 0)
        };
        let rating = tagged(side).or_else(|| tagged(!side)).unwrap_or(USUAL_RATING);
        rating.clamp(*KNOWN_RATINGS.start(), *KNOWN_RATINGS.end())
    }
}

pub(crate) fn in_chess(game: &History<Position>, best: Move, rating: u32) -> Option<f64> {
    let inputs =
        game.current().variant().is_orthodox().then(|| rated_observer().observe(game.into()))?;
    let chances = Options::default().rated_network().chances(&inputs, rating);
    let chance = f64::from(chances.iter().find(|it| it.mv == best)?.chance);
    let (power, factor) = BEST_MOVE_ODDS;
    let odds_against = ((1.0 - chance) / chance).powf(power) / factor;
    Some(1.0 / (1.0 + odds_against))
}
