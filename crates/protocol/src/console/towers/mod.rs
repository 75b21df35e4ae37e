//! Towers at the console.

mod board;

use std::fmt::Write;

use torre_game::text::quoted;
use torre_game::{Ending, Game, History, Outcome, Side};
use torre_towers::{Cell, IllegalTurn, NotationError, Position, SetupError, Turn, team_number};

use super::Language;
use super::language::tr;
use super::look::{Look, wrapped};
use super::tabletop::{Refusal, Scene, Tabletop};

/// The version of what [`Tabletop::record`] writes.
const RECORD_VERSION: u32 = 1;
const RECORD_TITLE: &str = "towers game";

impl Tabletop for Position {
    fn fresh(&self, _seed: u64) -> Self {
        Self::default()
    }

    fn read_position(&self, text: &str, language: Language) -> Result<(Self, Vec<String>), String> {
        let translate =
            |error: NotationError| language.pick(error.to_string(), notation_in_portuguese(&error));
        Ok((text.parse().map_err(translate)?, Vec::new()))
    }

    fn read_move(&self, text: &str, language: Language) -> Result<Turn, Refusal<Turn>> {
        let typed: Turn = text.replace(['-', ','], " ").parse().map_err(|_| Refusal::NotAMove)?;
        self.check(typed).map_err(|fault| {
            let gap =
                |a: Option<Cell>, b: Option<Cell>| a.zip(b).map(|(a, b)| a.manhattan_distance(b));
            let mut near = self.legal_moves();
            near.sort_by_key(|turn| {
                let (from, build) =
                    (gap(turn.from(), typed.from()), gap(turn.build(), typed.build()));
                (from, turn.to().manhattan_distance(typed.to()), build)
            });
            Refusal::Illegal { reason: reason(fault, language), near }
        })
    }

    fn show_move(&self, turn: Turn, _language: Language) -> String {
        turn.to_string()
    }

    fn draw(&self, scene: &Scene<Turn>) -> Vec<String> {
        board::draw(self, scene)
    }

    fn status(&self, language: Language) -> String {
        let team = team_number(self.side_to_move());
        match self.professor_to_place() {
            Some(name) => {
                tr!(language, "Team {team} places {name}.", "O time {team} posiciona {name}.")
            }
            None => {
                tr!(
                    language,
                    "Team {team} moves and builds. Step onto level 3 to win.",
                    "O time {team} anda e constrói. Vence quem sobe ao nível 3."
                )
            }
        }
    }

    fn how_to_move(&self, language: Language) -> String {
        let central = self.legal_moves().into_iter().max_by_key(|it| it.to().neighbours().count());
        let example = central.map_or_else(|| "c3d4e5".into(), |turn| turn.to_string());
        match self.professor_to_place() {
            Some(_) => tr!(
                language,
                "Type a free cell, such as {example}. Once all four professors are placed, type \
                 three: from, to, and where to build.",
                "Digite uma casa livre, como {example}. Com os quatro professores no tabuleiro, \
                 digite três: origem, destino e onde construir.",
            ),
            None => tr!(
                language,
                "Type three cells: from, to, and where to build, such as {example}.",
                "Digite três casas: origem, destino e onde construir, como {example}.",
            ),
        }
    }

    fn guide(&self, look: Look) -> Vec<String> {
        vec![wrapped(&tr!(
            look.language,
            "Each turn, move one of your two professors to a free neighbouring cell, at most one \
             level up, and then raise a free cell next to it by one level. Level 4 closes a cell. \
             Step onto level 3 to win; a team that cannot move loses.",
            "A cada turno, leve um dos seus dois professores a uma casa vizinha livre, subindo no \
             máximo um nível, e depois eleve em um nível uma casa livre ao lado dele. O nível 4 \
             fecha a casa. Vence quem sobe ao nível 3; perde o time que não pode andar.",
        ))]
    }

    fn needs_guide(&self) -> bool {
        true
    }

    fn side_name(side: Side, language: Language) -> &'static str {
        language.pick(["Team 1", "Team 2"], ["Time 1", "Time 2"])[side.index()]
    }

    fn side_in_sentence(side: Side, language: Language) -> &'static str {
        language.pick(["team 1", "team 2"], ["o time 1", "o time 2"])[side.index()]
    }

    fn verdict(Outcome { winner, ending }: Outcome, language: Language) -> String {
        let side = winner.unwrap_or(Side::First);
        let (score, team, loser) = (score(winner), team_number(side), team_number(!side));
        match ending {
            Ending::Climb => tr!(
                language,
                "{score}: team {team} wins by a climb to level 3.",
                "{score}: o time {team} vence ao subir ao nível 3.",
            ),
            _ => tr!(
                language,
                "{score}: team {team} wins, since team {loser} has no legal turn.",
                "{score}: o time {team} vence, pois o time {loser} não tem jogada.",
            ),
        }
    }

    fn record(history: &History<Self>, [first, second]: [&str; 2]) -> String {
        let result = score(history.outcome().and_then(|outcome| outcome.winner));
        let mut text = format!(
            "{RECORD_TITLE}, version {RECORD_VERSION}\nteam 1: {first}\nteam 2: {second}\n\
             start: {}\nresult: {result}\n",
            history.start()
        );
        for turn in history.moves() {
            let _ = writeln!(text, "{turn}");
        }
        text + "\n"
    }

    fn starts_records(text: &str) -> bool {
        text.trim_start().starts_with(RECORD_TITLE)
    }

    fn records_name(language: Language) -> &'static str {
        language.pick("a file of Towers games", "um arquivo de partidas de Towers")
    }
}

fn score(winner: Option<Side>) -> &'static str {
    winner.map_or("*", |side| ["1-0", "0-1"][side.index()])
}

fn reason(fault: IllegalTurn, language: Language) -> String {
    match fault {
        IllegalTurn::MustPlace => tr!(
            language,
            "Place a professor first: type one cell.",
            "Primeiro posicione um professor: digite uma só casa.",
        ),
        IllegalTurn::MustMove => tr!(
            language,
            "Every professor is placed: type from, to, and where to build.",
            "Os professores já estão no tabuleiro: digite origem, destino e onde construir.",
        ),
        IllegalTurn::NoProfessor(cell) => {
            tr!(language, "You have no professor on {cell}.", "Você não tem professor em {cell}.")
        }
        IllegalTurn::NotAdjacent { from, to } => {
            tr!(
                language,
                "Cell {to} is not next to {from}.",
                "A casa {to} não é vizinha de {from}."
            )
        }
        IllegalTurn::Occupied(cell) => {
            tr!(language, "A professor stands on {cell}.", "Há um professor em {cell}.")
        }
        IllegalTurn::Dome(cell) => {
            tr!(
                language,
                "Cell {cell} is closed, at level 4.",
                "A casa {cell} está fechada, no nível 4."
            )
        }
        IllegalTurn::TooHigh { from, to } => tr!(
            language,
            "Cell {to} is more than one level above {from}.",
            "A casa {to} está mais de um nível acima de {from}.",
        ),
        IllegalTurn::MustBuild => tr!(
            language,
            "Add a third cell, to build on.",
            "Falta a terceira casa, onde construir.",
        ),
        _ => tr!(language, "The rules do not allow it.", "As regras não permitem."),
    }
}

fn notation_in_portuguese(error: &NotationError) -> String {
    match error {
        NotationError::Cell(text) => format!("{} não é uma casa de a1 a e5", quoted(text)),
        NotationError::Levels(text) => {
            format!("os níveis {} não são cinco linhas de cinco dígitos entre barras", quoted(text))
        }
        NotationError::Team(text) => {
            format!("o time {} não são duas casas (ou -) separadas por vírgula", quoted(text))
        }
        NotationError::TeamToMove(text) => {
            format!("a vez é do time 1 ou 2, e não {}", quoted(text))
        }
        NotationError::Impossible(error) => setup_in_portuguese(*error),
        _ => "escreva os níveis, os dois times e de quem é a vez, como em \
              '00000/00000/00000/00000/00000 c3,c2 b3,c4 1'"
            .into(),
    }
}

fn setup_in_portuguese(error: SetupError) -> String {
    match error {
        SetupError::Level(cell, level) => format!("{cell} tem nível {level}, mas o máximo é 4"),
        SetupError::SharedCell(cell) => format!("há dois professores em {cell}"),
        SetupError::OnDome(name) => format!("{name} está no nível 4"),
        SetupError::PlayAfterWin(name) => format!("{name} está no nível 3: a partida já acabou"),
        SetupError::Missing(name) => format!("{name} não está no tabuleiro, mas já há construções"),
        SetupError::OtherTeamPlaces(name) => {
            format!("{name} não está no tabuleiro, mas a vez é do outro time")
        }
        _ => error.to_string(),
    }
}
