//! A recorded chess game as PGN, with the tags and comments that match tools read.

use torre_chess::{Position, write_pgn};
use torre_game::{History, Score};

use crate::{GameRecord, Manifest, MoveRecord, Termination};

pub(crate) fn transcribe(
    manifest: &Manifest,
    record: &GameRecord,
    game: &History<Position>,
) -> String {
    let date = manifest.date.replace('-', ".");
    let (round, plies) = (record.game.to_string(), game.moves().len().to_string());
    let reason = match record.forfeited_by() {
        Some((side, forfeit)) => format!("{} {}", manifest.sides[side.index()], forfeit.reason),
        None => record.termination.to_string(),
    };
    let mut tags = vec![
        ("Event", "Torre match"),
        ("Date", &date),
        ("Round", &round),
        ("White", &record.names[0]),
        ("Black", &record.names[1]),
        ("Result", record.result.notation()),
        ("PlyCount", &plies),
        ("Termination", termination(record.termination)),
        ("Reason", &reason),
    ];
    tags.extend(clock_tags(manifest, record));
    write_pgn(game, &tags, |ply| comment(&record.moves[ply.checked_sub(record.opening.len())?]))
}

/// The nearest of the values that the PGN standard gives this tag.
fn termination(termination: Termination) -> &'static str {
    use Termination::{AdjudicatedDraw, AdjudicatedWin, Crash, Flood, IllegalMove, LengthCap};
    match termination {
        Termination::Rule(_) => "normal",
        Termination::Time => "time forfeit",
        Termination::Silence | Crash => "abandoned",
        AdjudicatedWin | AdjudicatedDraw | LengthCap => "adjudication",
        IllegalMove | Flood => "rules infraction",
    }
}

fn clock_tags<'a>(manifest: &'a Manifest, record: &GameRecord) -> Vec<(&'static str, &'a str)> {
    let clocks = record.players.map(|player| {
        manifest.players[player].limits.split(',').find_map(|limit| limit.strip_prefix("tc="))
    });
    match clocks.map(|clock| clock.unwrap_or("-")) {
        [white, black] if white == black => vec![("TimeControl", white)],
        [white, black] => vec![("WhiteTimeControl", white), ("BlackTimeControl", black)],
    }
}

/// `+0.35/12 0.104s`, as cutechess writes it. A mate is counted in plies there.
fn comment(played: &MoveRecord) -> Option<String> {
    let score = match played.score? {
        Score::Mate(moves @ 1..) => format!("+M{}", 2 * i64::from(moves) - 1),
        Score::Mate(moves) => format!("-M{}", -2 * i64::from(moves)),
        estimate @ Score::Centi(_) => estimate.to_string(),
    };
    Some(format!("{score}/{} {:.3}s", played.depth, played.ms / 1e3))
}
