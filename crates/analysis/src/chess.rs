//! What went wrong with a chess move, read from the line that refutes it.

use torre_chess::{Color, Letters, Move, PgnGame, Position, Role};
use torre_engine::win_draw_loss;
use torre_game::{Ending, Game, History, Line, Score, Side};

use crate::decline::{decline, reply};
use crate::language::phrase;
use crate::{Language, Phrase, Reviewable, Transcript};

/// How far a reader follows a line. An exchange that is under way there is followed to its end.
const HORIZON: usize = 6;
/// Material worth a mention, in centipawns: a pawn, but not a bishop for a knight.
const NOTICEABLE: i32 = 60;

impl From<&PgnGame> for Transcript<Position> {
    fn from(game: &PgnGame) -> Self {
        let moves = game.main_line.moves.iter().map(|played| played.mv).collect();
        Self { tags: game.tags.clone(), start: game.start.clone(), moves }
    }
}

impl Reviewable for Position {
    const PLAYER_TAGS: [&'static str; 2] = ["White", "Black"];

    fn side_name(side: Side, language: Language) -> &'static str {
        language.pick(["White", "Black"], ["Brancas", "Pretas"])[side.index()]
    }

    fn chances(&self, score: Score) -> f64 {
        let [wins, draws, _] = win_draw_loss(score, self);
        f64::from(2 * wins + draws) / 2000.0
    }

    fn notation(&self, mv: Move, language: Language) -> String {
        self.san(mv, language.pick(Letters::English, Letters::Portuguese))
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.board().move_number())
    }

    fn after_pass(&self) -> Option<Self> {
        self.passed()
    }

    fn explain(game: &History<Self>, played: &Line<Move>, best: &Line<Move>) -> Phrase {
        let position = game.current();
        let (suffered, offered) = (Exchange::of(position, played), Exchange::of(position, best));
        let material = || {
            let (lost, missed) =
                (lost_material(position, played, &suffered), missed_material(&offered));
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

/// A piece in English and in Portuguese: the one on a square, and then any one. A side has one queen.
fn names(role: Role) -> [[&'static str; 2]; 2] {
    match role {
        Role::Pawn => [["the pawn", "o peão"], ["a pawn", "um peão"]],
        Role::Knight => [["the knight", "o cavalo"], ["a knight", "um cavalo"]],
        Role::Bishop => [["the bishop", "o bispo"], ["a bishop", "um bispo"]],
        Role::Rook => [["the rook", "a torre"], ["a rook", "uma torre"]],
        Role::Queen => [["the queen", "a dama"]; 2],
        Role::King => [["the king", "o rei"]; 2],
    }
}

fn allowed_mate(played: &Line<Move>) -> Option<Phrase> {
    let Score::Mate(moves @ 1..) = -played.score else { return None };
    Some(phrase!("allows mate in {moves}", "permite mate em {moves}"))
}

fn missed_mate(best: &Line<Move>) -> Option<Phrase> {
    let Score::Mate(moves @ 1..) = best.score else { return None };
    Some(phrase!("misses mate in {moves}", "deixa passar mate em {moves}"))
}

fn allowed_draw(game: &History<Position>, played: &Line<Move>) -> Option<Phrase> {
    let mut game = game.clone();
    let outcome = played.moves.iter().find_map(|&mv| {
        game.play(mv);
        game.outcome()
    })?;
    let (rule, regra) = match outcome.ending {
        Ending::Stalemate => ("stalemate", "por afogamento"),
        Ending::Repetition => ("repetition", "por repetição"),
        Ending::FiftyMoves => ("the fifty-move rule", "pela regra dos cinquenta lances"),
        Ending::DeadPosition => ("insufficient material", "por insuficiência de material"),
        _ => return None,
    };
    Some(phrase!("allows a draw by {rule}", "permite o empate {regra}"))
}

fn lost_material(position: &Position, played: &Line<Move>, suffered: &Exchange) -> Option<Phrase> {
    let [answer, resposta] = reply(position, played)?;
    let Some(role) = suffered.prize(-1) else {
        return suffered
            .lets_promote
            .then(|| phrase!("lets a pawn promote", "permite a promoção de um peão"));
    };
    let ([[the_piece, a_peca], [a_piece, uma_peca]], capture) = (names(role), played.moves[1]);
    let mv = played.moves[0];
    let is_taken_at_once = position.after(mv).board().captured(capture) == Some(role);
    let is_trade = position.board().captured(mv).is_some() && capture.to() == mv.to();
    Some(if is_taken_at_once && !is_trade && !capture.is_en_passant() {
        let square = capture.to();
        phrase!(
            "leaves {the_piece} on {square} to be taken",
            "deixa {a_peca} em {square} para o adversário capturar"
        )
    } else if suffered.pieces.iter().any(|&won| won > 0) {
        phrase!(
            "loses {a_piece} for too little after {answer}",
            "perde {uma_peca} sem compensação suficiente depois de {resposta}"
        )
    } else {
        phrase!("loses {a_piece} after {answer}", "perde {uma_peca} depois de {resposta}")
    })
}

fn missed_material(offered: &Exchange) -> Option<Phrase> {
    let [_, [a_piece, uma_peca]] = names(offered.prize(1)?);
    Some(phrase!("misses the chance to win {a_piece}", "perde a chance de ganhar {uma_peca}"))
}
