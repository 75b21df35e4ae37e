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
    #[inline(always)]
    fn score(&mut self, score: impl Fn(Move) -> i32) {
        self.keys.clear();
        // `extend` would not be inlined into the copy for the CPU.
        for (place, &mv) in self.moves.iter().enumerate() {
            self.keys.push(score(mv) << PLACE_BITS | place as i32);
        }
    }

    /// Removes the best move, and gives it with its score.
    #[inline(always)]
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
}

pub(super) struct Picker {
    stage: Stage,
    hash_move: Move,
    killer: Move,
    /// A capture that loses material on one of these squares waits until after the quiet moves.
    threats: Threats,
    /// By role, where a piece would give check.
    checks: [Bitboard; 6],
    wants_quiet: bool,
    losing_given: usize,
}

impl Picker {
    #[inline(always)]
    pub(super) fn for_all_moves(
        hash_move: Move,
        killer: Move,
        threats: Threats,
        checks: [Bitboard; 6],
    ) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            threats,
            checks,
            wants_quiet: true,
            losing_given: 0,
        }
    }

    #[inline(always)]
    pub(super) fn for_evasions(hash_move: Move) -> Self {
        Self::for_all_moves(hash_move, Move::NONE, Threats::default(), [Bitboard::EMPTY; _])
    }

    #[inline(always)]
    pub(super) fn for_noisy_moves(board: &Board, hash_move: Move) -> Self {
        let hash_move = if board.is_noisy(hash_move) { hash_move } else { Move::NONE };
        Self { wants_quiet: false, ..Self::for_evasions(hash_move) }
    }

    /// Moves on to `next` if the picker is at `stage`, and says whether it was.
    #[inline(always)]
    fn leaves(&mut self, stage: Stage, next: Stage) -> bool {
        let is_there = self.stage == stage;
        if is_there {
            self.stage = next;
        }
        is_there
    }

    /// Whether the last move given was a capture that is known to lose little or nothing.
    #[inline(always)]
    pub(super) fn gave_sound_capture(&self) -> bool {
        self.stage == Stage::Noisy
    }

    /// Whether the piece that `mv` moves would attack the king. It misses discovered checks.
    #[inline(always)]
    pub(super) fn is_check(&self, board: &Board, mv: Move) -> bool {
        self.checks[board.moved_piece(mv).role().index()].contains(mv.to())
    }

    #[inline(always)]
    pub(super) fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }
}

impl ChessSearch {
    /// The likeliest legal move that `picker` has not given yet.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        context: &Context<'_>,
        picker: &mut Picker,
        ply: usize,
    ) -> Option<Move> {
        let mv = self.advance(context, picker, ply)?;
        // Memory is slow, so the move's entry is asked for before the move is even judged.
        context.table.prefetch(self.line.board(ply).likely_key_after(mv));
        Some(mv)
    }

    /// Each stage that has no move falls through to the next.
    #[inline(always)]
    fn advance(&mut self, context: &Context<'_>, picker: &mut Picker, ply: usize) -> Option<Move> {
        if picker.leaves(Stage::HashMove, Stage::GenerateNoisy)
            && self.is_legal(ply, picker.hash_move)
        {
            return Some(picker.hash_move);
        }
        if picker.leaves(Stage::GenerateNoisy, Stage::Noisy) {
            if picker.wants_quiet {
                self.histories.quiet_view(&self.line, ply).prefetch();
            }
            self.generate_noisy(context, ply);
        }
        if picker.stage == Stage::Noisy {
            if let Some(mv) = self.next_noisy(picker, ply) {
                return Some(mv);
            }
            picker.stage = Stage::Killer;
        }
        if picker.wants_quiet
            && let Some(mv) = self.next_quiet(picker, ply)
        {
            return Some(mv);
        }
        picker.losing_given += 1;
        self.lists[ply].losing.get(picker.losing_given - 1).copied()
    }

    #[inline(always)]
    fn next_quiet(&mut self, picker: &mut Picker, ply: usize) -> Option<Move> {
        if picker.leaves(Stage::Killer, Stage::GenerateQuiet)
            && picker.killer != picker.hash_move
            && !self.line.board(ply).is_noisy(picker.killer)
            && self.is_legal(ply, picker.killer)
        {
            return Some(picker.killer);
        }
        if picker.leaves(Stage::GenerateQuiet, Stage::Quiet) {
            self.generate_quiet(ply, picker);
        }
        loop {
            let (mv, _) = self.lists[ply].take_best()?;
            if mv != picker.hash_move && mv != picker.killer {
                return Some(mv);
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_legal(&self, ply: usize, mv: Move) -> bool {
        mv != Move::NONE && self.mover().is_legal(self.line.board(ply), mv)
    }

    #[inline(always)]
    fn next_noisy(&mut self, picker: &Picker, ply: usize) -> Option<Move> {
        loop {
            let (mv, score) = self.lists[ply].take_best()?;
            if mv == picker.hash_move {
                continue;
            }
            let allowance = self.tuning.capture_loss_allowance * score / ONE;
            let may_lose = picker.threats.all.contains(mv.to());
            if !may_lose || self.mover().see_at_least(self.line.board(ply), mv, -allowance) {
                return Some(mv);
            }
            self.lists[ply].losing.push(mv);
        }
    }

    /// The most valuable victim comes first, then the best history, then the least attacker.
    #[inline(always)]
    fn generate_noisy(&mut self, context: &Context<'_>, ply: usize) {
        let (board, lists) = (self.line.board(ply), &mut self.lists[ply]);
        lists.moves.clear();
        lists.losing.clear();
        self.variant.mover().push_noisy(board, &mut lists.moves);
        for &mv in &lists.moves {
            context.table.prefetch(board.likely_key_after(mv));
        }
        let values = &self.values;
        lists.score(
            #[inline(always)]
            |mv| {
                let value = |role| values[Piece::new(board.turn(), role).index()];
                let special = match mv.promotion() {
                    _ if mv.is_plain() => 0,
                    None => value(Role::Pawn),
                    Some(Role::Queen) => value(Role::Queen),
                    Some(_) => -value(Role::Queen),
                };
                let gain = values[board.index_at(mv.to())] + special;
                self.tuning.victim_order * gain + self.histories.noisy(board, mv)
                    - board.index_at(mv.from()) as i32
            },
        );
    }

    /// The best history comes first, with credit for a safe check and for leaving a cheaper
    /// piece's attack.
    #[inline(always)]
    fn generate_quiet(&mut self, ply: usize, picker: &Picker) {
        let threats = &picker.threats;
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
        lists.score(
            #[inline(always)]
            |mv| {
                let danger = dangers[board.index_at(mv.from())];
                let escape =
                    i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
                let is_safe_check = picker.is_check(board, mv) & !threats.all.contains(mv.to());
                histories.order(tuning, mv)
                    + tuning.check_bonus * i32::from(is_safe_check)
                    + tuning.escape_bonus * escape
                    + tuning.countermove_bonus * i32::from(mv == countermove)
            },
        );
    }
}
