//! `torre review` and `torre analyse` as a user runs them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

/// The hand-written evaluation, whose opinions do not change with each new network.
const QUICK: &str = "--nodes 3000 --option AI=Basic --option Hash=1";
const FOOLS_MATE: &str =
    "[White \"Zoé\"]\n[Black \"Rui\"]\n[Result \"0-1\"]\n\n1. f3 {own} (1. c4) e5 2. g4 Qh4# 0-1\n";

/// A working folder.
struct Workspace(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    output: String,
    errors: String,
}

impl Workspace {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Starts a review of standard input, and leaves it waiting for more games after the first.
    fn start(&self, options: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_torre"));
        command.args(format!("review - --threads 1 {options} {QUICK}").split(' '));
        command.current_dir(self.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(FOOLS_MATE.repeat(3).as_bytes()).unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        child
    }

    /// A folder with `a.pgn`, and its review in `out.pgn`.
    fn reviewed() -> (Self, String) {
        let workspace = Self::new().with("a.pgn", "1. e4 *\n\n1. d4 *");
        workspace.run("review a.pgn --pgn out.pgn").succeeded();
        let review = workspace.read("out.pgn");
        (workspace, review)
    }

    /// Runs `torre` with these words, in which `_` stands for a space.
    fn pipe(&self, input: impl AsRef<[u8]>, words: &str) -> Run {
        let mut command = cargo_bin_cmd!("torre");
        command.args(words.split(' ').map(|word| word.replace('_', " ")));
        command.current_dir(self.0.path()).env("LC_ALL", "C").write_stdin(input.as_ref());
        let output = command.env("XDG_CACHE_HOME", self.0.path().join("cache")).output().unwrap();
        let [output_text, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), output: output_text, errors }
    }

    fn run(&self, words: &str) -> Run {
        self.pipe("", &format!("{words} {QUICK}"))
    }
}

impl Run {
    fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{self:?}");
        self
    }

    fn json(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let flowing = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(flowing.contains(part), "no {part:?} in {text}");
    }
}

fn each(objects: &[Value], pointer: &str) -> Value {
    objects.iter().map(|object| object.pointer(pointer).cloned().unwrap_or_default()).collect()
}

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
        .with("out.pgn", include_str!("data/review-0.1.0.pgn"))
        .with("g.svg", include_str!("data/review-0.1.0.svg"));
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
    for line in include_str!("../crates/chess/tests/rules/data/pgn-cases.jsonl").lines() {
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

#[test]
fn the_best_lines_of_a_position_are_shown_in_any_game() {
    let (workspace, mate) =
        (Workspace::new(), "analyse --position 7k/8/6K1/8/8/8/8/2R5_w --lines 3");
    let text = workspace.run(mate).succeeded().output;
    assert!(text.trim_start().starts_with("#1  Rc8#\n") && text.lines().count() == 4, "{text}");
    let found = &workspace.run(&format!("{mate} --json --depth 3")).succeeded().json()[0];
    let fields = ["best", "score", "depth", "pv"].map(|field| &found[field]);
    assert_eq!(json!(fields), json!(["c1c8", {"mate": 1}, 3, ["c1c8"]]));
    assert!(found["nodes"].as_u64() > Some(0));

    let climb = "analyse --game towers --position 00000/00000/02300/00000/00000_b3,a1_d2,e5_1";
    assert_eq!(workspace.run(&format!("{climb} --json")).succeeded().json()[0]["best"], "b3c3");
    let over = workspace.run("analyse --position 7k/5Q2/6K1/8/8/8/8/8_b").succeeded();
    assert_has(&over.output, &["stalemate"]);
}

#[test]
fn a_suite_is_scored_and_only_a_bad_line_fails_the_run() {
    let board = "7k/8/6K1/8/8/8/8/2R5 w - -";
    let suite = format!("\u{FEFF}# Two\r\n{board} bm Rc8#; id \"a b\";\r\n\r\n{board} am Rc8;\r\n");
    let workspace = Workspace::new().with("a.epd", &suite);
    let text = workspace.run("analyse a.epd").succeeded().output;
    assert_has(
        &text,
        &["a b Rc8# #1 solved in", "line 4 Rc8# #1 FAILED; am Rc8#", "Solved 1 of 2"],
    );

    let run =
        workspace.with("a.epd", format!("{board} bm Qh5;\n{suite}")).run("analyse a.epd --json");
    assert_eq!(run.status, 1);
    assert_has(&run.errors, &["a.epd, line 1: bm: 'Qh5'", "1 of 3 lines"]);
    assert_eq!(each(&run.json(), "/solved"), json!([true, false]));
    assert_eq!(each(&run.json(), "/solved_at/depth"), json!([1, null]));
}

#[test]
fn a_file_that_is_no_suite_is_one_error() {
    for (text, cause) in [
        (FOOLS_MATE.repeat(50), "is PGN, not a position on each line; `torre review`"),
        ("1. e4 e5 *\n".repeat(500), "holds no position that can be read; line 1: "),
    ] {
        let run = Workspace::new().with("a", text).run("analyse a");
        assert!(run.status == 1 && run.errors.lines().count() == 1, "{run:?}");
        assert_has(&run.errors, &[cause]);
    }
}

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

/// A Towers bot that answers every request with `reply`.
fn stubborn_bot(reply: &'static str) -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut request = BufReader::new(&stream);
            let head: Vec<_> = request
                .by_ref()
                .lines()
                .map_while(Result::ok)
                .take_while(|it| !it.is_empty())
                .collect();
            let length = head
                .iter()
                .find_map(|it| it.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
            request.read_exact(&mut vec![0; length.unwrap_or(0)]).unwrap();
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{reply}", reply.len())
                .unwrap();
        }
    });
    address
}

#[test]
fn a_bots_mistakes_are_a_suite_to_put_to_it() {
    const CAPS: &str = r#"{"professor": "CLARO", "move_to": {"row": 2, "col": 3}, "mentor_at": {"row": 2, "col": 2}}"#;
    const WANDERS: &str = r#"{"professor": "CLARO", "move_to": {"row": 4, "col": 4}, "mentor_at": {"row": 3, "col": 4}}"#;
    let position = "00000/00000/02300/00000/00000 d2,e5 b3,a1 1";
    let game = format!("towers game, version 1\nstart: {position}\nd2e1e2\nb3c3\n");
    let workspace = Workspace::new().with("a.towers", game);
    workspace.run("review a.towers --suite s.txt").succeeded();
    assert_has(&workspace.read("s.txt"), &[position, "d2d3c3", "am d2e1e2;"]);
    for (reply, verdict) in [
        (CAPS, "d2d3c3 solved in"),
        (WANDERS, "d2e1e2 FAILED; bm "),
        ("oops", "(none) FAILED: gave an illegal answer: 'oops'"),
    ] {
        let words = format!("analyse s.txt --game towers --bot {}", stubborn_bot(reply));
        assert_has(&workspace.run(&words).succeeded().output, &[verdict, " of 1"]);
        let answer = &workspace.run(&format!("{words} --json")).succeeded().json()[0];
        assert_eq!(answer["solved"], reply == CAPS);
        assert_eq!(answer["exchange"]["reply"] == reply, reply != CAPS);
    }
    assert_eq!(workspace.run("analyse s.txt --game towers --bot random").status, 2);
}
