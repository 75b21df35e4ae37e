//! The formats that a [`Record`] is kept in, beside PGN, and the one reader of them all.

mod flaws;
pub(crate) mod lines;
mod match_line;
mod study;

use std::io::{self, BufRead, Read};

use torre_game::text::{Decoder, decode};
use torre_game::{ReadError, Record};
use torre_messages::Language;

pub use self::flaws::explain_unreadable;
pub use self::match_line::{Forfeit, MatchLine, MoveRecord, NodeCounts};
pub use self::study::{Node, Study, StudyError};
use crate::{GameName, Listed, Setup, SetupError, for_game};

/// How much of a file is looked at to tell its format.
const HEAD: u64 = 4096;

/// The games of a file, one at a time. After [`ReadError::Game`] the next one follows.
pub type Records<'a, G> = Box<dyn Iterator<Item = Result<Record<G>, ReadError>> + 'a>;

/// Games of a match, each with the number of its line.
type MatchLines<'a> = Box<dyn Iterator<Item = (Result<MatchLine, ReadError>, u64)> + 'a>;

/// A file of games in any format that Torre writes: PGN, Towers records or a match's `games.jsonl`.
/// Its contents say which, and of what game.
pub struct GameFile<'a> {
    /// The language whose piece letters are tried first.
    pub language: Language,
    setup: Setup,
    source: Source<'a>,
}

enum Source<'a> {
    Records(Box<dyn BufRead + 'a>),
    Match(MatchLines<'a>),
}

impl<'a> GameFile<'a> {
    /// The games of `source`, in any usual encoding. `setup` stands for whatever it leaves unsaid.
    ///
    /// # Errors
    /// If `source` fails.
    pub fn new(mut source: impl BufRead + 'a, mut setup: Setup) -> io::Result<Self> {
        // No more than the first line is waited for, since a pipe may be slow to give more.
        let (mut head, mut start) = (Vec::new(), source.by_ref().take(HEAD));
        while decode(&head).trim_matches(|c: char| !c.is_ascii_graphic()).is_empty()
            && start.read_until(b'\n', &mut head)? > 0
        {}
        let (text, whole) = (decode(&head), io::Cursor::new(head).chain(source));
        let mut games = GameName::ALL.iter().copied();
        let source = if MatchLine::starts(&text) {
            let mut lines = numbered_lines(whole)
                .map(|(line, number)| (MatchLine::read(line, number), number))
                .peekable();
            if let Some((Ok(first), _)) = lines.peek() {
                setup.game = games.find(|&game| first.may_be_of(game)).unwrap_or(setup.game);
            }
            Source::Match(Box::new(lines))
        } else {
            let is_its_format = |&game: &GameName| for_game!(game, G => G::starts_records(&text));
            setup.game = games.find(is_its_format).unwrap_or(setup.game);
            Source::Records(Box::new(whole))
        };
        Ok(Self { language: Language::ENGLISH, setup, source })
    }

    /// The games of a match that was played as `setup` says.
    pub fn of_match(lines: impl Iterator<Item = io::Result<MatchLine>> + 'a, setup: Setup) -> Self {
        let source = Source::Match(Box::new(lines.map(|line| Ok(line?)).zip(1..)));
        Self { language: Language::ENGLISH, setup, source }
    }

    /// Whether `text` starts in a format that [`GameFile::new`] knows.
    pub fn is_known(text: &str) -> bool {
        MatchLine::starts(text)
            || GameName::ALL.iter().any(|&game| for_game!(game, G => G::starts_records(text)))
    }

    /// The game that the file is of.
    pub fn game(&self) -> GameName {
        self.setup.game
    }

    /// The game, and what stands for whatever the file leaves unsaid.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The records, for the `G` of [`GameFile::game`].
    ///
    /// # Errors
    /// If the set-up has no such variant.
    pub fn records<G: Listed>(self) -> Result<Records<'a, G>, SetupError> {
        match self.source {
            Source::Records(source) => G::read_records(source, &self.setup, self.language),
            Source::Match(lines) => {
                Ok(Box::new(lines.map(move |(game, line)| game?.record(&self.setup, line))))
            }
        }
    }
}

/// The lines that are not blank, each with its number, up to the first failure.
fn numbered_lines(source: impl Read) -> impl Iterator<Item = (io::Result<String>, u64)> {
    let mut has_failed = false;
    let lines = Decoder::new(source).lines();
    let lines = lines.take_while(move |line| !std::mem::replace(&mut has_failed, line.is_err()));
    lines.zip(1..).filter(|(line, _)| !line.as_ref().is_ok_and(|it| it.trim().is_empty()))
}
