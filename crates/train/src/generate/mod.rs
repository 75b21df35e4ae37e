//! Making data: a teacher plays itself from many openings, and its scores are the labels.

mod lesson;
mod scout;
mod teaching;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use torre_arena::{Discipline, Openings, Shard};
use torre_game::{Game, Limits, Signals};
use torre_remote::{Pace, PlayerSpec};

pub use self::scout::Scout;
pub use self::teaching::{Labeller, SampledPlayer};
pub(crate) use self::teaching::{Teaching, Tutor, network_file};
use crate::data::{Goal, Header, PackedGame, Reader, Writer};
use crate::{Recordable, TrainError, threads};

/// A run that makes data. Game N depends only on the seed and on N, never on the threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generation {
    /// Who plays and labels. `nnue:FILE` is a network, which labels what a scout's searches visit.
    pub teacher: PlayerSpec,
    /// The teacher's limits for each move.
    pub limits: Limits,
    /// Who plays in the teacher's place, so that the teacher only labels.
    pub scout: Option<Scout>,
    /// The longest wait for an outside teacher. A run at low priority can be starved for long.
    pub reply_limit: Duration,
    /// The data file. If it holds the start of the same run, that is resumed.
    pub out: PathBuf,
    /// The run ends when it has this many games, in all its shards together…
    pub games: Option<u64>,
    /// …or this many positions.
    pub positions: Option<u64>,
    /// The positions that games are drawn to start from; by default none, for the usual start.
    pub openings: Openings,
    /// How many random moves follow; by default a few.
    pub random_plies: Option<u32>,
    /// Decides every opening.
    pub seed: u64,
    /// The part of the run to play. [`crate::merge_data`] joins the parts.
    pub shard: Shard,
    /// How many games are played at once.
    pub threads: NonZeroUsize,
}

/// What a data file holds so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Harvest {
    /// Finished games.
    pub games: u64,
    /// Those of them that were drawn.
    pub draws: u64,
    /// Labelled positions.
    pub positions: u64,
}

impl Harvest {
    pub(crate) fn add(&mut self, record: &PackedGame) {
        self.games += 1;
        self.draws += u64::from(record.winner.is_none());
        self.positions += record.labels() as u64;
    }
}

/// The games of a shard that nobody has played or started, by their place in it.
#[derive(Default)]
struct Backlog {
    next: u64,
    taken_beyond: BTreeSet<u64>,
}

impl Backlog {
    fn take(&mut self, place: u64) {
        self.taken_beyond.insert(place);
        while self.taken_beyond.remove(&self.next) {
            self.next += 1;
        }
    }
}

/// What the threads of a run share.
struct Shared<'a> {
    backlog: Backlog,
    harvest: Harvest,
    writer: Writer,
    observe: &'a mut (dyn FnMut(Harvest) + Send),
    failure: Option<TrainError>,
}

impl Generation {
    /// The default of [`Generation::reply_limit`].
    pub const USUAL_REPLY_LIMIT: Duration = Duration::from_mins(2);

    /// A run on all cores that goes on until it is stopped.
    pub fn new(teacher: PlayerSpec, limits: Limits, out: PathBuf) -> Self {
        let threads = threads::all();
        Self {
            teacher,
            limits,
            scout: None,
            reply_limit: Self::USUAL_REPLY_LIMIT,
            out,
            games: None,
            positions: None,
            openings: Openings::default(),
            random_plies: None,
            seed: 0,
            shard: Shard::WHOLE,
            threads,
        }
    }

    /// Plays the games that the file does not hold yet. `observe` sees what it holds at the start
    /// and after each game. A stop signal ends the run and abandons the games under way.
    ///
    /// # Errors
    /// If the teacher cannot be had or gives no scores, or the file is in use, holds something
    /// else or cannot be written.
    pub fn run<D: Discipline<Game: Recordable>>(
        &self,
        discipline: &D,
        signals: &Signals,
        observe: &mut (dyn FnMut(Harvest) + Send),
    ) -> Result<Harvest, TrainError> {
        let teaching = Teaching::new(self, discipline)?;
        let (mut backlog, mut harvest) = (Backlog::default(), Harvest::default());
        let writer = Writer::open(&self.out, &self.header(&teaching), |record| {
            if let Some(place) = self.shard.place_of(record.number) {
                backlog.take(place);
            }
            harvest.add(record);
        })?;
        observe(harvest);
        let observe = &mut |harvest| observe(harvest);
        let shared = Mutex::new(Shared { backlog, harvest, writer, observe, failure: None });
        let fail = |error| {
            shared.lock().failure.get_or_insert(error);
            signals.stop();
        };
        thread::scope(|scope| {
            for _ in 0..self.threads.get() {
                let work = || self.work(&teaching, &shared, signals).unwrap_or_else(fail);
                let builder = thread::Builder::new().stack_size(threads::STACK);
                if let Err(cause) = builder.spawn_scoped(scope, work) {
                    fail(threads::refusal(cause));
                    break;
                }
            }
        });
        let shared = shared.into_inner();
        shared.failure.map_or(shared.writer.close(), Err)?;
        Ok(shared.harvest)
    }

    /// Whether the teacher is a network file, which has no search of its own.
    pub fn has_network_teacher(&self) -> bool {
        network_file(&self.teacher).is_some()
    }

    /// The seed of the run that the file already holds, if it holds one.
    pub fn stored_seed(&self) -> Option<u64> {
        Reader::open(&self.out).ok()?.header.recipe.get("seed")?.parse().ok()
    }

    /// How much of its work a file with this `harvest` has; 1 or more once the run is finished.
    pub fn progress(&self, harvest: Harvest) -> f64 {
        self.goal().progress(self.shard, harvest).unwrap_or(0.0)
    }

    fn goal(&self) -> Goal {
        Goal { games: self.games, positions: self.positions }
    }

    fn check(&self) -> Result<(), TrainError> {
        let cause = if self.teacher.pace() != Pace::default() {
            "give the teacher's limits with --depth, --nodes or --movetime"
        } else if self.has_network_teacher() && self.limits.is_bounded() {
            "a network does not search, so give the limit to its scout, as in ensemble,nodes=200"
        } else if !self.has_network_teacher() && !self.limits.is_bounded() {
            "the teacher needs a limit for each move"
        } else if self.scout.as_ref().is_some_and(|scout| !scout.limits().is_bounded()) {
            "the scout needs its own limit for each move, as in basic,depth=2"
        } else {
            return Ok(());
        };
        Err(TrainError::Usage(cause.to_owned()))
    }

    pub(crate) fn header<D: Discipline<Game: Recordable>>(
        &self,
        teaching: &Teaching<'_, D>,
    ) -> Header {
        let facts = [
            ("teacher", Some(teaching.teacher_name())),
            ("depth", self.limits.depth.map(|depth| depth.to_string())),
            ("nodes", self.limits.nodes.map(|nodes| nodes.to_string())),
            ("movetime", self.limits.movetime.map(|time| time.as_millis().to_string())),
            ("scout", self.scout.as_ref().map(|scout| scout.player.to_string())),
            ("stride", self.scout.as_ref().map(|scout| scout.stride.to_string())),
            ("openings", (self.openings.count() > 0).then(|| self.openings.fingerprint())),
            ("random-plies", self.random_plies.map(|plies| plies.to_string())),
            ("seed", Some(self.seed.to_string())),
        ];
        let mut recipe = teaching.discipline.conditions();
        recipe.extend(facts.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
        let mut header = Header { game: D::Game::NAME.to_owned(), recipe };
        header.set_shard(self.shard, self.goal());
        header
    }

    fn work<D: Discipline<Game: Recordable>>(
        &self,
        teaching: &Teaching<'_, D>,
        shared: &Mutex<Shared<'_>>,
        signals: &Signals,
    ) -> Result<(), TrainError> {
        let mut tutor = teaching.tutor()?;
        while let Some(number) = self.next_game(shared) {
            let Some(record) = teaching.teach(&mut tutor, self.seed, number, signals)? else {
                break;
            };
            let shared = &mut *shared.lock();
            shared.writer.append(&record)?;
            shared.harvest.add(&record);
            (shared.observe)(shared.harvest);
        }
        Ok(())
    }

    fn next_game(&self, shared: &Mutex<Shared<'_>>) -> Option<u64> {
        let shared = &mut *shared.lock();
        let place = shared.backlog.next;
        // Games count as soon as they are started, so that no thread plays one too many.
        if self.progress(Harvest { games: place, ..shared.harvest }) >= 1.0 {
            return None;
        }
        shared.backlog.take(place);
        self.shard.item(place)
    }
}
