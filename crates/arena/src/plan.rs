//! Everything that is decided before a match.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use torre_game::{History, Side, mix_seed};
use torre_games::Facts;
use torre_remote::{Pace, PlayerSpec, Timeouts};

use crate::{ArenaError, Discipline, DrawRule, Format, Openings};
use crate::{ResignRule, Shard, Sprt};

/// The streams of the seed. Each is mixed again with a round's or a game's number.
const OPENING_STREAM: u64 = 0;
const PLAYER_STREAMS: [u64; 2] = [1, 2];
pub(crate) const PERTURBATION_STREAM: u64 = 3;

/// A match, as it is asked for. Start from [`Plan::new`] and change the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The players, two or more.
    pub players: Vec<PlayerSpec>,
    /// Which of them meet.
    pub format: Format,
    /// The games for each two players that meet.
    pub games: u32,
    /// The limits of each player that has none of its own; with none here, 100 ms a move.
    pub pace: Pace,
    /// How long to wait for a player.
    pub timeouts: Timeouts,
    /// The start positions.
    pub openings: Openings,
    /// The random moves before the players take over. By default none after a listed position,
    /// and otherwise [`Discipline::RANDOM_PLIES`].
    pub random_plies: Option<u32>,
    /// The length at which a game is drawn; by default [`Discipline::MAX_PLIES`].
    pub max_plies: Option<u32>,
    /// When to call a game won.
    pub resign: Option<ResignRule>,
    /// When to call a game drawn.
    pub draw: Option<DrawRule>,
    /// The test that ends the match early.
    pub sprt: Option<Sprt>,
    /// The part of the match to play. [`crate::merge_matches`] joins the parts.
    pub shard: Shard,
    /// What fixes every random choice.
    pub seed: u64,
    /// The threads of each player that does not set its own.
    pub threads: NonZeroUsize,
    /// How many games run at once.
    pub concurrency: NonZeroUsize,
    /// The folder for the records, in which the match also resumes.
    pub out: Option<PathBuf>,
    /// Whether the folder also gets a log of what outside players are sent and what they say.
    pub keeps_log: bool,
    /// The release of this program, which must agree where builds for two platforms share a match.
    pub release: String,
}

impl Plan {
    /// The length of a match that names none.
    pub const USUAL_GAMES: u32 = 100;
    const USUAL_MOVETIME: Duration = Duration::from_millis(100);

    /// A round robin from random openings, one game at a time and with no records.
    pub fn new(players: Vec<PlayerSpec>) -> Self {
        Self {
            players,
            format: Format::RoundRobin,
            games: Self::USUAL_GAMES,
            pace: Pace::default(),
            timeouts: Timeouts::default(),
            openings: Openings::default(),
            random_plies: None,
            max_plies: None,
            resign: None,
            draw: None,
            sprt: None,
            shard: Shard::WHOLE,
            seed: 0,
            threads: NonZeroUsize::MIN,
            concurrency: NonZeroUsize::MIN,
            out: None,
            keeps_log: false,
            release: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    pub(crate) fn check<D: Discipline>(&self) -> Result<(), ArenaError> {
        let fault = if self.players.len() < 2 {
            "a match needs at least two players"
        } else if self.games == 0 {
            "a match needs at least one game"
        } else if self.sprt.is_some() && self.players.len() > 2 {
            "an SPRT compares exactly two players"
        } else if self.draw.is_some() && !D::HAS_DRAWS {
            "this game has no draws to adjudicate"
        } else if self.max_plies::<D>().is_some_and(|cap| cap <= self.random_plies::<D>()) {
            "the cap on a game's length leaves no move after the random opening"
        } else {
            return Ok(());
        };
        Err(ArenaError::Usage(fault.to_owned()))
    }

    pub(crate) fn shared_pace(&self) -> Pace {
        let mut usual = Pace::default();
        usual.movetime = Some(Self::USUAL_MOVETIME);
        self.pace.or(usual)
    }

    pub(crate) fn random_plies<D: Discipline>(&self) -> u32 {
        self.random_plies.unwrap_or(if self.openings.count() == 0 { D::RANDOM_PLIES } else { 0 })
    }

    pub(crate) fn opening<D: Discipline>(
        &self,
        discipline: &D,
        round: u64,
    ) -> Result<History<D::Game>, ArenaError> {
        let seed = mix_seed(mix_seed(self.seed, OPENING_STREAM), round);
        self.openings.draw(discipline, round, self.random_plies::<D>(), seed)
    }

    pub(crate) fn player_seed(&self, side: Side, game: u64) -> u64 {
        mix_seed(mix_seed(self.seed, PLAYER_STREAMS[side.index()]), game)
    }

    pub(crate) fn max_plies<D: Discipline>(&self) -> Option<u32> {
        self.max_plies.or(D::MAX_PLIES)
    }

    /// Whatever can change a game's course, apart from the players.
    pub(crate) fn conditions<D: Discipline>(&self, discipline: &D) -> Facts {
        let milliseconds = |time: Duration| time.as_millis().to_string();
        let own = [
            ("seed", Some(self.seed.to_string())),
            ("threads", Some(self.threads.to_string())),
            ("openings", Some(self.openings.fingerprint())),
            ("random_plies", Some(self.random_plies::<D>().to_string())),
            ("max_plies", self.max_plies::<D>().map(|plies| plies.to_string())),
            ("resign", self.resign.map(|rule| rule.to_string())),
            ("draw", self.draw.map(|rule| rule.to_string())),
            ("time_margin_ms", self.timeouts.time_margin.map(milliseconds)),
            ("reply_limit_ms", self.timeouts.reply_limit.map(milliseconds)),
        ];
        let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        own.chain(discipline.conditions()).collect()
    }
}
