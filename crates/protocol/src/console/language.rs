//! The console's two languages.

use std::fmt::Display;

/// A message in English and in Portuguese, formatted as by `format!`. Each message stands beside
/// its translation, so neither language can lack one.
macro_rules! tr {
    ($language:expr, $english:literal, $portuguese:literal $(,)?) => {
        match $language {
            $crate::Language::English => format!($english),
            $crate::Language::Portuguese => format!($portuguese),
        }
    };
}
pub(super) use tr;

/// The language of the console's messages. Commands are understood in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Brazilian Portuguese, with R, D, T, B and C for the pieces.
    Portuguese,
}

impl Language {
    /// The language of the user's locale, or else English.
    pub fn of_locale() -> Self {
        let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter();
        let set = variables.filter_map(|name| std::env::var(name).ok()).find(|it| !it.is_empty());
        let locale = set.or_else(sys_locale::get_locale).unwrap_or_default();
        let code = locale.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if code.eq_ignore_ascii_case("pt") { Self::Portuguese } else { Self::English }
    }

    pub(super) fn pick<T>(self, english: T, portuguese: T) -> T {
        match self {
            Self::English => english,
            Self::Portuguese => portuguese,
        }
    }

    /// Text that holds only numbers, with the language's decimal mark.
    pub(super) fn decimal(self, numbers: impl Display) -> String {
        numbers.to_string().replace('.', self.pick(".", ","))
    }

    /// `a, b or c`.
    pub(super) fn alternatives(self, items: &[String]) -> String {
        match items {
            [first @ .., last] if !first.is_empty() => {
                format!("{} {} {last}", first.join(", "), self.pick("or", "ou"))
            }
            _ => items.concat(),
        }
    }
}
