//! One piece of a piece file: its moves, in Betza's notation or as rows, and its value.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use torre_game::text::quoted;

use super::{Fault, betza, turned};
use crate::mobility::estimate_value;
use crate::{Mobility, MobilityKind, Role};

/// No row of the board is longer, in squares or in distance.
const FARTHEST: i64 = 7;
/// More rows than this for one piece would only slow every move.
const MOST_ROWS: usize = 256;
/// In pawns.
const VALUES: std::ops::RangeInclusive<f64> = 0.1..=30.0;

/// A piece as the file has it.
pub(super) enum Written {
    Betza(String),
    Rows(Vec<Spanned<Row>>),
    Valued(Box<Valued>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Valued {
    moves: Spanned<Written>,
    value: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Row {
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

/// An untagged enum would lose the line and the cause of a fault inside it.
impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;
        impl<'de> Visitor<'de> for Forms {
            type Value = Written;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("Betza notation, a list of rows, or a table with `moves` and `value`")
            }

            fn visit_str<E>(self, text: &str) -> Result<Written, E> {
                Ok(Written::Betza(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Written, A::Error> {
                Deserialize::deserialize(SeqAccessDeserializer::new(rows)).map(Written::Rows)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Written, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(table)).map(Written::Valued)
            }
        }
        deserializer.deserialize_any(Forms)
    }
}

/// The piece's rows, and its value in centipawns.
pub(super) fn read(written: &Spanned<Written>, role: Role) -> Result<(Vec<Mobility>, i32), Fault> {
    let mut rows = Vec::new();
    let mut add = |found: Vec<Mobility>| {
        for row in found {
            if !rows.contains(&row) {
                rows.push(row);
            }
            if rows.len() > MOST_ROWS {
                return Err(Fault::at(written, format!("a piece has at most {MOST_ROWS} rows")));
            }
        }
        Ok(())
    };
    match written.get_ref() {
        Written::Valued(piece) => return read_valued(piece, role),
        Written::Betza(text) => add(betza::parse(text, role).map_err(|cause| {
            let role = role.to_string().to_lowercase();
            Fault::at(written, format!("in the {role} {}, {cause}", quoted(text)))
        })?)?,
        Written::Rows(listed) => {
            for row in listed {
                add(images(read_row(row)?, row.get_ref().mirror))?;
            }
        }
    }
    if rows.is_empty() {
        return Err(Fault::at(written, "a piece needs at least one row"));
    }
    let value = estimate_value(role, &rows);
    Ok((rows, value))
}

fn read_valued(piece: &Valued, role: Role) -> Result<(Vec<Mobility>, i32), Fault> {
    let (rows, estimate) = read(&piece.moves, role)?;
    match &piece.value {
        None => Ok((rows, estimate)),
        Some(value) if role == Role::King => {
            Err(Fault::at(value, "a king is never taken, so it has no `value`"))
        }
        Some(pawns) if VALUES.contains(pawns.get_ref()) => {
            Ok((rows, (pawns.get_ref() * 100.0).round() as i32))
        }
        Some(value) => {
            let (least, most) = VALUES.into_inner();
            Err(Fault::at(value, format!("`value` is in pawns, from {least} to {most}")))
        }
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
    Ok(Mobility::row(kind, offset, step, limit as u8))
}

fn images(row: Mobility, mirror: Option<Mirror>) -> Vec<Mobility> {
    let count = match mirror {
        None => 1,
        Some(Mirror::Sideways) => 2,
        Some(Mirror::All) => 8,
    };
    let image = |it| Mobility { offset: turned(row.offset, it), step: turned(row.step, it), ..row };
    (0..count).map(image).collect()
}
