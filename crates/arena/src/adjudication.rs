//! Ending a game early when both players agree on how it stands.

use std::fmt;
use std::str::FromStr;

use torre_game::text::quoted;
use torre_game::{GameEnd, GameResult, Score, Side, Termination};

use crate::ArenaError;

/// `SCORE,MOVES`: a game is won once both players have seen one side ahead by at least `SCORE`
/// hundredths for `MOVES` moves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResignRule {
    score: u32,
    moves: u32,
}

/// `SCORE,MOVES[,AFTER]`: a game is drawn once both players' scores have stayed within `SCORE`
/// hundredths of level for `MOVES` moves each, but not before each has made `AFTER` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    score: u32,
    moves: u32,
    after: u32,
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

fn refusal(text: &str, expected: &str) -> ArenaError {
    ArenaError::Usage(format!("expected {expected}, not {}", quoted(text)))
}

impl FromStr for ResignRule {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        match numbers(text).as_deref() {
            Some(&[score @ (1..), moves @ (1..)]) => Ok(Self { score, moves }),
            _ => Err(refusal(text, "SCORE,MOVES above 0, such as 600,3")),
        }
    }
}

impl FromStr for DrawRule {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        const USUAL_AFTER: u32 = 34;
        match numbers(text).as_deref() {
            Some(&[score, moves @ (1..)]) => Ok(Self { score, moves, after: USUAL_AFTER }),
            Some(&[score, moves @ (1..), after]) => Ok(Self { score, moves, after }),
            _ => Err(refusal(text, "SCORE,MOVES or SCORE,MOVES,AFTER, such as 10,8,34")),
        }
    }
}

impl fmt::Display for ResignRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.score, self.moves)
    }
}

impl fmt::Display for DrawRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.score, self.moves, self.after)
    }
}

/// Follows the scores of one game.
#[derive(Debug, Default)]
pub(crate) struct Adjudicator {
    resign: Option<ResignRule>,
    draw: Option<DrawRule>,
    plies: u32,
    /// For how many plies running each side has been seen winning.
    winning: [u32; 2],
    level: u32,
}

impl Adjudicator {
    pub(crate) fn new(resign: Option<ResignRule>, draw: Option<DrawRule>) -> Self {
        Self { resign, draw, ..Self::default() }
    }

    /// Notes the score that `mover` gave with its move. No score breaks every run.
    pub(crate) fn note(&mut self, mover: Side, score: Option<Score>) {
        let lead = score.map(|score| match score {
            Score::Centi(value) => i64::from(value),
            Score::Mate(1..) => i64::MAX,
            Score::Mate(_) => -i64::MAX,
        });
        let extend = |run: &mut u32, holds: bool| *run = if holds { *run + 1 } else { 0 };
        self.plies += 1;
        if let Some(rule) = self.resign {
            let least = i64::from(rule.score);
            extend(&mut self.winning[mover.index()], lead.is_some_and(|lead| lead >= least));
            extend(&mut self.winning[(!mover).index()], lead.is_some_and(|lead| lead <= -least));
        }
        if let Some(rule) = self.draw {
            extend(&mut self.level, lead.is_some_and(|lead| lead.abs() <= rule.score.into()));
        }
    }

    /// The winner and the reason, once a rule is met.
    pub(crate) fn end(&self) -> Option<GameEnd> {
        let has_won = |side: &Side| {
            self.resign.is_some_and(|rule| self.winning[side.index()] / 2 >= rule.moves)
        };
        if let Some(winner) = Side::ALL.into_iter().find(has_won) {
            return Some(adjudicated(GameResult::won_by(Some(winner))));
        }
        let is_drawn =
            |rule: DrawRule| self.level / 2 >= rule.moves && self.plies / 2 >= rule.after;
        self.draw.is_some_and(is_drawn).then(|| adjudicated(GameResult::Draw))
    }
}

pub(crate) fn adjudicated(result: GameResult) -> GameEnd {
    let winner = result.winner();
    let termination =
        if winner.is_some() { Termination::AdjudicatedWin } else { Termination::AdjudicatedDraw };
    GameEnd { winner, termination }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn end(scores: &[Option<i32>]) -> Option<GameEnd> {
        let mut judge = Adjudicator::new("500,2".parse().ok(), "10,1,2".parse().ok());
        for (score, &mover) in scores.iter().zip(Side::ALL.iter().cycle()) {
            assert_eq!(judge.end(), None);
            judge.note(mover, score.map(Score::Centi));
        }
        judge.end()
    }

    #[test]
    fn a_win_needs_both_players_to_agree_without_a_break() {
        let win =
            Some(GameEnd { winner: Some(Side::Second), termination: Termination::AdjudicatedWin });
        assert_eq!(end(&[-500, 600, -700, 800].map(Some)), win);
        assert_eq!(end(&[900; 8].map(Some)), None);
        assert_eq!(end(&[Some(-500), Some(600), None, Some(800), Some(-900)]), None);
    }

    #[test]
    fn a_draw_waits_for_its_move_number() {
        assert_eq!(
            end(&[0, 10, -10, 0].map(Some)),
            Some(GameEnd { winner: None, termination: Termination::AdjudicatedDraw })
        );
        assert_eq!(end(&[0, 0, 11, 0].map(Some)), None);
    }
}
