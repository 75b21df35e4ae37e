//! Random games of chess, under every rule set and with any armies.

mod choices;
mod guide;
mod sketch;

use torre_chess::movement::{Movement, MovementTask};
use torre_chess::{Color, Move, Position};

use self::choices::Choices;
use self::sketch::{PawnRules, Sketch};
use super::playout::{Dice, Playouts, Sampled};

impl Sampled for Position {
    fn playouts(&self) -> Box<dyn Playouts<Self>> {
        struct Build(PawnRules);
        impl MovementTask for Build {
            type Output = Box<dyn Playouts<Position>>;

            fn run<M: Movement>(self, movement: M) -> Self::Output {
                Box::new(ChessPlayouts { movement, rules: self.0 })
            }
        }
        let variant = self.variant();
        let grants_en_passant = Color::ALL.map(|color| variant.grants_en_passant(color));
        let has_double_step = variant.rules().has_double_step();
        variant.with_movement(Build(PawnRules { has_double_step, grants_en_passant }))
    }
}

struct ChessPlayouts<M> {
    movement: M,
    rules: PawnRules,
}

impl<M: Movement> Playouts<Position> for ChessPlayouts<M> {
    fn sample(
        &self,
        from: &Position,
        mv: Move,
        plies: u32,
        dice: &mut Dice,
        scores: &mut [i32],
    ) -> u64 {
        let Self { movement, rules } = self;
        let start = Sketch::after(from, mv, *rules);
        let color = from.board().turn();
        let played = scores.len() as u64 * u64::from(plies);
        movement.run(
            #[inline(always)]
            || {
                let mut choices = Choices::default();
                for score in scores {
                    let mut sketch = start;
                    for _ in 0..plies {
                        sketch.play_at_random(movement, &mut choices, dice);
                    }
                    *score = sketch.material(color);
                }
            },
        );
        played
    }
}
