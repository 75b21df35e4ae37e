//! Diagrams of how the pieces in play move.

use torre_chess::{Bitboard, Color, Essence, Letters, Role, Square, Variant};
use torre_messages::tr;

use crate::look::{Look, side_by_side, wrapped};

const DIAGRAMS_PER_ROW: usize = 4;
const DIAGRAM_WIDTH: usize = 20;
/// The piece stands on d4, and a diagram shows the three squares to each side of it.
const CENTRE: Square = Square::new(3, 3);
const SPAN: usize = 7;

/// The special rules, and a diagram of each piece that is not Classic, or else of every piece.
pub(super) fn guide(variant: &Variant, look: Look) -> Vec<String> {
    let (language, armies) = (look.language, variant.armies());
    let mut lines = vec![wrapped(&tr!(language, chess_rules, rules = variant.rules()))];
    let mut diagrams = Vec::new();
    for color in Color::ALL {
        for role in Role::ALL {
            let essence = armies.essence(color, role);
            let is_shared = essence == armies.essence(!color, role);
            let is_wanted = armies.is_classic() || !essence.is_classic();
            if is_wanted && !(is_shared && color == Color::Black) {
                diagrams.push(diagram(essence, role, (!is_shared).then_some(color), look));
            }
        }
    }
    for row in diagrams.chunks(DIAGRAMS_PER_ROW) {
        lines.push(String::new());
        lines.extend(side_by_side(row, DIAGRAM_WIDTH));
    }
    lines.extend([String::new(), tr!(language, diagram_key)]);
    lines
}

/// `owner` is none if both sides have the piece.
fn diagram(essence: &Essence, role: Role, owner: Option<Color>, look: Look) -> Vec<String> {
    let (mut moves, mut attacks) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for row in essence.mobility(role) {
        for square in row.squares(Color::White, CENTRE) {
            moves |= square.bit().when(row.kind.moves());
            attacks |= square.bit().when(row.kind.attacks());
        }
    }
    let language = look.language;
    let symbol = |square: Square| match (moves.contains(square), attacks.contains(square)) {
        _ if square == CENTRE => Letters::spelled(language.letters()).of(role),
        (true, true) => '*',
        (true, false) => 'o',
        (false, true) => 'x',
        (false, false) => look.symbol('·', '.'),
    };
    let side = owner.map_or("both".to_owned(), |color| color.to_string());
    let mut lines =
        vec![tr!(language, diagram_title, essence, role), tr!(language, diagram_owner, side)];
    for rank in (0..SPAN).rev() {
        lines.push((0..SPAN).flat_map(|file| [symbol(Square::new(file, rank)), ' ']).collect());
    }
    lines
}
