//! The index of the positions of every main line.
//!
//! A game is a document of the database's full-text index, with one term for each ply: the position's
//! key, the result and the move. That index is written in sorted runs that it merges as it goes,
//! whereas a table with such random keys would have most of its pages rewritten by every import.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write;

use serde::Serialize;
use torre_game::{Record, Side, mix_seed};
use torre_games::Listed;
use utoipa::ToSchema;

use super::{Filter, Library};
use crate::app::Result;

/// Among ten million positions, one question in thirty million meets a stranger's key.
const KEY_DIGITS: usize = 12;
/// The results as terms have them: the first side's half points, or none.
const RESULTS: [char; 4] = ['2', '1', '0', 'u'];
/// The terms that start with a key.
const RANGE: &str = "WHERE term >= ?1 AND term <= ?1 || 'z'";

/// How some games ended.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
pub(in crate::app) struct Tally {
    /// All of them, with those that have no result.
    pub(in crate::app) games: u32,
    /// The first side's wins, the draws, and the second side's wins.
    #[schema(min_items = 3, max_items = 3)]
    results: [u32; 3],
}

/// What sets one variant's keys apart from all others'.
fn variant_key<G: Listed>(position: &G) -> u64 {
    let setup = position.variant_setup();
    let names = [setup.rules, setup.armies, setup.pieces].map(Option::unwrap_or_default);
    let text = format!("{} {} {}", G::NAME, setup.chess960, names.join(" "));
    text.bytes().map(u64::from).fold(0, mix_seed)
}

fn key<G: Listed>(position: &G, variant: u64) -> String {
    format!("{:0KEY_DIGITS$x}", (position.lasting_key() ^ variant) >> (64 - 4 * KEY_DIGITS))
}

/// `mv` in the characters that the index keeps.
fn move_term<G: Listed>(position: &G, mv: G::Move) -> String {
    let mut text = position.move_text(mv);
    text.retain(|c| c.is_ascii_alphanumeric());
    text.make_ascii_lowercase();
    text
}

/// The document of `record`. Its last position has a term too, with no move.
pub(super) fn terms_of<G: Listed>(record: &Record<G>) -> String {
    let result = RESULTS[record.result.map_or(3, |it| 2 - it.half_points(Side::First))];
    let (mut position, variant) = (record.start.clone(), variant_key(&record.start));
    let mut terms = String::new();
    for ply in &record.main_line.moves {
        let mv = ply.mv.map(|mv| move_term(&position, mv)).unwrap_or_default();
        let _ = write!(terms, "{}{result}{mv} ", key(&position, variant));
        position = ply.after(&position);
    }
    format!("{terms}{}{result}", key(&position, variant))
}

type Played<G> = Vec<(<G as torre_game::Game>::Move, Tally)>;

impl Library {
    /// The key of `position`, and each move that was played there in the games that pass `filter`.
    pub(in crate::app) fn moves_played<G: Listed>(
        &self,
        position: &G,
        filter: &Filter,
    ) -> Result<(String, Played<G>)> {
        let key = key(position, variant_key(position));
        let counts = self.count_terms(&key, filter)?;
        let played = position.legal_moves().into_iter().filter_map(|mv| {
            let term = move_term(position, mv);
            let [won, drawn, lost, unknown] =
                RESULTS.map(|it| counts.get(&format!("{key}{it}{term}")).copied().unwrap_or(0));
            let tally = Tally { games: won + drawn + lost + unknown, results: [won, drawn, lost] };
            (tally.games > 0).then_some((mv, tally))
        });
        let played = played.collect();
        Ok((key, played))
    }

    /// The games whose main line has the position with this key.
    pub(super) fn games_reaching(&self, key: &str) -> Result<BTreeSet<i64>> {
        if key.len() != KEY_DIGITS {
            return Ok(BTreeSet::new());
        }
        let connection = self.connection();
        let mut select = connection.prepare(&format!("SELECT doc FROM position_games {RANGE}"))?;
        Ok(select.query_map([key], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// For each term that starts with `key`, the games that have it and pass `filter`.
    fn count_terms(&self, key: &str, filter: &Filter) -> Result<HashMap<String, u32>> {
        if *filter == Filter::default() {
            let connection = self.connection();
            let mut select =
                connection.prepare(&format!("SELECT term, doc FROM position_counts {RANGE}"))?;
            return Ok(select.query_map([key], |row| row.try_into())?.collect::<Result<_, _>>()?);
        }
        let wanted: HashSet<i64> = self.select(filter)?.into_iter().collect();
        let (connection, mut counts) = (self.connection(), HashMap::new());
        let mut select =
            connection.prepare(&format!("SELECT doc, term FROM position_games {RANGE}"))?;
        let mut rows = select.query([key])?;
        while let Some(row) = rows.next()? {
            if wanted.contains(&row.get(0)?) {
                *counts.entry(row.get(1)?).or_default() += 1;
            }
        }
        Ok(counts)
    }
}

#[cfg(test)]
mod tests {
    use torre_games::positions::{Chess, Towers};

    use super::*;

    /// If this fails, add a step to the schema that empties `summaries` and `positions`.
    #[test]
    fn keys_are_those_that_libraries_have_stored() {
        let (chess, towers) = (Chess::default(), Towers::default());
        assert_eq!(key(&chess, variant_key(&chess)), "bffc27086128");
        assert_eq!(key(&towers, variant_key(&towers)), "a8dccb32a5d9");
    }
}
