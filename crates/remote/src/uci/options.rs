//! The options that an outside engine lists.

use std::ops::RangeInclusive;

use torre_game::text::quoted;

/// More than any engine has. It keeps an endless greeting from filling the memory.
const MOST_OPTIONS: usize = 10_000;
const KEYWORDS: [&str; 4] = ["default", "min", "max", "var"];

#[derive(Debug)]
enum Kind {
    Spin(RangeInclusive<i64>),
    Check,
    Combo(Vec<String>),
    Button,
    Text,
}

#[derive(Debug)]
struct Listed {
    name: String,
    kind: Kind,
    value: String,
}

/// An option that takes a whole number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spin {
    /// Its name, as the player spells it.
    pub name: String,
    /// The value that it has.
    pub value: i64,
    /// The values that it takes.
    pub range: RangeInclusive<i64>,
}

/// Why an engine would pass over a setting.
#[derive(Debug, thiserror::Error)]
pub(super) enum OptionError {
    #[error("it lists no option named {}", quoted(.0))]
    Unlisted(String),
    #[error("{name} takes {expected}, not {}", quoted(value))]
    BadValue { name: String, expected: String, value: String },
}

/// An engine's options, with the values that they have now.
#[derive(Debug, Default)]
pub(super) struct OptionList(Vec<Listed>);

impl OptionList {
    /// Takes note of `line` if it lists an option.
    pub(super) fn read(&mut self, line: &str) {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let ["option", "name", words @ ..] = &words[..] else { return };
        let Some(at) = words.iter().position(|&word| word == "type") else { return };
        let (name, [_, kind, rest @ ..]) = words.split_at(at) else { return };
        let fields = |keyword: &'static str| {
            let runs = rest.chunk_by(|_, next| !KEYWORDS.contains(next));
            runs.filter(move |run| run[0] == keyword).map(|run| run[1..].join(" "))
        };
        let bound = |keyword| fields(keyword).next()?.parse().ok();
        let kind = match *kind {
            "spin" => {
                Kind::Spin(bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX))
            }
            "check" => Kind::Check,
            "combo" => Kind::Combo(fields("var").collect()),
            "button" => Kind::Button,
            _ => Kind::Text,
        };
        if self.0.len() < MOST_OPTIONS {
            let value = fields("default").next().unwrap_or_default();
            self.0.push(Listed { name: name.join(" "), kind, value });
        }
    }

    /// Names match in any case and, so that they need no quotes, without their spaces.
    fn position(&self, name: &str) -> Option<usize> {
        let is_like = |listed: &Listed| listed.name.replace(' ', "").eq_ignore_ascii_case(name);
        let exact = self.0.iter().position(|listed| listed.name.eq_ignore_ascii_case(name));
        exact.or_else(|| self.0.iter().position(is_like))
    }

    fn find(&self, name: &str) -> Option<&Listed> {
        self.position(name).map(|at| &self.0[at])
    }

    /// The value of an option, if it is listed.
    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.find(name).map(|listed| listed.value.as_str())
    }

    pub(super) fn spins(&self) -> impl Iterator<Item = Spin> {
        self.0.iter().filter_map(|Listed { name, kind, value }| {
            let Kind::Spin(range) = kind else { return None };
            Some(Spin { name: name.clone(), value: value.parse().ok()?, range: range.clone() })
        })
    }

    /// `number` brought into the range of a listed spin option, and not below zero: a negative
    /// seed can stand for none.
    pub(super) fn in_range(&self, name: &str, number: u64) -> Option<i128> {
        let Kind::Spin(range) = &self.find(name)?.kind else { return None };
        let (least, most) = (i128::from(*range.start()).max(0), i128::from(*range.end()));
        (least <= most).then(|| least + i128::from(number) % (most - least + 1))
    }

    /// Engines pass over wrong options without a word, so the arena checks for them.
    pub(super) fn check(&self, name: &str, value: &str) -> Result<(), OptionError> {
        let listed = self.find(name).ok_or_else(|| OptionError::Unlisted(name.into()))?;
        let is = |choice: &str| choice.eq_ignore_ascii_case(value);
        let expected = match &listed.kind {
            Kind::Spin(range) if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Kind::Check if !is("true") && !is("false") => "true or false".to_owned(),
            Kind::Combo(choices) if !choices.iter().any(|choice| is(choice)) && !can_grow(name) => {
                format!("one of {}", choices.join(", "))
            }
            _ => return Ok(()),
        };
        Err(OptionError::BadValue { name: listed.name.clone(), expected, value: value.into() })
    }

    /// The command that sets a listed option, spelled as the engine spells it.
    pub(super) fn command(&mut self, name: &str, value: &str) -> Option<String> {
        let at = self.position(name)?;
        let listed = &mut self.0[at];
        listed.value = match &listed.kind {
            Kind::Button => return Some(format!("setoption name {}", listed.name)),
            Kind::Check => value.to_ascii_lowercase(),
            Kind::Combo(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                choice.map_or(value, String::as_str).to_owned()
            }
            Kind::Spin(_) | Kind::Text => value.to_owned(),
        };
        Some(format!("setoption name {} value {}", listed.name, listed.value))
    }
}

/// Whether a file that the engine loads after its greeting can add to the choices of `name`.
fn can_grow(name: &str) -> bool {
    name.eq_ignore_ascii_case("UCI_Variant")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list() -> OptionList {
        let mut list = OptionList::default();
        for line in [
            "option name Skill Level type spin default 20 min -5 max 20",
            "option  name NullMove Pruning type combo default Always var Always var Fail High",
            "option name OwnBook type check default true",
            "option name Clear Hash type button",
            "option name UCI_Variant type combo default chess var chess",
            "option name type",
            "option name Broken type spin min",
        ] {
            list.read(line);
        }
        list
    }

    #[test]
    fn options_are_sent_in_the_engines_own_spelling() {
        let mut list = list();
        for (name, value, sent) in [
            ("skilllevel", "-5", "Skill Level value -5"),
            ("nullmove pruning", "fail high", "NullMove Pruning value Fail High"),
            ("OwnBook", "FALSE", "OwnBook value false"),
            ("Clear Hash", "", "Clear Hash"),
            ("UCI_Variant", "allred", "UCI_Variant value allred"),
        ] {
            list.check(name, value).unwrap();
            assert_eq!(list.command(name, value), Some(format!("setoption name {sent}")));
        }
        assert_eq!(list.value("Skill Level"), Some("-5"));
    }

    #[test]
    fn a_seed_is_never_the_number_that_stands_for_none() {
        let mut list = OptionList::default();
        list.read("option name Seed type spin default -1 min -1 max 9");
        assert_eq!([0, 9, 10, 11].map(|seed| list.in_range("Seed", seed)), [0, 9, 0, 1].map(Some));
    }

    #[test]
    fn a_value_that_the_engine_would_ignore_is_refused() {
        for (name, value, cause) in [
            ("Skill Level", "21", "Skill Level takes a whole number from -5 to 20, not '21'"),
            ("OwnBook", "no", "OwnBook takes true or false, not 'no'"),
            (
                "NullMovePruning",
                "Fail",
                "NullMove Pruning takes one of Always, Fail High, not 'Fail'",
            ),
            ("Hush", "1", "it lists no option named 'Hush'"),
        ] {
            assert_eq!(list().check(name, value).unwrap_err().to_string(), cause);
        }
    }
}
