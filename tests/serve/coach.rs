//! Reviews kept with games, the report on a player, and practice.

use serde_json::{Value, json};

use crate::{Server, length};

const HUNG_QUEEN: &str = "[White \"Zoé\"] [Black \"Rui\"] 1. e4 e5 2. Nf3 Qh4 3. a3 1/2-1/2\n\n";
const MISSED_MATE: &str =
    "[White \"Zoé\"] [Black \"Eva\"] [FEN \"6k1/r4ppp/8/8/8/8/5PPP/3R2K1 w\"] 1. h3 1-0\n\n";

fn post(server: &Server, path: &str) -> Value {
    server.ask(&format!("POST {path}"), &Value::Null)
}

#[test]
fn a_review_is_kept_with_its_game_for_as_long_as_the_main_line_stands() {
    let (server, folder) = Server::fresh();
    let mut study = server.import(HUNG_QUEEN.as_bytes());
    assert_eq!(server.get("/api/games/1/review")["review"], Value::Null);
    let review = server.ask("POST /api/review", &json!({"study": study, "game": 1}));
    assert_eq!(
        json!([review["opening"]["eco"], review["moves"][3]["motifs"]]),
        json!(["C40", ["hangingPiece"]])
    );

    // A review of moves that were not saved leaves the game's own alone.
    study["nodes"][4]["text"] = json!("f3h4");
    server.ask("POST /api/review", &json!({"study": study, "game": 1}));
    drop(server);
    let server = Server::start(folder.path());
    assert_eq!(server.get("/api/games/1/review")["review"], review);
    server.ask("PUT /api/games/1", &json!({"revision": 0, "study": study}));
    assert_eq!(server.get("/api/games/1/review")["review"], Value::Null);

    // A game that is saved after its review takes that with it.
    study["nodes"][4]["text"] = json!("h2h3");
    let review = server.ask("POST /api/review", &json!({"study": study}));
    server.ask("POST /api/studies", &study);
    assert_eq!(server.get("/api/games/2/review")["review"], review);
    assert_eq!(server.send("DELETE /api/games/2", b"").0, 204);
}

#[test]
fn a_report_covers_the_reviewed_games_of_one_player() {
    let (server, _folder) = Server::fresh();
    server.import(format!("{HUNG_QUEEN}{MISSED_MATE}[White \"Eva\"] 1. d4 *").as_bytes());
    assert_eq!(server.get("/api/report?player=zoe"), json!({"report": null, "unreviewed": 2}));
    let catch_up = || post(&server, "/api/report/reviews?player=zoe")["reviewed"].take();
    assert_eq!([catch_up(), catch_up()], [2, 0]);
    let report = server.get("/api/report?player=zoe&lang=pt")["report"].take();
    assert_eq!(report["overall"]["results"], json!([1, 1, 0]));
    assert_eq!(report["thrown"][0]["slip"], json!({"game": 1, "ply": 4, "notation": "3. a3??"}));
    assert_eq!((length(&report["sides"]), &report["sides"][0]["name"]), (1, &json!("Brancas")));
    assert_eq!(
        server.get("/api/report?player=rui")["report"]["allowed"][0]["motif"],
        "hangingPiece"
    );
    for nobody in ["", "?player=zoe&game=towers", "?player=zoe&side=second"] {
        assert_eq!(
            server.get(&format!("/api/report{nobody}")),
            json!({"report": null, "unreviewed": 0})
        );
    }
}

#[test]
fn a_failed_puzzle_comes_back_and_a_solved_one_does_not() {
    let (server, folder) = Server::fresh();
    server.import(format!("{MISSED_MATE}{HUNG_QUEEN}").as_bytes());
    let next = |server: &Server| post(server, "/api/practice?player=zoe");
    let place = |session: Value| json!([session["task"]["game"], session["task"]["is_repeat"]]);
    assert_eq!(next(&server)["unreviewed"], 2);
    post(&server, "/api/report/reviews?player=zoe");

    assert_eq!(place(next(&server)), json!([2, false]));
    let attempt = |path: &str, body| server.ask(&format!("POST /api/practice/{path}"), &body);
    assert_eq!(server.send("POST /api/practice/2/4", br#"{"text": "Ke3"}"#).0, 422);
    assert_eq!(server.send("POST /api/practice/2/0", b"{}").0, 404);
    let wrong = attempt("2/4", json!({"text": "h3"}));
    assert!(
        wrong["is_solved"] == false && wrong["reply"]["san"].as_str().unwrap().starts_with('Q')
    );
    assert_eq!(
        attempt("2/4", json!({"text": "Cxh4", "lang": "pt", "is_retry": true}))["is_solved"],
        true
    );

    assert_eq!(place(next(&server)), json!([1, false]));
    assert_eq!(attempt("1/0", json!({"text": "Rd8"}))["is_solved"], true);
    drop(server);
    let server = Server::start(folder.path());
    assert_eq!(place(next(&server)), json!([2, true]));
    server.ask("POST /api/practice/2/4", &json!({"text": "f3h4"}));
    assert_eq!(next(&server), json!({"task": null, "returning": 1, "learnt": 1, "unreviewed": 0}));
}
