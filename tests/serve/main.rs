//! The API of `torre serve`. The pages have their own tests, in `crates/server/web/tests`.
#![cfg(feature = "web")]

mod coach;
mod files;
mod library;
mod matches;
mod play;
mod rating;
mod requests;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

fn torre(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_torre"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

const SERVE: &str = "serve --port 0 --data-dir data --matches .";

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start(folder: &Path) -> Self {
        let mut command = torre(folder, SERVE);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        Self { process, host: address.split('/').nth(2).expect("an address").to_owned() }
    }

    fn fresh() -> (Self, TempDir) {
        let folder = tempdir().unwrap();
        (Self::start(folder.path()), folder)
    }

    /// The status, and the connection at the start of the body.
    fn open(&self, line: &str, headers: &str, body: &[u8]) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let fixed = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        write!(stream, "{line} HTTP/1.0\r\n{headers}{fixed}\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        let mut reader = BufReader::new(stream);
        let lines = (&mut reader).lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    /// The status and the body: JSON, a stream's last event, or else text.
    fn send(&self, line: &str, body: &[u8]) -> (u16, Value) {
        let (status, reader) = self.open(line, "", body);
        let text = std::io::read_to_string(reader).unwrap();
        let last = text.rsplit_once("event: done\ndata: ").map_or(&*text, |(_, data)| data);
        (status, serde_json::from_str(last).unwrap_or_else(|_| text.into()))
    }

    #[track_caller]
    fn ask(&self, line: &str, body: &Value) -> Value {
        let (status, answer) = self.send(line, body.to_string().as_bytes());
        assert_eq!(status, 200, "{line}: {answer}");
        answer
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.ask(&format!("GET {path}"), &Value::Null)
    }

    fn act(&self, game: &Value, mut action: Value) -> (u16, Value) {
        action["revision"] = game["revision"].clone();
        self.send(&format!("POST /api/games/{}/actions", game["id"]), action.to_string().as_bytes())
    }

    /// The game after the person's move and the engine's.
    fn exchange(&self, game: &Value, text: &str) -> Value {
        let (status, game) = self.act(game, json!({"action": "move", "text": text}));
        assert_eq!(status, 200, "{game}");
        let prompt = json!({"revision": game["revision"]});
        self.ask(&format!("POST /api/games/{}/reply", game["id"]), &prompt)
    }

    fn new_game(&self, setup: &Value, clock: &Value) -> Value {
        let opponent = json!({"player": "Basic", "level": 1});
        let terms = json!({"setup": setup, "side": "first", "opponent": opponent, "clock": clock});
        self.ask("POST /api/games", &terms)
    }

    /// The ids of the games that `query` lists.
    fn found(&self, query: &str) -> Vec<i64> {
        let list = self.get(&format!("/api/games?{query}"));
        list["games"].as_array().unwrap().iter().map(|it| it["id"].as_i64().unwrap()).collect()
    }

    /// The explorer's moves in alphabetical order, each with its games and their results.
    fn explore(&self, setup: &Value, query: &str) -> String {
        let explored = self.ask(&format!("POST /api/explorer?{query}"), setup);
        let line = |it: &Value| {
            format!("{} {} {}", it["move"]["san"].as_str().unwrap(), it["games"], it["results"])
        };
        let mut moves: Vec<_> = explored["moves"].as_array().unwrap().iter().map(line).collect();
        moves.sort();
        moves.join(", ")
    }

    fn import(&self, file: &[u8]) -> Value {
        let (status, imported) = self.send("POST /api/import", file);
        assert_eq!(status, 200, "{imported}");
        self.get(&format!("/api/games/{}", imported["games"][0]))["study"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}
