//! Chess positions as the inputs of the `Ensemble`'s network.

use arrayvec::ArrayVec;
use torre_arena::{Chess, Discipline};
use torre_chess::{Armies, Bitboard, Color, Move, Piece, Position, Square};
use torre_engine::ensemble::{EXPERTS, Layout, Lineup, SQUARES};
use torre_games::Setup;
use torre_nnue::{MOST_ACTIVE, Network};

use super::{donors, is_quiet};
use crate::corpus::open;
use crate::{Encoder, Encoding, Lineage, Source, Tie, TrainError};

/// The most pieces that a packed position holds.
const MOST_PIECES: usize = 32;

/// The encoder of one of the `Ensemble`'s layouts. It drops positions that are not quiet, and
/// those whose armies the layout does not serve.
#[derive(Clone, Debug)]
pub struct ChessEncoder {
    layout: Layout,
    name: String,
    /// Those that the layout was chosen for, if they come from a piece file.
    armies: Armies,
}

/// A chess position in 28 bytes.
#[derive(Clone, Copy, Debug)]
pub struct PackedBoard {
    occupied: [u8; 8],
    /// Four bits for each piece, from the lowest square: its [`Piece::index`].
    pieces: [u8; MOST_PIECES / 2],
    lineup: Lineup,
    /// White's and Black's, and in the first's top bit whether Black is to move.
    kings: [u8; 2],
}

impl PackedBoard {
    const BLACK_TO_MOVE: u8 = 0x80;

    #[inline(always)]
    fn turn(&self) -> Color {
        Color::ALL[usize::from(self.kings[0] >= Self::BLACK_TO_MOVE)]
    }

    #[inline(always)]
    fn king(&self, color: Color) -> Square {
        let index = usize::from(self.kings[color.index()]);
        Square::new(index % 8, index / 8 % 8)
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(self.occupied))
    }
}

impl ChessEncoder {
    /// The encoder of `layout`.
    pub fn new(layout: Layout) -> Self {
        Self { layout, name: layout.to_string(), armies: Armies::default() }
    }

    /// The encoder of the smallest layout that serves every game of `chess`.
    ///
    /// # Errors
    /// If its armies are drawn from a piece file, since a network knows two such armies at most.
    pub fn for_games(chess: &Chess) -> Result<Self, TrainError> {
        match chess.armies() {
            Some(armies) => {
                Ok(Self { armies: armies.clone(), ..Self::new(Layout::serving(armies)) })
            }
            None if chess.conditions().contains_key("pieces") => Err(TrainError::Usage(
                "a network for a piece file knows one pair of armies, so name them with --armies"
                    .into(),
            )),
            None => Ok(Self::new(Layout::ESSENCES)),
        }
    }

    /// The encoder of the smallest layout that serves all of `sources`.
    ///
    /// # Errors
    /// If one of them is no file of chess data, or no one network can learn from them all.
    pub fn serving(sources: &[Source]) -> Result<Self, TrainError> {
        let mut encoder: Option<Self> = None;
        for source in sources {
            let facts = open::<Position>(source, None)?.header.recipe;
            let own = if facts.contains_key("armies") {
                let chess = Chess::set_up(&Setup::default().with_facts(&facts), None);
                Self::for_games(&chess.map_err(TrainError::at(&source.path))?)?
            } else {
                Self::new(Layout::ESSENCES)
            };
            encoder = Some(match encoder {
                Some(known) if known.layout == own.layout => known,
                Some(known) if known.layout.is_built_in() && own.layout.is_built_in() => {
                    Self::new(Layout::ESSENCES)
                }
                Some(_) => {
                    let cause = "holds games of other armies than the files before it";
                    return Err(TrainError::at(&source.path)(cause));
                }
                None => own,
            });
        }
        Ok(encoder.unwrap_or_else(|| Self::new(Layout::CLASSIC)))
    }

    /// The layout.
    pub fn shape(&self) -> Layout {
        self.layout
    }

    /// The same with the buckets of `start`, if that is a chess network. It loses none of the
    /// built-in experts that `start` has, unless it `gains_layers`.
    pub fn following(self, start: &Network, gains_layers: bool) -> Self {
        let Some(old) = Layout::named(start.layout()) else { return self };
        let keeps_experts = old.is_built_in() && self.layout == Layout::CLASSIC && !gains_layers;
        let layout = if keeps_experts { old } else { old.with_experts_of(self.layout) };
        self.reshaped(layout)
    }

    /// The same for `layout`, which has other buckets.
    pub fn reshaped(self, layout: Layout) -> Self {
        Self { layout, name: layout.to_string(), ..self }
    }
}

impl Encoder for ChessEncoder {
    type Game = Position;
    type Packed = PackedBoard;

    fn layout(&self) -> &str {
        &self.name
    }

    fn lineage(&self, layout: &str) -> Option<Lineage> {
        let (new, old) = (self.layout, Layout::named(layout)?);
        let like = |input| new.like_input(input, old);
        let (inputs, heads) = match (new.is_built_in(), old.is_built_in()) {
            (true, false) => return None,
            (false, true) => (donors::inputs(&self.armies, new, old)?, new.output_buckets()),
            _ => ((0..new.inputs()).map(like).collect(), new.heads()),
        };
        let heads = (0..new.heads()).map(|head| new.like_head(head % heads, old)).collect();
        Some(Lineage { inputs, heads })
    }

    fn suits_layers(&self) -> bool {
        self.layout.experts() == 1
    }

    /// A piece's squares share what it is worth anywhere, its king buckets share what it is worth
    /// on each square, and an essence starts from Classic.
    fn inputs(&self) -> Vec<Vec<Tie>> {
        let (layout, in_bucket) = (self.layout, self.layout.bucket_inputs());
        let ties = |input: usize| {
            let (within, kinds) = (input % in_bucket, in_bucket / SQUARES);
            let parent = layout.parent_input(input).map(Tie::Parent);
            let twins = (layout.kings().count() > 1).then_some(Tie::Twins(kinds + within));
            [parent, Some(Tie::Group(within / SQUARES)), twins].into_iter().flatten().collect()
        };
        (0..layout.inputs()).map(ties).collect()
    }

    /// An expert's buckets share its opinion, and each expert starts from Classic.
    fn heads(&self) -> Vec<Vec<Tie>> {
        let buckets = self.layout.output_buckets();
        let ties = |head: usize| {
            let parent = (head >= buckets).then_some(Tie::Parent(head % buckets));
            parent.into_iter().chain([Tie::Twins(head / buckets)]).collect()
        };
        (0..self.layout.heads()).map(ties).collect()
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
        let mut kings = Color::ALL.map(|color| board.king(color).index() as u8);
        kings[0] |= PackedBoard::BLACK_TO_MOVE * board.turn().index() as u8;
        let lineup = self.layout.lineup(position.variant().armies())?;
        Some(PackedBoard { occupied: board.occupied().0.to_le_bytes(), pieces, lineup, kings })
    }

    fn cluster(&self, packed: &PackedBoard) -> u32 {
        let [white, black] =
            Color::ALL.map(|side| self.layout.perspective(side, packed.king(side)).bucket);
        let head = self.layout.head(0, packed.occupied().count()) as u8;
        u32::from_be_bytes([0, white.min(black), white.max(black), head])
    }

    /// The layout already folds the board's one symmetry.
    #[inline(always)]
    fn encode(&self, packed: &PackedBoard, _random: u64, encoding: &mut Encoding) {
        let (occupied, mover) = (packed.occupied(), packed.turn());
        let first_inputs = self.layout.first_inputs(packed.lineup, mover);
        let mut pieces = u128::from_le_bytes(packed.pieces);
        let mut inputs = [0; MOST_ACTIVE];
        for (square, input) in occupied.into_iter().zip(&mut inputs) {
            *input = first_inputs[pieces as usize % Piece::INDICES] | square.index() as u16;
            pieces >>= 4;
        }
        let count = occupied.count();
        let sides = [(mover, 0), (!mover, Layout::OTHER_SIDE)];
        for (list, (side, owners)) in encoding.inputs.iter_mut().zip(sides) {
            let perspective = self.layout.perspective(side, packed.king(side));
            let flip = u16::from(perspective.orientation) | owners;
            let first = u16::from(perspective.bucket) * self.layout.bucket_inputs() as u16;
            // All are copied and the rest cut off, which takes a few vectors and no branch.
            *list = ArrayVec::from(inputs.map(|input| first + (input ^ flip)));
            list.truncate(count);
        }
        let slots = packed.lineup.slots();
        for expert in (0..EXPERTS).filter(|&expert| slots[expert] > 0) {
            let share = slots[expert] as f32 / Lineup::SLOTS as f32;
            encoding.heads.push((self.layout.head(expert, count), share));
        }
    }
}

#[cfg(test)]
mod tests {
    use torre_chess::{PieceSet, Rules, Variant};
    use torre_engine::{Options, Playable};
    use torre_game::mix_seed;
    use torre_nnue::Weights;

    use super::*;

    #[test]
    fn the_trainer_sees_a_position_as_the_engine_does() {
        let kings = torre_engine::ensemble::KingBuckets::usual(4).unwrap();
        let layout = Layout::ESSENCES.with_kings(kings).with_output_buckets(5).unwrap();
        let mut noise = (0..).map(|count| (mix_seed(1, count) % 200) as f32 - 90.0);
        let mut weights = Weights::zero(layout.inputs(), 32, layout.heads());
        for input in 0..=layout.inputs() {
            weights.row_mut(input).fill_with(|| noise.next().unwrap() / 500.0);
        }
        (0..layout.heads())
            .for_each(|head| weights.head_mut(head).fill_with(|| noise.next().unwrap()));
        let network = Network::quantise(&layout.to_string(), &weights).unwrap();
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
