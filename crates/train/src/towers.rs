//! Towers in data files, and as the inputs of the `Ensemble`'s network.

use torre_engine::TowersLayout;
use torre_games::SetupError;
use torre_towers::{Board, Cell, Position, Turn};

use crate::{Encoder, Encoding, Recordable, Tie};

impl Recordable for Position {
    type Cache = ();

    fn setting(&self) -> String {
        String::new()
    }

    fn restore(_setting: &str, notation: &str, (): &mut ()) -> Result<Self, SetupError> {
        notation.parse::<Self>().map_err(|error| SetupError::Position(error.into()))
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

/// The encoder of [`TowersLayout`]. It keeps the boards that a search judges: those with four
/// professors, none of whom can climb to win.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TowersEncoder;

impl Encoder for TowersEncoder {
    type Game = Position;
    type Packed = Board;

    fn layout(&self) -> &'static str {
        TowersLayout::NAME
    }

    /// The layout already shares each input among all the cells that a professor can stand on.
    fn inputs(&self) -> Vec<Vec<Tie>> {
        vec![Vec::new(); TowersLayout::INPUTS]
    }

    fn heads(&self) -> Vec<Vec<Tie>> {
        vec![Vec::new()]
    }

    fn pack(&self, position: &Position, _best: Option<Turn>) -> Option<Board> {
        let board = *position.board();
        let climbs = board.winning_cells() | board.passed().winning_cells();
        (!board.is_placing() && climbs.is_empty()).then_some(board)
    }

    fn encode(&self, board: &Board, random: u64, encoding: &mut Encoding) {
        let image = board.transformed(random as usize % Cell::SYMMETRIES);
        let Some(views) = TowersLayout::views(&image) else { return };
        let second_view = encoding.second_view.insert(Default::default());
        for (side, [first, second]) in views.as_chunks().0.iter().enumerate() {
            encoding.inputs[side].extend(*first);
            second_view[side].extend(*second);
        }
        encoding.heads.push((0, 1.0));
    }
}

#[cfg(test)]
mod tests {
    use torre_engine::{Options, Playable};
    use torre_game::{Game, mix_seed};
    use torre_nnue::{Network, Weights};

    use super::*;

    #[test]
    fn the_trainer_sees_a_position_as_the_engine_does() {
        let mut noise = (0..).map(|count| (mix_seed(1, count) % 200) as f32 - 90.0);
        let mut weights = Weights::zero(TowersLayout::INPUTS, 96, 1);
        for input in 0..=TowersLayout::INPUTS {
            weights.row_mut(input).fill_with(|| noise.next().unwrap() / 500.0);
        }
        weights.head_mut(0).fill_with(|| noise.next().unwrap());
        let network = Network::quantise(TowersLayout::NAME, &weights).unwrap();
        let (weights, file) = (network.weights(), tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&file, network.to_bytes()).unwrap();
        let mut options = Options::default();
        options.set("AI", "Ensemble").unwrap();
        options.set("EvalFile", file.path().to_str().unwrap()).unwrap();

        // One evaluator sees all the games, so it must undo what it kept from the earlier ones.
        let mut evaluate = Position::default().evaluator(&options);
        let (mut position, mut compared) = (Position::default(), 0);
        for draw in 0..600 {
            if position.outcome(&[]).is_some() {
                position = Position::default();
            }
            let turn =
                position.nth_turn(mix_seed(2, draw) as u32 % position.count_turns()).unwrap();
            if let Some(board) = TowersEncoder.pack(&position, Some(turn)) {
                let mut encoding = Encoding::default();
                TowersEncoder.encode(&board, 0, &mut encoding);
                let views = encoding.views();
                let expected: f64 =
                    views.map(|[ours, theirs]| weights.evaluate([ours, theirs], 0)).sum();
                assert!((expected - f64::from(evaluate(&position))).abs() < 2.1, "{position}");
                compared += 1;
            }
            position.play(turn);
        }
        assert!(compared > 400, "{compared}");
    }
}
