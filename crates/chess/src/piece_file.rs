//! Reading essences from TOML.

use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use torre_game::text::quoted;

use crate::{Essence, Mobility, MobilityKind, Role};

const VERSION: u32 = 1;
/// No row of the board is longer, in squares or in distance.
const FARTHEST: i64 = 7;
/// More rows than this for one piece would only slow every move.
const MOST_ROWS: usize = 256;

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

type Rows = Option<Spanned<Vec<Spanned<Row>>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Spanned<String>,
    letter: Option<Spanned<String>>,
    pawn: Rows,
    knight: Rows,
    bishop: Rows,
    rook: Rows,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    kind: Option<MobilityKind>,
    offset: Vec<i64>,
    step: Option<Vec<i64>>,
    limit: Option<i64>,
    mirror: Option<Mirror>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mirror {
    /// The row and its reflection from left to right.
    Sideways,
    /// The row under all eight symmetries of the board.
    All,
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
    let mut rows: [Vec<Mobility>; 6] = Default::default();
    let listed = [&entry.pawn, &entry.knight, &entry.bishop, &entry.rook];
    for (role, listed) in Role::WITH_ESSENCE.into_iter().zip(listed) {
        if let Some(listed) = listed {
            rows[role.index()] = read_rows(listed)?;
        }
    }
    if rows.iter().all(Vec::is_empty) {
        return Err(Fault::at(&entry.name, format!("{name} has no pawn, knight, bishop or rook")));
    }
    Ok(Essence::new(Arc::clone(text), name.clone(), letter, rows))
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

fn read_rows(listed: &Spanned<Vec<Spanned<Row>>>) -> Result<Vec<Mobility>, Fault> {
    let mut rows = Vec::new();
    for row in listed.get_ref() {
        let mobility = read_row(row)?;
        for image in images(mobility, row.get_ref().mirror) {
            if !rows.contains(&image) {
                rows.push(image);
            }
        }
        if rows.len() > MOST_ROWS {
            return Err(Fault::at(row, format!("a piece has at most {MOST_ROWS} rows")));
        }
    }
    if rows.is_empty() {
        Err(Fault::at(listed, "a piece needs at least one row"))
    } else {
        Ok(rows)
    }
}

fn read_row(spanned: &Spanned<Row>) -> Result<Mobility, Fault> {
    let (row, fault) = (spanned.get_ref(), |cause: String| Fault::at(spanned, cause));
    let pair = |name: &str, numbers: &[i64]| match *numbers {
        [x, y] if [x, y].iter().all(|n| (-FARTHEST..=FARTHEST).contains(n)) => {
            Ok((x as i8, y as i8))
        }
        _ => Err(fault(format!("`{name}` must be two numbers from -{FARTHEST} to {FARTHEST}"))),
    };
    let offset = pair("offset", &row.offset)?;
    let step = row.step.as_ref().map_or(Ok((0, 0)), |step| pair("step", step))?;
    let limit = row.limit.unwrap_or(i64::from(step == (0, 0)));
    if offset == (0, 0) {
        return Err(fault("the `offset` [0, 0] goes nowhere".into()));
    }
    if !(0..=FARTHEST + 1).contains(&limit) {
        return Err(fault(format!("`limit` must be from 0 (none) to {}", FARTHEST + 1)));
    }
    if step == (0, 0) && limit != 1 {
        return Err(fault("a row with a `limit` other than 1 needs a `step`".into()));
    }
    let kind = row.kind.unwrap_or(MobilityKind::AttackMove);
    Ok(Mobility { kind, offset, step, limit: limit as u8 })
}

fn images(row: Mobility, mirror: Option<Mirror>) -> impl Iterator<Item = Mobility> {
    let count = match mirror {
        None => 1,
        Some(Mirror::Sideways) => 2,
        Some(Mirror::All) => 8,
    };
    (0..count).map(move |symmetry: u8| {
        let turn = |(x, y): (i8, i8)| {
            let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
            (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y })
        };
        Mobility { offset: turn(row.offset), step: turn(row.step), ..row }
    })
}
