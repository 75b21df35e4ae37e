//! Reading a move as a person types it, and finding out why it cannot be played.

use torre_game::{Game, MoveError, Notation};

use crate::{Epd, FenError, Letters, Move, Position, Role, SanError, Square};

/// Why a typed move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveFault {
    /// The mover has no piece on this square.
    NoPieceOn(Square),
    /// The mover has no piece of this role.
    NoSuchPiece(Role),
    /// It does not say what the pawn becomes.
    NeedsPromotion,
    /// More than one piece can go there.
    Ambiguous,
    /// The rules have no castling.
    NoCastling,
    /// The king or both rooks have moved.
    CastlingRightLost,
    /// The king would castle out of check.
    CastlingInCheck,
    /// That rook has moved, or the way is blocked or attacked.
    CastlingHindered,
    /// The mover's own piece is on this square.
    OwnPieceOn(Square),
    /// The piece can go to this square, but not as written.
    Miswritten(Square),
    /// The king would still be in check.
    StillInCheck,
    /// The king would come into check.
    IntoCheck,
    /// None of several pieces of this role can go to this square.
    NoneReaches(Role, Square),
    /// The piece on the first square cannot go to the second.
    OutOfReach(Role, Square, Square),
}

/// A fault, and the legal moves in the order in which they may have been meant.
type Refusal = (MoveFault, Vec<Move>);

impl Notation for Position {
    type PositionError = FenError;
    type Fault = MoveFault;
    const SIDES: [&'static str; 2] = ["White", "Black"];

    fn read_position(&self, text: &str) -> Result<(Self, Vec<String>), FenError> {
        let epd = Epd::parse(text, &self.variant)?;
        Ok((epd.position, epd.warnings.iter().map(ToString::to_string).collect()))
    }

    fn fresh(&self, seed: u64) -> Self {
        Self::start_chess960(&self.variant, (seed % 960) as usize)
            .unwrap_or_else(|| Self::start(&self.variant))
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.board.move_number())
    }

    fn write_move(&self, mv: Move, letters: &str) -> String {
        self.san(mv, Letters::spelled(letters))
    }

    fn read_move(&self, text: &str, letters: &str) -> Result<Move, MoveError<Self>> {
        // Of these only R has two meanings, and the first letters decide it.
        let alphabets = [Letters::spelled(letters), Letters::English, Letters::Portuguese];
        // `B1c3` looks like two squares, but is a bishop's move if that is how one is written.
        let is_written_so = |&mv: &Move| self.san(mv, alphabets[0]).starts_with(text.trim());
        if text.starts_with(char::is_uppercase)
            && let Some(mv) = self.parse_san(text, alphabets[0]).ok().filter(is_written_so)
        {
            return Ok(mv);
        }
        let squares = text.trim().to_ascii_lowercase().replace([' ', '-', 'x', '='], "");
        let unnumbered = text.trim().trim_start_matches(|c| matches!(c, '1'..='9' | '.' | ' '));
        let read = match split_squares(&squares, alphabets) {
            Some((from, to, promotion)) => self.read_squares(from, to, promotion),
            None => match read_san(self, unnumbered, alphabets) {
                Ok(mv) => Ok(mv),
                Err(SanError::Ambiguous { choices, .. }) => Err(ambiguity(choices)),
                Err(SanError::Illegal { role, to: Some(to), .. }) => {
                    Err(self.obstacle(role, None, to))
                }
                Err(SanError::Illegal { .. }) => Err(self.castling_fault()),
                Err(SanError::Malformed(_)) => return Err(MoveError::NotAMove(text.into())),
            },
        };
        read.map_err(|(fault, near)| MoveError::Illegal { text: text.into(), fault, near })
    }
}

fn split_squares(text: &str, alphabets: [Letters; 3]) -> Option<(Square, Square, Option<Role>)> {
    let (from, to) = (Square::named(text.get(..2)?)?, Square::named(text.get(2..4)?)?);
    let promotion = match text.as_bytes()[4..] {
        [] => None,
        // No pawn becomes a king, so here R is a rook in any language.
        [b'r'] => Some(Role::Rook),
        [letter] => {
            let letter = char::from(letter.to_ascii_uppercase());
            Some(alphabets.into_iter().find_map(|letters| letters.role(letter))?)
        }
        _ => return None,
    };
    Some((from, to, promotion))
}

/// Tries other letters and cases only for text that means nothing as typed, so that an illegal
/// move is never taken for a different, legal one.
fn read_san(position: &Position, text: &str, alphabets: [Letters; 3]) -> Result<Move, SanError> {
    let lower = text.to_ascii_lowercase();
    let mut capital = lower.clone();
    if let Some(first) = capital.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let readings = [text, &capital, &lower]
        .into_iter()
        .flat_map(|spelling| alphabets.map(|letters| position.parse_san(spelling, letters)));
    readings
        .into_iter()
        .find(|reading| !matches!(reading, Err(SanError::Malformed(_))))
        .unwrap_or_else(|| Err(SanError::Malformed(text.into())))
}

/// The square of the straight distance, so that a neighbour beside is nearer than one across.
fn gap(a: Square, b: Square) -> usize {
    a.file().abs_diff(b.file()).pow(2) + a.rank().abs_diff(b.rank()).pow(2)
}

fn ambiguity(choices: Vec<Move>) -> Refusal {
    let is_one_piece = choices.iter().all(|mv| mv.from() == choices[0].from());
    (if is_one_piece { MoveFault::NeedsPromotion } else { MoveFault::Ambiguous }, choices)
}

impl Position {
    fn read_squares(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Refusal> {
        let letter: String = promotion.map(Role::letter).into_iter().collect();
        if let Ok(mv) = self.parse_move(&format!("{from}{to}{letter}")) {
            return Ok(mv);
        }
        let mut fitting = self.legal_moves();
        fitting.retain(|mv| mv.from() == from && mv.to() == to);
        Err(match self.board.piece_at(from).filter(|piece| piece.color() == self.board.turn()) {
            None => (
                MoveFault::NoPieceOn(from),
                self.nearest(|mv| (mv.to() != to, gap(mv.from(), from))),
            ),
            Some(_) if promotion.is_none() && !fitting.is_empty() => ambiguity(fitting),
            Some(_) if self.is_castling_attempt(from, to) => self.castling_fault(),
            Some(piece) => self.obstacle(piece.role(), Some(from), to),
        })
    }

    fn is_castling_attempt(&self, from: Square, to: Square) -> bool {
        let board = self.board();
        let is_home = from.relative_to(board.turn()).rank() == 0;
        from == board.king(board.turn())
            && is_home
            && to.rank() == from.rank()
            && from.distance(to) > 1
            && !self.variant.mover().targets(board, from).contains(to)
    }

    /// The legal moves, in the order of `distance` from what was typed.
    fn nearest<K: Ord>(&self, distance: impl Fn(Move) -> K) -> Vec<Move> {
        let mut moves = self.legal_moves();
        moves.sort_by_key(|&mv| distance(mv));
        moves
    }

    fn castling_fault(&self) -> Refusal {
        let board = &self.board;
        let fault = if !self.variant.rules().has_castling() {
            MoveFault::NoCastling
        } else if (board.castling_rooks() & board.by_color(board.turn())).is_empty() {
            MoveFault::CastlingRightLost
        } else if board.is_check() {
            MoveFault::CastlingInCheck
        } else {
            MoveFault::CastlingHindered
        };
        let king = board.king(board.turn());
        (fault, self.nearest(|mv| (!mv.is_castling(), mv.from().distance(king))))
    }

    /// Why no piece of `role`, on `from` if that was typed, can go to `to`.
    fn obstacle(&self, role: Role, from: Option<Square>, to: Square) -> Refusal {
        let board = &self.board;
        let pieces = from.map_or(board.pieces(board.turn(), role), Square::bit);
        let is_meant = |mv: Move| pieces.contains(mv.from());
        let near = self.nearest(|mv| (!is_meant(mv), gap(mv.to(), to)));
        let fault = if pieces.is_empty() {
            MoveFault::NoSuchPiece(role)
        } else if board.by_color(board.turn()).contains(to) {
            MoveFault::OwnPieceOn(to)
        } else if near.iter().any(|&mv| is_meant(mv) && mv.to() == to) {
            MoveFault::Miswritten(to)
        } else if pieces
            .into_iter()
            .any(|from| self.variant.mover().targets(board, from).contains(to))
        {
            if board.is_check() { MoveFault::StillInCheck } else { MoveFault::IntoCheck }
        } else if pieces.has_several() {
            MoveFault::NoneReaches(role, to)
        } else {
            MoveFault::OutOfReach(role, pieces.lowest(), to)
        };
        (fault, near)
    }
}
