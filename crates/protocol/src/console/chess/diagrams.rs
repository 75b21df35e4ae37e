//! Diagrams of how the pieces in play move.

use torre_chess::{Bitboard, Color, Essence, Role, Rules, Square, Variant};

use super::{letters, role_name};
use crate::console::Language;
use crate::console::language::tr;
use crate::console::look::{Look, side_by_side, wrapped};

const DIAGRAMS_PER_ROW: usize = 4;
const DIAGRAM_WIDTH: usize = 20;
/// The piece stands on d4, and a diagram shows the three squares to each side of it.
const CENTRE: Square = Square::new(3, 3);
const SPAN: usize = 7;

/// The special rules, and a diagram of each piece that is not Classic, or else of every piece.
pub(super) fn guide(variant: &Variant, look: Look) -> Vec<String> {
    let (language, armies) = (look.language, variant.armies());
    let mut lines = vec![wrapped(&rules_text(variant.rules(), language))];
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
    lines.push(tr!(
        language,
        "\n* moves or captures   o only moves   x only captures   (forward is up)",
        "\n* anda ou captura   o só anda   x só captura   (a frente é para cima)",
    ));
    lines
}

fn rules_text(rules: Rules, language: Language) -> String {
    let absent = [
        (rules.has_castling(), ["castling", "roque"]),
        (rules.has_double_step(), ["double step", "passo duplo"]),
        (rules.has_en_passant(), ["en passant"; 2]),
        (rules.promotions().len() > 1, ["under-promotion", "subpromoção"]),
    ];
    let absent = absent.into_iter().filter(|(is_present, _)| !is_present);
    let without = |(_, [en, pt]): (bool, [&str; 2])| tr!(language, ", no {en}", ", sem {pt}");
    let absent: String = absent.map(without).collect();
    tr!(language, "Rules: {rules}{absent}.", "Regras: {rules}{absent}.")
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
        _ if square == CENTRE => letters(language).of(role),
        (true, true) => '*',
        (true, false) => 'o',
        (false, true) => 'x',
        (false, false) => look.symbol('·', '.'),
    };
    let name = role_name(role, language);
    let owners = language.pick(["White", "Black", "both sides"], ["brancas", "pretas", "ambos"]);
    let mut lines = vec![
        tr!(language, "{essence} {name}", "{name} {essence}"),
        format!("({})", owners[owner.map_or(2, Color::index)]),
    ];
    for rank in (0..SPAN).rev() {
        lines.push((0..SPAN).flat_map(|file| [symbol(Square::new(file, rank)), ' ']).collect());
    }
    lines
}
