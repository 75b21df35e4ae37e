//! What the console needs of a game, beyond its rules.

use torre_engine::Playable;
use torre_game::{History, Outcome, Side};

use super::Language;
use super::look::Look;

/// A board to draw.
pub(super) struct Scene<'a, M> {
    pub(super) look: Look,
    pub(super) last_move: Option<M>,
    /// The side at the bottom.
    pub(super) viewer: Side,
    /// What to write beside each side.
    pub(super) captions: &'a [String; 2],
}

/// Why a text was not played.
pub(super) enum Refusal<M> {
    /// It does not have the form of a move.
    NotAMove,
    Illegal {
        reason: String,
        /// Legal moves that may have been meant, likeliest first.
        near: Vec<M>,
    },
}

/// A game that people can play at the console. Texts are whole sentences unless they are names.
pub(super) trait Tabletop: Playable {
    /// The start of a new game under this position's rules.
    fn fresh(&self, seed: u64) -> Self;

    /// The position that `text` describes under this one's rules, and warnings about it.
    fn read_position(&self, text: &str, language: Language) -> Result<(Self, Vec<String>), String>;

    fn read_move(&self, text: &str, language: Language) -> Result<Self::Move, Refusal<Self::Move>>;

    fn show_move(&self, mv: Self::Move, language: Language) -> String;

    fn draw(&self, scene: &Scene<Self::Move>) -> Vec<String>;

    /// Whose turn it is, and anything that they must know.
    fn status(&self, language: Language) -> String;

    /// How to type a move here.
    fn how_to_move(&self, language: Language) -> String;

    /// How the pieces move.
    fn guide(&self, look: Look) -> Vec<String>;

    /// Whether a newcomer is unlikely to know the rules.
    fn needs_guide(&self) -> bool;

    fn side_name(side: Side, language: Language) -> &'static str;

    /// The side's name as it stands inside a sentence.
    fn side_in_sentence(side: Side, language: Language) -> &'static str;

    fn verdict(outcome: Outcome, language: Language) -> String;

    /// The game as the text of a file, with the first side's player first in `players`.
    fn record(history: &History<Self>, players: [&str; 2]) -> String;

    /// Whether `text` is the start of a file of such records.
    fn starts_records(text: &str) -> bool;

    /// What such a file is called inside a sentence.
    fn records_name(language: Language) -> &'static str;
}
