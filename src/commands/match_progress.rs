//! What `torre match` shows on standard error while it runs.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use torre_arena::{Scoreboard, Summary};
use torre_games::MatchLine;

/// The least time between two updates of the bar, and between two plain lines.
const BAR_INTERVAL: Duration = Duration::from_millis(100);
const LINE_INTERVAL: Duration = Duration::from_secs(2);
/// A player that forfeits every game would otherwise scroll all else away.
const FORFEITS_SHOWN: u32 = 20;

/// A bar on a terminal, and plain lines elsewhere.
pub(super) struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    /// The games that earlier runs played, which say nothing of this run's speed.
    resumed: u64,
    last_shown: Option<Instant>,
    forfeits: u32,
    /// The players whose notice has been shown.
    noticed: Vec<usize>,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self {
            bar: None,
            started: Instant::now(),
            resumed: 0,
            last_shown: None,
            forfeits: 0,
            noticed: Vec::new(),
        }
    }

    pub(super) fn update(&mut self, scoreboard: &Scoreboard, record: Option<&MatchLine>) {
        let Some(record) = record else { return self.start(scoreboard) };
        self.report_notices(scoreboard, record);
        self.report_forfeit(record);
        let interval = if self.bar.is_some() { BAR_INTERVAL } else { LINE_INTERVAL };
        if self.last_shown.is_some_and(|shown| shown.elapsed() < interval)
            && !scoreboard.is_finished()
        {
            return;
        }
        self.last_shown = Some(Instant::now());
        let summary = scoreboard.summary();
        let expected = expected_games(&summary, scoreboard.total());
        let status = self.status(&summary, scoreboard.total(), expected);
        if let Some(bar) = &self.bar {
            bar.set_length(expected);
            bar.set_position(summary.games);
            bar.set_message(status);
        } else {
            self.say(&status);
        }
    }

    fn start(&mut self, scoreboard: &Scoreboard) {
        let manifest = scoreboard.manifest();
        for (player, number) in manifest.players.iter().zip(1..) {
            let limits = if player.limits.is_empty() { "its own pace" } else { &player.limits };
            self.say(&format!("Player {number}: {} ({limits})", player.name));
        }
        if !manifest.shard.is_whole() {
            self.say(&format!("Shard {}, of {} games", manifest.shard, scoreboard.total()));
        }
        (self.started, self.resumed) = (Instant::now(), scoreboard.games());
        if self.resumed > 0 {
            self.say(&format!("Resuming with {} games already played", self.resumed));
        }
        let bar = ProgressBar::new(scoreboard.total()).with_position(self.resumed);
        // A terminal that cannot redraw a line hides the bar.
        if stderr().is_terminal() && !bar.is_hidden() {
            let style = ProgressStyle::with_template("{bar:14.cyan/blue} {wide_msg}");
            bar.set_style(style.expect("the template is well formed"));
            bar.set_message(format!("{}/{} games", self.resumed, scoreboard.total()));
            self.bar = Some(bar);
        }
    }

    fn report_notices(&mut self, scoreboard: &Scoreboard, record: &MatchLine) {
        for (player, name) in record.players.into_iter().zip(&record.names) {
            if let Some(notice) =
                scoreboard.notice(player).filter(|_| !self.noticed.contains(&player))
            {
                self.noticed.push(player);
                self.say(&format!("warning: {name}: {notice}"));
            }
        }
    }

    fn report_forfeit(&mut self, record: &MatchLine) {
        let Some((side, forfeit)) = record.forfeited_by() else { return };
        self.forfeits = self.forfeits.saturating_add(1);
        if self.forfeits <= FORFEITS_SHOWN {
            let (game, name) = (record.game, &record.names[side.index()]);
            self.say(&format!("warning: game {game} is forfeited: {name} {}", forfeit.reason));
        } else if self.forfeits == FORFEITS_SHOWN + 1 {
            self.say("warning: further forfeits are counted but not shown");
        }
    }

    fn status(&self, summary: &Summary, total: u64, expected: u64) -> String {
        let count = match summary.sprt {
            Some(state) => format!("{} games  LLR {:.2}", summary.games, state.llr),
            None => format!("{}/{total}", summary.games),
        };
        let score = format!("{count}  {}  Elo {}", summary.players[0].results, summary.estimate);
        if summary.finished {
            return score;
        }
        let to_come = (expected - summary.games) as f64 / (summary.games - self.resumed) as f64;
        format!("{score}  {} left", HumanDuration(self.started.elapsed().mul_f64(to_come)))
    }

    /// A closed standard error is no reason to stop a match.
    fn say(&self, line: &str) {
        let write = || drop(writeln!(stderr(), "{line}"));
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.as_ref().inspect(|bar| bar.finish_and_clear());
    }
}

/// All `total` games, or fewer if an SPRT reaches a bound sooner at its rate so far.
fn expected_games(summary: &Summary, total: u64) -> u64 {
    let Some(state) = summary.sprt else { return total };
    let bound = state.bounds[usize::from(state.llr > 0.0)];
    let at_this_rate = summary.games as f64 * (bound / state.llr).abs();
    (at_this_rate as u64).clamp(summary.games, total)
}
