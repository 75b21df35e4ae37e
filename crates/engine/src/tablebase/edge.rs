//! Endings on the very edge of the fifty-move rule.
//!
//! Tables may understate a distance by one ply, so a win that seems to come on the last allowed
//! ply may come one too late. Playing it out settles that. Only moves that stay on the edge need
//! following, since the tables are sure of all the others.

use std::collections::HashMap;

use torre_chess::Position;
use torre_game::Game;

use super::{Fate, Probe};

/// The positions on the edge that have been played out.
#[derive(Default)]
pub(super) struct Edge {
    /// Whether the better side wins in time, by key and fifty-move count.
    settled: HashMap<(u64, usize), bool>,
}

impl Edge {
    /// The true fate of `position`, whose fate by the tables is `doubtful`. It stays in doubt if a
    /// table is missing or `may_go_on` refuses a further position; the work so far is kept.
    pub(super) fn settle(
        &mut self,
        tables: &dyn Probe,
        position: &Position,
        doubtful: Fate,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Fate {
        let is_winners_turn = doubtful == Fate::DoubtfulWin;
        match (self.is_won_in_time(tables, position, is_winners_turn, may_go_on), is_winners_turn) {
            (None, _) => doubtful,
            (Some(true), true) => Fate::Win,
            (Some(true), false) => Fate::Loss,
            (Some(false), true) => Fate::SpoiltWin,
            (Some(false), false) => Fate::SavedLoss,
        }
    }

    fn is_won_in_time(
        &mut self,
        tables: &dyn Probe,
        position: &Position,
        is_winners_turn: bool,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<bool> {
        let key = (position.board().key(), position.board().halfmove_clock());
        if let Some(&is_won) = self.settled.get(&key) {
            return Some(is_won);
        }
        if !may_go_on() {
            return None;
        }
        let succeeds = self.mover_succeeds(tables, position, is_winners_turn, may_go_on)?;
        let is_won = succeeds == is_winners_turn;
        self.settled.insert(key, is_won);
        Some(is_won)
    }

    /// Whether some move wins in time or, on the loser's turn, holds out.
    fn mover_succeeds(
        &mut self,
        tables: &dyn Probe,
        position: &Position,
        is_winners_turn: bool,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<bool> {
        let mut on_the_edge = Vec::new();
        for mv in position.legal_moves() {
            let next = position.after(mv);
            let opponents_fate = match next.outcome(&[]) {
                Some(outcome) => outcome.winner.map_or(Fate::Draw, |_| Fate::Loss),
                None if next.board().halfmove_clock() == 0 => tables.fate(next.board())?,
                None => tables.fate_and_distance(next.board())?.0,
            };
            match (opponents_fate, is_winners_turn) {
                (Fate::DoubtfulLoss, true) | (Fate::DoubtfulWin, false) => on_the_edge.push(next),
                (Fate::Loss, true) => return Some(true),
                (_, true) | (Fate::Win, false) => {}
                (_, false) => return Some(true),
            }
        }
        for next in on_the_edge {
            if self.is_won_in_time(tables, &next, !is_winners_turn, may_go_on)? == is_winners_turn {
                return Some(true);
            }
        }
        Some(false)
    }
}
