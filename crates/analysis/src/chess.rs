//! What went wrong with a chess move, read from the line that refutes it.

use torre_chess::{Color, Move, Position, Role};
use torre_engine::win_draw_loss;
use torre_game::{Ending, Game, History, Line, Score};
use torre_messages::{Message, message};

use crate::decline::{decline, reply};
use crate::{Problem, ProblemError, Reviewable};

/// How far a reader follows a line. An exchange that is under way there is followed to its end.
const HORIZON: usize = 6;
/// Material worth a mention, in centipawns: a pawn, but not a bishop for a knight.
const NOTICEABLE: i32 = 60;

impl Reviewable for Position {
    fn chances(&self, score: Score) -> f64 {
        let [wins, draws, _] = win_draw_loss(score, self);
        f64::from(2 * wins + draws) / 2000.0
    }

    fn read_problem(&self, line: &str) -> Result<Problem<Self>, ProblemError> {
        Problem::from_epd(line, self.variant())
    }

    fn explain(game: &History<Self>, played: &Line<Move>, best: &Line<Move>) -> Message {
        let position = game.current();
        let (suffered, offered) = (Exchange::of(position, played), Exchange::of(position, best));
        let material = || {
            let lost = lost_material(position, played, &suffered);
            let missed = offered.prize(1).map(|role| message!(misses_piece, role));
            let greater =
                if offered.balance > -suffered.balance { missed.or(lost) } else { lost.or(missed) };
            greater.filter(|_| offered.balance - suffered.balance >= NOTICEABLE)
        };
        allowed_mate(played)
            .or_else(|| allowed_draw(game, played))
            .or_else(|| missed_mate(best))
            .or_else(material)
            .unwrap_or_else(|| decline(position, played, best))
    }
}

/// The material that changes hands along a line, for the side that starts it.
#[derive(Default)]
struct Exchange {
    balance: i32,
    /// For each role, the pieces taken less the pieces lost. Bishops count as knights, since to
    /// trade one for the other wins nothing.
    pieces: [i32; 6],
    /// The first knight or bishop that is taken, and the first that is lost.
    first_minors: [Option<Role>; 2],
    lets_promote: bool,
}

impl Exchange {
    fn of(start: &Position, line: &Line<Move>) -> Self {
        let (mut exchange, mut position) = (Self::default(), start.clone());
        let value = |color: Color, role| start.variant().armies().essence(color, role).value(role);
        for (ply, &mv) in line.moves.iter().enumerate() {
            let (board, sign) = (position.board(), if ply % 2 == 0 { 1 } else { -1 });
            if ply >= HORIZON && !board.is_noisy(mv) {
                break;
            }
            if let Some(role) = board.captured(mv) {
                let counted = if role == Role::Bishop { Role::Knight } else { role };
                exchange.pieces[counted.index()] += sign;
                if counted == Role::Knight {
                    exchange.first_minors[ply % 2].get_or_insert(role);
                }
                exchange.balance += sign * value(!board.turn(), role);
            }
            if let Some(role) = mv.promotion() {
                exchange.lets_promote |= sign < 0;
                exchange.balance +=
                    sign * (value(board.turn(), role) - value(board.turn(), Role::Pawn));
            }
            position.play(mv);
        }
        exchange
    }

    /// The greatest piece that is won for nothing as good, or with a `sign` of -1 lost.
    fn prize(&self, sign: i32) -> Option<Role> {
        let is_won = |role: &Role| sign * self.pieces[role.index()] > 0;
        match Role::ALL.into_iter().rfind(is_won).filter(|_| sign * self.balance >= NOTICEABLE)? {
            Role::Knight => self.first_minors[usize::from(sign < 0)],
            role => Some(role),
        }
    }
}

fn allowed_mate(played: &Line<Move>) -> Option<Message> {
    let Score::Mate(moves @ 1..) = -played.score else { return None };
    Some(message!(allows_mate, moves))
}

fn missed_mate(best: &Line<Move>) -> Option<Message> {
    let Score::Mate(moves @ 1..) = best.score else { return None };
    Some(message!(misses_mate, moves))
}

fn allowed_draw(game: &History<Position>, played: &Line<Move>) -> Option<Message> {
    let mut game = game.clone();
    let outcome = played.moves.iter().find_map(|&mv| {
        game.play(mv);
        game.outcome()
    })?;
    match outcome.ending {
        Ending::Stalemate => Some(message!(allows_stalemate)),
        Ending::Repetition => Some(message!(allows_repetition)),
        Ending::FiftyMoves => Some(message!(allows_fifty_moves)),
        Ending::DeadPosition => Some(message!(allows_dead_position)),
        _ => None,
    }
}

fn lost_material(position: &Position, played: &Line<Move>, suffered: &Exchange) -> Option<Message> {
    let reply = reply(position, played)?;
    let Some(role) = suffered.prize(-1) else {
        return suffered.lets_promote.then(|| message!(lets_promote));
    };
    let (mv, capture) = (played.moves[0], played.moves[1]);
    let is_taken_at_once = position.after(mv).board().captured(capture) == Some(role);
    let is_trade = position.board().captured(mv).is_some() && capture.to() == mv.to();
    Some(if is_taken_at_once && !is_trade && !capture.is_en_passant() {
        message!(hangs_piece, role, square = capture.to())
    } else if suffered.pieces.iter().any(|&won| won > 0) {
        message!(loses_piece_for_little, role, reply)
    } else {
        message!(loses_piece, role, reply)
    })
}
