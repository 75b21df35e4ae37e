//! Chess positions as the inputs of the `Ensemble`'s network.

use arrayvec::ArrayVec;
use torre_chess::{Armies, Bitboard, Color, Move, Piece, Position};
use torre_engine::ensemble::{BUCKETS, EXPERTS, Layout, Lineup, SQUARES};
use torre_nnue::MOST_ACTIVE;

use super::is_quiet;
use crate::corpus::open;
use crate::{Encoder, Encoding, Source, Tie, TrainError};

/// The most pieces that a packed position holds.
const MOST_PIECES: usize = 32;

/// The encoder of one of the `Ensemble`'s layouts. It drops positions that are not quiet, and
/// those whose armies the layout does not serve.
#[derive(Clone, Copy, Debug)]
pub struct ChessEncoder(Layout);

/// A chess position in 28 bytes.
#[derive(Clone, Copy, Debug)]
pub struct PackedBoard {
    occupied: [u8; 8],
    /// Four bits for each piece, from the lowest square: its [`Piece::index`].
    pieces: [u8; MOST_PIECES / 2],
    lineup: Lineup,
    /// Of the side to move, then the other. The first also tells whose move it is.
    orientations: [u8; 2],
}

impl ChessEncoder {
    /// The encoder of `layout`.
    pub fn new(layout: Layout) -> Self {
        Self(layout)
    }

    /// The encoder of the smallest layout that serves all of `sources`.
    ///
    /// # Errors
    /// If one of them is no file of chess data.
    pub fn serving(sources: &[Source]) -> Result<Self, TrainError> {
        let mut layout = Layout::Classic;
        for source in sources {
            let header = open::<Position>(source, None)?.header;
            if header.recipe.get("armies") != Some(&Armies::default().to_string()) {
                layout = Layout::Essences;
            }
        }
        Ok(Self(layout))
    }
}

impl Encoder for ChessEncoder {
    type Game = Position;
    type Packed = PackedBoard;

    fn layout(&self) -> &'static str {
        self.0.name()
    }

    fn extends(&self, layout: &str) -> bool {
        Layout::named(layout).is_some_and(|other| other.experts() <= self.0.experts())
    }

    /// A piece's squares share what it is worth anywhere, and an essence starts from Classic.
    fn inputs(&self) -> Vec<Vec<Tie>> {
        let ties = |input: usize| {
            let parent = Layout::classic_input(input);
            parent.map(Tie::Parent).into_iter().chain([Tie::Group(input / SQUARES)]).collect()
        };
        (0..self.0.inputs()).map(ties).collect()
    }

    /// An expert's buckets share its opinion, and each expert starts from Classic.
    fn heads(&self) -> Vec<Vec<Tie>> {
        let ties = |head: usize| {
            let parent = (head >= BUCKETS).then_some(Tie::Parent(head % BUCKETS));
            parent.into_iter().chain([Tie::Group(head / BUCKETS)]).collect()
        };
        (0..self.0.heads()).map(ties).collect()
    }

    fn pack(&self, position: &Position, best: Option<Move>) -> Option<PackedBoard> {
        let board = position.board();
        if !is_quiet(position, best) || board.occupied().count() > MOST_PIECES {
            return None;
        }
        let mut pieces = [0; MOST_PIECES / 2];
        for (place, square) in board.occupied().into_iter().enumerate() {
            pieces[place / 2] |= (board.piece_at(square)?.index() as u8) << (place % 2 * 4);
        }
        let sides = [board.turn(), !board.turn()];
        let orientations = sides.map(|side| Layout::orientation(side, board.king(side)) as u8);
        let lineup = self.0.lineup(position.variant().armies())?;
        Some(PackedBoard {
            occupied: board.occupied().0.to_le_bytes(),
            pieces,
            lineup,
            orientations,
        })
    }

    /// The layout already folds the board's one symmetry.
    fn encode(&self, packed: &PackedBoard, _random: u64, encoding: &mut Encoding) {
        let occupied = Bitboard(u64::from_le_bytes(packed.occupied));
        let [ours, theirs] = packed.orientations.map(u16::from);
        let mover = Color::ALL[usize::from(ours > 0b111)];
        let first_inputs = packed.lineup.first_inputs(mover);
        let mut pieces = u128::from_le_bytes(packed.pieces);
        let mut inputs = [0; MOST_ACTIVE];
        for (square, input) in occupied.into_iter().zip(&mut inputs) {
            *input = first_inputs[pieces as usize % Piece::INDICES] | square.index() as u16;
            pieces >>= 4;
        }
        let count = occupied.count();
        for (list, flip) in encoding.inputs.iter_mut().zip([ours, theirs | Layout::OTHER_SIDE]) {
            // All are copied and the rest cut off, which takes a few vectors and no branch.
            *list = ArrayVec::from(inputs.map(|input| input ^ flip));
            list.truncate(count);
        }
        let slots = packed.lineup.slots();
        for expert in (0..EXPERTS).filter(|&expert| slots[expert] > 0) {
            let share = slots[expert] as f32 / Lineup::SLOTS as f32;
            encoding.heads.push((Layout::head(expert, count), share));
        }
    }
}

#[cfg(test)]
mod tests {
    use torre_chess::{PieceSet, Rules, Variant};
    use torre_engine::{Options, Playable};
    use torre_game::mix_seed;
    use torre_nnue::{Network, Weights};

    use super::*;

    #[test]
    fn the_trainer_sees_a_position_as_the_engine_does() {
        let layout = Layout::Essences;
        let mut noise = (0..).map(|count| (mix_seed(1, count) % 200) as f32 - 90.0);
        let mut weights = Weights::zero(layout.inputs(), 32, layout.heads());
        for input in 0..=layout.inputs() {
            weights.row_mut(input).fill_with(|| noise.next().unwrap() / 500.0);
        }
        (0..layout.heads())
            .for_each(|head| weights.head_mut(head).fill_with(|| noise.next().unwrap()));
        let network = Network::quantise(layout.name(), &weights).unwrap();
        let (weights, file) = (network.weights(), tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&file, network.to_bytes()).unwrap();
        let mut options = Options::default();
        options.set("AI", "Ensemble").unwrap();
        options.set("EvalFile", file.path().to_str().unwrap()).unwrap();

        let armies = Armies::parse("RCBR/CBRC", &PieceSet::default()).unwrap();
        let variant = Variant::new(Rules::Plain, armies, false).unwrap();
        for fen in ["1k1r4/pq6/1b5n/8/8/2N5/5PB1/4R1K1 w", "6k1/5p2/2n5/8/8/1B6/P7/3R2K1 b"] {
            let position = Position::from_fen(&format!("{fen} - - 0 1"), &variant).unwrap();
            let encoder = ChessEncoder::new(layout);
            let packed = encoder.pack(&position, None);
            let mut encoding = Encoding::default();
            encoder.encode(&packed.unwrap(), 0, &mut encoding);
            let active = encoding.inputs.each_ref().map(|inputs| &inputs[..]);
            let opinions = encoding
                .heads
                .iter()
                .map(|&(head, share)| f64::from(share) * weights.evaluate(active, head));
            let played = position.evaluator(&options)(&position);
            assert!((opinions.sum::<f64>() - f64::from(played)).abs() < 1.5, "{fen}");
        }
    }
}
