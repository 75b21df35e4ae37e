//! Match folders.

use std::fs;

use serde_json::{Value, json};

use super::{Server, length, torre};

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
fn a_forfeit_that_the_release_stored_has_its_true_name_and_move() {
    let (server, folder) = Server::fresh();
    let command = "match random random --game towers --games 2 --out old";
    assert!(torre(folder.path(), command).output().unwrap().status.success());
    let line = json!({
        "version": 1, "game": 1, "players": [0, 1], "names": ["a", "b"], "result": "1-0",
        "termination": "illegal_move", "slowest_ms": [0, 0], "moves": [],
        "start": "00000/00000/00000/00000/00000 a1,- -,- 2", "opening": ["b1", "c1"],
        "forfeit": {
            "reason": "gave an illegal answer: HTTP status 503 with ''", "request": "{}", "reply": "",
        },
    });
    fs::write(folder.path().join("old/games.jsonl"), format!("{line}\n")).unwrap();
    let listed = &server.get("/api/matches/old/games")["games"][0];
    assert_eq!(
        [&listed["verdict"]["reason"], &listed["last_move"]],
        [&json!("http_error"), &json!(2)]
    );
    let replay = server.get("/api/matches/old/games/1");
    assert_eq!(replay["record"]["forfeit"]["status"], 503);
    assert_eq!(replay["frames"][2]["number"], listed["last_move"]);
}
