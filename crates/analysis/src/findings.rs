//! Reviews and puzzles in the form that is stored.

use serde::{Deserialize, Serialize};
use torre_game::{Game, Line, Record, Score};

use crate::lines::Lines;
use crate::{Puzzle, Review, Reviewable};

/// What the searches of a review found, to keep and [`Review::restore`] from. Marks and words are
/// not in it, so it serves every language, and gains from later versions' explanations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    start: String,
    moves: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Finding {
    /// None for a null move.
    played: Option<StoredLine>,
    /// None if the move played was best.
    best: Option<StoredLine>,
}

/// A score, and moves as programs write them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredLine(Score, String);

impl StoredLine {
    fn new<G: Game>(position: &G, line: &Line<G::Move>) -> Self {
        Self(line.score, position.line_text(&line.moves).join(" "))
    }

    fn read<G: Game>(&self, position: &G) -> Option<Line<G::Move>> {
        let mut position = position.clone();
        let step = |text| position.parse_move(text).ok().inspect(|&mv| position.play(mv));
        Some(Line::new(self.1.split(' ').map(step).collect::<Option<_>>()?, self.0))
    }
}

impl<G: Reviewable> Review<G> {
    /// All that is needed to have this review again without a search.
    pub fn findings(&self) -> Findings {
        let start = self.moves.first().map_or(&self.end, |first| &first.position).to_string();
        let moves = self.moves.iter().map(|it| Finding {
            played: it.played.as_ref().map(|line| StoredLine::new(&it.position, line)),
            best: (it.played.as_ref() != Some(&it.best))
                .then(|| StoredLine::new(&it.position, &it.best)),
        });
        Findings { start, moves: moves.collect() }
    }

    /// The review of `game` that gave `findings`; none if they are of other moves, or damaged.
    pub fn restore(game: &Record<G>, findings: &Findings) -> Option<Self> {
        let plies = &game.main_line.moves;
        if findings.start != game.start.to_string() || findings.moves.len() != plies.len() {
            return None;
        }
        let (mut position, mut lines) = (game.start.clone(), Vec::new());
        for (ply, found) in plies.iter().zip(&findings.moves) {
            let played = found.played.as_ref().and_then(|line| line.read(&position));
            if played.as_ref().map(|line| line.moves[0]) != ply.mv {
                return None;
            }
            let best = found.best.as_ref().map_or(played.clone(), |line| line.read(&position))?;
            lines.push(Lines { played, best });
            position = ply.after(&position);
        }
        Some(Self::new(game, lines))
    }
}

/// A [`Puzzle`] to keep, and to [`Puzzle::restore`] beside its review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredPuzzle {
    ply: usize,
    answers: Vec<String>,
    solution: StoredLine,
}

impl<G: Reviewable> Puzzle<G> {
    /// The form to keep of this puzzle, which is from `review`.
    pub fn stored(&self, review: &Review<G>) -> StoredPuzzle {
        let position = &review.moves[self.ply].position;
        let answers = self.answers.iter().map(|&mv| position.move_text(mv)).collect();
        StoredPuzzle { ply: self.ply, answers, solution: StoredLine::new(position, &self.solution) }
    }

    /// The puzzle that was `stored`; none if its moves do not fit `review`.
    pub fn restore(review: &Review<G>, stored: &StoredPuzzle) -> Option<Self> {
        let position = &review.moves.get(stored.ply)?.position;
        let answers =
            stored.answers.iter().map(|it| position.parse_move(it).ok()).collect::<Option<_>>()?;
        Some(Self { ply: stored.ply, answers, solution: stored.solution.read(position)? })
    }
}
