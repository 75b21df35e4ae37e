//! The Malakh dialect.

use std::collections::BTreeSet;
use std::path::Path;

use crate::process::{Process, TORRE, after, command, transcript};

const MOBILITIES: &str = include_str!("../../crates/chess/tests/rules/data/malakh-mobilities.txt");
const DOUBLE_STEP: &str = "mobility Pawn Classic Move 0 1 0 1 2";
const DIALECT: &[&str] = &["uci", "--dialect", "malakh"];

/// The program under the file name that Chess Evolved 2 starts.
fn as_chess_evolved(test: impl FnOnce(&mut Process)) {
    let folder = tempfile::tempdir_in(Path::new(TORRE).parent().unwrap()).unwrap();
    let path = folder.path().join("Malakh-chess-engine.exe");
    std::fs::hard_link(TORRE, &path).unwrap();
    test(&mut Process::start(&mut command(path)));
}

fn mobilities(greeting: &[String]) -> BTreeSet<&str> {
    let first = greeting.iter().rposition(|line| line.starts_with("option")).unwrap() + 1;
    let rows = &greeting[first..greeting.len() - 1];
    let set: BTreeSet<&str> = rows.iter().map(String::as_str).collect();
    assert_eq!(set.len(), rows.len());
    set
}

fn legal_moves(arguments: &[&str], setup: &str) -> BTreeSet<String> {
    let lines = transcript(arguments, format!("{setup}\nlegalmoves"));
    lines.last().unwrap().strip_prefix("legalmoves ").unwrap().split(' ').map(Into::into).collect()
}

fn has_all(moves: &BTreeSet<String>, wanted: &[&str]) -> bool {
    wanted.iter().all(|mv| moves.contains(*mv))
}

#[test]
fn the_greeting_has_every_mobility_of_the_default_rules() {
    let greeting = transcript(DIALECT, "uci");
    assert_eq!(mobilities(&greeting), MOBILITIES.lines().chain([DOUBLE_STEP]).collect());
    assert!(after(&greeting, "option name Rules type combo default")[0].starts_with("Malakh"));
    as_chess_evolved(|torre| {
        let greeting = torre.send("uci").read_to("uciok");
        assert_eq!(mobilities(&greeting), MOBILITIES.lines().collect());
        assert!(after(&greeting, "option name Rules type combo default")[0].starts_with("Plain"));
    });
}

#[test]
fn suffixes_mark_classic_double_steps_and_diagonal_pawn_moves() {
    let start = legal_moves(DIALECT, "position curpos moves d2d4_Hd3");
    assert!(start.len() == 20 && has_all(&start, &["a7a6", "a7a5_Ha6", "g8f6"]));
    let promotion = legal_moves(DIALECT, "position fen r3k3/1P6/8/8/8/8/8/4K3 w - -");
    assert!(has_all(&promotion, &["b7a8q_V", "b7b8n"]));
    let red = legal_moves(DIALECT, "setoption name WhitePawn value Red\nucinewgame");
    assert!(has_all(&red, &["e2e4", "e2d3_V"]));
    let en_passant = "position curpos moves e2e4 a7a6 e4e5 d7d5_Hd6";
    assert!(legal_moves(DIALECT, en_passant).contains("e5d6_V"));
    assert!(legal_moves(&["uci"], en_passant).contains("e5d6"));
    assert!(legal_moves(DIALECT, "setoption name Rules value Simple").contains("e2e4"));
    let lines = transcript(DIALECT, "go depth 3 searchmoves d2d4_Hd3");
    assert_eq!(after(&lines, "bestmove"), ["d2d4_Hd3"]);
}

#[test]
fn check_and_result_lines_follow_the_position() {
    let mate = "position curpos moves f2f3 e7e5 g2g4 d8h4\nlegalmoves\ngo depth 3";
    assert_eq!(transcript(DIALECT, mate), ["check", "result Black", "result Black"]);
    assert!(!transcript(&["uci"], mate).contains(&"check".into()));
    for fen in ["7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "7k/8/6K1/8/8/8/8/2R5 b - - 100 90"] {
        let lines = transcript(DIALECT, format!("position fen {fen}\nlegalmoves\ngo depth 3"));
        assert_eq!(lines, ["result Stalemate"; 2]);
    }
    let bare_kings = transcript(DIALECT, "position fen 7k/8/8/8/8/8/8/K7 w - -\ngo depth 3");
    assert_eq!(after(&bare_kings, "bestmove").len(), 1);
}

#[test]
fn a_refused_move_loses_nothing_of_the_game() {
    let setup = "position curpos moves e2e4\nposition curpos moves e7e5 e1e3";
    assert!(legal_moves(DIALECT, setup).contains("e7e6"));
    assert!(legal_moves(DIALECT, &format!("{setup}\nposition curpos moves c7c5")).contains("e1e2"));
}

/// Plays as the GUI does, with the last legal move for the person, and returns the result.
fn play_as_the_gui(torre: &mut Process, essence: &str, most_moves: usize) -> Option<String> {
    torre.send("uci").expect("uciok");
    torre.send("isready").expect("readyok");
    torre.send("setoption name AI value Ensemble");
    for side in ["White", "Black"] {
        for piece in ["Pawn", "Knight", "Bishop", "Rook"] {
            torre.send(format!("setoption name {side}{piece} value {essence}"));
        }
    }
    torre.send("ucinewgame");
    for ply in 0..2 * most_moves {
        let lines = torre.send("legalmoves\nisready").read_to("readyok");
        assert_eq!(after(&torre.seen, "info string error"), [""; 0]);
        if let [result] = after(&lines, "result")[..] {
            return Some(result.into());
        }
        let legal: Vec<&str> = after(&lines, "legalmoves")[0].split(' ').collect();
        let mv = match ply % 2 {
            0 => legal[legal.len() - 1].to_owned(),
            _ => torre.send("go depth 3").expect("bestmove"),
        };
        assert!(legal.contains(&mv.as_str()), "{mv} is not in {legal:?}");
        torre.send(format!("position curpos moves {mv}"));
    }
    None
}

#[test]
fn whole_games_are_played_in_the_order_of_the_gui() {
    for essence in ["Classic", "Red", "Blue"] {
        let result = play_as_the_gui(&mut Process::torre(DIALECT), essence, 300);
        assert!(matches!(result.as_deref(), Some("Black" | "Stalemate")), "{essence}: {result:?}");
    }
}

#[test]
fn the_file_name_alone_starts_an_engine_for_the_gui() {
    as_chess_evolved(|torre| {
        assert_eq!(play_as_the_gui(torre, "Red", 1), None);
        assert!(!after(&torre.seen, "info depth 3").is_empty());
        assert!(!after(&torre.seen, "legalmoves").concat().contains('_'));
    });
}
