//! Random games of Towers.

use torre_cpu::{CpuPath, Isa, IsaTask};
use torre_game::{Game, Side};
use torre_towers::{Position, Turn, WINNING_LEVEL};

use super::playout::{Dice, Playouts, Sampled};
use super::tree::Guided;

/// The score of a game that has been won.
const WIN: i32 = 50;

impl Sampled for Position {
    fn playouts(&self) -> Box<dyn Playouts<Self>> {
        struct Build;
        impl IsaTask for Build {
            type Output = Box<dyn Playouts<Position>>;

            fn run<I: Isa>(self, isa: I) -> Self::Output {
                Box::new(TowersPlayouts(isa))
            }
        }
        CpuPath::detect().dispatch(Build)
    }
}

struct TowersPlayouts<I>(I);

impl<I: Isa> Playouts<Position> for TowersPlayouts<I> {
    fn sample(
        &self,
        from: &Position,
        turn: Turn,
        plies: u32,
        dice: &mut Dice,
        scores: &mut [i32],
    ) -> u64 {
        let (start, team) = (from.after(turn), from.side_to_move());
        self.0.run(
            #[inline(always)]
            || {
                let mut played = 0;
                for result in scores {
                    let mut position = start;
                    for _ in 0..plies {
                        let Some(turn) = random_turn(&position, dice) else { break };
                        position.play(turn);
                        played += 1;
                    }
                    *result = score(&position, team);
                }
                played
            },
        )
    }
}

/// A winning climb, or else any turn. None when the game is over.
#[inline(always)]
fn random_turn(position: &Position, dice: &mut Dice) -> Option<Turn> {
    match position.winning_climb() {
        None => position.nth_turn(dice.below(position.count_turns())),
        climb => climb,
    }
}

#[inline(always)]
fn score(position: &Position, team: Side) -> i32 {
    match position.outcome(&[]) {
        Some(outcome) if outcome.winner == Some(team) => WIN,
        Some(_) => -WIN,
        None => height(position, team) - height(position, !team),
    }
}

/// The sum of the levels on which `team` stands.
#[inline(always)]
fn height(position: &Position, team: Side) -> i32 {
    let above = |level| (position.team(team) & position.board().at_least(level)).count() as i32;
    (1..WINNING_LEVEL).map(above).sum()
}

impl Guided for Position {
    const GREATEST_SWING: i32 = 2;
    const EXPLORATION: f32 = 35.0;

    fn standing(&self, team: Side) -> i32 {
        height(self, team) - height(self, !team)
    }

    fn is_forcing(&self, _: Turn, after: &Self) -> bool {
        after.board().passed().winning_cells().any()
    }

    fn wins_next_move(&self) -> bool {
        self.board().winning_cells().any()
    }
}
