//! Data files: whole games with a score for each position, in about five bytes a position.
//!
//! A file is a signature, a version and then frames. The first frame is a [`Header`] in JSON, and
//! each of the others is a [`PackedGame`]. Numbers are little-endian.

mod frame;
mod header;
mod merge;
mod reader;
mod record;
mod samples;
mod writer;

use torre_game::Game;
use torre_games::SetupError;
use torre_remote::PlayerSpec;

pub(crate) use self::header::{Goal, Header};
pub use self::merge::merge_data;
pub(crate) use self::reader::Reader;
pub(crate) use self::record::{DECIDED, Fork, PackedGame, Ply, ReplayError};
pub use self::samples::Samples;
pub(crate) use self::writer::Writer;
use crate::{Labeller, Scout, TrainError};

const SIGNATURE: &[u8; 8] = b"TorreDat";
const VERSION: u32 = 2;

/// A game that can be played for data and stored.
pub trait Recordable: Game {
    /// What is worth keeping from one call of [`Recordable::restore`] to the next.
    type Cache: Default + Send;

    /// What must be known, beside its notation, to set up this position again.
    fn setting(&self) -> String;

    /// The position with this setting and notation.
    ///
    /// # Errors
    /// If there is none.
    fn restore(setting: &str, notation: &str, cache: &mut Self::Cache) -> Result<Self, SetupError>;

    /// A number for `mv`, below [`u16::MAX`], that does not depend on the order in which moves are
    /// generated.
    fn code(mv: Self::Move) -> u16;

    /// The legal move with this code.
    fn decode(&self, code: u16) -> Option<Self::Move> {
        self.legal_moves().into_iter().find(|&mv| Self::code(mv) == code)
    }

    /// For how many plies the game has made no lasting progress. No position before those can
    /// come again, so a teacher need not be told of it.
    fn idle_plies(&self) -> usize {
        0
    }

    /// Whether `mv` changes so much that no static evaluation of this position can foresee it.
    fn is_noisy(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Whether `mv` gives nothing away at once, which makes it fit for a random opening.
    fn is_sensible(&self, _mv: Self::Move) -> bool {
        true
    }

    /// Loads the network file that `teacher` names, to label what the searches of `scout` visit.
    ///
    /// # Errors
    /// If the game has no such teacher, or the file holds none.
    fn labeller(
        teacher: &PlayerSpec,
        _scout: &Scout,
    ) -> Result<Box<dyn Labeller<Self>>, TrainError> {
        Err(teacher.refusal(format!("no network file can teach {}", Self::NAME)).into())
    }

    /// The position, under this one's rules, that a labeller put in [`Samples`] as `bytes`.
    fn unpack_sample(&self, _bytes: &[u8]) -> Option<Self> {
        None
    }
}
