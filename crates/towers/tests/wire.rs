//! The tournament's JSON, as bots and referees read it.

use serde_json::{Value, json};
use torre_game::Game;
use torre_towers::Position;
use torre_towers::wire::{GameId, MoveRequest, Reply};

const MIDDLE_GAME: &str = "23000/00000/00000/00000/00004 a5,c2 b3,c4 1";
const EMPTY: &str = "00000/00000/00000/00000/00000 -,- -,- 1";

fn request(position: &str) -> Value {
    json!(MoveRequest::new(&position.parse().unwrap(), GameId::Text("g".into()), 5))
}

fn read(request: Value) -> Result<String, String> {
    let request: MoveRequest = serde_json::from_value(request).map_err(|e| e.to_string())?;
    request.position().map(|position| position.to_string()).map_err(|e| e.to_string())
}

fn referee(position: &str, reply: Value) -> Result<String, String> {
    let reply: Reply = serde_json::from_value(reply).map_err(|e| e.to_string())?;
    reply.turn(&position.parse().unwrap()).map(|turn| turn.to_string()).map_err(|e| e.to_string())
}

#[test]
fn a_request_has_the_fields_of_the_contract() {
    let request = request(MIDDLE_GAME);
    assert_eq!(request["board"][0][0], json!({"level": 2, "professor": "CLARO"}));
    assert_eq!(request["board"][0][1], json!({"level": 3, "professor": null}));
    assert_eq!(request["board"][3][2]["professor"], "REY");
    assert_eq!(request["turn_phase"], "player_turn");
    assert_eq!(request["your_team"], 1);
}

#[test]
fn optional_and_unknown_fields_change_nothing() {
    let mut request = request(MIDDLE_GAME);
    request["game_id"] = json!(17);
    request["weather"] = json!({"rain": true});
    request["board"][0][1] = json!({"level": 3, "colour": "red"});
    request.as_object_mut().unwrap().remove("professor_to_place");
    assert_eq!(read(request).as_deref(), Ok(MIDDLE_GAME));
}

#[test]
fn any_professor_can_be_the_one_to_place() {
    let mut request = request("00000/00000/00000/00000/00000 -,c3 -,- 1");
    request["professor_to_place"] = json!("BEATRIZ");
    assert_eq!(read(request).as_deref(), Ok("00000/00000/00000/00000/00000 -,c3 -,- 2"));
}

#[test]
fn a_request_that_is_no_position_names_the_cause() {
    for (pointer, value, cause) in [
        ("/board/4", json!([]), "5 rows of 5"),
        ("/board/1/3/level", json!(-1), "board[1][3] has level -1"),
        ("/board/0/0/level", json!(4), "CLARO stands on level 4"),
        ("/board/1/2/level", json!(3), "the game is over"),
        ("/board/4/0/professor", json!("REY"), "REY is on the board twice"),
        ("/board/4/0/professor", json!("ADA"), "ADA"),
        ("/board/0/0/professor", json!(null), "CLARO is not on the board"),
        ("/your_team", json!(3), "1 or 2, not 3"),
        ("/turn_phase", json!("setup_placement"), "already on the board"),
    ] {
        let mut request = request(MIDDLE_GAME);
        *request.pointer_mut(pointer).unwrap() = value;
        let error = read(request).unwrap_err();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
    let stuck = read(request("00200/24300/00000/00000/00000 a5,b5 b3,c3 1"));
    assert!(stuck.unwrap_err().contains("no legal turn"));
}

#[test]
fn every_legal_turn_survives_the_wire() {
    for text in [MIDDLE_GAME, EMPTY] {
        let position: Position = text.parse().unwrap();
        for turn in position.legal_moves() {
            let reply = json!(Reply::new(&position, turn));
            assert_eq!(reply.get("mentor_at").is_some(), turn.build().is_some());
            assert_eq!(referee(text, reply), Ok(turn.to_string()));
        }
    }
}

#[test]
fn a_referee_ignores_a_build_only_on_a_win() {
    let reply = |professor, row, col| {
        let off_board = json!({"row": 9, "col": -1});
        json!({"professor": professor, "move_to": {"row": row, "col": col}, "mentor_at": off_board})
    };
    assert_eq!(referee(MIDDLE_GAME, reply("CLARO", 0, 1)).as_deref(), Ok("a5b5"));
    for (reply, cause) in [
        (reply("CLARO", 1, 0), "row 9, col -1 is not on the board"),
        (reply("KARIN", 2, 0), "KARIN is not on the team to move"),
        (json!({"row": 4, "col": 0}), "already placed"),
        (json!({"move": "a5b5"}), "expected row and col"),
    ] {
        let error = referee(MIDDLE_GAME, reply).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
