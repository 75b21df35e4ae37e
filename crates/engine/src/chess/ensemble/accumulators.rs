//! The accumulators of the line that is being searched.
//!
//! The search never says which moves it makes. Each ply's accumulators are tagged with their
//! board's key, and are brought up to date from the difference between two boards. So every kind
//! of move is handled alike.

use std::array;

use arrayvec::ArrayVec;
use torre_chess::{Bitboard, Board, Color, Piece, Role, Square};
use torre_nnue::{Block, InputLayer, Kernels, MOST_ACTIVE};

use super::layout::{Layout, Lineup, Perspective};

/// How one side sees the pieces.
#[derive(Clone, Copy)]
struct View<'a> {
    first_inputs: &'a [u16; Piece::INDICES],
    first_of_bucket: u16,
    orientation: u16,
}

impl View<'_> {
    #[inline(always)]
    fn input(self, board: &Board, square: Square) -> u16 {
        let piece = board.piece_at(square).map_or(0, Piece::index);
        self.first_of_bucket + self.first_inputs[piece] + (square.index() as u16 ^ self.orientation)
    }

    #[inline(always)]
    fn inputs(self, board: &Board, squares: Bitboard) -> ArrayVec<u16, MOST_ACTIVE> {
        let mut inputs = ArrayVec::new();
        for square in squares {
            inputs.push(self.input(board, square));
        }
        inputs
    }
}

/// The pieces that one board has lost and another gained.
#[derive(Clone, Copy)]
struct Change<'a> {
    old: &'a Board,
    new: &'a Board,
    removed: Bitboard,
    added: Bitboard,
}

impl<'a> Change<'a> {
    #[inline(always)]
    fn between(old: &'a Board, new: &'a Board) -> Self {
        let mut changed = old.by_color(Color::White) ^ new.by_color(Color::White);
        for role in Role::ALL {
            changed |= old.by_role(role) ^ new.by_role(role);
        }
        Self { old, new, removed: changed & old.occupied(), added: changed & new.occupied() }
    }

    #[inline(always)]
    fn apply(
        self,
        kernels: impl Kernels,
        layer: &InputLayer,
        view: View<'_>,
        from: &[Block],
        to: &mut [Block],
    ) {
        let Self { old, new, removed, added } = self;
        match (added.count(), removed.count()) {
            (1, 1) => {
                let (added, removed) =
                    (view.input(new, added.lowest()), view.input(old, removed.lowest()));
                layer.update(kernels, from, to, [added], [removed]);
            }
            (1, 2) => {
                let removed =
                    [view.input(old, removed.lowest()), view.input(old, removed.highest())];
                layer.update(kernels, from, to, [view.input(new, added.lowest())], removed);
            }
            _ => layer.update_many(
                kernels,
                from,
                to,
                &view.inputs(new, added),
                &view.inputs(old, removed),
            ),
        }
    }
}

/// The last accumulator that was made afresh for one side in one perspective. The next is usually
/// a few pieces away from it.
#[derive(Clone)]
struct RefreshCache {
    board: Option<Board>,
    accumulator: Vec<Block>,
}

impl RefreshCache {
    #[inline(always)]
    fn refresh(
        &mut self,
        kernels: impl Kernels,
        layer: &InputLayer,
        view: View<'_>,
        board: &Board,
        to: &mut [Block],
    ) {
        let change = match &self.board {
            Some(old) => Change::between(old, board),
            None => {
                Change { old: board, new: board, removed: Bitboard::EMPTY, added: board.occupied() }
            }
        };
        change.apply(kernels, layer, view, &self.accumulator, to);
        self.accumulator.copy_from_slice(to);
        self.board = Some(*board);
    }
}

pub(super) struct Accumulators {
    /// The blocks of one side's accumulator.
    width: usize,
    /// For each ply, White's accumulator and then Black's.
    blocks: Vec<Block>,
    keys: Vec<Option<u64>>,
    first_inputs: [[u16; Piece::INDICES]; 2],
    bucket_inputs: u16,
    /// By side and the square of its king.
    perspectives: [[Perspective; 64]; 2],
    /// By side, king bucket and the half of the board that the king is on.
    refresh_caches: [Vec<[RefreshCache; 2]>; 2],
}

impl Accumulators {
    pub(super) fn new(layer: &InputLayer, layout: Layout, lineup: Lineup) -> Self {
        let first_inputs = Color::ALL.map(|side| layout.first_inputs(lineup, side));
        let empty = || RefreshCache { board: None, accumulator: layer.bias().to_vec() };
        let refresh_caches = Color::ALL.map(|_| vec![[empty(), empty()]; layout.kings().count()]);
        Self {
            width: layer.bias().len(),
            blocks: Vec::new(),
            keys: Vec::new(),
            first_inputs,
            bucket_inputs: layout.bucket_inputs() as u16,
            perspectives: Color::ALL.map(|side| {
                array::from_fn(|king| layout.perspective(side, Bitboard(1 << king).lowest()))
            }),
            refresh_caches,
        }
    }

    /// White's and Black's accumulators for the last board of `line`, which must not be empty.
    #[inline(always)]
    pub(super) fn of(
        &mut self,
        kernels: impl Kernels,
        layer: &InputLayer,
        line: &[Board],
    ) -> [&[Block]; 2] {
        let last = line.len() - 1;
        if self.keys.get(last) != Some(&Some(line[last].key())) {
            self.update(kernels, layer, line);
        }
        let (white, black) = self.blocks[last * 2 * self.width..].split_at(self.width);
        [white, &black[..self.width]]
    }

    /// Brings them up to date.
    #[inline(always)]
    fn update(&mut self, kernels: impl Kernels, layer: &InputLayer, line: &[Board]) {
        if self.keys.len() < line.len() {
            self.keys.resize(line.len(), None);
            self.blocks.resize(line.len() * 2 * self.width, Block::default());
        }
        let last = line.len() - 1;
        let mut known = (0..line.len()).rfind(|&ply| self.keys[ply] == Some(line[ply].key()));
        // The parent is filled in on the way, since its other children will want it too.
        for ply in known.map_or(0, |ply| ply + 1).max(last.saturating_sub(1))..line.len() {
            self.fill(kernels, layer, line, known, ply);
            known = Some(ply);
        }
    }

    #[inline(always)]
    fn fill(
        &mut self,
        kernels: impl Kernels,
        layer: &InputLayer,
        line: &[Board],
        known: Option<usize>,
        ply: usize,
    ) {
        let (board, width) = (&line[ply], self.width);
        let (earlier, own) = self.blocks.split_at_mut(ply * 2 * width);
        let change = Change::between(&line[known.unwrap_or(ply)], board);
        for side in Color::ALL {
            let perspectives = &self.perspectives[side.index()];
            let perspective = perspectives[board.king(side).index()];
            let Perspective { orientation, bucket } = perspective;
            let view = View {
                first_inputs: &self.first_inputs[side.index()],
                first_of_bucket: u16::from(bucket) * self.bucket_inputs,
                orientation: orientation.into(),
            };
            let to = &mut own[side.index() * width..][..width];
            match known {
                Some(known) if perspectives[change.old.king(side).index()] == perspective => {
                    change.apply(
                        kernels,
                        layer,
                        view,
                        &earlier[(2 * known + side.index()) * width..],
                        to,
                    );
                }
                _ => {
                    let halves = &mut self.refresh_caches[side.index()][usize::from(bucket)];
                    halves[usize::from(orientation & 1)].refresh(kernels, layer, view, board, to);
                }
            }
        }
        self.keys[ply] = Some(board.key());
    }
}
