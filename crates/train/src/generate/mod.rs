//! Making data: a teacher plays itself from random openings, and its scores are the labels.

mod lesson;
mod scout;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use torre_arena::{Discipline, Entrant, Pace, Patience, PlayerSpec, Shard};
use torre_game::{Game, Limits, Signals};

use self::lesson::Lesson;
pub use self::scout::Scout;
use crate::data::{Goal, Header, Record, Writer};
use crate::{Recordable, TrainError, threads};

/// Built-in players search on the game's own thread, so it gets the stack of a main thread.
const STACK: usize = 16 << 20;
/// How often one game is tried before a teacher's faults end the run.
const ATTEMPTS: u32 = 3;

/// A run that makes data. Game N depends only on the seed and on N, never on the threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generation {
    /// Who plays and labels.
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
    pub(crate) fn add(&mut self, record: &Record) {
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
struct Desk<'a> {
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
        self.check()?;
        let mut patience = Patience::default();
        patience.time_margin = Some(self.reply_limit);
        patience.reply_limit =
            Some(self.reply_limit.saturating_add(self.limits.movetime.unwrap_or_default()));
        let teacher = Entrant::named(discipline, &self.teacher, patience)?;
        let enter = |scout: &Scout| Entrant::named(discipline, &scout.player, patience);
        let scout = self.scout.as_ref().map(enter).transpose()?;
        let (mut backlog, mut harvest) = (Backlog::default(), Harvest::default());
        let writer = Writer::open(&self.out, &self.header(discipline, &teacher), |record| {
            if let Some(place) = self.shard.place_of(record.number) {
                backlog.take(place);
            }
            harvest.add(record);
        })?;
        observe(harvest);
        let observe = &mut |harvest| observe(harvest);
        let desk = Mutex::new(Desk { backlog, harvest, writer, observe, failure: None });
        let fail = |error| {
            lock(&desk).failure.get_or_insert(error);
            signals.stop();
        };
        thread::scope(|scope| {
            for _ in 0..self.threads.get() {
                let work = || {
                    self.work(discipline, &teacher, scout.as_ref(), &desk, signals)
                        .unwrap_or_else(fail);
                };
                let builder = thread::Builder::new().stack_size(STACK);
                if let Err(cause) = builder.spawn_scoped(scope, work) {
                    fail(threads::refusal(cause));
                    break;
                }
            }
        });
        let desk = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        desk.failure.map_or(desk.writer.close(), Err)?;
        Ok(desk.harvest)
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
        } else if !self.limits.is_bounded() {
            "the teacher needs a limit for each move"
        } else if self.scout.as_ref().is_some_and(|scout| !scout.limits().is_bounded()) {
            "the scout needs its own limit for each move, as in basic,depth=2"
        } else {
            return Ok(());
        };
        Err(TrainError::Usage(cause.to_owned()))
    }

    fn header<D: Discipline>(&self, discipline: &D, teacher: &Entrant<D::Game>) -> Header {
        let options = self.teacher.options().iter().map(|(name, value)| format!(",{name}={value}"));
        let facts = [
            ("teacher", Some(teacher.name().to_owned() + &options.collect::<String>())),
            ("depth", self.limits.depth.map(|depth| depth.to_string())),
            ("nodes", self.limits.nodes.map(|nodes| nodes.to_string())),
            ("movetime", self.limits.movetime.map(|time| time.as_millis().to_string())),
            ("scout", self.scout.as_ref().map(|scout| scout.player.to_string())),
            ("stride", self.scout.as_ref().map(|scout| scout.stride.to_string())),
            ("seed", Some(self.seed.to_string())),
        ];
        let mut recipe = discipline.conditions();
        recipe.extend(facts.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
        let mut header = Header { game: D::Game::NAME.to_owned(), recipe };
        header.set_shard(self.shard, self.goal());
        header
    }

    fn work<D: Discipline<Game: Recordable>>(
        &self,
        discipline: &D,
        teacher: &Entrant<D::Game>,
        scout: Option<&Entrant<D::Game>>,
        desk: &Mutex<Desk<'_>>,
        signals: &Signals,
    ) -> Result<(), TrainError> {
        let mut teacher = teacher.launch()?;
        let mut scout = scout.map(Entrant::launch).transpose()?;
        while let Some(number) = self.next_game(desk) {
            let lesson = Lesson::draw(discipline, self.seed, number)?;
            let mut play = || {
                let blame_teacher = |fault| self.teacher.misbehaved(fault);
                let Some((scout, player)) = self.scout.as_ref().zip(scout.as_mut()) else {
                    return lesson.play(&mut *teacher, self.limits, signals).map_err(blame_teacher);
                };
                let game = lesson.play(&mut **player, scout.limits(), signals);
                let Some(game) = game.map_err(|fault| scout.player.misbehaved(fault))? else {
                    return Ok(None);
                };
                lesson
                    .label(game, scout.stride, &mut *teacher, self.limits, signals)
                    .map_err(blame_teacher)
            };
            let played = (1..ATTEMPTS).fold(play(), |played, _| played.or_else(|_| play()));
            let Some(record) = played? else { break };
            let desk = &mut *lock(desk);
            desk.writer.append(&record)?;
            desk.harvest.add(&record);
            (desk.observe)(desk.harvest);
        }
        Ok(())
    }

    fn next_game(&self, desk: &Mutex<Desk<'_>>) -> Option<u64> {
        let desk = &mut *lock(desk);
        let place = desk.backlog.next;
        // Games count as soon as they are started, so that no thread plays one too many.
        if self.progress(Harvest { games: place, ..desk.harvest }) >= 1.0 {
            return None;
        }
        desk.backlog.take(place);
        self.shard.item(place)
    }
}

fn lock<'a, 'b>(desk: &'a Mutex<Desk<'b>>) -> MutexGuard<'a, Desk<'b>> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}
