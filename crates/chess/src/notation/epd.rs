//! A whole line of FEN or EPD.

use std::borrow::Cow;

use super::fen::{FenError, FenWarning, read_board};
use crate::{Bitboard, Color, Position, Role, Variant};

/// The usual codes of operations, by which one is known after a missing semicolon.
const CODES: [&str; 12] =
    ["bm", "am", "dm", "id", "pv", "ce", "acd", "acn", "acs", "sm", "hmvc", "fmvn"];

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
    /// the counters too. A FEN may be spelled as in a web address, and still be inside one.
    ///
    /// # Errors
    /// If the text is malformed, or the position cannot be played under `variant`.
    pub fn parse(text: &str, variant: &Variant) -> Result<Self, FenError> {
        let text = without_address(text.trim_end_matches('\0').trim());
        let mut rest = &*text;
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

    /// As [`Epd::parse`], but in Chess960 if the castling rights show it: they are real only there,
    /// and either name their rooks' files or belong to armies that have not moved. A mere `KQkq`
    /// in any other position is more likely stale.
    ///
    /// # Errors
    /// If the text is malformed, or the position cannot be played under `variant`.
    pub fn parse_or_chess960(text: &str, variant: &Variant) -> Result<Self, FenError> {
        let epd = Self::parse(text, variant)?;
        let is_unmoved = |color| {
            let board = epd.position.board();
            let pawns = Bitboard::rank(color, 1);
            board.pieces(color, Role::Pawn) == pawns
                && board.by_color(color) == pawns | Bitboard::rank(color, 0)
        };
        let shows_chess960 = |warning: &FenWarning| {
            matches!(warning, FenWarning::CastlingNeedsChess960(right)
                if !"KQkq".contains(*right) || Color::ALL.into_iter().all(is_unmoved))
        };
        let is_stale = |warning: &FenWarning| matches!(warning, FenWarning::Castling(_));
        if epd.warnings.iter().any(shows_chess960) && !epd.warnings.iter().any(is_stale) {
            return Self::parse(text, &variant.with_rules(variant.rules(), true));
        }
        Ok(epd)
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

/// Addresses have no spaces. Sites put the FEN in `fen=`, or at the end of the path.
fn without_address(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_whitespace) {
        return text.into();
    }
    let fen = text.split_once("fen=").map_or(text, |(_, fen)| fen);
    let fen = fen.split(['&', '?', '#']).next().unwrap_or(fen);
    let fen =
        fen.replace("%2F", "/").replace("%2f", "/").replace("%20", " ").replace(['_', '+'], " ");
    let path_end = fen.rmatch_indices('/').nth(7).filter(|_| fen.contains("://"));
    path_end.map_or(&*fen, |(slash, _)| &fen[slash + 1..]).to_owned().into()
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
    let mut operations: Vec<(String, Vec<String>)> = Vec::new();
    let (mut is_open, mut follows_string) = (false, false);
    loop {
        rest = rest.trim_start();
        if let Some(after) = rest.strip_prefix(';') {
            (rest, is_open) = (after, false);
            continue;
        }
        let is_string = rest.starts_with('"');
        let word = match rest.strip_prefix('"') {
            Some(quoted) => {
                rest = quoted;
                take_string(&mut rest)
            }
            None if rest.is_empty() => return operations,
            None => take_field(&mut rest).to_owned(),
        };
        // The code of a comment is a square too, and a comment without quotes may hold any word.
        let is_comment = |code: &str| matches!(code.as_bytes(), [b'c', b'0'..=b'9']);
        let is_code =
            CODES.contains(&&*word) || (is_comment(&word) && rest.trim_start().starts_with('"'));
        match operations.last_mut().filter(|_| is_open) {
            Some((code, operands))
                if is_string || !is_code || (is_comment(code) && !follows_string) =>
            {
                operands.push(word);
            }
            _ => operations.push((word, Vec::new())),
        }
        (is_open, follows_string) = (true, is_string);
    }
}
