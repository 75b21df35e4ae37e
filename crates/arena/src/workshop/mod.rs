//! What games say of pieces and armies. One player has both sides, so only the pieces differ.

mod balance;
mod findings;
mod plot;
mod regression;
mod values;

use std::ops::Range;

use parking_lot::Mutex;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde::Serialize;
use torre_chess::{Armies, Army, Position, Role};
use torre_game::{Game, History, Player, Side, Signals, mix_seed};
use torre_remote::PlayerSpec;

pub use self::balance::Balance;
pub use self::findings::Findings;
pub use self::values::PieceValue;
use crate::boards::on_boards;
use crate::referee::Referee;
use crate::stats::Z_95;
use crate::{ArenaError, Chess, Entrant, Plan};

/// Enough that few games start alike, and too few to decide one.
const RANDOM_PLIES: usize = 4;
const OPENING_ATTEMPTS: usize = 100_000;

/// A measure, with half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// Its margin.
    pub margin: f64,
}

impl Interval {
    fn new(value: f64, variance: f64) -> Self {
        Self { value, margin: Z_95 * variance.sqrt() }
    }
}

/// Games that measure pieces and armies.
#[derive(Clone, Debug)]
pub struct Workshop {
    chess: Chess,
    player: PlayerSpec,
    plan: Plan,
}

/// The start of a game, and White's points from it.
struct Trial {
    start: Position,
    points: f64,
}

impl Workshop {
    /// Games under the rules of `chess`, with the limits, the adjudication, the seed and the
    /// concurrency of `plan`.
    pub fn new(chess: Chess, player: PlayerSpec, plan: Plan) -> Self {
        Self { chess, player, plan }
    }

    /// The chess with each of the two armies as White.
    fn both_ways(&self, first: &Army, second: &Army) -> Result<[Chess; 2], ArenaError> {
        let chess = |white: &Army, black: &Army| {
            self.chess.with_armies(Armies::new(white.clone(), black.clone()))
        };
        Ok([chess(first, second)?, chess(second, first)?])
    }

    /// Plays the games with these `numbers`, taking `tables` in turn, and gives them in order.
    /// `set_up` draws a position, or none to be asked again. A stop signal leaves games out.
    fn play(
        &self,
        tables: &[Chess],
        numbers: Range<u64>,
        set_up: impl Fn(&Chess, &mut Xoshiro256PlusPlus) -> Option<Position> + Sync,
        signals: &Signals,
        count_game: &mut (dyn FnMut() + Send),
    ) -> Result<Vec<Trial>, ArenaError> {
        let enter = |chess| Entrant::named(chess, &self.player, self.plan.timeouts);
        let entrants = tables.iter().map(enter).collect::<Result<Vec<_>, _>>()?;
        let (numbers, finished) = (Mutex::new(numbers), Mutex::new((Vec::new(), count_game)));
        let next_number = || numbers.lock().next();
        on_boards(self.plan.concurrency.get() as u64, signals, || {
            let mut players = [entrants[0].launch()?, entrants[0].launch()?];
            while let Some(number) = next_number() {
                let chess = &tables[number as usize % tables.len()];
                let seed = mix_seed(self.plan.seed, number);
                let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
                let start = (0..OPENING_ATTEMPTS)
                    .find_map(|_| wander(set_up(chess, &mut random)?, &mut random))
                    .ok_or_else(|| ArenaError::Openings("no opening can be played".into()))?;
                let Some(points) = self.game(chess, &start, &mut players, seed, signals)? else {
                    break;
                };
                let (trials, count_game) = &mut *finished.lock();
                trials.push((number, Trial { start, points }));
                count_game();
            }
            Ok(())
        })?;
        let (mut trials, _) = finished.into_inner();
        trials.sort_by_key(|&(number, _)| number);
        Ok(trials.into_iter().map(|(_, trial)| trial).collect())
    }

    /// White's points, or none after a stop signal.
    fn game(
        &self,
        chess: &Chess,
        start: &Position,
        players: &mut [Box<dyn Player<Position>>; 2],
        seed: u64,
        signals: &Signals,
    ) -> Result<Option<f64>, ArenaError> {
        for player in players.iter_mut() {
            let ready = player.prepare(start).and_then(|()| player.new_game(seed));
            ready.map_err(|fault| self.player.misbehaved(fault))?;
        }
        let pace = self.player.pace().or(self.plan.shared_pace());
        let mut referee = Referee::new::<Chess>(History::new(start.clone()), [pace; 2], &self.plan);
        let [white, black] = players;
        let Some(ruling) = referee.play(chess, &mut [white.as_mut(), black.as_mut()], signals)
        else {
            return Ok(None);
        };
        // A forfeit says nothing of the pieces.
        if let Some(forfeit) = ruling.forfeit {
            return Err(self.player.unavailable(forfeit.reason).into());
        }
        Ok(Some(ruling.end.winner.map_or(0.5, |winner| f64::from(winner == Side::First))))
    }
}

/// A few random moves that neither take material nor give it away, unless they end the game.
fn wander(mut position: Position, random: &mut Xoshiro256PlusPlus) -> Option<Position> {
    for _ in 0..RANDOM_PLIES {
        let (mut moves, board) = (position.legal_moves(), position.board());
        moves.retain(|&mv| {
            !board.is_noisy(mv)
                && board.moved_piece(mv).role() != Role::King
                && position.variant().mover().see_at_least(board, mv, 0)
        });
        position.play(*moves.choose(random)?);
    }
    position.outcome(&[]).is_none().then_some(position)
}
