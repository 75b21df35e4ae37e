//! Drawing a Towers board.

use torre_game::Side;
use torre_towers::{Cell, DOME, Position, Turn, team_number};

use crate::look::{Scene, ink_on};

const SIDE: usize = Cell::PER_SIDE;
/// Room for a team's number, a colon and the longest name.
const CELL_WIDTH: usize = 9;

// Among the terminal's 256 colours.
const LEVELS: [u8; 5] = [151, 187, 222, 215, 240];
const TEAMS: [u8; 2] = [19, 88];
const INK: u8 = 16;
const INK_ON_DOME: u8 = 255;

pub(super) fn draw(position: &Position, scene: &Scene<Turn>) -> Vec<String> {
    let look = scene.look;
    let seen = |index: usize| if scene.viewer == Side::First { index } else { SIDE - 1 - index };
    let rule = |[left, middle, right]: [&str; 3]| {
        let stretch = look.symbol("─", "-").repeat(CELL_WIDTH);
        let [left, middle, right] = look.symbol([left, middle, right], ["+"; 3]);
        format!("   {left}{}{right}", [&*stretch; SIDE].join(middle))
    };
    let bar = look.symbol("│", "|");
    let mut lines = Vec::new();
    for row in 0..SIDE {
        lines.push(rule(if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] }));
        let cells = (0..SIDE).filter_map(|col| Cell::new(seen(row), seen(col)));
        let (levels, names): (Vec<_>, Vec<_>) = cells.map(|at| cell(position, at, scene)).unzip();
        lines.push(format!(" {} {bar}{}{bar}", SIDE - seen(row), levels.join(bar)));
        lines.push(format!("   {bar}{}{bar}", names.join(bar)));
    }
    lines.push(rule(["└", "┴", "┘"]));
    let letter = |col| format!("{:^CELL_WIDTH$}", char::from(b'a' + seen(col) as u8));
    lines.push(format!("    {}", (0..SIDE).map(letter).collect::<Vec<_>>().join(" ").trim_end()));
    for (line, caption) in lines[1..].iter_mut().zip(scene.captions) {
        line.extend([" ", caption]);
    }
    lines
}

/// A cell's two lines: its level, and its professor. The last build has a plus, and the professor
/// who moved last has brackets round the level.
fn cell(position: &Position, cell: Cell, scene: &Scene<Turn>) -> (String, String) {
    let (look, level) = (scene.look, position.level(cell));
    let floors = if level == DOME { look.symbol("█", "X") } else { look.symbol("■", "#") };
    let number = match scene.last_move {
        Some(turn) if turn.to() == cell => format!("[{level}]"),
        Some(turn) if turn.build() == Some(cell) => format!("+{level} "),
        _ => format!(" {level} "),
    };
    let height = format!("{:<CELL_WIDTH$}", format!("{number} {}", floors.repeat(level.into())));
    let professor = position.professor_at(cell);
    let name = professor.map(|it| format!("{}:{it}", team_number(it.team()))).unwrap_or_default();
    let paper = LEVELS[usize::from(level)];
    let team_ink = TEAMS[professor.map_or(0, |it| it.team().index())];
    (
        look.paint(ink_on(if level == DOME { INK_ON_DOME } else { INK }, paper), height),
        look.paint(ink_on(team_ink, paper).bold(), format_args!("{name:^CELL_WIDTH$}")),
    )
}
