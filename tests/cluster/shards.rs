//! `--shard` and `torre merge`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::common::json;
use crate::refused;

/// `value` without the times, which no two runs share.
fn timeless(mut value: Value) -> Value {
    match &mut value {
        Value::Object(fields) => {
            fields.retain(|name, _| name != "ms" && name != "slowest_ms");
            fields.values_mut().for_each(|field| *field = timeless(field.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| *item = timeless(item.take())),
        _ => {}
    }
    value
}

fn records(folder: &Path) -> Vec<Value> {
    let text = fs::read_to_string(folder.join("games.jsonl")).unwrap();
    text.lines().map(|line| timeless(serde_json::from_str(line).unwrap())).collect()
}

#[test]
fn merged_shards_equal_the_unsharded_match() {
    for command in [
        "match basic,Hash=1 mcts,Hash=1 random --nodes 200 --games 3 --max-plies 30 --armies mirror",
        "match basic,Hash=1 random --game towers --nodes 100 --games 4 --sprt 0,5",
    ] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        let whole = json(folder, &format!("{command} --out whole"));
        for part in 1..=4 {
            json(folder, &format!("{command} --concurrency 2 --shard {part}/4 --out {part}"));
        }
        for _ in 0..2 {
            assert_eq!(timeless(json(folder, "merge 3 1 4 2 --out all")), timeless(whole.clone()));
            assert_eq!(records(&folder.join("all")), records(&folder.join("whole")));
        }
        assert_eq!(json(folder, &format!("{command} --out all"))["games"], whole["games"]);
    }
}

#[test]
fn merged_shards_equal_the_unsharded_data_run() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let command = "train generate --teacher basic,Hash=1 --nodes 50 --games 7 --seed 0";
    let whole = json(folder, &format!("{command} --threads 1 --out whole"));
    for part in 1..=3 {
        json(folder, &format!("{command} --shard {part}/3 --out {part}"));
    }
    for _ in 0..2 {
        assert_eq!(json(folder, "merge 2 3 1 --out all"), whole);
        assert!(fs::read(folder.join("all")).unwrap() == fs::read(folder.join("whole")).unwrap());
    }
}

#[test]
fn merge_names_a_missing_repeated_foreign_or_unfinished_shard() {
    let generate = "train generate --teacher basic,Hash=1 --nodes 50 --threads 1";
    for command in ["match random random --max-plies 10", generate] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        for arguments in [
            "--games 6 --shard 1/2 --out one",
            "--games 6 --shard 2/2 --out two",
            "--games 6 --shard 2/2 --out again",
            "--games 6 --shard 2/3 --out third",
            "--games 8 --shard 2/2 --out longer",
            "--games 6 --shard 2/2 --seed 5 --out seeded",
        ] {
            json(folder, &format!("{command} {arguments}"));
        }
        for (shards, cause) in [
            ("one", "shard 2/2 is missing"),
            ("third", "shards 1/3, 3/3 are missing"),
            ("one two again", "shard 2/2 is repeated: two and again"),
            ("one third", "third is foreign"),
            ("one longer", "longer is foreign"),
            ("one seeded", "seeded is foreign"),
            ("one nowhere", "nowhere"),
        ] {
            refused(folder, &format!("merge {shards} --out all"), cause);
        }
        refused(folder, "merge one two --out one", "different");
        refused(folder, &format!("{command} --games 6 --shard 1/2 --out two"), "shard");

        let file = folder.join(if command == generate { "two" } else { "two/games.jsonl" });
        let bytes = fs::read(&file).unwrap();
        // A data file's header is a frame of the length that its bytes 12 and 13 give.
        let header = || 20 + usize::from(u16::from_le_bytes([bytes[12], bytes[13]]));
        fs::write(&file, &bytes[..if command == generate { header() } else { 9 }]).unwrap();
        refused(folder, "merge one two --out all", "shard 2/2 is unfinished");
        assert!(!folder.join("all").exists());
    }
}

#[test]
fn merge_leaves_another_run_of_the_same_match_alone() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for arguments in ["--shard 1/2 --out one", "--shard 2/2 --out two", "--out own"] {
        json(folder, &format!("match random random --max-plies 40 --games 4 {arguments}"));
    }
    refused(folder, "merge one two --out own", "is not from these shards");
    refused(folder, "match random random --sprt 0,5 --shard 1/2 --out x", "needs --games");
}
