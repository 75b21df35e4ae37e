//! Towers in the app, and studies as the records that the console saves.

use torre_analysis::{Review, Reviewable, Transcript};
use torre_game::text::quoted;
use torre_game::{Game, History};
use torre_towers::{Position, Turn};

use super::{GameName, Lang, Move, Setup, Shown, Verdict, replay};
use crate::app::study::Study;
use crate::app::{Code, Refusal, Result};

/// How a record starts, before its version.
pub(in crate::app) const RECORD_HEADING: &str = "towers game, version ";
const RECORD_VERSION: &str = "1";

impl Shown for Position {
    fn from_setup(setup: &Setup) -> Result<Self> {
        setup
            .position
            .as_deref()
            .map_or(Ok(Self::default()), str::parse)
            .map_err(Refusal::unreadable)
    }

    fn to_setup(&self, _pieces: Option<&str>) -> Setup {
        Setup { game: GameName::Towers, position: Some(self.to_string()), ..Setup::default() }
    }

    fn describe(&self, turn: Turn) -> Move {
        let cells = [turn.from(), Some(turn.to()), turn.build()].into_iter().flatten();
        let squares = cells.map(|cell| cell.to_string()).collect();
        Move { text: turn.to_string(), san: turn.to_string(), squares, ..Move::default() }
    }

    fn read_move(&self, text: &str, _lang: Lang) -> Result<Turn> {
        let typed = text.replace(['-', ','], " ").parse();
        let typed = typed.map_err(|error| Refusal::new(Code::IllegalMove, error))?;
        self.check(typed).map_err(|fault| {
            Refusal::new(Code::IllegalMove, format!("{typed} is not a legal turn: {fault}"))
        })
    }

    fn transcript(study: &Study) -> Result<Transcript<Self>> {
        Ok(Transcript::new(&study.history()?, study.tags.clone()))
    }

    fn export(study: &Study, _review: Option<(&Review<Self>, Lang)>) -> Result<String> {
        let history: History<Self> = study.history()?;
        let by_the_rules = Verdict::notation(history.outcome().map(Verdict::from).as_ref());
        let tag = |name, unknown| study.tag(name).unwrap_or(unknown).replace(char::is_control, " ");
        let [first, second] = Self::PLAYER_TAGS.map(|name| tag(name, "?"));
        let mut lines = vec![
            format!("{RECORD_HEADING}{RECORD_VERSION}"),
            format!("team 1: {first}"),
            format!("team 2: {second}"),
            format!("start: {}", history.start()),
            format!("result: {}", tag("Result", by_the_rules)),
        ];
        lines.extend(history.start().line_text(history.moves()));
        Ok(lines.join("\n") + "\n\n")
    }
}

/// Reads what follows [`RECORD_HEADING`].
pub(in crate::app) fn study_of_record(record: &str) -> Result<Study> {
    let mut lines = record.lines().map(str::trim).filter(|line| !line.is_empty());
    let version = lines.next().unwrap_or_default();
    if version != RECORD_VERSION {
        let cause = format!("it is in version {}, not {RECORD_VERSION}", quoted(version));
        return Err(Refusal::unreadable(cause));
    }
    let (mut start, mut tags, mut turns) = (Position::default(), Vec::new(), Vec::new());
    for line in lines {
        match line.split_once(':').map(|(name, value)| (name, value.trim().to_owned())) {
            Some(("team 1", name)) => tags.push((Position::PLAYER_TAGS[0].to_owned(), name)),
            Some(("team 2", name)) => tags.push((Position::PLAYER_TAGS[1].to_owned(), name)),
            Some(("result", result)) => tags.push(("Result".to_owned(), result)),
            Some(("start", text)) => start = text.parse().map_err(Refusal::unreadable)?,
            _ => turns.push(line),
        }
    }
    Ok(Study::of(&replay(start, &turns)?, None, tags))
}
