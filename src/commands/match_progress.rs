//! What `torre match` shows on standard error while it runs.

use torre_arena::{Scoreboard, Summary};
use torre_games::MatchLine;

use super::meter::Meter;

/// A player that forfeits every game would otherwise scroll all else away.
const FORFEITS_SHOWN: u32 = 20;

pub(super) struct Progress {
    meter: Meter,
    forfeits: u32,
    /// The players whose notice has been shown.
    noticed: Vec<usize>,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self { meter: Meter::brisk(), forfeits: 0, noticed: Vec::new() }
    }

    pub(super) fn update(&mut self, scoreboard: &Scoreboard, record: Option<&MatchLine>) {
        if let Some(record) = record {
            self.report_notices(scoreboard, record);
            self.report_forfeit(record);
        } else {
            self.start(scoreboard);
        }
        if record.is_none() || self.meter.is_due() {
            let (summary, total) = (scoreboard.summary(), scoreboard.total());
            let done = summary.games as f64 / expected_games(&summary, total).max(1) as f64;
            self.meter.update(done, |_| status(&summary, total));
        }
    }

    fn start(&self, scoreboard: &Scoreboard) {
        let manifest = scoreboard.manifest();
        for (player, number) in manifest.players.iter().zip(1..) {
            let limits = if player.limits.is_empty() { "its own pace" } else { &player.limits };
            self.meter.say(&format!("Player {number}: {} ({limits})", player.name));
        }
        if !manifest.shard.is_whole() {
            self.meter.say(&format!("Shard {}, of {} games", manifest.shard, scoreboard.total()));
        }
        if scoreboard.games() > 0 {
            self.meter.say(&format!("Resuming with {} games already played", scoreboard.games()));
        }
    }

    fn report_notices(&mut self, scoreboard: &Scoreboard, record: &MatchLine) {
        for (player, name) in record.players.into_iter().zip(&record.names) {
            if let Some(notice) =
                scoreboard.notice(player).filter(|_| !self.noticed.contains(&player))
            {
                self.noticed.push(player);
                self.meter.say(&format!("warning: {name}: {notice}"));
            }
        }
    }

    fn report_forfeit(&mut self, record: &MatchLine) {
        let Some((side, forfeit)) = record.forfeited_by() else { return };
        self.forfeits = self.forfeits.saturating_add(1);
        if self.forfeits <= FORFEITS_SHOWN {
            let (game, name) = (record.game, &record.names[side.index()]);
            self.meter
                .say(&format!("warning: game {game} is forfeited: {name} {}", forfeit.reason));
        } else if self.forfeits == FORFEITS_SHOWN + 1 {
            self.meter.say("warning: further forfeits are counted but not shown");
        }
    }
}

fn status(summary: &Summary, total: u64) -> String {
    let count = match summary.sprt {
        Some(state) => format!("{} games  LLR {:.2}", summary.games, state.llr),
        None => format!("{}/{total}", summary.games),
    };
    format!("{count}  {}  Elo {}", summary.players[0].results, summary.estimate)
}

/// All `total` games, or fewer if an SPRT reaches a bound sooner at its rate so far.
fn expected_games(summary: &Summary, total: u64) -> u64 {
    let Some(state) = summary.sprt else { return total };
    let bound = state.bounds[usize::from(state.llr > 0.0)];
    let at_this_rate = summary.games as f64 * (bound / state.llr).abs();
    if summary.games == 0 { total } else { (at_this_rate as u64).clamp(summary.games, total) }
}
