//! The state of a game of chess, without its rules.

use crate::{Bitboard, Color, Move, Piece, Role, Square, zobrist};

/// The pieces, the side to move and its rights. It is copied to make a move, never unmade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Board {
    /// The squares of each colour, and then of each role.
    sets: [Bitboard; 8],
    squares: [Option<Piece>; 64],
    key: u64,
    /// The keys of each side's king and pieces, and then of the pawns.
    part_keys: [u64; 3],
    pub(crate) checkers: Bitboard,
    /// The mover's pieces whose moves could expose their king.
    pub(crate) pinned: Bitboard,
    castling_rooks: Bitboard,
    pub(crate) move_number: u32,
    pub(crate) halfmove_clock: u8,
    turn: Color,
    en_passant: Option<Square>,
}

impl Board {
    /// The number of quiet plies at which the fifty-move rule draws the game.
    pub const FIFTY_MOVES: usize = 100;

    pub(crate) const EMPTY: Self = Self {
        sets: [Bitboard::EMPTY; 8],
        squares: [None; 64],
        key: 0,
        part_keys: [0; 3],
        checkers: Bitboard::EMPTY,
        pinned: Bitboard::EMPTY,
        castling_rooks: Bitboard::EMPTY,
        move_number: 1,
        halfmove_clock: 0,
        turn: Color::White,
        en_passant: None,
    };

    /// Whose move it is.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sets[0] | self.sets[1]
    }

    /// The squares of `color`'s pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.sets[color.index()]
    }

    /// The squares of both sides' pieces of this role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.sets[2 + role.index()]
    }

    /// The squares of `color`'s pieces of this role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The squares of `color`'s knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn non_pawn_material(&self, color: Color) -> Bitboard {
        self.by_color(color) & !(self.by_role(Role::Pawn) | self.by_role(Role::King))
    }

    /// The square of `color`'s king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).lowest()
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square that a pawn has just skipped, if that changes which moves are legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move, up to 255.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> usize {
        usize::from(self.halfmove_clock)
    }

    /// The number of the move, from 1, which grows after Black's turn.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// A hash of everything that makes two positions the same for the repetition rule.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// A hash of the pawns alone.
    #[inline(always)]
    pub fn pawn_key(&self) -> u64 {
        self.part_keys[2]
    }

    /// A hash of `color`'s king and pieces.
    #[inline(always)]
    pub fn non_pawn_key(&self, color: Color) -> u64 {
        self.part_keys[color.index()]
    }

    /// The key after `mv`, ignoring special moves and rights: good enough to prefetch with.
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let key_of = |standing: Square, at: Square| zobrist::content(self.index_at(standing), at);
        let (from, to) = (mv.from(), mv.to());
        self.key ^ zobrist::BLACK_TO_MOVE ^ key_of(from, from) ^ key_of(from, to) ^ key_of(to, to)
    }

    /// The key after a pass, ignoring en passant.
    #[inline(always)]
    pub fn likely_key_after_pass(&self) -> u64 {
        self.key ^ zobrist::BLACK_TO_MOVE
    }

    /// The [`Piece::index`] of what stands on `square`, or 0 if nothing does.
    #[inline(always)]
    pub fn index_at(&self, square: Square) -> usize {
        self.piece_at(square).map_or(0, Piece::index)
    }

    /// The piece that makes `mv`, which must be legal.
    #[inline(always)]
    pub fn moved_piece(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::new(Color::White, Role::Pawn))
    }

    /// The role of the piece that `mv` takes.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            return Some(Role::Pawn);
        }
        self.piece_at(mv.to()).filter(|_| !mv.is_castling()).map(Piece::role)
    }

    /// Whether `mv` captures or promotes.
    #[inline(always)]
    pub fn is_noisy(&self, mv: Move) -> bool {
        if mv.is_plain() { self.piece_at(mv.to()).is_some() } else { !mv.is_castling() }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = Some(piece);
        self.toggle(piece, square.bit(), zobrist::piece(piece, square));
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = None;
        self.toggle(piece, square.bit(), zobrist::piece(piece, square));
    }

    #[inline(always)]
    pub(crate) fn relocate(&mut self, piece: Piece, from: Square, to: Square) {
        self.squares[from.index()] = None;
        self.squares[to.index()] = Some(piece);
        let key = zobrist::piece(piece, from) ^ zobrist::piece(piece, to);
        self.toggle(piece, from.bit() ^ to.bit(), key);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: Bitboard, key: u64) {
        self.sets[piece.role_set()] ^= squares;
        self.sets[piece.color().index()] ^= squares;
        self.key ^= key;
        self.part_keys[if piece.is(Role::Pawn) { 2 } else { piece.color().index() }] ^= key;
    }

    /// Grants the rights of `rooks` that are missing, and takes away those that are there.
    #[inline(always)]
    pub(crate) fn toggle_castling(&mut self, rooks: Bitboard) {
        for rook in rooks {
            self.castling_rooks ^= rook.bit();
            self.key ^= zobrist::right(rook);
        }
    }

    #[inline(always)]
    pub(crate) fn set_en_passant(&mut self, skipped: Square) {
        self.en_passant = Some(skipped);
        self.key ^= zobrist::right(skipped);
    }

    /// Hands the move to the other side, which ends the right to take en passant.
    #[inline(always)]
    pub(crate) fn end_turn(&mut self) {
        if let Some(skipped) = self.en_passant.take() {
            self.key ^= zobrist::right(skipped);
        }
        self.move_number = self.move_number.saturating_add(self.turn as u32);
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }
}
