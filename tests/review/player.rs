//! The report on one player, its cache and that player's mistakes.

use std::fs;

use serde_json::json;

use crate::workspace::{FOOLS_MATE, Workspace, assert_has, each};

const HUNG_QUEEN: &str =
    "[White \"Zoé\"]\n[Black \"Rui\"]\n\n1. e4 e5 2. Nf3 Qh4 3. a3 Qe7 1/2-1/2\n\n";

#[test]
fn a_players_report_comes_last_and_a_second_run_searches_only_new_games() {
    let others = "[White \"Eva\"]\n\n1. d4 *\n\n";
    let workspace = Workspace::new().with("a.pgn", format!("{others}{HUNG_QUEEN}"));
    let words = "review a.pgn --player zoé --cache c --trend t.svg";
    let first = workspace.run(words).succeeded();
    assert_has(
        &first.output,
        &["Game 2: Zoé", "Report on Zoé: one game", "Game 2 (Rui): drawn after 3. a3??"],
    );
    assert!(!first.output.contains("Eva") && !first.errors.contains("before"), "{first:?}");
    assert_eq!(workspace.run(words).succeeded().output, first.output);

    let workspace = workspace.with("a.pgn", format!("{FOOLS_MATE}\n{HUNG_QUEEN}"));
    let second = workspace.run(&format!("{words} --json")).succeeded();
    assert_has(&second.errors, &["Games reviewed before: 1. New: 1."]);
    assert_eq!(each(&second.json(), "/report/overall/results"), json!([null, null, [0, 1, 1]]));
    assert_has(&workspace.read("t.svg"), &["Report on Zoé: 2 games"]);
    for other_way in ["--depth 2", "--no-cache"] {
        assert!(
            !workspace.run(&format!("{words} {other_way}")).succeeded().errors.contains("before")
        );
    }
    assert_has(
        &workspace.run(&format!("{words} --lang pt")).output,
        &["Relatório de Zoé: 2 partidas"],
    );
    let stranger = workspace.run("review a.pgn --player Ru");
    assert_eq!((stranger.status, &*stranger.output), (1, ""));
    assert_has(&stranger.errors, &["no game is by 'Ru'; among the players are 'Rui', 'Zoé'"]);
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_report_uses_the_users_cache_unasked() {
    let workspace = Workspace::new().with("a.pgn", HUNG_QUEEN);
    workspace.run("review a.pgn").succeeded();
    assert_eq!(workspace.files(), ["a.pgn"]);
    workspace.run("review a.pgn --player Rui").succeeded();
    assert_eq!(workspace.files(), ["a.pgn", "cache"]);
    assert_has(&workspace.run("review a.pgn --player Zoé").errors, &["before: 1. New: 0."]);
}

#[test]
fn a_damaged_or_unwritable_cache_costs_only_time() {
    let workspace = Workspace::new().with("a.pgn", HUNG_QUEEN);
    let whole = workspace.run("review a.pgn --cache c").succeeded().output;
    for file in fs::read_dir(workspace.0.path().join("c")).unwrap() {
        fs::write(file.unwrap().path(), "{\"start\":").unwrap();
    }
    assert_eq!(workspace.run("review a.pgn --cache c").succeeded().output, whole);
    let blocked = workspace.run("review a.pgn --cache a.pgn").succeeded();
    assert_has(&blocked.errors, &["warning: the next run will search again"]);
    assert_eq!(blocked.output, whole);
}

#[test]
fn a_players_own_mistakes_are_written_as_puzzles() {
    let workspace =
        Workspace::new().with("a.pgn", HUNG_QUEEN).with("mine.epd", "8/8/8/8/8/8/8/K6k w - -\n");
    for file in ["p.epd", "p.pgn", "p.epd", "p.pgn"] {
        workspace
            .run(&format!("review a.pgn --player Zoé --no-cache --practice {file}"))
            .succeeded();
    }
    let position = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq -";
    assert_eq!(
        workspace.read("p.epd"),
        format!("{position} bm Nxh4; am a3; id \"game 1, move 3\"; c0 \"Torre practice\";\n")
    );
    assert_has(&workspace.run("analyse p.epd").succeeded().output, &["Solved 1 of 1"]);
    assert_has(
        &workspace.read("p.pgn"),
        &[position, "3. Nxh4", "( 3. a3 $4 {Blunder: misses Nxh4"],
    );
    assert_eq!(workspace.run("review p.pgn --json").succeeded().json().len(), 1);
    assert_has(&workspace.run("review a.pgn --practice mine.epd").errors, &["so it is left alone"]);
    assert_eq!(workspace.run("review a.pgn --practice x --suite x").status, 2);
}
