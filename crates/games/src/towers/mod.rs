//! Towers.

mod board;

use torre_game::text::quoted;
use torre_game::{Game, Side};
use torre_messages::{Message, message, tr};
use torre_towers::wire::{Reply, ReplyError};
use torre_towers::{IllegalTurn, NotationError, Position, SetupError, Turn, team_number};

use crate::look::{Look, Scene, wrapped};
use crate::{GameName, Listed, MoveSquares};

impl Listed for Position {
    const GAME: GameName = GameName::Towers;
    const HAS_DRAWS: bool = false;

    fn side_name(side: Side) -> Message {
        message!(team, team = team_number(side))
    }

    fn side_in_sentence(side: Side) -> Message {
        message!(team_in_sentence, team = team_number(side))
    }

    fn status(&self) -> Message {
        let team = team_number(self.side_to_move());
        self.professor_to_place()
            .map_or_else(|| message!(team_moves, team), |name| message!(team_places, team, name))
    }

    fn how_to_move(&self) -> Message {
        let central = self.legal_moves().into_iter().max_by_key(|it| it.to().neighbours().count());
        let example = central.map_or_else(|| "c3d4e5".into(), |turn| turn.to_string());
        if self.board().is_placing() {
            message!(how_to_place, example)
        } else {
            message!(how_to_step, example)
        }
    }

    fn explain_fault(fault: &IllegalTurn) -> Message {
        match *fault {
            IllegalTurn::MustPlace => message!(must_place),
            IllegalTurn::MustMove => message!(must_move),
            IllegalTurn::NoProfessor(cell) => message!(no_professor_on, cell),
            IllegalTurn::NotAdjacent { from, to } => message!(not_adjacent, from, to),
            IllegalTurn::Occupied(cell) => message!(occupied, cell),
            IllegalTurn::Dome(cell) => message!(domed, cell),
            IllegalTurn::TooHigh { from, to } => message!(too_high, from, to),
            IllegalTurn::MustBuild => message!(must_build),
            _ => message!(not_allowed),
        }
    }

    fn explain_reply(&self, reply: &str) -> Option<Message> {
        let Ok(reply) = serde_json::from_str::<Reply>(reply) else {
            return Some(message!(reply_is_no_turn));
        };
        Some(match reply.turn(self).err()? {
            ReplyError::OffBoard(cell) => message!(reply_off_board, row = cell.row, col = cell.col),
            ReplyError::WrongTeam(name) => message!(reply_wrong_team, name),
            ReplyError::Illegal(fault) => Self::explain_fault(&fault),
            _ => message!(not_allowed),
        })
    }

    fn read_typed_position(&self, text: &str) -> Result<(Self, Vec<Message>), Message> {
        Ok((text.parse().map_err(notation_error)?, Vec::new()))
    }

    fn draw(&self, scene: &Scene<Turn>) -> Vec<String> {
        board::draw(self, scene)
    }

    fn guide(&self, look: Look) -> Vec<String> {
        vec![wrapped(&tr!(look.language, towers_rules))]
    }

    fn squares(&self, turn: Turn) -> MoveSquares {
        let cells = [turn.from(), Some(turn.to()), turn.build()].into_iter().flatten();
        MoveSquares {
            squares: cells.map(|cell| cell.to_string()).collect(),
            ..MoveSquares::default()
        }
    }
}

fn notation_error(error: NotationError) -> Message {
    match error {
        NotationError::Cell(text) => message!(towers_cell, text = quoted(&text)),
        NotationError::Levels(text) => message!(towers_levels, text = quoted(&text)),
        NotationError::Team(text) => message!(towers_team, text = quoted(&text)),
        NotationError::TeamToMove(text) => message!(towers_team_to_move, text = quoted(&text)),
        NotationError::Impossible(error) => match error {
            SetupError::Level(cell, level) => message!(towers_level, cell, level),
            SetupError::SharedCell(cell) => message!(towers_shared_cell, cell),
            SetupError::OnDome(name) => message!(towers_on_dome, name),
            SetupError::PlayAfterWin(name) => message!(towers_play_after_win, name),
            SetupError::Missing(name) => message!(towers_missing, name),
            SetupError::OtherTeamPlaces(name) => message!(towers_other_team_places, name),
            text => message!(untranslated, text),
        },
        _ => message!(towers_fields),
    }
}
