//! Data files as examples to learn from.

use std::collections::HashMap;
use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use torre_game::text::quoted;
use torre_game::{Side, mix_seed};
use torre_games::Facts;

use crate::data::{PackedGame, Reader, ReplayError};
use crate::{Harvest, Recordable, TrainError};

/// How many games are read before the threads replay them.
const GAMES_AT_ONCE: usize = 4_096;
/// Files of one run start with the same games, so their starts are enough to compare.
const GAMES_COMPARED: u64 = 10_000;
/// More positions than this would measure the loss no better.
const MOST_HELD_OUT: f64 = 500_000.0;
/// Validation takes the same games whatever the seed, so that runs can be compared.
const VALIDATION_SEED: u64 = 0;

/// A data file to learn from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The file.
    pub path: PathBuf,
    /// What turns its teacher's scores into ours.
    pub score_factor: f32,
}

impl Source {
    /// A file whose scores are taken as they are.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), score_factor: 1.0 }
    }

    /// How its games were made: the `game`, its `rules` and `armies` if it has any, and the teacher.
    ///
    /// # Errors
    /// If it is no data file.
    pub fn facts(&self) -> Result<Facts, TrainError> {
        let header = Reader::open(&self.path)?.header;
        Ok(header.recipe.into_iter().chain([("game".to_owned(), header.game)]).collect())
    }
}

/// What is learned from the data. The loss is the squared error of the expected result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Objective {
    /// The score that multiplies the odds of winning by e.
    pub scale: f32,
    /// The share of the game's result in the label. The rest is the teacher's score.
    pub result_weight: f32,
    /// The share of a position's score that is taken from the next position's, and so on down the
    /// game. The teacher saw further there, and its errors partly cancel.
    pub lookahead: f32,
    /// The share of the games that is held out to measure the loss.
    pub validation: f32,
}

impl Default for Objective {
    fn default() -> Self {
        Self { scale: 300.0, result_weight: 0.1, lookahead: 0.5, validation: 0.02 }
    }
}

impl Objective {
    pub(crate) fn check(&self) -> Result<(), TrainError> {
        let cause = if !(1.0..=10_000.0).contains(&self.scale) {
            "the scale must be from 1 to 10000"
        } else if !(0.0..=1.0).contains(&self.result_weight) {
            "the result's weight must be from 0 to 1"
        } else if !(0.0..=1.0).contains(&self.lookahead) {
            "the lookahead must be from 0 to 1"
        } else if !(self.validation > 0.0 && self.validation <= 0.5) {
            "the validation share must be above 0 and at most 0.5"
        } else {
            return Ok(());
        };
        Err(TrainError::Usage(cause.to_owned()))
    }

    /// The result that the teacher expects for the mover of each ply, given their scores.
    fn expectations(&self, scores: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut expected: Vec<f32> = scores.map(|score| sigmoid(score / self.scale)).collect();
        for ply in (1..expected.len()).rev() {
            expected[ply - 1] += self.lookahead * (1.0 - expected[ply] - expected[ply - 1]);
        }
        expected
    }

    /// The labelled positions of `record` that `prepare` keeps, in the form that it gives them.
    pub(crate) fn examples<G: Recordable, P>(
        &self,
        record: &PackedGame,
        score_factor: f32,
        cache: &mut G::Cache,
        mut prepare: impl FnMut(&G, Option<G::Move>) -> Option<P>,
    ) -> Result<Vec<Example<P>>, ReplayError> {
        let mut examples = Vec::with_capacity(record.labels());
        let scores = record.plies.iter().map(|ply| f32::from(ply.score) * score_factor);
        let mut expectations = self.expectations(scores).into_iter();
        record.replay(cache, |position: &G, best, score| {
            // What came of the game says nothing about a move that was not played.
            let target = match best.and_then(|_| expectations.next()) {
                Some(expected) => self.target(expected, position.side_to_move(), record.winner),
                None => sigmoid(f32::from(score) * score_factor / self.scale),
            };
            examples.extend(prepare(position, best).map(|position| Example { position, target }));
        })?;
        Ok(examples)
    }

    fn target(&self, expected: f32, mover: Side, winner: Option<Side>) -> f32 {
        let result = winner.map_or(0.5, |winner| f32::from(winner == mover));
        self.result_weight * result + (1.0 - self.result_weight) * expected
    }
}

/// The expected result, from 0 to 1, of these log-odds.
#[inline(always)]
pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// A position in some form, with the result that its side to move should expect.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Example<P> {
    pub(crate) position: P,
    pub(crate) target: f32,
}

/// Which games to load.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Portion {
    Validation,
    /// One of the `parts` into which `seed` deals the other games.
    Training {
        part: u64,
        parts: u64,
        seed: u64,
    },
}

/// Files that were read once and found sound. Games added to them later are left out.
pub(crate) struct Corpus {
    sources: Vec<Source>,
    objective: Objective,
    /// How many bytes of each file count.
    pub(crate) lengths: Vec<u64>,
    pub(crate) harvest: Harvest,
    /// Tells these games from others, whatever their files are called.
    pub(crate) fingerprint: u64,
}

impl Corpus {
    /// Reads `sources` to their ends, or as far as the `lengths` of an earlier survey.
    pub(crate) fn survey<G: Recordable>(
        sources: &[Source],
        objective: Objective,
        lengths: &[u64],
    ) -> Result<Self, TrainError> {
        objective.check()?;
        let (harvest, sources) = (Harvest::default(), sources.to_vec());
        let mut corpus = Self { sources, objective, lengths: Vec::new(), harvest, fingerprint: 0 };
        let mut owners = HashMap::new();
        for (index, source) in corpus.sources.iter().enumerate() {
            if !(source.score_factor > 0.0 && source.score_factor.is_finite()) {
                return Err(TrainError::Usage("a score factor must be above 0".to_owned()));
            }
            let mut reader = open::<G>(source, lengths.get(index))?;
            corpus.fingerprint = mix_seed(corpus.fingerprint, source.score_factor.to_bits().into());
            let games_before = corpus.harvest.games;
            while let Some(record) = reader.read()? {
                if corpus.harvest.games - games_before < GAMES_COMPARED
                    && let Some(other) = owners.insert(record.identity(), index)
                    && other != index
                {
                    let other = corpus.sources[other].path.display();
                    let cause = format!("repeats the games of {other}. Generate with another seed");
                    return Err(TrainError::at(&source.path)(cause));
                }
                corpus.harvest.add(&record);
                let mark = record.fingerprint() ^ record.plies.len() as u64;
                corpus.fingerprint = mix_seed(corpus.fingerprint, mark);
            }
            corpus.lengths.push(reader.offset);
        }
        Ok(corpus)
    }

    /// A game goes whole to one side of the split, since its positions are much alike.
    fn holds(&self, portion: Portion, record: &PackedGame) -> bool {
        let most = MOST_HELD_OUT / self.harvest.positions as f64;
        let share = f64::from(self.objective.validation).min(most);
        let lot = |seed| mix_seed(seed, record.fingerprint());
        let is_held_out = (lot(VALIDATION_SEED) as f64) < share * u64::MAX as f64;
        match portion {
            Portion::Validation => is_held_out,
            Portion::Training { part, parts, seed } => !is_held_out && lot(seed) % parts == part,
        }
    }

    /// Replaces `examples` with the positions of `portion`, in the form that `prepare` gives them.
    /// It sees each with the teacher's move, and may drop it.
    pub(crate) fn load<G: Recordable, P: Send, Scratch: Default>(
        &self,
        portion: Portion,
        examples: &mut Vec<Example<P>>,
        prepare: impl Fn(&mut Scratch, &G, Option<G::Move>) -> Option<P> + Sync,
    ) -> Result<(), TrainError> {
        examples.clear();
        for (source, length) in self.sources.iter().zip(&self.lengths) {
            let replay = |(cache, scratch): &mut (G::Cache, Scratch), record: &PackedGame| {
                let prepare = |position: &G, best| prepare(scratch, position, best);
                let examples = self.objective.examples(record, source.score_factor, cache, prepare);
                examples.map_err(TrainError::at(&source.path))
            };
            let mut reader = open::<G>(source, Some(length))?;
            let mut records = std::iter::from_fn(|| reader.read().transpose())
                .filter(|read| read.as_ref().map_or(true, |record| self.holds(portion, record)))
                .peekable();
            while records.peek().is_some() {
                let group: Vec<_> =
                    records.by_ref().take(GAMES_AT_ONCE).collect::<Result<_, _>>()?;
                let games = group.par_iter().map_init(Default::default, replay);
                examples.extend(games.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
            }
        }
        if examples.is_empty() {
            return Err(TrainError::Unworkable(format!(
                "{} games have too few usable positions to split between training and validation",
                self.harvest.games
            )));
        }
        Ok(())
    }
}

/// Opens a file of the game `G`, to be read as far as `length`.
pub(crate) fn open<G: Recordable>(
    source: &Source,
    length: Option<&u64>,
) -> Result<Reader, TrainError> {
    let mut reader = Reader::open(&source.path)?;
    if reader.header.game != G::NAME {
        let cause = format!("holds games of {}, not {}", quoted(&reader.header.game), G::NAME);
        return Err(TrainError::at(&source.path)(cause));
    }
    reader.end = length.copied().unwrap_or(reader.end);
    Ok(reader)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lookahead_takes_a_share_of_later_scores_from_the_movers_side() {
        let expectations = |lookahead| {
            Objective { lookahead, ..Objective::default() }
                .expectations([0.0, 0.0, 1e6].into_iter())
        };
        assert_eq!(expectations(0.0), vec![0.5, 0.5, 1.0]);
        assert_eq!(expectations(0.5), vec![0.625, 0.25, 1.0]);
    }
}
