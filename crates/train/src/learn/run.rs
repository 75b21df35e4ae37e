//! A run of generations, step by step. A step that a stop signal cuts short gives none.

use std::fs;
use std::time::Instant;

use torre_arena::{Discipline, Match, Plan, Summary};
use torre_engine::{Setting, read_network};
use torre_game::output::Output;
use torre_game::{Game, Signals, mix_seed};
use torre_remote::PlayerSpec;

use super::folder::{self, Folder, Journal};
use super::{Candidate, Learned, Learning, Observer, Stage};
use crate::fit::claim_network;
use crate::{Encoder, Fitting, Generation, Recordable, Source, TrainError};

/// The share of the run for which a generation plays. `Basic`'s games are only a start.
const PLAYING_SHARE: f64 = 0.15;
const BASIC_SHARE: f64 = 0.06;
/// The share of the run that a match may take, once it has its fewest games.
const MATCH_SHARE: f64 = 0.03;
/// A candidate learns from so many generations.
const WINDOW: usize = 4;
/// Fewer would leave no game to measure the loss on.
const FEWEST_LESSONS: u64 = 400;
const MATCH_GAMES: std::ops::RangeInclusive<u32> = 100..=20_000;
const MATCH_NODES: u64 = 1_000;
/// A kill loses no more of the time spent than this, in seconds.
const SAVE_INTERVAL: f64 = 5.0;

pub(super) struct Run<'a, 'b, D, E> {
    learning: &'a Learning,
    discipline: &'a D,
    encoder: &'a E,
    signals: &'a Signals,
    observe: &'a mut Observer<'b>,
    out: Output,
    folder: Folder,
    /// When the journal's time was last brought up to date.
    clocked: Instant,
    starts_from_basic: bool,
}

impl<'a, 'b, D, E> Run<'a, 'b, D, E>
where
    D: Discipline<Game: Recordable> + Clone,
    E: Encoder<Game = D::Game>,
{
    pub(super) fn open(
        learning: &'a Learning,
        discipline: &'a D,
        encoder: &'a E,
        signals: &'a Signals,
        observe: &'a mut Observer<'b>,
    ) -> Result<Self, TrainError> {
        let out = claim_network(&learning.out, &[])?;
        let mut conditions = discipline.conditions();
        conditions.insert("game".to_owned(), D::Game::NAME.to_owned());
        conditions.insert("network".to_owned(), encoder.layout().to_owned());
        conditions.insert(
            "limits".to_owned(),
            format!("{:?}", [learning.limits.depth.map(u64::from), learning.limits.nodes]),
        );
        let fresh = Journal { conditions, seed: learning.seed, ..Journal::default() };
        let folder = Folder::open(folder::beside(&learning.out), &fresh)?;
        let start = folder.network(0);
        if !start.exists() {
            claim_network(&start, &[])?.replace(&learning.start.to_bytes())?;
        }
        let starts_from_basic = read_network(&start)?.layout() != encoder.layout();
        let clocked = Instant::now();
        Ok(Self {
            learning,
            discipline,
            encoder,
            signals,
            observe,
            out,
            folder,
            clocked,
            starts_from_basic,
        })
    }

    pub(super) fn finish(mut self) -> Result<Learned, TrainError> {
        while !self.signals.is_stopped() && self.plan_generation() {
            self.generation()?;
        }
        let gain = if self.champion() > 0 { self.gain()? } else { None };
        let is_finished = !self.signals.is_stopped();
        let (candidates, started_from_basic) =
            (self.folder.journal.candidates.clone(), self.starts_from_basic);
        if is_finished { self.folder.remove() } else { self.save() }?;
        Ok(Learned { candidates, started_from_basic, gain, is_finished })
    }

    fn seconds(&self, share: f64) -> f64 {
        share * self.learning.time.as_secs_f64()
    }

    fn spent(&self) -> f64 {
        self.folder.journal.spent + self.clocked.elapsed().as_secs_f64()
    }

    fn save(&mut self) -> Result<(), TrainError> {
        (self.folder.journal.spent, self.clocked) = (self.spent(), Instant::now());
        self.folder.save()
    }

    fn tell(&mut self, stage: Stage<'_>) {
        if self.clocked.elapsed().as_secs_f64() >= SAVE_INTERVAL {
            // If the disk is at fault, the end of the step will say so.
            let _ = self.save();
        }
        let done = self.spent() / self.seconds(1.0);
        (self.observe)(done.min(1.0), stage);
    }

    /// The generation of the best network so far; 0 for the start.
    fn champion(&self) -> usize {
        let proven = self.folder.journal.candidates.iter().rfind(|it| it.is_proven);
        proven.map_or(0, |candidate| candidate.generation)
    }

    fn player(&self, generation: usize) -> Result<PlayerSpec, TrainError> {
        if generation == 0 && self.starts_from_basic {
            return Ok("basic,Hash=1".parse()?);
        }
        let network = Setting::EvalFile(self.folder.network(generation)).spelled();
        Ok("ensemble,Hash=1".parse::<PlayerSpec>()?.with_options(&[network]))
    }

    /// Decides how long the next generation plays, if there is time for one.
    fn plan_generation(&mut self) -> bool {
        let journal = &self.folder.journal;
        let is_first = journal.candidates.is_empty();
        let usual = self.seconds(if is_first && self.starts_from_basic {
            BASIC_SHARE
        } else {
            PLAYING_SHARE
        });
        let left = self.seconds(1.0 - MATCH_SHARE) - self.spent() - journal.overhead;
        // The last generation takes what would be too little for another.
        let playing = if left < 1.5 * usual + journal.overhead { left } else { usual };
        if journal.plays_until.is_none() && (is_first || playing > usual / 4.0) {
            self.folder.journal.plays_until = Some(self.spent() + playing);
        }
        self.folder.journal.plays_until.is_some()
    }

    fn generation(&mut self) -> Result<Option<()>, TrainError> {
        let number = self.folder.journal.candidates.len() + 1;
        let Some(positions) = self.play(number)? else { return Ok(None) };
        let played = self.spent();
        let Some(()) = self.fit(number)? else { return Ok(None) };
        let Some(summary) = self.test([number, self.champion()], true)? else { return Ok(None) };
        let candidate = Candidate::after(&summary, number, positions);
        if candidate.is_proven {
            self.out.replace(&read_network(&self.folder.network(number))?.to_bytes())?;
        }
        self.folder.journal.overhead = self.spent() - played;
        self.folder.journal.plays_until = None;
        self.folder.journal.candidates.push(candidate);
        self.save()?;
        self.tell(Stage::Tested(&candidate));
        if let Some(stale) = number.checked_sub(WINDOW).map(|it| self.folder.games(it + 1)) {
            fs::remove_file(&stale).map_err(TrainError::at(&stale))?;
        }
        Ok(Some(()))
    }

    /// Has the champion play the games of this generation, and gives their positions.
    fn play(&mut self, number: usize) -> Result<Option<u64>, TrainError> {
        let (teacher, file) = (self.player(self.champion())?, self.folder.games(number));
        let mut games = Generation::new(teacher, self.learning.limits, file);
        (games.seed, games.threads) =
            (mix_seed(self.folder.journal.seed, number as u64), self.learning.threads);
        let (until, enough) = (self.folder.journal.plays_until.unwrap_or(0.0), Signals::default());
        let harvest = games.run(self.discipline, &enough, &mut |harvest| {
            self.tell(Stage::Playing(harvest.positions));
            if self.signals.is_stopped()
                || (self.spent() >= until && harvest.games >= FEWEST_LESSONS)
            {
                enough.stop();
            }
        })?;
        Ok((!self.signals.is_stopped()).then_some(harvest.positions))
    }

    fn fit(&mut self, number: usize) -> Result<Option<()>, TrainError> {
        let window = number.saturating_sub(WINDOW) + 1..=number;
        let sources = window.map(|generation| Source::new(self.folder.games(generation)));
        let mut fitting = Fitting::new(sources.collect(), self.folder.network(number));
        if fitting.out.exists() {
            return Ok(Some(()));
        }
        fitting.start = Some(read_network(&self.folder.network(self.champion()))?);
        (fitting.recipe, fitting.threads) = (self.learning.recipe.clone(), self.learning.threads);
        let fitted = fitting.run(self.encoder, self.signals, &mut |_| self.tell(Stage::Fitting))?;
        Ok(fitted.is_finished.then_some(()))
    }

    /// A match between the networks of two generations. One that `decides` may end early.
    fn test(
        &mut self,
        [first, second]: [usize; 2],
        decides: bool,
    ) -> Result<Option<Summary>, TrainError> {
        let mut plan = Plan::new(vec![self.player(first)?, self.player(second)?]);
        (plan.games, plan.pace.nodes) = (*MATCH_GAMES.end(), Some(MATCH_NODES));
        plan.concurrency = self.learning.threads;
        plan.seed = mix_seed(self.folder.journal.seed, (2 * first + usize::from(decides)) as u64);
        plan.sprt = decides.then(|| "0,20".parse()).transpose()?;
        if D::HAS_DRAWS {
            (plan.resign, plan.draw) = (Some("700,2".parse()?), Some("8,5,25".parse()?));
        }
        let (until, enough) = (self.spent() + self.seconds(MATCH_SHARE), Signals::default());
        let summary =
            Match::new(self.discipline.clone(), plan)?.run(&enough, &mut |score, _| {
                self.tell(Stage::Testing(score.games()));
                let has_enough =
                    self.spent() >= until && score.games() >= (*MATCH_GAMES.start()).into();
                if self.signals.is_stopped() || has_enough {
                    enough.stop();
                }
            })?;
        Ok((!self.signals.is_stopped()).then_some(summary))
    }

    /// The matches that chose the champions flatter them, so the gain is measured afresh.
    fn gain(&mut self) -> Result<Option<Candidate>, TrainError> {
        let positions = self.folder.journal.candidates.iter().map(|it| it.positions).sum();
        let summary = self.test([self.champion(), 0], false)?;
        Ok(summary.map(|summary| Candidate::after(&summary, self.champion(), positions)))
    }
}
