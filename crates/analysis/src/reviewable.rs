//! What a game must tell to be reviewed and analysed.

use torre_engine::Playable;
use torre_game::{History, Line, Score, Side};

use crate::{Language, Phrase};

/// A game whose moves can be judged and explained.
pub trait Reviewable: Playable {
    /// The tags that name the players of the first and the second side.
    const PLAYER_TAGS: [&'static str; 2];

    /// What `side` is called.
    fn side_name(side: Side, language: Language) -> &'static str;

    /// The share of the point, from 0 to 1, that the side to move can expect from `score`.
    fn chances(&self, score: Score) -> f64;

    /// `mv`, which must be legal, as people write it.
    fn notation(&self, mv: Self::Move, language: Language) -> String;

    /// The number of the move to be played, if a position knows it.
    fn move_number(&self) -> Option<u32> {
        None
    }

    /// The position after a null move, if there can be one.
    fn after_pass(&self) -> Option<Self> {
        None
    }

    /// Why the first move of `played` is worse than that of `best`, as words that follow the move.
    /// Both lines start at the current position of `game`.
    fn explain(game: &History<Self>, played: &Line<Self::Move>, best: &Line<Self::Move>) -> Phrase;

    /// The moves of `line`, played one after another, as people write them.
    fn line_notation(&self, line: &[Self::Move], language: Language) -> Vec<String> {
        let mut position = self.clone();
        let write = |&mv: &Self::Move| {
            let text = position.notation(mv, language);
            position.play(mv);
            text
        };
        line.iter().map(write).collect()
    }
}
