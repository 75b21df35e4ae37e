//! `torre play`.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::{Parser, ValueEnum};
use torre_arena::{Chess, Discipline, Towers};
use torre_chess::{Color, Position, Role, Variant};
use torre_engine::{Ai, EngineError, Options};
use torre_game::Side;
use torre_protocol::{Console, Guest, Language};
use torre_remote::{PlayerSpec, Timeouts};

use crate::args::{EngineArgs, GameArgs, GameName, LimitArgs, usage};

#[derive(Parser)]
pub(crate) struct Args {
    /// The opponent: ensemble, basic, montecarlo, mcts, random, minimax2 (Towers), uci:COMMAND or
    /// an http:// address (Towers), followed by any ,Option=Value
    #[arg(long, value_name = "PLAYER")]
    bot: Option<PlayerSpec>,
    /// The engine's strength, from 0 to 20
    #[arg(long)]
    level: Option<u32>,
    /// Your side; by default, the side to move
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<SideName>,
    /// The language of the messages; by default, the locale's
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<LanguageName>,
    /// Draw with letters, for a terminal without chess symbols
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum SideName {
    /// White, or team 1
    #[value(aliases = ["1", "brancas"])]
    White,
    /// Black, or team 2
    #[value(aliases = ["2", "pretas"])]
    Black,
}

#[derive(Clone, Copy, ValueEnum)]
enum LanguageName {
    En,
    Pt,
}

/// Whether a person is at both ends.
pub(super) fn is_on_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Plays as `torre play` does with no arguments.
pub(super) fn run_with_defaults() -> Result<()> {
    run(&Args::parse_from(["play"]))
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut console = args.console()?;
    let (game, output) = (&args.game, anstream::stdout());
    let played = match game.game {
        GameName::Chess => {
            let mut start = game.chess_position()?;
            if game.position.is_none() {
                let number = (console.seed % 960) as usize;
                start = Position::start_chess960(start.variant(), number).unwrap_or(start);
            }
            describe_variant(&mut console.options, game, start.variant())?;
            let chess =
                Chess::new(game.rules, &game.armies, game.chess960, game.pieces.as_deref())?;
            let guest = args.guest(&chess, &start, console.seed)?;
            console.play_chess(start, guest, output)
        }
        GameName::Towers => {
            let start = game.towers_position()?;
            let guest = args.guest(&Towers, &start, console.seed)?;
            console.play_towers(start, guest, output)
        }
    };
    match played {
        Err(torre_protocol::Error::Engine(cause @ EngineError::WrongGame { .. })) => {
            Err(usage(cause))
        }
        played => Ok(played?),
    }
}

impl Args {
    fn console(&self) -> Result<Console> {
        let mut console = Console::default();
        console.options = self.options()?;
        console.limits = self.limits.or(console.limits);
        if let Some(spec) = &self.bot {
            let pace = spec.pace();
            if pace.clock.is_some() {
                return Err(usage(spec.refusal("the console has no clocks; give movetime=MS")));
            }
            if pace.depth.is_some() || pace.nodes.is_some() || pace.movetime.is_some() {
                let limits = &mut console.limits;
                (limits.depth, limits.nodes, limits.movetime) =
                    (pace.depth, pace.nodes, pace.movetime);
            }
        }
        console.side = self.side.map(|side| match side {
            SideName::White => Side::First,
            SideName::Black => Side::Second,
        });
        console.seed = self.engine.seed.unwrap_or_else(rand::random);
        console.language = match self.lang {
            Some(LanguageName::En) => Language::English,
            Some(LanguageName::Pt) => Language::Portuguese,
            None => Language::of_locale(),
        };
        console.is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        console.is_ascii = self.ascii;
        console.is_interactive = is_on_terminal();
        Ok(console)
    }

    fn options(&self) -> Result<Options> {
        let mut options = self.engine.options()?;
        if let Some(level) = self.level {
            options.set("Skill Level", &level.to_string()).map_err(usage)?;
        }
        if let Some(spec) = self.bot.as_ref().filter(|spec| Ai::named(spec.kind()).is_some()) {
            options.set("AI", spec.kind()).map_err(usage)?;
            for (name, value) in spec.options() {
                options.set(name, value).map_err(|cause| usage(spec.refusal(cause)))?;
            }
        }
        Ok(options)
    }

    /// The outside player that `--bot` names, if it names one.
    fn guest<D: Discipline>(
        &self,
        discipline: &D,
        start: &D::Game,
        seed: u64,
    ) -> Result<Option<Guest<D::Game>>> {
        let Some(spec) = self.bot.as_ref().filter(|spec| Ai::named(spec.kind()).is_none()) else {
            return Ok(None);
        };
        let entrant = discipline.outsider(spec, Timeouts::default())?;
        let unknown = || usage(spec.refusal("no such player for this game; see torre play --help"));
        let entrant = entrant.ok_or_else(unknown)?;
        let mut player = entrant.launch()?;
        player
            .prepare(start)
            .and_then(|()| player.new_game(seed))
            .map_err(|it| spec.misbehaved(it))?;
        Ok(Some((entrant.name().into(), player)))
    }
}

/// Puts the variant in the options, so that a switch to UCI or xboard keeps it.
fn describe_variant(options: &mut Options, game: &GameArgs, variant: &Variant) -> Result<()> {
    options.set("Rules", variant.rules().name())?;
    options.set("UCI_Chess960", &variant.is_chess960().to_string())?;
    if let Some(path) = &game.pieces {
        options.set("PieceFile", &path.to_string_lossy())?;
    }
    for color in Color::ALL {
        for role in Role::WITH_ESSENCE {
            options.set(&format!("{color}{role}"), variant.armies().essence(color, role).name())?;
        }
    }
    Ok(())
}
