//! Where each round of games starts.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use torre_game::text::decode;
use torre_game::{Game, History, ReadError, mix_seed};
use torre_games::{GameFile, Listed, Setup};

use crate::{ArenaError, Discipline};

/// How often a round's opening is drawn again before the match gives up.
const ATTEMPTS: u64 = 1_000;
/// How many lines are tried before what the discipline drew, such as armies, is drawn again too.
const LINES_PER_DRAW: u64 = 16;
/// How many of the lines that are left out are described.
const SKIPPED_KEPT: usize = 5;
/// A file that starts with so many bad lines is no file of openings.
const HOPELESS: usize = 1_000;

/// The start positions of a match: the lines of a file, or by default none, for random openings.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    lines: Vec<String>,
    skipped: Vec<String>,
    skipped_count: usize,
}

impl Openings {
    /// The size of the largest file, in bytes. Books of some three million positions fit.
    pub const LARGEST_FILE: usize = 256 << 20;

    /// Reads one position a line, passing over blank lines and `#` comments, or else the last
    /// position of each game of a file of games. `source` names the file in messages.
    ///
    /// # Errors
    /// If the file is too large, if a line cannot be played and `skip_bad` is not set, or if no line can.
    pub fn read<D: Discipline>(
        discipline: &D,
        source: &str,
        bytes: &[u8],
        skip_bad: bool,
    ) -> Result<Self, ArenaError> {
        if bytes.len() > Self::LARGEST_FILE {
            return Err(ArenaError::Openings(format!(
                "{source} is larger than {} MiB, the limit for openings; a part of it will do",
                Self::LARGEST_FILE >> 20
            )));
        }
        let mut openings = Self::default();
        let text = decode(bytes);
        let (unit, entries): (_, Box<dyn Iterator<Item = _>>) =
            match discipline.ends_of_games(&text) {
                Some(ends) => ("game", Box::new(ends.into_iter())),
                None => ("line", Box::new(text.lines().map(|line| Ok(line.trim().to_owned())))),
            };
        for (entry, number) in entries.zip(1..) {
            match entry {
                Ok(line) if line.is_empty() || line.starts_with('#') => {}
                Ok(line) => match discipline.check(&line).and_then(unfinished) {
                    Ok(_) => openings.lines.push(line),
                    Err(cause) => openings.skip(|| format!("{source}, {unit} {number}: {cause}")),
                },
                Err(fault) => openings.skip(|| format!("{source}, {fault}")),
            }
            if openings.lines.is_empty() && openings.skipped_count >= HOPELESS && !skip_bad {
                break;
            }
        }
        let (good, bad) = (openings.lines.len(), openings.skipped_count);
        let refusal = match openings.skipped.first() {
            None if good == 0 => format!("{source} holds no position"),
            Some(first) if good == 0 => first.clone(),
            Some(first) if !skip_bad => format!(
                "{first}\n{bad} of {} {unit}s cannot be played; --skip-bad-openings leaves them out",
                good + bad
            ),
            _ => return Ok(openings),
        };
        Err(ArenaError::Openings(refusal))
    }

    fn skip(&mut self, describe: impl FnOnce() -> String) {
        self.skipped_count += 1;
        self.skipped.extend((self.skipped_count <= SKIPPED_KEPT).then(describe));
    }

    /// How many positions there are; 0 for random openings.
    pub fn count(&self) -> usize {
        self.lines.len()
    }

    /// How many lines were left out.
    pub fn skipped_count(&self) -> usize {
        self.skipped_count
    }

    /// What is wrong with the first few of them.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// Says which openings these are, whatever the file's name or encoding.
    pub fn fingerprint(&self) -> String {
        if self.lines.is_empty() {
            return "random".to_owned();
        }
        let bytes = self.lines.iter().flat_map(|line| line.bytes().chain(*b"\n"));
        let hash = bytes.fold(0, |hash, byte| mix_seed(hash, byte.into()));
        format!("{} from a list ({hash:016x})", self.lines.len())
    }

    /// One of the lines, if there are any.
    pub fn choose(&self, random: &mut Xoshiro256PlusPlus) -> Option<&str> {
        self.lines.choose(random).map(String::as_str)
    }

    /// Files are often sorted, so that their first lines are all alike.
    pub(crate) fn shuffle(&mut self, seed: u64) {
        self.lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    }

    /// The opening of `round`: its line, if there are lines, and then `plies` random moves.
    pub(crate) fn draw<D: Discipline>(
        &self,
        discipline: &D,
        round: u64,
        plies: u32,
        seed: u64,
    ) -> Result<History<D::Game>, ArenaError> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut line = round.checked_rem(self.count() as u64).map(|at| &self.lines[at as usize]);
        let mut cause = String::new();
        for attempt in 0..ATTEMPTS {
            let draw = mix_seed(seed, attempt / LINES_PER_DRAW);
            match discipline
                .start(line.map(String::as_str), draw)
                .map_err(ArenaError::Openings)
                .and_then(unfinished)
            {
                Ok(start) => match wander(start, plies, &mut random) {
                    Some(history) => return Ok(history),
                    None => cause = format!("the game ends within {plies} random moves"),
                },
                Err(refusal) => {
                    cause = refusal.to_string();
                    line = self.lines.choose(&mut random);
                }
            }
        }
        Err(ArenaError::Openings(format!("no opening can be played: {cause}")))
    }
}

/// The position that each game of `text` ends in.
pub(crate) fn ends_of_games<G: Listed>(
    text: &str,
    setup: Setup,
) -> Option<Vec<Result<String, ReadError>>> {
    let games = GameFile::new(text.as_bytes(), setup).ok()?.records::<G>().ok()?;
    Some(games.map(|game| Ok(game?.history().current().to_string())).collect())
}

fn unfinished<G: Game>(position: G) -> Result<G, ArenaError> {
    match position.outcome(&[]) {
        Some(outcome) => {
            Err(ArenaError::Openings(format!("the game is already over ({})", outcome.ending)))
        }
        None => Ok(position),
    }
}

/// `plies` random moves from `start`, unless they end the game.
fn wander<G: Game>(start: G, plies: u32, random: &mut Xoshiro256PlusPlus) -> Option<History<G>> {
    let mut history = History::new(start);
    for _ in 0..plies {
        history.play(*history.current().legal_moves().choose(random)?);
        if history.outcome().is_some() {
            return None;
        }
    }
    Some(history)
}
