//! What went wrong with a Towers turn, read from the line that refutes it and from the best one.

use torre_game::{Game, History, Line, Score, Side};
use torre_messages::{Message, message};
use torre_towers::{Cell, Position, Professor, Turn, WINNING_LEVEL};

use crate::decline::decline;
use crate::reviewable::logistic;
use crate::{Explanation, Motif, Phase, Reviewable};

/// The score that doubles the odds between people.
const DOUBLING_SCORE: f64 = 200.0;
/// The turns within which a change is plainly the first one's doing.
const SOON: usize = 4;

impl Reviewable for Position {
    const DRAWS_MISTAKES: bool = true;
    /// One idea, such as a cap, can be carried out from several cells.
    const MOST_ANSWERS: usize = 4;

    fn chances(&self, score: Score) -> f64 {
        logistic(score, DOUBLING_SCORE)
    }

    fn phase(&self) -> Option<Phase> {
        Some(if self.board().at_least(WINNING_LEVEL).any() {
            Phase::Endgame
        } else if self.board().at_least(2).any() {
            Phase::Middlegame
        } else {
            Phase::Opening
        })
    }

    fn explain(game: &History<Self>, played: &Line<Turn>, best: &Line<Turn>) -> Explanation {
        let start = *game.current();
        let case = Case { start, us: start.side_to_move(), played, best };
        if case.win(best, case.us) == Some(1) {
            let cell = best.moves[0].to();
            let is_climb = matches!(best.moves[0], Turn::Climb { .. });
            let reason = if is_climb {
                message!(misses_climb, level = WINNING_LEVEL, cell)
            } else {
                message!(misses_win, turns = 1)
            };
            return Explanation::new(reason).missing(Motif::ForcedWin);
        }
        let fault = || {
            (case.climb_allowed())
                .or_else(|| case.walled_in())
                .or_else(|| case.climb_missed())
                .or_else(|| case.stepped_down())
        };
        match (case.win(played, !case.us), case.win(best, case.us)) {
            (Some(turns), _) => match fault() {
                Some(it) if turns == 1 => it,
                Some(it) => {
                    Explanation { reason: message!(and_loses, fault = it.reason, turns), ..it }
                }
                None => Explanation::new(message!(allows_win, turns)),
            }
            .allowing(Motif::ForcedWin),
            (_, Some(turns)) => {
                Explanation::new(message!(misses_win, turns)).missing(Motif::ForcedWin)
            }
            _ => fault()
                .or_else(|| case.room_lost())
                .unwrap_or_else(|| Explanation::new(decline(&start, played, best))),
        }
    }
}

/// A bad turn and the better one.
struct Case<'a> {
    start: Position,
    us: Side,
    played: &'a Line<Turn>,
    best: &'a Line<Turn>,
}

/// A step up.
#[derive(Clone, Copy)]
struct Ascent {
    ply: usize,
    cell: Cell,
    level: u8,
}

impl Case<'_> {
    /// The position after so many `plies` of `line`, or at its end.
    fn at(&self, line: &Line<Turn>, plies: usize) -> Position {
        line.moves.iter().take(plies).fold(self.start, |position, &turn| position.after(turn))
    }

    /// In how many of its turns `team` wins, if the score says so and the line shows it.
    fn win(&self, line: &Line<Turn>, team: Side) -> Option<usize> {
        let score = if team == self.us { line.score } else { -line.score };
        let turns = (usize::from(team != self.us)..line.moves.len()).step_by(2).len();
        let winner = self.at(line, usize::MAX).outcome(&[])?.winner;
        (winner == Some(team) && score == Score::Mate(turns as i32)).then_some(turns)
    }

    /// The first of the highest steps up that `team` makes soon in `line`.
    fn ascent(&self, line: &Line<Turn>, team: Side) -> Option<Ascent> {
        let at = |(ply, turn): (usize, &Turn)| {
            let (position, cell) = (self.at(line, ply), turn.to());
            let level = position.level(cell);
            (position.side_to_move() == team && position.level(turn.from()?) < level)
                .then_some(Ascent { ply, cell, level })
        };
        line.moves.iter().enumerate().take(SOON).rev().filter_map(at).max_by_key(|it| it.level)
    }

    /// The ascent of `team` in `line`, if it is higher than its ascent in `other`.
    fn better_ascent(&self, line: &Line<Turn>, other: &Line<Turn>, team: Side) -> Option<Ascent> {
        let usual = self.ascent(other, team).map(|it| it.level);
        self.ascent(line, team).filter(|it| Some(it.level) > usual)
    }

    fn climb_allowed(&self) -> Option<Explanation> {
        let Ascent { ply, cell, level } = self.better_ascent(self.played, self.best, !self.us)?;
        // A climb that stays below us explains little.
        if level < height(&self.at(self.played, 1), self.us) {
            return None;
        }
        let builds = |line: &Line<Turn>| ply == 1 && line.moves[0].build() == Some(cell);
        let said = |reason: Message| Explanation::new(reason).allowing(Motif::Climb);
        Some(if builds(self.played) {
            said(message!(builds_step, cell, level))
        } else if builds(self.best) {
            said(message!(fails_to_cap, cell, level)).missing(Motif::Cap)
        } else {
            said(message!(allows_climb, cell, level))
        })
    }

    fn climb_missed(&self) -> Option<Explanation> {
        let Ascent { level, cell, .. } = self.better_ascent(self.best, self.played, self.us)?;
        Some(Explanation::new(message!(misses_climb, level, cell)).missing(Motif::Climb))
    }

    fn walled_in(&self) -> Option<Explanation> {
        let newly_stuck = |line, other, plies, team| {
            let position = self.at(line, plies);
            Professor::of(team).into_iter().find_map(|name| {
                let was_free =
                    [self.start, self.at(other, 2)].iter().all(|it| exits(it, name) > Some(0));
                position.cell_of(name).filter(|_| was_free && exits(&position, name) == Some(0))
            })
        };
        let own = |plies| newly_stuck(self.played, self.best, plies, self.us);
        let allowed = own(2).map(|cell| {
            if own(1) == Some(cell) {
                message!(walls_in, cell)
            } else {
                message!(allows_wall, cell)
            }
        });
        allowed.map(|reason| Explanation::new(reason).allowing(Motif::ShutIn)).or_else(|| {
            let cell = newly_stuck(self.best, self.played, 1, !self.us)?;
            Some(Explanation::new(message!(misses_wall, cell)).missing(Motif::ShutIn))
        })
    }

    fn stepped_down(&self) -> Option<Explanation> {
        let drop = |turn: Turn| {
            let [from, to] = [turn.from()?, turn.to()].map(|cell| self.start.level(cell));
            (to < from).then(|| message!(steps_down, from, to))
        };
        drop(self.played.moves[0])
            .filter(|_| drop(self.best.moves[0]).is_none())
            .map(Explanation::new)
    }

    /// A professor is left with at most half of the cells that it had, and that the best line leaves.
    fn room_lost(&self) -> Option<Explanation> {
        let after = self.at(self.played, 2);
        Professor::of(self.us).into_iter().find_map(|name| {
            let (count, cell) = (exits(&after, name)?, after.cell_of(name)?);
            let usual = exits(&self.start, name).min(exits(&self.at(self.best, 2), name))?;
            ((1..=3).contains(&count) && 2 * count <= usual)
                .then(|| Explanation::new(message!(cramps, cell, count)).allowing(Motif::ShutIn))
        })
    }
}

/// The level of `team`'s higher professor.
fn height(position: &Position, team: Side) -> u8 {
    position.team(team).into_iter().map(|cell| position.level(cell)).max().unwrap_or(0)
}

/// How many cells `professor` can step to, once placed.
fn exits(position: &Position, professor: Professor) -> Option<u32> {
    Some(position.board().destinations(position.cell_of(professor)?).count())
}
