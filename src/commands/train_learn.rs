//! `torre train learn`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use torre_arena::{Chess, Discipline, Towers};
use torre_engine::{built_in_chess_network, built_in_towers_network, read_network};
use torre_game::Game;
use torre_nnue::Network;
use torre_train::{
    Candidate, ChessEncoder, Encoder, Learned, Learning, Recordable, Stage, TowersEncoder,
};

use super::matches::stop_on_interrupt;
use super::meter::Meter;
use super::train::Reporter;
use crate::args::{GameArgs, LimitArgs, usage};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The network to make, or to improve if it is there. Until the run ends, the folder
    /// FILE.learning lets the same command resume
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// About how long to run
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Duration,
    /// A network to start from, which may be for other pieces [default: the nearest built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Decides every opening [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.parse().ok().filter(|minutes| (0.001..=1e6).contains(minutes));
    minutes.map(|it: f64| Duration::from_secs_f64(60.0 * it)).ok_or("expected a number above 0")
}

pub(super) fn run(args: &Args, reporter: Reporter) -> Result<()> {
    if args.game.position.is_some() {
        return Err(usage("games start from random openings, and take no --position"));
    }
    let (setup, out) = (args.game.setup()?, args.out.clone());
    let improved = args.out.metadata().is_ok_and(|file| file.len() > 0).then_some(&args.out);
    let improved = improved.map(|path| read_network(path)).transpose()?;
    let from = args.from.as_deref().map(read_network).transpose()?;
    let given = improved.clone().or(from.clone());
    if improved.is_some() && from.is_some() && !Learning::is_unfinished(&out) {
        return Err(usage(format!(
            "{} is there already; leave out --from to improve it",
            out.display()
        )));
    }
    match args.game.game.name() {
        torre_chess::Position::NAME => {
            let chess = Chess::set_up(&setup, args.game.pieces.as_deref()).map_err(usage)?;
            let encoder = ChessEncoder::for_games(&chess)?;
            let start = given.unwrap_or_else(|| built_in_chess_network(encoder.shape()));
            let encoder = encoder.following(&start, false);
            args.learn(
                Learning::of_chess(out, start, args.minutes),
                improved.as_ref(),
                &chess,
                &encoder,
                reporter,
            )
        }
        torre_towers::Position::NAME => {
            let learning = Learning::of_towers(
                out,
                given.unwrap_or_else(built_in_towers_network),
                args.minutes,
            );
            args.learn(
                learning,
                improved.as_ref(),
                &Towers::default(),
                &TowersEncoder::default(),
                reporter,
            )
        }
        other => Err(usage(format!("{other} has no network to train"))),
    }
}

impl Args {
    fn learn<D: Discipline<Game: Recordable> + Clone>(
        &self,
        mut learning: Learning,
        improved: Option<&Network>,
        discipline: &D,
        encoder: &impl Encoder<Game = D::Game>,
        reporter: Reporter,
    ) -> Result<()> {
        if improved.is_some_and(|network| network.layout() != encoder.layout()) {
            bail!(
                "{} is a network for other pieces. Choose another --out, and name this one with --from",
                self.out.display()
            );
        }
        learning.limits = self.limits.or(learning.limits);
        learning.threads = self.threads.unwrap_or(learning.threads);
        learning.seed = self.seed.unwrap_or_else(rand::random);
        let (signals, mut meter) = (stop_on_interrupt()?, Meter::new());
        if Learning::is_unfinished(&self.out) {
            meter.say("Resuming the unfinished run");
        }
        let learned =
            learning.run(discipline, encoder, &signals, &mut |done, stage| match stage {
                Stage::Playing(count) => {
                    meter.update(done, |_| format!("Playing, {count} positions"));
                }
                Stage::Testing(count) => meter.update(done, |_| format!("Testing, {count} games")),
                Stage::Tested(candidate) => meter.say(&describe(candidate)),
                _ => meter.update(done, |_| "Fitting".to_owned()),
            })?;
        drop(meter);
        reporter.print(&learned, self.conclusion(&learned))?;
        if !learned.is_finished {
            bail!("interrupted; the same command resumes");
        }
        Ok(())
    }

    fn conclusion(&self, learned: &Learned) -> String {
        let rival = if learned.started_from_basic { "Basic" } else { "the starting network" };
        let out = self.out.display();
        let Some(best) = learned.candidates.iter().rfind(|it| it.is_proven) else {
            return format!(
                "No network was proved stronger than {rival}, so none was written to {out}"
            );
        };
        let gain = learned.gain.map(|it| format!(": {} over {rival}, at equal nodes", lead(&it)));
        format!(
            "{out} has the network of generation {}{}",
            best.generation,
            gain.unwrap_or_default()
        )
    }
}

fn lead(Candidate { elo, elo_margin, games, .. }: &Candidate) -> String {
    format!("{elo:+.0} ± {elo_margin:.0} Elo in {games} games")
}

fn describe(candidate: &Candidate) -> String {
    let verdict = if candidate.is_proven { "kept" } else { "not kept" };
    let (generation, millions) = (candidate.generation, candidate.positions as f64 / 1e6);
    format!("Generation {generation}: {millions:.2} M positions, {}, {verdict}", lead(candidate))
}
