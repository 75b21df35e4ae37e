//! A new game for Torre. Its rules alone earn it the Monte Carlo players and the arena.
//!
//! Run it with `cargo run --release --example connect_four`.

use std::fmt;

use torre_arena::{ArenaError, Discipline, Match, Plan, Summary};
use torre_engine::PlayedOut;
use torre_game::{Ending, Game, Outcome, Side, Signals};

const COLUMNS: u32 = 7;
const ROWS: u32 = 6;
/// The bits of a column. The spare ones keep a line from running into the next column.
const STRIDE: u32 = 8;

/// Each side's discs, a bit for each cell, from the bottom of the left column upwards.
#[derive(Clone, Debug, Default, PartialEq)]
struct Grid([u64; 2]);

impl Grid {
    fn filled(&self) -> u64 {
        self.0[0] | self.0[1]
    }

    fn height(&self, column: u32) -> u32 {
        (self.filled() >> (column * STRIDE)).trailing_ones()
    }

    fn has_four(&self, side: Side) -> bool {
        let discs = self.0[side.index()];
        [1, STRIDE - 1, STRIDE, STRIDE + 1].into_iter().any(|step| {
            let twos = discs & discs >> step;
            twos & twos >> (2 * step) != 0
        })
    }
}

impl Game for Grid {
    type Move = u32;

    const NAME: &'static str = "connect-four";

    fn side_to_move(&self) -> Side {
        Side::ALL[self.filled().count_ones() as usize % 2]
    }

    fn fill_legal_moves(&self, moves: &mut Vec<u32>) {
        moves.clear();
        moves.extend((0..COLUMNS).filter(|&column| self.height(column) < ROWS));
    }

    fn play(&mut self, column: u32) {
        self.0[self.side_to_move().index()] |= 1 << (column * STRIDE + self.height(column));
    }

    fn outcome(&self, _earlier: &[Self]) -> Option<Outcome> {
        let mover = !self.side_to_move();
        if self.has_four(mover) {
            return Some(Outcome::win(mover, Ending::Goal));
        }
        (self.filled().count_ones() == COLUMNS * ROWS).then(|| Outcome::draw(Ending::Stalemate))
    }

    fn move_text(&self, column: u32) -> String {
        (column + 1).to_string()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}/{:x}", self.0[0], self.0[1])
    }
}

/// This one line gives the game the players `montecarlo`, `mcts` and `random`.
impl PlayedOut for Grid {}

/// And this gives it matches, with clocks, records and statistics.
struct ConnectFour;

impl Discipline for ConnectFour {
    type Game = Grid;

    const SIDES: [&'static str; 2] = ["Red", "Yellow"];
    const RANDOM_PLIES: u32 = 2;
    const MAX_PLIES: Option<u32> = None;
    const HAS_DRAWS: bool = true;

    fn start(&self, line: Option<&str>, _seed: u64) -> Result<Grid, String> {
        let (red, yellow) = line.unwrap_or("0/0").split_once('/').ok_or("expected RED/YELLOW")?;
        let discs = |text| u64::from_str_radix(text, 16).map_err(|error| error.to_string());
        Ok(Grid([discs(red)?, discs(yellow)?]))
    }
}

fn tournament(games: u32) -> Result<Summary, ArenaError> {
    let players = ["mcts,nodes=20000", "montecarlo,Playouts=20", "random"];
    let mut plan = Plan::new(players.into_iter().map(str::parse).collect::<Result<_, _>>()?);
    (plan.games, plan.pace.depth) = (games, Some(1));
    Match::new(ConnectFour, plan)?.run(&Signals::default(), &mut |_, _| {})
}

fn main() -> Result<(), ArenaError> {
    print!("{}", tournament(100)?);
    Ok(())
}

#[test]
fn both_monte_carlo_players_beat_the_random_one() {
    let random = &tournament(6).unwrap().players[2];
    assert!(random.against[..2].iter().all(|results| results.losses >= 5), "{random:?}");
}
