//! Games against the engine.

use serde_json::{Value, json};

use super::{Server, length};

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
fn a_restart_gives_no_time_back_and_a_flag_falls_unwatched() {
    let (server, folder) = Server::fresh();
    let game = server.exchange(&server.new_game(&json!({}), &json!({"initial_ms": 600_000})), "e4");
    let path = format!("/api/games/{}", game["id"]);
    let time = |server: &Server| server.get(&path)["play"]["remaining_ms"][0].as_u64().unwrap();
    let before = eventually(|| Some(time(&server)).filter(|&ms| ms < 599_700));
    drop(server);
    let server = Server::start(folder.path());
    assert!(time(&server) <= before);

    server.exchange(&server.new_game(&json!({}), &json!({"initial_ms": 300})), "e4");
    drop(server);
    let server = Server::start(folder.path());
    assert_eq!(eventually(|| server.found("result=lost").pop()), 2);
}

#[test]
fn the_engine_moves_although_its_stream_is_closed() {
    let (server, _folder) = Server::fresh();
    let game =
        server.ask("POST /api/games", &json!({"side": "second", "opponent": {"player": "Mcts"}}));
    drop(server.open("POST /api/games/1/reply", "", br#"{"revision": 0}"#));
    assert_eq!(length(&game["frames"]), 1);
    eventually(|| (length(&server.get("/api/games/1")["frames"]) == 2).then_some(()));
}

#[test]
fn a_finished_game_has_a_termination_until_its_last_move_is_taken_back() {
    let (server, _folder) = Server::fresh();
    let game = server.new_game(&json!({"position": "k7/8/1K6/8/8/8/8/7R w"}), &Value::Null);
    let (_, game) = server.act(&game, json!({"action": "move", "text": "Rh8"}));
    assert!(game["study"]["tags"].to_string().contains(r#"["Termination","normal"]"#));
    let (_, game) = server.act(&game, json!({"action": "takeback"}));
    assert!(!game["study"]["tags"].to_string().contains("Termination"));
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let tries = (0..2000).map(|_| std::thread::sleep(std::time::Duration::from_millis(30)));
    tries.into_iter().find_map(|()| look()).expect("it never came to pass")
}
