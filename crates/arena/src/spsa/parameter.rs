//! The numbers that a tune moves, and their lines in OpenBench's form.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use torre_engine::{OptionSpec, Options};
use torre_game::text::quoted;
use torre_remote::Spin;

use crate::ArenaError;
use crate::entrant::spins_of;

/// The last perturbation is one in so many of the range.
const PERTURBATIONS_IN_RANGE: f64 = 20.0;
/// Rounding would hide a smaller perturbation of a whole number.
pub(super) const LEAST_WHOLE_PERTURBATION: f64 = 0.5;
const USUAL_LEARNING_RATE: f64 = 0.002;

/// One number to tune. It displays as, and parses from, `name, int, value, min, max, c_end, r_end`,
/// with `float` for `int` if it need not be whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameter {
    /// The option's name.
    pub name: String,
    /// Whether it takes only whole numbers.
    pub is_whole: bool,
    /// Its value, which lies between whole numbers while it is tuned.
    pub value: f64,
    /// Its least value.
    pub min: f64,
    /// Its greatest value.
    pub max: f64,
    /// How far the two players stand from the value, in the last games.
    pub c_end: f64,
    /// The share of that distance by which one win moves the value, in the last games.
    pub r_end: f64,
}

impl Parameter {
    /// Every number of the built-in chess search. Its switches are for matches to decide.
    pub fn of_the_search() -> Vec<Self> {
        let spins = spins_of(&Options::default());
        spins.iter().filter(|spin| is_of_the_search(spin)).map(Self::from).collect()
    }

    /// The parameters of a file's `text`, one a line. Blank lines and `#` comments are passed over.
    ///
    /// # Errors
    /// If a line is wrong, or there is none. The error names `source` and the line.
    pub fn read_list(source: &str, text: &str) -> Result<Vec<Self>, ArenaError> {
        let lines = text.lines().map(str::trim).zip(1..);
        let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let fault = |cause| ArenaError::File { path: source.into(), cause };
        let read = |(line, number): (&str, u64)| {
            line.parse().map_err(|cause| fault(format!("line {number}: {cause}")))
        };
        let list: Vec<Self> = lines.map(read).collect::<Result<_, _>>()?;
        if list.is_empty() { Err(fault("it holds no parameter".to_owned())) } else { Ok(list) }
    }

    /// The option's name, and the nearest value to `value` that it takes.
    pub(super) fn setting(&self, value: f64) -> (String, String) {
        (self.name.clone(), self.nearest(value).to_string())
    }

    fn nearest(&self, value: f64) -> f64 {
        // Adding zero turns -0 into 0.
        (if self.is_whole { value.round() } else { value }).clamp(self.min, self.max) + 0.0
    }

    /// The value as the player is told it.
    pub fn rounded(&self) -> f64 {
        self.nearest(self.value)
    }
}

pub(super) fn is_of_the_search(spin: &Spin) -> bool {
    OptionSpec::named(&spin.name).is_ok_and(OptionSpec::is_search_parameter)
        && *spin.range.end() > 1
}

impl From<&Spin> for Parameter {
    fn from(spin: &Spin) -> Self {
        let (min, max) = (*spin.range.start() as f64, *spin.range.end() as f64);
        Self {
            name: spin.name.clone(),
            is_whole: true,
            value: spin.value as f64,
            min,
            max,
            c_end: ((max - min) / PERTURBATIONS_IN_RANGE).max(LEAST_WHOLE_PERTURBATION),
            r_end: USUAL_LEARNING_RATE,
        }
    }
}

impl FromStr for Parameter {
    type Err = ArenaError;

    fn from_str(line: &str) -> Result<Self, ArenaError> {
        let refuse = |expected: &str| {
            Err(ArenaError::Usage(format!("expected {expected}, not {}", quoted(line))))
        };
        let fields: Vec<_> = line.split(',').map(|field| field.trim().trim_matches('"')).collect();
        let [name, kind, numbers @ ..] = &fields[..] else { return refuse(FORM) };
        let finite = |text: &&str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        let numbers: Option<Vec<f64>> = numbers.iter().map(finite).collect();
        let Some(&[value, min, max, c_end, r_end]) = numbers.as_deref() else {
            return refuse(FORM);
        };
        let is_whole = kind.eq_ignore_ascii_case("int");
        if name.is_empty() || name.contains(char::is_control) {
            refuse("an option's name first")
        } else if !is_whole && !kind.eq_ignore_ascii_case("float") {
            refuse("int or float after the name")
        } else if is_whole && (min.fract() != 0.0 || max.fract() != 0.0) {
            refuse("a whole min and max for an int")
        } else if min >= max || !(min..=max).contains(&value) {
            refuse("min below max, and the value between them")
        } else if c_end <= 0.0 || r_end <= 0.0 {
            refuse("c_end and r_end above 0")
        } else {
            Ok(Self { name: (*name).to_owned(), is_whole, value, min, max, c_end, r_end })
        }
    }
}

const FORM: &str = "name, int, value, min, max, c_end, r_end";

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, min, max, c_end, r_end, .. } = self;
        let kind = if self.is_whole { "int" } else { "float" };
        write!(f, "{name}, {kind}, {}, {min}, {max}, {c_end}, {r_end}", self.rounded())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_back_as_it_is_written() {
        let lines =
            ["Slow Mover, int, 100, 10, 1000, 49.5, 0.002", "k, float, -0.25, -1, 1, 0.1, 1"];
        let text = format!("# to tune\r\n{}\r\n\r\n {} ", lines[0], lines[1]);
        let list = Parameter::read_list("a", &text).unwrap();
        assert_eq!(list.iter().map(ToString::to_string).collect::<Vec<_>>(), lines);
    }

    #[test]
    fn a_wrong_line_is_named() {
        for (line, cause) in [
            ("a, int, 1, 0, 2, 0.5", FORM),
            ("a, int, nan, 0, 2, 0.5, 1", FORM),
            ("a, spin, 1, 0, 2, 0.5, 1", "int or float"),
            ("a, int, 1, 0, 2.5, 0.5, 1", "a whole min"),
            ("a, int, 3, 0, 2, 0.5, 1", "between them"),
            ("a, int, 1, 0, 2, 0, 1", "above 0"),
        ] {
            let error = Parameter::read_list("f", &format!("\n{line}")).unwrap_err().to_string();
            assert!(error.starts_with("f: line 2: ") && error.contains(cause), "{error}");
        }
    }
}
