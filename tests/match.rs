//! `torre match` as a user runs it, and as it is killed.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::tempdir;

const TORRE: &str = env!("CARGO_BIN_EXE_torre");

fn torre_match(arguments: &str, out: &Path) -> Command {
    let mut command = Command::new(TORRE);
    command.arg("match").args(arguments.split_whitespace()).arg("--out").arg(out);
    command
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", errors(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// Each game's number and moves, in order.
fn games(out: &Path) -> Vec<(u64, Vec<Value>)> {
    let read = |line: &str| {
        let game: Value = serde_json::from_str(line).unwrap();
        let moves = game["moves"].as_array().unwrap().iter().map(|played| played["move"].clone());
        (game["game"].as_u64().unwrap(), moves.collect())
    };
    let text = fs::read_to_string(out.join("games.jsonl")).unwrap();
    let mut games: Vec<_> = text.lines().map(read).collect();
    games.sort_by_key(|&(number, _)| number);
    games
}

#[test]
fn json_has_the_promised_fields_and_the_folder_its_files() {
    let out = tempdir().unwrap();
    let json = succeed(&mut torre_match("random basic --depth 3 --games 4 --json", out.path()));
    let summary: Value = serde_json::from_str(&json).unwrap();
    let loser = &summary["players"][0];
    assert_eq!((&summary["games"], &loser["name"]), (&4.into(), &"random".into()));
    assert_eq!(["wins", "draws", "losses", "forfeits"].map(|field| &loser[field]), [0, 0, 4, 0]);
    assert!(
        summary["elo"].as_f64().unwrap() < 0.0 && summary["elo_margin"].as_f64().unwrap() > 0.0
    );

    let read = |name| fs::read_to_string(out.path().join(name)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&read("results.json")).unwrap(), summary);
    assert_eq!(games(out.path()).len(), 4);
    assert_eq!(read("games.pgn").matches("[Reason \"checkmate\"]").count(), 4);
    assert!(read("elo.svg").contains("random against basic"));
}

#[test]
fn a_match_that_names_no_folder_gets_a_new_one_and_can_go_on_there() {
    let home = tempdir().unwrap();
    let arguments = "random random --max-plies 10";
    let play = |more: &str| {
        let arguments = format!("match {arguments} --games 2 {more}");
        succeed(Command::new(TORRE).args(arguments.split_whitespace()).current_dir(&home))
    };
    let summary: Value = serde_json::from_str(&play("--json")).unwrap();
    let text = play("");
    let named = [summary["folder"].as_str().unwrap(), text.split_whitespace().last().unwrap()];
    let [first, second] = named.map(|name| home.path().join(name));
    assert!(first != second && first.starts_with(home.path().join("matches")));
    assert_eq!([games(&first).len(), games(&second).len()], [2, 2]);
    succeed(&mut torre_match(&format!("{arguments} --games 4"), &first));
    assert_eq!(games(&first).len(), 4);
}

#[test]
fn no_refusal_shows_a_password() {
    let folder = tempdir().unwrap();
    for arguments in
        ["random ADDRESS,tc=soon", "random ADDRESS", "--game towers random ADDRESS,a=b"]
    {
        let arguments = arguments.replace("ADDRESS", "http://ana:hunter2@127.0.0.1:0");
        let output = torre_match(&arguments, folder.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        let errors = errors(&output);
        assert!(errors.contains("ana:***@") && !errors.contains("hunter2"), "{errors}");
    }
}

#[test]
fn mistakes_are_named_with_the_right_exit_status() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("book.epd"), "4k3/8/8/8/8/8/8/R3K3 w - -\n8/8 w\n").unwrap();
    fs::File::create(folder.path().join("huge.epd")).unwrap().set_len(1 << 30).unwrap();
    for (arguments, status, cause) in [
        ("random random --openings huge.epd", 1, "huge.epd is larger than 256 MiB"),
        ("random", 2, "at least two players"),
        ("random genius", 2, "no such player"),
        ("random basic,Hush=1", 2, "'Hush'"),
        ("random random --tc 0", 2, "not a time control"),
        ("random random --sprt 5,-5", 2, "ELO0 below ELO1"),
        ("random random random --sprt 0,5", 2, "exactly two"),
        ("random random --armies CCC", 2, "CCCC/RRBB"),
        ("random uci:no-such-engine", 1, "cannot start 'no-such-engine'"),
        ("random random --openings book.epd", 1, "book.epd, line 2"),
        ("random random --openings lost.epd", 1, "lost.epd"),
    ] {
        let mut command = torre_match(arguments, Path::new("out"));
        let output = command.current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert!(errors(&output).contains(cause), "{}", errors(&output));
        assert!(output.stdout.is_empty() && !folder.path().join("out").exists());
    }
}

#[cfg(unix)]
mod interrupted {
    use std::io::Read;
    use std::process::Stdio;
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;

    const SHORT_GAMES: &str = "random random --depth 1 --max-plies 20 --concurrency 2";

    fn length(file: &Path) -> u64 {
        fs::metadata(file).map_or(0, |metadata| metadata.len())
    }

    #[test]
    fn no_way_of_stopping_loses_or_repeats_a_game() {
        let [out, reference] = [(); 2].map(|()| tempdir().unwrap());
        let (out, file) = (out.path(), out.path().join("games.jsonl"));
        let endless = format!("{SHORT_GAMES} --games 1000000");

        // A limit on the size of files makes writes fail as a full disk does.
        let mut limited = Command::new("sh");
        limited.args(["-c", r#"trap '' XFSZ; ulimit -f 20; exec "$@""#, "sh", TORRE]);
        let output = limited.args(torre_match(&endless, out).get_args()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(errors(&output).contains("games.jsonl"), "{}", errors(&output));
        let kept = games(out);

        for (signal, status) in [("KILL", None), ("INT", Some(1))] {
            let before = length(&file);
            let mut command = torre_match(&endless, out);
            let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            while length(&file) < before + 10_000 {
                assert_eq!(run.try_wait().unwrap(), None);
                sleep(Duration::from_millis(2));
            }
            succeed(Command::new("sh").arg("-c").arg(format!("kill -s {signal} {}", run.id())));
            assert_eq!(run.wait().unwrap().code(), status);
        }
        let all = games(out);
        assert!(!kept.is_empty() && kept.iter().all(|game| all.contains(game)));

        let total = all.last().unwrap().0 + 3;
        let whole = format!("{SHORT_GAMES} --games {total}");
        succeed(&mut torre_match(&whole, out));
        succeed(&mut torre_match(&whole, reference.path()));
        assert_eq!(games(out), games(reference.path()));
        let pgn = fs::read_to_string(out.join("games.pgn")).unwrap();
        assert_eq!(pgn.matches("[Event ").count() as u64, total);
    }

    #[test]
    fn an_engine_and_its_children_end_with_a_killed_arena() {
        let folder = tempdir().unwrap();
        let engine = "while read -r word rest; do case $word in
            uci) echo uciok ;; isready) echo readyok ;; quit) exit ;;
            go) exec 3>alive; sleep 600 & echo >&3; wait ;;
        esac; done";
        fs::write(folder.path().join("engine"), engine).unwrap();
        succeed(Command::new("mkfifo").arg("alive").current_dir(&folder));
        let mut command = torre_match("--tc 600 random", Path::new("out"));
        command.arg("uci:sh engine").current_dir(&folder).stderr(Stdio::null());
        let mut run = command.spawn().unwrap();

        // The engine writes one byte, and the pipe ends when the last process that holds it does.
        let (lengths, length) = std::sync::mpsc::channel();
        let path = folder.path().join("alive");
        std::thread::spawn(move || {
            let mut alive = fs::File::open(path).unwrap();
            (0..2).try_for_each(|_| lengths.send(alive.read(&mut [0]).unwrap()))
        });
        let next = || length.recv_timeout(Duration::from_mins(2));
        let started = next();
        run.kill().unwrap();
        run.wait().unwrap();
        assert_eq!([started, next()], [Ok(1), Ok(0)]);
    }
}

#[test]
fn a_player_that_another_stands_in_for_is_reported_once() {
    let out = tempdir().unwrap();
    let arguments = "ensemble,Hash=1 random --depth 1 --games 4 --max-plies 10 --concurrency 2 \
                     --pieces docs/desert.toml --armies CDCC/CDCC";
    let errors = errors(&torre_match(arguments, out.path()).output().unwrap());
    assert_eq!(errors.matches("warning: ensemble,Hash=1: ").count(), 1, "{errors}");
}

#[test]
#[ignore = "needs the 3- and 4-piece tables in the folder TORRE_TEST_SYZYGY"]
fn tables_end_a_game_at_the_capture_that_enters_them() {
    let tables = std::env::var("TORRE_TEST_SYZYGY").unwrap();
    for (position, result, termination) in [
        ("4k3/8/8/8/8/7r/6r1/K4Q2 w - - 3 1", "1-0", "adjudicated_win"),
        ("k4q2/6R1/7R/8/8/8/8/4K3 b - - 3 1", "0-1", "adjudicated_win"),
        ("4k2r/8/8/8/8/8/1q6/K5R1 w - - 3 1", "1/2-1/2", "adjudicated_draw"),
    ] {
        let out = tempdir().unwrap();
        let mut command = torre_match("basic basic --depth 3 --games 1", out.path());
        succeed(command.args(["--syzygy", &tables, "--position", position]));
        let line = fs::read_to_string(out.path().join("games.jsonl")).unwrap();
        let game: Value = serde_json::from_str(&line).unwrap();
        assert_eq!([&game["result"], &game["termination"]], [result, termination], "{game}");
    }
}

#[test]
fn tables_are_refused_for_a_game_that_they_do_not_know() {
    for game in ["--armies mirror", "--rules plain", "--game towers"] {
        let out = tempdir().unwrap();
        let arguments = format!("basic basic --syzygy nowhere {game}");
        let output = torre_match(&arguments, out.path()).output().unwrap();
        assert!(
            output.status.code() == Some(2) && errors(&output).contains("tablebases"),
            "{game}"
        );
    }
}
