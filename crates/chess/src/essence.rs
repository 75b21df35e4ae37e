//! Essences, and the sets of them that armies are chosen from.

use std::fmt;
use std::sync::{Arc, LazyLock};

use torre_game::mix_seed;

use crate::mobility::chances;
use crate::piece_file::{self, PieceFileError};
use crate::{Bitboard, Mobility, Role, Rules};

/// A way for some of the pieces to move. Cloning it is cheap.
#[derive(Clone, Debug, Eq)]
pub struct Essence(Arc<Definition>);

#[derive(Debug, PartialEq, Eq)]
struct Definition {
    file: Arc<str>,
    name: String,
    letter: char,
    rows: [Vec<Mobility>; 6],
    values: [i32; 6],
}

static BUILT_IN: LazyLock<Vec<Essence>> = LazyLock::new(|| {
    let mut essences = piece_file::parse(include_str!("essences.toml"), &[])
        .expect("the built-in essences are well formed");
    let mut rows = essences[0].0.rows.clone();
    let queen = [Role::Rook, Role::Bishop].map(|role| essences[0].mobility(role)).concat();
    rows[Role::King.index()] =
        queen.iter().map(|&row| Mobility { step: (0, 0), limit: 1, ..row }).collect();
    rows[Role::Queen.index()] = queen;
    let classic = Definition {
        file: "".into(),
        name: "Classic".into(),
        letter: 'C',
        rows,
        values: CLASSIC_VALUES,
    };
    essences[0] = Essence(Arc::new(classic));
    essences
});

pub(crate) const CLASSIC_VALUES: [i32; 6] = [100, 320, 320, 500, 950, 0];

impl Essence {
    pub(crate) fn new(
        file: Arc<str>,
        name: String,
        letter: char,
        rows: [Vec<Mobility>; 6],
        values: [i32; 6],
    ) -> Self {
        Self(Arc::new(Definition { file, name, letter, rows, values }))
    }

    /// Classic, Red and Blue.
    pub fn built_in() -> &'static [Self] {
        &BUILT_IN
    }

    /// The orthodox pieces, the queen and the king among them.
    pub fn classic() -> &'static Self {
        &BUILT_IN[0]
    }

    /// The place in [`Essence::built_in`]; none for an essence from a file.
    pub fn built_in_index(&self) -> Option<usize> {
        BUILT_IN.iter().position(|essence| Arc::ptr_eq(&essence.0, &self.0))
    }

    /// Whether this is [`Essence::classic`].
    pub fn is_classic(&self) -> bool {
        self.built_in_index() == Some(0)
    }

    /// The text of the piece file that defines it; none for a built-in essence.
    pub fn piece_file(&self) -> Option<&str> {
        self.built_in_index().is_none().then_some(&self.0.file)
    }

    /// The name that options take.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The capital letter that stands for it in armies.
    pub fn letter(&self) -> char {
        self.0.letter
    }

    /// How `role` moves. Empty if the essence does not have that role.
    pub fn mobility(&self, role: Role) -> &[Mobility] {
        &self.0.rows[role.index()]
    }

    /// Whether `role` can take this essence.
    pub fn has(&self, role: Role) -> bool {
        !self.mobility(role).is_empty()
    }

    /// About what `role` is worth in centipawns: as its file says, or else by its mobility.
    pub fn value(&self, role: Role) -> i32 {
        self.0.values[role.index()]
    }

    /// Whether its pawn can be taken en passant: `rules` allow it, and its only way two squares
    /// along the file is a first move that neither jumps nor captures.
    pub(crate) fn grants_en_passant(&self, rules: Rules) -> bool {
        if !rules.has_en_passant() {
            return false;
        }
        let rows = self.mobility(Role::Pawn).iter();
        let mut long = rows.filter(|row| row.goes_two_along_the_file()).peekable();
        self.is_classic() || (long.peek().is_some() && long.all(|row| row.is_double_step()))
    }

    /// A number that stands for how `role` moves, whatever its name, its value and the order of
    /// its rows. Files store it.
    pub fn fingerprint(&self, role: Role) -> u64 {
        let implied = (role == Role::Pawn && self.is_classic()).then_some(&Mobility::DOUBLE_STEP);
        let of_row = |row: &Mobility| {
            let Mobility { kind, offset: (x, y), step: (dx, dy), limit, passage, is_initial } =
                *row;
            let [x, y, dx, dy] = [x, y, dx, dy].map(i8::cast_unsigned);
            let bytes = [kind as u8, x, y, dx, dy, limit, passage as u8, is_initial.into()];
            mix_seed(0, u64::from_le_bytes(bytes))
        };
        self.mobility(role).iter().chain(implied).map(of_row).fold(0, u64::wrapping_add)
    }

    /// How differently its `role` and the `other_role` of `other` move in a typical game, from 0.
    pub fn distance(&self, role: Role, other: &Self, other_role: Role) -> f64 {
        let from_square = |from| {
            let [ours, theirs] = [(self, role), (other, other_role)]
                .map(|(essence, role)| chances(role, essence.mobility(role), from));
            let pairs = ours.as_flattened().iter().zip(theirs.as_flattened());
            pairs.map(|(ours, theirs)| (ours - theirs).abs()).sum::<f64>()
        };
        Bitboard::ALL.into_iter().map(from_square).sum()
    }
}

impl PartialEq for Essence {
    /// Two files can define the same essence.
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        Arc::ptr_eq(a, b)
            || (&a.name, a.letter, &a.rows, a.values) == (&b.name, b.letter, &b.rows, b.values)
    }
}

impl fmt::Display for Essence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The essences to choose from: the built-in ones, and those of a piece file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet(Vec<Essence>);

impl Default for PieceSet {
    fn default() -> Self {
        Self(BUILT_IN.clone())
    }
}

impl PieceSet {
    /// The built-in essences and those that the text of a piece file defines.
    ///
    /// # Errors
    /// If the text is not a right piece file.
    pub fn parse(text: &str) -> Result<Self, PieceFileError> {
        Ok(Self([BUILT_IN.clone(), piece_file::parse(text, &BUILT_IN)?].concat()))
    }

    /// Every essence, the built-in ones first.
    pub fn essences(&self) -> &[Essence] {
        &self.0
    }

    /// The text of the piece file, if there is one.
    pub fn piece_file(&self) -> Option<&str> {
        self.0.last()?.piece_file()
    }

    /// The essences that `role` can take.
    pub fn for_role(&self, role: Role) -> impl Iterator<Item = &Essence> {
        self.0.iter().filter(move |essence| essence.has(role))
    }

    /// The essence with this name, in any case.
    pub fn named(&self, name: &str) -> Option<&Essence> {
        self.0.iter().find(|essence| essence.name().to_lowercase() == name.to_lowercase())
    }
}
