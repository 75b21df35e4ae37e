//! The bot as clients meet it, on a loopback port of its own.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::JoinHandle;
use std::time::Duration;

use serde_json::{Value, json};
use torre_game::Game;
use torre_server::{Bot, BotSettings, Shutdown};
use torre_towers::wire::{GameId, MoveRequest, Reply};
use torre_towers::{Position, Turn};

const OPENING: &str = "00000/00000/00000/00000/00000 c3,c2 b3,c4 1";
const FOR_EVER: Duration = Duration::from_hours(1);

struct Running {
    address: SocketAddr,
    shutdown: Shutdown,
    server: JoinHandle<()>,
    /// Nobody reads it until the end, as can happen to a real log.
    log: std::io::PipeReader,
}

impl Running {
    fn start(movetime: Duration, patience: Duration) -> Self {
        let mut settings = BotSettings::default();
        (settings.movetime, settings.patience) = (movetime, patience);
        let bot = Bot::bind(("127.0.0.1", 0), settings).unwrap();
        let (address, shutdown) = (bot.address(), Shutdown::default());
        let (log, output) = std::io::pipe().unwrap();
        let signal = shutdown.clone();
        let server = std::thread::spawn(move || bot.serve(&signal, output).unwrap());
        Self { address, shutdown, server, log }
    }

    fn quick() -> Self {
        Self::start(Duration::from_millis(3), FOR_EVER)
    }

    fn open(&self, bytes: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    }

    fn send(&self, target: &str, body: &str) -> TcpStream {
        let head = format!("{target} HTTP/1.1\r\nHost: bot\r\nConnection: close\r\n");
        self.open(format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
    }

    fn ask(&self, position: &Position) -> TcpStream {
        self.send("POST /move", &request(position).to_string())
    }

    /// Ends the bot and gives its log.
    fn stop(self) -> String {
        self.shutdown.request();
        let log = std::io::read_to_string(self.log).unwrap();
        self.server.join().unwrap();
        log
    }
}

fn request(position: &Position) -> Value {
    json!(MoveRequest::new(position, GameId::Text("two\nlines".into()), 1))
}

fn response(stream: TcpStream) -> (u16, Value) {
    let text = std::io::read_to_string(stream).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), serde_json::from_str(body).unwrap())
}

fn legal_turn(position: &Position, stream: TcpStream) -> Turn {
    let (status, body) = response(stream);
    assert_eq!(status, 200, "{body}");
    serde_json::from_value::<Reply>(body).unwrap().turn(position).unwrap()
}

#[test]
fn it_plays_a_whole_game_and_logs_one_line_a_request() {
    let bot = Running::quick();
    let mut position = Position::default();
    let mut turns = Vec::new();
    while position.outcome(&[]).is_none() {
        let turn = legal_turn(&position, bot.ask(&position));
        turns.push(format!("position='{position}' turn={turn}"));
        position.play(turn);
    }
    assert_eq!(response(bot.ask(&position)).0, 422);
    let log = bot.stop();
    assert_eq!(log.lines().count(), turns.len() + 1);
    for (line, turn) in log.lines().zip(turns) {
        assert!(line.starts_with("POST /move 200") && line.contains(&turn), "{line}");
    }
}

#[test]
fn a_crowd_gets_legal_turns_even_with_no_time_at_all() {
    let lost: Position = "00000/03000/02300/00000/00000 e1,e2 b3,a1 1".parse().unwrap();
    let positions = [OPENING.parse().unwrap(), Position::default(), lost];
    for movetime in [Duration::ZERO, Duration::from_millis(100)] {
        let bot = Running::start(movetime, FOR_EVER);
        let crowd: Vec<_> = positions.iter().cycle().take(64).map(|p| (p, bot.ask(p))).collect();
        for (position, stream) in crowd {
            legal_turn(position, stream);
        }
        bot.stop();
    }
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let bot = Running::quick();
    let good = request(&OPENING.parse().unwrap()).to_string();
    for (target, body, status, cause) in [
        ("POST /move", String::new(), 400, "EOF"),
        ("POST /move", "{not json".into(), 400, "line 1 column 2"),
        ("POST /move", "{}".into(), 422, "missing field `turn_phase`"),
        ("POST /move", good.replace("\"level\":0", "\"level\":\"x\""), 422, "board[0][0].level"),
        ("POST /move", good.replace("REY", "CLARO"), 422, "CLARO is on the board twice"),
        ("POST /move", " ".repeat(64 * 1024 + 1), 413, "64 KiB"),
        ("GET /move", String::new(), 405, "POST /move"),
        ("GET /", String::new(), 404, "POST /move"),
    ] {
        let (found, reply) = response(bot.send(target, &body));
        assert_eq!(found, status, "{reply}");
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    let chunk = " ".repeat(0x10001);
    let head = "POST /move HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked";
    let chunked = format!("{head}\r\n\r\n10001\r\n{chunk}\r\n0\r\n\r\n");
    assert_eq!(response(bot.open(chunked.as_bytes())).0, 413);
    let largest = format!("\u{FEFF}{good}{}", " ".repeat(64 * 1024 - 3 - good.len()));
    assert_eq!(response(bot.send("POST /move", &largest)).0, 200);
    bot.stop();
}

#[test]
fn it_describes_itself() {
    let bot = Running::quick();
    assert_eq!(response(bot.send("GET /health", "")), (200, json!({"status": "ok"})));
    let (_, description) = response(bot.send("GET /openapi.json", ""));
    assert!(description["paths"]["/move"]["post"]["responses"]["422"].is_object());
    let schemas = &description["components"]["schemas"];
    assert_eq!(schemas["Professor"]["enum"], json!(["CLARO", "REY", "KARIN", "BEATRIZ"]));
    for field in request(&Position::default()).as_object().unwrap().keys() {
        assert!(schemas["MoveRequest"]["properties"][field].is_object(), "{field}");
    }
    bot.stop();
}

#[test]
fn silent_and_slow_clients_are_sent_away() {
    let bot = Running::start(FOR_EVER, Duration::from_millis(200));
    let unfinished: [&[u8]; 4] = [
        b"",
        b"POST /move HTTP/1.1\r\nHost",
        b"POST /move HTTP/1.1\r\nContent-Length: 9\r\n\r\n{",
        b"GET /health HTTP/1.1\r\n\r\n",
    ];
    for mut stream in unfinished.map(|bytes| bot.open(bytes)) {
        stream.set_read_timeout(Some(Duration::from_mins(1))).unwrap();
        let end = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
        assert!(matches!(end, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
    }
    bot.stop();
}

#[test]
fn a_log_that_nobody_reads_holds_nothing_up() {
    let bot = Running::quick();
    let long_cause = format!(r#"{{"turn_phase": "{}"}}"#, "x".repeat(500));
    for _ in 0..300 {
        assert_eq!(response(bot.send("POST /move", &long_cause)).0, 422);
    }
    assert_eq!(bot.stop().lines().count(), 300);
}

#[test]
fn a_shutdown_answers_the_request_in_hand() {
    let bot = Running::start(FOR_EVER, FOR_EVER);
    let position = OPENING.parse().unwrap();
    let thinking = bot.ask(&position);
    // Connections are served in order, so the first is in hand once this one is answered.
    assert_eq!(response(bot.send("GET /health", "")).0, 200);
    assert!(bot.stop().contains("POST /move 200"));
    legal_turn(&position, thinking);
}
