//! The arguments that mean the same in every command.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use torre_chess::Rules;
use torre_engine::{Options, Setting, read_piece_file};
use torre_game::Limits;
use torre_games::{GameName, Listed, Setup, SetupError};
use torre_messages::Language;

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

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Game")]
pub(crate) struct GameArgs {
    /// The game
    #[arg(long, default_value = "chess", ignore_case = true, value_parser = game_parser())]
    pub(crate) game: GameName,
    /// The rule set of chess
    #[arg(long, default_value = "standard", ignore_case = true, value_parser = rules_parser())]
    pub(crate) rules: Rules,
    /// The essences of White's pawn, knight, bishop and rook, then Black's: C, R or B; or one
    /// essence's name for each side. Matches and data runs also take `mirror` and `random`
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

pub(crate) fn game_parser() -> impl TypedValueParser<Value = GameName> {
    let names = PossibleValuesParser::new(GameName::ALL.iter().map(|game| game.name()));
    names.try_map(|name| GameName::named(&name).ok_or("no such game"))
}

pub(crate) fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::all().map(Language::code)).try_map(|code| code.parse())
}

/// Evaluates an expression with the arena's discipline for a [`Setup`] and its piece file.
macro_rules! for_discipline {
    ($setup:expr, $piece_file:expr, $discipline:ident => $body:expr) => {
        if $setup.game == torre_games::GameName::Chess {
            let chess = torre_arena::Chess::set_up($setup, $piece_file);
            let $discipline = chess.map_err($crate::args::usage)?;
            $body
        } else {
            torre_games::for_game!($setup.game, G => {
                let $discipline = torre_arena::Usual::<G>::default();
                $body
            })
        }
    };
}
pub(crate) use for_discipline;

impl GameArgs {
    pub(crate) fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::new(self.game);
        setup.position.clone_from(&self.position);
        if self.game == GameName::Chess {
            let pieces = self.pieces.as_deref().map(read_piece_file).transpose()?;
            setup.pieces = pieces.and_then(|pieces| Some(pieces.piece_file()?.to_owned()));
            (setup.rules, setup.armies) = (Some(self.rules.to_string()), Some(self.armies.clone()));
            setup.chess960 = self.chess960;
        } else if self.rules != Rules::Standard
            || self.armies != CLASSIC_ARMIES
            || self.pieces.is_some()
            || self.chess960
        {
            let game = self.game;
            return Err(usage(format!(
                "--rules, --armies, --pieces and --chess960 are for chess, not {game:?}"
            )));
        }
        Ok(setup)
    }

    /// The position, for the `G` of `--game`.
    pub(crate) fn start<G: Listed>(&self) -> Result<G> {
        let (start, warnings) = self.setup()?.start().map_err(|error| match error {
            SetupError::Position(cause) => anyhow::anyhow!("--position: {cause}"),
            other => usage(other),
        })?;
        for warning in warnings {
            eprintln!("warning: {warning}");
        }
        Ok(start)
    }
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
