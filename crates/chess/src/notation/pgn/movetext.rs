//! From one game's tokens to its tree of legal moves.

use std::ops::RangeInclusive;
use std::slice::Iter;

use torre_game::text::quoted;
use torre_game::{DEEPEST_VARIATION, Flaw, Game, Ply, Variation};

use super::lexer::{Kind, Token};
use crate::{Letters, Move, Position, Role, SanError};

const FILES: RangeInclusive<char> = 'a'..='h';

/// Something in a game that was not taken as it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum PgnWarning {
    /// An electronic board is told the result by putting the kings in the centre, and may record
    /// that as a move. The text is kept as a comment.
    #[error("took the illegal last move {} for an electronic board's result signal", quoted(.0))]
    ResultSignal(String),
    /// A last `0-0` that could be castling, in a game that has that result.
    #[error("took the last 0-0 for the result, as in the Result tag; as a move, write it O-O")]
    ResultOrCastling,
}

/// Why a game cannot be read.
pub(super) struct Fault {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) flaw: Flaw,
    pub(super) cause: String,
}

impl Fault {
    pub(super) fn new(token: &Token, flaw: Flaw, cause: String) -> Self {
        Self { line: token.line, text: token.text.clone(), flaw, cause }
    }

    pub(super) fn at(token: &Token, flaw: Flaw, complaint: &str) -> Self {
        Self::new(token, flaw, format!("{} {complaint}", quoted(&token.text)))
    }
}

/// A game's moves, and what ends them.
pub(super) struct Movetext<'a> {
    pub(super) tokens: &'a [Token],
    pub(super) is_finished: bool,
}

/// What a [`Movetext`] says in one set of letters.
#[derive(PartialEq)]
pub(super) struct Reading {
    pub(super) line: Variation<Move>,
    pub(super) warning: Option<PgnWarning>,
}

impl Movetext<'_> {
    /// Reads the game with the `preferred` letters, or else with the only others that make it
    /// legal. If all fail, the fault is that of the reading that got furthest.
    pub(super) fn read(&self, start: &Position, preferred: Letters) -> Result<Reading, Fault> {
        // P is a pawn in most languages, but a knight in Dutch.
        let dutch = self.initials().any(|initial| matches!(initial, 'P' | 'p'));
        let dutch = dutch.then(|| self.attempt(start, Letters::Dutch).ok()).flatten();
        let has_unnamed_pawns = || self.initials().any(|initial| FILES.contains(&initial));
        let mut readings = Vec::new();
        let mut furthest = None;
        match (self.attempt(start, preferred), dutch) {
            (_, Some(dutch)) if has_unnamed_pawns() => return Ok(dutch),
            (Ok(reading), None) => return Ok(reading),
            (Ok(reading), Some(_)) => readings.push((preferred, reading)),
            (Err(failure), _) => furthest = Some(failure),
        }
        for letters in Letters::ALL.into_iter().filter(|&it| it != preferred && self.may_be_in(it))
        {
            match self.attempt(start, letters) {
                Ok(reading) if readings.iter().any(|(_, known)| *known == reading) => {}
                Ok(reading) => readings.push((letters, reading)),
                Err(failure) => {
                    furthest = furthest.into_iter().chain([failure]).min_by_key(|it| it.0);
                }
            }
        }
        match (readings.pop(), readings.first(), furthest) {
            (Some((_, reading)), None, _) => Ok(reading),
            (Some((other, _)), Some((one, _)), _) => Err(Fault::new(
                &self.tokens[0],
                Flaw::Letters,
                format!(
                    "its piece letters make one game in {one:?} and another in {other:?}; \
                     write them as N, B, R, Q and K, and no letter for a pawn"
                ),
            )),
            (None, _, failure) => Err(failure.expect("the preferred letters were tried").1),
        }
    }

    /// The first character of each move.
    fn initials(&self) -> impl Iterator<Item = char> {
        let words = self.tokens.iter().filter(|token| token.kind == Kind::Word);
        words.filter_map(|word| word.text.chars().next())
    }

    /// A language that Torre does not speak must show itself by a letter that English has for no
    /// piece. Otherwise a slip such as `Nc4` for `Bc4` would be read as good Romanian.
    fn may_be_in(&self, letters: Letters) -> bool {
        let is_piece =
            |letters: Letters, it| letters.role(it).is_some_and(|role| role != Role::Pawn);
        let is_telling = |it| is_piece(letters, it) && !is_piece(Letters::English, it);
        let named = self.initials().filter(|initial| !FILES.contains(initial));
        matches!(letters, Letters::English | Letters::Portuguese)
            || named.map(|initial| initial.to_ascii_uppercase()).any(is_telling)
    }

    /// A failure comes with the number of tokens that were left.
    fn attempt(&self, start: &Position, letters: Letters) -> Result<Reading, (usize, Fault)> {
        let is_small_piece = |initial: char| {
            initial > 'h'
                && initial.is_ascii()
                && letters.role(initial.to_ascii_uppercase()).is_some()
        };
        let mut parser = Parser {
            tokens: self.tokens.iter(),
            letters,
            is_finished: self.is_finished,
            writes_small: [self.initials().any(is_small_piece); 2],
            warning: None,
        };
        match parser.line(start.clone(), None, 0) {
            Ok(line) => Ok(Reading { line, warning: parser.warning }),
            Err(fault) => Err((parser.tokens.len(), fault)),
        }
    }
}

struct Parser<'a> {
    tokens: Iter<'a, Token>,
    letters: Letters,
    is_finished: bool,
    /// Whether each side's piece letters may be small, so that `b` is a file or a bishop.
    writes_small: [bool; 2],
    warning: Option<PgnWarning>,
}

impl Parser<'_> {
    /// Reads to the end of the game, or to the bracket that closes `opening`.
    fn line(
        &mut self,
        mut position: Position,
        opening: Option<&Token>,
        depth: usize,
    ) -> Result<Variation<Move>, Fault> {
        let mut line = Variation::default();
        let mut before = position.clone();
        while let Some(token) = self.tokens.next() {
            match (&token.kind, line.moves.last_mut()) {
                (Kind::Word, Some(last))
                    if depth == 0 && self.is_result_signal(token, &position) =>
                {
                    last.comments.push(token.text.clone());
                    self.warning = Some(PgnWarning::ResultSignal(token.text.clone()));
                }
                (Kind::Word | Kind::Pass, _) => {
                    let played = self.ply(token, &position)?;
                    before = position;
                    position = played.after(&before);
                    line.moves.push(played);
                }
                // A result that does not end the game is a remark on a variation.
                (Kind::Comment | Kind::Result(_), _) => {
                    line.last_comments().push(token.text.clone());
                }
                (Kind::Glyph(nag), Some(last)) => last.nags.push(*nag),
                (Kind::Glyph(_), None) => line.comments.push(token.text.clone()),
                (Kind::Open, _) if depth == DEEPEST_VARIATION => {
                    let complaint = format!("nests variations deeper than {DEEPEST_VARIATION}");
                    return Err(Fault::at(token, Flaw::Bracket, &complaint));
                }
                (Kind::Open, Some(last)) => {
                    last.variations.push(self.line(before.clone(), Some(token), depth + 1)?);
                }
                (Kind::Open, None) => {
                    return Err(Fault::at(token, Flaw::Bracket, "opens a variation to no move"));
                }
                (Kind::Close, _) if opening.is_some() => return Ok(line),
                (Kind::Close, _) => return Err(Fault::at(token, Flaw::Bracket, "closes nothing")),
                (Kind::Flaw(flaw, complaint), _) => return Err(Fault::at(token, *flaw, complaint)),
                (Kind::Check, None) => {
                    return Err(Fault::at(token, Flaw::NotAMove, "follows no move"));
                }
                (Kind::Number | Kind::Tag(_) | Kind::Check | Kind::Wrapper, _) => {}
            }
        }
        opening.map_or(Ok(line), |token| {
            Err(Fault::at(token, Flaw::Bracket, "opens a variation that is never closed"))
        })
    }

    /// Whether `token` is the last move of a finished game, and puts a king in the centre illegally.
    fn is_result_signal(&self, token: &Token, position: &Position) -> bool {
        let is_central = |line| matches!(line, 3 | 4);
        self.is_finished
            && !self.tokens.clone().any(|later| matches!(later.kind, Kind::Word | Kind::Pass))
            && matches!(
                position.parse_san(&token.text, self.letters),
                Err(SanError::Illegal { role: Role::King, to: Some(to), .. })
                    if is_central(to.file()) && is_central(to.rank())
            )
    }

    fn read_move(&mut self, text: &str, position: &Position) -> Result<Move, SanError> {
        // Some programs write the coordinates of UCI.
        let read = position.parse_san(text, self.letters);
        let read = read.or_else(|error| position.parse_move(text).map_err(|_| error));
        let writes_small = &mut self.writes_small[position.board.turn().index()];
        let Some(initial) = text.chars().next().filter(char::is_ascii_lowercase) else {
            *writes_small &= !text.starts_with(|it| self.letters.role(it).is_some());
            return read;
        };
        if FILES.contains(&initial) && !*writes_small {
            return read;
        }
        let capital = format!("{}{}", initial.to_ascii_uppercase(), &text[1..]);
        match (read, position.parse_san(&capital, self.letters)) {
            (Ok(pawn), Ok(piece)) if pawn != piece => {
                Err(SanError::Ambiguous { text: text.to_owned(), choices: vec![pawn, piece] })
            }
            (Err(SanError::Malformed(_)), Err(error @ SanError::Illegal { .. })) => Err(error),
            (read, capital) => read.or_else(|error| capital.map_err(|_| error)),
        }
    }

    fn ply(&mut self, token: &Token, position: &Position) -> Result<Ply<Move>, Fault> {
        let mv = match token.kind {
            Kind::Pass if position.board.is_check() => {
                return Err(Fault::at(token, Flaw::IllegalMove, "passes in check"));
            }
            Kind::Pass if !position.has_moves() => {
                return Err(Fault::at(token, Flaw::IllegalMove, "passes in stalemate"));
            }
            Kind::Pass => None,
            _ => {
                let read = self.read_move(&token.text, position);
                let fault = |error| {
                    let flaw = match error {
                        SanError::Malformed(_) => {
                            return Fault::new(token, Flaw::NotAMove, error.to_string());
                        }
                        SanError::Illegal { .. } => Flaw::IllegalMove,
                        SanError::Ambiguous { .. } => Flaw::AmbiguousMove,
                    };
                    Fault::new(token, flaw, format!("{error} in {position}"))
                };
                Some(read.map_err(fault)?)
            }
        };
        Ok(Ply::new(mv))
    }
}
