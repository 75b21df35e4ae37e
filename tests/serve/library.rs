//! The library's file, its search and its explorer.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};
use tempfile::tempdir;

use super::{SERVE, Server, torre};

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
        (with(63..64, 99), "version 99"),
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
fn the_released_library_opens_whole_and_knows_its_games() {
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
            let mut given = server.get(path);
            for entry in given.get_mut("games").and_then(Value::as_array_mut).into_iter().flatten()
            {
                let heading = entry["heading"].as_object_mut().unwrap();
                heading.retain(|name, _| name != "date" && name != "opening");
            }
            assert_eq!(given, *answer, "{path}");
        }
        assert_eq!(server.found("search=ann+joao&side=second&result=won"), [1]);
        assert_eq!(server.found("game=essence&played=true&from=2026-12-30"), [4]);
        assert_eq!(server.explore(&json!({}), ""), "d4 1 [0,0,0], f3 1 [0,0,1]");
        assert_eq!(server.explore(&json!({"game": "towers"}), ""), "c3 1 [0,0,0]");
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

const GAMES: &str = r#"
[White "Carlsen, Magnus"] [Black "Magnusson, Ólafur"] [Date "2019.05.31"] 1. e4 c5 1-0
[White "Magnusson, Ólafur"] [Black "Carlsen, Magnus"] [Date "2021.??.??"] 1. d4 d5 2. Nf3 e6 1-0
[White "Wojtaszek, Radosław"] [Black "Tal"] [Event "Capital"] [UTCDate "2020.01.02"]
1. Nf3 d5 2. d4 e6 (2... c5) 1/2-1/2
[Variant "Essence"] [Armies "CCCR/CCCB"] [Event "Italy"] 1. e4 0-1
"#;

#[test]
fn games_are_found_by_words_in_any_order_and_by_each_filter() {
    let (server, _folder) = Server::fresh();
    server.import(GAMES.as_bytes());
    for (query, ids) in [
        ("search=Magnus+Carlsen", &[2, 1][..]),
        ("search=OLAFUR+carl", &[2, 1]),
        ("search=radoslaw", &[3]),
        ("search=t%C3%A1l", &[3]),
        ("search=%27+OR+1%3D1+--&game=towers", &[]),
        ("search=Magnus+Carlsen&side=first", &[1]),
        ("search=olafur+carlsen&side=first", &[2]),
        ("search=Magnus+Carlsen&result=lost", &[2]),
        ("search=capital&side=first", &[]),
        ("player=magnus&result=won", &[1]),
        ("result=1/2-1/2", &[3]),
        ("from=2020", &[3, 2]),
        ("from=2019-06-01&to=2020-01-02", &[3]),
        ("from=2021-07-01", &[2]),
        ("opening=b2", &[1]),
        ("search=sicilian+carlsen", &[1]),
        ("opening=queen+pawn", &[3, 2]),
        ("game=essence", &[4]),
        ("game=chess&order=date", &[2, 3, 1]),
        ("played=true", &[]),
        ("position=a+%22b", &[]),
    ] {
        assert_eq!(server.found(query), ids, "{query}");
    }
    assert_eq!(server.send("GET /api/games?from=yesterday", b"").0, 400);
}

#[test]
fn the_explorer_counts_main_lines_by_position_and_follows_every_change() {
    let (server, _folder) = Server::fresh();
    let mut study = server.import(GAMES.as_bytes());
    let start = json!({});
    assert_eq!(server.explore(&start, ""), "Nf3 1 [0,1,0], d4 1 [1,0,0], e4 1 [1,0,0]");
    assert_eq!(server.explore(&start, "search=carlsen&side=second"), "d4 1 [1,0,0]");
    assert_eq!(server.explore(&json!({"armies": "CCCR/CCCB"}), ""), "e4 1 [0,0,1]");
    let transposed =
        json!({"position": "rnbqkbnr/ppp1pppp/8/3p4/3P4/5N2/PPP1PPPP/RNBQKB1R b KQkq"});
    assert_eq!(server.explore(&transposed, ""), "e6 2 [1,1,0]");
    let key = server.ask("POST /api/explorer", &transposed)["key"].take();
    assert_eq!(server.found(&format!("position={}", key.as_str().unwrap())), [3, 2]);

    study["nodes"][0]["text"] = "d2d4".into();
    server.ask("PUT /api/games/1", &json!({"revision": 0, "study": study}));
    assert_eq!(server.send("DELETE /api/games/3", b"").0, 204);
    for query in ["", "game=chess"] {
        assert_eq!(server.explore(&start, query), "d4 2 [2,0,0]");
    }
    assert_eq!(server.found(""), [1, 4, 2]);
}
