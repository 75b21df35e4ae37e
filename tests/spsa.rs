//! `torre spsa` as a user runs it, and as it is killed.

mod common;

use std::fs;
use std::process::{Command, Stdio};

use common::{json, torre};
use serde_json::Value;
use tempfile::tempdir;

const QUICK: &str = "spsa basic,Hash=1 --nodes 300 --resign 300,2 --max-plies 60 --concurrency 1";

#[test]
fn a_killed_tune_resumes_to_the_values_of_one_that_ran_through() {
    let folder = tempdir().unwrap();
    let path = folder.path();
    fs::write(path.join("list"), "skill level, int, 3, 0, 20, 3, 0.03\n").unwrap();
    let tune = |out: &str| format!("{QUICK} --parameters list --games 160 --out {out}");
    let whole = json(path, &tune("whole"));
    let level = whole["parameters"][0]["value"].as_f64().unwrap();
    assert!(level > 6.0, "a higher level wins, yet {whole}");
    assert_eq!(whole["player"], format!("basic,Hash=1,skill level={}", level.round()));
    let list = fs::read_to_string(path.join("whole/parameters.txt")).unwrap();
    assert_eq!(list, format!("skill level, int, {}, 0, 20, 3, 0.03\n", level.round()));
    assert!(fs::read_to_string(path.join("whole/spsa.svg")).unwrap().contains("skill level: 3 to"));

    let mut command = Command::new(env!("CARGO_BIN_EXE_torre"));
    command.current_dir(path).args(tune("cut").split(' ')).stderr(Stdio::null());
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while !path.join("cut/spsa.json").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = json(path, &tune("cut"));
    assert_eq!(
        [&resumed["parameters"], &resumed["games"]],
        [&whole["parameters"], &whole["games"]]
    );

    for (change, cause) in [("160", "162", "sized for 160 games"), ("300,2", "400,2", "resign")]
        .map(|(old, new, cause)| (tune("cut").replace(old, new), cause))
    {
        let (status, _, errors) = torre(path, &change, "");
        assert!(status == Some(1) && errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_search_is_tuned_by_default_and_its_time_use_only_on_a_clock() {
    let folder = tempdir().unwrap();
    let names = |flags: &str| {
        let result = json(folder.path(), &format!("{QUICK} --games 2{flags}"));
        let name = |it: &Value| it["name"].as_str().unwrap().to_owned();
        result["parameters"].as_array().unwrap().iter().map(name).collect::<Vec<_>>()
    };
    let listed = torre(folder.path(), "parameters", "").1;
    let listed: Vec<_> = listed.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert!(["aspiration_window", "time_horizon"].iter().all(|name| listed.contains(name)));
    assert_eq!(names(" --tc 60+1"), listed);
    assert!(names("").iter().eq(listed.iter().filter(|name| !name.starts_with("time_"))));
    assert_eq!(names(" --tune Razor_*"), ["razor_depth", "razor_base", "razor_per_depth"]);
}

#[test]
fn a_wrong_request_is_refused_before_anything_is_written() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("parameters.txt"), "razor_base, int, 9, 0, 99, 5, 0.1").unwrap();
    for (flags, expected, cause) in [
        ("--tune razor", 2, "no number named 'razor'"),
        ("--tune razor_base,RAZOR_*", 2, "'razor_base' is named twice"),
        ("--game towers", 2, "say what to tune"),
        ("--parameters missing", 1, "cannot read missing"),
        ("--parameters parameters.txt --out .", 1, "has parameters.txt but no spsa.json"),
    ] {
        let (status, _, errors) = torre(folder.path(), &format!("{QUICK} {flags}"), "");
        assert!(status == Some(expected) && errors.contains(cause), "{flags}: {errors}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{flags}");
    }
}
