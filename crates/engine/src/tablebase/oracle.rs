//! What one search thread asks of the tables, and when their answer is true.

use std::sync::Arc;

use torre_chess::{Board, Color, Move, Position, Role, Rules, Variant};
use torre_game::{Game, History};

use super::{Fate, Probe};
use crate::alpha_beta::value::{DRAW, tablebase_win_at};

/// Answers kept, since a search meets the same few endings again and again.
const REMEMBERED: usize = 1 << 14;

/// One thread's access to the tables, in the values of the search.
pub(crate) struct Oracle {
    tables: Arc<dyn Probe>,
    most_pieces: usize,
    /// The pieces that do not behave as the tables assume.
    strangers: Vec<(Color, Role)>,
    answers: Vec<(u64, Option<Fate>)>,
    root: Vec<(Move, i32)>,
}

impl Oracle {
    pub(crate) fn new(tables: Arc<dyn Probe>) -> Self {
        let (most_pieces, answers) = (tables.most_pieces(), vec![(0, None); REMEMBERED]);
        Self { tables, most_pieces, strangers: Vec::new(), answers, root: Vec::new() }
    }

    /// Gets ready for a search of the current position of `history`.
    pub(crate) fn prepare(&mut self, history: &History<Position>) {
        self.strangers = strangers(history.current().variant());
        self.root = self.value_root(history).unwrap_or_default();
    }

    /// The value of `board` at `ply`. Tables are asked only just after a capture or a pawn move,
    /// where the fifty-move count cannot change their answer.
    #[inline]
    pub(crate) fn value(&mut self, board: &Board, ply: usize) -> Option<i32> {
        if board.halfmove_clock() > 0 || !self.covers(board) {
            return None;
        }
        let answer = &mut self.answers[board.key() as usize % REMEMBERED];
        if answer.0 != board.key() {
            *answer = (board.key(), self.tables.fate(board));
        }
        answer.1.map(|fate| value_of(fate, ply))
    }

    /// The value of a move at the root, if the tables know that of every move.
    pub(crate) fn root_value(&self, mv: Move) -> Option<i32> {
        self.root.iter().find(|(known, _)| *known == mv).map(|&(_, value)| value)
    }

    fn covers(&self, board: &Board) -> bool {
        board.occupied().count() <= self.most_pieces
            && board.castling_rooks().is_empty()
            && self.strangers.iter().all(|&(color, role)| board.pieces(color, role).is_empty())
    }

    /// The sooner a win resets the fifty-move count the more it is worth, so the winner always
    /// makes progress and the loser holds out.
    fn value_root(&self, history: &History<Position>) -> Option<Vec<(Move, i32)>> {
        let root = Some(history.current()).filter(|root| self.covers(root.board()))?;
        let earlier = [history.earlier(), std::slice::from_ref(root)].concat();
        let value = |mv| {
            let next = root.after(mv);
            if let Some(outcome) = next.outcome(&earlier) {
                return Some(outcome.winner.map_or(DRAW, |_| tablebase_win_at(0)));
            }
            let (fate, distance) = self.tables.fate_and_distance(next.board())?;
            let plies = if next.board().halfmove_clock() == 0 { 1 } else { 1 + distance };
            Some(-value_of(fate, plies))
        };
        root.legal_moves().into_iter().map(|mv| Some((mv, value(mv)?))).collect()
    }
}

/// A result that the fifty-move rule undoes is a draw, but the better side may yet get its chance.
fn value_of(fate: Fate, plies: usize) -> i32 {
    match fate {
        Fate::Loss => -tablebase_win_at(plies),
        Fate::SavedLoss => DRAW - 1,
        Fate::Draw => DRAW,
        Fate::SpoiltWin => DRAW + 1,
        Fate::Win => tablebase_win_at(plies),
    }
}

/// A pawn is as the tables assume only with all its special moves, and Classic pieces to become.
fn strangers(variant: &Variant) -> Vec<(Color, Role)> {
    let is_classic = |color, role| variant.armies().essence(color, role).is_classic();
    let has_orthodox_pawns = matches!(variant.rules(), Rules::Standard | Rules::Malakh);
    let is_orthodox = |color, role| match role {
        Role::Pawn => {
            has_orthodox_pawns && Role::WITH_ESSENCE.iter().all(|&role| is_classic(color, role))
        }
        _ => is_classic(color, role),
    };
    let pieces =
        Color::ALL.into_iter().flat_map(|color| Role::WITH_ESSENCE.map(|role| (color, role)));
    pieces.filter(|&(color, role)| !is_orthodox(color, role)).collect()
}
