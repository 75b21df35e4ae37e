//! The folder that holds a match.
//!
//! `games.jsonl` is the truth: a game counts once its line is there, and lines are only ever
//! added. The other files are made from it, and are replaced whole or made again on resuming.

mod index;
mod lock;
mod merge;
mod reader;
mod recorder;

pub use index::{GameEntry, MatchIndex, Selection};
pub use merge::merge_matches;
pub use reader::{Games, MatchFolder};
pub(crate) use recorder::{Recorder, new_folder};

const MANIFEST: &str = "match.json";
const GAMES: &str = "games.jsonl";
const RESULTS: &str = "results.json";
const PLOT: &str = "elo.svg";
