//! Diagrams of how pieces move.

use torre_chess::{Color, Diagram, Essence, Letters, Role, Variant};
use torre_messages::tr;

use crate::look::{Look, WIDTH, side_by_side, wrapped};

const LEAST_WIDTH: usize = 19;

/// The special rules, and a diagram of each piece that is not Classic, or else of every piece.
pub(super) fn guide(variant: &Variant, look: Look) -> Vec<String> {
    let (language, armies) = (look.language, variant.armies());
    let mut pieces = Vec::new();
    for color in Color::ALL {
        for role in Role::ALL {
            let essence = armies.essence(color, role);
            let is_shared = essence == armies.essence(!color, role);
            let is_wanted = armies.is_classic() || !essence.is_classic();
            if is_wanted && !(is_shared && color == Color::Black) {
                let side = if is_shared { "both".to_owned() } else { color.to_string() };
                pieces.push((essence, role, tr!(language, diagram_owner, side)));
            }
        }
    }
    let rules = wrapped(&tr!(language, chess_rules, rules = variant.rules()));
    [vec![rules], piece_diagrams(&pieces, look)].concat()
}

/// The diagrams of these pieces, each with a caption, in rows that fit a terminal; and their key.
pub fn piece_diagrams(pieces: &[(&Essence, Role, String)], look: Look) -> Vec<String> {
    let language = look.language;
    let mut blocks: Vec<Vec<String>> = Vec::new();
    for &(essence, role, ref caption) in pieces {
        for diagram in essence.diagrams(role) {
            let subtitle = match diagram.manner {
                "plain" => caption.clone(),
                manner
                    if blocks.last().is_some_and(|last| last[0] == title(essence, role, look)) =>
                {
                    tr!(language, diagram_manner, manner)
                }
                manner => format!("{caption} {}", tr!(language, diagram_manner, manner)),
            };
            let heading = vec![title(essence, role, look), subtitle];
            blocks.push([heading, squares(&diagram, role, look)].concat());
        }
    }
    let widest = blocks.iter().flatten().map(|line| line.chars().count() + 1).max();
    let width = widest.unwrap_or(0).max(LEAST_WIDTH) + 1;
    let mut lines = Vec::new();
    for row in blocks.chunks(((WIDTH + 1) / width).max(1)) {
        lines.push(String::new());
        lines.extend(side_by_side(row, width));
    }
    lines.extend([String::new(), tr!(language, diagram_key)]);
    lines
}

fn title(essence: &Essence, role: Role, look: Look) -> String {
    tr!(look.language, diagram_title, essence, role)
}

fn squares(diagram: &Diagram, role: Role, look: Look) -> Vec<String> {
    let symbol = |offset| {
        let here = || diagram.targets.iter().filter(move |target| target.offset == offset);
        match (here().any(|it| it.row.kind.moves()), here().any(|it| it.row.kind.attacks())) {
            _ if offset == (0, 0) => Letters::spelled(look.language.letters()).of(role),
            (true, true) => '*',
            (true, false) => 'o',
            (false, true) => 'x',
            (false, false) => look.symbol('·', '.'),
        }
    };
    let span = -diagram.radius..=diagram.radius;
    span.clone().rev().map(|y| span.clone().flat_map(|x| [symbol((x, y)), ' ']).collect()).collect()
}
