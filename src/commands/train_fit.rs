//! `torre train fit`

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{ArgGroup, ValueEnum};
use torre_arena::{Chess, Discipline, Towers};
use torre_chess::{Armies, Rules};
use torre_engine::read_network;
use torre_game::text::quoted;
use torre_game::{Game, Signals};
use torre_games::{Facts, GameName};
use torre_remote::PlayerSpec;
use torre_train::{
    ChessEncoder, Decay, Fitted, Fitting, Generation, Progress, Recipe, Round, Source,
    TowersEncoder,
};

use super::matches::stop_on_interrupt;
use super::meter::Meter;
use super::train::{DataArgs, ObjectiveArgs, Reporter};
use super::train_generate::TeachingArgs;
use super::train_shape::ShapeArgs;
use crate::args::{game_parser, rules_parser, usage};

/// A stream's games take time to play again, so its rounds are shorter than those of stored data.
const STREAM_MEBIBYTES: usize = 2048;

#[derive(clap::Args)]
#[command(mut_arg("files", |data| data.required(false).required_unless_present("teacher")))]
pub(super) struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The network to make. FILE.svg gets the losses. Until the run ends, FILE.partial has the best
    /// network and FILE.checkpoint lets the same command resume
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A network to train further
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the data [default: 20, or 1 with --teacher]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroU32>,
    /// End early after this many epochs without a better validation loss
    #[arg(long, value_name = "N")]
    patience: Option<NonZeroU32>,
    /// Positions in each step
    #[arg(long, value_name = "N", default_value_t = Recipe::default().batch)]
    batch: NonZeroUsize,
    /// The size of the first steps
    #[arg(long, value_name = "RATE", default_value_t = Recipe::default().learning_rate)]
    learning_rate: f32,
    /// How the steps shrink
    #[arg(long, value_enum, default_value = "cosine")]
    decay: DecayName,
    /// The pull of every weight towards 0
    #[arg(long, value_name = "RATE", default_value_t = Recipe::default().weight_decay)]
    weight_decay: f32,
    /// The memory for positions. Larger data is taken in parts [default: 4096, or 2048 with
    /// --teacher]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Decides the first weights and the order of the data
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    objective: ObjectiveArgs,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    stream: StreamArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Labels in place of DATA, as `generate` makes them, never stored")]
#[command(group(
    ArgGroup::new("stream_only")
        .args(["scout", "stride", "depth", "nodes", "movetime", "openings", "random_plies"])
        .args(["reply_limit", "skip_bad_openings"])
        .multiple(true)
        .conflicts_with("files")
))]
struct StreamArgs {
    /// Who scores: nnue:FILE, a built-in player or uci:COMMAND
    #[arg(long, value_name = "PLAYER", requires = "positions", conflicts_with_all = ["files", "score_factor"])]
    teacher: Option<PlayerSpec>,
    /// How many positions to learn from
    #[arg(long, value_name = "N", requires = "teacher", conflicts_with = "files")]
    positions: Option<NonZeroU64>,
    #[command(flatten)]
    teaching: TeachingArgs,
}

/// The data says what it is of, so these guard against a wrong file. They choose a teacher's games.
#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
struct SubjectArgs {
    /// The game that all the data must be of [default: that of the first file]
    #[arg(long, ignore_case = true, value_parser = game_parser())]
    game: Option<GameName>,
    /// The rule set of chess that all the data must have been generated with [default: any]
    #[arg(long, ignore_case = true, value_parser = rules_parser())]
    rules: Option<Rules>,
    /// The armies, `mirror` or `random`, that all the data must have been generated with
    /// [default: any]
    #[arg(long)]
    armies: Option<String>,
}

impl SubjectArgs {
    /// The game to train for, once every source is found to have the rules and armies asked for.
    fn check(&self, sources: &[Source]) -> Result<GameName> {
        let facts: Vec<_> = sources.iter().map(Source::facts).collect::<Result<_, _>>()?;
        let recorded = facts.first().and_then(|facts| GameName::named(&facts["game"]));
        let game = self.game.or(recorded).unwrap_or(GameName::Chess);
        let mut wanted = Facts::new();
        if let Some(rules) = self.rules {
            wanted.insert("rules".to_owned(), rules.to_string());
        }
        if let Some(armies) = &self.armies {
            let chess = Chess::new(Rules::Standard, armies, false, None).map_err(usage)?;
            wanted.extend(chess.conditions().remove_entry("armies"));
        }
        if game == GameName::Towers && !wanted.is_empty() {
            return Err(usage("--rules and --armies are for chess, not Towers"));
        }
        for (source, facts) in sources.iter().zip(&facts) {
            for (name, wanted) in &wanted {
                if let Some(found) = facts.get(name).filter(|found| *found != wanted) {
                    let (path, found) = (source.path.display(), quoted(found));
                    bail!("{path}: holds games with the {name} {found}, not {wanted}");
                }
            }
        }
        Ok(game)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum DecayName {
    Cosine,
    Step,
}

impl Args {
    fn fitting(&self) -> Result<Fitting> {
        let mut fitting = Fitting::new(self.data.sources()?, self.out.clone());
        fitting.start = self.from.as_deref().map(read_network).transpose()?;
        fitting.patience = self.patience;
        fitting.start_path.clone_from(&self.from);
        if self.stream.teacher.is_some() {
            (fitting.memory, fitting.recipe.epochs) = (STREAM_MEBIBYTES << 20, NonZeroU32::MIN);
        }
        fitting.memory = self.memory.map_or(fitting.memory, |it| it.get().saturating_mul(1 << 20));
        fitting.threads = self.threads.unwrap_or(fitting.threads);
        let recipe = &mut fitting.recipe;
        recipe.objective = self.objective.objective();
        self.shape.apply(recipe);
        (recipe.epochs, recipe.batch) = (self.epochs.unwrap_or(recipe.epochs), self.batch);
        (recipe.learning_rate, recipe.weight_decay) = (self.learning_rate, self.weight_decay);
        recipe.seed = self.seed;
        recipe.decay = match self.decay {
            DecayName::Cosine => Decay::Cosine,
            DecayName::Step => Decay::Step,
        };
        Ok(fitting)
    }

    /// The games that `teacher` labels for a stream.
    fn games(&self, discipline: &impl Discipline, teacher: &PlayerSpec) -> Result<Generation> {
        let mut generation = self.stream.teaching.generation(discipline, teacher, &self.out)?;
        generation.positions = self.stream.positions.map(NonZeroU64::get);
        Ok(generation)
    }

    fn train(
        &self,
        fitting: &Fitting,
        signals: &Signals,
        observe: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> Result<Fitted> {
        let (game, start) = (self.subject.check(&fitting.sources)?, fitting.start.as_ref());
        if game == GameName::Towers {
            self.shape.check_for_towers()?;
        }
        Ok(match (game.name(), &self.stream.teacher) {
            (torre_towers::Position::NAME, None) => {
                fitting.run(&TowersEncoder::default(), signals, observe)?
            }
            (torre_towers::Position::NAME, Some(teacher)) => {
                let (towers, encoder) = (Towers::default(), TowersEncoder::default());
                fitting.stream(
                    &self.games(&towers, teacher)?,
                    &towers,
                    &encoder,
                    signals,
                    observe,
                )?
            }
            (torre_chess::Position::NAME, None) => {
                let smallest = ChessEncoder::serving(&fitting.sources)?;
                fitting.run(&self.shape.encoder(start, smallest)?, signals, observe)?
            }
            (torre_chess::Position::NAME, Some(teacher)) => {
                let classic = Armies::default().to_string();
                let armies = self.subject.armies.as_ref().unwrap_or(&classic);
                let rules = self.subject.rules.unwrap_or(Rules::Standard);
                let chess = Chess::new(rules, armies, false, None).map_err(usage)?;
                let encoder = self.shape.encoder(start, ChessEncoder::for_games(&chess)?)?;
                fitting.stream(&self.games(&chess, teacher)?, &chess, &encoder, signals, observe)?
            }
            (other, _) => return Err(usage(format!("{other} has no network to train"))),
        })
    }
}

pub(super) fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let (fitting, signals, mut meter) = (args.fitting()?, stop_on_interrupt()?, Meter::new());
    let (checkpoint, partial) = (fitting.checkpoint_path(), fitting.partial_path());
    if checkpoint.exists() {
        meter.say(&format!("Resuming from {}", checkpoint.display()));
    } else if partial.exists() {
        meter.say(&format!("The checkpoint is lost. Restarting from {}", partial.display()));
    }
    let mut learned = None;
    let fitted = args.train(&fitting, &signals, &mut |progress| match progress {
        Progress::Advanced(done) => meter.update(done, |_| status(done, learned)),
        Progress::Learned { positions, loss } => learned = Some((positions, loss)),
        Progress::Measured(round) => meter.say(&describe(round)),
        _ => {}
    })?;
    drop(meter);
    let best = fitted.best.context("interrupted before the first checkpoint")?;
    let (out, plot) =
        (if fitted.is_finished { &fitting.out } else { &partial }, fitting.plot_path());
    let text = format!(
        "{} has the network of epoch {:.2}, with validation loss {:.6}. The losses are in {}",
        out.display(),
        best.epoch,
        best.validation_loss,
        plot.display()
    );
    reporter.print(&fitted, text)?;
    if !fitted.is_finished {
        bail!("interrupted; the same command resumes");
    }
    Ok(())
}

fn status(done: f64, learned: Option<(u64, f64)>) -> String {
    let learned = learned.map(|(positions, loss)| {
        format!(", {:.1} M positions, loss {loss:.6}", positions as f64 / 1e6)
    });
    format!("{:.0}%{}", 100.0 * done, learned.unwrap_or_default())
}

fn describe(round: &Round) -> String {
    let Round { epoch, training_loss, validation_loss, .. } = round;
    let rate = round.positions as f64 / round.seconds / 1e6;
    format!(
        "Epoch {epoch:>6.2}  training {training_loss:.6}  validation {validation_loss:.6}  \
         {rate:.2} M positions a second"
    )
}
