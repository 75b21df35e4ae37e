//! `torre train fit` and `torre train tune`

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use torre_arena::{Chess, Discipline, Facts};
use torre_chess::Rules;
use torre_engine::ensemble::Layout;
use torre_engine::read_network;
use torre_game::text::quoted;
use torre_train::{
    ChessEncoder, Decay, Encoder, Fitting, Progress, Recipe, Round, Source, TowersEncoder, Tuning,
};

use super::matches::stop_on_interrupt;
use super::train::{DataArgs, ObjectiveArgs, Reporter};
use super::train_progress::Meter;
use crate::args::{GameName, rules_parser, usage};

#[derive(clap::Args)]
pub(super) struct FitArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The network to make. FILE.svg gets the losses, and FILE.checkpoint lets the same command
    /// resume
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A network to train further
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Hidden units for each side, a multiple of 32 [default: as in --from, or 128]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = Recipe::default().epochs)]
    epochs: NonZeroU32,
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
    /// The memory for positions. Larger data is read in parts
    #[arg(long, value_name = "MIB", default_value = "4096")]
    memory: NonZeroUsize,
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
}

/// The data says what it is of, so these guard against a wrong file.
#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
struct SubjectArgs {
    /// The game that all the data must be of [default: that of the first file]
    #[arg(long, value_enum, ignore_case = true)]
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
        let recorded =
            facts.first().and_then(|facts| GameName::from_str(&facts["game"], true).ok());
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

impl FitArgs {
    fn fitting(&self) -> Result<Fitting> {
        let mut fitting = Fitting::new(self.data.sources()?, self.out.clone());
        fitting.start = self.from.as_deref().map(read_network).transpose()?;
        fitting.patience = self.patience;
        fitting.memory = self.memory.get().saturating_mul(1 << 20);
        fitting.threads = self.threads.unwrap_or(fitting.threads);
        let recipe = &mut fitting.recipe;
        recipe.objective = self.objective.objective();
        (recipe.hidden, recipe.epochs, recipe.batch) = (self.hidden, self.epochs, self.batch);
        (recipe.learning_rate, recipe.weight_decay) = (self.learning_rate, self.weight_decay);
        recipe.seed = self.seed;
        recipe.decay = match self.decay {
            DecayName::Cosine => Decay::Cosine,
            DecayName::Step => Decay::Step,
        };
        Ok(fitting)
    }
}

pub(super) fn fit(args: &FitArgs, reporter: Reporter) -> Result<()> {
    let fitting = args.fitting()?;
    if args.subject.check(&fitting.sources)? == GameName::Towers {
        return fit_with(&TowersEncoder::default(), &fitting, reporter);
    }
    // A network never loses an expert by being trained further.
    let encoder = match fitting.start.as_ref().and_then(|start| Layout::named(start.layout())) {
        Some(Layout::Essences) => ChessEncoder::new(Layout::Essences),
        _ => ChessEncoder::serving(&fitting.sources)?,
    };
    fit_with(&encoder, &fitting, reporter)
}

fn fit_with(encoder: &impl Encoder, fitting: &Fitting, reporter: Reporter) -> Result<()> {
    let (signals, mut meter) = (stop_on_interrupt()?, Meter::new());
    if fitting.checkpoint_path().exists() {
        meter.say(&format!("Resuming from {}", fitting.checkpoint_path().display()));
    }
    let fitted = fitting.run(encoder, &signals, &mut |progress| match progress {
        Progress::Advanced(done) => meter.update(done, |_| format!("{:.0}%", 100.0 * done)),
        Progress::Measured(round) => meter.say(&describe(round)),
        _ => {}
    })?;
    drop(meter);
    let best = fitted.best.context("interrupted before the first checkpoint")?;
    let (out, plot) = (fitting.out.display(), fitting.plot_path());
    let text = format!(
        "{out} has the network of epoch {:.2}, with validation loss {:.6}. The losses are in {}",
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

fn describe(round: &Round) -> String {
    let Round { epoch, training_loss, validation_loss, .. } = round;
    let rate = round.positions as f64 / round.seconds / 1e6;
    format!(
        "Epoch {epoch:>6.2}  training {training_loss:.6}  validation {validation_loss:.6}  \
         {rate:.2} M positions a second"
    )
}

#[derive(clap::Args)]
pub(super) struct TuneArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The table of weights to make
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Passes over the data [default: 12]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroU32>,
    /// Thin larger data to about this many positions [default: 5000000]
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroU64>,
    /// The number of threads that read the data [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Decides the order of the data
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    objective: ObjectiveArgs,
}

pub(super) fn tune(args: &TuneArgs, reporter: Reporter) -> Result<()> {
    let mut tuning = Tuning::new(args.data.sources()?, args.out.clone());
    tuning.objective = args.objective.objective();
    tuning.epochs = args.epochs.unwrap_or(tuning.epochs);
    tuning.positions = args.positions.unwrap_or(tuning.positions);
    tuning.threads = args.threads.unwrap_or(tuning.threads);
    tuning.seed = args.seed;
    let (signals, mut meter) = (stop_on_interrupt()?, Meter::new());
    let tuned = tuning
        .run(&signals, &mut |done| meter.update(done, |_| format!("{:.0}%", 100.0 * done)))?;
    drop(meter);
    let tuned = tuned.context("interrupted; no weights were written")?;
    let text = format!(
        "{} has the weights. On {} positions the validation loss went from {:.6} to {:.6}",
        args.out.display(),
        tuned.positions,
        tuned.loss_before,
        tuned.loss_after
    );
    reporter.print(&tuned, text)
}
