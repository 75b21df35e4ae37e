//! Reviews of games, and the files that they write.

use std::fs;
use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

use crate::workspace::{FOOLS_MATE, QUICK, Workspace, assert_has, each};

#[test]
fn the_summary_explains_each_bad_move_in_either_language() {
    let workspace = Workspace::new().with("a.pgn", FOOLS_MATE);
    let english = workspace.run("review a.pgn").succeeded().output;
    assert_has(&english, &["Game 1: Zoé - Rui 0-1", "2. g4?? #-1 Blunder: allows mate in 1."]);
    assert_has(&english, &["Better: 2. ", " 3. ", "White Black Accuracy", "Blunder 1 0"]);
    let workspace = workspace.with("a.pgn", "1. e4 e5 2. Bc4 Cc6 3. Dh5 Cf6");
    let portuguese = workspace.run("review a.pgn --lang pt").succeeded().output;
    assert_has(&portuguese, &["3... Cf6?? #1 Erro grave: permite mate em 1.", "Era melhor: 3... "]);
}

#[test]
fn json_has_the_promised_fields() {
    let workspace =
        Workspace::new().with("a.pgn", FOOLS_MATE.replace("[Black", "[White \"twice\"][Black"));
    let games = workspace.run("review a.pgn --json").succeeded().json();
    let [game] = &games[..] else { panic!("{games:?}") };
    assert_eq!(game["tags"], json!({"White": "Zoé", "Black": "Rui", "Result": "0-1"}));
    assert_eq!(game["final_fen"], "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3");
    let moves = game["moves"].as_array().unwrap();
    assert_eq!(
        json!([game["opening"]["eco"], game["opening"]["name"]]),
        json!(["A00", "Barnes Opening: Fool's Mate"])
    );
    assert_eq!(each(moves, "/motifs"), json!([[], [], ["mate"], []]));
    assert_eq!(each(moves, "/san"), json!(["f3", "e5", "g4", "Qh4#"]));
    assert_eq!(each(moves, "/uci"), json!(["f2f3", "e7e5", "g2g4", "d8h4"]));
    assert_eq!(each(moves, "/score/mate"), json!([null, null, -1, 1]));
    assert_eq!(each(&moves[2..], "/judgement"), json!(["blunder", "best"]));
    assert!(moves[2]["best"] != "g2g4" && moves[3]["best"] == "d8h4");
}

#[test]
fn annotated_games_keep_the_original_and_a_second_review_adds_nothing() {
    let long = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 {[%eval\n9.99]} *";
    let workspace = Workspace::new().with("a.pgn", format!("{FOOLS_MATE}\n{long}"));
    workspace.run("review a.pgn --pgn b.pgn --svg graph.svg").succeeded();
    let annotated = workspace.read("b.pgn");
    assert_has(&annotated, &["[White \"Zoé\"]", "{own}", "( 1. c4 )", "Be7 {[%eval 9.99]} *"]);
    assert_has(&annotated, &["g4 $4 {[%eval #-1]} {Blunder: allows mate in 1.} ( 2. "]);
    assert_eq!(workspace.run("review b.pgn --pgn -").succeeded().output, annotated);
    assert_has(&workspace.read("graph.svg"), &["<svg", "Zoé - Rui 0-1", "</svg>"]);
    assert_has(&workspace.read("graph-2.svg"), &["White - Black"]);
}

#[test]
fn no_input_is_overwritten_under_any_name() {
    let workspace = Workspace::new().with("a-2.pgn", FOOLS_MATE.repeat(2));
    fs::hard_link(workspace.0.path().join("a-2.pgn"), workspace.0.path().join("link")).unwrap();
    for output in ["--pgn a-2.pgn", "--pgn ./a-2.pgn", "--svg link"] {
        let run = workspace.run(&format!("review a-2.pgn {output}"));
        assert!(run.status == 2 && run.errors.contains("it is an input"), "{run:?}");
        assert_eq!(workspace.read("a-2.pgn"), FOOLS_MATE.repeat(2));
    }
    assert_has(&workspace.run("review a-2.pgn --svg a.pgn").errors, &["a-2.pgn: it is an input"]);
    let piped = workspace.pipe(workspace.read("a-2.pgn"), "review - --pgn a-2.pgn");
    assert_has(&piped.errors, &["a-2.pgn: it exists and is not a review"]);
    assert_eq!(workspace.read("a-2.pgn"), FOOLS_MATE.repeat(2));
}

#[test]
fn only_an_earlier_review_is_replaced() {
    let (mut workspace, review) = Workspace::reviewed();
    let by_another_program = "[Result \"*\"]\n\n1. e4 { [%eval 0.2] } *\n\n";
    let with_own_game = format!("{review}[Result \"*\"]\n\n1. c4 *\n\n");
    for other in
        ["a letter", "<svg></svg>", "[Result \"*\"]\n\n*\n\n", by_another_program, &with_own_game]
    {
        workspace = workspace.with("other", other);
        for option in ["--pgn", "--svg"] {
            let run = workspace.run(&format!("review a.pgn {option} other"));
            assert!(run.status == 1 && run.output.is_empty(), "{run:?}");
            assert_eq!(workspace.read("other"), other);
        }
    }
    assert_eq!(workspace.pipe("1. e5", "review - --pgn out.pgn").status, 1);
    assert_eq!(workspace.read("out.pgn"), review);
    workspace.pipe("[White \"no move\"] *", "review - --pgn out.pgn").succeeded();
    let workspace = workspace.with("a.pgn", FOOLS_MATE.repeat(2));
    for language in ["pt", "en"] {
        workspace
            .run(&format!("review a.pgn --pgn out.pgn --svg g.svg --lang {language}"))
            .succeeded();
    }
    assert_eq!(workspace.read("out.pgn").matches("Blunder").count(), 2);
    assert_has(&workspace.read("g-2.svg"), &["Blunder"]);
    assert_eq!(workspace.files(), ["a.pgn", "g-2.svg", "g.svg", "other", "out.pgn"]);
}

#[test]
fn the_outputs_of_version_0_1_are_known_as_reviews() {
    let workspace = Workspace::new()
        .with("out.pgn", include_str!("../data/review-0.1.0.pgn"))
        .with("g.svg", include_str!("../data/review-0.1.0.svg"));
    workspace.pipe(FOOLS_MATE, "review - --depth 1 --pgn out.pgn --svg g.svg").succeeded();
    assert!(workspace.read("out.pgn").contains("Zoé") && workspace.read("g.svg").contains("Zoé"));
}

#[test]
fn a_graph_that_the_user_named_is_not_taken_for_a_numbered_one() {
    let workspace = Workspace::new().with("one.pgn", "1. e4 *").with("a.pgn", FOOLS_MATE.repeat(3));
    workspace.run("review one.pgn --svg g-2.svg").succeeded();
    let own = workspace.read("g-2.svg");
    let run = workspace.run("review a.pgn --svg g.svg --pgn out.pgn");
    assert_eq!((run.status, workspace.read("g-2.svg")), (1, own));
    assert_has(&run.errors, &["cannot write g-2.svg", "1 of 3 graphs"]);
    assert_has(&workspace.read("g-3.svg"), &["Zoé"]);
    assert_eq!(workspace.read("out.pgn").matches("[White ").count(), 3);
}

#[test]
fn a_second_run_is_kept_out_and_a_kill_loses_nothing() {
    let (workspace, review) = Workspace::reviewed();
    let mut first = workspace.start("--pgn out.pgn");
    let second = workspace.run("review a.pgn --pgn ./out.pgn");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert_has(&second.errors, &["another run is writing it"]);
    assert_eq!(workspace.read("out.pgn"), review);
    workspace.run("review a.pgn --pgn out.pgn").succeeded();
    assert_eq!(workspace.files(), ["a.pgn", "out.pgn"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let (workspace, review) = Workspace::reviewed();
    let workspace = workspace.with("a.pgn", FOOLS_MATE.repeat(20));
    let script = format!("trap '' XFSZ; ulimit -f 1; \"$0\" review a.pgn --pgn out.pgn {QUICK}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_torre")]).current_dir(workspace.0.path());
    let run = shell.output().unwrap();
    assert_has(&String::from_utf8_lossy(&run.stderr), &["cannot write out.pgn"]);
    assert_eq!((run.status.code(), workspace.read("out.pgn")), (Some(1), review));
    assert_eq!(workspace.files(), ["a.pgn", "out.pgn"]);
}

#[test]
fn files_are_finished_when_standard_output_closes() {
    let workspace = Workspace::new();
    let mut child = workspace.start("--pgn out.pgn");
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(FOOLS_MATE.repeat(7).as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(workspace.read("out.pgn").matches("[White ").count(), 10);
}

#[test]
fn a_bad_game_is_named_and_the_others_are_reviewed() {
    let workspace = Workspace::new().with("a.pgn", "1. e4 *\n\n1. d4\nZf6 *\n\n1. c4 *\n");
    let run = workspace.run("review a.pgn");
    assert_eq!(run.status, 1);
    assert_has(&run.errors, &["a.pgn: game 2, line 4: 'Zf6'", "1 of 3 games"]);
    assert_has(&run.output, &["Game 1:", "Game 3:"]);
}

#[test]
fn every_reference_case_is_reviewed_from_standard_input() {
    let workspace = Workspace::new();
    for line in include_str!("../../crates/chess/tests/rules/data/pgn-cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["input"].as_str().unwrap();
        let is_latin = case["encoding"] == "latin-1";
        let bytes: Vec<u8> =
            if is_latin { text.chars().map(|c| c as u8).collect() } else { text.into() };
        let run = workspace.pipe(bytes, "review - --json --depth 1");
        if case["id"] == "pgn-stale-rights-not-960" {
            assert_has(&run.errors, &["'O-O-O' is not a legal move", "dropped the castling right"]);
            continue;
        }
        let games = run.succeeded().json();
        assert_eq!(each(&games, "/final_fen"), json!([case["expect"]["final_fen"]]), "{case}");
    }
}

#[test]
fn the_language_of_the_review_says_nothing_about_the_piece_letters() {
    let workspace = Workspace::new().with("a.pgn", "[FEN \"7k/8/8/8/8/8/8/R3K3 w\"] 1. Rd1 *");
    for (option, played) in [("--lang en", "a1d1"), ("--lang pt", "a1d1"), ("--letters pt", "e1d1")]
    {
        let games = workspace.run(&format!("review a.pgn --json {option}")).succeeded().json();
        assert_eq!(games[0]["moves"][0]["uci"], played);
    }
}

#[test]
fn a_match_is_reviewed_from_its_folder_or_its_files() {
    for (game, has_pgn) in [("--armies random", true), ("--game towers", false)] {
        let workspace = Workspace::new();
        let play = format!("match basic random --games 2 --depth 2 --concurrency 1 --out m {game}");
        workspace.pipe("", &play).succeeded();
        let review = |input: &str| {
            let words = format!("review {input} --depth 1 --json");
            let games = workspace.pipe("", &words).succeeded().json();
            (each(&games, "/final_fen"), each(&games, "/moves"))
        };
        let whole = review("m");
        assert_eq!(whole.0.as_array().unwrap().len(), 2);
        assert_eq!(review("m/games.jsonl"), whole);
        assert!(!has_pgn || review("m/games.pgn") == whole);

        let records = workspace.read("m/games.jsonl");
        assert_eq!(workspace.run("review m --svg m/games.jsonl").status, 2);
        let workspace = workspace.with("m/games.jsonl", records.lines().nth(1).unwrap());
        assert!(
            workspace.pipe("", "review m --depth 1").output.starts_with("Game 2: random - basic")
        );
    }
}

#[test]
fn what_cannot_be_done_is_named() {
    let workspace =
        Workspace::new().with("a.pgn", FOOLS_MATE).with("a.zst", b"\x28\xB5\x2F\xFD\x04");
    for (words, status, cause) in [
        ("review missing.pgn", 1, "cannot read missing.pgn"),
        ("review -", 1, "standard input holds no game"),
        ("review .", 1, "the folder . as a match"),
        ("review a.zst", 1, "zstd data is damaged or cut short"),
        ("review a.pgn --pgn no/folder.pgn", 1, "cannot write no/folder.pgn"),
        ("review a.pgn --json --pgn -", 2, "standard output"),
        ("analyse -", 1, "standard input holds no position"),
        ("analyse --position 8/8/8/8/8/8/8/K7_w", 1, "king is missing"),
        ("analyse --lines 0", 2, "--lines"),
    ] {
        let run = workspace.run(words);
        assert!(run.status == status && run.output.is_empty(), "{words}: {run:?}");
        assert_has(&run.errors, &[cause]);
    }
}
