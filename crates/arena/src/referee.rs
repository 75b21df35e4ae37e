//! One game, from its opening to its ruling.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use torre_game::{
    Bound, Exchange, Game, GameClock, GameEnd, History, Player, PlayerError, Request, Side,
    Signals, Termination,
};
use torre_games::{Forfeit, MoveRecord, NodeCounts};
use torre_remote::{Pace, Timeouts};

use crate::adjudication::{Adjudicator, adjudicated};
use crate::{Discipline, Plan, node_limit};

/// The referee's decision.
#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    pub(crate) end: GameEnd,
    pub(crate) forfeit: Option<Forfeit>,
}

impl Ruling {
    /// The ruling on `side` for giving no move.
    pub(crate) fn against(side: Side, fault: &PlayerError, exchange: Option<Exchange>) -> Self {
        let termination = match fault {
            PlayerError::Silent(_) => Termination::Silence,
            PlayerError::Illegal(_) | PlayerError::NoMove => Termination::IllegalMove,
            PlayerError::HttpStatus(_) => Termination::HttpError,
            PlayerError::Flooded(_) => Termination::Flood,
            _ => Termination::Crash,
        };
        let forfeit = Forfeit { side: Some(side), reason: fault.to_string(), ms: None, exchange };
        Self { end: GameEnd { winner: Some(!side), termination }, forfeit: Some(forfeit) }
    }

    fn flag(side: Side, taken: Duration, allowed: Duration, exchange: Option<Exchange>) -> Self {
        let (taken, allowed) = (taken.as_millis(), allowed.as_millis());
        let reason =
            format!("ran out of time: no move within the {allowed} ms left ({taken} ms passed)");
        let forfeit = Some(Forfeit { side: Some(side), reason, ms: None, exchange });
        Self { end: GameEnd { winner: Some(!side), termination: Termination::Time }, forfeit }
    }

    fn after(mut self, taken: Duration) -> Self {
        self.forfeit.iter_mut().for_each(|forfeit| forfeit.ms = Some(milliseconds(taken)));
        self
    }

    /// A shutdown signals the players and the arena together, so a crash counts only if the arena
    /// is still meant to run a moment later.
    pub(crate) fn stands(&self, signals: &Signals) -> bool {
        const SIGNAL_DELAY: Duration = Duration::from_millis(100);
        if self.end.termination != Termination::Crash {
            return true;
        }
        std::thread::sleep(SIGNAL_DELAY);
        !signals.is_stopped()
    }

    /// Running out of time does not lose to an opponent that could never win from `position`.
    fn in_position(mut self, position: &impl Game) -> Self {
        if let (Termination::Time | Termination::Silence, Some(winner)) =
            (self.end.termination, self.end.winner)
        {
            self.end.winner = position.winner_on_time(!winner);
        }
        self
    }
}

/// A game under way.
pub(crate) struct Referee<G: Game> {
    pub(crate) history: History<G>,
    pub(crate) moves: Vec<MoveRecord>,
    pub(crate) slowest: [Duration; 2],
    pub(crate) searched: [NodeCounts; 2],
    paces: [Pace; 2],
    clocks: [Option<GameClock>; 2],
    timeouts: Timeouts,
    adjudicator: Adjudicator,
    max_plies: Option<u32>,
}

impl<G: Game> Referee<G> {
    pub(crate) fn new<D: Discipline>(opening: History<G>, paces: [Pace; 2], plan: &Plan) -> Self {
        Self {
            history: opening,
            moves: Vec::new(),
            slowest: [Duration::ZERO; 2],
            searched: Default::default(),
            paces,
            clocks: paces.map(|pace| pace.clock.map(GameClock::new)),
            timeouts: plan.timeouts,
            adjudicator: Adjudicator::new(plan.resign, plan.draw),
            max_plies: plan.max_plies::<D>(),
        }
    }

    /// Plays the game out. A stop signal abandons it, since a search cut short is no fair move.
    pub(crate) fn play(
        &mut self,
        discipline: &impl Discipline<Game = G>,
        players: &mut [&mut dyn Player<G>; 2],
        signals: &Signals,
    ) -> Option<Ruling> {
        loop {
            if let Some(end) = self.end(discipline) {
                return Some(Ruling { end, forfeit: None });
            }
            let side = self.history.current().side_to_move();
            let turn = self.take_turn(side, players[side.index()], signals);
            if signals.is_stopped() {
                return None;
            }
            if let Err(forfeit) = turn {
                return Some(forfeit.in_position(self.history.current()));
            }
        }
    }

    fn end(&self, discipline: &impl Discipline<Game = G>) -> Option<GameEnd> {
        let is_too_long = |cap: u32| self.history.moves().len() >= cap as usize;
        let capped = GameEnd { winner: None, termination: Termination::LengthCap };
        let by_the_rules = self.history.outcome().map(GameEnd::from);
        by_the_rules
            .or_else(|| discipline.known_result(self.history.current()).map(adjudicated))
            .or_else(|| self.adjudicator.end())
            .or(self.max_plies.is_some_and(is_too_long).then_some(capped))
    }

    fn take_turn(
        &mut self,
        side: Side,
        player: &mut dyn Player<G>,
        signals: &Signals,
    ) -> Result<(), Ruling> {
        let mover = side.index();
        let mut limits = self.paces[mover].limits();
        [limits.clock, limits.opponent_clock] =
            [side, !side].map(|side| self.clocks[side.index()].map(|clock| clock.reading()));
        let allowance = self.timeouts.allowance(self.clocks[mover], limits.movetime);
        let request = Request::new(&self.history, limits, signals);
        let started = request.started;
        // A player that panics is dropped, so nothing sees its broken state.
        let answer = catch_unwind(AssertUnwindSafe(|| player.choose(request, &mut |_| {})));
        let taken = started.elapsed();
        self.slowest[mover] = self.slowest[mover].max(taken);

        let answer = answer.unwrap_or_else(|panic| Err(crash(&*panic)));
        let choice = match (answer, allowance.filter(|&allowed| taken >= allowed)) {
            (Ok(_) | Err(PlayerError::Silent(_)), Some(allowed)) => {
                return Err(Ruling::flag(side, taken, allowed, player.last_exchange()).after(taken));
            }
            (Err(fault), _) => {
                return Err(Ruling::against(side, &fault, player.last_exchange()).after(taken));
            }
            (Ok(choice), None) => choice,
        };

        let score = choice.line().filter(|line| line.bound == Bound::Exact).map(|line| line.score);
        let text = self.history.current().move_text(choice.best);
        let depth = choice.report.depth;
        self.moves.push(MoveRecord { text, score, depth, ms: milliseconds(taken) });
        if let Some(limit) = limits.nodes {
            self.searched[mover].add(node_limit::counts_of(choice.report.nodes, limit, score));
        }
        if let Some(clock) = &mut self.clocks[mover] {
            clock.charge(taken);
        }
        self.adjudicator.note(side, score);
        self.history.play(choice.best);
        Ok(())
    }
}

fn crash(panic: &(dyn Any + Send)) -> PlayerError {
    let literal = || panic.downcast_ref::<&str>().map(|&text| text.to_owned());
    let message = panic.downcast_ref::<String>().cloned().or_else(literal);
    PlayerError::Crashed(message.unwrap_or_else(|| "it panicked".to_owned()))
}

/// `time` in milliseconds, to the microsecond.
pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as u64 as f64 / 1e3
}
