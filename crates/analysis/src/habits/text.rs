//! A report as text for a terminal.

use torre_messages::{Language, tr};

use super::{Group, Habit, Place, Report, Thrown};

const MOST_OPENINGS: usize = 8;
const MOST_HABITS: usize = 6;
const MOST_THROWN: usize = 8;
const PLOT_COLUMNS: usize = 50;
const PLOT_ROWS: usize = 5;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl Report {
    /// Tables, lists and a plot. `language` should be that of its [`super::Habits`].
    pub fn text(&self, language: Language) -> String {
        let openings = &self.openings[..self.openings.len().min(MOST_OPENINGS)];
        let overall = std::slice::from_ref(&self.overall);
        let groups = [overall, &self.sides, &self.phases, &self.clock, openings, &self.halves];
        let player = self.player.replace(char::is_control, " ");
        let sections = [
            tr!(language, report_title, player, games = self.overall.games) + "\n",
            table(&groups, language),
            habits(&tr!(language, often_allowed), &self.allowed, language),
            habits(&tr!(language, often_missed), &self.missed, language),
            self.thrown_away(language),
            self.trend_plot(language),
        ];
        sections.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn thrown_away(&self, language: Language) -> String {
        let line = |Thrown { game, opponent, is_lost, slip }: &Thrown| {
            let result = if *is_lost { "lost" } else { "drawn" };
            let end = match slip {
                Some(slip) => tr!(language, thrown_by, result, mv = &slip.notation),
                None => tr!(language, thrown_without_slip, result),
            };
            let against =
                if opponent.is_empty() { String::new() } else { format!(" ({opponent})") };
            format!("  {}{against}: {end}\n", tr!(language, game_number, number = game))
        };
        let latest = self.thrown.iter().rev().take(MOST_THROWN).map(line);
        let title =
            tr!(language, thrown_title, count = self.thrown.len(), won = self.won_positions);
        if self.won_positions == 0 {
            String::new()
        } else {
            title + "\n" + &latest.collect::<String>()
        }
    }

    /// Bars of accuracy, each for one game or for the mean of several.
    fn trend_plot(&self, language: Language) -> String {
        if self.halves.is_empty() {
            return String::new();
        }
        let each = self.trend.len().div_ceil(PLOT_COLUMNS);
        let mean = |games: &[super::TrendPoint]| {
            games.iter().map(|it| it.accuracy).sum::<f64>() / games.len() as f64
        };
        let bars: Vec<_> = self.trend.chunks(each).map(mean).collect();
        let floor =
            (bars.iter().copied().fold(f64::MAX, f64::min) / 10.0 - 0.5).floor().max(0.0) * 10.0;
        let step = (100.0 - floor) / PLOT_ROWS as f64;
        let row = |row: usize| {
            let base = floor + step * row as f64;
            let cell =
                |bar: &f64| EIGHTHS[(8.0 * (bar - base) / step).round().clamp(0.0, 8.0) as usize];
            let line =
                format!("  {:>3.0} ┤{}", base + step, bars.iter().map(cell).collect::<String>());
            line.trim_end().to_owned() + "\n"
        };
        let rows: String = (0..PLOT_ROWS).rev().map(row).collect();
        format!(
            "{}\n{rows}  {floor:>3.0} └{}\n",
            tr!(language, trend_title, each),
            "─".repeat(bars.len())
        )
    }
}

fn table(blocks: &[&[Group]], language: Language) -> String {
    let width = blocks.concat().iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
    let row = |name: &str, [games, accuracy, errors, results]: [String; 4]| {
        format!("  {name:<width$}{games:>10}{accuracy:>10}{errors:>14}{results:>14}\n")
    };
    let figures =
        |Group { name, games, moves, accuracy, errors, results: [wins, draws, losses] }: &Group| {
            let rate = 100.0 * *errors as f64 / *moves as f64;
            let [accuracy, rate] =
                [accuracy, &rate].map(|it| language.decimal(format!("{it:.1}%")));
            row(name, [games.to_string(), accuracy, rate, format!("+{wins} ={draws} -{losses}")])
        };
    let heads = [
        tr!(language, column_games),
        tr!(language, accuracy),
        tr!(language, column_errors),
        tr!(language, column_results),
    ];
    let blocks =
        blocks.iter().filter(|it| !it.is_empty()).map(|it| it.iter().map(figures).collect());
    row("", heads) + &blocks.collect::<Vec<String>>().join("\n")
}

fn habits(title: &str, habits: &[Habit], language: Language) -> String {
    let line = |Habit { name, count, example: Place { game, notation, .. }, .. }: &Habit| {
        format!("  {name:<24}{count:>4}   {}\n", tr!(language, latest_example, game, mv = notation))
    };
    let lines: String = habits.iter().take(MOST_HABITS).map(line).collect();
    if lines.is_empty() { lines } else { format!("{title}\n{lines}") }
}
