//! A game with its tags, comments and variations.

use std::fmt;

use torre_game::text::quoted;
use torre_game::{Game, History};

use super::signs;
use super::{comment_words, result_by_the_rules, setup_tags, tag_section, variant_name, wrapped};
use crate::{Color, FenWarning, Letters, Move, Position};

/// One game of a PGN file. It displays as PGN, with a blank line after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// The names and values of the tags, in their order.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Position,
    /// What the file claimed that could not be real.
    pub warnings: Vec<PgnWarning>,
    /// The moves that were played.
    pub main_line: PgnLine,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
}

/// Something in a game that was not taken as it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PgnWarning {
    /// A part of the `FEN` tag.
    #[error(transparent)]
    Fen(FenWarning),
    /// An electronic board is told the result by putting the kings in the centre, and may record
    /// that as a move. The text is kept as a comment.
    #[error("took the illegal last move {} for an electronic board's result signal", quoted(.0))]
    ResultSignal(String),
    /// A last `0-0` that could be castling, in a game that has that result.
    #[error("took the last 0-0 for the result, as in the Result tag; as a move, write it O-O")]
    ResultOrCastling,
}

/// Moves that follow one another: the main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnLine {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves, each of which must be legal in its turn.
    pub moves: Vec<PgnMove>,
}

/// A move, and what is said about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnMove {
    /// The move; none for a null move.
    pub mv: Option<Move>,
    /// Its numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    /// The comments after it.
    pub comments: Vec<String>,
    /// Lines that could have been played in its place.
    pub variations: Vec<PgnLine>,
}

impl PgnGame {
    /// `game` with these tags. Without a `Result` tag, the result is that of the rules.
    pub fn new(game: &History<Position>, tags: Vec<(String, String)>) -> Self {
        Self {
            result: tagged_result(&tags).unwrap_or_else(|| result_by_the_rules(game)),
            tags,
            start: game.start().clone(),
            warnings: Vec::new(),
            main_line: game.moves().iter().copied().collect(),
        }
    }

    /// The value of the tag called `name`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tag(&self.tags, name)
    }

    /// The main line as it was played. A null move is no part of a history, so this one starts
    /// after the last of them.
    pub fn history(&self) -> History<Position> {
        let mut history = History::new(self.start.clone());
        for played in &self.main_line.moves {
            match played.mv {
                Some(mv) => history.play(mv),
                None => history = History::new(played.after(history.current())),
            }
        }
        history
    }
}

pub(super) fn tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

pub(super) fn tagged_result(tags: &[(String, String)]) -> Option<&'static str> {
    let given = tag(tags, "Result")?;
    signs::result(given).or_else(|| signs::forfeit(given))
}

impl PgnMove {
    /// The position after this move is played in `position`.
    pub fn after(&self, position: &Position) -> Position {
        match self.mv {
            Some(mv) => position.after(mv),
            None => position.passed().unwrap_or_else(|| position.clone()),
        }
    }
}

impl FromIterator<Move> for PgnLine {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let bare = |mv| PgnMove { mv: Some(mv), ..PgnMove::default() };
        Self { comments: Vec::new(), moves: moves.into_iter().map(bare).collect() }
    }
}

impl PgnLine {
    fn write(&self, mut position: Position, words: &mut Vec<String>) {
        words.extend(self.comments.iter().flat_map(|comment| comment_words(comment)));
        let mut needs_number = true;
        for played in &self.moves {
            let number = position.board.move_number();
            let san = played.mv.map_or("--".to_owned(), |mv| position.san(mv, Letters::English));
            words.push(match position.board.turn() {
                Color::White => format!("{number}. {san}"),
                Color::Black if needs_number => format!("{number}... {san}"),
                Color::Black => san,
            });
            words.extend(played.nags.iter().map(|nag| format!("${nag}")));
            words.extend(played.comments.iter().flat_map(|comment| comment_words(comment)));
            for variation in &played.variations {
                words.push("(".to_owned());
                variation.write(position.clone(), words);
                words.push(")".to_owned());
            }
            needs_number = !played.comments.is_empty() || !played.variations.is_empty();
            position = played.after(&position);
        }
    }
}

impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = self.start.variant();
        let own = self.tags.iter().map(|(name, value)| {
            // A game that was read under other rules than its tag says must not pass as orthodox.
            let is_outdated = name.eq_ignore_ascii_case("Variant") && !variant.is_orthodox();
            (name.as_str(), if is_outdated { variant_name(variant) } else { value }.to_owned())
        });
        let needed =
            [("Result", self.result.to_owned())].into_iter().chain(setup_tags(&self.start));
        let tags: Vec<_> = own.chain(needed.filter(|(name, _)| self.tag(name).is_none())).collect();
        let mut words = Vec::new();
        self.main_line.write(self.start.clone(), &mut words);
        words.push(self.result.to_owned());
        write!(f, "{}\n{}\n\n", tag_section(&tags), wrapped(&words))
    }
}
