//! What holds for every request: refusals, limits and the description.

use serde_json::json;

use super::Server;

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
