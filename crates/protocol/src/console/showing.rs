//! What the console draws: the board, the state of the game and the list of its moves.

use anstyle::Style;
use torre_analysis::Reviewable;
use torre_game::Side;
use torre_games::look::{Scene, full_line, side_by_side, wrapped};
use torre_messages::{Message, message, tr};

use super::clocks::clock_text;
use super::session::Session;
use crate::output::say;

const LIST_COLUMNS: usize = 3;
const LIST_COLUMN_WIDTH: usize = 26;
/// A list of moves takes a further column only once it is this long.
const SHORTEST_COLUMN: usize = 10;

impl<G: Reviewable> Session<'_, G> {
    pub(super) fn tell(&mut self, message: &Message) {
        self.output.line(wrapped(&message.text(self.language())));
    }

    /// On a terminal, a line that the next one replaces.
    pub(super) fn show_for_now(&mut self, message: &Message) {
        if self.is_interactive {
            let text =
                self.look.paint(Style::new().dimmed(), full_line(&message.text(self.language())));
            // The cursor waits at the start, where an echoed ^C cannot make the line wrap.
            self.output.part_of_line(format_args!("\r{text}\r"));
        }
    }

    pub(super) fn clear_line(&mut self) {
        if self.is_interactive {
            self.output.part_of_line(format_args!("\r{}\r", full_line("")));
        }
    }

    pub(super) fn show_guide(&mut self) {
        for line in self.position().guide(self.look) {
            self.output.line(line);
        }
    }

    fn time_of(&self, side: Side) -> Option<String> {
        self.game.clock(side).map(|clock| clock_text(clock.remaining))
    }

    pub(super) fn prompt(&self) -> String {
        let time = self.time_of(self.game.turn()).filter(|_| !self.game.is_over());
        time.map_or("> ".to_owned(), |time| format!("{time} > "))
    }

    pub(super) fn show_clocks(&mut self) {
        let [first, second] = Side::ALL.map(G::side_name);
        let message = match Side::ALL.map(|side| self.time_of(side)) {
            [Some(first_time), Some(second_time)] => {
                message!(clocks_show, first, first_time, second, second_time)
            }
            _ => message!(no_clocks),
        };
        self.tell(&message);
    }

    pub(super) fn show_board(&mut self) {
        let language = self.language();
        let caption = |side: Side| {
            let is_opponents = self.answers && side != self.person;
            let player = if is_opponents { self.opponent() } else { tr!(language, you) };
            let time = self.time_of(side).map(|time| format!("  {}", self.look.bold(time)));
            format!("{}: {player}{}", G::side_name(side).text(language), time.unwrap_or_default())
        };
        let scene = Scene {
            look: self.look,
            last_move: self.game.history().moves().last().copied(),
            viewer: self.viewer,
            captions: &Side::ALL.map(caption),
        };
        say!(self.output, "\n{}\n", self.game.history().current().draw(&scene).join("\n"));
        self.show_status();
    }

    pub(super) fn show_status(&mut self) {
        let status = self.game.result().map_or_else(
            || self.position().status(),
            |(result, termination)| {
                let side = result.winner().unwrap_or(!self.game.turn());
                let [winner, loser] = [side, !side].map(G::side_in_sentence);
                let ending = termination.map(torre_game::Termination::name).unwrap_or_default();
                match (result.winner(), result.notation()) {
                    (Some(_), result) => message!(game_won, result, ending, winner, loser),
                    (None, result) => message!(game_drawn, result, ending, winner, loser),
                }
            },
        );
        self.output.line(self.look.bold(wrapped(&status.text(self.language()))));
    }

    /// The moves so far, a numbered row for each turn of both sides.
    pub(super) fn show_history(&mut self) {
        let record = &self.game.record;
        let (mut position, mut rows) = (record.start.clone(), Vec::<String>::new());
        for ply in &record.main_line.moves {
            let name =
                ply.mv.map_or("--".into(), |mv| position.write_move(mv, self.language().letters()));
            let number = position.move_number().map_or(rows.len() + 1, |number| number as usize);
            match (position.side_to_move(), rows.last_mut()) {
                (Side::First, _) => rows.push(format!("{number:>3}. {name:<8}")),
                (Side::Second, None) => rows.push(format!("{number:>3}. {:<8}{name}", "...")),
                (Side::Second, Some(row)) => row.push_str(&name),
            }
            position = ply.after(&position);
        }
        if rows.is_empty() {
            return self.tell(&message!(no_moves_yet));
        }
        let columns = rows.chunks(rows.len().div_ceil(LIST_COLUMNS).max(SHORTEST_COLUMN));
        let columns: Vec<_> = columns.map(<[_]>::to_vec).collect();
        self.output.line(side_by_side(&columns, LIST_COLUMN_WIDTH).join("\n"));
    }
}
