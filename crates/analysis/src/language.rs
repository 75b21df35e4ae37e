//! The two languages of a review.

use std::fmt::Display;

/// A [`Phrase`] in English and in Portuguese, each formatted as by `format!`.
macro_rules! phrase {
    ($english:literal, $portuguese:literal $(,)?) => {
        $crate::Phrase { english: format!($english), portuguese: format!($portuguese) }
    };
}
pub(crate) use phrase;

/// The language that a review is read in.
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
    pub(crate) fn pick<T>(self, english: T, portuguese: T) -> T {
        match self {
            Self::English => english,
            Self::Portuguese => portuguese,
        }
    }

    /// Text that holds only numbers, with the language's decimal mark.
    pub(crate) fn decimal(self, numbers: impl Display) -> String {
        numbers.to_string().replace('.', self.pick(".", ","))
    }
}

/// Words in every language, so that one review serves readers of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub(crate) english: String,
    pub(crate) portuguese: String,
}

impl Phrase {
    /// The words in `language`.
    pub fn text(&self, language: Language) -> &str {
        language.pick(&self.english, &self.portuguese)
    }
}
