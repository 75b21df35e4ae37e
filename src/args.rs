//! The arguments that mean the same in every command.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use torre_chess::{Armies, Epd, PieceSet, Rules, Variant};
use torre_engine::{Options, Playable, Setting, read_piece_file};
use torre_game::Limits;

/// Arguments that are wrong in a way that the parser cannot see. The exit status is 2.
#[derive(Debug)]
pub(crate) struct UsageError(String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

pub(crate) fn usage(cause: impl fmt::Display) -> anyhow::Error {
    UsageError(cause.to_string()).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum GameName {
    Chess,
    Towers,
}

/// A command that is written once for every game.
pub(crate) trait GameCommand {
    fn run<G: Playable>(&self, position: G) -> Result<()>;
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Game")]
pub(crate) struct GameArgs {
    /// The game
    #[arg(long, value_enum, default_value = "chess", ignore_case = true)]
    pub(crate) game: GameName,
    /// The rule set of chess
    #[arg(long, default_value = "standard", ignore_case = true, value_parser = rules_parser())]
    pub(crate) rules: Rules,
    /// The essences of White's pawn, knight, bishop and rook, then Black's: C, R or B. Matches and
    /// data runs also take `mirror` and `random`
    #[arg(long, default_value = CLASSIC_ARMIES)]
    pub(crate) armies: String,
    /// A TOML file of further essences
    #[arg(long, value_name = "FILE")]
    pub(crate) pieces: Option<PathBuf>,
    /// Castle as in Chess960
    #[arg(long)]
    pub(crate) chess960: bool,
    /// The position to start from: a FEN, or a Towers position
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) position: Option<String>,
}

const CLASSIC_ARMIES: &str = "CCCC/CCCC";

pub(crate) fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    let names = PossibleValuesParser::new(["standard", "simple", "malakh", "plain"]);
    names.try_map(|name| Rules::named(&name).ok_or("no such rules"))
}

impl GameArgs {
    pub(crate) fn piece_set(&self) -> Result<PieceSet> {
        Ok(self.pieces.as_deref().map(read_piece_file).transpose()?.unwrap_or_default())
    }

    pub(crate) fn variant(&self) -> Result<Variant> {
        let armies = Armies::parse(&self.armies, &self.piece_set()?).map_err(usage)?;
        Variant::new(self.rules, armies, self.chess960).map_err(usage)
    }

    pub(crate) fn chess_position(&self) -> Result<torre_chess::Position> {
        let variant = self.variant()?;
        let Some(fen) = &self.position else { return Ok(torre_chess::Position::start(&variant)) };
        let epd = Epd::parse(fen, &variant).map_err(bad_position)?;
        for warning in epd.warnings {
            eprintln!("warning: {warning}");
        }
        Ok(epd.position)
    }

    pub(crate) fn towers_position(&self) -> Result<torre_towers::Position> {
        let has_chess_arguments = self.rules != Rules::Standard
            || self.armies != CLASSIC_ARMIES
            || self.pieces.is_some()
            || self.chess960;
        if has_chess_arguments {
            return Err(usage(
                "--rules, --armies, --pieces and --chess960 are for chess, not Towers",
            ));
        }
        Ok(self
            .position
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(bad_position)?
            .unwrap_or_default())
    }

    /// Runs `command` on the position that the arguments describe.
    pub(crate) fn dispatch(&self, command: &impl GameCommand) -> Result<()> {
        match self.game {
            GameName::Chess => command.run(self.chess_position()?),
            GameName::Towers => command.run(self.towers_position()?),
        }
    }
}

fn bad_position(cause: impl fmt::Display) -> anyhow::Error {
    anyhow::anyhow!("--position: {cause}")
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// Search to this many plies
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    pub(crate) depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    pub(crate) nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    pub(crate) movetime: Option<u64>,
}

impl LimitArgs {
    /// The limits that were given, or `default` if there was none.
    pub(crate) fn or(&self, default: Limits) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.movetime = self.movetime.map(Duration::from_millis);
        if limits.is_bounded() { limits } else { default }
    }
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineArgs {
    /// The number of threads that search
    #[arg(long)]
    pub(crate) threads: Option<usize>,
    /// Fix every random choice by this seed
    #[arg(long)]
    pub(crate) seed: Option<u64>,
    /// Set a UCI option, such as AI=Basic or Hash=256; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub(crate) options: Vec<String>,
}

impl EngineArgs {
    pub(crate) fn options(&self) -> Result<Options> {
        self.options_over(Options::default())
    }

    /// `defaults`, with whatever the arguments set.
    pub(crate) fn options_over(&self, defaults: Options) -> Result<Options> {
        let settings =
            self.threads.map(Setting::Threads).into_iter().chain(self.seed.map(Setting::Seed));
        let mut options = defaults.with(settings).map_err(usage)?;
        for setting in &self.options {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            options.set(name, value).map_err(usage)?;
        }
        Ok(options)
    }
}
