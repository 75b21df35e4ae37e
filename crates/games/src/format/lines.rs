//! Records with one move on each line, for a game that has no format of its own.
//!
//! ```text
//! towers game, version 2
//! team 1: Ana
//! team 2: Rui
//! start: 00000/00000/00000/00000/00000 c3,c2 b3,c4 1
//! result: *
//! tag Event: Finals
//! c3d3d4 $2
//! ; A comment, and a variation:
//! (
//!   c3d4e5
//! )
//! ```
//!
//! Version 1 has only the first five lines and the moves, and is written whenever that is enough.

use std::io::Read;

use torre_game::text::quoted;
use torre_game::{
    DEEPEST_VARIATION, Flaw, GameResult, MoveError, Ply, ReadError, Record, Variation,
};
use torre_messages::Language;

use super::numbered_lines;
use crate::Listed;

const VERSIONS: [&str; 2] = ["1", "2"];
const PASS: &str = "--";

fn title<G: Listed>() -> String {
    format!("{} game", G::NAME)
}

pub(crate) fn is_heading<G: Listed>(line: &str) -> bool {
    line.get(..title::<G>().len()).is_some_and(|start| start.eq_ignore_ascii_case(&title::<G>()))
}

pub(crate) fn write<G: Listed>(record: &Record<G>) -> String {
    let player = |side: usize| {
        let name = record.tags.get(G::PLAYER_TAGS[side]).unwrap_or("?");
        format!("{}: {name}", G::SIDES[side].to_lowercase())
    };
    let mut lines = vec![
        player(0),
        player(1),
        format!("start: {}", record.start),
        format!("result: {}", record.result_text()),
    ];
    let plain_length =
        lines.len() + record.main_line.moves.iter().filter(|ply| ply.nags.is_empty()).count();
    let has_own_line = |name: &str| {
        G::PLAYER_TAGS.iter().chain(&["Result"]).any(|own| own.eq_ignore_ascii_case(name))
    };
    let others = record.tags.iter().filter(|(name, _)| !has_own_line(name));
    lines.extend(others.map(|(name, value)| format!("tag {}: {value}", name.replace(':', "_"))));
    write_line(&record.main_line, record.start.clone(), "", &mut lines);
    let version = VERSIONS[usize::from(lines.len() > plain_length)];
    let lines: Vec<_> = lines.iter().map(|line| line.replace(char::is_control, " ")).collect();
    format!("{}, version {version}\n{}\n\n", title::<G>(), lines.join("\n"))
}

fn write_line<G: Listed>(
    line: &Variation<G::Move>,
    mut position: G,
    indent: &str,
    lines: &mut Vec<String>,
) {
    let comment = |text| format!("{indent}; {text}");
    lines.extend(line.comments.iter().map(comment));
    for ply in &line.moves {
        let mut words = vec![ply.mv.map_or(PASS.to_owned(), |mv| position.move_text(mv))];
        words.extend(ply.nags.iter().map(|nag| format!("${nag}")));
        lines.push(format!("{indent}{}", words.join(" ")));
        lines.extend(ply.comments.iter().map(comment));
        for variation in &ply.variations {
            lines.push(format!("{indent}("));
            write_line(variation, position.clone(), &format!("{indent}  "), lines);
            lines.push(format!("{indent})"));
        }
        position = ply.after(&position);
    }
}

pub(crate) fn read<G: Listed>(
    source: impl Read,
) -> impl Iterator<Item = Result<Record<G>, ReadError>> {
    let (mut lines, mut game) = (numbered_lines(source).peekable(), 0);
    std::iter::from_fn(move || {
        let (heading, line) = lines.next()?;
        game += 1;
        let goes_on = |(text, _): &(std::io::Result<String>, u64)| {
            !text.as_ref().is_ok_and(|text| is_heading::<G>(text.trim_start()))
        };
        let body = std::iter::from_fn(|| lines.next_if(goes_on));
        let whole: Result<Vec<_>, _> = [(heading, line)]
            .into_iter()
            .chain(body)
            .map(|(text, line)| text.map(|text| (text, line)))
            .collect();
        Some(
            whole
                .map_err(ReadError::Io)
                .and_then(|whole| Parser { lines: whole.iter(), game, line }.record()),
        )
    })
}

/// The lines of one game.
struct Parser<'a> {
    lines: std::slice::Iter<'a, (String, u64)>,
    game: u64,
    /// The number of the line that was taken last.
    line: u64,
}

impl<'a> Parser<'a> {
    fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (text, line) = self.lines.as_slice().first().filter(|(it, _)| is_wanted(it.trim()))?;
        self.lines.next();
        self.line = *line;
        Some(text.trim())
    }

    fn fault(&self, text: &str, flaw: Flaw, complaint: impl std::fmt::Display) -> ReadError {
        ReadError::Game {
            game: self.game,
            line: self.line,
            text: text.to_owned(),
            flaw,
            cause: format!("{} {complaint}", quoted(text)),
        }
    }

    fn record<G: Listed>(mut self) -> Result<Record<G>, ReadError> {
        let heading = self.next_if(|_| true).unwrap_or_default();
        if !is_heading::<G>(heading) {
            return Err(self.fault(
                heading,
                Flaw::NoGame,
                format!("is not the start of a {}", title::<G>()),
            ));
        }
        if !VERSIONS.contains(&heading.rsplit(' ').next().unwrap_or_default()) {
            return Err(self.fault(
                heading,
                Flaw::Version,
                "is in a version other than 1 and 2, which Torre reads",
            ));
        }
        let mut record = Record::new(G::default());
        while let Some(text) = self.next_if(|text| text.contains(':') && !text.starts_with(';')) {
            self.header(text, &mut record)?;
        }
        record.main_line = self.variation(record.start.clone(), 0)?;
        Ok(record)
    }

    fn header<G: Listed>(&self, text: &str, record: &mut Record<G>) -> Result<(), ReadError> {
        let (name, value) = text.split_once(':').unwrap_or_default();
        let (name, value) = (name.trim_end(), value.trim());
        let player = G::SIDES.iter().position(|side| side.eq_ignore_ascii_case(name));
        let tag = if name.eq_ignore_ascii_case("start") {
            let start = record.start.read_position(value);
            (record.start, record.warnings) = start.map_err(|error| {
                self.fault(name, Flaw::Position, format!("is no position: {error}"))
            })?;
            return Ok(());
        } else if name.eq_ignore_ascii_case("result") {
            record.result = GameResult::named(value);
            if record.result_text() != value {
                return Err(self.fault(
                    value,
                    Flaw::Tag,
                    "is not a result: 1-0, 0-1, 1/2-1/2 or *",
                ));
            }
            "Result"
        } else {
            let tag = player.map(|side| G::PLAYER_TAGS[side]).or(name.strip_prefix("tag "));
            tag.ok_or_else(|| self.fault(name, Flaw::Tag, "is no line of the heading"))?
        };
        record.tags.0.push((tag.to_owned(), value.to_owned()));
        Ok(())
    }

    /// Reads to the end of the game or, at a `depth` above 0, to the closing bracket.
    fn variation<G: Listed>(
        &mut self,
        mut position: G,
        depth: usize,
    ) -> Result<Variation<G::Move>, ReadError> {
        let (mut line, mut before) = (Variation::default(), position.clone());
        while let Some(text) = self.next_if(|_| true) {
            match (text, line.moves.last_mut()) {
                (")", _) if depth > 0 => return Ok(line),
                ("(", _) if depth == DEEPEST_VARIATION => {
                    return Err(self.fault(
                        text,
                        Flaw::Bracket,
                        format!("nests variations deeper than {depth}"),
                    ));
                }
                ("(", Some(last)) => {
                    last.variations.push(self.variation(before.clone(), depth + 1)?);
                }
                _ if text.starts_with(';') => line.last_comments().push(text[1..].trim().into()),
                _ => {
                    let ply = self.ply(text, &position)?;
                    (position, before) = (ply.after(&position), position);
                    line.moves.push(ply);
                }
            }
        }
        if depth == 0 { Ok(line) } else { Err(self.fault("(", Flaw::Bracket, "is never closed")) }
    }

    fn ply<G: Listed>(&self, text: &str, position: &G) -> Result<Ply<G::Move>, ReadError> {
        let mut parts = text.split('$').map(str::trim);
        let typed = parts.next().unwrap_or_default();
        let mut ply = Ply::new(match position.read_move(typed, Language::ENGLISH.letters()) {
            Ok(mv) => Some(mv),
            Err(_) if typed == PASS && position.after_pass().is_some() => None,
            Err(MoveError::NotAMove(_)) => {
                return Err(self.fault(typed, Flaw::NotAMove, "is not a move"));
            }
            Err(_) => {
                return Err(self.fault(
                    typed,
                    Flaw::IllegalMove,
                    format!("is not a legal move in {position}"),
                ));
            }
        });
        let nags = parts.map(str::parse).collect::<Result<_, _>>();
        ply.nags = nags
            .map_err(|_| self.fault(text, Flaw::Glyph, "has an annotation outside $0 to $255"))?;
        Ok(ply)
    }
}
