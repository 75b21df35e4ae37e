//! Colours, roles and pieces.

use std::fmt;
use std::ops::Not;

use torre_game::Side;

/// Whose a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The other side.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for White and -1 for Black.
    #[inline(always)]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        Self::ALL[color.index()]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side.index()]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][self.index()])
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// Every role, from pawn to king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    /// The roles that every built-in essence has.
    pub const WITH_ESSENCE: [Self; 4] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook];

    /// The place in [`Role::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The capital letter of FEN.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// The role with this letter of FEN, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// A match compiles to arithmetic, where a table would cost a load.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        match index {
            0 => Self::Pawn,
            1 => Self::Knight,
            2 => Self::Bishop,
            3 => Self::Rook,
            4 => Self::Queen,
            _ => Self::King,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"][self.index()])
    }
}

/// A role with a colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(std::num::NonZeroU8);

impl Piece {
    /// A bound on [`Piece::index`].
    pub const INDICES: usize = 16;

    /// `color`'s piece of this role.
    #[inline(always)]
    pub const fn new(color: Color, role: Role) -> Self {
        Self(std::num::NonZeroU8::MIN.saturating_add(3 + role as u8 * 2 + color as u8))
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0.get() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::from_index(self.role_set().wrapping_sub(2))
    }

    /// Whether it has this role.
    #[inline(always)]
    pub const fn is(self, role: Role) -> bool {
        self.role_set() == role.index() + 2
    }

    /// The role's index plus two, which is the place of its set in a board.
    #[inline(always)]
    pub(crate) const fn role_set(self) -> usize {
        self.index() / 2
    }

    /// A number for tables, different for each piece and never 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::INDICES
    }

    /// The letter of FEN: a capital for White.
    pub const fn letter(self) -> char {
        match self.color() {
            Color::White => self.role().letter(),
            Color::Black => self.role().letter().to_ascii_lowercase(),
        }
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color(), self.role())
    }
}
