//! The one model of a played or studied game. Every file format reads and writes this.

mod end;
mod figures;
mod tags;

pub use self::end::{GameEnd, GameResult, Termination};
pub use self::figures::Search;
pub use self::tags::Tags;
use crate::{Game, History};

/// Reading, writing and dropping a tree all recurse, so its depth needs a bound.
pub const DEEPEST_VARIATION: usize = 256;
/// The tag for a [`Termination`] that the moves do not show. The standard's own tag is too coarse.
const ENDING_TAG: &str = "Ending";

/// A game with its tags, comments and variations. A match game has no branches, and a review is the
/// same game with more filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The position before the first move, which also knows the variant.
    pub start: G,
    /// The players, the date and the like.
    pub tags: Tags,
    /// The moves that were played.
    pub main_line: Variation<G::Move>,
    /// Who won; none while the game goes on, or if that is not known.
    pub result: Option<GameResult>,
    /// What its file claimed that could not be real.
    pub warnings: Vec<String>,
}

/// Moves that follow one another: the main line, or a branch of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation<M> {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves, each of which must be legal in its turn.
    pub moves: Vec<Ply<M>>,
}

/// A move, and what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply<M> {
    /// The move; none for a null move.
    pub mv: Option<M>,
    /// Its numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    /// The comments after it, with its scores and clock.
    pub comments: Vec<String>,
    /// Lines that could have been played in its place.
    pub variations: Vec<Variation<M>>,
}

/// Why a game of a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The game is wrong. The reader goes on with the next.
    #[error("game {game}, line {line}: {cause}")]
    Game {
        /// The game's place in the file, from 1.
        game: u64,
        /// The line of the file, from 1.
        line: u64,
        /// The text that is wrong.
        text: String,
        /// The kind of fault, by which it can be told in any language.
        flaw: Flaw,
        /// The text, and what is wrong with it.
        cause: String,
    },
    /// The input is not text. The reader ends.
    #[error("it is not PGN, but a binary file, or UTF-16 without a byte-order mark")]
    Binary,
    /// The input failed. The reader ends.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What is wrong with a piece of text in a file of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It is no game at all.
    NoGame,
    /// It is in a version of its format that is not known.
    Version,
    /// It is no tag, or has a value that its tag cannot have.
    Tag,
    /// It names a variant that cannot be played.
    Variant,
    /// It is no position.
    Position,
    /// It is no move.
    NotAMove,
    /// It is a move that cannot be played.
    IllegalMove,
    /// It could be more than one move.
    AmbiguousMove,
    /// It starts moves whose piece letters make different games in two languages.
    Letters,
    /// It is a bracket without its partner, or out of its place.
    Bracket,
    /// It is no annotation glyph.
    Glyph,
}

impl<G: Game> Record<G> {
    /// A game that starts at `start`, and has no move yet.
    pub fn new(start: G) -> Self {
        let (tags, main_line) = Default::default();
        Self { start, tags, main_line, result: None, warnings: Vec::new() }
    }

    /// The main line as it was played, from after its last null move.
    pub fn history(&self) -> History<G> {
        let mut history = History::new(self.start.clone());
        self.main_line.moves.iter().for_each(|ply| history.play_or_pass(ply.mv));
        history
    }

    /// The result as PGN writes it, with `*` for none.
    pub fn result_text(&self) -> &'static str {
        self.result.map_or("*", GameResult::notation)
    }

    /// How the game ended, if that was recorded or the moves show it.
    pub fn end(&self) -> Option<GameEnd> {
        let recorded = self.result.zip(self.tags.get(ENDING_TAG).and_then(Termination::named));
        let recorded =
            recorded.map(|(it, termination)| GameEnd { winner: it.winner(), termination });
        recorded.or_else(|| self.history().outcome().map(GameEnd::from))
    }

    /// Records the result, and how it came about.
    pub fn finish(&mut self, GameEnd { winner, termination }: GameEnd) {
        self.result = Some(GameResult::won_by(winner));
        self.tags.set("Result", self.result_text());
        self.tags.set("Termination", termination.standard_name());
        if !matches!(termination, Termination::Rule(_)) {
            self.tags.set(ENDING_TAG, termination.name());
        }
    }

    /// Takes back the result, for a game that goes on.
    pub fn reopen(&mut self) {
        self.result = None;
        for name in ["Result", "Termination", ENDING_TAG] {
            self.tags.remove(name);
        }
    }
}

impl<G: Game> From<&History<G>> for Record<G> {
    /// The moves of `game`, and the result that its rules give.
    fn from(game: &History<G>) -> Self {
        Self {
            main_line: game.moves().iter().copied().collect(),
            result: game.outcome().map(|outcome| GameResult::won_by(outcome.winner)),
            ..Self::new(game.start().clone())
        }
    }
}

impl<M> Variation<M> {
    /// The comments at the end of the line, which a further one joins.
    pub fn last_comments(&mut self) -> &mut Vec<String> {
        self.moves.last_mut().map_or(&mut self.comments, |last| &mut last.comments)
    }
}

impl<M> Default for Variation<M> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<M> FromIterator<M> for Variation<M> {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        Self { comments: Vec::new(), moves: moves.into_iter().map(Some).map(Ply::new).collect() }
    }
}

impl<M> Ply<M> {
    /// A move with nothing said about it.
    pub fn new(mv: Option<M>) -> Self {
        Self { mv, nags: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }

    /// The position after this move is played in `position`.
    pub fn after<G: Game<Move = M>>(&self, position: &G) -> G
    where
        M: Copy,
    {
        let after = self.mv.map_or_else(|| position.after_pass(), |mv| Some(position.after(mv)));
        after.unwrap_or_else(|| position.clone())
    }
}
