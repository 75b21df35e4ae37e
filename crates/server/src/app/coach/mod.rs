//! The library as a coach: reviews kept with games, a report on a player, and practice.

pub(super) mod practice;
pub(super) mod report;
pub(super) mod review;

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroUsize;

use parking_lot::Mutex;
use torre_analysis::{DEFAULT_NODES, Findings, Review, Reviewable, Reviewer};
use torre_engine::Options;
use torre_game::{Limits, Record, Side};
use torre_games::Setup;

use super::library::{Filter, Order, StoredGame};
use super::{Result, Shared};

const MOST_PLIES: usize = 1000;
const MOST_THREADS: usize = 4;
/// A report and practice go back over so many of a player's games.
const MOST_GAMES: usize = 500;
const MOST_RECENT: usize = 8;

/// The latest reviews, so that a game that is saved or exported after its review needs no other.
#[derive(Default)]
pub(super) struct Recent(Mutex<VecDeque<(Setup, Findings)>>);

fn reviewer<G: Reviewable>() -> Result<Reviewer<G>> {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    Ok(Reviewer::new(
        Options::default(),
        Limits::nodes(DEFAULT_NODES),
        Some(cores.min(MOST_THREADS)),
    )?)
}

impl Shared {
    /// The review of `game` that needs no search, if there is one. `id` is its place in the library.
    fn known_review<G: Reviewable>(
        &self,
        id: Option<i64>,
        game: &Record<G>,
    ) -> Result<Option<Review<G>>> {
        let setup = Setup::of(&game.start);
        let kept = id.map(|id| self.library.findings(id, &setup)).transpose()?.flatten();
        if let Some(review) = kept.and_then(|findings| Review::restore(game, &findings)) {
            return Ok(Some(review));
        }
        let restore = |(it, findings): &(Setup, Findings)| {
            (*it == setup).then(|| Review::restore(game, findings))?
        };
        let recent = self.recent.0.lock().iter().find_map(restore);
        if let (Some(id), Some(review)) = (id, &recent) {
            self.library.keep_findings(id, &setup, &review.findings())?;
        }
        Ok(recent)
    }

    fn keep_review<G: Reviewable>(
        &self,
        id: Option<i64>,
        game: &Record<G>,
        review: &Review<G>,
    ) -> Result<()> {
        let (setup, findings) = (Setup::of(&game.start), review.findings());
        if let Some(id) = id {
            self.library.keep_findings(id, &setup, &findings)?;
        }
        let mut recent = self.recent.0.lock();
        recent.push_front((setup, findings));
        recent.truncate(MOST_RECENT);
        Ok(())
    }

    /// The latest games that pass `filter`, newest first, each with the side of the player in question.
    /// They are of one game, since chess and Towers share no habits.
    fn games_of(&self, mut filter: Filter) -> Result<Vec<(StoredGame, Side)>> {
        filter.order = Some(Order::Date);
        filter.game =
            filter.game.filter(|it| !it.trim().is_empty()).or_else(|| Some("chess".into()));
        let (ids, asked, mut sides) = (self.library.select(&filter)?, filter.side, HashMap::new());
        for side in [Side::Second, Side::First]
            .into_iter()
            .filter(|&it| asked.is_none_or(|side| side == it))
        {
            filter.side = Some(side);
            sides.extend(self.library.select(&filter)?.into_iter().map(|id| (id, side)));
        }
        // A game that has gone or is damaged is no reason to refuse the rest.
        let found =
            ids.into_iter().filter_map(|id| Some((*sides.get(&id)?, self.library.get(id).ok()?)));
        let is_over =
            |it: &StoredGame| it.play.is_none() || it.study.tags.get("Result") != Some("*");
        Ok(found
            .filter(|(_, it)| is_over(it))
            .map(|(side, it)| (it, side))
            .take(MOST_GAMES)
            .collect())
    }
}

/// The record of `stored` with its clocks; none if it has too few moves to review, or too many.
fn reviewable<G: Reviewable>(stored: &StoredGame) -> Option<Record<G>> {
    let mut record = stored.study.record::<G>().ok()?;
    let times = stored.play.iter().flat_map(|play| &play.times_ms);
    for (ply, ms) in record.main_line.moves.iter_mut().zip(times) {
        ply.comments.push(format!("[%clk {}]", *ms as f64 / 1000.0));
    }
    Some(record).filter(|it| (1..=MOST_PLIES).contains(&it.main_line.moves.len()))
}
