//! From one game's tokens to its tree of legal moves.

use std::slice::Iter;

use torre_game::Game;
use torre_game::text::quoted;

use super::lexer::{Kind, Token};
use super::tree::{PgnLine, PgnMove};
use crate::{Letters, Position, SanError};

/// Reading, writing and dropping a tree all recurse, so its depth needs a bound.
const DEEPEST_VARIATION: usize = 256;

/// Why a game cannot be read.
pub(super) struct Fault {
    pub(super) line: u64,
    pub(super) cause: String,
}

impl Fault {
    pub(super) fn at(token: &Token, complaint: &str) -> Self {
        Self { line: token.line, cause: format!("{} {complaint}", quoted(&token.text)) }
    }
}

/// Reads a whole game with the `preferred` letters, or else with the others. If both fail, the
/// fault is that of the reading that got further.
pub(super) fn read(
    tokens: &[Token],
    start: &Position,
    preferred: Letters,
) -> Result<PgnLine, Fault> {
    let attempt = |letters| {
        let mut parser = Parser { tokens: tokens.iter(), letters };
        parser.line(start.clone(), None, 0).map_err(|fault| (parser.tokens.len(), fault))
    };
    let other = if preferred == Letters::English { Letters::Portuguese } else { Letters::English };
    attempt(preferred).or_else(|(left, fault)| {
        attempt(other).map_err(|(less, further)| if less < left { further } else { fault })
    })
}

struct Parser<'a> {
    tokens: Iter<'a, Token>,
    letters: Letters,
}

impl Parser<'_> {
    /// Reads to the end of the game, or to the bracket that closes `opening`.
    fn line(
        &mut self,
        mut position: Position,
        opening: Option<&Token>,
        depth: usize,
    ) -> Result<PgnLine, Fault> {
        let mut line = PgnLine::default();
        let mut before = position.clone();
        while let Some(token) = self.tokens.next() {
            match (&token.kind, line.moves.last_mut()) {
                (Kind::Word | Kind::Pass, _) => {
                    let played = self.ply(token, &position)?;
                    before = position;
                    position = played.after(&before);
                    line.moves.push(played);
                }
                // A result that does not end the game is a remark on a variation.
                (Kind::Comment | Kind::Result(_), last) => {
                    last.map_or(&mut line.comments, |last| &mut last.comments)
                        .push(token.text.clone());
                }
                (Kind::Glyph(nag), Some(last)) => last.nags.push(*nag),
                (Kind::Glyph(_), None) => line.comments.push(token.text.clone()),
                (Kind::Open, _) if depth == DEEPEST_VARIATION => {
                    let complaint = format!("nests variations deeper than {DEEPEST_VARIATION}");
                    return Err(Fault::at(token, &complaint));
                }
                (Kind::Open, Some(last)) => {
                    last.variations.push(self.line(before.clone(), Some(token), depth + 1)?);
                }
                (Kind::Open, None) => return Err(Fault::at(token, "opens a variation to no move")),
                (Kind::Close, _) if opening.is_some() => return Ok(line),
                (Kind::Close, _) => return Err(Fault::at(token, "closes nothing")),
                (Kind::Flaw(complaint), _) => return Err(Fault::at(token, complaint)),
                (Kind::Number | Kind::Tag(_), _) => {}
            }
        }
        opening.map_or(Ok(line), |token| {
            Err(Fault::at(token, "opens a variation that is never closed"))
        })
    }

    fn ply(&self, token: &Token, position: &Position) -> Result<PgnMove, Fault> {
        let mv = match token.kind {
            Kind::Pass if position.board.is_check() => {
                return Err(Fault::at(token, "passes in check"));
            }
            Kind::Pass if !position.has_moves() => {
                return Err(Fault::at(token, "passes in stalemate"));
            }
            Kind::Pass => None,
            _ => {
                // Some programs write the coordinates of UCI.
                let read = position.parse_san(&token.text, self.letters);
                let read =
                    read.or_else(|error| position.parse_move(&token.text).map_err(|_| error));
                let cause = |error| match error {
                    SanError::Malformed(_) => error.to_string(),
                    _ => format!("{error} in {position}"),
                };
                Some(read.map_err(|error| Fault { line: token.line, cause: cause(error) })?)
            }
        };
        Ok(PgnMove { mv, ..PgnMove::default() })
    }
}
