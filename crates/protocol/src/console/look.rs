//! How the console's text looks.

use std::fmt::Display;

use anstyle::{Ansi256Color, Color, Style};

use super::Language;

const WIDTH: usize = 79;

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) language: Language,
    pub(super) is_coloured: bool,
    pub(super) is_ascii: bool,
}

impl Look {
    pub(super) fn paint(self, style: Style, text: impl Display) -> String {
        if self.is_coloured { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub(super) fn bold(self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub(super) fn dim(self, text: impl Display) -> String {
        self.paint(Style::new().dimmed(), text)
    }

    pub(super) fn symbol<T>(self, unicode: T, ascii: T) -> T {
        if self.is_ascii { ascii } else { unicode }
    }
}

/// Two of the 256 colours that nearly every terminal has, whatever its theme.
pub(super) fn ink_on(ink: u8, paper: u8) -> Style {
    let colour = |index| Some(Color::Ansi256(Ansi256Color(index)));
    Style::new().fg_color(colour(ink)).bg_color(colour(paper))
}

/// `text` broken into lines that fit a terminal.
pub(super) fn wrapped(text: &str) -> String {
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

/// The words of `text` that fit one line, and spaces to cover whatever the line held before.
pub(super) fn full_line(text: &str) -> String {
    format!("{:<WIDTH$}", wrapped(text).lines().next().unwrap_or_default())
}

/// Blocks of lines next to each other, each `width` characters wide.
pub(super) fn side_by_side(blocks: &[Vec<String>], width: usize) -> Vec<String> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let row = |index: usize| {
        let cell =
            |block: &Vec<String>| format!("{:<width$}", block.get(index).map_or("", |it| it));
        blocks.iter().map(cell).collect::<Vec<_>>().concat().trim_end().to_owned()
    };
    (0..height).map(row).collect()
}
