//! HTTP bots in the arena, played by mocks on loopback ports of their own.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};
use torre_arena::{ArenaError, Match, MatchFolder, Plan, Towers};
use torre_game::{Signals, Termination};
use torre_games::MatchLine;
use torre_towers::wire::{MoveRequest, Reply};

/// The body of a request, which is empty for a `GET` and for one without this `authorization`.
fn read_body(stream: &TcpStream, authorization: Option<&str>) -> Vec<u8> {
    let mut reader = BufReader::new(stream);
    let (mut length, mut given) = (0, None);
    for line in (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        let Some((name, value)) = line.split_once(": ") else { continue };
        match name.to_ascii_lowercase().as_str() {
            "content-length" => length = value.parse().unwrap(),
            "authorization" => given = Some(value.to_owned()),
            _ => {}
        }
    }
    let mut body = vec![0; length];
    reader.read_exact(&mut body).unwrap();
    if given.as_deref() == authorization { body } else { Vec::new() }
}

/// The address of a bot that has no `/health`, and that stays silent when `answer` gives nothing.
fn mock(answer: impl Fn(&MoveRequest) -> Option<String> + Send + 'static) -> String {
    guarded_mock(None, answer)
}

fn guarded_mock(
    authorization: Option<&'static str>,
    answer: impl Fn(&MoveRequest) -> Option<String> + Send + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/move", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut kept_waiting = Vec::new();
        for mut stream in listener.incoming().map_while(Result::ok) {
            let request = serde_json::from_slice(&read_body(&stream, authorization));
            match request.map_or_else(|_| Some(http(404, "")), |request| answer(&request)) {
                Some(response) => drop(stream.write_all(response.as_bytes())),
                None => kept_waiting.push(stream),
            }
        }
    });
    address
}

fn http(status: u16, body: &str) -> String {
    format!("HTTP/1.1 {status} Any\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn play(players: [&str; 2], reply_limit: Duration) -> Result<Vec<MatchLine>, ArenaError> {
    let mut plan = Plan::new(players.iter().map(|player| player.parse().unwrap()).collect());
    plan.games = 2;
    plan.timeouts.reply_limit = Some(reply_limit);
    let mut records = Vec::new();
    Match::new(Towers::default(), plan)?
        .run(&Signals::default(), &mut |_, record| records.extend(record.cloned()))?;
    Ok(records)
}

const PATIENT: Duration = Duration::from_mins(1);

fn honest(request: &MoveRequest) -> Option<String> {
    let position = request.position().unwrap();
    let turn = position.winning_climb().or(position.nth_turn(0))?;
    Some(http(200, &json!(Reply::new(&position, turn)).to_string()))
}

/// Four short games against a bot that wants `ana:hunter2`, at the address of which `typed` is the start.
fn guarded_match(typed: &str, out: &std::path::Path) -> (String, Plan) {
    let address = guarded_mock(Some("Basic YW5hOmh1bnRlcjI="), honest).replace("http://", typed);
    let mut plan = Plan::new(vec!["random".parse().unwrap(), address.parse().unwrap()]);
    (plan.games, plan.max_plies, plan.pace.depth) = (4, Some(5), Some(1));
    plan.out = Some(out.to_owned());
    (address, plan)
}

#[test]
fn a_password_reaches_the_bot_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (_, plan) = guarded_match("http://ana:hunter%32@", folder.path());
    let mut shown = format!("{plan:?}");
    let summary = Match::new(Towers::default(), plan)
        .unwrap()
        .run(&Signals::default(), &mut |_, _| {})
        .unwrap();
    assert_eq!((summary.games, summary.players[1].forfeits), (4, 0));
    shown += &summary.to_string();
    for entry in fs::read_dir(folder.path()).unwrap() {
        shown += &fs::read_to_string(entry.unwrap().path()).unwrap();
    }
    assert!(shown.contains("http://ana:***@127.0.0.1") && !shown.contains("hunter"), "{shown}");
}

#[test]
fn a_folder_that_holds_a_password_resumes_and_is_read_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let (address, plan) = guarded_match("http://ana:hunter2@", folder.path());
    for (name, text) in [
        ("match.json", include_str!("stored/bot/match.json")),
        ("games.jsonl", include_str!("stored/bot/games.jsonl")),
    ] {
        let text = text.replace("http://ana:hunter2@127.0.0.1:18731/move", &address);
        fs::write(folder.path().join(name), text).unwrap();
    }
    let stored = MatchFolder::open(folder.path()).unwrap();
    let games: Vec<_> = stored.games().unwrap().map(Result::unwrap).collect();
    assert!(games.len() == 2 && !format!("{stored:?} {games:?}").contains("hunter"));
    let summary = Match::new(Towers::default(), plan)
        .unwrap()
        .run(&Signals::default(), &mut |_, _| {})
        .unwrap();
    assert_eq!(summary.games, 4);
}

#[test]
fn an_honest_bot_places_and_plays_whole_games() {
    let bot = mock(honest);
    let records = play([&bot, "minimax2"], PATIENT).unwrap();
    assert_eq!(records.len(), 2);
    for record in records {
        assert!(matches!(record.termination, Termination::Rule(_)), "{:?}", record.forfeit);
        assert!(record.moves[..2].iter().all(|placement| placement.text.len() == 2));
    }
}

#[test]
fn a_bad_reply_loses_and_the_exchange_is_recorded() {
    let off_board = r#"{"row": 5, "col": 0}"#;
    let brief = Duration::from_millis(50);
    for (response, limit, termination, cause, reply) in [
        (
            Some(http(200, off_board)),
            PATIENT,
            Termination::IllegalMove,
            "not on the board",
            off_board,
        ),
        (Some(http(200, "<html>")), PATIENT, Termination::IllegalMove, "not a reply", "<html>"),
        (Some(http(500, "oops")), PATIENT, Termination::HttpError, "status 500", "oops"),
        (
            Some(http(200, &" ".repeat(70_000))),
            PATIENT,
            Termination::Flood,
            "64 KiB",
            &" ".repeat(500),
        ),
        (Some(String::new()), PATIENT, Termination::Crash, "crashed", ""),
        (None, brief, Termination::Silence, "within 50ms", ""),
    ] {
        let records = play(["random", &mock(move |_| response.clone())], limit).unwrap();
        assert_eq!(records.len(), 2);
        for record in records {
            let forfeit = record.forfeit.unwrap();
            assert_eq!(record.termination, termination, "{}", forfeit.reason);
            assert!(forfeit.reason.contains(cause), "{}", forfeit.reason);
            assert!(forfeit.ms.is_some_and(|ms| ms > 0.0));
            let exchange = forfeit.exchange.unwrap();
            assert_eq!(exchange.status.is_some(), !reply.is_empty());
            let request: Value = serde_json::from_str(&exchange.request).unwrap();
            assert_eq!(request["turn_phase"], "setup_placement");
            assert_eq!(exchange.reply, reply);
        }
    }
}

#[test]
fn a_bot_that_is_not_there_or_is_given_options_stops_the_match_at_once() {
    let gone = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let refusal = |player: String| play(["random", &player], PATIENT).unwrap_err().to_string();
    assert!(refusal(format!("http://{gone}/move")).contains("cannot reach it"));
    assert!(refusal(format!("http://{gone}/move,Hash=4")).contains("takes no option"));
}
