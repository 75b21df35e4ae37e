//! Whether one side has the material to mate, with all the help that the other can give.

use crate::{Bitboard, Color, Position, Role};

impl Position {
    /// False only where it is certain that no series of moves lets `color` mate.
    pub(crate) fn has_mating_material(&self, color: Color) -> bool {
        let board = &self.board;
        let men = |color| board.by_color(color) & !board.by_role(Role::King);
        let classic = |color, role| {
            board.pieces(color, role).when(self.variant.armies().essence(color, role).is_classic())
        };
        let (ours, theirs) = (men(color), men(!color));
        if !self.variant.has_classic_kings() {
            return true;
        }
        if ours.is_empty() {
            return false;
        }
        // A queen that hems in her own king can always take the knight.
        if ours == classic(color, Role::Knight) && !ours.has_several() {
            return theirs != classic(!color, Role::Queen);
        }
        // Rooks and queens that hem in their king can always take the bishop or step between.
        let bishops = classic(color, Role::Bishop) | classic(!color, Role::Bishop);
        let lines = classic(!color, Role::Rook) | classic(!color, Role::Queen);
        let on_one_color =
            (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !(on_one_color && (ours | theirs) == (bishops | lines))
    }
}
