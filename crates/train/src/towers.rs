//! Towers in data files.

use torre_towers::{Cell, Position, Turn};

use crate::Recordable;

impl Recordable for Position {
    type Cache = ();

    fn setting(&self) -> String {
        String::new()
    }

    fn restore(_setting: &str, notation: &str, (): &mut ()) -> Result<Self, String> {
        notation.parse::<Self>().map_err(|error| error.to_string())
    }

    /// Five bits for each of the turn's cells, with 0 for one that it lacks.
    fn code(turn: Turn) -> u16 {
        let cells = [turn.from(), Some(turn.to()), turn.build()];
        cells
            .into_iter()
            .fold(0, |code, cell| code << 5 | cell.map_or(0, |cell| cell.index() as u16 + 1))
    }

    fn decode(&self, code: u16) -> Option<Turn> {
        let cell = |shift: u16| Cell::from_index(usize::from(code >> shift & 31).checked_sub(1)?);
        let turn = match [10, 5, 0].map(cell) {
            [None, Some(cell), None] => Turn::Place(cell),
            [Some(from), Some(to), None] => Turn::Climb { from, to },
            [Some(from), Some(to), Some(build)] => Turn::Step { from, to, build },
            _ => return None,
        };
        self.check(turn).ok()
    }
}
