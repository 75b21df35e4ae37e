//! Whole generations of self-play: the champion plays itself, a candidate learns from its games,
//! and a match says whether the candidate takes its place.

mod folder;
mod run;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use torre_arena::{Discipline, Summary};
use torre_game::{Limits, Signals};
use torre_nnue::Network;

use self::run::Run;
use crate::{Encoder, Objective, Recipe, Recordable, TrainError, threads};

/// A run of generations, for about so long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Learning {
    /// Where each network goes that games prove.
    pub out: PathBuf,
    /// The network to start from. If it cannot play these games itself, `Basic` plays the first.
    pub start: Network,
    /// How long to run, in all sittings together. One generation is run however short it is.
    pub time: Duration,
    /// The limits for a move of the games to learn from.
    pub limits: Limits,
    /// How each candidate is fitted.
    pub recipe: Recipe,
    /// Decides every opening. A resumed run keeps its own.
    pub seed: u64,
    /// How many threads work.
    pub threads: NonZeroUsize,
}

/// A network, and how it fared at equal nodes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its generation, from 1.
    pub generation: usize,
    /// The positions that its generation added.
    pub positions: u64,
    /// The games of its match.
    pub games: u64,
    /// Its lead.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub elo_margin: f64,
    /// Whether that proves it the stronger.
    pub is_proven: bool,
}

/// What a run is doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Stage<'a> {
    /// The champion has played so many positions of this generation.
    Playing(u64),
    /// A candidate is learning.
    Fitting,
    /// So many games of a match are played.
    Testing(u64),
    /// A candidate has met the champion.
    Tested(&'a Candidate),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Learned {
    /// Each generation's candidate, against the champion of its day.
    pub candidates: Vec<Candidate>,
    /// Whether the first champion was `Basic`, and not the starting network.
    pub started_from_basic: bool,
    /// The last champion against the first, in fresh games. None if no candidate was proven.
    pub gain: Option<Candidate>,
    /// Whether it came to its end, and not to a stop signal.
    pub is_finished: bool,
}

/// What a run tells its observer: the share of its time that is spent, and what it is doing.
type Observer<'a> = dyn FnMut(f64, Stage<'_>) + Send + 'a;

impl Candidate {
    fn after(summary: &Summary, generation: usize, positions: u64) -> Self {
        const PROOF: f64 = 0.95;
        let estimate = summary.estimate;
        let (elo, elo_margin, is_proven) =
            (estimate.elo, estimate.elo_margin, estimate.los >= PROOF);
        Self { generation, positions, games: summary.games, elo, elo_margin, is_proven }
    }
}

impl Learning {
    /// A run on all cores, with the settings that suit chess.
    pub fn of_chess(out: PathBuf, start: Network, time: Duration) -> Self {
        let objective = Objective { scale: 200.0, lookahead: 0.7, ..Objective::default() };
        let recipe = Recipe {
            objective,
            epochs: const { NonZeroU32::new(3).unwrap() },
            learning_rate: 0.0007,
            weight_decay: 0.1,
            ..Recipe::default()
        };
        Self {
            out,
            start,
            time,
            limits: Limits::depth(4),
            recipe,
            seed: 0,
            threads: threads::all(),
        }
    }

    /// The same for Towers.
    pub fn of_towers(out: PathBuf, start: Network, time: Duration) -> Self {
        let mut learning = Self { limits: Limits::depth(5), ..Self::of_chess(out, start, time) };
        learning.recipe.objective =
            Objective { scale: 150.0, result_weight: 0.15, ..Objective::default() };
        learning
    }

    /// Whether a run that writes to `out` has left its folder, from which it will go on.
    pub fn is_unfinished(out: &Path) -> bool {
        folder::beside(out).exists()
    }

    /// Runs the generations that there is time for, from where its folder says.
    ///
    /// # Errors
    /// If the output is in use, or holds anything but a network; if the folder
    /// holds another run; or if a file cannot be written.
    pub fn run<D: Discipline<Game: Recordable> + Clone>(
        &self,
        discipline: &D,
        encoder: &impl Encoder<Game = D::Game>,
        signals: &Signals,
        observe: &mut Observer<'_>,
    ) -> Result<Learned, TrainError> {
        Run::open(self, discipline, encoder, signals, observe)?.finish()
    }
}
