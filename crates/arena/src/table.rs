//! The results of a match, laid out for people.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

use crate::stats::normalised_elo;
use crate::{EloModel, Hypothesis, Results, SprtState, Standing, Summary};

impl Display for Results {
    /// `+12 =5 -3`.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&format!("+{} ={} -{}", self.wins, self.draws, self.losses))
    }
}

impl Display for SprtState {
    /// `LLR 1.20 (-2.94, 2.94)`.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "LLR {:.2} ({:.2}, {:.2})", self.llr, self.bounds[0], self.bounds[1])
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.games == 0 {
            return writeln!(f, "No game has ended.");
        }
        let mut ranked: Vec<_> = self.players.iter().enumerate().collect();
        ranked.sort_by(|(_, a), (_, b)| b.estimate.score.total_cmp(&a.estimate.score));
        write_grid(f, &standings(&ranked))?;
        if self.players.len() > 2 {
            write_grid(f, &cross_table(&ranked))?;
        }
        write_grid(f, &self.by_side(&ranked))?;
        write_grid(f, &self.by_ending())?;
        self.write_conclusion(f)
    }
}

pub(crate) type Grid = Vec<Vec<String>>;
type Ranked<'a> = [(usize, &'a Standing)];

pub(crate) fn row<const N: usize>(cells: [&dyn Display; N]) -> Vec<String> {
    cells.iter().map(ToString::to_string).collect()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn standings(ranked: &Ranked<'_>) -> Grid {
    let heads = ["Player", "Games", "Wins", "Draws", "Losses", "Score", "Elo", "Forfeits"];
    let mut grid = vec![heads.into_iter().chain(["Slowest move"]).map(str::to_owned).collect()];
    for (_, Standing { name, results, estimate, forfeits, slowest_ms, .. }) in ranked {
        let Results { wins, draws, losses } = results;
        let (score, slowest) = (percent(estimate.score), format!("{slowest_ms:.1} ms"));
        let games = results.games();
        grid.push(row([name, &games, wins, draws, losses, &score, estimate, forfeits, &slowest]));
    }
    grid
}

fn cross_table(ranked: &Ranked<'_>) -> Grid {
    let places = (1..=ranked.len()).map(|place| place.to_string());
    let mut grid = vec![["Against".to_owned()].into_iter().chain(places).collect()];
    for ((_, standing), place) in ranked.iter().zip(1..) {
        let cells = ranked.iter().map(|&(opponent, _)| match standing.against[opponent] {
            results if results.games() == 0 => "-".to_owned(),
            results => results.to_string(),
        });
        grid.push([format!("{place} {}", standing.name)].into_iter().chain(cells).collect());
    }
    grid
}

impl Summary {
    fn by_side(&self, ranked: &Ranked<'_>) -> Grid {
        let mut grid = vec![row([&"Playing as", &self.sides[0], &self.sides[1]])];
        for (_, Standing { name, by_side, .. }) in ranked {
            grid.push(row([name, &by_side[0], &by_side[1]]));
        }
        let Results { wins, draws, losses } = self.first_side;
        grid.push(row([&"All", &self.first_side, &Results { wins: losses, draws, losses: wins }]));
        grid
    }

    fn by_ending(&self) -> Grid {
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|&(_, count)| Reverse(count));
        let rows = endings.into_iter().map(|(ending, count)| row([ending, count]));
        [row([&"Ended by", &"Games"])].into_iter().chain(rows).collect()
    }

    fn write_conclusion(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Standing { name, results, estimate, pentanomial, .. } = &self.players[0];
        let opponent = if let [_, only] = &self.players[..] { &only.name } else { "the rest" };
        let note = if estimate.sweep.is_some() { "a clean sweep" } else { "95%" };
        writeln!(f, "{name} against {opponent}: {results}, Elo {estimate} ({note})")?;
        if let Some([elo, margin]) = normalised_elo(*pentanomial) {
            writeln!(f, "Normalised Elo: {elo:+.1} ± {margin:.1}")?;
        }
        writeln!(f, "Likelihood of superiority: {}", percent(estimate.los))?;
        writeln!(f, "Pairs with 0, ½, 1, 1½ and 2 points: {pentanomial:?}")?;
        self.write_caveats(f)?;
        let Some(state) = self.sprt else { return Ok(()) };
        let (elo0, elo1) = (state.test.elo0, state.test.elo1);
        let verdict = match state.accepted {
            Some(Hypothesis::H1) => "H1 accepted (passed)",
            Some(Hypothesis::H0) => "H0 accepted (failed)",
            None if state.exhausted => "undecided, and ended since the games only repeat",
            None => "undecided",
        };
        let model = if state.test.model == EloModel::Normalised { " normalised" } else { "" };
        writeln!(f, "SPRT [{elo0}, {elo1}]{model}: {state} after {} pairs, {verdict}", state.pairs)
    }

    fn write_caveats(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.repeated > 0 {
            writeln!(
                f,
                "Repeated games: {} of {}. Their pairs are left out of the statistics; more \
                 openings or --random-plies vary the games",
                self.repeated, self.games
            )?;
        }
        for Standing { name, nodes, .. } in &self.players {
            if let Some(nodes) = nodes.filter(|nodes| !nodes.kept) {
                writeln!(f, "{name} did not keep to {nodes}")?;
            }
        }
        Ok(())
    }
}

/// Writes the first column to the left and the others to the right, and then a blank line.
pub(crate) fn write_grid(f: &mut Formatter<'_>, grid: &Grid) -> fmt::Result {
    let width = |column: usize| grid.iter().map(|row| row[column].width()).max().unwrap_or(0);
    for row in grid {
        for (column, cell) in row.iter().enumerate() {
            let gap = " ".repeat(width(column) - cell.width());
            if column == 0 { write!(f, "{cell}{gap}") } else { write!(f, "  {gap}{cell}") }?;
        }
        writeln!(f)?;
    }
    writeln!(f)
}
