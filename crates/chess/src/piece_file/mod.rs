//! Reading essences from TOML.

mod betza;
mod piece;

use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use torre_game::text::quoted;

use crate::{Essence, Mobility, Role};

const VERSION: u32 = 1;

/// What is wrong with a piece file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct PieceFileError {
    /// Where, from 1.
    pub line: usize,
    /// What.
    pub cause: String,
}

/// A cause, with its place in the text as a byte offset.
struct Fault(usize, String);

impl Fault {
    fn at<T>(value: &Spanned<T>, cause: impl Into<String>) -> Self {
        Self(value.span().start, cause.into())
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        // The message may repeat the file's own text.
        let cause = error.message().trim().replace('\n', "; ").replace(char::is_control, " ");
        Self(error.span().map_or(0, |span| span.start), cause)
    }
}

/// Read first and alone, so that a newer file is named as such whatever else it holds.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    essence: Vec<Entry>,
}

type Piece = Option<Spanned<piece::Written>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Spanned<String>,
    letter: Option<Spanned<String>>,
    pawn: Piece,
    knight: Piece,
    bishop: Piece,
    rook: Piece,
    queen: Piece,
    king: Piece,
}

/// The essences in `text`, which must differ in name and letter from those that are `known`.
pub(crate) fn parse(text: &str, known: &[Essence]) -> Result<Vec<Essence>, PieceFileError> {
    read_file(text, known).map_err(|Fault(offset, cause)| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        PieceFileError { line, cause }
    })
}

fn read_file(text: &str, known: &[Essence]) -> Result<Vec<Essence>, Fault> {
    let Header { version } = toml::from_str(text)?;
    if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
        let cause = format!("this is version {version}, and Torre reads version {VERSION}");
        return Err(Fault::at(&version, cause));
    }
    let file: File = toml::from_str(text)?;
    if file.essence.is_empty() {
        return Err(Fault(0, "the file has no [[essence]] table".into()));
    }
    let (mut essences, text) = (known.to_vec(), Arc::from(text));
    for entry in &file.essence {
        essences.push(read_essence(&text, entry, &essences)?);
    }
    Ok(essences.split_off(known.len()))
}

fn read_essence(text: &Arc<str>, entry: &Entry, known: &[Essence]) -> Result<Essence, Fault> {
    let name = entry.name.get_ref();
    // Names travel in UCI lines and player strings, which spaces and commas would split.
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
        let cause = format!("the name {} is not one word of letters and digits", quoted(name));
        return Err(Fault::at(&entry.name, cause));
    }
    if known.iter().any(|other| other.name().to_lowercase() == name.to_lowercase()) {
        return Err(Fault::at(&entry.name, format!("there is already an essence named {name}")));
    }
    let letter = read_letter(entry, known)?;
    let (mut rows, mut values): ([Vec<Mobility>; 6], _) = (Default::default(), [0; 6]);
    let Entry { pawn, knight, bishop, rook, queen, king, .. } = entry;
    for (role, written) in Role::ALL.into_iter().zip([pawn, knight, bishop, rook, queen, king]) {
        if let Some(written) = written {
            (rows[role.index()], values[role.index()]) = piece::read(written, role)?;
        }
    }
    if rows.iter().all(Vec::is_empty) {
        let cause = format!("{name} has no pawn, knight, bishop, rook, queen or king");
        return Err(Fault::at(&entry.name, cause));
    }
    Ok(Essence::new(Arc::clone(text), name.clone(), letter, rows, values))
}

fn read_letter(entry: &Entry, known: &[Essence]) -> Result<char, Fault> {
    let source = entry.letter.as_ref().unwrap_or(&entry.name);
    let is_too_long = entry.letter.is_some() && source.get_ref().len() > 1;
    let letter =
        source.get_ref().chars().next().filter(|c| c.is_ascii_alphabetic() && !is_too_long);
    let letter = letter.ok_or_else(|| Fault::at(source, "`letter` must be one letter, A to Z"))?;
    let letter = letter.to_ascii_uppercase();
    match known.iter().find(|other| other.letter() == letter) {
        Some(other) => Err(Fault::at(
            source,
            format!("{other} has the letter {letter}; give another `letter`"),
        )),
        None => Ok(letter),
    }
}

/// A leap under one of the board's eight symmetries. The first two keep its ranks.
fn turned((x, y): (i8, i8), symmetry: u8) -> (i8, i8) {
    let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
    (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y })
}

/// The shortest piece file, on one line, that defines these essences from a file.
pub(crate) fn one_line(essences: &[&Essence]) -> String {
    let entry = |essence: &&Essence| {
        let mut file: toml::Table = toml::from_str(essence.piece_file()?).ok()?;
        let toml::Value::Array(entries) = file.remove("essence")? else { return None };
        entries.into_iter().find(|entry| entry["name"].as_str() == Some(essence.name()))
    };
    format!("essence = {}", toml::Value::Array(essences.iter().filter_map(entry).collect()))
        .replace('\n', " ")
}
