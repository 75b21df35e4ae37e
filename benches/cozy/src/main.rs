//! `cozy-peer perft DEPTH FEN` and `cozy-peer playouts PLIES FEN`. Both end with `N nodes M nps`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use cozy_chess::Board;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

const PLAYOUTS: usize = 500_000;

fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    // Counting has a closure of its own, which is small enough to be inlined into the generator.
    if depth <= 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                nodes += perft(&child, depth - 1);
            }
            false
        });
    }
    nodes
}

/// The plies played in random games of at most `plies` each.
fn playouts(start: &Board, plies: u32) -> u64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut list, mut played) = (Vec::new(), 0);
    for _ in 0..PLAYOUTS {
        let mut board = start.clone();
        for _ in 0..plies {
            list.clear();
            board.generate_moves(|moves| {
                list.extend(moves);
                false
            });
            let Some(&mv) = list.choose(&mut random) else { break };
            board.play_unchecked(mv);
            played += 1;
        }
        black_box(&board);
    }
    played
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: cozy-peer perft|playouts PLIES FEN";
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, plies, fen] = &arguments[..] else { return Err(USAGE.into()) };
    let board: Board = fen.parse().map_err(|error| format!("{error}"))?;
    let started = Instant::now();
    let nodes = match job.as_str() {
        "perft" => perft(&board, plies.parse()?),
        "playouts" => playouts(&board, plies.parse()?),
        _ => return Err(USAGE.into()),
    };
    println!("{nodes} nodes {:.0} nps", nodes as f64 / started.elapsed().as_secs_f64());
    Ok(())
}
