//! What went wrong with a Towers turn, read from the line that refutes it and from the best one.

use torre_game::{Game, Line, Score, Side};
use torre_messages::{Message, message};
use torre_towers::{Cell, Cells, Position, Professor, Turn, WINNING_LEVEL};

use crate::decline::decline;
use crate::{Explanation, Motif};

/// The turns within which a change is plainly the first one's doing.
const SOON: usize = 4;

/// A bad turn and the better one.
pub(super) struct Case<'a> {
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

impl<'a> Case<'a> {
    pub(super) fn new(start: Position, played: &'a Line<Turn>, best: &'a Line<Turn>) -> Self {
        Self { start, us: start.side_to_move(), played, best }
    }

    /// The weightiest thing that the lines show.
    pub(super) fn explain(&self) -> Explanation {
        (self.win_at_stake())
            .or_else(|| self.climb_allowed(SOON))
            .or_else(|| self.walled_in())
            .or_else(|| self.climb_missed(SOON))
            .or_else(|| self.stepped_down())
            .or_else(|| self.climb_allowed(usize::MAX))
            .or_else(|| self.climb_missed(usize::MAX))
            .or_else(|| self.step_spoilt())
            .or_else(|| self.room_lost())
            .or_else(|| self.wrong_build())
            .or_else(|| self.centre_given_up())
            .unwrap_or_else(|| Explanation::new(decline(&self.start, self.played, self.best)))
    }

    /// The position after so many `plies` of `line`, or at its end.
    fn at(&self, line: &Line<Turn>, plies: usize) -> Position {
        line.moves.iter().take(plies).fold(self.start, |position, &turn| position.after(turn))
    }

    fn win_at_stake(&self) -> Option<Explanation> {
        let (allowed, missed) = (self.win(self.played, !self.us), self.win(self.best, self.us));
        let mut explanation = match (allowed, missed, self.best.moves[0]) {
            (_, Some(1), Turn::Climb { to: cell, .. }) => {
                Explanation::new(message!(misses_climb, level = WINNING_LEVEL, cell))
            }
            (None, Some(turns), _) | (_, Some(turns @ 1), _) => {
                Explanation::new(message!(misses_win, turns))
            }
            (Some(turns), ..) => self.loss(turns),
            (None, None, _) => return None,
        };
        explanation.allowed.extend(allowed.map(|_| Motif::ForcedWin));
        explanation.missed.extend(missed.map(|_| Motif::ForcedWin));
        Some(explanation)
    }

    /// How the opponent wins in so many `turns`.
    fn loss(&self, turns: usize) -> Explanation {
        let (start, end) =
            (self.climb_allowed(SOON), self.played.moves[self.played.moves.len() - 1]);
        match (start, end) {
            (Some(it), Turn::Climb { .. }) if self.played.moves.len() <= SOON => it,
            (Some(it), Turn::Climb { .. }) => {
                Explanation { reason: message!(and_loses, fault = it.reason, turns), ..it }
            }
            (None, Turn::Climb { to: cell, .. }) => {
                Explanation::new(message!(by_climbing, win = message!(allows_win, turns), cell))
            }
            _ => Explanation::new(message!(by_walling, win = message!(allows_win, turns)))
                .allowing(Motif::ShutIn),
        }
    }

    /// In how many of its turns `team` wins, if the score says so and the line shows it.
    fn win(&self, line: &Line<Turn>, team: Side) -> Option<usize> {
        let score = if team == self.us { line.score } else { -line.score };
        let turns = (usize::from(team != self.us)..line.moves.len()).step_by(2).len();
        let winner = self.at(line, usize::MAX).outcome(&[])?.winner;
        (winner == Some(team) && score == Score::Mate(turns as i32)).then_some(turns)
    }

    /// The first of the highest steps up that `team` makes in the first `plies` of `line`.
    fn ascent(&self, line: &Line<Turn>, team: Side, plies: usize) -> Option<Ascent> {
        let at = |(ply, turn): (usize, &Turn)| {
            let (position, cell) = (self.at(line, ply), turn.to());
            let level = position.level(cell);
            (position.side_to_move() == team && position.level(turn.from()?) < level)
                .then_some(Ascent { ply, cell, level })
        };
        line.moves.iter().enumerate().take(plies).rev().filter_map(at).max_by_key(|it| it.level)
    }

    /// The ascent of `team` in `line`, if it is higher than its ascent in `other`. One far down the
    /// line counts only if it takes the team higher than it was.
    fn better_ascent(
        &self,
        [line, other]: [&Line<Turn>; 2],
        team: Side,
        plies: usize,
    ) -> Option<Ascent> {
        let usual = self.ascent(other, team, plies).map(|it| it.level);
        let is_telling = |it: &Ascent| it.ply < SOON || it.level > height(&self.start, team);
        self.ascent(line, team, plies).filter(|it| Some(it.level) > usual && is_telling(it))
    }

    fn climb_allowed(&self, plies: usize) -> Option<Explanation> {
        let Ascent { ply, cell, level } =
            self.better_ascent([self.played, self.best], !self.us, plies)?;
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

    fn climb_missed(&self, plies: usize) -> Option<Explanation> {
        let Ascent { level, cell, .. } =
            self.better_ascent([self.best, self.played], self.us, plies)?;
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

    /// A build that puts a step up out of reach: the reply's, or the one that the best turn had.
    fn step_spoilt(&self) -> Option<Explanation> {
        let spoils = |line: &Line<Turn>, ply: usize, team: Side| {
            let is_step = |plies, cell| steps_up(&self.at(line, plies), team).contains(cell);
            line.moves
                .get(ply)?
                .build()
                .filter(|&cell| is_step(ply, cell) && !is_step(ply + 1, cell))
        };
        if let Some(cell) =
            spoils(self.played, 1, self.us).filter(|_| spoils(self.best, 1, self.us).is_none())
        {
            return Some(Explanation::new(message!(allows_cap, cell)).allowing(Motif::Cap));
        }
        let is_left = |&cell: &Cell| steps_up(&self.at(self.played, 1), !self.us).contains(cell);
        let cell = spoils(self.best, 0, !self.us).filter(is_left)?;
        Some(Explanation::new(message!(leaves_step, cell)).missing(Motif::Cap))
    }

    fn wrong_build(&self) -> Option<Explanation> {
        let [played, best] = [self.played, self.best].map(|line| line.moves[0]);
        let (built, better) = (played.build()?, best.build()?);
        ((played.from(), played.to()) == (best.from(), best.to()))
            .then(|| Explanation::new(message!(wrong_build, built, better)))
    }

    fn centre_given_up(&self) -> Option<Explanation> {
        let holds = |line, team| self.at(line, 2).team(team).contains(Cell::CENTRE);
        let is_on_edge = |line: &Line<Turn>| line.moves[0].to().neighbours().count() < 8;
        let is_taken = holds(self.played, !self.us) && !holds(self.best, !self.us);
        if is_taken && !self.start.team(!self.us).contains(Cell::CENTRE) {
            return Some(Explanation::new(message!(gives_centre)));
        }
        let [cell, better] = [self.played, self.best].map(|line| line.moves[0].to());
        (is_on_edge(self.played) && !is_on_edge(self.best))
            .then(|| Explanation::new(message!(goes_to_edge, cell, better)))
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

/// The cells on which `team` could stand higher than it does.
fn steps_up(position: &Position, team: Side) -> Cells {
    let board = position.board();
    let reach =
        position.team(team).into_iter().fold(Cells::NONE, |all, it| all | board.destinations(it));
    reach & board.exactly(height(position, team) + 1)
}
