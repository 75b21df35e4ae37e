//! PGN with a comment such as `{+0.35/12}` after each move, as match runners write it.

use std::io::BufRead;
use std::path::Path;

use torre_chess::{PgnError, PgnGame, PgnMove, PgnReader, Position};
use torre_game::{Game, Score, Side};

use super::{Intake, Scored};
use crate::TrainError;

/// The values of `Termination` for a result that was earned on the board.
const FAIR_ENDS: [&str; 2] = ["normal", "adjudication"];
/// The least lead, in centipawns, at which any of OpenBench's presets calls a game won.
const DECISIVE: i32 = 300;

pub(super) fn read(
    name: &Path,
    text: &mut dyn BufRead,
    intake: &mut Intake<'_>,
) -> Result<(), TrainError> {
    PgnReader::new(text).try_for_each(|game| match game {
        Err(PgnError::Io(error)) => Err(TrainError::at(name)(error)),
        game => intake.take(name, game.map(|game| scored(&game)).map_err(|bad| bad.to_string())),
    })
}

fn scored(game: &PgnGame) -> Option<Scored<Position>> {
    let winner = match game.result {
        "1-0" => Some(Side::First),
        "0-1" => Some(Side::Second),
        "1/2-1/2" => None,
        _ => return None,
    };
    let is_fair = |end: &str| FAIR_ENDS.iter().any(|fair| end.eq_ignore_ascii_case(fair));
    let history = game.history();
    // A history starts after the last null move.
    let moves = &game.main_line.moves[game.main_line.moves.len() - history.moves().len()..];
    let score_of = |played: &PgnMove| played.comments.iter().find_map(|comment| score(comment));
    let scores = moves.iter().map(score_of).collect();
    let played = Scored { history, scores, winner };
    game.tag("Termination").map_or_else(|| is_borne_out(&played), is_fair).then_some(played)
}

/// Whether the board or the scores account for the result. OpenBench keeps nothing that says how
/// a game ended, so a win that neither accounts for is taken for a forfeit.
fn is_borne_out(game: &Scored<Position>) -> bool {
    if let Some(outcome) = game.history.outcome() {
        return outcome.winner == game.winner;
    }
    let Some(winner) = game.winner else { return true };
    let last_lead = |side: Side| {
        let plies = game.history.earlier().iter().zip(&game.scores).rev();
        let score =
            plies.filter(|(at, _)| at.side_to_move() == side).find_map(|(_, &score)| score)?;
        Some(match score {
            Score::Centi(lead) => lead,
            Score::Mate(1..) => DECISIVE,
            Score::Mate(_) => -DECISIVE,
        })
    };
    // A runner resigns on the loser's word. A game with no scores is left out for that reason.
    let loser_agrees = last_lead(!winner).map(|lead| lead <= -DECISIVE);
    loser_agrees.or_else(|| last_lead(winner).map(|lead| lead >= DECISIVE)).unwrap_or(true)
}

/// The mover's score in pawns, or as `M` and the plies to mate, then a slash and the depth.
fn score(comment: &str) -> Option<Score> {
    let word = comment.trim_start().split([' ', '\n', ',']).next()?;
    let (value, depth) = word.split_once('/')?;
    let depth: u32 = depth.parse().ok()?;
    match value.split_once('M') {
        Some(("" | "+", plies)) => {
            Some(Score::win_in_plies(plies.parse::<u16>().ok()?.max(1).into()))
        }
        Some(("-", plies)) => Some(Score::loss_in_plies(plies.parse::<u16>().ok()?.into())),
        Some(_) => None,
        None => {
            let pawns = value.parse::<f64>().ok().filter(|_| value.contains('.'))?;
            // This is what runners write when the engine gave no score.
            (depth > 0 || pawns != 0.0).then(|| Score::Centi((pawns * 100.0).round() as i32))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_in_every_runners_spelling() {
        for (comment, expected) in [
            ("+0.35/12", Score::Centi(35)),
            ("-1.13/9 0.104s, n=5000, sd=14", Score::Centi(-113)),
            ("0.00/7, line=x", Score::Centi(0)),
            ("+M5/20", Score::Mate(3)),
            ("M1/2", Score::Mate(1)),
            ("-M4/245 0.001s", Score::Mate(-2)),
        ] {
            assert_eq!(score(comment), Some(expected), "{comment}");
        }
        for comment in ["book", "unknown", "", "0.00/0 0.000s", "1/2", "nan/3", "Mate/3", "+0.3/x"]
        {
            assert_eq!(score(comment), None, "{comment}");
        }
    }
}
