//! Standard algebraic notation.
//!
//! Essence pawns need two additions. A pawn that changes file always names the file it left, even
//! without capturing (`de4`), and where that is still ambiguous it names its square (`e5e4`).

use torre_game::Game;
use torre_game::text::quoted;

use super::{DASHES, Letters};
use crate::{Move, Position, Role, Square};

/// Why a text names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SanError {
    /// It does not have the form of a move.
    #[error("{} is not a move in algebraic notation", quoted(.0))]
    Malformed(String),
    /// No legal move fits it.
    #[error("{} is not a legal move", quoted(text))]
    #[non_exhaustive]
    Illegal {
        /// The text.
        text: String,
        /// The piece that it names.
        role: Role,
        /// The square that it names; none for castling.
        to: Option<Square>,
    },
    /// Several legal moves fit it, as when the piece to promote to is left out.
    #[error("{} is ambiguous", quoted(text))]
    #[non_exhaustive]
    Ambiguous {
        /// The text.
        text: String,
        /// The moves that fit.
        choices: Vec<Move>,
    },
}

/// What a text says about a move.
enum Pattern {
    Castling { is_kingside: bool },
    Step { role: Role, file: Option<char>, rank: Option<char>, to: Square, promotion: Option<Role> },
}

impl Pattern {
    fn read(text: &str, letters: Letters) -> Option<Self> {
        let unmarked = |text| str::trim_end_matches(text, ['+', '#', '†', '‡', '!', '?', ' ']);
        let text = unmarked(unmarked(text).trim_end_matches("e.p.").trim_end_matches("ep"));
        let is_filler =
            |c: &char| matches!(c, 'x' | '×' | ':' | '=' | '(' | ')') || DASHES.contains(c);
        // Phones put a variation selector after a figurine.
        let is_symbol = |c: &char| !is_filler(c) && !matches!(c, '\u{FE0E}' | '\u{FE0F}');
        let mut symbols: Vec<char> = text.chars().filter(is_symbol).collect();
        if matches!(symbols.len(), 2 | 3) && symbols.iter().all(|c| matches!(c, 'O' | 'o' | '0')) {
            return Some(Self::Castling { is_kingside: symbols.len() == 2 });
        }
        let promotion = match symbols.pop_if(|last| !last.is_ascii_digit()) {
            Some(letter) => Some(letters.role(letter.to_ascii_uppercase())?),
            None => None,
        };
        let target: String = symbols.split_off(symbols.len().checked_sub(2)?).into_iter().collect();
        let rank = symbols.pop_if(|last| matches!(last, '1'..='8'));
        let file = symbols.pop_if(|last| matches!(last, 'a'..='h'));
        let role = match symbols[..] {
            [] => Role::Pawn,
            [letter] => letters.role(letter)?,
            _ => return None,
        };
        Some(Self::Step { role, file, rank, to: Square::named(&target)?, promotion })
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        match *self {
            Self::Castling { is_kingside } => mv.is_castling() && mv.is_kingside() == is_kingside,
            Self::Step { role, file, rank, to, promotion } => {
                let file = file.or((role == Role::Pawn).then_some(to.file_letter()));
                mv.to() == to
                    && !mv.is_castling()
                    && position.board.moved_piece(mv).role() == role
                    && file.is_none_or(|file| file == mv.from().file_letter())
                    && rank.is_none_or(|rank| rank == mv.from().rank_digit())
                    && promotion.is_none_or(|_| mv.promotion() == promotion)
            }
        }
    }
}

impl Position {
    /// `mv`, which must be legal, in standard algebraic notation.
    pub fn san(&self, mv: Move, letters: Letters) -> String {
        let mut text = match (mv.is_castling(), mv.is_kingside()) {
            (true, true) => "O-O".to_owned(),
            (true, false) => "O-O-O".to_owned(),
            (false, _) => self.step_text(mv, letters),
        };
        let next = self.after(mv);
        if next.board.is_check() {
            text.push(if next.has_moves() { '+' } else { '#' });
        }
        text
    }

    fn step_text(&self, mv: Move, letters: Letters) -> String {
        let (from, to, piece) = (mv.from(), mv.to(), self.board.moved_piece(mv));
        let is_capture = self.board.captured(mv).is_some();
        let has_twin = self.board.pieces(piece.color(), piece.role()).has_several();
        let mut rivals = if has_twin { self.legal_moves() } else { Vec::new() };
        rivals.retain(|other| {
            let is_alike = self.board.moved_piece(*other) == piece;
            is_alike && other.to() == to && other.from() != from
        });
        let shares_file = rivals.iter().any(|other| other.from().file() == from.file());
        let shares_rank = rivals.iter().any(|other| other.from().rank() == from.rank());
        let names_file = match piece.role() {
            Role::Pawn => is_capture || shares_file || from.file() != to.file(),
            _ => !rivals.is_empty() && (!shares_file || shares_rank),
        };
        let mut text = String::new();
        text.extend((piece.role() != Role::Pawn).then_some(letters.of(piece.role())));
        text.extend(names_file.then_some(from.file_letter()));
        text.extend(shares_file.then_some(from.rank_digit()));
        text.extend(is_capture.then_some('x'));
        text.extend([to.file_letter(), to.rank_digit()]);
        text.extend(mv.promotion().into_iter().flat_map(|role| ['=', letters.of(role)]));
        text
    }

    /// Reads algebraic notation as people write it: with or without marks for captures and check,
    /// with needless origins, figurines, or zeros in castling.
    ///
    /// # Errors
    /// Unless exactly one legal move fits `text`.
    pub fn parse_san(&self, text: &str, letters: Letters) -> Result<Move, SanError> {
        let pattern =
            Pattern::read(text, letters).ok_or_else(|| SanError::Malformed(text.into()))?;
        let mut choices = self.legal_moves();
        choices.retain(|&mv| pattern.fits(self, mv));
        let text = text.to_owned();
        match (&choices[..], pattern) {
            (&[mv], _) => Ok(mv),
            ([], Pattern::Castling { .. }) => {
                Err(SanError::Illegal { text, role: Role::King, to: None })
            }
            ([], Pattern::Step { role, to, .. }) => {
                Err(SanError::Illegal { text, role, to: Some(to) })
            }
            _ => Err(SanError::Ambiguous { text, choices }),
        }
    }
}
