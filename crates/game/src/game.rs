//! The rules of a two-player game, as the rest of Torre sees them.

use std::fmt::{self, Debug, Display};
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The side that opens the game: White, or team 1.
    First,
    /// Black, or team 2.
    Second,
}

impl Side {
    /// Both sides, in playing order.
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    /// 0 for the first side and 1 for the second.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The king is in check and no move saves it.
    Checkmate,
    /// The side to move has no move, and that is a draw.
    Stalemate,
    /// The same position stood three times.
    Repetition,
    /// Fifty moves by each side passed with no capture or pawn move.
    FiftyMoves,
    /// Neither side has the material to mate.
    DeadPosition,
    /// A professor climbed to level 3.
    Climb,
    /// The side to move has no move, and that loses.
    Stuck,
    /// The winner reached the game's goal. For games that none of the other rules describes.
    Goal,
}

impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "threefold repetition",
            Self::FiftyMoves => "fifty-move rule",
            Self::DeadPosition => "insufficient material",
            Self::Climb => "climb to level 3",
            Self::Stuck => "no legal turn",
            Self::Goal => "goal reached",
        })
    }
}

/// How a game ended by its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won; nobody in a draw.
    pub winner: Option<Side>,
    /// The rule that ended it.
    pub ending: Ending,
}

impl Outcome {
    /// A win for `side`.
    pub const fn win(side: Side, ending: Ending) -> Self {
        Self { winner: Some(side), ending }
    }

    /// A draw.
    pub const fn draw(ending: Ending) -> Self {
        Self { winner: None, ending }
    }
}

/// Text that names no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a legal move in {position}", crate::text::quoted(text))]
pub struct IllegalMove {
    /// The text as it was given.
    pub text: String,
    /// The position that it was tried in.
    pub position: String,
}

impl IllegalMove {
    /// The error for `text` in `position`.
    pub fn new(text: &str, position: &impl Display) -> Self {
        Self { text: text.to_owned(), position: position.to_string() }
    }
}

/// A position that knows its rules. `Display` writes it in the game's own notation.
pub trait Game: Clone + Debug + Display + Send + Sync + 'static {
    /// One side's whole turn.
    type Move: Copy + Debug + Eq + Send + Sync + 'static;

    /// The game's name on the command line and in records.
    const NAME: &'static str;

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// Replaces the contents of `moves` with the legal moves, always in the same order.
    fn fill_legal_moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays `mv`, which must be legal.
    fn play(&mut self, mv: Self::Move);

    /// How the game has ended, if it has, given the positions before this one, oldest first.
    /// A position with no legal move always has an outcome.
    fn outcome(&self, earlier: &[Self]) -> Option<Outcome>;

    /// `mv` in the notation that programs exchange.
    fn move_text(&self, mv: Self::Move) -> String;

    /// Whether `side` could still win, were its opponent to help. When in doubt, it could.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// Who wins when `flagged` runs out of time here: nobody, if its opponent could never win.
    fn winner_on_time(&self, flagged: Side) -> Option<Side> {
        self.can_win(!flagged).then_some(!flagged)
    }

    /// The position after a null move, if there can be one. Analysis has them, and play has none.
    fn after_pass(&self) -> Option<Self> {
        None
    }

    /// The legal moves.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.fill_legal_moves(&mut moves);
        moves
    }

    /// The position after `mv`, which must be legal.
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// Reads what [`Game::move_text`] writes.
    ///
    /// # Errors
    /// If `text` names no legal move.
    fn parse_move(&self, text: &str) -> Result<Self::Move, IllegalMove> {
        let mut moves = self.legal_moves().into_iter();
        moves
            .find(|&mv| self.move_text(mv).eq_ignore_ascii_case(text))
            .ok_or_else(|| IllegalMove::new(text, self))
    }

    /// The moves of `line`, played one after another, as [`Game::move_text`] writes them.
    fn line_text(&self, line: &[Self::Move]) -> Vec<String> {
        self.map_line(line, Self::move_text)
    }

    /// What `describe` makes of each move of `line`, and of the position that it is played in.
    fn map_line<T>(
        &self,
        line: &[Self::Move],
        describe: impl Fn(&Self, Self::Move) -> T,
    ) -> Vec<T> {
        let mut position = self.clone();
        let step = |&mv: &Self::Move| {
            let described = describe(&position, mv);
            position.play(mv);
            described
        };
        line.iter().map(step).collect()
    }
}
