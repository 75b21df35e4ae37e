//! Whatever one part of Torre saves, the others open: today, and as version 0.1 saved it.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::tempdir;
use torre_game::Record;
use torre_games::{GameFile, Listed, Setup, positions};

/// The status, and then the output or the errors.
fn run(folder: &Path, words: &str, input: impl AsRef<[u8]>) -> (i32, String) {
    let mut command = cargo_bin_cmd!("torre");
    command.args(words.split_whitespace()).current_dir(folder).env("LC_ALL", "C");
    let output = command.write_stdin(input.as_ref()).output().unwrap();
    let text = if output.status.success() { output.stdout } else { output.stderr };
    (output.status.code().unwrap(), String::from_utf8(text).unwrap())
}

#[track_caller]
fn succeed(folder: &Path, words: &str, input: &str) -> String {
    let (status, text) = run(folder, words, input);
    assert_eq!(status, 0, "{words}: {text}");
    text
}

/// The last position of each game, as a review finds it.
#[track_caller]
fn ends(folder: &Path, arguments: &str) -> Vec<String> {
    let output = succeed(folder, &format!("review {arguments} --depth 1 --json"), "");
    let end = |line| serde_json::from_str::<Value>(line).unwrap()["final_fen"].take();
    output.lines().map(|line| end(line).as_str().unwrap().to_owned()).collect()
}

fn stored() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored-0.1")
}

#[test]
fn review_openings_and_import_open_what_the_console_a_match_and_a_review_save() {
    for game in ["", "--armies RRBB/BCRC --rules plain", "--game towers"] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        let script = "go\n".repeat(6) + "save console\nfen";
        let said = succeed(folder, &format!("play --depth 1 --seed 1 {game}"), &script);
        let end = [said.lines().last().unwrap()];
        assert_eq!(ends(folder, "console --pgn review"), end);
        assert_eq!(ends(folder, "review"), end);

        let play =
            format!("match basic,Hash=1 basic,Hash=1 --depth 2 --games 2 --max-plies 6 {game}");
        succeed(folder, &format!("{play} --openings review --out m"), "");
        fs::copy(folder.join("m/games.jsonl"), folder.join("lines")).unwrap();
        assert!(fs::read_to_string(folder.join("lines")).unwrap().contains(end[0]));
        assert_eq!(ends(folder, "lines --pgn review"), ends(folder, "m"));
        succeed(folder, &format!("{play} --openings lines --skip-bad-openings --out n"), "");

        let data = ["m", "lines", "review"].map(|source| {
            succeed(folder, &format!("train import {source} --out data"), "");
            fs::read(folder.join("data")).unwrap()
        });
        assert!(data.iter().all(|it| *it == data[0]), "{game}");
    }
}

#[test]
fn text_that_is_no_game_is_refused_by_name() {
    let folder = tempdir().unwrap();
    for (contents, cause) in [
        (&b"42"[..], "'42' is no game"),
        (b"\x7FELF\x02\x01\0\0\x03", "a binary file"),
        (b"{\"a\": 1}", "no game record"),
    ] {
        fs::write(folder.path().join("notes"), contents).unwrap();
        for command in ["review notes", "train import notes --out data"] {
            let (status, errors) = run(folder.path(), command, "");
            assert!(status == 1 && errors.contains("notes") && errors.contains(cause), "{errors}");
        }
    }
}

#[test]
fn the_console_files_of_version_0_1_are_written_back_whole() {
    fn check<G: Listed>(name: &str) {
        let text = fs::read_to_string(stored().join(name)).unwrap();
        let games = GameFile::new(text.as_bytes(), Setup::default()).unwrap().records::<G>();
        let games: Vec<Record<G>> = games.unwrap().map(Result::unwrap).collect();
        assert_eq!(games.len(), 2);
        // Only this tag has changed since, to keep other programs from taking essences for chess.
        let expected = text.replace("Chess960", "Essence960");
        assert_eq!(games.into_iter().map(G::export).collect::<String>(), expected);
    }
    check::<positions::Towers>("console.towers");
    check::<positions::Chess>("console.pgn");
}

#[test]
fn the_matches_and_piece_file_of_version_0_1_open_whole() {
    let expected = fs::read_to_string(stored().join("last-positions.txt")).unwrap();
    let expected: Vec<_> = expected.lines().collect();
    for source in [
        "desert",
        "desert/games.pgn --pieces desert.toml",
        "desert/games.jsonl --pieces desert.toml",
    ] {
        assert_eq!(ends(&stored(), source), expected[..2], "{source}");
    }
    assert_eq!(ends(&stored(), "towers"), expected[2..]);
}

#[test]
fn the_weights_of_version_0_1_read_back_as_they_were_written() {
    let text = fs::read_to_string(stored().join("basic.weights")).unwrap();
    assert_eq!(text.parse::<torre_engine::Weights>().unwrap().to_string(), text);
}
