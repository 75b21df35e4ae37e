//! Which weights judge each side's pieces.

use torre_chess::{Color, Role, Variant};

const CLASSIC: usize = 0;
const BLUE: usize = 2;

/// What the evaluation needs to know about one side's pieces of one role.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    /// The built-in essence whose terms apply; none for an essence from a piece file.
    pub(super) essence: Option<usize>,
    /// The estimate of its value, in centipawns.
    pub(super) value: i32,
}

pub(super) struct Kinds {
    kinds: [[Kind; 6]; 2],
    /// The essence whose pawn terms suit each side's pawns best.
    pawn_styles: [usize; 2],
}

impl Kinds {
    pub(super) fn new(variant: &Variant) -> Self {
        let kinds = Color::ALL.map(|color| {
            Role::ALL.map(|role| {
                let essence = variant.armies().essence(color, role);
                Kind { essence: essence.built_in_index(), value: essence.value(role) }
            })
        });
        let pawn_styles = Color::ALL.map(|color| {
            let nearest = if variant.has_retreating_pawns(color) { BLUE } else { CLASSIC };
            kinds[color.index()][Role::Pawn.index()].essence.unwrap_or(nearest)
        });
        Self { kinds, pawn_styles }
    }

    #[inline(always)]
    pub(super) fn of(&self, color: Color, role: Role) -> Kind {
        self.kinds[color.index()][role.index()]
    }

    #[inline(always)]
    pub(super) fn is_classic(&self, color: Color, role: Role) -> bool {
        self.of(color, role).essence == Some(CLASSIC)
    }

    #[inline(always)]
    pub(super) fn pawn_style(&self, color: Color) -> usize {
        self.pawn_styles[color.index()]
    }
}
