//! `torre bot` as a host runs it.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::Value;

fn torre(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_torre"));
    command.args(arguments.split(' ')).env_remove("HOST").env("PORT", "0");
    command
}

struct RunningBot {
    process: Child,
    #[cfg_attr(not(unix), expect(dead_code))]
    log: BufReader<ChildStderr>,
    url: String,
}

impl RunningBot {
    fn start(arguments: &str) -> Self {
        let mut process = torre(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap());
        let mut greeting = String::new();
        log.read_line(&mut greeting).unwrap();
        let url = greeting.trim().strip_prefix("listening on ").expect(&greeting).to_owned();
        Self { process, log, url }
    }
}

impl Drop for RunningBot {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn the_arena_plays_the_bot_without_a_forfeit() {
    let bot = RunningBot::start("bot --movetime 5 --threads 2 --hash 1");
    let command =
        format!("match {} random --game towers --games 2 --reply-limit 60 --json", bot.url);
    let folder = tempfile::tempdir().unwrap();
    let output = torre(&command).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(["wins", "forfeits"].map(|field| &summary["players"][0][field]), [2, 0]);
}

#[test]
#[cfg(unix)]
fn it_listens_where_the_host_says_and_ends_cleanly_on_sigterm() {
    use std::io::Write;
    use std::net::TcpStream;

    let mut bot = RunningBot::start("bot --hash 1");
    let address = bot.url.split('/').nth(2).unwrap();
    assert!(address.starts_with("127.0.0.1:") && !address.ends_with(":8000"), "{address}");
    let mut client = TcpStream::connect(address).unwrap();
    client.write_all(b"GET /health HTTP/1.0\r\n\r\n").unwrap();
    assert!(std::io::read_to_string(client).unwrap().starts_with("HTTP/1.0 200"));

    let terminate = format!("kill -TERM {}", bot.process.id());
    assert!(Command::new("sh").args(["-c", &terminate]).status().unwrap().success());
    assert!(std::io::read_to_string(&mut bot.log).unwrap().starts_with("GET /health 200"));
    assert_eq!(bot.process.wait().unwrap().code(), Some(0));
}

#[test]
fn a_bad_start_names_its_cause() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (arguments, status, cause) in [
        (format!("bot --port {port}"), 1, "cannot listen on 127.0.0.1"),
        ("bot --threads 0".into(), 2, "Threads takes"),
        ("bot --option Colour=red".into(), 2, "no option named 'Colour'"),
    ] {
        let output = torre(&arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && error.contains(cause), "{error}");
    }
}
