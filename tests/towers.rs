//! The commands that take `--game towers`.

use std::process::Output;

fn torre(arguments: &[&str]) -> Output {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_torre"));
    command.args(arguments).args(["--game", "towers"]).output().unwrap()
}

/// The count on the last line.
fn nodes(arguments: &[&str]) -> u64 {
    let output = String::from_utf8(torre(arguments).stdout).unwrap();
    output.lines().last().unwrap().split_once(" nodes ").unwrap().0.parse().unwrap()
}

#[test]
fn perft_starts_from_the_empty_board_or_a_position() {
    assert_eq!(nodes(&["perft", "4"]), 303_600);
    let position = "00000/10010/00200/00000/02000 b4,c1 c2,b5 1";
    assert_eq!(nodes(&["perft", "3", "--divide", "--position", position]), 121_090);
}

#[test]
fn every_cpu_path_searches_the_same_nodes() {
    let bench = |ai: &str, path: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_torre"));
        command
            .args(["bench", "--game", "towers", "--depth", "7", "--json", "--option", ai])
            .env("TORRE_CPU", path);
        let report: serde_json::Value =
            serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        report["nodes"].as_u64().unwrap()
    };
    let counts = ["AI=Ensemble", "AI=Basic"].map(|ai| {
        let expected = nodes(&["bench", "--depth", "7", "--option", ai]);
        for path in torre_cpu::CpuPath::available() {
            assert_eq!(bench(ai, path.name()), expected, "{ai} {path}");
        }
        expected
    });
    assert_ne!(counts[0], counts[1]);
    assert_eq!(nodes(&["bench", "--depth", "7"]), counts[0], "Ensemble is the default");
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    let output =
        torre(&["perft", "1", "--position", "00000/00000/00000/00000/00000 c3,c3 b3,c4 1"]);
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("two professors stand on c3"));
}
