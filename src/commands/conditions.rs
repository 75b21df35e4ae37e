//! The arguments that say how the games of a match or a tune are played.

use std::io::Read;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use torre_arena::{ArenaError, Discipline, DrawRule, Openings, Plan, ResignRule};
use torre_game::{Limits, TimeControl};

use crate::args::{GameArgs, LimitArgs, usage};

#[derive(clap::Args)]
pub(super) struct ConditionArgs {
    /// A clock for each player, such as 10+0.1, 1:30+1 or 40/60. With no limit at all, a match
    /// gives 100 ms a move and a tune plays at 2+0.02
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    tc: Option<TimeControl>,
    /// The threads of each player that does not set its own
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// The seed of the openings, the armies and the players' random choices
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    endings: EndingArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// Start positions, one a line, or a file of games [default: random openings]
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    openings: Option<PathBuf>,
    /// Leave out the lines of the openings that cannot be played
    #[arg(long, requires = "openings")]
    skip_bad_openings: bool,
    /// Random moves before the players take over [default: a few, or none after a given position]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200))]
    random_plies: Option<u32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Ending games")]
struct EndingArgs {
    /// Call a game won once both players have seen a lead of SCORE centipawns for MOVES moves
    #[arg(long, value_name = "SCORE,MOVES")]
    resign: Option<ResignRule>,
    /// Call a game drawn once both scores have stayed within SCORE centipawns of level for MOVES
    /// moves, but not before move AFTER (34)
    #[arg(long, value_name = "SCORE,MOVES[,AFTER]")]
    draw: Option<DrawRule>,
    /// End a game of orthodox chess as soon as the Syzygy tables of these folders know its result
    #[arg(long, value_name = "DIR")]
    syzygy: Option<String>,
    /// Call a game drawn at this length [default: 600 in chess]
    #[arg(long, value_name = "N")]
    max_plies: Option<NonZeroU32>,
    /// How far a player may overstep its time [default: 100 on a clock, 1000 with --movetime]
    #[arg(long, value_name = "MS")]
    time_margin: Option<u32>,
    /// The longest wait for an outside player's move [default: 30 for a UCI engine with no time
    /// limit, 5 for an HTTP bot]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    reply_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000")
}

impl ConditionArgs {
    /// `discipline` and a plan with no players yet, under these conditions.
    pub(super) fn apply<D: Discipline>(&self, discipline: D) -> Result<(D, Plan)> {
        let discipline = match &self.endings.syzygy {
            Some(folders) => discipline.with_tablebases(folders).map_err(classify)?,
            None => discipline,
        };
        let mut plan = Plan::new(Vec::new());
        plan.openings = self.read_openings(&discipline)?;
        plan.pace.clock = self.tc;
        let limits = self.limits.or(Limits::default());
        plan.pace.movetime = limits.movetime;
        plan.pace.nodes = limits.nodes;
        plan.pace.depth = limits.depth;
        plan.threads = self.threads;
        plan.seed = self.seed;
        plan.timeouts.time_margin =
            self.endings.time_margin.map(u64::from).map(Duration::from_millis);
        plan.timeouts.reply_limit = self.endings.reply_limit;
        plan.random_plies = self.openings.random_plies;
        plan.max_plies = self.endings.max_plies.map(NonZeroU32::get);
        plan.resign = self.endings.resign;
        plan.draw = self.endings.draw;
        plan.release = format!("{} at {}", env!("CARGO_PKG_VERSION"), env!("TORRE_COMMIT"));
        Ok((discipline, plan))
    }

    fn read_openings(&self, discipline: &impl Discipline) -> Result<Openings> {
        let (source, bytes) = match (&self.openings.openings, &self.game.position) {
            (Some(path), _) => (path.display().to_string(), read(path)?),
            (None, Some(position)) => ("--position".to_owned(), position.clone().into_bytes()),
            (None, None) => return Ok(Openings::default()),
        };
        let openings =
            Openings::read(discipline, &source, &bytes, self.openings.skip_bad_openings)?;
        for fault in openings.skipped() {
            eprintln!("warning: skipped {fault}");
        }
        let (skipped, kept) = (openings.skipped_count(), openings.count());
        if skipped > openings.skipped().len() {
            eprintln!("warning: skipped {skipped} lines in all, and kept {kept}");
        }
        Ok(openings)
    }
}

/// A file of openings, or enough of it to show that it is too large.
fn read(path: &Path) -> Result<Vec<u8>> {
    let failure = || format!("cannot read {}", path.display());
    let source = torre_game::input::open(path).with_context(failure)?;
    let mut bytes = Vec::new();
    source.take(Openings::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).with_context(failure)?;
    Ok(bytes)
}

/// Tells wrong usage from failure, for the exit status.
pub(super) fn classify(error: ArenaError) -> anyhow::Error {
    if error.is_usage() { usage(error) } else { error.into() }
}
