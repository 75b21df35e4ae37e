//! `torre train`: make data, and learn from it.

use std::fmt::Display;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use torre_train::{Objective, Source, TrainError, export_for_bullet};

use super::{train_fit, train_generate, train_import, train_learn, train_rated, train_tune};
use crate::args::usage;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Make a network for any pieces or for Towers, by generations of self-play
    Learn(Box<train_learn::Args>),
    /// Let a teacher play itself, and store its games and scores
    Generate(Box<train_generate::Args>),
    /// Make data from scored PGN, such as OpenBench's, or from match folders
    Import(train_import::Args),
    /// Train a network
    Fit(Box<train_fit::Args>),
    /// Train the rated player on people's games
    Rated(train_rated::Args),
    /// Fit the weights of the Basic evaluation of chess
    Tune(train_tune::Args),
    /// Write orthodox chess data in bulletformat, to train on a GPU with bullet
    Export {
        #[command(flatten)]
        data: DataArgs,
        /// The file to make
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let reporter = Reporter { json: args.json };
    let done = match &args.step {
        Step::Learn(args) => train_learn::run(args, reporter),
        Step::Generate(args) => train_generate::run(args, reporter),
        Step::Import(args) => train_import::run(args, reporter),
        Step::Fit(args) => train_fit::run(args, reporter),
        Step::Rated(args) => train_rated::run(args, reporter),
        Step::Tune(args) => train_tune::run(args, reporter),
        Step::Export { data, out } => data.sources().and_then(|sources| {
            let positions = export_for_bullet(&sources, out)?;
            let text = format!("{positions} positions, unshuffled, are in {}", out.display());
            reporter.print(&json!({ "positions": positions }), text)
        }),
    };
    done.map_err(|error| {
        if error.downcast_ref().is_some_and(TrainError::is_usage) { usage(error) } else { error }
    })
}

/// Prints a step's result for a program or for a person.
#[derive(Clone, Copy)]
pub(super) struct Reporter {
    json: bool,
}

impl Reporter {
    pub(super) fn print(self, result: &impl Serialize, text: impl Display) -> Result<()> {
        let line = if self.json { serde_json::to_string(result)? } else { text.to_string() };
        Ok(writeln!(stdout(), "{line}")?)
    }
}

#[derive(clap::Args)]
pub(super) struct DataArgs {
    /// Files that `generate` or `import` wrote
    #[arg(value_name = "DATA", required = true)]
    pub(super) files: Vec<PathBuf>,
    /// What to multiply the teacher's scores by: one number, or one for each file
    #[arg(long, value_name = "F,...", value_delimiter = ',', default_value = "1", value_parser = factor)]
    score_factor: Vec<f32>,
}

fn factor(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|factor| (0.01..=100.0).contains(factor)).ok_or("expected 0.01 to 100")
}

impl DataArgs {
    pub(super) fn sources(&self) -> Result<Vec<Source>> {
        let (factors, files) = (self.score_factor.len(), self.files.len());
        if factors != 1 && factors != files {
            return Err(usage(format!("--score-factor has {factors} numbers for {files} files")));
        }
        let sources = self.files.iter().zip(self.score_factor.iter().cycle());
        let source = |(path, &factor)| {
            let mut source = Source::new(path);
            source.score_factor = factor;
            source
        };
        Ok(sources.map(source).collect())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Labels")]
pub(super) struct ObjectiveArgs {
    /// The score that multiplies the odds of winning by e
    #[arg(long, default_value_t = Objective::default().scale)]
    scale: f32,
    /// The share of the game's result in each label; the rest is the teacher's score
    #[arg(long, value_name = "SHARE", default_value_t = Objective::default().result_weight)]
    result_weight: f32,
    /// The share of each score that is taken from the scores that follow it in its game
    #[arg(long, value_name = "SHARE", default_value_t = Objective::default().lookahead)]
    lookahead: f32,
    /// The share of the games to hold out and measure the loss on, up to 500,000 positions
    #[arg(long, value_name = "SHARE", default_value_t = Objective::default().validation)]
    validation: f32,
}

impl ObjectiveArgs {
    pub(super) fn objective(&self) -> Objective {
        let mut objective = Objective::default();
        objective.scale = self.scale;
        objective.result_weight = self.result_weight;
        objective.lookahead = self.lookahead;
        objective.validation = self.validation;
        objective
    }
}
