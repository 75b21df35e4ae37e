//! Whole conversations. Whatever it is told, the engine still answers, and then ends.

use std::io::Cursor;

use torre_game::text::decode;
use torre_protocol::{Dialect, Protocol, serve};

use super::small_engine;

/// Lines with these words are left out. They could rightly end the conversation, open any file,
/// or take all of the machine.
const LEFT_OUT: [&str; 8] =
    ["quit", "genfens", "file", "path", "hash", "memory", "threads", "cores"];

/// Lines of UCI. The input's length picks the dialect.
pub fn uci(input: &[u8]) -> bool {
    let dialect = [Dialect::Standard, Dialect::Malakh, Dialect::ChessEvolved][input.len() % 3];
    let answer = converse(Protocol::Uci(dialect), input, "stop\nisready\n");
    assert!(answer.lines().any(|line| line == "readyok"), "{answer}");
    !answer.contains("info string error")
}

/// Lines of the xboard protocol.
pub fn xboard(input: &[u8]) -> bool {
    let answer = converse(Protocol::Xboard, input, "ping last\n");
    assert!(answer.lines().any(|line| line == "pong last"), "{answer}");
    !answer.contains("Error") && !answer.contains("Illegal")
}

fn converse(protocol: Protocol, input: &[u8], last_lines: &str) -> String {
    let is_harmless = |line: &&[u8]| {
        let letters = decode(line).to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        !LEFT_OUT.iter().any(|word| letters.contains(word))
    };
    let mut lines: Vec<_> = input.split(|&byte| byte == b'\n').filter(is_harmless).collect();
    lines.extend([last_lines.as_bytes(), b"quit\n"]);
    let mut answer = Vec::new();
    serve(protocol, small_engine(), Cursor::new(lines.join(&b'\n')), &mut answer).unwrap();
    let answer = String::from_utf8(answer).unwrap();
    assert!(!answer.contains(|c: char| c.is_control() && c != '\n'), "{answer:?}");
    // A search that panics is caught, and reported with these words.
    assert!(!answer.contains("the search failed"), "{answer}");
    answer
}
