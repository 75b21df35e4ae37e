//! The API of `torre serve`. The pages have their own tests, in `crates/server/web/tests`.
#![cfg(feature = "web")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Map, Value, json};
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

#[test]
fn a_killed_server_loses_no_move_of_any_game() {
    let (server, folder) = Server::fresh();
    let games = [(json!({}), "Nf3"), (json!({"armies": "RRRR/BBBB"}), "e2e4")];
    let games = games.into_iter().chain([(json!({"game": "towers"}), "c3")]);
    let played: Vec<_> = games
        .map(|(setup, text)| server.exchange(&server.new_game(&setup, &Value::Null), text))
        .collect();
    drop(server);
    let server = Server::start(folder.path());
    for game in played {
        assert_eq!(length(&game["frames"]), 3);
        assert_eq!(server.get(&format!("/api/games/{}", game["id"])), game);
    }
}

#[test]
fn a_game_takes_only_legal_and_current_actions() {
    let (server, _folder) = Server::fresh();
    let start = server.new_game(&json!({}), &Value::Null);
    let (status, refusal) = server.act(&start, json!({"action": "move", "text": "e5"}));
    assert_eq!((status, &refusal["code"]), (422, &json!("illegal_move")));
    let game = server.exchange(&start, "e4");
    assert_eq!(server.act(&start, json!({"action": "move", "text": "d4"})).0, 409);

    let (_, game) = server.act(&game, json!({"action": "takeback"}));
    assert_eq!(game["frames"], start["frames"]);
    let (_, game) = server.act(&game, json!({"action": "resign"}));
    assert_eq!(game["play"]["verdict"], json!({"winner": "second", "reason": "resignation"}));
    assert_eq!(server.act(&game, json!({"action": "move", "text": "e4"})).0, 409);
    assert_eq!(server.get("/api/games?search=BASIC")["games"][0]["heading"]["result"], "0-1");
    assert_eq!(server.get("/api/games?search=%25")["total"], 0);
}

#[test]
fn a_fallen_flag_loses_unless_the_other_side_cannot_mate() {
    let (server, _folder) = Server::fresh();
    for (position, winner) in [
        ("k6r/8/8/8/8/8/P7/K7 w", json!("second")),
        ("k7/8/8/8/8/8/P7/K7 w", Value::Null),
        // A knight can mate a king that its own rook hems in, but not one beside a queen.
        ("kn6/8/8/8/8/8/7R/K7 w", json!("second")),
        ("kn6/8/8/8/8/8/2Q5/K7 w", Value::Null),
    ] {
        let game = server.new_game(&json!({"position": position}), &json!({"initial_ms": 1}));
        let path = format!("/api/games/{}", server.exchange(&game, "Kb1")["id"]);
        std::thread::sleep(std::time::Duration::from_millis(2));
        let play = &server.get(&path)["play"];
        assert_eq!(play["verdict"], json!({"winner": winner, "reason": "time"}));
        assert_eq!(play["remaining_ms"], json!([0, 1]));
    }
}

#[test]
fn pgn_keeps_its_variations_and_comments_and_is_reviewed() {
    let (server, _folder) = Server::fresh();
    let moves = "{Why} 1. f3 $2 ( {Or} 1. e4 -- ( 1... c5 ) 2. d4 ) 1... e5 {ok} 2. g4 Qh4# 0-1";
    let study = server.import(&[b"[White \"Jo\xE3o <b>\"]\r\n\r\n", moves.as_bytes()].concat());
    let pgn = server.ask("POST /api/export", &study);
    let pgn = pgn.as_str().unwrap();
    assert!(pgn.contains("[White \"João <b>\"]") && pgn.contains(moves), "{pgn}");

    let review = server.ask("POST /api/review", &json!({"study": study}));
    assert_eq!(review["moves"][2]["judgement"], "blunder");
    assert_eq!(review["moves"][2]["reason"]["pt"], "permite mate em 1");
}

#[test]
fn an_import_names_what_it_skips_and_stores_nothing_twice() {
    let (server, _folder) = Server::fresh();
    for _ in 0..2 {
        let (_, imported) = server.send("POST /api/import", b"1. e4 * 1. e5 * 1. d4 *");
        assert_eq!((&imported["games"], &imported["skipped"]), (&json!([1, 2]), &json!(1)));
        assert!(imported["problems"][0].as_str().unwrap().starts_with("game 2, line 1"));
    }
    let towers = "00000/00000/00000/00000/00000 c3,c2 b3,c4 1";
    for (text, game) in [("k7/8/8/8/8/8/P7/K7 w\n", "chess"), (towers, "towers")] {
        assert_eq!(server.send("POST /api/import", text.as_bytes()).1["position"]["game"], game);
    }
    let record = format!(
        "towers game, version 1\nteam 1: A\nteam 2: B\nstart: {towers}\nresult: *\nc3d3d4\n\n"
    );
    assert_eq!(server.ask("POST /api/export", &server.import(record.as_bytes())), *record);
    assert_eq!(server.get("/api/games")["total"], 3);
}

#[test]
fn the_library_takes_a_match_of_each_game_and_gives_it_back_with_its_scores() {
    let (server, folder) = Server::fresh();
    for (game, out) in [("--armies mirror", "chess"), ("--game towers", "towers")] {
        let command =
            format!("match basic,depth=2 random {game} --games 1 --max-plies 10 --out {out}");
        assert!(torre(folder.path(), &command).output().unwrap().status.success());
        let study = server.import(&fs::read(folder.path().join(out).join("games.jsonl")).unwrap());
        assert!(
            study["setup"]["game"] == out && study["nodes"].to_string().contains("/2 "),
            "{study}"
        );
        let file = server.ask("POST /api/export", &study);
        let nodes = server.import(file.as_str().unwrap().as_bytes())["nodes"].to_string();
        assert_eq!(nodes.replace("\\n", " "), study["nodes"].to_string());
    }
}

#[test]
fn a_refused_move_is_explained_in_the_language_of_the_request() {
    let (server, _folder) = Server::fresh();
    let (_, refusal) = server.send("POST /api/line", br#"{"next": ["Cd4"], "lang": "pt"}"#);
    assert_eq!(refusal["error"], "Não é possível jogar 'Cd4'. Nenhum cavalo pode ir para d4.");
}

#[test]
fn bad_requests_are_refused_in_words() {
    let (server, _folder) = Server::fresh();
    let huge = " ".repeat((16 << 20) + 1);
    for (line, body, status, cause) in [
        ("POST /api/import", huge.as_str(), 413, "16 MiB"),
        ("POST /api/import", "", 422, "no game"),
        ("POST /api/import", "8/8/8/8/8/8/8/8 w", 422, "king"),
        ("POST /api/line", "{", 400, "JSON"),
        ("POST /api/line", r#"{"setup": {"armies": "XXXX/CCCC"}}"#, 422, "no essence"),
        ("POST /api/analysis", r#"{"movetime_ms": 9999999}"#, 400, "movetime_ms must be"),
        ("POST /api/games", r#"{"opponent": {"player": "minimax2"}}"#, 400, "does not play"),
        ("POST /api/games", r#"{"opponent": {"player": "uci:x"}}"#, 400, "AI takes"),
        ("POST /api/studies", r#"{"nodes": [{"parent": 1, "text": "e4"}]}"#, 400, "parent"),
        ("GET /api/games/7", "", 404, "no game 7"),
        ("GET /api/import", "", 405, "Method Not Allowed"),
    ] {
        let (given, refusal) = server.send(line, body.as_bytes());
        assert!(given == status && refusal["error"].to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn only_its_own_pages_may_ask() {
    let (server, _folder) = Server::fresh();
    let host = &server.host;
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        ("Host: localhost:9".to_owned(), 200),
        ("Host: localhost.example.com".to_owned(), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
        (format!("Host: {host}\r\nSec-Fetch-Site: cross-site"), 403),
    ] {
        assert_eq!(server.open("GET /api/games", &format!("{headers}\r\n"), b"").0, status);
    }
}

#[test]
fn searches_are_few_and_end_with_their_page() {
    let (server, _folder) = Server::fresh();
    let long = || server.open("POST /api/analysis", "", br#"{"movetime_ms": 120000}"#);
    let streams = [long(), long(), long(), long()];
    assert!(streams.iter().all(|(status, _)| *status == 200));
    assert_eq!(long().0, 503);
    drop(streams);
    let mate = json!({"moves": ["f3", "e5", "g4"], "movetime_ms": 1}).to_string();
    let mut answers = (0..10).map(|_| server.send("POST /api/analysis", mate.as_bytes()));
    let (_, thought) = answers.find(|(status, _)| *status == 200).expect("a free place");
    assert_eq!(thought["lines"][0]["moves"][0]["san"], "Qh4#");
}

#[test]
fn a_newer_or_damaged_library_is_left_untouched() {
    let (server, folder) = Server::fresh();
    server.import(b"1. e4 *");
    drop(server);
    let path = folder.path().join("data/library.sqlite");
    let sound = fs::read(&path).unwrap();
    let with = |range, byte| {
        let mut bytes = sound.clone();
        <[u8]>::fill(&mut bytes[range], byte);
        bytes
    };
    for (bytes, cause) in [
        (with(63..64, 2), "version 2"),
        (with(4096..8192, 0xFF), "damaged"),
        (sound[..5000].to_vec(), "damaged"),
        (b"my notes".to_vec(), "damaged"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let output = torre(folder.path(), SERVE).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && error.contains(cause), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_library_without_checksums_opens_whole_and_knows_its_games() {
    let folder = tempdir().unwrap();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/library-0.1");
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::copy(data.join("library.sqlite"), folder.path().join("data/library.sqlite")).unwrap();
    let answers = fs::read(data.join("answers.json")).unwrap();
    let answers: Map<String, Value> = serde_json::from_slice(&answers).unwrap();
    for _ in ["upgraded", "reopened"] {
        let server = Server::start(folder.path());
        let (_, imported) =
            server.send("POST /api/import", &fs::read(data.join("games.pgn")).unwrap());
        assert_eq!(imported["games"], json!([1, 2]));
        for (path, answer) in &answers {
            assert_eq!(server.get(path), *answer, "{path}");
        }
    }
}

#[test]
fn an_edited_study_is_known_again_as_it_now_stands() {
    let (server, _folder) = Server::fresh();
    let mut study = server.import(b"1. e4 *");
    study["nodes"][0]["text"] = "d2d4".into();
    server.ask("PUT /api/games/1", &json!({"revision": 0, "study": study}));
    assert_eq!(server.send("POST /api/import", b"1. d4 * 1. e4 *").1["games"], json!([1, 2]));
}

#[test]
fn a_match_is_found_by_its_id_and_replayed() {
    let (server, folder) = Server::fresh();
    let command = "match basic,depth=2 random --armies mirror --games 2 --out runs/one";
    assert!(torre(folder.path(), command).output().unwrap().status.success());
    assert_eq!(server.get("/api/matches")["matches"][0]["id"], "runs/one");
    assert_eq!(server.get("/api/matches/runs%2Fone")["summary"]["games"], 2);
    assert_eq!(server.get("/api/matches/runs%2Fone/games?loser=0")["total"], 0);
    let Value::Object(replay) = server.get("/api/matches/runs%2Fone/games/2") else { panic!() };
    let plies = length(&replay["record"]["opening"]) + length(&replay["record"]["moves"]);
    assert_eq!(length(&replay["frames"]), plies + 1);
    assert_eq!(server.send("GET /api/matches/runs%2F..%2Fruns%2Fone", b"").0, 404);

    let longer = command.replace("--games 2", "--games 4");
    assert!(torre(folder.path(), &longer).output().unwrap().status.success());
    let page = server.get("/api/matches/runs%2Fone/games?offset=3");
    assert_eq!([&page["total"], &page["games"][0]["number"]], [4, 4]);
    let losses = &server.get("/api/matches/runs%2Fone")["summary"]["players"][1]["losses"];
    assert_eq!(&server.get("/api/matches/runs%2Fone/games?loser=1")["total"], losses);
    fs::remove_dir_all(folder.path().join("runs")).unwrap();
    assert_eq!(server.send("GET /api/matches/runs%2Fone", b"").0, 404);
}

#[test]
fn the_description_has_only_real_routes_and_every_schema() {
    let (server, _folder) = Server::fresh();
    assert_eq!(server.get("/health")["status"], "ok");
    let description = server.get("/openapi.json");
    for reference in description.to_string().split("#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(description["components"]["schemas"][name].is_object(), "{name}");
    }
    for (path, methods) in description["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            let path = path.replace("{id}", "1").replace("{number}", "1");
            let (status, answer) = server.send(&format!("{} {path}", method.to_uppercase()), b"");
            assert!(status != 405 && !answer["error"].to_string().contains("route"), "{path}");
        }
    }
}

#[test]
fn an_import_is_unpacked_within_the_limit_and_must_be_a_game() {
    let (server, _folder) = Server::fresh();
    let packed = |text: &str| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    assert_eq!(server.import(&packed("1. e4 *"))["nodes"].as_array().unwrap().len(), 1);
    for (file, status, cause) in [
        (packed(&" ".repeat(1 << 20)).repeat(17), 413, "unpacks to more than 16 MiB"),
        (b"42".to_vec(), 422, "'42' is no game"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\x01".to_vec(), 422, "binary file"),
    ] {
        let (answered, refusal) = server.send("POST /api/import", &file);
        assert!(answered == status && refusal.to_string().contains(cause), "{refusal}");
    }
}
