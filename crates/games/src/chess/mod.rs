//! Orthodox and essence chess.

mod board;
pub(crate) mod diagrams;
mod words;

use std::io::BufRead;

use torre_chess::{Color, Epd, Essence, Letters, Move, MoveFault, PgnReader, Position};
use torre_chess::{add_tag_roster, starts_as_pgn, write_pgn};
use torre_game::{Game, Notation, Record, Side};
use torre_messages::{Language, Message, message};

use crate::look::{Look, Scene};
use crate::{GameName, Listed, MoveSquares, Records, Setup, SetupError};

impl Listed for Position {
    const GAME: GameName = GameName::Chess;

    fn usual_start(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::start(&setup.variant()?))
    }

    fn variant_setup(&self) -> Setup {
        let (variant, armies) = (self.variant(), self.variant().armies());
        Setup {
            rules: Some(variant.rules().to_string()),
            armies: (!armies.is_classic()).then(|| armies.to_string()),
            chess960: variant.is_chess960(),
            pieces: armies.essences().find_map(Essence::piece_file).map(str::to_owned),
            ..Setup::new(Self::GAME)
        }
    }

    fn starts_records(text: &str) -> bool {
        starts_as_pgn(text)
    }

    fn read_records<'a>(
        source: impl BufRead + 'a,
        setup: &Setup,
        language: Language,
    ) -> Result<Records<'a, Self>, SetupError> {
        let mut reader = PgnReader::new(source);
        (reader.variant, reader.pieces) = (setup.variant()?, setup.piece_set()?);
        reader.letters = Letters::spelled(language.letters());
        Ok(Box::new(reader))
    }

    fn write_record(record: &Record<Self>) -> String {
        write_pgn(record)
    }

    fn export(mut record: Record<Self>) -> String {
        add_tag_roster(&mut record);
        write_pgn(&record)
    }

    fn file_kind() -> Message {
        message!(pgn_file)
    }

    fn side_name(side: Side) -> Message {
        message!(chess_side, side = Color::from(side))
    }

    fn side_in_sentence(side: Side) -> Message {
        message!(chess_side_in_sentence, side = Color::from(side))
    }

    fn status(&self) -> Message {
        let (number, side) = (self.board().move_number(), self.board().turn());
        if self.is_check() {
            message!(chess_status_in_check, number, side)
        } else {
            message!(chess_status, number, side)
        }
    }

    fn how_to_move(&self) -> Message {
        // The usual first moves make the best examples, wherever they are legal.
        let usual = ["e2e4", "e7e5", "g1f3", "g8f6", "d2d3", "d7d6"].into_iter();
        let example =
            usual.filter_map(|text| self.parse_move(text).ok()).chain(self.legal_moves()).next();
        example.map_or_else(
            || Self::default().how_to_move(),
            |mv| {
                message!(
                    chess_how_to_move,
                    san = self.move_in_words(mv),
                    squares = self.move_text(mv)
                )
            },
        )
    }

    fn explain_fault(fault: &MoveFault) -> Message {
        words::move_fault(*fault)
    }

    fn read_typed_position(&self, text: &str) -> Result<(Self, Vec<Message>), Message> {
        let epd = Epd::parse(text, self.variant()).map_err(words::fen_error)?;
        Ok((epd.position, epd.warnings.into_iter().map(words::fen_warning).collect()))
    }

    fn draw(&self, scene: &Scene<Move>) -> Vec<String> {
        board::draw(self, scene)
    }

    fn guide(&self, look: Look) -> Vec<String> {
        diagrams::guide(self.variant(), look)
    }

    fn needs_guide(&self) -> bool {
        !self.variant().is_orthodox()
    }

    fn squares(&self, mv: Move) -> MoveSquares {
        let text = self.move_text(mv);
        MoveSquares {
            squares: vec![text[..2].to_owned(), text[2..4].to_owned()],
            promotion: mv.promotion().map(|role| role.to_string().to_lowercase()),
            rook: mv.is_castling().then(|| mv.to().to_string()),
        }
    }

    fn is_check(&self) -> bool {
        self.board().is_check()
    }

    fn lasting_key(&self) -> u64 {
        self.board().key()
    }

    fn explain_reply(&self, reply: &str) -> Option<Message> {
        let text = reply.strip_prefix("bestmove")?.split_whitespace().next()?;
        Some(Self::explain_refusal(&self.read_move(text, Language::ENGLISH.letters()).err()?))
    }
}
