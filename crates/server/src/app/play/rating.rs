//! The person's rating, from their results against the rated player.

use std::f64::consts::LN_10;

use axum::Json;
use serde::Serialize;
use torre_chess::Position;
use torre_engine::RATINGS;
use torre_game::{GameEnd, GameResult};
use utoipa::ToSchema;

use crate::app::library::{Filter, StoredGame};
use crate::app::{Result, Shared, State, aside};

/// What is believed of a newcomer.
const NEWCOMER: Glicko = Glicko { rating: 1_500.0, deviation: 350.0 };
/// How far a rating may drift from one game to the next, so that the estimate follows a learner.
const DRIFT: f64 = 10.0;
/// Suggestions are multiples of this.
const STEP: f64 = 50.0;

/// The person's strength in orthodox chess.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct Rating {
    /// The finished games against `Rated`, from the usual start, in which no move was taken back.
    games: usize,
    /// The rating that their results suggest; null without any.
    #[schema(required)]
    estimate: Option<i32>,
    /// The true one is within so many points of it, 19 times in 20.
    margin: u32,
    /// The rating of an even opponent.
    suggestion: u32,
}

/// A belief about a rating, kept by Glickman's rule against opponents whose own are exact.
#[derive(Clone, Copy)]
struct Glicko {
    rating: f64,
    deviation: f64,
}

impl Glicko {
    fn after(self, (opponent, score): (u32, f64)) -> Self {
        const PER_POINT: f64 = LN_10 / 400.0;
        let expected = 1.0 / (1.0 + (PER_POINT * (f64::from(opponent) - self.rating)).exp());
        let learned = PER_POINT.powi(2) * expected * (1.0 - expected);
        let variance = (self.deviation.hypot(DRIFT).powi(-2) + learned).recip();
        let rating = self.rating + PER_POINT * variance * (score - expected);
        Self { rating, deviation: variance.sqrt().min(NEWCOMER.deviation) }
    }
}

impl Rating {
    /// From each opponent's rating and the person's score, oldest first.
    fn new(results: &[(u32, f64)]) -> Self {
        let Glicko { rating, deviation } = results.iter().copied().fold(NEWCOMER, Glicko::after);
        let even = ((rating / STEP).round() * STEP) as u32;
        Self {
            games: results.len(),
            estimate: (!results.is_empty()).then_some(rating.round() as i32),
            margin: (1.96 * deviation).round() as u32,
            suggestion: even.clamp(*RATINGS.start(), *RATINGS.end()),
        }
    }
}

/// The opponent's rating and the person's score, if the game counts. The result is read from the
/// play and not from the tags, which can be edited.
fn counted(stored: &StoredGame) -> Option<(u32, f64)> {
    let play = stored.play.as_ref().filter(|play| !play.has_takeback)?;
    let opponent = play.opponent.rating?;
    let record = stored.study.record::<Position>().ok()?;
    let end = play.end.or_else(|| record.history().outcome().map(GameEnd::from))?;
    let half_points = GameResult::won_by(end.winner).half_points(play.side);
    // A game that is given up before the person's second move was only started by mistake.
    let is_real =
        record.start.board() == Position::default().board() && record.main_line.moves.len() > 3;
    is_real.then_some((opponent, half_points as f64 / 2.0))
}

fn estimate(shared: &Shared) -> Result<Rating> {
    let mut ids = shared.library.select(&Filter { played: Some(true), ..Filter::default() })?;
    ids.sort_unstable();
    // A game may be deleted meanwhile.
    let games = ids.into_iter().filter_map(|id| shared.library.get(id).ok());
    Ok(Rating::new(&games.filter_map(|stored| counted(&stored)).collect::<Vec<_>>()))
}

/// Estimates the person's rating, and suggests the next opponent.
#[utoipa::path(get, path = "/api/rating", responses((status = 200, description = "The estimate", body = Rating)))]
pub(in crate::app) async fn rating(shared: State) -> Result<Json<Rating>> {
    aside(move || estimate(&shared).map(Json)).await
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn following_the_suggestions_finds_the_true_rating() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let is_within_margin = |&truth: &i32| {
            let mut results = Vec::new();
            for _ in 0..30 {
                let opponent = Rating::new(&results).suggestion;
                let odds_against = 10_f64.powf((f64::from(opponent) - f64::from(truth)) / 400.0);
                let wins = random.random_bool(1.0 / (1.0 + odds_against));
                results.push((opponent, f64::from(u8::from(wins))));
            }
            let Rating { estimate, margin, .. } = Rating::new(&results);
            assert!(margin < 160);
            estimate.unwrap().abs_diff(truth) <= margin
        };
        assert!((1_000..2_000).step_by(5).filter(is_within_margin).count() >= 180);
    }

    #[test]
    fn no_opponent_is_suggested_that_there_is_not() {
        assert_eq!(Rating::new(&[(600, 0.0); 200]).suggestion, 600);
        assert_eq!(Rating::new(&[(3_400, 1.0); 200]).suggestion, 3_400);
    }
}
