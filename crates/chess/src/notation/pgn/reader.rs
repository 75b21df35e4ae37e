//! Reading the games of a PGN file, one at a time.

use std::io::{self, BufRead};

use torre_game::text::quoted;

use super::lexer::{Kind, Lexer, Token};
use super::movetext::{self, Fault};
use super::tree::{PgnGame, tagged_result};
use crate::{Armies, Epd, FenWarning, Letters, PieceSet, Position, Rules, Variant};

/// Why a game could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PgnError {
    /// The game is wrong. The reader goes on with the next.
    #[error("game {game}, line {line}: {cause}")]
    Game {
        /// The game's place in the file, from 1.
        game: u64,
        /// The line of the file, from 1.
        line: u64,
        /// The token, and what is wrong with it.
        cause: String,
    },
    /// The input failed. The reader ends.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The games of a PGN file in any usual encoding. It holds one game at a time, and refuses a game
/// rather than pass over any part of it.
///
/// ```
/// use torre_chess::PgnReader;
///
/// let mut games = PgnReader::new("1. e4 Zf6 *  1. d4 {solid} (1. c4) Cf6 *".as_bytes());
/// assert!(games.next().unwrap().unwrap_err().to_string().starts_with("game 1, line 1: 'Zf6'"));
/// let game = games.next().unwrap()?;
/// assert!(game.to_string().contains("1. d4 {solid} ( 1. c4 ) 1... Nf6 *"));
/// # Ok::<(), torre_chess::PgnError>(())
/// ```
pub struct PgnReader<R> {
    /// The rules and armies of games whose tags do not say.
    pub variant: Variant,
    /// The essences that an `Armies` tag may name.
    pub pieces: PieceSet,
    /// The piece letters to try first. A game that is legal only with the others is read so.
    pub letters: Letters,
    lexer: Lexer<R>,
    peeked: Option<Token>,
    /// The comments that stood above the next game.
    heading: Vec<Token>,
    /// Building a variant fills tables, and most games have the one of the game before.
    last_variant: Variant,
    games: u64,
    has_failed: bool,
}

/// The tokens of one game.
#[derive(Default)]
struct Draft {
    tags: Vec<Token>,
    movetext: Vec<Token>,
    result: Option<&'static str>,
    /// The place in `movetext` of what came after the result.
    after_result: usize,
    has_moves: bool,
    main_plies: usize,
    depth: usize,
}

impl Draft {
    fn tag(&self, wanted: &str) -> Option<&Token> {
        let is_wanted =
            |kind: &Kind| matches!(kind, Kind::Tag(name) if name.eq_ignore_ascii_case(wanted));
        self.tags.iter().find(|token| is_wanted(&token.kind))
    }

    /// Whether `token` belongs to the next game. A result may be missing, and so may the tags.
    fn ends_before(&self, token: &Token) -> bool {
        match &token.kind {
            Kind::Comment => false,
            // A variation may end in a result, but one left open must not swallow later games.
            Kind::Close | Kind::Glyph(_) if self.depth > 0 => false,
            _ if self.result.is_some() => true,
            Kind::Tag(name) => {
                let may_be_first = name == "Event" || token.follows_blank_line;
                self.has_moves || (may_be_first && self.tag(name).is_some())
            }
            Kind::Number => {
                // Some people number Black's first move `1.` too.
                let least_plies = if token.follows_blank_line { 1 } else { 2 };
                token.text == "1." && self.depth == 0 && self.main_plies >= least_plies
            }
            _ => false,
        }
    }

    fn push(&mut self, token: Token) {
        match token.kind {
            Kind::Tag(_) => return self.tags.push(token),
            Kind::Result(result) => {
                (self.result, self.after_result) = (Some(result), self.movetext.len());
                if self.depth == 0 {
                    return;
                }
            }
            Kind::Open => self.depth += 1,
            Kind::Close => (self.depth, self.result) = (self.depth.saturating_sub(1), None),
            Kind::Word | Kind::Pass if self.depth == 0 => self.main_plies += 1,
            _ => {}
        }
        self.has_moves |= !matches!(token.kind, Kind::Comment | Kind::Flaw(_));
        self.movetext.push(token);
    }

    /// Takes the comments that a blank line parts from the result.
    fn split_off_heading(&mut self) -> Vec<Token> {
        let first = self.movetext.get(self.after_result).filter(|_| self.result.is_some());
        let is_apart = self.depth == 0 && first.is_some_and(|token| token.follows_blank_line);
        if is_apart { self.movetext.split_off(self.after_result) } else { Vec::new() }
    }

    fn is_empty(&self) -> bool {
        let has_only_comments = self.movetext.iter().all(|token| token.kind == Kind::Comment);
        self.tags.is_empty() && self.result.is_none() && has_only_comments
    }
}

impl<R: BufRead> PgnReader<R> {
    /// A reader of orthodox chess in English letters, unless a game shows itself to be otherwise.
    pub fn new(source: R) -> Self {
        Self {
            variant: Variant::default(),
            pieces: PieceSet::default(),
            letters: Letters::English,
            lexer: Lexer::new(source),
            peeked: None,
            heading: Vec::new(),
            last_variant: Variant::default(),
            games: 0,
            has_failed: false,
        }
    }

    fn draft(&mut self) -> io::Result<Draft> {
        let mut draft = Draft { movetext: std::mem::take(&mut self.heading), ..Draft::default() };
        if let Some(first) = self.peeked.take() {
            draft.push(first);
        }
        while let Some(token) = self.lexer.next_token()? {
            if draft.ends_before(&token) {
                (self.heading, self.peeked) = (draft.split_off_heading(), Some(token));
                break;
            }
            draft.push(token);
        }
        Ok(draft)
    }

    fn game(&mut self, draft: Draft) -> Result<PgnGame, Fault> {
        let variant = self.variant_of(&draft)?;
        let (start, warnings) = match draft.tag("FEN").filter(|fen| !fen.text.trim().is_empty()) {
            Some(fen) => read_start(fen, &variant)?,
            None => (Position::start(&variant), Vec::new()),
        };
        if let Some(tag) = draft.tag("Variant").filter(|tag| plain_name(tag).starts_with("essence"))
            && variant.is_orthodox()
            && draft.tag("Armies").is_none()
        {
            return Err(Fault::at(tag, "needs an Armies or Rules tag to say which chess it is"));
        }
        let main_line = movetext::read(&draft.movetext, &start, self.letters)?;
        let pair = |token: Token| match token.kind {
            Kind::Tag(name) => Some((name, token.text)),
            _ => None,
        };
        let tags: Vec<_> = draft.tags.into_iter().filter_map(pair).collect();
        let result = draft.result.or_else(|| tagged_result(&tags)).unwrap_or("*");
        Ok(PgnGame { tags, start, warnings, main_line, result })
    }

    fn variant_of(&mut self, draft: &Draft) -> Result<Variant, Fault> {
        let is_chess960 =
            draft.tag("Variant").map_or(Ok(self.variant.is_chess960()), is_chess960)?;
        let rules = draft.tag("Rules").map_or(Ok(self.variant.rules()), |tag| {
            Rules::named(&tag.text).ok_or_else(|| Fault::at(tag, "names no rules that Torre knows"))
        })?;
        let Some(tag) = draft.tag("Armies") else {
            let is_same =
                (rules, is_chess960) == (self.variant.rules(), self.variant.is_chess960());
            return Ok(if is_same {
                self.variant.clone()
            } else {
                self.variant.with_rules(rules, is_chess960)
            });
        };
        let fault = |error| Fault::at(tag, &format!("cannot be the armies: {error}"));
        let armies = Armies::parse(&tag.text, &self.pieces).map_err(fault)?;
        let last = &self.last_variant;
        if (rules, &armies, is_chess960) != (last.rules(), last.armies(), last.is_chess960()) {
            self.last_variant = Variant::new(rules, armies, is_chess960).map_err(fault)?;
        }
        Ok(self.last_variant.clone())
    }
}

/// Whether `text`, which may be cut short, is PGN: it opens with a tag, or with a legal game.
pub fn starts_as_pgn(text: &str) -> bool {
    let mut lexer = Lexer::new(text.as_bytes());
    let mut kinds = std::iter::from_fn(|| Some(lexer.next_token().ok()??.kind));
    let has_moves = |game: PgnGame| !game.main_line.moves.is_empty();
    matches!(kinds.find(|kind| *kind != Kind::Comment), Some(Kind::Tag(_)))
        || PgnReader::new(text.as_bytes()).next().is_some_and(|game| game.is_ok_and(has_moves))
}

fn plain_name(tag: &Token) -> String {
    tag.text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_chess960(tag: &Token) -> Result<bool, Fault> {
    match plain_name(tag).as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "essence" => {
            Ok(false)
        }
        "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" | "freestyle"
        | "essence960" => Ok(true),
        _ => Err(Fault::at(tag, "is a variant that Torre does not play")),
    }
}

/// Castling rights that only Chess960 can have stand in for a `Variant` tag.
fn read_start(fen: &Token, variant: &Variant) -> Result<(Position, Vec<FenWarning>), Fault> {
    let fault =
        |error| Fault { line: fen.line, cause: format!("FEN {}: {error}", quoted(&fen.text)) };
    let mut epd = Epd::parse(&fen.text, variant).map_err(fault)?;
    if epd.warnings.iter().any(|warning| matches!(warning, FenWarning::CastlingNeedsChess960(_))) {
        epd = Epd::parse(&fen.text, &variant.with_rules(variant.rules(), true)).map_err(fault)?;
    }
    Ok((epd.position, epd.warnings))
}

impl<R: BufRead> Iterator for PgnReader<R> {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let draft = match self.draft() {
            Ok(draft) if draft.is_empty() => return None,
            Ok(draft) => draft,
            Err(error) => {
                self.has_failed = true;
                return Some(Err(error.into()));
            }
        };
        self.games += 1;
        let game = self.games;
        Some(self.game(draft).map_err(|Fault { line, cause }| PgnError::Game { game, line, cause }))
    }
}
