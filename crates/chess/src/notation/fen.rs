//! The first four fields of FEN, with the castling rights of X-FEN and Shredder FEN.

use std::fmt::{self, Write};

use torre_game::text::quoted;

use super::DASHES;
use crate::{Bitboard, Board, Color, Piece, Position, Role, Square, Variant};

/// Why a text is not a position that can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text ends before the side to move.
    #[error("a FEN needs at least the board and the side to move")]
    TooShort,
    /// The board does not have eight ranks.
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    /// A rank, from 1 to 8, does not have eight squares.
    #[error("rank {0} does not have 8 squares")]
    RankLength(usize),
    /// A character on the board is neither a piece nor a count of empty squares.
    #[error("{0:?} is not a piece or a number of empty squares")]
    UnknownPiece(char),
    /// A field cannot be read.
    #[error("{} is not {expected}", quoted(text))]
    BadField {
        /// The field.
        text: String,
        /// What belongs there.
        expected: &'static str,
    },
    /// A side has no king.
    #[error("{0}'s king is missing")]
    MissingKing(Color),
    /// A side has several kings.
    #[error("{0} has more than one king")]
    ExtraKing(Color),
    /// A pawn is where no pawn of its essence can be.
    #[error("a pawn cannot stand on {0}")]
    MisplacedPawn(Square),
    /// The side to move could take the king.
    #[error("{0} is in check, but is not the side to move")]
    OppositeCheck(Color),
}

impl FenError {
    pub(super) fn bad_field(text: &str, expected: &'static str) -> Self {
        Self::BadField { text: text.to_owned(), expected }
    }
}

/// Something in a FEN that cannot be real, and was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenWarning {
    /// A castling right whose king or rook is not in place.
    #[error("dropped the castling right {0}: its king or rook is not in place")]
    Castling(char),
    /// A castling right that only Chess960 allows.
    #[error("dropped the castling right {0}: from those squares it needs Chess960")]
    CastlingNeedsChess960(char),
    /// Castling rights under rules without castling.
    #[error("dropped the castling rights: these rules have no castling")]
    NoCastling,
    /// An en passant square that no Classic pawn has just skipped, or rules without en passant.
    #[error("dropped the en passant square {0}: no pawn can be taken there")]
    EnPassant(Square),
}

/// The board of the four fields, and what was dropped from them.
pub(super) fn read_board(
    [placement, turn, castling, en_passant]: [&str; 4],
    variant: &Variant,
) -> Result<(Board, Vec<FenWarning>), FenError> {
    let mut board = read_placement(placement)?;
    match turn {
        "w" | "W" => {}
        "b" | "B" => board.end_turn(),
        "" => return Err(FenError::TooShort),
        _ => return Err(FenError::bad_field(turn, "a side to move (w or b)")),
    }
    check_pieces(&board, variant)?;
    let mut warnings = read_castling(castling, &mut board, variant)?;
    let mut skipped = None;
    if !is_absent(en_passant) {
        let square = Square::named(&en_passant.to_ascii_lowercase())
            .ok_or_else(|| FenError::bad_field(en_passant, "an en passant square or -"))?;
        skipped = was_just_skipped(square, &board, variant).then_some(square);
        warnings.extend(skipped.is_none().then_some(FenWarning::EnPassant(square)));
    }
    variant.mover().complete(&mut board, skipped);
    Ok((board, warnings))
}

impl Position {
    /// The position of these pieces, with no right to castle or to take en passant. Of two pieces
    /// on one square, the first stands.
    ///
    /// # Errors
    /// If a FEN of it would be refused.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        turn: Color,
        variant: &Variant,
    ) -> Result<Self, FenError> {
        let mut board = Board::EMPTY;
        for (square, piece) in pieces {
            if board.piece_at(square).is_none() {
                board.put(piece, square);
            }
        }
        if turn == Color::Black {
            board.end_turn();
            board.halfmove_clock = 0;
        }
        check_pieces(&board, variant)?;
        variant.mover().complete(&mut board, None);
        Ok(Self { board, variant: variant.clone() })
    }
}

fn is_absent(field: &str) -> bool {
    field.strip_prefix(DASHES).unwrap_or(field).is_empty()
}

fn read_placement(text: &str) -> Result<Board, FenError> {
    let ranks: Vec<&str> = text.split('/').collect();
    if ranks.len() != 8 {
        return Err(if text.is_empty() {
            FenError::TooShort
        } else {
            FenError::RankCount(ranks.len())
        });
    }
    let mut board = Board::EMPTY;
    for (rank, symbols) in ranks.into_iter().rev().enumerate() {
        let mut file = 0;
        for symbol in symbols.chars() {
            if let Some(empty @ 1..) = symbol.to_digit(10) {
                file += empty as usize;
                continue;
            }
            let role = Role::from_letter(symbol).ok_or(FenError::UnknownPiece(symbol))?;
            if file < 8 {
                board.put(Piece::new(color_of(symbol), role), Square::new(file, rank));
            }
            file += 1;
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
    }
    Ok(board)
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn check_pieces(board: &Board, variant: &Variant) -> Result<(), FenError> {
    for color in Color::ALL {
        match board.pieces(color, Role::King).count() {
            0 => return Err(FenError::MissingKing(color)),
            1 => {}
            _ => return Err(FenError::ExtraKing(color)),
        }
        let first_rank = Bitboard::rank(color, 0).when(!variant.has_retreating_pawns(color));
        let misplaced = board.pieces(color, Role::Pawn) & (first_rank | Bitboard::rank(color, 7));
        if misplaced.any() {
            return Err(FenError::MisplacedPawn(misplaced.lowest()));
        }
    }
    let waiting = !board.turn();
    if variant.mover().attackers(board, board.king(waiting), !waiting).any() {
        return Err(FenError::OppositeCheck(waiting));
    }
    Ok(())
}

fn read_castling(
    text: &str,
    board: &mut Board,
    variant: &Variant,
) -> Result<Vec<FenWarning>, FenError> {
    if is_absent(text) {
        return Ok(Vec::new());
    }
    let is_right =
        |letter: char| matches!(letter.to_ascii_uppercase(), 'K' | 'Q' | 'A'..='H' | '-');
    if text.len() > 8 || !text.chars().all(is_right) {
        return Err(FenError::bad_field(text, "a set of castling rights or -"));
    }
    if !variant.rules().has_castling() {
        return Ok(vec![FenWarning::NoCastling]);
    }
    let letters = text.chars().filter(|&letter| letter != '-');
    Ok(letters.filter_map(|letter| grant_castling(letter, board, variant).err()).collect())
}

fn grant_castling(letter: char, board: &mut Board, variant: &Variant) -> Result<(), FenWarning> {
    let color = color_of(letter);
    let (king, first_rank) = (board.king(color), Bitboard::rank(color, 0));
    let rooks = board.pieces(color, Role::Rook) & first_rank;
    let east = Bitboard(u64::MAX << king.index());
    let (candidates, choose): (_, fn(Bitboard) -> Square) = match letter.to_ascii_uppercase() {
        'K' => (rooks & east, Bitboard::highest),
        'Q' => (rooks & !east, Bitboard::lowest),
        file => (rooks & Bitboard::file(file as usize - 'A' as usize), Bitboard::lowest),
    };
    let rook = choose(candidates);
    let wing = first_rank & if rook > king { east } else { !east };
    let has_rival = (board.castling_rooks() & wing & !rook.bit()).any();
    if candidates.is_empty() || !first_rank.contains(king) || has_rival {
        return Err(FenWarning::Castling(letter));
    }
    if !(variant.is_chess960() || (king.file() == 4 && matches!(rook.file(), 0 | 7))) {
        return Err(FenWarning::CastlingNeedsChess960(letter));
    }
    board.toggle_castling(rook.bit() & !board.castling_rooks());
    Ok(())
}

fn was_just_skipped(square: Square, board: &Board, variant: &Variant) -> bool {
    let them = !board.turn();
    let path = square.bit() | square.bit().forward(!them);
    variant.grants_en_passant(them)
        && Bitboard::rank(them, 2).contains(square)
        && (board.pieces(them, Role::Pawn) & square.bit().forward(them)).any()
        && (board.occupied() & path).is_empty()
}

impl fmt::Display for Position {
    /// All six fields of FEN. A castling rook that is not the outermost is named by its file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        for rank in (0..8).rev() {
            let pieces: [_; 8] =
                std::array::from_fn(|file| board.piece_at(Square::new(file, rank)));
            for run in pieces.chunk_by(|left, right| left.is_none() && right.is_none()) {
                f.write_char(run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))?;
            }
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        let turn = ['w', 'b'][board.turn().index()];
        let skipped = board.en_passant().map_or("-".to_owned(), |square| square.to_string());
        let (clock, number) = (board.halfmove_clock(), board.move_number());
        write!(f, "{turn} {} {skipped} {clock} {number}", castling_text(board))
    }
}

fn castling_text(board: &Board) -> String {
    let mut text = String::new();
    for color in Color::ALL {
        let rooks = board.pieces(color, Role::Rook) & Bitboard::rank(color, 0);
        let castling: Vec<Square> = (rooks & board.castling_rooks()).into_iter().collect();
        for &rook in castling.iter().rev() {
            let letter = match rook > board.king(color) {
                true if rook == rooks.highest() => 'k',
                false if rook == rooks.lowest() => 'q',
                _ => rook.file_letter(),
            };
            text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    if text.is_empty() { "-".to_owned() } else { text }
}
