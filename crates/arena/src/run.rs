//! A whole match: entering the players, sharing out the games and keeping the score.

use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use torre_game::{Game, Signals};
use torre_games::{Facts, MatchLine};
use torre_remote::{Log, Pace};

use crate::boards::on_boards;
use crate::contents::Digests;
use crate::entrant::distinct_names;
use crate::folder::{Recorder, new_folder};
use crate::schedule::Fixture;
use crate::worker::{Played, Worker};
use crate::{ArenaError, Discipline, Entrant, Manifest, Participant, Plan};
use crate::{Scoreboard, Summary};

const LOG: &str = "engines.log";

/// What [`Match::run`] calls with the score so far: once before any game is played, with no
/// record, and then with each game as it ends.
pub type Observer<'a> = dyn FnMut(&Scoreboard, Option<&MatchLine>) + Send + 'a;

/// A match whose players have all been tried, ready to run.
pub struct Match<D: Discipline> {
    pub(crate) discipline: D,
    pub(crate) plan: Plan,
    pub(crate) manifest: Manifest,
    pub(crate) entrants: Vec<Entrant<D::Game>>,
    pub(crate) paces: Vec<Pace>,
    pub(crate) log: Log,
}

/// What the threads of a run share.
struct Coordinator<'a> {
    fixtures: Box<dyn Iterator<Item = Fixture> + Send + 'a>,
    scoreboard: Scoreboard,
    recorder: Option<Recorder>,
    observe: &'a mut Observer<'a>,
}

impl<D: Discipline> Match<D> {
    /// Checks the plan and starts each player once. Nothing is written yet.
    ///
    /// # Errors
    /// If the plan makes no sense, or a player is missing or does not take its options or limits.
    pub fn new(discipline: D, mut plan: Plan) -> Result<Self, ArenaError> {
        plan.check::<D>()?;
        let log = Log::default();
        for (spec, number) in plan.players.iter_mut().zip(1..) {
            (spec.threads, spec.log) = (plan.threads, log.of(format!("player {number}")));
        }
        let entrants =
            plan.players.iter().map(|spec| Entrant::named(&discipline, spec, plan.timeouts));
        let entrants = entrants.collect::<Result<Vec<_>, _>>()?;
        let names = distinct_names(&plan.players, &entrants);
        let (mut players, mut paces) = (Vec::new(), Vec::new());
        for ((spec, entrant), name) in plan.players.iter().zip(&entrants).zip(names) {
            let pace =
                if entrant.is_paced { spec.pace().or(plan.shared_pace()) } else { spec.pace() };
            if let (Some(nodes), Ok(start)) = (pace.nodes, discipline.start(None, plan.seed)) {
                entrant.try_node_limit(spec, start, nodes)?;
            }
            let (player, limits) = (spec.to_string(), pace.to_string());
            players.push(Participant { name, player, limits, contents: Facts::new() });
            paces.push(pace);
        }
        let manifest = Manifest {
            version: MatchLine::VERSION,
            date: jiff::Timestamp::now().strftime("%F").to_string(),
            game: D::Game::NAME.to_owned(),
            sides: D::SIDES.map(str::to_owned),
            players,
            format: plan.format,
            games: plan.games,
            sprt: plan.sprt,
            shard: plan.shard,
            conditions: plan.conditions(&discipline),
        };
        plan.openings.shuffle(plan.seed);
        Ok(Self { discipline, plan, manifest, entrants, paces, log })
    }

    /// The description of the match.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Makes a new folder in `parent`, named for the day, and keeps the match there.
    ///
    /// # Errors
    /// If it cannot be made.
    pub fn keep_under(&mut self, parent: &Path) -> Result<PathBuf, ArenaError> {
        Ok(self.plan.out.insert(new_folder(parent, &self.manifest.date)?).clone())
    }

    /// The description to store, which says what the players are made of.
    pub(crate) fn manifest_with_contents(&self) -> Result<Manifest, ArenaError> {
        let (mut manifest, mut known) = (self.manifest.clone(), Digests::new());
        for (participant, entrant) in manifest.players.iter_mut().zip(&self.entrants) {
            participant.contents = entrant.parts.digests(&mut known)?;
            if entrant.is_built_in {
                participant.contents.insert("release".to_owned(), self.plan.release.clone());
            }
        }
        Ok(manifest)
    }

    /// Plays the games that the plan's folder does not hold yet. A stop signal ends the run and
    /// abandons the games under way; the run sends it itself when its SPRT decides or on an error.
    ///
    /// # Errors
    /// If the folder is in use, holds a different match or cannot be written.
    pub fn run(
        &self,
        signals: &Signals,
        observe: &mut Observer<'_>,
    ) -> Result<Summary, ArenaError> {
        let (recorder, scoreboard) = match &self.plan.out {
            Some(path) => {
                let manifest = self.manifest_with_contents()?;
                let (recorder, scoreboard) = Recorder::open(path, &manifest, &self.discipline)?;
                if self.plan.keeps_log {
                    let path = path.join(LOG);
                    self.log.open(&path).map_err(ArenaError::at(&path))?;
                }
                (Some(recorder), scoreboard)
            }
            None => (None, Scoreboard::new(self.manifest.clone())),
        };
        observe(&scoreboard, None);
        let games_left =
            if scoreboard.is_finished() { 0 } else { scoreboard.total() - scoreboard.games() };
        let threads = games_left.min(self.plan.concurrency.get() as u64);
        let manifest = scoreboard.manifest().clone();
        let schedule = manifest.schedule();
        let fixtures = Box::new(schedule.fixtures());
        let observe =
            &mut |scoreboard: &Scoreboard, record: Option<&MatchLine>| observe(scoreboard, record);
        let coordinator = Mutex::new(Coordinator { fixtures, scoreboard, recorder, observe });

        let failure = on_boards(threads, signals, || self.work(&coordinator, &manifest, signals));
        let summary = coordinator.into_inner().close();
        failure.and(summary)
    }

    fn work(
        &self,
        coordinator: &Mutex<Coordinator<'_>>,
        manifest: &Manifest,
        signals: &Signals,
    ) -> Result<(), ArenaError> {
        let mut worker = Worker::new(self, manifest);
        while !signals.is_stopped() {
            let Some(fixture) = coordinator.lock().next_fixture() else { break };
            let Some(Played { record, history, notices }) = worker.play(fixture, signals)? else {
                break;
            };
            let is_kept = self.plan.out.is_some();
            let transcript =
                is_kept.then(|| self.discipline.transcribe(manifest, &record, &history));
            let mut coordinator = coordinator.lock();
            for (player, notice) in record.players.into_iter().zip(notices) {
                let first = &mut coordinator.scoreboard.accounts[player].notice;
                *first = first.take().or(notice);
            }
            coordinator.enter(&record, &transcript.unwrap_or_default())?;
            if coordinator.scoreboard.is_finished() {
                signals.stop();
            }
        }
        Ok(())
    }
}

impl Coordinator<'_> {
    fn next_fixture(&mut self) -> Option<Fixture> {
        self.fixtures.find(|fixture| !self.scoreboard.has(fixture.game))
    }

    fn enter(&mut self, record: &MatchLine, transcript: &str) -> Result<(), ArenaError> {
        if let Some(recorder) = &mut self.recorder {
            recorder.append(record, transcript)?;
        }
        self.scoreboard.add(record);
        (self.observe)(&self.scoreboard, Some(record));
        self.recorder
            .as_mut()
            .map_or(Ok(()), |recorder| recorder.checkpoint_if_due(&self.scoreboard))
    }

    fn close(self) -> Result<Summary, ArenaError> {
        self.recorder.map_or(Ok(()), |mut recorder| recorder.checkpoint(&self.scoreboard))?;
        Ok(self.scoreboard.summary())
    }
}
