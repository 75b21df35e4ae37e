//! The settings of a built-in player.

use std::time::Duration;

use crate::alpha_beta::FULL_SKILL;
use crate::{Ai, EngineError, OptionSpec};

/// Everything that can be set about a built-in player. Change it with [`Options::set`].
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) ai: Ai,
    pub(crate) hash: usize,
    pub(crate) threads: usize,
    pub(crate) lines: usize,
    pub(crate) ponder: bool,
    pub(crate) overhead: Duration,
    pub(crate) show_wdl: bool,
    pub(crate) skill_level: u32,
    pub(crate) seed: u64,
    pub(crate) playouts: u32,
    pub(crate) playout_plies: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            ai: Ai::Basic,
            hash: 16,
            threads: 1,
            lines: 1,
            ponder: false,
            overhead: Duration::from_millis(10),
            show_wdl: false,
            skill_level: FULL_SKILL,
            seed: 0,
            playouts: 200,
            playout_plies: 6,
        }
    }
}

impl Options {
    /// Sets the option called `name`, in any case and with or without its spaces.
    ///
    /// # Errors
    /// If there is no such option or the value does not suit it. Nothing changes then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        OptionSpec::named(name)?.apply(self, value.trim())
    }

    /// The kind of player.
    pub fn ai(&self) -> Ai {
        self.ai
    }
}
