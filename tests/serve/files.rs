//! Importing and exporting.

use std::fs;
use std::io::Write;

use serde_json::json;

use super::{Server, torre};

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
