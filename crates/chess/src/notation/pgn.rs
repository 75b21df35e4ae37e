//! Games as PGN: writing a plain game here, and reading and writing whole trees below.

mod draft;
mod lexer;
mod movetext;
mod reader;
mod signs;
mod tree;

use std::fmt::Write;

use torre_game::{History, Side};

pub use self::reader::{PgnError, PgnReader, starts_as_pgn};
pub use self::tree::{PgnGame, PgnLine, PgnMove, PgnWarning};
use crate::{Color, Letters, Position, Rules, Variant};

const LINE_WIDTH: usize = 79;

/// One game in the export format of PGN, with a blank line after it.
///
/// `tags` fill the seven required tags and follow them; tags for the variant and the start position
/// are added. Without a `Result` tag, the result is that of the rules. `comment` may give a comment
/// for each ply, counted from 0. No tag or comment can break out of its place.
pub fn write_pgn(
    game: &History<Position>,
    tags: &[(&str, &str)],
    mut comment: impl FnMut(usize) -> Option<String>,
) -> String {
    let given = |name: &str| tags.iter().find(|(tag, _)| *tag == name).map(|&(_, value)| value);
    let is_result = |text: &&str| ["1-0", "0-1", "1/2-1/2", "*"].contains(text);
    let result = given("Result").filter(is_result).unwrap_or_else(|| result_by_the_rules(game));
    let mut all_tags: Vec<(&str, String)> = Vec::new();
    for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
        let unknown = if name == "Date" { "????.??.??" } else { "?" };
        all_tags.push((name, given(name).unwrap_or(unknown).to_owned()));
    }
    all_tags.push(("Result", result.to_owned()));
    all_tags.extend(setup_tags(game.start()));
    for &(name, value) in tags {
        if all_tags.iter().all(|(known, _)| *known != name) {
            all_tags.push((name, value.to_owned()));
        }
    }

    let mut words = Vec::new();
    let mut needs_number = true;
    for (ply, (position, &mv)) in game.earlier().iter().zip(game.moves()).enumerate() {
        let (number, san) = (position.board.move_number(), position.san(mv, Letters::English));
        words.push(match position.board.turn() {
            Color::White => format!("{number}. {san}"),
            Color::Black if needs_number => format!("{number}... {san}"),
            Color::Black => san,
        });
        let comment = comment(ply);
        needs_number = comment.is_some();
        words.extend(comment.iter().flat_map(|comment| comment_words(comment)));
    }
    words.push(result.to_owned());
    format!("{}\n{}\n\n", tag_section(&all_tags), wrapped(&words))
}

/// A command such as `[%clk 0:01:00]` is one word, since not every reader finds it across lines.
fn comment_words(comment: &str) -> Vec<String> {
    let inert = without_controls(comment).replace('{', "(").replace('}', ")");
    let mut words: Vec<String> = Vec::new();
    let mut is_in_command = false;
    for word in format!("{{{}}}", inert.trim()).split_whitespace() {
        match words.last_mut() {
            Some(command) if is_in_command => command.extend([" ", word]),
            _ => words.push(word.to_owned()),
        }
        let after_last_end = word.rsplit(']').next().unwrap_or(word);
        is_in_command = after_last_end.contains("[%") || (is_in_command && !word.contains(']'));
    }
    words
}

fn result_by_the_rules(game: &History<Position>) -> &'static str {
    match game.outcome().map(|outcome| outcome.winner) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Side::First)) => "1-0",
        Some(Some(Side::Second)) => "0-1",
    }
}

/// Other programs ignore the `Rules` and `Armies` tags, but stop at a variant that they do not know.
fn variant_name(variant: &Variant) -> &'static str {
    match (variant.is_orthodox(), variant.is_chess960()) {
        (true, false) => "Standard",
        (true, true) => "Chess960",
        (false, false) => "Essence",
        (false, true) => "Essence960",
    }
}

fn setup_tags<'a>(start: &Position) -> impl Iterator<Item = (&'a str, String)> {
    let variant = start.variant();
    let needs_fen = variant.is_chess960() || *start != Position::start(variant);
    let tags = [
        ("Variant", variant_name(variant).to_owned(), *variant != Variant::default()),
        ("Rules", variant.rules().to_string(), variant.rules() != Rules::Standard),
        ("Armies", variant.armies().to_string(), !variant.armies().is_classic()),
        ("SetUp", "1".to_owned(), needs_fen),
        ("FEN", start.to_string(), needs_fen),
    ];
    tags.into_iter().filter(|(_, _, applies)| *applies).map(|(name, value, _)| (name, value))
}

fn without_controls(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn tag_section(tags: &[(&str, String)]) -> String {
    let mut section = String::new();
    for (name, value) in tags {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let value = without_controls(value).replace('\\', "\\\\").replace('"', "\\\"");
        let _ = writeln!(section, "[{name} \"{value}\"]");
    }
    section
}

fn wrapped(words: &[String]) -> String {
    let mut text = String::new();
    let mut width = 0;
    for word in words {
        // Readers skip a line that starts with a percent sign, and may take a bracket for a tag.
        let may_start_line = !word.starts_with(['%', '[']);
        if width > 0 && width + 1 + word.len() > LINE_WIDTH && may_start_line {
            text.push('\n');
            width = 0;
        } else if width > 0 {
            text.push(' ');
            width += 1;
        }
        text += word;
        width += word.len();
    }
    text
}
