//! Who plays a game against the person, and on what clock.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use torre_engine::{Ai, Engine, Options, Playable, Setting};
use torre_game::{GameEnd, Player, Side, TimeControl};
use utoipa::ToSchema;

use crate::app::refusal::within;
use crate::app::{Code, Refusal, Result, analysis};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

/// What the library keeps of a game against the engine, beside its moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::app) struct Play {
    /// The person's side.
    pub(in crate::app) side: Side,
    pub(super) opponent: Opponent,
    pub(super) clock: Option<ClockTerms>,
    /// With a clock, the mover's time after each move.
    pub(in crate::app) times_ms: Vec<u64>,
    /// While the person's clock runs, what they had spent on this turn when it was last read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) spent_ms: Option<u64>,
    /// Whether a move was ever taken back, after which the result says little of the person.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_takeback: bool,
    /// An end that the moves do not show: a resignation, or a fallen flag.
    #[serde(rename = "verdict")]
    pub(super) end: Option<GameEnd>,
}

impl Play {
    pub(super) fn new(side: Side, opponent: Opponent, clock: Option<ClockTerms>) -> Result<Self> {
        if let Some(clock) = clock {
            within("initial_ms", clock.initial_ms, 1..=DAY_MS)?;
            within("increment_ms", clock.increment_ms, 0..=DAY_MS)?;
        }
        Ok(Self {
            side,
            opponent,
            clock,
            times_ms: Vec::new(),
            spent_ms: None,
            has_takeback: false,
            end: None,
        })
    }
}

/// Each side's time for the game, and what every move adds to it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TimeControl)]
pub(super) struct ClockTerms {
    pub(super) initial_ms: u64,
    #[serde(default)]
    pub(super) increment_ms: u64,
}

impl ClockTerms {
    pub(super) fn control(self) -> TimeControl {
        let [base, increment] = [self.initial_ms, self.increment_ms].map(Duration::from_millis);
        TimeControl { moves: None, base, increment }
    }
}

/// A built-in player.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Opponent {
    /// A name from the catalog.
    #[schema(required)]
    player: String,
    /// For `Ensemble` and `Basic`, from 0 to 20. Full strength by default.
    level: Option<u32>,
    /// For `MonteCarlo`, the games after each move.
    playouts: Option<u32>,
    /// For `Rated`, from 600 to 3400. 1500 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rating: Option<u32>,
}

impl Default for Opponent {
    fn default() -> Self {
        Self {
            player: Options::default().ai().to_string(),
            level: None,
            playouts: None,
            rating: None,
        }
    }
}

impl Opponent {
    /// The same opponent, if it plays from `start`, without the settings that it ignores.
    pub(super) fn checked<G: Playable>(self, start: &G) -> Result<Self> {
        let options = self.options()?.with([Setting::Hash(1)])?;
        let engine = Engine::<G>::new(options)?;
        let (ai, rating) = (engine.options().ai(), engine.options().rating());
        if rating.is_some() && engine.notice(start).is_some() {
            return Err(Refusal::new(Code::BadRequest, "Rated plays only orthodox chess"));
        }
        Ok(Self {
            player: ai.to_string(),
            level: self.level.filter(|_| matches!(ai, Ai::Ensemble | Ai::Basic)),
            playouts: self.playouts.filter(|_| ai == Ai::MonteCarlo),
            rating,
        })
    }

    /// The options for one move.
    pub(super) fn options(&self) -> Result<Options> {
        let settings = [
            self.level.map(Setting::SkillLevel),
            self.playouts.map(Setting::Playouts),
            self.rating.map(Setting::Elo),
        ];
        let mut options = analysis::options()?.with(settings.into_iter().flatten())?;
        // The name is as the request spelled it.
        options.set("AI", &self.player)?;
        Ok(options)
    }

    /// The tree player has a value for every move at no cost. Alpha-beta would be slowed.
    pub(super) fn lines(&self) -> usize {
        if Ai::named(&self.player) == Some(Ai::Mcts) { usize::MAX } else { 1 }
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rating) = self.rating {
            return write!(f, "Torre {rating}");
        }
        write!(f, "Torre {}", self.player)?;
        self.level.map_or(Ok(()), |level| write!(f, " {level}"))
    }
}
