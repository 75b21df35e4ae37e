//! The languages, and their ways with numbers, lists and pieces.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{CATALOGUES, tr};

/// A language that has a catalogue. As text, its code, such as `pt`. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Language(pub(crate) usize);

/// A code that no catalogue has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the languages are {}", Language::all().map(Language::code).collect::<Vec<_>>().join(", "))]
pub struct UnknownLanguage;

impl Language {
    /// English.
    pub const ENGLISH: Self = Self(0);

    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// The language of the user's locale, or else English.
    pub fn of_locale() -> Self {
        let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter();
        let set = variables.filter_map(|name| std::env::var(name).ok()).find(|it| !it.is_empty());
        let locale = set.or_else(sys_locale::get_locale).unwrap_or_default();
        let code = locale.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        code.parse().unwrap_or_default()
    }

    /// The code, which is also the name of its catalogue.
    pub fn code(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    /// The letters of the chess pieces, from pawn to king.
    pub fn letters(self) -> &'static str {
        static LETTERS: LazyLock<Vec<String>> =
            LazyLock::new(|| Language::all().map(|it| tr!(it, piece_letters)).collect());
        &LETTERS[self.0]
    }

    /// Text that holds only numbers, with the language's decimal mark.
    pub fn decimal(self, numbers: impl Display) -> String {
        numbers.to_string().replace('.', &tr!(self, decimal_mark))
    }

    /// `a, b or c`.
    pub fn alternatives(self, items: &[String]) -> String {
        match items {
            [others @ .., last] if !others.is_empty() => {
                tr!(self, alternatives, others = others.join(", "), last)
            }
            _ => items.concat(),
        }
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(code: &str) -> Result<Self, UnknownLanguage> {
        Self::all().find(|it| it.code().eq_ignore_ascii_case(code)).ok_or(UnknownLanguage)
    }
}

impl TryFrom<String> for Language {
    type Error = UnknownLanguage;

    fn try_from(code: String) -> Result<Self, UnknownLanguage> {
        code.parse()
    }
}

impl From<Language> for &str {
    fn from(language: Language) -> Self {
        language.code()
    }
}
