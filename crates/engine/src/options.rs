//! The settings of a built-in player.

use std::time::Duration;

use torre_chess::{PieceSet, Variant};

use crate::alpha_beta::FULL_SKILL;
use crate::chess::ChessOptions;
use crate::chess::rated::RatedOptions;
use crate::networks::Networks;
use crate::time::TimeUse;
use crate::{Ai, EngineError, OptionSpec, Setting};

/// Everything that can be set about a built-in player. Change it with [`Options::with`].
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own in UCI")]
pub struct Options {
    pub(crate) ai: Ai,
    pub(crate) hash: usize,
    pub(crate) hash_file: String,
    pub(crate) threads: usize,
    pub(crate) lines: usize,
    pub(crate) ponder: bool,
    pub(crate) overhead: Duration,
    pub(crate) show_wdl: bool,
    pub(crate) own_book: bool,
    pub(crate) tables_heed_fifty_moves: bool,
    pub(crate) skill_level: u32,
    pub(crate) seed: Option<u64>,
    pub(crate) playouts: u32,
    pub(crate) playout_plies: u32,
    pub(crate) time_use: TimeUse,
    pub(crate) networks: Networks,
    pub(crate) chess: ChessOptions,
    pub(crate) rated: RatedOptions,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            ai: Ai::Ensemble,
            hash: 16,
            hash_file: String::new(),
            threads: 1,
            lines: 1,
            ponder: false,
            overhead: Duration::from_millis(10),
            show_wdl: false,
            own_book: false,
            tables_heed_fifty_moves: true,
            skill_level: FULL_SKILL,
            seed: None,
            playouts: 200,
            playout_plies: 6,
            time_use: TimeUse::default(),
            networks: Networks::default(),
            chess: ChessOptions::default(),
            rated: RatedOptions::default(),
        }
    }
}

impl Options {
    /// These options with `settings`, in their order.
    ///
    /// # Errors
    /// If a value is out of its range, or a file cannot be used.
    pub fn with(
        mut self,
        settings: impl IntoIterator<Item = Setting>,
    ) -> Result<Self, EngineError> {
        for (name, value) in settings.into_iter().map(|setting| setting.spelled()) {
            self.set(&name, &value)?;
        }
        Ok(self)
    }

    /// Sets an option as a user spells it: by `name`, in any case and with or without its spaces.
    ///
    /// # Errors
    /// If there is no such option or the value does not suit it. Nothing changes then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        OptionSpec::named(name)?.apply(self, value.trim())
    }

    /// The kind of player: `Rated` under `UCI_LimitStrength`, and otherwise what `AI` says.
    pub fn ai(&self) -> Ai {
        if self.rated.limits_strength { Ai::Rated } else { self.ai }
    }

    /// The rating at which the player plays, if it is the rated one.
    pub fn rating(&self) -> Option<u32> {
        (self.ai() == Ai::Rated).then_some(self.rated.rating)
    }

    /// The `Skill Level`, if the player has levels.
    pub fn skill_level(&self) -> Option<u32> {
        matches!(self.ai(), Ai::Ensemble | Ai::Basic).then_some(self.skill_level)
    }

    /// These options for a player that gives advice: one that searches, and is not weakened.
    pub fn at_full_strength(mut self) -> Self {
        if self.ai != Ai::Basic {
            self.ai = Ai::Ensemble;
        }
        (self.rated.limits_strength, self.skill_level) = (false, FULL_SKILL);
        self
    }

    /// The chess that `Rules`, `UCI_Chess960` and the eight essences describe. A player takes the
    /// variant from each position that it is given; this one is for setting positions up.
    pub fn variant(&self) -> &Variant {
        &self.chess.variant
    }

    /// The built-in essences and those of `PieceFile`.
    pub fn pieces(&self) -> &PieceSet {
        &self.chess.pieces
    }

    /// Whether the player may think on the opponent's time.
    pub fn ponders(&self) -> bool {
        self.ponder
    }

    /// Whether to report the chances of a win, a draw and a loss with each score.
    pub fn shows_wdl(&self) -> bool {
        self.show_wdl
    }
}
