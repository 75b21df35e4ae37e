//! How text looks on a terminal.

use std::fmt::Display;

use anstyle::{Ansi256Color, Color, Style};
use torre_game::Side;
use torre_messages::Language;

pub(crate) const WIDTH: usize = 79;

/// What a terminal and its reader can take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// The language of the words and of the pieces' letters.
    pub language: Language,
    /// Whether to write colours.
    pub is_coloured: bool,
    /// Whether to draw with ASCII alone.
    pub is_ascii: bool,
}

/// A board to draw.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a, M> {
    /// How to draw it.
    pub look: Look,
    /// The move to mark.
    pub last_move: Option<M>,
    /// The side at the bottom.
    pub viewer: Side,
    /// What to write beside each side.
    pub captions: &'a [String; 2],
}

impl Look {
    /// `text` in `style`, if there are colours.
    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.is_coloured { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// `text` in bold, if there are colours.
    pub fn bold(self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub(crate) fn symbol<T>(self, unicode: T, ascii: T) -> T {
        if self.is_ascii { ascii } else { unicode }
    }
}

/// Two of the 256 colours that nearly every terminal has, whatever its theme.
pub(crate) fn ink_on(ink: u8, paper: u8) -> Style {
    let colour = |index| Some(Color::Ansi256(Ansi256Color(index)));
    Style::new().fg_color(colour(ink)).bg_color(colour(paper))
}

/// `text` broken into lines that fit a terminal.
pub fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

/// Blocks of lines next to each other, each `width` characters wide.
pub fn side_by_side(blocks: &[Vec<String>], width: usize) -> Vec<String> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let row = |index: usize| {
        let cell =
            |block: &Vec<String>| format!("{:<width$}", block.get(index).map_or("", |it| it));
        blocks.iter().map(cell).collect::<Vec<_>>().concat().trim_end().to_owned()
    };
    (0..height).map(row).collect()
}

/// The words of `text` that fit one line, and spaces to cover whatever the line held before.
pub fn full_line(text: &str) -> String {
    format!("{:<WIDTH$}", wrapped(text).lines().next().unwrap_or_default())
}
