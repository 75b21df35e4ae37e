//! `perft`, `bench` and `stats`, and the arguments that all commands share.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// The exit status, standard output and standard error.
fn torre(arguments: &[&str]) -> (i32, String, String) {
    let output = cargo_bin_cmd!("torre").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn nodes(arguments: &[&str]) -> u64 {
    let (status, output, errors) = torre(arguments);
    assert_eq!(status, 0, "{errors}");
    let words: Vec<_> = output.lines().last().unwrap().split(' ').collect();
    assert!(
        matches!(words[..], [_, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok()),
        "{output}"
    );
    words[0].parse().unwrap()
}

#[test]
fn perft_counts_under_any_rules_and_armies() {
    assert_eq!(nodes(&["perft", "0"]), 1);
    assert_eq!(nodes(&["perft", "4"]), 197_281);
    assert_eq!(nodes(&["perft", "3", "--rules", "Plain", "--armies", "CRBR/BBRC"]), 5355);
    assert!(torre(&["perft", "3", "--divide"]).1.contains("e2e4: 600\n"));
}

#[test]
fn the_documented_piece_file_plays() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/desert.toml");
    // Sixteen pawn moves, and two leaps for each camel.
    assert_eq!(nodes(&["perft", "1", "--pieces", file, "--armies", "CDCD/CNCC"]), 20);
    assert!(nodes(&["bench", "--depth", "4", "--pieces", file, "--armies", "CDCD/CNCC"]) > 1000);
}

#[test]
fn bench_repeats_its_count() {
    let bench = ["bench", "--depth", "7"];
    assert_eq!(nodes(&bench), nodes(&bench));
}

#[test]
fn stats_measures_each_part() {
    let report: Value = serde_json::from_str(&torre(&["stats", "--json"]).1).unwrap();
    let rates = report["rates"].as_array().unwrap();
    for part in [
        "Move generation",
        "Making moves",
        "Basic evaluation",
        "Basic search",
        "MonteCarlo playouts",
    ] {
        assert!(
            rates.iter().any(|rate| rate["part"] == part && rate["per_second"].is_u64()),
            "{part}"
        );
    }
    assert_eq!(report["cpu_path"], torre_cpu::CpuPath::detect().name());
}

#[test]
fn bad_arguments_name_their_cause_and_set_the_exit_status() {
    for (arguments, expected, cause) in [
        (&["perft", "x"][..], 2, "invalid value"),
        (&["perft", "1", "--armies", "CCCC/CCXC"], 2, "'X'"),
        (&["perft", "1", "--game", "towers", "--rules", "plain"], 2, "for chess"),
        (&["bench", "--threads", "0"], 2, "Threads"),
        (&["perft", "1", "--position", "8/8/8/8/8/8/8/K7 w"], 1, "king is missing"),
        (&["perft", "1", "--pieces", "missing.toml"], 1, "missing.toml"),
    ] {
        let (status, output, errors) = torre(arguments);
        assert!(
            status == expected && output.is_empty() && errors.contains(cause),
            "{arguments:?}: {errors}"
        );
    }
}

#[test]
fn the_version_names_the_build_and_the_cpu_path() {
    let output = cargo_bin_cmd!("torre").arg("--version").env("TORRE_CPU", "baseline").unwrap();
    let version = String::from_utf8(output.stdout).unwrap();
    assert!(version.starts_with(concat!("torre ", env!("CARGO_PKG_VERSION"), " (commit: ")));
    assert!(version.ends_with("CPU path: baseline)\n"), "{version}");
    assert_eq!(version.contains("tune"), cfg!(feature = "tune"));
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (status, script, _) = torre(&["completions", shell]);
        assert!(status == 0 && script.contains("merge") && script.contains("shard"), "{shell}");
    }
}
