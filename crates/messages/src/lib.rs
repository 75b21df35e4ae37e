//! What Torre says to people. Each [`Language`] is one [Fluent](https://projectfluent.org) file in
//! `locales/`. A message that code names and a file lacks fails the build.
//!
//! ```
//! use torre_messages::{Language, message};
//!
//! let reason = message!(allows_mate, moves = 2);
//! assert_eq!(reason.text(Language::ENGLISH), "allows mate in 2");
//! assert_eq!(reason.text("pt".parse()?), "permite mate em 2");
//! # Ok::<(), torre_messages::UnknownLanguage>(())
//! ```

#![forbid(unsafe_code)]

mod language;
mod message;

pub use language::{Language, UnknownLanguage};
pub use message::{Argument, Message};

// `CATALOGUES`, each language's code and file with English first, and the `ids` of the messages.
include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// The [`Message`] with this id and these arguments. `name` alone stands for `name = name`.
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Message::new(
            $crate::ids::$id,
            vec![$((stringify!($name), $crate::message!(@value $name $($value)?).into())),*],
        )
    };
}

/// The text in a language of what [`message!`] makes of the rest.
#[macro_export]
macro_rules! tr {
    ($language:expr, $($message:tt)+) => { $crate::message!($($message)+).text($language) };
}
