//! The one way to make a built-in player.

use std::path::Path;

use torre_game::{Choice, Game, Player, PlayerError, Report, Request, mix_seed};

use crate::option_table::Transfer;
use crate::random::RandomPlayer;
use crate::{Ai, EngineError, OptionSpec, Options, files};

/// A game that the built-in players can play. The short way to it is [`crate::PlayedOut`].
pub trait Playable: Game {
    /// The depth to which `torre bench` searches [`Playable::bench_positions`].
    const BENCH_DEPTH: u32;

    /// The player of the kind in `options`, among those written for this game alone.
    ///
    /// # Errors
    /// If the game has no such player, or the machine lacks the memory or the threads.
    fn own_player(options: &Options) -> Result<Box<dyn Player<Self>>, EngineError>;

    /// The static evaluation that `options` selects, for positions under this one's rules.
    fn evaluator(&self, options: &Options) -> Box<dyn FnMut(&Self) -> i32>;

    /// Why the kind of player in `options` cannot serve this position, if another stands in.
    fn notice(&self, _options: &Options) -> Option<String> {
        None
    }

    /// Why the network in `options` must not be taken for one that plays this position.
    fn misfit(&self, _options: &Options) -> Option<String> {
        None
    }

    /// The number of move sequences of `depth` plies, counted the fastest way.
    fn perft(&self, depth: u32) -> u64;

    /// A fixed, varied set of positions under this one's rules.
    fn bench_positions(&self) -> Vec<Self>;
}

/// A built-in player with its options.
///
/// Without a `Seed` its random choices are fresh, until [`Player::new_game`] fixes them.
pub struct Engine<G: Playable> {
    options: Options,
    player: Box<dyn Player<G>>,
}

impl<G: Playable> Engine<G> {
    /// The player that `options` describes.
    ///
    /// # Errors
    /// If it does not play this game, or the machine lacks the memory or the threads.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        let player: Box<dyn Player<G>> = match options.ai() {
            Ai::Random => Box::new(RandomPlayer::new(options.first_seed())),
            _ => G::own_player(&options)?,
        };
        Ok(Self { options, player })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Sets one option, as [`Options::set`] does, and acts on it.
    ///
    /// # Errors
    /// If the option or the value is wrong, or cannot be had. The engine then stays as it was.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let spec = OptionSpec::named(name)?;
        if let Some(transfer) = spec.transfer() {
            return self.transfer(spec, transfer);
        }
        let mut options = self.options.clone();
        options.set(name, value)?;
        if spec.needs_new_player() {
            *self = Self::new(options)?;
        } else {
            self.options = options;
        }
        Ok(())
    }

    fn transfer(&mut self, button: &OptionSpec, transfer: Transfer) -> Result<(), EngineError> {
        let table = self.player.memory().ok_or_else(|| button.needs("an alpha-beta player"))?;
        let path = Path::new(&self.options.hash_file);
        let done = match transfer {
            _ if path.as_os_str().is_empty() => return Err(button.needs("a HashFile")),
            Transfer::Save => table.save(path),
            Transfer::Load => table.load(path),
        };
        done.map_err(|cause| files::error(path, cause))
    }
}

impl<G: Playable> Player<G> for Engine<G> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.player.new_game(mix_seed(self.options.seed.unwrap_or(0), seed))
    }

    fn choose(
        &mut self,
        mut request: Request<'_, G>,
        observe: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        request.lines = request.lines.max(self.options.lines);
        request.overhead = request.overhead.max(self.options.overhead);
        self.player.choose(request, observe)
    }

    fn notice(&self, position: &G) -> Option<String> {
        position.notice(&self.options)
    }
}
