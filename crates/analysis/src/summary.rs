//! A review as text for people.

use std::fmt::Write;

use torre_game::{Score, Side};
use torre_messages::{Language, tr};

use crate::{Judgement, Review, Reviewable, ReviewedMove};

/// The most plies shown of a better line. Its far end is the least sure.
pub(crate) const SHOWN_PLIES: usize = 8;

impl<G: Reviewable> ReviewedMove<G> {
    /// `score`, which is the mover's, as the first side reads it.
    pub(crate) fn for_first_side(&self, score: Score) -> Score {
        if self.position.side_to_move() == Side::First { score } else { -score }
    }

    /// `Blunder: allows mate in 3.`, for a bad move.
    pub(crate) fn verdict(&self, language: Language) -> Option<String> {
        Some(format!(
            "{}: {}.",
            self.judgement?.name(language),
            self.reason.as_ref()?.text(language)
        ))
    }
}

impl<G: Reviewable> Review<G> {
    /// The players, each bad move with its reason and a better line, and each side's accuracy.
    pub fn summary(&self, language: Language) -> String {
        let faults: String =
            (0..self.moves.len()).filter_map(|ply| self.fault(ply, language)).collect();
        let gap = if faults.is_empty() { "" } else { "\n" };
        format!("{}\n\n{faults}{gap}{}", self.title(language), self.table(language))
    }

    /// The players and the result, on one line that holds no control code.
    pub(crate) fn title(&self, language: Language) -> String {
        let tag = |name| self.tags.known(name).filter(|&value| value != "*").map(str::to_owned);
        let [first, second] = Side::ALL.map(|side| {
            tag(G::PLAYER_TAGS[side.index()]).unwrap_or_else(|| G::side_name(side).text(language))
        });
        let title = format!("{first} - {second}  {}", tag("Result").unwrap_or_default());
        title.replace(char::is_control, " ").trim_end().to_owned()
    }

    fn fault(&self, ply: usize, language: Language) -> Option<String> {
        let reviewed = &self.moves[ply];
        let (verdict, (mark, _)) = (reviewed.verdict(language)?, reviewed.judgement?.glyph()?);
        let played = self.numbered(ply, &[reviewed.notation(language) + mark]);
        let [score, best_score] = [reviewed.line(), &reviewed.best]
            .map(|line| language.decimal(reviewed.for_first_side(line.score)));
        let mut line = reviewed.position.write_line(&reviewed.best.moves, language.letters());
        line.truncate(SHOWN_PLIES);
        let better = tr!(language, better);
        Some(format!(
            "  {played:<16}{score:>7}  {verdict}\n{best_score:>25}  {better}: {}\n",
            self.numbered(ply, &line)
        ))
    }

    /// `12... Nf6 13. e5`, for `moves` that start at `ply`.
    fn numbered(&self, ply: usize, moves: &[String]) -> String {
        let first = self.moves[ply].position.side_to_move().index();
        let written = |(mv, turn): (&String, usize)| match (self.move_number(ply) + turn / 2, turn)
        {
            (number, 1) if first == 1 => format!("{number}... {mv}"),
            (number, _) if turn % 2 == 0 => format!("{number}. {mv}"),
            _ => mv.clone(),
        };
        moves.iter().zip(first..).map(written).collect::<Vec<_>>().join(" ")
    }

    fn table(&self, language: Language) -> String {
        let mut table = String::new();
        let mut row = |name: &str, cell: &dyn Fn(Side) -> String| {
            let _ =
                writeln!(table, "  {name:<14}{:>9}{:>9}", cell(Side::First), cell(Side::Second));
        };
        row("", &|side| G::side_name(side).text(language));
        row(&tr!(language, accuracy), &|side| {
            self.accuracy(side)
                .map_or("-".to_owned(), |share| language.decimal(format!("{share:.1}%")))
        });
        for judgement in Judgement::ALL {
            row(&judgement.name(language), &|side| self.count(side, judgement).to_string());
        }
        table
    }
}
