//! Moves as two squares, such as `e2e4` and `b7a8q`.

use torre_game::Game;

use crate::{Move, Position, Role, Square};

impl Position {
    pub(crate) fn read_coordinates(&self, text: &str) -> Option<Move> {
        let square = |range| Square::named(&str::to_ascii_lowercase(text.get(range)?));
        let (from, to) = (square(0..2)?, square(2..4)?);
        let promotion = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into())?),
            _ => return None,
        };
        let moves = self.legal_moves();
        let fitting =
            || moves.iter().filter(|mv| mv.from() == from && self.promotes_as(**mv, promotion));
        // In Chess960 a king can step to the square that castling would take it to.
        let exact = fitting().find(|mv| mv.to() == to);
        let is_long = from.distance(to) > 1;
        exact.or_else(|| fitting().find(|mv| is_long && mv.destination() == to)).copied()
    }

    /// Whether `mv` fits the promotion that was written, or left out where there is no choice.
    pub(crate) fn promotes_as(&self, mv: Move, written: Option<Role>) -> bool {
        mv.promotion() == written
            || (written.is_none() && self.variant.rules().promotions().len() == 1)
    }
}
