//! What a move changes when it costs no material. A change counts only if the played line has it,
//! and the position before and the best line do not.

use torre_chess::{Bitboard, Color, Position, Role, Square};
use torre_messages::{Message, message};

use super::course::Course;
use super::pawns;
use super::reason::Case;
use super::sight::{NOTICEABLE, Sight, safe_squares};
use super::words::piece;
use crate::{Explanation, Motif};

/// The plies within which a change is plainly the move's doing.
pub(super) const SOON: usize = 4;
/// The rank, from 0, on which a passed pawn is a danger.
const FAR_ADVANCED: usize = 5;

type Finder<'a> = fn(&Case<'a>) -> Option<Explanation>;

impl Case<'_> {
    /// The weightiest change that can be named.
    pub(super) fn quiet(&self) -> Option<Explanation> {
        let finders: [Finder<'_>; 19] = [
            Self::wrong_capture,
            Self::recapture_delayed,
            Self::castling_lost,
            Self::shelter_weakened,
            Self::passer_allowed,
            Self::king_attacked,
            Self::passer_missed,
            Self::capture_allowed,
            Self::shut_in,
            Self::invasion,
            Self::pawns_weakened,
            Self::queens_traded,
            Self::attack_missed,
            Self::driven_back,
            Self::castling_missed,
            Self::capture_missed,
            Self::trade_allowed,
            Self::king_let_in,
            Self::king_left_idle,
        ];
        finders.into_iter().find_map(|find| find(self))
    }

    pub(super) fn start(&self) -> &Position {
        self.played.at(0)
    }

    /// That the best move, which does `deed`, was missed.
    pub(super) fn misses(&self, deed: Message) -> Message {
        message!(misses, moves = self.best.in_words(0, 0), deed)
    }

    /// `fault`, with the reply that shows it.
    pub(super) fn after_reply(&self, fault: Message) -> Message {
        if self.played.moves.len() < 2 {
            return fault;
        }
        message!(after_reply, fault, reply = self.played.in_words(1, 1))
    }

    /// A square with `feature` soon in `line`, on a file that keeps it to the end, and that has it
    /// neither at the start nor at the end of `other`. One that only changes its file is not new.
    fn new_in(
        line: &Course,
        other: &Course,
        feature: impl Fn(&Position) -> Bitboard,
    ) -> Option<Square> {
        let [start, soon, end, otherwise] =
            [line.at(0), line.at(SOON), line.end(), other.end()].map(feature);
        let is_more = soon.count().min(end.count()) > start.count().max(otherwise.count());
        soon.into_iter().find(|square| {
            let file = Bitboard::file(square.file());
            is_more && (end & file).any() && ((start | otherwise) & file).is_empty()
        })
    }

    fn passer_allowed(&self) -> Option<Explanation> {
        let them = !self.us;
        let created = Self::new_in(&self.played, &self.best, |it| pawns::passed(it, them));
        let created = created.map(|square| message!(gives_passer, file = file(square)));
        let runs = || run(&self.played, &self.best, them).map(|square| message!(lets_run, square));
        Some(Explanation::new(created.or_else(runs)?).allowing(Motif::PassedPawn))
    }

    fn passer_missed(&self) -> Option<Explanation> {
        let created = Self::new_in(&self.best, &self.played, |it| pawns::passed(it, self.us));
        let created = created.map(|square| message!(making_passer, file = file(square)));
        let runs =
            || run(&self.best, &self.played, self.us).map(|square| message!(running, square));
        let reason = self.misses(created.or_else(runs)?);
        Some(Explanation::new(reason).missing(Motif::PassedPawn))
    }

    fn wrong_capture(&self) -> Option<Explanation> {
        let [played, best] = [&self.played, &self.best].map(|line| line.moves[0]);
        let roles = [played, best].map(|mv| self.start().role(mv.from()));
        let [used, better] = if roles[0] == roles[1] {
            [played, best].map(|mv| piece(self.start(), mv.from()))
        } else {
            roles.map(|role| message!(the_piece, role))
        };
        (self.take_the_same() && played.from() != best.from())
            .then(|| Explanation::new(message!(wrong_capture, square = played.to(), used, better)))
    }

    fn shut_in(&self) -> Option<Explanation> {
        let mv = self.played.moves[0];
        let freedom = |position: &Position, square| {
            position.army(self.us).contains(square).then(|| safe_squares(position, square))?
        };
        let is_shut_in = |&square: &Square| {
            let origin = if square == mv.to() { mv.from() } else { square };
            freedom(self.played.at(2), square) == Some(0)
                && freedom(self.played.at(1), square) <= Some(1)
                && freedom(self.start(), origin) >= Some(2)
                && freedom(self.best.at(2), origin) != Some(0)
                && self.played.fall(0, square).is_none()
        };
        let square =
            self.played.at(1).board().non_pawn_material(self.us).into_iter().find(is_shut_in)?;
        let reason = message!(shuts_in, target = piece(self.played.at(1), square));
        Some(Explanation::new(reason).allowing(Motif::ShutIn))
    }

    fn pawns_weakened(&self) -> Option<Explanation> {
        // Nobody minds a weak pawn that comes with a gain, or notices it beside a loss.
        if [2, SOON].into_iter().any(|plies| self.played.gain_at(plies, self.us) > NOTICEABLE)
            || self.played.gain(self.us) <= -2 * NOTICEABLE
        {
            return None;
        }
        let new = |feature: fn(&Position, Color) -> Bitboard| {
            Self::new_in(&self.played, &self.best, |it| feature(it, self.us)).map(file)
        };
        let doubled = new(pawns::doubled).map(|file| message!(doubles_pawns, file));
        let reason =
            doubled.or_else(|| new(pawns::isolated).map(|file| message!(isolates_pawn, file)))?;
        Some(Explanation::new(reason).allowing(Motif::PawnStructure))
    }

    fn queens_traded(&self) -> Option<Explanation> {
        let queens = |position: &Position| {
            Color::ALL.map(|color| position.board().pieces(color, Role::Queen).count())
        };
        let trades = |line: &Course, other: &Course| {
            [line.at(0), line.at(SOON), other.end()].map(queens) == [[1, 1], [0, 0], [1, 1]]
        };
        let missed = || self.misses(message!(trading_queens));
        let allowed = trades(&self.played, &self.best).then(|| message!(trades_queens));
        allowed.or_else(|| trades(&self.best, &self.played).then(missed)).map(Explanation::new)
    }

    /// A rook reaches our second rank, or a knight an outpost in our half.
    fn invasion(&self) -> Option<Explanation> {
        let (line, them) = (&self.played, !self.us);
        let at = |ply: usize| {
            let (square, position) = (line.moves.get(ply)?.to(), line.after(ply));
            let rank = square.relative_to(them).rank();
            let role = position.board().piece_at(square)?.role();
            let is_anyway = self.best.moves.iter().skip(1).step_by(2).any(|it| it.to() == square);
            let was_there = line.moves[ply].from().rank() == square.rank();
            if is_anyway || line.fall(ply, square).is_some() {
                return None;
            }
            match role {
                Role::Rook if rank == 6 && !was_there => Some(message!(lets_rook_in, square)),
                Role::Knight if rank >= 4 && pawns::is_outpost(position, square, them) => {
                    Some(message!(gives_outpost, square))
                }
                _ => None,
            }
        };
        at(1).or_else(|| at(3)).map(Explanation::new)
    }

    fn attack_missed(&self) -> Option<Explanation> {
        let square = chased(&self.best, 0)?;
        let deed = message!(chasing, target = piece(self.best.after(0), square));
        Some(Explanation::new(self.misses(deed)))
    }

    fn driven_back(&self) -> Option<Explanation> {
        let square = chased(&self.played, 1)
            .filter(|_| self.best.moves.get(1) != self.played.moves.get(1))?;
        let deed = message!(chasing, target = piece(self.played.after(1), square));
        Some(Explanation::new(message!(allows, moves = self.played.in_words(1, 1), deed)))
    }

    fn recapture_delayed(&self) -> Option<Explanation> {
        self.recapture_missed().map(Explanation::new)
    }

    fn capture_allowed(&self) -> Option<Explanation> {
        let deed =
            self.capture(&self.played, 1, &self.best).filter(|_| !self.played.is_recapture(2))?;
        Some(Explanation::new(message!(allows, moves = self.played.in_words(1, 1), deed)))
    }

    fn capture_missed(&self) -> Option<Explanation> {
        Some(Explanation::new(self.misses(self.capture(&self.best, 0, &self.played)?)))
    }

    fn trade_allowed(&self) -> Option<Explanation> {
        let deed = self.capture(&self.played, 1, &self.best)?;
        Some(Explanation::new(message!(allows, moves = self.played.in_words(1, 1), deed)))
    }

    /// What the move at `ply` of `line` takes, if it starts something that `other` lacks.
    fn capture(&self, line: &Course, ply: usize, other: &Course) -> Option<Message> {
        let mv = *line.moves.get(ply).filter(|mv| !mv.is_en_passant())?;
        let is_anyway = (ply..other.moves.len().min(ply + SOON))
            .step_by(2)
            .any(|it| other.captured(it).is_some() && other.moves[it].to() == mv.to());
        line.captured(ply).filter(|_| !is_anyway && !line.is_recapture(ply))?;
        let target = piece(line.before(ply), mv.to());
        let is_trade = line.is_recapture(ply + 1)
            && line.gain_at(ply, self.us) == line.gain_at(ply + 2, self.us);
        Some(if is_trade { message!(trading, target) } else { message!(taking, target) })
    }
}

fn file(square: Square) -> char {
    char::from(b'a' + square.file() as u8)
}

/// Where a passed pawn of `color` stands at the end of `line`, if it is far advanced, and further
/// than any before or in `other`.
fn run(line: &Course, other: &Course, color: Color) -> Option<Square> {
    let rank = |square: &Square| square.relative_to(color).rank();
    let leader = |position| pawns::passed(position, color).into_iter().max_by_key(rank);
    // One that arises only in the last moves is a by-product of the line.
    leader(line.at(SOON))?;
    let promotes = other.promotes(color);
    let usual = [line.at(0), other.end()].into_iter().filter_map(leader).map(|it| rank(&it)).max();
    leader(line.end()).filter(|it| !promotes && rank(it) >= FAR_ADVANCED && Some(rank(it)) > usual)
}

/// The square of a piece that the move at `ply` newly threatens to win, and that then moves away.
fn chased(line: &Course, ply: usize) -> Option<Square> {
    let (flight, position) = (*line.moves.get(ply + 1)?, line.after(ply));
    let square = flight.from();
    let is_chased = !matches!(position.role(square), Role::Pawn | Role::King)
        && line.captured(ply).is_none()
        && line.captured(ply + 1).is_none()
        && position.assailants(square).contains(line.moves[ply].destination())
        && position.is_en_prise(square)
        && !line.before(ply).is_en_prise(square);
    is_chased.then_some(square)
}
