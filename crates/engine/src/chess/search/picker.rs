//! Move ordering. Moves are generated and sorted in stages, since most nodes need only a few.

use torre_chess::movement::Threats;
use torre_chess::{Bitboard, Board, Move, Piece, Role};

use super::ChessSearch;
use super::parameters::ONE;
use crate::alpha_beta::Context;

/// A sort key has a move's score above, and its place in the list in these low bits.
const PLACE_BITS: u32 = 11;
const PLACE: i32 = (1 << PLACE_BITS) - 1;

/// One ply's moves that are waiting to be tried.
#[derive(Clone, Default)]
pub(super) struct MoveLists {
    moves: Vec<Move>,
    keys: Vec<i32>,
    losing: Vec<Move>,
}

impl MoveLists {
    #[inline]
    fn score(&mut self, score: impl Fn(Move) -> i32) {
        self.keys.clear();
        let keyed = self
            .moves
            .iter()
            .enumerate()
            .map(|(place, &mv)| score(mv) << PLACE_BITS | place as i32);
        self.keys.extend(keyed);
    }

    /// Removes the best move, and gives it with its score.
    #[inline]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        let best = self.keys.iter().fold(i32::MIN, |best, &key| best.max(key));
        let last = self.keys.pop()?;
        let place = best & PLACE;
        if let Some(hole) = self.keys.get_mut(place as usize) {
            *hole = last & !PLACE | place;
        }
        Some((self.moves.swap_remove(place as usize), best >> PLACE_BITS))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    Noisy,
    Killer,
    GenerateQuiet,
    Quiet,
    Losing(usize),
}

pub(super) struct Picker {
    stage: Stage,
    hash_move: Move,
    killer: Move,
    threats: Threats,
    wants_quiet: bool,
    /// Whether captures that lose material wait until after the quiet moves.
    defers_losing: bool,
}

impl Picker {
    #[inline]
    pub(super) fn for_all_moves(hash_move: Move, killer: Move, threats: Threats) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            threats,
            wants_quiet: true,
            defers_losing: true,
        }
    }

    #[inline]
    pub(super) fn for_noisy_moves(board: &Board, hash_move: Move) -> Self {
        let hash_move = if board.is_noisy(hash_move) { hash_move } else { Move::NONE };
        Self {
            wants_quiet: false,
            defers_losing: false,
            ..Self::for_all_moves(hash_move, Move::NONE, Threats::default())
        }
    }

    #[inline]
    pub(super) fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }
}

impl ChessSearch {
    /// The likeliest legal move that `picker` has not given yet.
    #[inline]
    pub(super) fn next_move(
        &mut self,
        context: &Context<'_>,
        picker: &mut Picker,
        ply: usize,
    ) -> Option<Move> {
        loop {
            let (found, next) = match picker.stage {
                Stage::HashMove => (self.if_legal(ply, picker.hash_move), Stage::GenerateNoisy),
                Stage::GenerateNoisy => {
                    self.generate_noisy(ply);
                    (None, Stage::Noisy)
                }
                Stage::Noisy => match self.next_noisy(picker, ply) {
                    None => (None, Stage::Killer),
                    found => (found, Stage::Noisy),
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet if !picker.wants_quiet => {
                    (None, Stage::Losing(0))
                }
                Stage::Killer => {
                    if picker.killer == picker.hash_move
                        || self.line.board(ply).is_noisy(picker.killer)
                    {
                        picker.killer = Move::NONE;
                    }
                    (self.if_legal(ply, picker.killer), Stage::GenerateQuiet)
                }
                Stage::GenerateQuiet => {
                    self.generate_quiet(ply, &picker.threats);
                    (None, Stage::Quiet)
                }
                Stage::Quiet => match self.lists[ply].take_best() {
                    Some((mv, _)) => (
                        (mv != picker.hash_move && mv != picker.killer).then_some(mv),
                        Stage::Quiet,
                    ),
                    None => (None, Stage::Losing(0)),
                },
                Stage::Losing(place) => {
                    (Some(*self.lists[ply].losing.get(place)?), Stage::Losing(place + 1))
                }
            };
            picker.stage = next;
            if let Some(mv) = found {
                // Memory is slow, so the move's entry is asked for before the move is even judged.
                context.table.prefetch(self.line.board(ply).likely_key_after(mv));
                return found;
            }
        }
    }

    #[inline]
    fn if_legal(&self, ply: usize, mv: Move) -> Option<Move> {
        (mv != Move::NONE && self.mover().is_legal(self.line.board(ply), mv)).then_some(mv)
    }

    #[inline]
    fn next_noisy(&mut self, picker: &Picker, ply: usize) -> Option<Move> {
        loop {
            let (mv, score) = self.lists[ply].take_best()?;
            if mv == picker.hash_move {
                continue;
            }
            let allowance = self.tuning.capture_loss_allowance * score / ONE;
            if !picker.defers_losing
                || self.mover().wins_at_least(self.line.board(ply), mv, -allowance)
            {
                return Some(mv);
            }
            self.lists[ply].losing.push(mv);
        }
    }

    /// The most valuable victim comes first, then the best history, then the least attacker.
    fn generate_noisy(&mut self, ply: usize) {
        let (board, lists) = (self.line.board(ply), &mut self.lists[ply]);
        lists.moves.clear();
        lists.losing.clear();
        self.variant.mover().push_noisy(board, &mut lists.moves);
        let (ours, theirs) =
            (&self.values[board.turn().index()], &self.values[(!board.turn()).index()]);
        lists.score(|mv| {
            let promotion = match mv.promotion() {
                None => 0,
                Some(Role::Queen) => ours[Role::Queen.index()],
                Some(_) => -ours[Role::Queen.index()],
            };
            let gain = board.captured(mv).map_or(0, |victim| theirs[victim.index()]) + promotion;
            self.tuning.victim_order * gain + self.histories.noisy(board, mv)
                - board.moved_piece(mv).role().index() as i32
        });
    }

    /// The best history comes first, with credit for leaving a cheaper piece's attack.
    fn generate_quiet(&mut self, ply: usize, threats: &Threats) {
        let (board, lists, tuning) = (self.line.board(ply), &mut self.lists[ply], &self.tuning);
        lists.moves.clear();
        self.variant.mover().push_quiet(board, &mut lists.moves);
        let mut dangers = [Bitboard::EMPTY; Piece::INDICES];
        for (role, danger) in [
            (Role::Knight, threats.by_pawns),
            (Role::Bishop, threats.by_pawns),
            (Role::Rook, threats.by_minors),
            (Role::Queen, threats.by_rooks),
        ] {
            dangers[Piece::new(board.turn(), role).index()] = danger;
        }
        let histories = self.histories.quiet_view(&self.line, ply);
        let countermove = self.histories.countermove(&self.line, ply);
        lists.score(|mv| {
            let danger = dangers[board.moved_piece(mv).index()];
            let escape =
                i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
            histories.of(mv)
                + tuning.escape_bonus * escape
                + tuning.countermove_bonus * i32::from(mv == countermove)
        });
    }
}
