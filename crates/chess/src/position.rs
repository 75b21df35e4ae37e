//! A legal board with its variant.

use std::fmt;

use torre_game::{Ending, Game, IllegalMove, Outcome, Side};

use crate::{Board, Color, Move, Role, Variant};

/// A legal position. It displays as FEN, and the default is the orthodox start.
#[derive(PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) variant: Variant,
}

impl Position {
    /// The usual start position under `variant`.
    pub fn start(variant: &Variant) -> Self {
        Self { board: variant.start_board(), variant: variant.clone() }
    }

    /// The Chess960 start position with this number, from 0 to 959; 518 is the usual one.
    /// None for another number or variant, or if the armies make that position illegal.
    pub fn start_chess960(variant: &Variant, number: usize) -> Option<Self> {
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
        let (first_knight, second_knight) = *KNIGHTS.get(number / 96)?;
        let mut roles = [Role::Pawn; 8];
        roles[number % 4 * 2 + 1] = Role::Bishop;
        roles[number / 4 % 4 * 2] = Role::Bishop;
        // Each of the others takes the free file with this place among those left.
        let others = [
            (Role::Queen, number / 16 % 6),
            (Role::Knight, first_knight),
            (Role::Knight, second_knight),
            (Role::Rook, 0),
            (Role::King, 0),
            (Role::Rook, 0),
        ];
        for (role, place) in others {
            *roles.iter_mut().filter(|role| **role == Role::Pawn).nth(place)? = role;
        }
        let board = variant.board_with_back_rank(roles);
        let attackers = variant.mover().attackers(&board, board.king(Color::Black), Color::White);
        (variant.is_chess960() && attackers.is_empty())
            .then(|| Self { board, variant: variant.clone() })
    }

    /// The pieces and rights.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules and armies.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Whether the side to move has a legal move.
    pub fn has_moves(&self) -> bool {
        self.perft(1) > 0
    }

    /// The number of move sequences of `depth` plies.
    pub fn perft(&self, depth: u32) -> u64 {
        self.variant.mover().perft(&self.board, depth)
    }

    /// The position with the other side to move, as after a null move. None in check.
    pub fn passed(&self) -> Option<Self> {
        let mut next = (!self.board.is_check()).then(|| self.clone())?;
        self.variant.mover().pass(&self.board, &mut next.board);
        Some(next)
    }

    /// How many of the `earlier` positions, oldest first, are the same as this one.
    pub fn repetitions(&self, earlier: &[Self]) -> usize {
        let retreats = Color::ALL.into_iter().any(|color| self.variant.has_retreating_pawns(color));
        let reach = if retreats { earlier.len() } else { self.board.halfmove_clock() };
        let recent = earlier.iter().rev().take(reach).skip(1).step_by(2);
        recent.filter(|other| other.board.key() == self.board.key()).count()
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { board: self.board, variant: self.variant.clone() }
    }

    /// Leaves a shared variant alone, since threads would fight over its reference count.
    fn clone_from(&mut self, source: &Self) {
        self.board = source.board;
        if self.variant != source.variant {
            self.variant = source.variant.clone();
        }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start(&Variant::default())
    }
}

impl Game for Position {
    type Move = Move;

    const NAME: &'static str = "chess";

    fn side_to_move(&self) -> Side {
        self.board.turn().into()
    }

    fn fill_legal_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        self.variant.mover().push_legal(&self.board, moves);
    }

    fn legal_moves(&self) -> Vec<Move> {
        const USUALLY_ENOUGH: usize = 96;
        let mut moves = Vec::with_capacity(USUALLY_ENOUGH);
        self.fill_legal_moves(&mut moves);
        moves
    }

    fn play(&mut self, mv: Move) {
        let before = self.board;
        self.variant.mover().play(&before, mv, &mut self.board);
    }

    fn outcome(&self, earlier: &[Self]) -> Option<Outcome> {
        let ending = if !self.has_moves() {
            if self.board.is_check() {
                return Some(Outcome::win(!self.side_to_move(), Ending::Checkmate));
            }
            Ending::Stalemate
        } else if self.board.halfmove_clock() >= Board::FIFTY_MOVES {
            Ending::FiftyMoves
        } else if self.variant.is_dead(&self.board) {
            Ending::DeadPosition
        } else if self.repetitions(earlier) >= 2 {
            Ending::Repetition
        } else {
            return None;
        };
        Some(Outcome::draw(ending))
    }

    fn after_pass(&self) -> Option<Self> {
        self.passed()
    }

    fn can_win(&self, side: Side) -> bool {
        self.has_mating_material(side.into())
    }

    fn move_text(&self, mv: Move) -> String {
        // A king from a piece file may reach the same square without castling.
        let is_ambiguous =
            || self.variant.mover().targets(&self.board, mv.from()).contains(mv.destination());
        let names_rook = mv.is_castling() && (self.variant.is_chess960() || is_ambiguous());
        mv.coordinates(if names_rook { mv.to() } else { mv.destination() })
    }

    /// Reads coordinates in any case. Castling may always be written king to rook, and where the
    /// queen is the only promotion its letter may be left out.
    fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.read_coordinates(text).ok_or_else(|| IllegalMove::new(text, self))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({:?})", self.variant)
    }
}
