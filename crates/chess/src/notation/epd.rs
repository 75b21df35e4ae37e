//! A whole line of FEN or EPD.

use super::fen::{FenError, FenWarning, read_board};
use crate::{Position, Variant};

/// A position as it was read, with all else that its line said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Epd {
    /// The position.
    pub position: Position,
    /// What could not be real, and was dropped.
    pub warnings: Vec<FenWarning>,
    /// Each operation's code and operands, such as `bm` and its moves.
    pub operations: Vec<(String, Vec<String>)>,
}

impl Epd {
    /// Reads FEN or EPD. Fields after the side to move may be missing, and operations may follow
    /// the counters too.
    ///
    /// # Errors
    /// If the text is malformed, or the position cannot be played under `variant`.
    pub fn parse(text: &str, variant: &Variant) -> Result<Self, FenError> {
        let mut rest = text;
        let fields = [(); 4].map(|()| take_field(&mut rest));
        let (mut board, warnings) = read_board(fields, variant)?;
        let mut counters = [None; 2];
        for counter in &mut counters {
            if rest.trim_start().starts_with(|first: char| !first.is_alphabetic() && first != ';') {
                *counter = Some(take_field(&mut rest));
            }
        }
        let operations = read_operations(rest);
        let counter = |field: Option<&str>, code: &str| {
            let operation = operations.iter().find(|(found, _)| found == code);
            let operand = operation.and_then(|(_, operands)| operands.first());
            field.or(operand.map(String::as_str)).map_or(Ok(0), read_counter)
        };
        board.halfmove_clock = counter(counters[0], "hmvc")?.try_into().unwrap_or(u8::MAX);
        board.move_number = counter(counters[1], "fmvn")?.max(1);
        Ok(Self { position: Position { board, variant: variant.clone() }, warnings, operations })
    }

    /// The operands of the operation with this code.
    pub fn operands(&self, code: &str) -> Option<&[String]> {
        self.operations.iter().find(|(found, _)| found == code).map(|(_, operands)| &operands[..])
    }
}

impl Position {
    /// Reads FEN or EPD as [`Epd::parse`] does, and keeps the position alone.
    ///
    /// # Errors
    /// If the text is malformed, or the position cannot be played under `variant`.
    pub fn from_fen(text: &str, variant: &Variant) -> Result<Self, FenError> {
        Epd::parse(text, variant).map(|epd| epd.position)
    }
}

fn take_field<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let end = text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len());
    *rest = &text[end..];
    &text[..end]
}

/// The text up to the closing quote. Some programs escape a quote with a backslash, and others
/// end a string with one.
fn take_string(rest: &mut &str) -> String {
    let mut string = String::new();
    loop {
        let ends_operation = |after: &str| after.trim_end().is_empty() || after.starts_with(';');
        let is_escape = rest.starts_with("\\\\")
            || rest.strip_prefix("\\\"").is_some_and(|after| !ends_operation(after));
        let mut characters = rest[usize::from(is_escape)..].chars();
        let next = characters.next().filter(|&next| is_escape || next != '"');
        *rest = characters.as_str();
        let Some(next) = next else { return string };
        string.push(next);
    }
}

fn read_counter(text: &str) -> Result<u32, FenError> {
    if text == "-" {
        return Ok(0);
    }
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(FenError::bad_field(text, "a move counter"));
    }
    // A counter too large to keep means the same as the largest.
    Ok(text.parse().unwrap_or(u32::MAX))
}

fn read_operations(mut rest: &str) -> Vec<(String, Vec<String>)> {
    let mut operations = Vec::new();
    let mut words: Vec<String> = Vec::new();
    loop {
        rest = rest.trim_start();
        if let Some(quoted) = rest.strip_prefix('"') {
            rest = quoted;
            words.push(take_string(&mut rest));
        } else if rest.is_empty() || rest.starts_with(';') {
            let mut words = words.drain(..);
            operations.extend(words.next().map(|code| (code, words.collect())));
            let Some(after) = rest.strip_prefix(';') else { return operations };
            rest = after;
        } else {
            words.push(take_field(&mut rest).to_owned());
        }
    }
}
