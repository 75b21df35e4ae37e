//! The awkward input of `data/input-cases.jsonl`, each case with its right result.

use std::thread;
use std::time::Duration;

use serde::Deserialize;
use torre_chess::{Position, Variant};
use torre_game::Game;

use crate::process::{Process, after, transcript, words_after};

#[derive(Deserialize)]
struct Case {
    id: String,
    kind: String,
    input: String,
    expect: Expectation,
    #[serde(default)]
    chess960: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Expectation {
    reject: bool,
    legal_moves: usize,
    final_fen: String,
    bestmoves: Option<usize>,
    bestmove: Option<String>,
}

impl Expectation {
    fn position(&self) -> Position {
        Position::from_fen(&self.final_fen, &Variant::default()).unwrap()
    }
}

fn cases(kind: &str, count: usize) -> Vec<Case> {
    let lines = include_str!("data/input-cases.jsonl").lines();
    let all = lines.map(|line| serde_json::from_str::<Case>(line).unwrap());
    let cases: Vec<Case> = all.filter(|case| case.kind == kind).collect();
    assert_eq!(cases.len(), count);
    cases
}

#[test]
fn fen_cases_over_uci() {
    for Case { id, input, expect, chess960, .. } in cases("fen", 10) {
        let script = format!(
            "setoption name UCI_Chess960 value {chess960}\nposition fen {input}\n\
             d\ngo perft 1\ngo depth 1\nisready"
        );
        let lines = transcript(&[], script);
        assert!(lines.contains(&"readyok".into()), "{id}");
        let errors = after(&lines, "info string error:");
        if expect.reject {
            assert!(errors[0].contains(if id == "fen-no-king" { "king" } else { "check" }), "{id}");
            assert_eq!(after(&lines, "bestmove"), ["(none)"], "{id}");
            continue;
        }
        assert_eq!(errors, [""; 0], "{id}");
        assert_eq!(after(&lines, "Fen:"), [expect.final_fen], "{id}");
        assert_eq!(after(&lines, "Nodes searched:"), [expect.legal_moves.to_string()], "{id}");
        let is_warned = !after(&lines, "info string warning:").is_empty();
        assert_eq!(is_warned, ["fen-castling-no-rook", "fen-ep-no-pawn"].contains(&&*id), "{id}");
    }
}

/// Sends the lines between each two `@` lines in one write, and obeys the `@` lines.
fn steer(torre: &mut Process, input: &str) {
    let mut unsent = Vec::new();
    for line in input.split_terminator('\n').chain(["@end"]) {
        let Some(order) = line.strip_prefix('@') else {
            unsent.push(line);
            continue;
        };
        torre.send(std::mem::take(&mut unsent).join("\n"));
        match order.split_once(' ').unwrap_or((order, "")) {
            ("wait", time) => thread::sleep(Duration::from_millis(time.parse().unwrap())),
            ("expect-readyok", _) => drop(torre.expect("readyok")),
            ("expect-no-bestmove", _) => {
                torre.send("isready").expect("readyok");
                assert_eq!(after(&torre.seen, "bestmove"), [""; 0]);
            }
            ("eof", _) => return drop(torre.finish()),
            _ => assert_eq!(order, "end"),
        }
    }
}

#[test]
fn uci_cases() {
    for Case { id, input, expect, .. } in cases("uci", 14) {
        let mut torre = Process::torre(&[]);
        steer(&mut torre, &input);
        if let Some(count) = expect.bestmoves {
            // The input is still open, so nothing but the case's own lines can end a search.
            while after(&torre.seen, "bestmove").len() < count {
                torre.expect("bestmove");
            }
            torre.send("d\ngo perft 1").finish();
            assert_eq!(after(&torre.seen, "Fen:"), [&expect.final_fen], "{id}");
            assert_eq!(after(&torre.seen, "Nodes searched:"), [expect.legal_moves.to_string()]);
        }
        let answers = words_after(&torre.seen, "bestmove");
        assert_eq!(answers.len(), expect.bestmoves.unwrap_or(1), "{id}");
        let best = answers[answers.len() - 1];
        match expect.legal_moves {
            0 => assert_eq!(best, "(none)", "{id}"),
            _ => assert!(expect.position().parse_move(best).is_ok(), "{id}: {best}"),
        }
        assert!(expect.bestmove.is_none_or(|wanted| wanted == best), "{id}: {best}");
        let telltale = match id.as_str() {
            "uci-mated-root" => "score mate 0",
            "uci-option-case" => "multipv 2",
            "uci-illegal-move" => "info string error: 'c8c3'",
            "uci-mate-on-ply-100" => "score mate 1",
            _ => continue,
        };
        assert!(torre.seen.iter().any(|line| line.contains(telltale)), "{id}");
    }
}

/// The protocol cannot show a position, but analysis counts its moves and suggests one.
fn assert_xboard_position(torre: &mut Process, expect: &Expectation) {
    torre.send("force\nanalyze").expect("1 ");
    let status = torre.send(".").expect("stat01:");
    assert!(status.ends_with(&format!(" {}", expect.legal_moves)), "{status}");
    let position = expect.position();
    for mv in position.legal_moves() {
        torre.send(format!("{}\nundo", position.move_text(mv)));
    }
}

#[test]
fn xboard_cases() {
    for Case { id, input, expect, .. } in cases("xboard", 5) {
        let mut torre = Process::torre(&[]);
        torre.send(input);
        match id.as_str() {
            "xb-remove" => {
                assert_eq!(torre.expect("pong"), "4");
                assert_xboard_position(&mut torre, &expect);
            }
            "xb-bad-setboard" => {
                torre.expect("tellusererror Illegal position");
                let lines = torre.read_to("pong 6");
                assert!(!lines.iter().any(|line| line.starts_with(|c: char| c.is_ascii_digit())));
                continue;
            }
            "xb-level-forms" | "xb-no-level" => {
                let mv = torre.expect("move");
                assert!(expect.position().parse_move(&mv).is_ok(), "{id}: {mv}");
            }
            "xb-move-then-result" => {
                assert_eq!(torre.expect("move"), "c1c8");
                assert_eq!(torre.read_to("1-0"), ["1-0 {White mates}"]);
            }
            _ => panic!("{id} has no check"),
        }
        let lines = torre.finish();
        assert_eq!([after(&lines, "Error"), after(&lines, "Illegal")].concat(), [""; 0], "{id}");
    }
}
