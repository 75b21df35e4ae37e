//! What the front ends need of a game, beyond its rules and notation.

use std::io::BufRead;

use serde::Serialize;
use torre_game::text::quoted;
use torre_game::{MoveError, Notation, Record, Side, mix_seed};
use torre_messages::{Argument, Language, Message, message};

use crate::format::lines;
use crate::look::{Look, Scene};
use crate::{GameName, Records, Setup, SetupError};

/// Where a move goes, for a board that is drawn elsewhere.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MoveSquares {
    /// From and to. In Towers, a third is the build, and a placement has only one.
    pub squares: Vec<String>,
    /// What a pawn becomes, such as `queen`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub promotion: Option<String>,
    /// The square of the rook that castles.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub rook: Option<String>,
}

/// A game of Torre's list: its variants, its files, its words and its board.
///
/// The defaults give a game with one variant, a record format of one move a line, general words in
/// every language, and its position's text for a board.
pub trait Listed: Notation {
    /// The game's name.
    const GAME: GameName;

    /// Whether the game knows draws.
    const HAS_DRAWS: bool = true;

    /// The usual start of the variant in `setup`.
    ///
    /// # Errors
    /// If there is no such variant.
    fn usual_start(_setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::default())
    }

    /// The set-up whose usual start has this position's variant.
    fn variant_setup(&self) -> Setup {
        Setup::new(Self::GAME)
    }

    /// Whether `text`, which may be cut short, is the start of a file of this game's records.
    fn starts_records(text: &str) -> bool {
        lines::is_heading::<Self>(text.trim_start())
    }

    /// The records in `source`. `setup` and `language` stand for whatever they leave unsaid.
    ///
    /// # Errors
    /// If `setup` has no such variant.
    fn read_records<'a>(
        source: impl BufRead + 'a,
        _setup: &Setup,
        _language: Language,
    ) -> Result<Records<'a, Self>, SetupError> {
        Ok(Box::new(lines::read(source)))
    }

    /// `record` as its file has it, with a blank line after it.
    fn write_record(record: &Record<Self>) -> String {
        lines::write(record)
    }

    /// The same with whatever other programs require of a new file.
    fn export(record: Record<Self>) -> String {
        Self::write_record(&record)
    }

    /// What a file of records is called inside a sentence.
    fn file_kind() -> Message {
        message!(file_of_games, game = format!("{:?}", Self::GAME))
    }

    /// What `side` is called.
    fn side_name(side: Side) -> Message {
        message!(untranslated, text = Self::SIDES[side.index()])
    }

    /// The same inside a sentence.
    fn side_in_sentence(side: Side) -> Message {
        Self::side_name(side)
    }

    /// Whose turn it is, and anything that they must know.
    fn status(&self) -> Message {
        message!(to_play, side = Self::side_name(self.side_to_move()))
    }

    /// How to type a move here.
    fn how_to_move(&self) -> Message {
        let example = self.legal_moves().first().map(|&mv| self.move_text(mv));
        message!(type_a_move, example = example.unwrap_or_default())
    }

    /// The rule that a typed move breaks, as a sentence.
    fn explain_fault(_fault: &Self::Fault) -> Message {
        message!(not_allowed)
    }

    /// [`Notation::read_position`] for a person, who is told the warnings or the error.
    ///
    /// # Errors
    /// If `text` is no position.
    fn read_typed_position(&self, text: &str) -> Result<(Self, Vec<Message>), Message> {
        let (position, warnings) =
            self.read_position(text).map_err(|text| message!(untranslated, text))?;
        Ok((position, warnings.into_iter().map(|text| message!(untranslated, text)).collect()))
    }

    /// The board, as lines for a terminal.
    fn draw(&self, _scene: &Scene<'_, Self::Move>) -> Vec<String> {
        vec![self.to_string()]
    }

    /// How the pieces move, as lines for a terminal.
    fn guide(&self, _look: Look) -> Vec<String> {
        Vec::new()
    }

    /// Whether a newcomer is unlikely to know the rules.
    fn needs_guide(&self) -> bool {
        true
    }

    /// Where the legal move `mv` goes.
    fn squares(&self, _mv: Self::Move) -> MoveSquares {
        MoveSquares::default()
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        false
    }

    /// A hash that positions of one variant share if they are the same, however they were reached.
    /// Libraries store it, so it must never change.
    fn lasting_key(&self) -> u64 {
        self.to_string().bytes().map(u64::from).fold(0, mix_seed)
    }

    /// The rule that an outside player broke by answering `reply` here, if that names a move.
    fn explain_reply(&self, _reply: &str) -> Option<Message> {
        None
    }

    /// The legal move `mv`, as each language writes it.
    fn move_in_words(&self, mv: Self::Move) -> Argument {
        Argument::by_language(|language| self.write_move(mv, language.letters()))
    }

    /// Why a typed move was refused, as whole sentences.
    fn explain_refusal(error: &MoveError<Self>) -> Message {
        match error {
            MoveError::NotAMove(text) => message!(not_a_move, typed = quoted(text)),
            MoveError::Illegal { text, fault, .. } => {
                message!(cannot_play, typed = quoted(text), reason = Self::explain_fault(fault))
            }
        }
    }
}
