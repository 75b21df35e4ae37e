//! How far a tune has come.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Parameter;
use super::descent::{Descent, Step};
use crate::Manifest;
use crate::plan::PERTURBATION_STREAM;
use crate::table::{row, write_grid};

/// A tune as `spsa.json` holds it: what was asked for, and what each pair of games showed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Journal {
    pub(super) spsa_version: u32,
    /// The match of the player against itself that each pair is a part of.
    pub(super) conditions: Manifest,
    pub(super) start: Vec<Parameter>,
    pub(super) forfeits: u64,
    pub(super) steps: Vec<Step>,
}

impl Journal {
    pub(super) const VERSION: u32 = 1;

    /// The first reason why `stored` is not an earlier part of this tune.
    pub(super) fn difference(&self, stored: &Self) -> Option<String> {
        let lines = |it: &Self| it.start.iter().map(ToString::to_string).collect::<Vec<_>>();
        let (here, there) = (lines(self), lines(stored));
        let (games, stored_games) = (self.conditions.games, stored.conditions.games);
        if stored.spsa_version != Self::VERSION {
            Some(format!("its format is version {}", stored.spsa_version))
        } else if games != stored_games {
            Some(format!("its steps are sized for {stored_games} games, not {games}"))
        } else if let Some(line) = there.iter().find(|line| !here.contains(line)) {
            Some(format!("it tunes '{line}'"))
        } else if here != there {
            Some("it has fewer parameters, or has them in another order".to_owned())
        } else {
            self.conditions.difference(&stored.conditions)
        }
    }
}

/// A tune, finished or not. `Display` gives its parameters as a table.
#[derive(Clone, Debug)]
pub struct TuneState {
    pub(super) journal: Journal,
    pub(super) descent: Descent,
    /// The descent before any step.
    pub(super) origin: Descent,
}

impl TuneState {
    pub(super) fn new(journal: Journal, seed: u64) -> Self {
        let origin = Descent {
            parameters: journal.start.clone(),
            pairs: journal.conditions.games.div_ceil(2),
            seed: torre_game::mix_seed(seed, PERTURBATION_STREAM),
        };
        let mut descent = origin.clone();
        descent.follow(&journal.steps);
        Self { journal, descent, origin }
    }

    pub(super) fn take(&mut self, step: Step, forfeits: u64) {
        self.descent.take(step);
        self.journal.steps.push(step);
        self.journal.forfeits += forfeits;
    }

    /// The parameters as they stand now.
    pub fn parameters(&self) -> &[Parameter] {
        &self.descent.parameters
    }

    /// The parameters as they began.
    pub fn start(&self) -> &[Parameter] {
        &self.journal.start
    }

    /// The options that give a player the present values.
    pub fn options(&self) -> Vec<(String, String)> {
        self.parameters().iter().map(|it| it.setting(it.value)).collect()
    }

    /// How many games have been learnt from.
    pub fn games(&self) -> u64 {
        2 * self.journal.steps.len() as u64
    }

    /// How many games the whole tune has.
    pub fn total(&self) -> u64 {
        2 * u64::from(self.descent.pairs)
    }

    /// How many games were forfeited. Each counts as a loss.
    pub fn forfeits(&self) -> u64 {
        self.journal.forfeits
    }

    /// The places of the parameters, from the one that has moved furthest for its perturbation.
    pub fn by_drift(&self) -> Vec<usize> {
        let size = |&place: &usize| self.drift(&self.descent, place).abs();
        let mut places: Vec<_> = (0..self.start().len()).collect();
        places.sort_by(|a, b| size(b).total_cmp(&size(a)));
        places
    }

    pub(super) fn drift(&self, descent: &Descent, place: usize) -> f64 {
        (descent.parameters[place].value - self.start()[place].value) / self.start()[place].c_end
    }
}

impl fmt::Display for TuneState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = vec![row([&"Parameter", &"Start", &"Now", &"Min", &"Max"])];
        for (start, now) in self.start().iter().zip(self.parameters()) {
            // Enough places to show a hundredth of the perturbation.
            let places = (2.0 - now.c_end.log10()).max(0.0) as usize;
            let value = format!("{:.places$}", now.value);
            grid.push(row([&now.name, &start.value, &value, &now.min, &now.max]));
        }
        write_grid(f, &grid)
    }
}
