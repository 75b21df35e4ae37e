//! The letters that name the pieces, in each language.

use crate::Role;

/// The letters that name the pieces, given here from knight to king.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// N, B, R, Q and K, as PGN requires.
    #[default]
    English,
    /// C, B, T, D and R.
    Portuguese,
    /// C, A, T, D and R, as in Italian.
    Spanish,
    /// C, F, T, D and R.
    French,
    /// S, L, T, D and K, as in Danish, Norwegian, Swedish and Croatian.
    German,
    /// P, L, T, D and K.
    Dutch,
    /// S, G, W, H and K.
    Polish,
    /// J, S, V, D and K, as in Slovak.
    Czech,
    /// H, F, B, V and K.
    Hungarian,
    /// C, N, T, D and R.
    Romanian,
    /// R, L, T, D and K.
    Finnish,
}

impl Letters {
    /// Every set, English first.
    pub const ALL: [Self; 11] = [
        Self::English,
        Self::Portuguese,
        Self::Spanish,
        Self::French,
        Self::German,
        Self::Dutch,
        Self::Polish,
        Self::Czech,
        Self::Hungarian,
        Self::Romanian,
        Self::Finnish,
    ];

    /// The set that has these `letters` from pawn to king, such as `PCBTDR`, or else English.
    pub fn spelled(letters: &str) -> Self {
        let fits = |set: &Self| Role::ALL.into_iter().map(|role| set.of(role)).eq(letters.chars());
        Self::ALL.into_iter().find(fits).unwrap_or_default()
    }

    /// The capital letter for `role`.
    pub fn of(self, role: Role) -> char {
        let letters = match self {
            Self::English => b"PNBRQK",
            Self::Portuguese => b"PCBTDR",
            Self::Spanish => b"PCATDR",
            Self::French => b"PCFTDR",
            Self::German => b"BSLTDK",
            Self::Dutch => b"OPLTDK",
            Self::Polish => b"PSGWHK",
            Self::Czech => b"PJSVDK",
            Self::Hungarian => b"GHFBVK",
            Self::Romanian => b"PCNTDR",
            Self::Finnish => b"SRLTDK",
        };
        char::from(letters[role.index()])
    }

    /// The role of a capital letter or of a figurine. Moves hardly ever name a pawn, so only P can:
    /// a stray English `Bb5` must not pass for a German pawn's move.
    pub fn role(self, symbol: char) -> Option<Role> {
        let figurine = "♙♘♗♖♕♔♟♞♝♜♛♚".chars().position(|figurine| figurine == symbol);
        let lettered = Role::ALL.into_iter().find(|&role| self.of(role) == symbol);
        let lettered = lettered.filter(|&role| role != Role::Pawn || symbol == 'P');
        lettered.or(figurine.map(|place| Role::ALL[place % 6]))
    }
}
