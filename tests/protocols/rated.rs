//! The rated player, as a GUI reaches it.

use std::collections::HashSet;

use crate::process::{after, transcript, words_after};

const LIMITED: &str = "setoption name UCI_LimitStrength value true\nsetoption name Hash value 1";

#[test]
fn the_first_line_is_the_likeliest_move_and_the_move_is_drawn() {
    let searches = "go movetime 9999\n".repeat(60);
    let lines =
        transcript(&["uci"], format!("{LIMITED}\nsetoption name UCI_Elo value 1300\n{searches}"));
    let infos = after(&lines, "info depth");
    assert!(infos.len() == 60 && infos.iter().all(|it| it.contains(" pv e2e4")), "{lines:?}");
    assert!(words_after(&lines, "bestmove").into_iter().collect::<HashSet<_>>().len() > 1);
}

#[test]
fn the_rating_counts_only_while_strength_is_limited() {
    let lines = transcript(&["uci"], "setoption name UCI_Elo value 600\ngo depth 5");
    assert_eq!(words_after(&lines, "info depth").last(), Some(&"5"));
    let lines =
        transcript(&["uci"], format!("{LIMITED}\nsetoption name UCI_Elo value 600\ngo depth 5"));
    assert_eq!(words_after(&lines, "info depth"), ["1"]);
}

#[test]
fn xboard_sets_it_by_the_same_options() {
    let script =
        "protover 2\noption UCI_LimitStrength=1\noption UCI_Elo=1000\nnew\npost\nsd 5\ngo\nping 1";
    let lines = transcript(&["xboard"], script);
    assert!(lines.iter().any(|line| line.contains("UCI_Elo -spin 1500 600 3400")), "{lines:?}");
    assert_eq!((after(&lines, "move ").len(), after(&lines, "5 ").len()), (1, 0), "{lines:?}");
}
