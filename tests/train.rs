//! `torre train` from end to end, at toy size.

mod common;

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

use crate::common::{json, torre};

#[test]
fn a_network_learns_from_generated_games_and_beats_an_untrained_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let harvest =
        json(folder, "train generate --teacher basic,Hash=1 --depth 1 --games 500 --out games");
    assert_eq!(harvest["games"], 500);

    let fit = "train fit games --hidden 32 --batch 512 --validation 0.1 --threads 1";
    let loss = |settings| {
        json(folder, &format!("{fit} {settings}"))["best"]["validation_loss"].as_f64().unwrap()
    };
    let (before, after) =
        (loss("--epochs 1 --learning-rate 1e-9 --out raw"), loss("--epochs 5 --out toy"));
    assert!(after < before / 3.0, "{before} {after}");
    assert!(fs::read_to_string(folder.join("toy.svg")).unwrap().contains("Validation"));

    let summary = json(
        folder,
        "match ensemble,Hash=1,EvalFile=toy ensemble,Hash=1,EvalFile=raw --depth 2 --games 12",
    );
    assert!(summary["players"][0]["wins"].as_u64().unwrap() >= 9, "{summary}");
}

#[test]
fn a_towers_network_learns_from_self_play_and_beats_an_untrained_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json(folder, "train generate --game towers --depth 1 --games 300 --out games");
    let fit = "train fit games --hidden 32 --batch 256 --scale 150 --validation 0.1 --threads 1";
    json(folder, &format!("{fit} --epochs 1 --learning-rate 1e-9 --out raw"));
    json(folder, &format!("{fit} --game towers --from raw --epochs 4 --out toy"));
    let players = "ensemble,Hash=1,EvalFile=toy ensemble,Hash=1,EvalFile=raw";
    let summary = json(folder, &format!("match {players} --game towers --depth 2 --games 20"));
    assert!(summary["players"][0]["wins"].as_u64().unwrap() >= 16, "{summary}");
}

#[test]
fn fit_checks_the_data_against_the_game_rules_and_armies_given() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let generate = "train generate --teacher basic,Hash=1 --depth 1 --games 12";
    json(folder, &format!("{generate} --game towers --out towers"));
    json(folder, &format!("{generate} --rules plain --armies RRBB/RRBB --out plain"));
    let fit = "train fit --hidden 32 --epochs 1 --validation 0.4 --threads 1 --out";
    json(folder, &format!("{fit} net plain --game chess --rules Plain --armies rrbb/rrbb"));
    for (arguments, status, cause) in [
        ("towers --game chess", 1, "towers: holds games of 'towers', not chess"),
        ("towers plain", 1, "plain: holds games of 'chess', not towers"),
        ("towers --rules plain", 2, "for chess, not Towers"),
        ("towers --from net", 2, "cannot start one of 'towers'"),
        ("plain --rules malakh", 1, "plain: holds games with the rules 'Plain', not Malakh"),
        ("plain --armies mirror", 1, "the armies 'RRBB/RRBB', not mirror"),
        ("plain --armies RRBB", 2, "RRBB"),
    ] {
        let (found, _, errors) = torre(folder, &format!("{fit} other {arguments}"), "");
        assert!(found == Some(status) && errors.contains(cause), "{arguments}: {found:?} {errors}");
    }
}

#[test]
fn games_start_from_a_file_of_openings_and_resume_with_no_other() {
    const OPENINGS: [&str; 2] =
        ["4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1", "r3k3/6pp/8/8/8/8/6PP/4K3 b - - 0 1"];
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("both"), OPENINGS.join("\n")).unwrap();
    fs::write(folder.join("one"), OPENINGS[0]).unwrap();
    let generate = "train generate --teacher basic,Hash=1 --depth 1 --games 20 --seed 1 --out";
    let starts = |out: &str, settings: &str| {
        json(folder, &format!("{generate} {out} {settings}"));
        let data = fs::read(folder.join(out)).unwrap();
        OPENINGS.map(|opening| String::from_utf8_lossy(&data).matches(opening).count())
    };
    let [first, second] = starts("exact", "--openings both --random-plies 0");
    assert!(first + second == 20 && first > 0 && second > 0, "{first} {second}");
    assert_eq!(starts("varied", "--openings both"), [0, 0]);

    for (command, status, cause) in [
        (format!("{generate} varied --openings one"), 1, "openings"),
        (format!("{generate} other --openings none"), 1, "cannot read none"),
        ("train fit varied --openings both --out net".to_owned(), 2, "cannot be used with"),
        ("train fit varied --depth 3 --out net".to_owned(), 2, "cannot be used with"),
        ("train fit varied --reply-limit 9 --out net".to_owned(), 2, "cannot be used with"),
        ("train fit varied --skip-bad-openings --out net".to_owned(), 2, "cannot be used with"),
    ] {
        let (found, _, errors) = torre(folder, &command, "");
        assert!(found == Some(status) && errors.contains(cause), "{command}: {found:?} {errors}");
    }
}

#[test]
fn a_wrong_eval_file_is_refused_and_the_old_network_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json(folder, "train generate --teacher basic,Hash=1 --depth 1 --games 20 --out games");
    json(folder, "train fit games --hidden 32 --epochs 1 --validation 0.3 --out toy");
    fs::write(folder.join("cut"), &fs::read(folder.join("toy")).unwrap()[..9_000]).unwrap();

    let loads = ["toy", "cut", "games", "<empty>"]
        .map(|file| format!("setoption name EvalFile value {file}\neval\n"));
    let script = format!(
        "setoption name AI value Ensemble\nposition startpos moves e2e4 d7d5 e4d5\neval\n{}",
        loads.concat()
    );
    let (_, out, _) = torre(folder, "uci", &script);
    assert!(out.contains("error: cut: the network is cut short"), "{out}");
    assert!(out.contains("error: games: not a Torre network"), "{out}");
    let values: Vec<_> = out.lines().filter(|line| line.contains("Ensemble evaluation")).collect();
    let [built_in, toy] = [values[0], values[1]];
    assert_ne!(built_in, toy);
    assert_eq!(values, [built_in, toy, toy, toy, built_in]);
}

#[test]
fn an_outside_teacher_gives_data_to_tune_on_and_to_export() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let teacher = format!("uci:{},AI=Basic,Hash=1", env!("CARGO_BIN_EXE_torre"));
    let mut generate = cargo_bin_cmd!("torre");
    generate
        .current_dir(folder)
        .args("train generate --seed 0 --depth 1 --games 150 --out games --teacher".split(' '));
    generate.arg(teacher).assert().success();

    // Doubled scores are something that the weights cannot already fit.
    let tuned = json(
        folder,
        "train tune games --score-factor 2 --result-weight 0 --lookahead 0 --validation 0.3 --epochs 20 --out weights",
    );
    assert!(
        tuned["loss_after"].as_f64() < tuned["loss_before"].as_f64().map(|loss| 0.9 * loss),
        "{tuned}"
    );
    fs::read_to_string(folder.join("weights")).unwrap().parse::<torre_engine::Weights>().unwrap();

    let positions = json(folder, "train export games --out bullet")["positions"].as_u64().unwrap();
    assert!(positions > 500);
    assert_eq!(fs::metadata(folder.join("bullet")).unwrap().len(), 32 * positions);
}

#[test]
fn runs_without_a_seed_differ_and_each_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |games: u32, out: &str| {
        let run = format!("train generate --teacher basic,Hash=1 --depth 1 --games {games}");
        json(folder.path(), &format!("{run} --out {out}"))["games"].as_u64()
    };
    assert_eq!([generate(20, "a"), generate(20, "b"), generate(25, "a")], [20, 20, 25].map(Some));
    json(folder.path(), "train fit a b --hidden 32 --epochs 1 --validation 0.5 --out both");
}

#[test]
fn a_streamed_network_has_the_shape_that_was_asked_for_and_plays() {
    let folder = tempfile::tempdir().unwrap();
    let shape = "--hidden 128 --layers --bits 8 --king-buckets 4 --output-buckets 2";
    let stream = "--teacher basic,Hash=1 --depth 1 --positions 500";
    json(folder.path(), &format!("train fit {stream} {shape} --out net"));
    let network = torre_engine::read_network(&folder.path().join("net")).unwrap();
    assert_eq!(network.shape().to_string(), "3072 -> 2x128 (8-bit) -> (16 -> 32 -> 1)x2");
    let (_, out, _) = torre(folder.path(), "uci", "setoption name EvalFile value net\neval\n");
    assert!(out.contains("Ensemble evaluation") && !out.contains("error"), "{out}");
    let (status, _, errors) =
        torre(folder.path(), &format!("train fit {stream} --from net --out net"), "");
    assert!(status == Some(1) && errors.contains("an input of this run"), "{errors}");
}

#[test]
fn mistakes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), "train generate --teacher basic,Hash=1 --depth 1 --games 1 --out games");
    for (arguments, status, cause) in [
        ("generate --out x --shard 3/2", 2, "no shard 3/2"),
        ("generate --out x --teacher basic,depth=3", 2, "--depth"),
        ("generate --out x --teacher oracle", 2, "no such player"),
        ("generate --out x --teacher random", 1, "no score"),
        ("fit games --out y --hidden 50", 2, "multiple of 32"),
        ("generate --out x --teacher nnue:games", 1, "games: not a network in Stockfish's format"),
        ("generate --out x --teacher nnue:games --nodes 9", 2, "give the limit to its scout"),
        ("generate --out x --teacher nnue:games --scout mcts,nodes=9", 2, "ensemble or basic"),
        ("generate --out x --stride 2", 2, "--scout"),
        ("fit games --out y --hidden 64 --layers", 2, "multiple of 128"),
        ("fit games --out y --bits 4", 2, "8 or 16 bits"),
        ("fit games --out y --king-buckets 3", 2, "expected 1, 2, 4"),
        ("fit games --out y --teacher basic --positions 9", 2, "cannot be used with"),
        ("fit --out y --teacher basic", 2, "--positions"),
        ("fit --out y", 2, "DATA"),
        ("fit games --out y --result-weight 2", 2, "from 0 to 1"),
        ("fit games --out y --score-factor 1,2", 2, "2 numbers for 1 files"),
        ("fit games --out y --from games", 1, "games: not a Torre network"),
        ("fit games --out y", 1, "too few"),
        ("fit missing --out y", 1, "missing: "),
        ("tune games --out games", 1, "left alone"),
        ("export games --out games", 1, "left alone"),
    ] {
        let (found, _, errors) = torre(folder.path(), &format!("train {arguments}"), "");
        assert!(found == Some(status) && errors.contains(cause), "{arguments}: {found:?} {errors}");
    }
}

#[cfg(unix)]
#[test]
fn a_teacher_that_never_moves_ends_the_run_at_the_reply_limit() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; esac; done";
    fs::write(folder.path().join("mute"), script).unwrap();
    let mut generate = cargo_bin_cmd!("torre");
    generate
        .current_dir(folder.path())
        .args("train generate --out games --reply-limit 1".split(' '));
    let output = generate.args(["--teacher", "uci:sh mute"]).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && errors.contains("no bestmove after"), "{errors}");
}
