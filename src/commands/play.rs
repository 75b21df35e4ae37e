//! `torre play`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::{Parser, ValueEnum};
use torre_analysis::Reviewable;
use torre_arena::Discipline;
use torre_chess::{Color, Role};
use torre_engine::{Ai, EngineError, Options, Setting};
use torre_game::{Notation, Side, TimeControl};
use torre_games::GameName;
use torre_messages::Language;
use torre_protocol::{Console, Guest, read_clock};
use torre_remote::{PlayerSpec, Timeouts};

use crate::args::{EngineArgs, GameArgs, LimitArgs, for_discipline, language_parser, usage};

#[derive(Parser)]
pub(crate) struct Args {
    /// The opponent: ensemble, basic, rated, montecarlo, mcts, random, minimax2 (Towers), uci:COMMAND or
    /// an http:// address (Towers), followed by any ,Option=Value
    #[arg(long, value_name = "PLAYER")]
    bot: Option<PlayerSpec>,
    /// The engine's strength, from 0 to 20
    #[arg(long)]
    level: Option<u32>,
    /// Play an opponent that plays like a person of this rating, such as 1200
    #[arg(long, conflicts_with_all = ["level", "bot"])]
    rating: Option<u32>,
    /// Each side's minutes, and the seconds that a move adds, such as 5+3
    #[arg(long, value_name = "MIN+SEC", value_parser = clock)]
    clock: Option<TimeControl>,
    /// Go on with the last game of this file
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    load: Option<PathBuf>,
    /// Show the opponent's scores and lines
    #[arg(long)]
    thinking: bool,
    /// Your side; by default, the side to move
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<SideName>,
    /// The language of the messages; by default, the locale's
    #[arg(long, ignore_case = true, value_parser = language_parser())]
    lang: Option<Language>,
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

fn clock(text: &str) -> Result<TimeControl, &'static str> {
    read_clock(text)
        .ok_or("expected minutes above 0, and any seconds to add for each move, as in 5+3")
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
    let setup = args.game.setup()?;
    for_discipline!(&setup, args.game.pieces.as_deref(), discipline => play(&discipline, args))
}

fn play<D: Discipline<Game: Reviewable>>(discipline: &D, args: &Args) -> Result<()> {
    let (mut start, console) = (args.game.start::<D::Game>()?, args.console()?);
    if args.game.position.is_none() {
        start = start.fresh(console.seed);
    }
    let guest = args.guest(discipline, &start, console.seed)?;
    match console.play(start, guest, anstream::stdout()) {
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
                return Err(usage(
                    spec.refusal("both sides have the same time here; give --clock"),
                ));
            }
            if pace.limits().is_bounded() {
                console.limits = pace.limits();
            }
        }
        (console.clock, console.shows_thinking) = (self.clock, self.thinking);
        console.load.clone_from(&self.load);
        console.keeps_opponent = self.bot.is_some() || self.level.or(self.rating).is_some();
        console.side = self.side.map(|side| match side {
            SideName::White => Side::First,
            SideName::Black => Side::Second,
        });
        console.seed = self.engine.seed.unwrap_or_else(rand::random);
        console.look.language = self.lang.unwrap_or_else(Language::of_locale);
        console.look.is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        console.look.is_ascii = self.ascii;
        console.is_interactive = is_on_terminal();
        Ok(console)
    }

    fn options(&self) -> Result<Options> {
        let rated =
            self.rating.into_iter().flat_map(|it| [Setting::Ai(Ai::Rated), Setting::Elo(it)]);
        let strength = rated.chain(self.level.map(Setting::SkillLevel));
        let mut options = self.engine.options()?.with(strength).map_err(usage)?;
        if let Some(spec) = &self.bot
            && let Some(ai) = Ai::named(spec.kind())
        {
            options = options.with([Setting::Ai(ai)])?;
            for (name, value) in spec.options() {
                options.set(name, value).map_err(|cause| usage(spec.refusal(cause)))?;
            }
        }
        if self.game.game == GameName::Chess {
            options = options.with(variant_settings(&self.game)?)?;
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

/// The variant as options, so that a switch to UCI or xboard keeps it.
fn variant_settings(game: &GameArgs) -> Result<Vec<Setting>> {
    let variant = game.setup()?.variant()?;
    let mut settings = vec![Setting::Rules(game.rules), Setting::Chess960(game.chess960)];
    settings.extend(game.pieces.clone().map(Setting::PieceFile));
    for color in Color::ALL {
        let essence = |role| variant.armies().essence(color, role).clone();
        settings.extend(Role::ALL.map(|role| Setting::Essence(color, role, essence(role))));
    }
    Ok(settings)
}
