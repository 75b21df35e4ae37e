//! Every command that reads games, suites or openings reads them packed too.

use std::fs::File;
use std::io::Write;

use assert_cmd::cargo::cargo_bin_cmd;
use flate2::Compression;
use flate2::write::GzEncoder;

#[test]
fn packed_files_are_read_like_plain_ones() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        (
            "games.pgn.gz",
            "[White \"Zoé\"] [Termination \"adjudication\"] 1. d4 {+0.20/9} d5 {-0.10/9} 1-0",
        ),
        ("suite.epd.gz", "7k/8/6K1/8/8/8/8/2R5 w - - bm #1;\n\0"),
    ] {
        let file = File::create(folder.path().join(name)).unwrap();
        GzEncoder::new(file, Compression::fast()).write_all(text.as_bytes()).unwrap();
    }
    for (words, expected) in [
        ("review games.pgn.gz --nodes 100", "Zoé"),
        ("analyse suite.epd.gz --depth 2 --json", "\"solved\":true"),
        ("match random random --games 2 --openings suite.epd.gz --json --out m", "\"games\":2"),
        ("train import games.pgn.gz --out games.dat --json", "\"games\":1"),
        ("genfens_1_seed_1_book_games.pgn.gz_plies_0 quit", "/3p4/3P4/"),
    ] {
        let arguments = words.split(' ').map(|word| word.replace('_', " "));
        let run = cargo_bin_cmd!("torre").current_dir(&folder).args(arguments).assert().success();
        let output = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(output.contains(expected), "{words}: {output}");
    }
}
