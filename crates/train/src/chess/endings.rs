//! Labels from endgame tables, for the endings that a teacher's network misjudges.

use std::cmp::Ordering;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, seq::IndexedRandom};
use torre_chess::{Board, Color, Piece, Position, Role, Square, Variant};
use torre_engine::EndgameTables;

/// The score of the least won ending.
const WON: i32 = 330;
/// One part in so many of the winner's lead in material is added, so that taking more scores more.
const MATERIAL_SHARE: i32 = 4;
/// Each ply by which the next capture or mate is nearer than this adds to the score, which gives a
/// search a slope to follow where no material changes.
const LONG_WAY: usize = 66;
const PER_PLY: i32 = 6;
/// What stands in for that where the winner has a pawn, since each push starts the count again.
const PER_PAWN_RANK: i32 = 40;

/// The score of `position` for its side to move, if the tables have it.
pub(super) fn score(tables: &EndgameTables, position: &Position) -> Option<i16> {
    let board = position.board();
    let (winner, sign) = match tables.result(board)? {
        Ordering::Equal => return Some(0),
        Ordering::Greater => (board.turn(), 1),
        Ordering::Less => (!board.turn(), -1),
    };
    let material = |color| -> i32 {
        let value = |role| position.variant().armies().essence(color, role).value(role);
        let roles = Role::ALL.into_iter().filter(|&role| role != Role::King);
        roles.map(|role| value(role) * board.pieces(color, role).count() as i32).sum()
    };
    let lead = (material(winner) - material(!winner)).max(0);
    Some((sign * (WON + lead / MATERIAL_SHARE + progress(tables, board, winner)?)) as i16)
}

fn progress(tables: &EndgameTables, board: &Board, winner: Color) -> Option<i32> {
    let advance = |pawn: Square| if winner == Color::White { pawn.rank() } else { 7 - pawn.rank() };
    Some(match board.pieces(winner, Role::Pawn).into_iter().map(advance).max() {
        Some(rank) => PER_PAWN_RANK * rank as i32,
        None => PER_PLY * LONG_WAY.saturating_sub(tables.distance(board)?) as i32,
    })
}

/// A position with up to so many `pieces`, if the draw is legal and not in check. Games seldom
/// reach most of these.
pub(super) fn random(
    pieces: usize,
    variant: &Variant,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Position> {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    /// Endings with a pawn have twice as many positions that differ.
    const ROLES: [Role; 6] = [Pawn, Pawn, Knight, Bishop, Rook, Queen];
    let mut army = Color::ALL.map(|color| Piece::new(color, King)).to_vec();
    let count = if random.random_ratio(1, 10) { pieces - 1 } else { pieces };
    while army.len() < count {
        army.push(Piece::new(*Color::ALL.choose(random)?, *ROLES.choose(random)?));
    }
    let turn = *Color::ALL.choose(random)?;
    let mut square = || Square::new(random.random_range(0..8), random.random_range(0..8));
    let placed = army.into_iter().map(|piece| (square(), piece));
    Position::from_pieces(placed, turn, variant).ok().filter(|it| !it.board().is_check())
}
