//! Why a game of a file could not be read, in any language.

use torre_game::text::quoted;
use torre_game::{Flaw, ReadError};
use torre_messages::{Message, message};

/// The place and the gist of `error`, which is about a file's contents and not its reading.
pub fn explain_unreadable(error: &ReadError) -> Message {
    let ReadError::Game { game, line, text, flaw, .. } = error else {
        return message!(file_is_binary);
    };
    let flaw = match flaw {
        Flaw::NoGame => message!(flaw_no_game),
        Flaw::Version => message!(flaw_version),
        Flaw::Tag => message!(flaw_tag),
        Flaw::Variant => message!(flaw_variant),
        Flaw::Position => message!(flaw_position),
        Flaw::NotAMove => message!(flaw_not_a_move),
        Flaw::IllegalMove => message!(flaw_illegal_move),
        Flaw::AmbiguousMove => message!(flaw_ambiguous_move),
        Flaw::Letters => message!(flaw_letters),
        Flaw::Bracket => message!(flaw_bracket),
        Flaw::Glyph => message!(flaw_glyph),
    };
    message!(flawed_game, game, line, text = quoted(text), flaw)
}
