//! What the arena's tests share.

use torre_arena::{ArenaError, Chess, Match, Plan, Summary};
use torre_game::Signals;
use torre_games::MatchLine;

/// Short games with no clock, so that no load on the machine can change them.
pub(crate) fn plan(players: &[&str], games: u32) -> Plan {
    let mut plan = Plan::new(players.iter().map(|player| player.parse().unwrap()).collect());
    (plan.games, plan.max_plies, plan.pace.depth) = (games, Some(40), Some(1));
    plan
}

/// Runs a match to its end, and gives the games of this run by number and without their times.
pub(crate) fn run(chess: &Chess, plan: &Plan) -> Result<(Summary, Vec<MatchLine>), ArenaError> {
    let mut records = Vec::new();
    let event = Match::new(chess.clone(), plan.clone())?;
    let summary =
        event.run(&Signals::default(), &mut |_, record| records.extend(record.cloned()))?;
    Ok((summary, timeless(records)))
}

pub(crate) fn timeless(mut records: Vec<MatchLine>) -> Vec<MatchLine> {
    records.sort_by_key(|record| record.game);
    for record in &mut records {
        record.slowest_ms = [0.0; 2];
        record.moves.iter_mut().for_each(|played| played.ms = 0.0);
    }
    records
}

pub(crate) const CAMEL: &str = r#"
version = 1

[[essence]]
name = "Camel"
letter = "K"
knight = [{ offset = [1, 3], mirror = "all" }]
"#;
