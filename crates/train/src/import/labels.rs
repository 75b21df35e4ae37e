//! What can be learned from a record: its scores, if its result was earned on the board.

use torre_game::{Game, GameResult, History, Record, Score, Side};

/// The values of `Termination` for a result that was earned on the board.
const FAIR_ENDS: [&str; 2] = ["normal", "adjudication"];
/// The least lead, in centipawns, at which any of OpenBench's presets calls a game won.
const DECISIVE: i32 = 300;

/// The moves of `record`, and for each its player's score. None if it has no true result.
pub(super) fn scores<G: Game>(record: &Record<G>) -> Option<(History<G>, Vec<Option<Score>>)> {
    let (history, result) = (record.history(), record.result?);
    // A history starts after the last null move.
    let plies = &record.main_line.moves[record.main_line.moves.len() - history.moves().len()..];
    let scores: Vec<_> = plies.iter().map(|ply| Some(ply.search()?.score)).collect();
    let is_fair = |end: &str| FAIR_ENDS.iter().any(|fair| end.eq_ignore_ascii_case(fair));
    let is_true = record
        .tags
        .get("Termination")
        .map_or_else(|| is_borne_out(&history, &scores, result), is_fair);
    is_true.then_some((history, scores))
}

/// Whether the board or the scores account for the result. OpenBench keeps nothing that says how
/// a game ended, so a win that neither accounts for is taken for a forfeit.
fn is_borne_out<G: Game>(
    history: &History<G>,
    scores: &[Option<Score>],
    result: GameResult,
) -> bool {
    if let Some(outcome) = history.outcome() {
        return outcome.winner == result.winner();
    }
    let Some(winner) = result.winner() else { return true };
    let last_lead = |side: Side| {
        let plies = history.earlier().iter().zip(scores).rev();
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
