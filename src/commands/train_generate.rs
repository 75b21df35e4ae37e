//! `torre train generate`

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use torre_arena::{Chess, Discipline, Shard, Towers};
use torre_engine::Options;
use torre_game::{Game, Limits};
use torre_remote::PlayerSpec;
use torre_train::{ChessEncoder, Generation, Harvest, Recordable, Scout};

use super::matches::stop_on_interrupt;
use super::meter::Meter;
use super::openings::OpeningArgs;
use super::train::Reporter;
use crate::args::{GameArgs, LimitArgs, usage};

const USUAL_POSITIONS: u64 = 1_000_000;
const USUAL_NODES: u64 = 5_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The data file. The same command resumes it, and a larger goal extends it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Who plays and scores: a built-in player or uci:COMMAND, with any ,Option=Value pairs. With
    /// no limit, a move takes 5000 nodes. Or nnue:FILE, a network in Stockfish's format that labels
    /// what a scout's searches visit; add ,SyzygyPath=DIR to label endings from tables
    #[arg(long, value_name = "PLAYER", default_value_t = usual_teacher())]
    teacher: PlayerSpec,
    /// End when the run has this many positions [default: 1000000]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    positions: Option<NonZeroU64>,
    /// End when the run has this many games
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,
    /// Play only part I of N, from 1, so that machines can share a run. `merge` joins the files
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Decides every opening [default: that of the file, or else a fresh one; 0 with --shard]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    teaching: TeachingArgs,
    #[command(flatten)]
    game: GameArgs,
}

/// How a teacher is put to work.
#[derive(clap::Args)]
pub(super) struct TeachingArgs {
    /// Who plays in the teacher's place, with its own limit, as in basic,depth=2. The teacher then
    /// labels the position after each of its `MultiPV` moves [default for a network:
    /// ensemble,Hash=1,nodes=100]
    #[arg(long, value_name = "PLAYER")]
    scout: Option<PlayerSpec>,
    /// With a scout, ask the teacher at one ply in N, or a network about one position in N
    /// [default: 5, or 2 for a network]
    #[arg(long, value_name = "N")]
    stride: Option<NonZeroUsize>,
    /// The longest wait for an outside teacher. Raise it for a run at low priority
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    #[arg(default_value_t = Generation::USUAL_REPLY_LIMIT.as_secs())]
    reply_limit: u64,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = "Openings")]
    openings: OpeningArgs,
}

impl TeachingArgs {
    pub(super) fn generation(
        &self,
        discipline: &impl Discipline,
        teacher: &PlayerSpec,
        out: &Path,
    ) -> Result<Generation> {
        let mut generation = Generation::new(teacher.clone(), Limits::default(), out.to_owned());
        let is_network = generation.has_network_teacher();
        let usual = if is_network { Limits::default() } else { Limits::nodes(USUAL_NODES) };
        generation.limits = self.limits.or(usual);
        generation.reply_limit = Duration::from_secs(self.reply_limit);
        generation.openings = self.openings.read(discipline, None)?;
        generation.random_plies = self.openings.random_plies;
        generation.scout =
            self.scout.clone().map(Scout::new).or_else(|| is_network.then(Scout::for_network));
        match (&mut generation.scout, self.stride.or(is_network.then_some(Scout::NETWORK_STRIDE))) {
            (Some(scout), Some(stride)) => scout.stride = stride,
            (None, Some(_)) => return Err(usage("--stride needs a --scout")),
            (_, None) => {}
        }
        Ok(generation)
    }
}

/// The default player. Short searches need little memory, and clearing it takes time.
fn usual_teacher() -> PlayerSpec {
    let kind = Options::default().ai().name().to_ascii_lowercase();
    format!("{kind},Hash=2").parse().expect("the player string is well formed")
}

pub(super) fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let game = &args.game;
    if game.position.is_some() {
        return Err(usage("data needs many openings, so give --openings and not --position"));
    }
    let setup = game.setup()?;
    match game.game.name() {
        torre_chess::Position::NAME => {
            let chess = Chess::set_up(&setup, game.pieces.as_deref()).map_err(usage)?;
            // Data that no network could learn from is refused before it is made.
            ChessEncoder::for_games(&chess)?;
            generate(&chess, args, reporter)
        }
        torre_towers::Position::NAME => generate(&Towers::default(), args, reporter),
        other => Err(usage(format!("{other} has no network to train"))),
    }
}

fn generate<D: Discipline<Game: Recordable>>(
    discipline: &D,
    args: &Args,
    reporter: Reporter,
) -> Result<()> {
    let mut generation = args.teaching.generation(discipline, &args.teacher, &args.out)?;
    let positions = args.positions.map_or(USUAL_POSITIONS, NonZeroU64::get);
    generation.games = args.games.map(NonZeroU64::get);
    generation.positions = args.games.is_none().then_some(positions);
    generation.threads = args.threads.unwrap_or(generation.threads);
    generation.shard = args.shard;
    // Shards cannot agree on a fresh seed.
    let usual_seed = || if args.shard.is_whole() { rand::random::<u32>().into() } else { 0 };
    generation.seed = args.seed.or_else(|| generation.stored_seed()).unwrap_or_else(usual_seed);

    let (signals, mut meter, mut resumed) = (stop_on_interrupt()?, Meter::new(), None);
    let harvest = generation.run(discipline, &signals, &mut |harvest| {
        if resumed.is_none() && harvest.games > 0 {
            meter.say(&format!("Resuming with {} games already played", harvest.games));
        }
        let gained = harvest.positions - *resumed.get_or_insert(harvest.positions);
        meter.update(generation.progress(harvest), |seconds| {
            format!("{} positions, {:.0} a second", harvest.positions, gained as f64 / seconds)
        });
    })?;
    drop(meter);
    reporter.print(&harvest, describe(&args.out, harvest))?;
    if generation.progress(harvest) < 1.0 {
        bail!("interrupted; the same command resumes");
    }
    Ok(())
}

pub(super) fn describe(file: &Path, harvest: Harvest) -> String {
    let Harvest { games, draws, positions, .. } = harvest;
    format!("{} has {positions} positions of {games} games, {draws} of them drawn", file.display())
}
