//! Which essence each side's pieces have.

use std::fmt;

use torre_game::mix_seed;
use torre_game::text::quoted;

use crate::{Color, Essence, PieceSet, Role, piece_file};

/// Why armies cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArmiesError {
    /// The text is not two armies with a slash between them.
    #[error(
        "armies are written like CCCC/RRBB (pawn, knight, bishop, rook, and if wanted queen and \
         king) or by name like Classic/Red, not {}",
        quoted(.0)
    )]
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

/// The essence of each of one side's roles. The default is all Classic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army([Essence; 6]);

impl Default for Army {
    fn default() -> Self {
        Self::of(Essence::classic())
    }
}

impl Army {
    /// Every piece that `essence` has, and Classic ones for the rest.
    pub fn of(essence: &Essence) -> Self {
        Self(
            Role::ALL
                .map(|role| if essence.has(role) { essence } else { Essence::classic() }.clone()),
        )
    }

    fn spelled(letters: &str, pieces: &PieceSet) -> Result<Self, ArmiesError> {
        let mut army = Self::default();
        for (role, letter) in Role::ALL.into_iter().zip(letters.chars()) {
            army.set(role, with_letter(pieces, letter)?)?;
        }
        Ok(army)
    }

    /// The essence of the pieces of this role.
    pub fn essence(&self, role: Role) -> &Essence {
        &self.0[role.index()]
    }

    fn set(&mut self, role: Role, essence: &Essence) -> Result<(), ArmiesError> {
        if !essence.has(role) {
            return Err(ArmiesError::MissingRole { essence: essence.name().to_owned(), role });
        }
        self.0[role.index()] = essence.clone();
        Ok(())
    }

    /// The name of the essence that it is made [of](Army::of), or else its letters.
    pub fn name(&self) -> String {
        let whole = self.0.iter().find(|essence| Self::of(essence) == *self);
        whole.map_or_else(|| self.to_string(), Essence::to_string)
    }

    /// A number that stands for how its pieces move; see [`Essence::fingerprint`].
    pub fn fingerprint(&self) -> u64 {
        Role::ALL.into_iter().map(|role| self.essence(role).fingerprint(role)).fold(0, mix_seed)
    }
}

impl fmt::Display for Army {
    /// Four letters, and those of the queen and the king as far as they are not Classic.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needed = self.0.iter().rposition(|it| !it.is_classic()).map_or(0, |last| last + 1);
        let shown = &self.0[..needed.max(Role::WITH_ESSENCE.len())];
        f.pad(&shown.iter().map(Essence::letter).collect::<String>())
    }
}

/// White's army and Black's. The default is all Classic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Armies([Army; 2]);

impl Armies {
    /// These two armies.
    pub fn new(white: Army, black: Army) -> Self {
        Self([white, black])
    }

    /// Reads White's army, a slash and Black's, in any case. An army is four to six letters, from
    /// the pawn's to the king's, or the name of one essence: `CCCC/RRBB` or `Classic/Red`.
    ///
    /// # Errors
    /// If the text has another form, or a letter names no essence of `pieces` with that role.
    pub fn parse(text: &str, pieces: &PieceSet) -> Result<Self, ArmiesError> {
        let malformed = || ArmiesError::Malformed(text.to_owned());
        let army = |side: &str| {
            let lengths = Role::WITH_ESSENCE.len()..=Role::ALL.len();
            let fits = lengths.contains(&side.chars().count());
            let spelled = if fits { Army::spelled(side, pieces) } else { Err(malformed()) };
            spelled.or_else(|error| pieces.named(side).map(Army::of).ok_or(error))
        };
        match text.split('/').map(str::trim).collect::<Vec<_>>()[..] {
            [white, black] => Ok(Self([army(white)?, army(black)?])),
            _ => Err(malformed()),
        }
    }

    /// `color`'s army.
    pub fn army(&self, color: Color) -> &Army {
        &self.0[color.index()]
    }

    /// The essence of `color`'s pieces of this role.
    pub fn essence(&self, color: Color, role: Role) -> &Essence {
        self.army(color).essence(role)
    }

    /// Gives `essence` to `color`'s pieces of this role.
    ///
    /// # Errors
    /// If the essence does not have the role.
    pub fn set(&mut self, color: Color, role: Role, essence: &Essence) -> Result<(), ArmiesError> {
        self.0[color.index()].set(role, essence)
    }

    /// The essence of each role, White's first.
    pub fn essences(&self) -> impl Iterator<Item = &Essence> {
        self.0.iter().flat_map(|army| &army.0)
    }

    /// Whether every piece is Classic.
    pub fn is_classic(&self) -> bool {
        self.essences().all(Essence::is_classic)
    }

    /// Whether no essence comes from a piece file.
    pub fn is_built_in(&self) -> bool {
        self.essences().all(|essence| essence.built_in_index().is_some())
    }

    /// A piece file on one line with just the essences that they need; none if they are built in.
    pub fn definitions(&self) -> Option<String> {
        let mut own: Vec<_> = self.essences().filter(|it| it.built_in_index().is_none()).collect();
        own.sort_by_key(|essence| essence.letter());
        own.dedup();
        (!own.is_empty()).then(|| piece_file::one_line(&own))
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
        let [white, black] = &self.0;
        f.pad(&format!("{white}/{black}"))
    }
}
