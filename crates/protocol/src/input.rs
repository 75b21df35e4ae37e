//! Reading lines of bounded length, whatever bytes they hold.

use std::io::{BufRead, Read};
use std::time::Instant;

use torre_game::text;

/// The longest line that is read, in bytes and without its ending.
const LONGEST_LINE: usize = 1 << 20;
/// How much of a longer line is kept, to tell which command it was.
const KEPT_OF_LONG_LINE: usize = 32;

/// Why a line that [`InputLine::is_cut`] is refused.
pub(crate) const TOO_LONG: &str = "the line is longer than 1 MiB";

/// One line of input.
#[derive(Debug)]
pub(crate) struct InputLine {
    /// The text, without white space around it.
    pub(crate) text: String,
    /// Whether the line was too long, so that `text` is only its start.
    pub(crate) is_cut: bool,
    /// When it arrived. The sender's clock has run since then.
    pub(crate) received: Instant,
}

/// The next line. None at the end of the input, or when it can no longer be read.
pub(crate) fn read_line(input: &mut impl BufRead) -> Option<InputLine> {
    let mut bytes = Vec::new();
    let limit = (LONGEST_LINE + "\r\n".len()) as u64;
    if input.by_ref().take(limit).read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    let is_complete = bytes.pop_if(|last| *last == b'\n').is_some();
    bytes.pop_if(|last| *last == b'\r');
    let is_cut = bytes.len() > LONGEST_LINE;
    if is_cut {
        bytes = bytes.trim_ascii_start().iter().copied().take(KEPT_OF_LONG_LINE).collect();
        if !is_complete {
            input.skip_until(b'\n').ok()?;
        }
    }
    // A careless C program writes each string's terminator too.
    let text = text::decode(&bytes).replace('\0', " ").trim().to_owned();
    Some(InputLine { text, is_cut, received: Instant::now() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn string_terminators_are_white_space() {
        assert_eq!(read_line(&mut &b"\0isready\0\n"[..]).unwrap().text, "isready");
    }

    #[test]
    fn the_limit_is_one_mebibyte_with_either_line_ending() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let text = "x".repeat(LONGEST_LINE + excess) + ending + "next";
                let mut input = text.as_bytes();
                assert_eq!(read_line(&mut input).unwrap().is_cut, excess > 0);
                assert_eq!(read_line(&mut input).unwrap().text, "next");
                assert!(read_line(&mut input).is_none());
            }
        }
    }
}
