//! Whether two armies are a fair match.

use serde::Serialize;
use torre_chess::{Army, Color, Position};
use torre_game::Signals;

use super::{Interval, Trial, Workshop};
use crate::{ArenaError, Chess};

/// How two armies fare against each other, with each as White in half the games. Shares are from
/// 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// The armies, by their names or else their letters.
    pub armies: [String; 2],
    /// The games played.
    pub games: usize,
    /// The first army's share of the points; none if both are the same.
    pub score: Option<Interval>,
    /// The share of the games that were drawn.
    pub draws: Interval,
    /// White's share of the points, whichever army it had.
    pub white: Interval,
}

impl Workshop {
    /// Plays `games` between two armies. None if a stop signal came before the first ended.
    ///
    /// # Errors
    /// If the armies cannot meet, or the player cannot be had or forfeits.
    pub fn balance(
        &self,
        [first, second]: [&Army; 2],
        games: u64,
        signals: &Signals,
        count_game: &mut (dyn FnMut() + Send),
    ) -> Result<Option<Balance>, ArenaError> {
        let set_up = |chess: &Chess, _: &mut _| Some(Position::start(chess.variant()));
        let tables = self.both_ways(first, second)?;
        let trials =
            self.play(&tables, 0..games.next_multiple_of(2), set_up, signals, count_game)?;
        let share = |of_trial: &dyn Fn(&Trial) -> f64| mean(trials.iter().map(of_trial).collect());
        let first_points = |trial: &Trial| {
            let is_white = trial.start.variant().armies().army(Color::White) == first;
            if is_white { trial.points } else { 1.0 - trial.points }
        };
        Ok((!trials.is_empty()).then(|| Balance {
            armies: [first, second].map(Army::name),
            games: trials.len(),
            score: (first != second).then(|| share(&first_points)),
            draws: share(&|trial| f64::from(trial.points.fract() > 0.0)),
            white: share(&|trial| trial.points),
        }))
    }
}

/// The margin is that with one more 0 and one more 1, so that a sweep does not look certain.
fn mean(mut shares: Vec<f64>) -> Interval {
    let average = |shares: &[f64]| shares.iter().sum::<f64>() / shares.len() as f64;
    let value = average(&shares);
    shares.extend([0.0, 1.0]);
    let centre = average(&shares);
    let squares: Vec<_> = shares.iter().map(|share| (share - centre).powi(2)).collect();
    Interval::new(value, average(&squares) / shares.len() as f64)
}
