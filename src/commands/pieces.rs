//! `torre pieces`: how pieces move, what they are worth, and whether armies are fair.

use std::io::{Write, stdout};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::thread::available_parallelism;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use torre_arena::{Chess, Findings, Plan, Workshop};
use torre_chess::{Armies, Army, Color, Essence, PieceSet, Role, Rules};
use torre_engine::read_piece_file;
use torre_game::Limits;
use torre_game::output::Output;
use torre_games::look::Look;
use torre_games::piece_diagrams;
use torre_remote::PlayerSpec;

use super::conditions::classify;
use super::matches::stop_on_interrupt;
use super::meter::Meter;
use crate::args::{LimitArgs, rules_parser, usage};

const VALUE_GAMES: u32 = 4_000;
const BALANCE_GAMES: u32 = 400;
const USUAL_NODES: u64 = 1_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("measure").multiple(true))]
pub(crate) struct Args {
    /// A TOML file of essences [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    pieces: Option<PathBuf>,
    /// Only these two armies, such as CRRC/Blue [default: one for each essence]
    #[arg(long)]
    armies: Option<String>,
    /// Measure each piece's value in pawns, by games
    #[arg(long, group = "measure")]
    values: bool,
    /// Measure each pairing's score, draws and White's edge, by games
    #[arg(long, group = "measure")]
    balance: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    games: GamesArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measuring")]
struct GamesArgs {
    /// The games for each army or pairing [default: 4000 for values, 400 for balance]
    #[arg(long, value_name = "N", requires = "measure")]
    games: Option<NonZeroU32>,
    /// Who plays both sides. With no limit, a move takes 1000 nodes
    #[arg(long, default_value = "basic,Hash=1")]
    player: PlayerSpec,
    /// The rule set
    #[arg(long, default_value = "standard", ignore_case = true, value_parser = rules_parser())]
    rules: Rules,
    /// Plot the findings in this file
    #[arg(long, value_name = "FILE", requires = "measure")]
    svg: Option<PathBuf>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Decides every opening
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let set = args.pieces.as_deref().map(read_piece_file).transpose()?.unwrap_or_default();
    let armies = args.chosen_armies(&set)?;
    if args.values || args.balance { args.measure(&armies) } else { args.draw(&armies) }
}

impl Args {
    fn chosen_armies(&self, set: &PieceSet) -> Result<Vec<Army>> {
        let Some(text) = &self.armies else {
            let is_wanted = |it: &&Essence| it.piece_file().is_some() == self.pieces.is_some();
            return Ok(set.essences().iter().filter(is_wanted).map(Army::of).collect());
        };
        let armies = Armies::parse(text, set).map_err(usage)?;
        let mut armies = Color::ALL.map(|color| armies.army(color).clone()).to_vec();
        armies.dedup();
        Ok(armies)
    }

    fn draw(&self, armies: &[Army]) -> Result<()> {
        let mut pieces = Vec::new();
        for army in armies {
            for role in Role::ALL {
                let essence = army.essence(role);
                let caption = match essence.value(role) {
                    0 => String::new(),
                    value => format!("taken as {:.1}", f64::from(value) / 100.0),
                };
                let piece = (essence, role, caption);
                if (!essence.is_classic() || *army == Army::default()) && !pieces.contains(&piece) {
                    pieces.push(piece);
                }
            }
        }
        let text = if self.json {
            let pieces = pieces.iter().map(|&(essence, role, _)| describe(essence, role));
            json!({ "pieces": pieces.collect::<Value>() }).to_string()
        } else {
            piece_diagrams(&pieces, Look { is_ascii: true, ..Look::default() })[1..].join("\n")
        };
        Ok(writeln!(stdout(), "{text}")?)
    }

    /// The pairing of `--armies`; or each army against itself and the others, or else Classic.
    fn pairings(&self, armies: &[Army]) -> Vec<[Army; 2]> {
        let first = armies[0].clone();
        match armies {
            [.., last] if self.armies.is_some() => vec![[first, last.clone()]],
            [_] => vec![[first.clone(), first.clone()], [first, Army::default()]],
            _ => (0..armies.len())
                .flat_map(|at| armies[at..].iter().map(move |it| [armies[at].clone(), it.clone()]))
                .collect(),
        }
    }

    fn workshop(&self) -> Result<Workshop> {
        let GamesArgs { player, rules, concurrency, seed, limits, .. } = &self.games;
        let (mut plan, limits) = (Plan::new(Vec::new()), limits.or(Limits::nodes(USUAL_NODES)));
        (plan.pace.depth, plan.pace.nodes) = (limits.depth, limits.nodes);
        (plan.pace.movetime, plan.seed) = (limits.movetime, *seed);
        plan.concurrency = concurrency.map_or_else(available_parallelism, Ok)?;
        // No game is adjudicated: a score would bring in what the player believes of the pieces.
        let chess =
            Chess::new(*rules, &Armies::default().to_string(), false, self.pieces.as_deref())?;
        Ok(Workshop::new(chess, player.clone(), plan))
    }

    fn measure(&self, armies: &[Army]) -> Result<()> {
        let inputs: Vec<_> = self.pieces.as_deref().into_iter().collect();
        let svg = self
            .games
            .svg
            .as_ref()
            .map(|path| Output::claim(path, &inputs, "a plot of pieces", Findings::is_plot));
        let (svg, workshop, signals) = (svg.transpose()?, self.workshop()?, stop_on_interrupt()?);
        let games = |usual| u64::from(self.games.games.map_or(usual, NonZeroU32::get));
        let pairings = if self.balance { self.pairings(armies) } else { Vec::new() };
        let total = games(BALANCE_GAMES).next_multiple_of(2) * pairings.len() as u64
            + games(VALUE_GAMES) * armies.len() as u64 * u64::from(self.values);
        let (mut meter, mut findings) = (Meter::new(), Findings::default());
        let played = &mut findings.games;
        let count_game = &mut || {
            *played += 1;
            meter.update(*played as f64 / total as f64, |_| format!("{played}/{total} games"));
        };
        if self.values {
            let values = workshop.values(armies, games(VALUE_GAMES), &signals, count_game);
            findings.values = values.map_err(classify)?.unwrap_or_default();
        }
        for pairing in &pairings {
            let balance =
                workshop.balance(pairing.each_ref(), games(BALANCE_GAMES), &signals, count_game);
            findings.balance.extend(balance.map_err(classify)?);
        }
        drop(meter);

        if let Some((mut file, plot)) = svg.zip(findings.plot()) {
            file.replace(plot.as_bytes())?;
        }
        let text = if self.json { serde_json::to_string(&findings)? } else { findings.to_string() };
        writeln!(stdout(), "{text}")?;
        if signals.is_stopped() {
            bail!("interrupted after {} of {total} games", findings.games);
        }
        if self.values && findings.values.is_empty() {
            bail!("the games are too few to say what a pawn is worth; ask for more with --games");
        }
        Ok(())
    }
}

fn describe(essence: &Essence, role: Role) -> Value {
    let diagrams = essence.diagrams(role);
    let targets = diagrams.iter().flat_map(|diagram| {
        diagram.targets.iter().map(|target| {
            let ((x, y), kind) = (target.offset, target.row.kind);
            json!({ "x": x, "y": y, "moves": kind.moves(), "captures": kind.attacks(), "manner": diagram.manner })
        })
    });
    json!({
        "essence": essence.name(),
        "letter": essence.letter(),
        "role": role.to_string().to_lowercase(),
        "value": f64::from(essence.value(role)) / 100.0,
        "targets": targets.collect::<Value>(),
    })
}
