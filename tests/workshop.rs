//! `torre pieces` and `torre train learn`, at toy size.

mod common;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{json, torre};

const PIECES: &str = r#"
[[essence]]
name = "Giant"
knight = "QN"

[[essence]]
name = "Siege"
rook = "mRcpR"

[[essence]]
name = "Short"
letter = "H"
rook = "R3"

# `Basic` gives these away, so a network soon beats it.
[[essence]]
name = "Misjudged"
knight = { moves = "N", value = 0.1 }
bishop = { moves = "B", value = 0.1 }
rook = { moves = "R", value = 0.1 }
queen = { moves = "QN", value = 0.1 }
"#;
const GIANTS: &str = "--pieces own.toml --armies Giant/Classic";

fn workshop() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.toml"), PIECES).unwrap();
    folder
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_manner_of_moving_has_its_own_diagram() {
    let (_, out, _) = torre(workshop().path(), "pieces --pieces own.toml --armies Siege/Siege", "");
    assert!(out.contains("beyond one piece") && !out.contains("Giant"), "{out}");
    assert!(out.contains("o o o R o o o") && out.contains("x x . R . x x"), "{out}");
    let (_, short, _) =
        torre(workshop().path(), "pieces --pieces own.toml --armies Short/Short", "");
    assert!(short.contains(". * * * R * * * ."), "{short}");
    assert_eq!(json(workshop().path(), "pieces")["pieces"].as_array().unwrap().len(), 6 + 4 + 4);
}

#[test]
fn games_find_the_values_and_the_stronger_army() {
    let folder = workshop();
    let found = json(folder.path(), &format!("pieces {GIANTS} --values --games 300 --depth 1"));
    let values = found["values"].as_array().unwrap();
    let value = |essence: &str, role: &str| {
        number(
            &values.iter().find(|it| it["essence"] == essence && it["role"] == role).unwrap()["value"],
        )
    };
    let order =
        [("Classic", "pawn"), ("Classic", "knight"), ("Classic", "rook"), ("Giant", "knight")];
    assert!(order.map(|(essence, role)| value(essence, role)).is_sorted(), "{found}");

    let balance = format!("pieces {GIANTS} --balance --games 20 --depth 1");
    let found = &json(folder.path(), &format!("{balance} --svg plot.svg"))["balance"][0];
    assert!(number(&found["score"]["value"]) > 0.9 && number(&found["score"]["margin"]) > 0.05);
    assert!((number(&found["white"]["value"]) - 0.5).abs() < 0.1, "{found}");
    assert!(
        fs::read_to_string(folder.path().join("plot.svg")).unwrap().contains("Giant – Classic")
    );
    assert_eq!(torre(folder.path(), &format!("{balance} --svg own.toml"), "").0, Some(1));
    let (status, _, errors) = torre(folder.path(), "pieces --values --games 2 --depth 1", "");
    assert!(status == Some(1) && errors.contains("too few"), "{errors}");
}

#[test]
fn a_killed_run_goes_on_and_its_network_serves_only_its_pieces() {
    let folder = workshop();
    let folder = folder.path();
    let learn = "train learn --pieces own.toml --armies Misjudged/Classic --depth 1 --threads 1 \
        --seed 1 --out net --minutes";
    let mut run = Command::new(env!("CARGO_BIN_EXE_torre"));
    run.current_dir(folder).args(learn.split(' ')).arg("0.001").stderr(Stdio::null());
    let mut run = run.spawn().unwrap();
    while !folder.join("net.learning/1.dat").exists() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let (_, _, errors) = torre(folder, &format!("{learn} 0.001 --rules plain"), "");
    assert!(errors.contains("differs in its rules"), "{errors}");

    let learned = json(folder, &format!("{learn} 0.001"));
    assert!(number(&learned["gain"]["elo"]) > 100.0, "{learned}");
    assert!(!folder.join("net.learning").exists());

    let play = "match ensemble,Hash=1,EvalFile=net random --depth 1 --games 2 --pieces own.toml";
    let (status, _, errors) = torre(folder, &format!("{play} --armies Classic/Misjudged"), "");
    assert!(status == Some(0) && !errors.contains("Basic"), "{errors}");
    fs::write(folder.join("own.toml"), PIECES.replace("QN", "RN")).unwrap();
    let (status, _, errors) = torre(folder, &format!("{play} --armies Classic/Misjudged"), "");
    assert!(status == Some(2) && errors.contains("net was made for other pieces"), "{errors}");
    let (status, _, errors) = torre(folder, &format!("{learn} 0.001"), "");
    assert!(status == Some(1) && errors.contains("a network for other pieces"), "{errors}");
}

#[test]
fn a_network_that_games_do_not_prove_is_not_written() {
    let folder = workshop();
    let learn =
        "train learn --game towers --depth 1 --threads 1 --seed 1 --minutes 0.001 --out net";
    let learned = json(folder.path(), learn);
    assert_eq!(
        (&learned["candidates"][0]["is_proven"], &learned["gain"]),
        (&false.into(), &Value::Null)
    );
    assert!(!folder.path().join("net").exists());
}
