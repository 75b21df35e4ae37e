//! The arguments that say how the games of a match or a tune are played.

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use anyhow::Result;
use clap::ArgGroup;
use torre_arena::{ArenaError, Discipline, DrawRule, Plan, ResignRule};
use torre_game::{Limits, TimeControl};

use super::openings::OpeningArgs;
use crate::args::{GameArgs, LimitArgs, usage};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("start").args(["openings", "position"])))]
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
    #[command(flatten, next_help_heading = "Openings")]
    openings: OpeningArgs,
    #[command(flatten)]
    endings: EndingArgs,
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
        plan.openings = self.openings.read(&discipline, self.game.position.as_deref())?;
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
}

/// Tells wrong usage from failure, for the exit status.
pub(super) fn classify(error: ArenaError) -> anyhow::Error {
    if error.is_usage() { usage(error) } else { error.into() }
}
