//! Which essence each side's pieces have.

use std::fmt;

use torre_game::text::quoted;

use crate::{Color, Essence, PieceSet, Role};

/// Why armies cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArmiesError {
    /// The text is not four letters, a slash and four letters.
    #[error("armies are written like CCCC/RRBB (pawn, knight, bishop, rook), not {}", quoted(.0))]
    Malformed(String),
    /// No essence has this letter.
    #[error("no essence has the letter {letter:?}; there are {known}")]
    UnknownLetter {
        /// The letter.
        letter: char,
        /// The letters and names that exist.
        known: String,
    },
    /// The essence does not define the role.
    #[error("the essence {essence} has no {role}")]
    MissingRole {
        /// The essence's name.
        essence: String,
        /// The role.
        role: Role,
    },
    /// White could take the king at once.
    #[error("with the armies {0}, White attacks Black's king in the start position")]
    KingAttacked(String),
}

/// The essences of both sides' pawns, knights, bishops and rooks. The default is all Classic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Armies([[Essence; 4]; 2]);

impl Default for Armies {
    fn default() -> Self {
        Self(Color::ALL.map(|_| Role::WITH_ESSENCE.map(|_| Essence::classic().clone())))
    }
}

impl Armies {
    /// Reads White's four letters, a slash and Black's, such as `CCCC/RRBB`, in any case.
    ///
    /// # Errors
    /// If the text has another form, or a letter names no essence of `pieces` with that role.
    pub fn parse(text: &str, pieces: &PieceSet) -> Result<Self, ArmiesError> {
        let sides: Vec<&str> = text.split('/').map(str::trim).collect();
        if sides.len() != 2 || sides.iter().any(|side| side.chars().count() != 4) {
            return Err(ArmiesError::Malformed(text.to_owned()));
        }
        let mut armies = Self::default();
        for (color, side) in Color::ALL.into_iter().zip(sides) {
            for (role, letter) in Role::WITH_ESSENCE.into_iter().zip(side.chars()) {
                armies.set(color, role, with_letter(pieces, letter)?)?;
            }
        }
        Ok(armies)
    }

    /// The essence of `color`'s pieces of this role. Queens and kings are Classic.
    pub fn essence(&self, color: Color, role: Role) -> &Essence {
        self.0[color.index()].get(role.index()).unwrap_or(Essence::classic())
    }

    /// Gives `essence` to `color`'s pieces of this role.
    ///
    /// # Errors
    /// If the essence does not have the role.
    pub fn set(&mut self, color: Color, role: Role, essence: &Essence) -> Result<(), ArmiesError> {
        if !essence.has(role) {
            return Err(ArmiesError::MissingRole { essence: essence.name().to_owned(), role });
        }
        if let Some(slot) = self.0[color.index()].get_mut(role.index()) {
            *slot = essence.clone();
        }
        Ok(())
    }

    /// The eight essences, White's first.
    pub fn essences(&self) -> &[Essence] {
        self.0.as_flattened()
    }

    /// Whether every piece is Classic.
    pub fn is_classic(&self) -> bool {
        self.essences().iter().all(Essence::is_classic)
    }

    /// Whether no essence comes from a piece file.
    pub fn is_built_in(&self) -> bool {
        self.essences().iter().all(|essence| essence.built_in_index().is_some())
    }
}

fn with_letter(pieces: &PieceSet, letter: char) -> Result<&Essence, ArmiesError> {
    let essences = pieces.essences().iter();
    essences.clone().find(|essence| essence.letter() == letter.to_ascii_uppercase()).ok_or_else(
        || {
            let known: Vec<_> =
                essences.map(|essence| format!("{} ({essence})", essence.letter())).collect();
            ArmiesError::UnknownLetter { letter, known: known.join(", ") }
        },
    )
}

impl fmt::Display for Armies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black]: [String; 2] =
            self.0.each_ref().map(|army| army.iter().map(Essence::letter).collect());
        f.pad(&format!("{white}/{black}"))
    }
}
