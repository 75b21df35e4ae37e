//! `torre bot` under a crowd of clients, each of which plays games against itself.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use torre_game::{Game, mix_seed};
use torre_towers::wire::{GameId, MoveRequest, Reply};
use torre_towers::{Position, Turn};

const LATENESS_ALLOWED: Duration = Duration::from_millis(500);
const MEBIBYTES_ALLOWED: u64 = 256;
/// Games start after up to this many random turns, so that every phase is asked about.
const RANDOM_TURNS: u64 = 16;

pub(crate) fn measure(clients: u64, length: Duration, movetime: Duration) -> Result<()> {
    let mut bot = Command::new(env!("CARGO_BIN_EXE_torre"))
        .args(["bot", "--host", "127.0.0.1", "--port", "0", "--movetime"])
        .arg(movetime.as_millis().to_string())
        .stderr(Stdio::piped())
        .spawn()?;
    let mut log = BufReader::new(bot.stderr.take().context("no log")?).lines();
    let greeting = log.next().context("the bot did not start")??;
    let address = greeting.split('/').nth(2).with_context(|| greeting.clone())?;
    std::thread::spawn(move || log.count());

    let end = Instant::now() + length;
    let results: Vec<_> = std::thread::scope(|scope| {
        let crowd: Vec<_> =
            (0..clients).map(|id| scope.spawn(move || client(address, id, end))).collect();
        crowd.into_iter().map(|client| client.join().expect("a client panicked")).collect()
    });
    let memory = peak_mebibytes(bot.id());
    bot.kill()?;
    bot.wait()?;

    let mut waits = results.into_iter().collect::<Result<Vec<_>>>()?.concat();
    waits.sort_unstable();
    let slowest = *waits.last().context("no request was made")?;
    println!("{} replies to {clients} clients, all legal", waits.len());
    println!(
        "median {} ms, slowest {} ms",
        waits[waits.len() / 2].as_millis(),
        slowest.as_millis()
    );
    println!("peak memory {}", memory.map_or("unknown".into(), |memory| format!("{memory} MiB")));
    ensure!(slowest <= movetime + LATENESS_ALLOWED, "a reply was late");
    ensure!(memory.is_none_or(|memory| memory < MEBIBYTES_ALLOWED), "too much memory was used");
    Ok(())
}

/// How long each reply took. An illegal one is an error.
fn client(address: &str, mut seed: u64, end: Instant) -> Result<Vec<Duration>> {
    let mut waits = Vec::new();
    while Instant::now() < end {
        seed = mix_seed(seed, 0);
        let mut position = Position::default();
        for ply in 0..seed % RANDOM_TURNS {
            let draw = mix_seed(seed, ply) as u32 % position.count_turns().max(1);
            position = position.nth_turn(draw).map_or(position, |turn| position.after(turn));
        }
        while position.outcome(&[]).is_none() && Instant::now() < end {
            let sent = Instant::now();
            position.play(ask(address, &position).with_context(|| format!("in {position}"))?);
            waits.push(sent.elapsed());
        }
    }
    Ok(waits)
}

fn ask(address: &str, position: &Position) -> Result<Turn> {
    let body = json!(MoveRequest::new(position, GameId::Text("load".into()), 1)).to_string();
    let request = format!("POST /move HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(request.as_bytes())?;
    let response = std::io::read_to_string(stream)?;
    let (_, body) = response.split_once("\r\n\r\n").context("no response")?;
    Ok(serde_json::from_str::<Reply>(body).with_context(|| body.to_owned())?.turn(position)?)
}

/// The most memory that a process has had resident, where Linux's `/proc` says so.
fn peak_mebibytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()?.div_ceil(1024))
}
