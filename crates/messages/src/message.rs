//! A message before its language is chosen.

use std::fmt::Display;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};

use crate::{CATALOGUES, Language};

static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> = LazyLock::new(|| {
    let bundle = |&(code, text): &(&str, &str)| {
        let mut bundle = FluentBundle::new_concurrent(code.parse().into_iter().collect());
        // Terminals and PGN would show the marks that isolate an argument's direction.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(text.into()).expect("the build read it"),
        );
        bundle
    };
    CATALOGUES.iter().map(bundle).collect()
});

/// Something to say, in whichever language its reader has. Make one with [`crate::message!`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    id: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

/// What fills a gap in a [`Message`]: anything that displays, or another message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument(Vec<String>);

impl Argument {
    /// Text that differs between languages, as a move does.
    pub fn by_language(text: impl Fn(Language) -> String) -> Self {
        Self(Language::all().map(text).collect())
    }

    fn value(&self, language: Language) -> FluentValue<'_> {
        let text = self.0.get(language.0).unwrap_or(&self.0[0]);
        // A number can choose a plural, but a player called 007 keeps his zeros.
        let number = text.parse::<i32>().ok().filter(|number| number.to_string() == *text);
        number.map_or_else(|| text.into(), FluentValue::from)
    }
}

impl<T: Display> From<T> for Argument {
    fn from(value: T) -> Self {
        Self(vec![value.to_string()])
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::by_language(|language| message.text(language))
    }
}

impl Message {
    #[doc(hidden)]
    pub fn new(id: &'static str, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self { id, arguments }
    }

    /// The message in `language`, on one line.
    pub fn text(&self, language: Language) -> String {
        let (text, errors) = self.format(language);
        debug_assert!(errors.is_empty(), "{}: {errors:?}", self.id);
        text.replace('\n', " ")
    }

    fn format(&self, language: Language) -> (String, Vec<FluentError>) {
        let (bundle, mut errors) = (&BUNDLES[language.0], Vec::new());
        let pattern = bundle.get_message(self.id).and_then(|message| message.value());
        let arguments: FluentArgs =
            self.arguments.iter().map(|(name, it)| (*name, it.value(language))).collect();
        let text = pattern.map(|it| bundle.format_pattern(it, Some(&arguments), &mut errors));
        (text.unwrap_or_default().into_owned(), errors)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{ids, tr};

    #[test]
    fn a_translation_asks_for_nothing_that_english_is_not_given() {
        for &id in ids::ALL {
            let unmet = |language| {
                let (text, errors) = Message::new(id, Vec::new()).format(language);
                assert!(!text.is_empty(), "{id} has no text");
                errors.iter().map(ToString::to_string).collect::<BTreeSet<_>>()
            };
            assert!(unmet(Language::ENGLISH).iter().all(|it| it.contains("variable")), "{id}");
            for language in Language::all() {
                assert!(
                    unmet(language).is_subset(&unmet(Language::ENGLISH)),
                    "{id} in {}",
                    language.code()
                );
            }
        }
    }

    #[test]
    fn users_text_stays_as_it_is() {
        for opponent in ["007", "1.50", "{ $move }"] {
            assert_eq!(
                tr!(Language::ENGLISH, opponent_answers, opponent),
                format!("{opponent} answers.")
            );
        }
    }
}
