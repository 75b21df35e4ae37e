//! Scores as chances. `scripts/fit_wdl.py` fits the constants, as docs/training.md shows.

use torre_chess::{Position, Role};
use torre_game::Score;

/// The advantage at which half of the games are won, with bare kings and with full armies.
const EVEN_ODDS: (f64, f64) = (169.0, 37.0);
/// The centipawns that multiply the odds of winning by e, likewise.
const SPREAD: (f64, f64) = (56.0, 59.0);

/// The thousandths of games that the side to move wins, draws and loses from `score` in `position`.
pub fn win_draw_loss(score: Score, position: &Position) -> [u32; 3] {
    let value = match score {
        Score::Centi(value) => f64::from(value),
        Score::Mate(moves) => return if moves > 0 { [1000, 0, 0] } else { [0, 0, 1000] },
    };
    let board = position.board();
    let fullness = ((board.occupied() ^ board.by_role(Role::King)).count() as f64 / 30.0).min(1.0);
    let blend = |(bare, full): (f64, f64)| bare + (full - bare) * fullness;
    let wins = |value: f64| {
        (1000.0 / (1.0 + ((blend(EVEN_ODDS) - value) / blend(SPREAD)).exp())).round() as u32
    };
    let (win, loss) = (wins(value), wins(-value));
    [win, 1000 - win - loss, loss]
}
