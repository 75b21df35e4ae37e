//! The rated opponent, and the estimate of the person's rating.

use serde_json::{Value, json};

use super::Server;

fn resign_after_two_moves(server: &Server, opponent: &Value, takes_back: bool) -> Value {
    let game = server.ask("POST /api/games", &json!({"side": "first", "opponent": opponent}));
    let mut game = server.exchange(&server.exchange(&game, "a3"), "h3");
    if takes_back {
        game = server.exchange(&server.act(&game, json!({"action": "takeback"})).1, "h4");
    }
    server.act(&game, json!({"action": "resign"})).1
}

#[test]
fn only_honest_games_against_the_rated_player_count() {
    let (server, _folder) = Server::fresh();
    let rated = json!({"player": "rated", "rating": 1500, "level": 3});
    resign_after_two_moves(&server, &json!({"player": "Basic", "level": 0, "rating": 900}), false);
    resign_after_two_moves(&server, &rated, true);
    server.ask("POST /api/games", &json!({"opponent": rated}));
    let unknown = json!({"games": 0, "estimate": null, "margin": 686, "suggestion": 1500});
    assert_eq!(server.get("/api/rating"), unknown);

    let game = resign_after_two_moves(&server, &rated, false);
    assert!(game["study"]["tags"].to_string().contains(r#"["BlackElo","1500"]"#), "{game}");
    let lowered = json!({"games": 1, "estimate": 1325, "margin": 483, "suggestion": 1300});
    assert_eq!(server.get("/api/rating"), lowered);
}

#[test]
fn a_rating_is_refused_where_it_would_not_be_true() {
    let (server, _folder) = Server::fresh();
    for (setup, rating) in
        [(json!({"armies": "RRRR/BBBB"}), 1500), (json!({"game": "towers"}), 1500), (json!({}), 50)]
    {
        let terms = json!({"setup": setup, "opponent": {"player": "Rated", "rating": rating}});
        assert_eq!(server.send("POST /api/games", terms.to_string().as_bytes()).0, 400, "{terms}");
    }
}
