//! Reading the games of a PGN file, one at a time.

use std::io::{self, BufRead};

use torre_game::text::quoted;
use torre_game::{Flaw, GameResult, ReadError, Record, Tags};

use super::draft::Draft;
use super::lexer::{Kind, Lexer, Token};
use super::movetext::{Fault, Movetext, PgnWarning, Reading};
use super::signs;
use crate::{Armies, Epd, FenWarning, Letters, PieceSet, Position, Rules, Variant};

/// What sites call orthodox chess in which one side starts with less.
const ODDS: [&str; 3] = ["odds", "oddschess", "handicap"];

/// The games of a PGN file in any usual encoding. It holds one game at a time, and refuses a game
/// rather than pass over any part of it.
///
/// ```
/// use torre_chess::{PgnReader, write_pgn};
///
/// let mut games = PgnReader::new("1. e4 Zf6 *  1. d4 {solid} (1. c4) Cf6 *".as_bytes());
/// assert!(games.next().unwrap().unwrap_err().to_string().starts_with("game 1, line 1: 'Zf6'"));
/// let game = games.next().unwrap()?;
/// assert!(write_pgn(&game).contains("1. d4 {solid} ( 1. c4 ) 1... Nf6 *"));
/// # Ok::<(), torre_game::ReadError>(())
/// ```
pub struct PgnReader<R> {
    /// The rules and armies of games whose tags do not say.
    pub variant: Variant,
    /// The essences that an `Armies` tag may name, in a game with no `Pieces` tag.
    pub pieces: PieceSet,
    /// The piece letters to try first. A game that is legal in just one other language is read so.
    pub letters: Letters,
    lexer: Lexer<R>,
    peeked: Option<Token>,
    /// The comments that stood above the next game.
    heading: Vec<Token>,
    /// Building a variant fills tables, and most games have the one of the game before.
    last_variant: Variant,
    games: u64,
    has_read_any: bool,
    has_failed: bool,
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
            has_read_any: false,
            has_failed: false,
        }
    }

    fn draft(&mut self) -> io::Result<Draft> {
        let mut draft = Draft::under(std::mem::take(&mut self.heading));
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

    fn game(&mut self, mut draft: Draft) -> Result<Record<Position>, Fault> {
        if let Some(word) = draft.stray_word() {
            return Err(Fault::at(word, Flaw::NoGame, "is no game: it has no tags and no moves"));
        }
        let (start, dropped) = self.start_of(&draft)?;
        let forfeit = draft.take_forfeit();
        let pair = |token: Token| match token.kind {
            Kind::Tag(name) => Some((name, token.text)),
            _ => None,
        };
        let tags = Tags(draft.tags.into_iter().filter_map(pair).collect());
        let tagged =
            tags.get("Result").and_then(|it| signs::result(it).or_else(|| signs::forfeit(it)));
        let result = draft.result.or(tagged).and_then(GameResult::named);
        let movetext = Movetext { tokens: &draft.movetext, is_finished: result.is_some() };
        // A dropped right is the likely reason for a move to be illegal.
        let explained = |fault: Fault| match dropped.first() {
            Some(warning) => Fault { cause: format!("{} ({warning})", fault.cause), ..fault },
            None => fault,
        };
        let Reading { line, warning } = movetext.read(&start, self.letters).map_err(explained)?;
        let mut game = Record::new(start);
        (game.tags, game.main_line, game.result) = (tags, line, result);
        game.warnings.extend(
            dropped.iter().map(ToString::to_string).chain(warning.map(|it| it.to_string())),
        );
        if forfeit
            .is_some_and(|it| game.history().current().parse_san(&it.text, self.letters).is_ok())
        {
            game.warnings.push(PgnWarning::ResultOrCastling.to_string());
        }
        Ok(game)
    }

    fn start_of(&mut self, draft: &Draft) -> Result<(Position, Vec<FenWarning>), Fault> {
        let variant = self.variant_of(draft)?;
        let name = draft.tag("Variant").map(plain_name).unwrap_or_default();
        let fen = draft.tag("FEN").filter(|fen| !fen.text.trim().is_empty());
        if let Some(tag) = draft.tag("Variant") {
            if name.starts_with("essence") && variant.is_orthodox() && draft.tag("Armies").is_none()
            {
                return Err(Fault::at(
                    tag,
                    Flaw::Variant,
                    "needs an Armies or Rules tag to say which chess it is",
                ));
            }
            if ODDS.contains(&&*name) && fen.is_none() {
                return Err(Fault::at(
                    tag,
                    Flaw::Variant,
                    "needs a FEN tag to say what odds were given",
                ));
            }
        }
        let Some(fen) = fen else { return Ok((Position::start(&variant), Vec::new())) };
        let leaves_it_open = matches!(&*name, "" | "fromposition");
        let parse = if leaves_it_open { Epd::parse_or_chess960 } else { Epd::parse };
        let epd = parse(&fen.text, &variant).map_err(|error| {
            Fault::new(fen, Flaw::Position, format!("FEN {}: {error}", quoted(&fen.text)))
        })?;
        Ok((epd.position, epd.warnings))
    }

    fn variant_of(&mut self, draft: &Draft) -> Result<Variant, Fault> {
        let is_chess960 =
            draft.tag("Variant").map_or(Ok(self.variant.is_chess960()), is_chess960)?;
        let rules = draft.tag("Rules").map_or(Ok(self.variant.rules()), |tag| {
            Rules::named(&tag.text)
                .ok_or_else(|| Fault::at(tag, Flaw::Variant, "names no rules that Torre knows"))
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
        let fault =
            |error| Fault::at(tag, Flaw::Variant, &format!("cannot be the armies: {error}"));
        let own = draft.tag("Pieces").map(|tag| {
            PieceSet::parse(&tag.text).map_err(|error| {
                Fault::at(tag, Flaw::Variant, &format!("defines no pieces: {}", error.cause))
            })
        });
        let own = own.transpose()?;
        let armies =
            Armies::parse(&tag.text, own.as_ref().unwrap_or(&self.pieces)).map_err(fault)?;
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
    let has_moves = |game: Record<Position>| !game.main_line.moves.is_empty();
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
        name if ODDS.contains(&name) => Ok(false),
        "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" | "freestyle"
        | "essence960" => Ok(true),
        _ => Err(Fault::at(tag, Flaw::Variant, "is a variant that Torre does not play")),
    }
}

impl<R: BufRead> Iterator for PgnReader<R> {
    type Item = Result<Record<Position>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let draft = match self.draft() {
            Ok(draft) if draft.is_empty() => return None,
            Ok(draft) if !self.has_read_any && draft.is_binary() => {
                self.has_failed = true;
                return Some(Err(ReadError::Binary));
            }
            Ok(draft) => draft,
            Err(error) => {
                self.has_failed = true;
                return Some(Err(error.into()));
            }
        };
        self.games += 1;
        let (game, read) = (self.games, self.game(draft));
        self.has_read_any |= read.is_ok();
        Some(read.map_err(|Fault { line, text, flaw, cause }| ReadError::Game {
            game,
            line,
            text,
            flaw,
            cause,
        }))
    }
}
