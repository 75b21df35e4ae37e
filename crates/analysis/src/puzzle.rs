//! Mistakes as positions to solve: puzzles for a person, and suites for a program.

use torre_game::{Game, History, Line, Record, Score, Signals};
use torre_messages::Language;

use crate::examiner::Examiner;
use crate::lines::Lines;
use crate::{AnalysisError, Judgement, Review, Reviewable, ReviewedMove, Reviewer};

/// The most moves that a puzzle may have for answers if all of them force a win.
const MOST_WINS: usize = 4;
/// The most good moves that a suite lists. With more, it names only the move to avoid.
const MOST_LISTED: usize = 16;
/// The least chances that a puzzle's answer must leave. Nobody learns from losing more slowly.
const LEAST_CHANCES: f64 = 0.3;
/// The tags that say which game a puzzle is from.
const SOURCE_TAGS: [&str; 4] = ["Event", "Site", "Date", "Round"];

/// Who is to solve a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    /// A person: the answer is clear, and every other move is a mistake.
    Person,
    /// A program: any move that is no mistake is an answer.
    Program,
}

/// The position before a mistake.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puzzle<G: Game> {
    /// The ply of the mistake in its game, from 0.
    pub ply: usize,
    /// The moves that solve it, the best first; none if they are too many to list.
    pub answers: Vec<G::Move>,
    /// The best line.
    pub solution: Line<G::Move>,
}

impl<G: Reviewable> Reviewer<G> {
    /// The mistake at `ply` of `review` as a puzzle; none if it makes no fair one for `solver`.
    ///
    /// # Errors
    /// If `signals` stop the search, or there is no memory for another engine.
    pub fn puzzle(
        &self,
        review: &Review<G>,
        ply: usize,
        solver: Solver,
        signals: &Signals,
    ) -> Result<Option<Puzzle<G>>, AnalysisError> {
        let Some(reviewed) = review.moves.get(ply).filter(|it| it.is_error()) else {
            return Ok(None);
        };
        self.with_examiner(signals, |examiner| examiner.puzzle(reviewed, ply, solver))
    }

    /// The verdict on `mv` as an answer to the puzzle at `position`. Any move that is not bad
    /// beside the puzzle's `solution` solves it.
    ///
    /// # Errors
    /// As for [`Reviewer::puzzle`].
    pub fn try_answer(
        &self,
        position: &G,
        solution: &Line<G::Move>,
        mv: G::Move,
        signals: &Signals,
    ) -> Result<ReviewedMove<G>, AnalysisError> {
        let mut game = History::new(position.clone());
        let played =
            self.with_examiner(signals, |it| it.line_of(&mut game, mv, it.limits, None))?;
        let lines = Lines::of_move(played, solution.clone()).shown(&game);
        Ok(ReviewedMove::new(&game, lines, false))
    }
}

impl<G: Reviewable> Examiner<'_, G> {
    /// Takes the best of the moves that are left, until that is too bad to be an answer.
    fn puzzle(
        &mut self,
        reviewed: &ReviewedMove<G>,
        ply: usize,
        solver: Solver,
    ) -> Result<Option<Puzzle<G>>, AnalysisError> {
        // Whoever solves it is not told the game's earlier positions.
        let (position, game) = (&reviewed.position, History::new(reviewed.position.clone()));
        let best = self.best(&game, self.limits, &[])?;
        let solution = Lines { played: None, best }.shown(&game).best;
        let (worst, most) = match (solver, solution.score) {
            (Solver::Program, _) => (Judgement::Inaccuracy, MOST_LISTED),
            (Solver::Person, Score::Mate(1..)) => (Judgement::Good, MOST_WINS),
            (Solver::Person, _) => (Judgement::Good, G::MOST_ANSWERS),
        };
        if solver == Solver::Person && position.chances(solution.score) < LEAST_CHANCES {
            return Ok(None);
        }
        let (mut answers, mut others) = (vec![solution.moves[0]], position.legal_moves());
        let runner_up = loop {
            others.retain(|mv| !answers.contains(mv));
            if answers.contains(&reviewed.line().moves[0]) {
                return Ok(None);
            } else if answers.len() > most {
                answers.clear();
                break Judgement::Good;
            }
            let next = self.best(&game, self.limits, &others)?;
            match Judgement::of(position, next.score, solution.score) {
                judgement if judgement > worst => break judgement,
                _ => answers.push(next.moves[0]),
            }
        };
        let is_clear = runner_up >= Judgement::Mistake && answers.contains(&reviewed.best.moves[0]);
        Ok((is_clear || solver == Solver::Program).then_some(Puzzle { ply, answers, solution }))
    }
}

impl<G: Reviewable> Puzzle<G> {
    /// A line of a suite, with the answers as `bm` and the mistake as `am`. `review` is that of the
    /// game with this `number`.
    pub fn suite_line(&self, review: &Review<G>, number: u64) -> String {
        let reviewed = &review.moves[self.ply];
        let written = |&mv: &G::Move| reviewed.position.write_move(mv, Language::ENGLISH.letters());
        let answers: Vec<_> = self.answers.iter().map(written).collect();
        let best =
            if answers.is_empty() { String::new() } else { format!(" bm {};", answers.join(" ")) };
        format!(
            "{}{best} am {}; id \"game {number}, move {}\"; c0 \"{PUZZLE_MARK}\";\n",
            reviewed.position.problem_text(),
            reviewed.notation(Language::ENGLISH),
            review.move_number(self.ply),
        )
    }

    /// A game that starts at the puzzle: the solution, with the other answers and the mistake as
    /// variations.
    pub fn record(&self, review: &Review<G>, language: Language) -> Record<G> {
        let reviewed = &review.moves[self.ply];
        let mut record = Record::new(reviewed.position.clone());
        for name in SOURCE_TAGS.into_iter().chain(G::PLAYER_TAGS) {
            review.tags.known(name).into_iter().for_each(|value| record.tags.set(name, value));
        }
        record.tags.set("Annotator", PUZZLE_MARK);
        // A trainer asks for every move of the main line, and only the first is known to be forced.
        let is_forced = matches!(self.solution.score, Score::Mate(1..));
        let (asked, rest) =
            self.solution.moves.split_at(if is_forced { self.solution.moves.len() } else { 1 });
        record.main_line = asked.iter().copied().collect();
        let first = &mut record.main_line.moves[0];
        if !rest.is_empty() {
            first.comments.push(review.numbered_line(self.ply, &self.solution.moves, language));
        }
        first.variations.extend(self.answers.iter().skip(1).map(|&mv| [mv].into_iter().collect()));
        let mut mistake: torre_game::Variation<_> = reviewed.line().moves.iter().copied().collect();
        mistake.moves[0].nags.extend(reviewed.judgement.and_then(Judgement::glyph).map(|it| it.1));
        mistake.moves[0].comments.extend(reviewed.verdict(language));
        first.variations.push(mistake);
        record
    }
}

/// What every exported puzzle says of itself, so that a file of them can be told from any other.
pub const PUZZLE_MARK: &str = "Torre practice";
