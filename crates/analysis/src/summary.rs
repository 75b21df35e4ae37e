//! A review as text for people.

use std::fmt::Write;

use torre_game::{Line, Score, Side};
use torre_games::look::{Look, Scene};
use torre_messages::{Language, tr};

use crate::{Judgement, Motif, Review, Reviewable, ReviewedMove};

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
    /// The players and the opening; each bad move with its reason, its refutation and a better line;
    /// each side's accuracy, and the move that decided the game.
    pub fn summary(&self, language: Language) -> String {
        let heading = [Some(self.title(language)), self.opening_line(language)];
        let faults = (0..self.moves.len()).filter_map(|ply| self.fault(ply, language));
        let lessons = Side::ALL.map(|side| self.lessons(side, language));
        let sections: [String; 4] = [
            heading.into_iter().flatten().map(|line| line + "\n").collect(),
            faults.collect(),
            self.table(language),
            (self.turning_point_line(language).into_iter().chain(lessons.into_iter().flatten()))
                .fold(String::new(), |text, line| text + "  " + &line + "\n"),
        ];
        sections.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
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

    /// The ply of the mistake after which its side was losing, and stayed so to the end.
    pub fn turning_point(&self) -> Option<usize> {
        const LOSING: f64 = 0.35;
        let curve = self.curve();
        let loser = if *curve.last()? < 0.5 { Side::First } else { Side::Second };
        let is_losing =
            |&share: &f64| if loser == Side::First { share < LOSING } else { share > 1.0 - LOSING };
        let ply = curve.iter().rposition(|share| !is_losing(share))?;
        self.moves
            .get(ply)
            .filter(|it| it.is_error() && it.position.side_to_move() == loser)
            .map(|_| ply)
    }

    /// The one of `plies` whose move lost the most.
    pub(crate) fn costliest(&self, plies: impl Iterator<Item = usize>) -> Option<usize> {
        plies.max_by(|&a, &b| self.moves[a].loss().total_cmp(&self.moves[b].loss()))
    }

    /// `12... Nf6?`
    pub(crate) fn marked(&self, ply: usize, language: Language) -> String {
        let mark = self.moves[ply].judgement.and_then(Judgement::glyph).map_or("", |it| it.0);
        self.numbered(ply, &[self.moves[ply].notation(language) + mark])
    }

    /// `12... Nf6 13. e5`, for `moves` that start at `ply`.
    pub(crate) fn numbered_line(
        &self,
        ply: usize,
        moves: &[G::Move],
        language: Language,
    ) -> String {
        self.numbered(ply, &self.moves[ply].position.write_line(moves, language.letters()))
    }

    fn opening_line(&self, language: Language) -> Option<String> {
        let name = self.opening.map(|it| format!("{} {}", it.eco, it.name))?;
        Some(match self.first_out_of_book() {
            Some(ply) => tr!(language, opening_left, name, mv = self.marked(ply, language)),
            None => name,
        })
    }

    fn turning_point_line(&self, language: Language) -> Option<String> {
        let ply = self.turning_point()?;
        let (after, loss) = (self.moves[ply].chances(), self.moves[ply].loss());
        let [before, after] = [after + loss, after].map(|share| (100.0 * share).round());
        let side = G::side_in_sentence(self.moves[ply].position.side_to_move());
        Some(tr!(language, turning_point, mv = self.marked(ply, language), side, before, after))
    }

    /// What `side`'s mistakes allowed and missed, with counts.
    fn lessons(&self, side: Side, language: Language) -> Option<String> {
        let tally = |of: fn(&ReviewedMove<G>) -> &Vec<Motif>| {
            let errors = self.plies_of(side).map(|ply| &self.moves[ply]).filter(|it| it.is_error());
            let mut motifs: Vec<_> = errors.flat_map(of).collect();
            motifs.sort();
            let counted = |alike: &[&Motif]| {
                tr!(
                    language,
                    motif_count,
                    motif = alike[0].name(language).to_lowercase(),
                    count = alike.len()
                )
            };
            Some(motifs.chunk_by(PartialEq::eq).map(counted).collect::<Vec<_>>().join(", "))
                .filter(|it| !it.is_empty())
        };
        let allowed = tally(|it| &it.allowed).map(|motifs| tr!(language, tally_allowed, motifs));
        let missed = tally(|it| &it.missed).map(|motifs| tr!(language, tally_missed, motifs));
        let parts: Vec<_> = allowed.into_iter().chain(missed).collect();
        (!parts.is_empty())
            .then(|| format!("{}. {}", G::side_name(side).text(language), parts.join(" ")))
    }

    fn fault(&self, ply: usize, language: Language) -> Option<String> {
        let reviewed = &self.moves[ply];
        let (verdict, played, best) =
            (reviewed.verdict(language)?, reviewed.line(), &reviewed.best);
        let score = |line: &Line<G::Move>| language.decimal(reviewed.for_first_side(line.score));
        let moves = |line: &Line<G::Move>| self.numbered_line(ply, &line.moves, language);
        let mut text =
            format!("  {:<16}{:>7}  {verdict}\n", self.marked(ply, language), score(played));
        if played.moves.len() > 1 {
            let _ = writeln!(text, "{:25}  {}: {}", "", tr!(language, refutation), moves(played));
        }
        let _ = writeln!(text, "{:>25}  {}: {}", score(best), tr!(language, better), moves(best));
        if let Some(difficulty) = self.difficulty(ply) {
            let _ = writeln!(text, "{:25}  {}", "", difficulty.describe().text(language));
        }
        if G::DRAWS_MISTAKES && reviewed.is_error() {
            let scene = Scene {
                look: Look { language, ..Look::default() },
                last_move: ply
                    .checked_sub(1)
                    .and_then(|it| Some(self.moves[it].played.as_ref()?.moves[0])),
                viewer: Side::First,
                captions: &[
                    tr!(language, before_move, mv = self.marked(ply, language)),
                    String::new(),
                ],
            };
            for line in reviewed.position.draw(&scene) {
                let _ = writeln!(text, "  {}", line.trim_end());
            }
            let _ = writeln!(text, "     {}\n", reviewed.position);
        }
        Some(text)
    }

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
