//! The arena's own costs: `cargo bench -p torre-arena`, or with `-- speed`, `overhead` or `memory`.
//!
//! The program starts copies of itself, as an engine and as a match whose memory is measured.

use std::error::Error;
use std::io::{Write, stdin, stdout};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use torre_arena::{Chess, Match, Plan};
use torre_chess::Position;
use torre_game::{Game, Signals, mix_seed};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Keeps the records of the longest match to a few hundred megabytes.
const SHORT_GAME: u32 = 60;

fn main() -> Result {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["engine"] => instant_engine(),
        ["peak", games] => peak(games.parse()?),
        ["speed", ..] => speed(),
        ["overhead", ..] => overhead(),
        ["memory", ..] => memory(),
        ["--bench"] => speed().and_then(|()| overhead()).and_then(|()| memory()),
        // `cargo test --all-targets` runs this too.
        _ => Ok(()),
    }
}

/// The seconds and the moves of a match of `player` against itself, with all records written.
fn play(player: &str, games: u32, max_plies: Option<u32>) -> Result<(f64, usize)> {
    let folder = tempfile::tempdir()?;
    let mut plan = Plan::new(vec![player.parse()?; 2]);
    (plan.games, plan.max_plies, plan.out) = (games, max_plies, Some(folder.path().to_owned()));
    let event = Match::new(Chess::default(), plan)?;
    let (started, mut moves) = (Instant::now(), 0);
    let summary = event.run(&Signals::default(), &mut |_, record| {
        moves += record.map_or(0, |record| record.moves.len());
    })?;
    assert!(summary.players.iter().all(|player| player.forfeits == 0), "{summary}");
    Ok((started.elapsed().as_secs_f64(), moves))
}

fn speed() -> Result {
    const GAMES: u32 = 10_000;
    let (seconds, moves) = play("random", GAMES, None)?;
    let (rate, length) = (f64::from(GAMES) / seconds, moves / GAMES as usize);
    println!("random against random: {rate:.0} games a second, of {length} plies on average");
    Ok(())
}

fn overhead() -> Result {
    let command = shell_words::join([&env::current_exe()?.to_string_lossy(), "engine"]);
    let (seconds, moves) = play(&format!("uci:{command}"), 200, None)?;
    let each = 1e3 * seconds / moves as f64;
    println!("outside engines that answer at once: {each:.3} ms a move, their own time included");
    Ok(())
}

fn memory() -> Result {
    for games in ["1000", "100000"] {
        let status = Command::new(env::current_exe()?).args(["peak", games]).status()?;
        assert!(status.success());
    }
    Ok(())
}

fn peak(games: u32) -> Result {
    play("random", games, Some(SHORT_GAME))?;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("peak memory over {games} games: {}", peak.map_or("known only on Linux", str::trim));
    Ok(())
}

/// Answers each `go` with one `info` line and any legal move.
fn instant_engine() -> Result {
    let (mut position, mut known, mut answers) = (Position::default(), 0, 0);
    for line in stdin().lines() {
        let line = line?;
        let mut words = line.split(' ');
        let reply = match words.next() {
            Some("uci") => "uciok\n".to_owned(),
            Some("isready") => "readyok\n".to_owned(),
            Some("go") => {
                answers += 1;
                let moves = position.legal_moves();
                let best = position.move_text(moves[mix_seed(0, answers) as usize % moves.len()]);
                format!("info depth 1 score cp 0 nodes 1 pv {best}\nbestmove {best}\n")
            }
            Some("ucinewgame") => {
                (position, known) = (Position::default(), 0);
                continue;
            }
            Some("position") => {
                for text in words.skip("startpos moves".split(' ').count() + known) {
                    position.play(position.parse_move(text)?);
                    known += 1;
                }
                continue;
            }
            _ => break,
        };
        stdout().write_all(reply.as_bytes())?;
    }
    Ok(())
}
