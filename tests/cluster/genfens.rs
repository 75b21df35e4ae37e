//! The openings that OpenBench asks for.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use tempfile::tempdir;
use torre_chess::{Position, Variant};

use crate::common::torre;
use crate::refused;

/// The openings that OpenBench's way of calling gives.
fn genfens(folder: &Path, arguments: &str) -> Vec<String> {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("torre");
    let done = command.current_dir(folder).args([&format!("genfens {arguments} "), "quit"]).ok();
    let text = String::from_utf8(done.unwrap().stdout).unwrap();
    text.lines().map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned()).collect()
}

#[test]
fn genfens_gives_distinct_playable_fens_that_its_seed_fixes() {
    let here = Path::new(".");
    let fens = genfens(here, "12 seed 7 book None");
    assert_eq!(fens.iter().collect::<HashSet<_>>().len(), 12);
    for fen in &fens {
        assert_eq!(fen.split(' ').count(), 6);
        assert!(Position::from_fen(fen, &Variant::default()).unwrap().has_moves());
    }
    assert_eq!(genfens(here, "12 seed 7 book None"), fens);
    assert_ne!(genfens(here, "1 seed 18446744073709551615 book None")[0], fens[0]);
    let piped = torre(here, "uci", "genfens 1 seed 7 book None\nquit\n").1;
    assert_eq!(piped, format!("info string genfens {}\n", fens[0]));
}

#[test]
fn genfens_starts_from_its_book_and_names_a_bad_one() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let chess960 = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w GEge -";
    for (name, text) in [
        ("frc.epd", format!("\u{FEFF}{chess960} id \"x\";\r\n\r\n")),
        ("games.pgn", "1. d4 d5 *".to_owned()),
        ("bad.epd", "\nnonsense".to_owned()),
        ("mate.epd", "7k/6Q1/6K1/8/8/8/8/8 b".to_owned()),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let fens = genfens(folder, "1 seed 1 book frc.epd plies 0");
    assert!(fens[0].starts_with("bqnbrkrn/") && fens[0].split(' ').nth(2).unwrap().len() == 4);
    assert!(genfens(folder, "1 seed 1 book games.pgn plies 0")[0].contains("/3p4/3P4/"));
    refused(folder, "genfens 1 seed 1 book bad.epd", "bad.epd: line 2");
    refused(folder, "genfens 1 seed 1 book mate.epd", "ends the game");
    refused(folder, "genfens 1 seed 1 book lost.epd", "lost.epd");
    refused(folder, "genfens many", "'many'");
}
