//! Where a run gets its examples: from data files, or from games that are played as it goes.

use parking_lot::Mutex;
use rayon::prelude::*;
use torre_arena::Discipline;
use torre_game::{Signals, mix_seed};

use crate::corpus::{Corpus, Example, Portion};
use crate::generate::{Teaching, Tutor};
use crate::{Encoder, Generation, Objective, Recordable, TrainError};

/// The games that each thread plays between two counts of what they gave.
const GAMES_PER_THREAD: usize = 32;
/// More positions than this would measure the loss no better.
const MOST_HELD_OUT: f64 = 200_000.0;
/// A held-out game gives at most so many positions, so that many games have a say.
const HELD_OUT_PER_GAME: usize = 200;
/// The games of each part of a stream are numbered from a multiple of this.
const GAMES_PER_PART: u64 = 1 << 32;

pub(super) type Examples<E> = Vec<Example<<E as Encoder>::Packed>>;

/// What a feed holds.
pub(super) struct Stock {
    /// Tells these examples from others.
    pub(super) fingerprint: u64,
    pub(super) positions: u64,
    /// How many bytes of each data file count.
    pub(super) lengths: Vec<u64>,
    /// Whether a part, once dropped, cannot be had again cheaply.
    pub(super) is_stream: bool,
}

/// One of the `count` parts into which `seed` deals the examples.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) index: u64,
    pub(super) count: u64,
    pub(super) seed: u64,
}

pub(super) trait Feed<E: Encoder> {
    fn stock(&self) -> Stock;

    /// Replaces `examples` with those that are held out. A stop signal may leave them short.
    fn validation(&self, encoder: &E, examples: &mut Examples<E>) -> Result<(), TrainError>;

    /// The same for one part of the others. `observe` is told what share of it is there.
    fn training(
        &self,
        encoder: &E,
        part: Part,
        examples: &mut Examples<E>,
        observe: &mut dyn FnMut(f64),
    ) -> Result<(), TrainError>;
}

impl<E: Encoder> Feed<E> for Corpus {
    fn stock(&self) -> Stock {
        let (positions, lengths) = (self.harvest.positions, self.lengths.clone());
        Stock { fingerprint: self.fingerprint, positions, lengths, is_stream: false }
    }

    fn validation(&self, encoder: &E, examples: &mut Examples<E>) -> Result<(), TrainError> {
        self.load(Portion::Validation, examples, |(), position, best| encoder.pack(position, best))
    }

    fn training(
        &self,
        encoder: &E,
        part: Part,
        examples: &mut Examples<E>,
        _observe: &mut dyn FnMut(f64),
    ) -> Result<(), TrainError> {
        let portion = Portion::Training { part: part.index, parts: part.count, seed: part.seed };
        self.load(portion, examples, |(), position, best| encoder.pack(position, best))
    }
}

/// Games that are played when they are needed, and never stored.
pub(super) struct Stream<'a, D: Discipline> {
    teaching: Teaching<'a, D>,
    /// The players that no thread is using.
    idle: Mutex<Vec<Tutor<D::Game>>>,
    objective: Objective,
    fingerprint: u64,
    positions: u64,
    signals: &'a Signals,
}

impl<'a, D: Discipline<Game: Recordable>> Stream<'a, D> {
    pub(super) fn open(
        generation: &'a Generation,
        discipline: &'a D,
        objective: Objective,
        signals: &'a Signals,
    ) -> Result<Self, TrainError> {
        objective.check()?;
        let positions = generation.positions.filter(|&positions| positions > 0);
        let positions = positions
            .ok_or_else(|| TrainError::Usage("a stream needs a number of positions".to_owned()))?;
        let teaching = Teaching::new(generation, discipline)?;
        let recipe = format!("{:?}", generation.header(&teaching).recipe);
        let fingerprint = mix_seed(crc32fast::hash(recipe.as_bytes()).into(), positions);
        Ok(Self { teaching, idle: Mutex::default(), objective, fingerprint, positions, signals })
    }

    /// The examples of one game; none after a stop signal.
    fn game<E: Encoder<Game = D::Game>>(
        &self,
        encoder: &E,
        seed: u64,
        number: u64,
    ) -> Result<Examples<E>, TrainError> {
        let free = self.idle.lock().pop();
        let mut tutor = free.map_or_else(|| self.teaching.tutor(), Ok)?;
        let record = self.teaching.teach(&mut tutor, seed, number, self.signals)?;
        self.idle.lock().push(tutor);
        let Some(record) = record else { return Ok(Vec::new()) };
        let pack = |position: &D::Game, best| encoder.pack(position, best);
        let examples = self.objective.examples(&record, 1.0, &mut Default::default(), pack);
        examples.map_err(|error| TrainError::Unworkable(error.to_string()))
    }

    /// Replaces `examples` with exactly so many from the games that `play` gives, in order.
    fn gather<P: Send>(
        &self,
        wanted: usize,
        play: impl Fn(u64) -> Result<Vec<Example<P>>, TrainError> + Sync,
        examples: &mut Vec<Example<P>>,
        observe: &mut dyn FnMut(f64),
    ) -> Result<(), TrainError> {
        let (mut next, threads) = (0, rayon::current_num_threads());
        examples.clear();
        while examples.len() < wanted && !self.signals.is_stopped() {
            let missing = wanted - examples.len();
            let likely_needed = (missing * next).checked_div(examples.len()).unwrap_or(0);
            let games = next..next + likely_needed.clamp(threads, GAMES_PER_THREAD * threads);
            next = games.end;
            let games = games.into_par_iter().with_max_len(1).map(|number| play(number as u64));
            examples
                .extend(games.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().take(missing));
            if examples.is_empty() && next > GAMES_PER_THREAD * threads {
                return Err(TrainError::Unworkable("the games give no usable position".to_owned()));
            }
            observe(examples.len() as f64 / wanted as f64);
        }
        Ok(())
    }
}

impl<D: Discipline<Game: Recordable>, E: Encoder<Game = D::Game>> Feed<E> for Stream<'_, D> {
    fn stock(&self) -> Stock {
        let Self { fingerprint, positions, .. } = *self;
        Stock { fingerprint, positions, lengths: Vec::new(), is_stream: true }
    }

    /// These are the same games whatever the seed, so that runs can be compared.
    fn validation(&self, encoder: &E, examples: &mut Examples<E>) -> Result<(), TrainError> {
        let wanted = self.positions as f64 * f64::from(self.objective.validation);
        let play = |number: u64| {
            let all = self.game(encoder, 0, u64::MAX - number)?;
            Ok(all.iter().copied().step_by(all.len().div_ceil(HELD_OUT_PER_GAME).max(1)).collect())
        };
        self.gather(wanted.clamp(1.0, MOST_HELD_OUT) as usize, play, examples, &mut |_| {})
    }

    fn training(
        &self,
        encoder: &E,
        part: Part,
        examples: &mut Examples<E>,
        observe: &mut dyn FnMut(f64),
    ) -> Result<(), TrainError> {
        let wanted = (self.positions + part.index) / part.count;
        let play = |number| self.game(encoder, part.seed, part.index * GAMES_PER_PART + number);
        self.gather(wanted.max(1) as usize, play, examples, observe)
    }
}
