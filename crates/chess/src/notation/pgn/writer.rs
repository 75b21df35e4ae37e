//! Writing PGN.

use std::fmt::Write;

use torre_game::{Record, Tags, Variation};

use crate::{Color, Letters, Move, Position, Rules, Variant};

const LINE_WIDTH: usize = 79;

/// One game as PGN, with a blank line after it. Tags for the result, the variant and the start
/// position are added if it lacks them. No tag or comment can break out of its place.
pub fn write_pgn(game: &Record<Position>) -> String {
    let variant = game.start.variant();
    let own = game.tags.iter().map(|(name, value)| {
        // A game that was read under other rules than its tag says must not pass as orthodox.
        let is_outdated = name.eq_ignore_ascii_case("Variant") && !variant.is_orthodox();
        (name, if is_outdated { variant_name(variant) } else { value }.to_owned())
    });
    let lacking = needed_tags(game).filter(|(name, _)| game.tags.get(name).is_none());
    let tags: Vec<_> = own.chain(lacking).collect();
    let mut words = Vec::new();
    write_line(&game.main_line, game.start.clone(), &mut words);
    words.push(game.result_text().to_owned());
    format!("{}\n{}\n\n", tag_section(&tags), wrapped(&words))
}

/// Puts first the seven tags that the export format of PGN requires, and those of the set-up.
pub fn add_tag_roster(game: &mut Record<Position>) {
    let unknown = |name| (name, if name == "Date" { "????.??.??" } else { "?" }.to_owned());
    let roster = ["Event", "Site", "Date", "Round", "White", "Black"].map(unknown);
    let mut first = Tags::default();
    for (name, value) in roster.into_iter().chain(needed_tags(game)) {
        first.set(name, game.tags.get(name).map_or(value, str::to_owned));
    }
    game.tags.0.retain(|(name, _)| first.get(name).is_none());
    game.tags.0.splice(..0, first.0);
}

fn needed_tags<'a>(game: &Record<Position>) -> impl Iterator<Item = (&'a str, String)> {
    [("Result", game.result_text().to_owned())].into_iter().chain(setup_tags(&game.start))
}

fn write_line(line: &Variation<Move>, mut position: Position, words: &mut Vec<String>) {
    words.extend(line.comments.iter().flat_map(|comment| comment_words(comment)));
    let mut needs_number = true;
    for played in &line.moves {
        let number = position.board.move_number();
        let san = played.mv.map_or("--".to_owned(), |mv| position.san(mv, Letters::English));
        words.push(match position.board.turn() {
            Color::White => format!("{number}. {san}"),
            Color::Black if needs_number => format!("{number}... {san}"),
            Color::Black => san,
        });
        words.extend(played.nags.iter().map(|nag| format!("${nag}")));
        words.extend(played.comments.iter().flat_map(|comment| comment_words(comment)));
        for variation in &played.variations {
            words.push("(".to_owned());
            write_line(variation, position.clone(), words);
            words.push(")".to_owned());
        }
        needs_number = !played.comments.is_empty() || !played.variations.is_empty();
        position = played.after(&position);
    }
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
        (
            "Pieces",
            variant.armies().definitions().unwrap_or_default(),
            !variant.armies().is_built_in(),
        ),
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
