//! What one search thread asks of the tables, and when their answer is true.

use std::sync::Arc;

use torre_chess::{Board, Color, Move, Position, Role, Rules, Variant};
use torre_game::{Ending, Game, History};

use super::edge::Edge;
use super::{Fate, Probe};
use crate::alpha_beta::value::{DRAW, MAX_PLY, tablebase_win_at};

/// Answers kept, since a search meets the same few endings again and again.
const REMEMBERED: usize = 1 << 14;

/// A move at the root, and what the tables say of the position after it.
struct RootMove {
    mv: Move,
    after: Position,
    /// For the opponent, who is then to move.
    fate: Fate,
    /// From the root to the next capture or pawn move; none for a mate.
    plies: usize,
}

/// One thread's access to the tables, in the values of the search.
pub(crate) struct Oracle {
    tables: Arc<dyn Probe>,
    most_pieces: usize,
    heeds_fifty_moves: bool,
    /// The pieces that do not behave as the tables assume.
    strangers: Vec<(Color, Role)>,
    answers: Vec<(u64, Option<Fate>)>,
    root: Vec<RootMove>,
    edge: Edge,
}

impl Oracle {
    pub(crate) fn new(tables: Arc<dyn Probe>, heeds_fifty_moves: bool) -> Self {
        let (most_pieces, answers) = (tables.most_pieces(), vec![(0, None); REMEMBERED]);
        let (strangers, root, edge) = Default::default();
        Self { tables, most_pieces, heeds_fifty_moves, strangers, answers, root, edge }
    }

    /// Gets ready for a search of the current position of `history`.
    pub(crate) fn prepare(&mut self, history: &History<Position>) {
        self.strangers = strangers(history.current().variant());
        self.root = self.probe_root(history).unwrap_or_default();
        self.edge = Edge::default();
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
        answer.1.map(|fate| value_of(self.under_the_rules(fate), ply))
    }

    /// The value of a move at the root, if the tables know that of every move.
    pub(crate) fn root_value(&self, mv: Move) -> Option<i32> {
        self.root.iter().find(|root| root.mv == mv).map(|root| -value_of(root.fate, root.plies))
    }

    /// Plays out the root move `mv` if the tables leave it in doubt, for as long as `may_go_on`.
    pub(crate) fn settle_root_move(&mut self, mv: Move, may_go_on: &mut dyn FnMut() -> bool) {
        for root in self.root.iter_mut().filter(|root| root.mv == mv && root.fate.is_doubtful()) {
            root.fate = self.edge.settle(&*self.tables, &root.after, root.fate, may_go_on);
        }
    }

    fn under_the_rules(&self, fate: Fate) -> Fate {
        if self.heeds_fifty_moves { fate } else { fate.without_fifty_move_rule() }
    }

    fn covers(&self, board: &Board) -> bool {
        board.occupied().count() <= self.most_pieces
            && board.castling_rooks().is_empty()
            && self.strangers.iter().all(|&(color, role)| board.pieces(color, role).is_empty())
    }

    /// The sooner a win resets the fifty-move count the more it is worth, so the winner always
    /// makes progress and the loser holds out.
    fn probe_root(&self, history: &History<Position>) -> Option<Vec<RootMove>> {
        let root = Some(history.current()).filter(|root| self.covers(root.board()))?;
        let earlier = [history.earlier(), std::slice::from_ref(root)].concat();
        let probe = |mv| {
            let after = root.after(mv);
            let outcome = after.outcome(&earlier);
            let outcome =
                outcome.filter(|it| self.heeds_fifty_moves || it.ending != Ending::FiftyMoves);
            let (fate, plies) = if let Some(outcome) = outcome {
                (outcome.winner.map_or(Fate::Draw, |_| Fate::Loss), 0)
            } else {
                let (fate, distance) = self.tables.fate_and_distance(after.board())?;
                (fate, if after.board().halfmove_clock() == 0 { 1 } else { 1 + distance })
            };
            Some(RootMove { mv, after, fate: self.under_the_rules(fate), plies })
        };
        let mut moves = root.legal_moves().into_iter().map(probe).collect::<Option<Vec<_>>>()?;
        shorten_to_fit_scores(&mut moves);
        Some(moves)
    }
}

/// Without the fifty-move rule a win can take more plies than scores have room for. The moves
/// near the best one keep their order.
fn shorten_to_fit_scores(moves: &mut [RootMove]) {
    let plies_to = |fate| moves.iter().filter(move |root| root.fate == fate).map(|root| root.plies);
    let best = plies_to(Fate::Loss).min().or_else(|| plies_to(Fate::Win).max());
    let excess = best.unwrap_or(0).saturating_sub(MAX_PLY);
    for root in moves {
        root.plies = root.plies.saturating_sub(excess).min(2 * MAX_PLY);
    }
}

/// A result that the fifty-move rule undoes is a draw, but the better side may yet get its chance.
fn value_of(fate: Fate, plies: usize) -> i32 {
    match fate {
        Fate::Loss => -tablebase_win_at(plies),
        Fate::DoubtfulLoss => DRAW - 2,
        Fate::SavedLoss => DRAW - 1,
        Fate::Draw => DRAW,
        Fate::SpoiltWin => DRAW + 1,
        Fate::DoubtfulWin => DRAW + 2,
        Fate::Win => tablebase_win_at(plies),
    }
}

/// A pawn is as the tables assume only with all its special moves, and Classic pieces to become.
fn strangers(variant: &Variant) -> Vec<(Color, Role)> {
    let is_classic = |color, role| variant.armies().essence(color, role).is_classic();
    let has_orthodox_pawns = matches!(variant.rules(), Rules::Standard | Rules::Malakh);
    let is_orthodox = |color, role| match role {
        Role::Pawn => has_orthodox_pawns && Role::ALL.iter().all(|&role| is_classic(color, role)),
        _ => is_classic(color, role),
    };
    let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role)));
    pieces.filter(|&(color, role)| !is_orthodox(color, role)).collect()
}
