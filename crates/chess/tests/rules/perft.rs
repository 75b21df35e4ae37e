use torre_chess::{Armies, PieceSet, Position, Rules, Variant};
use torre_cpu::CpuPath;

use crate::{chess960, orthodox, variant};

fn reference_rows() -> impl Iterator<Item = (Rules, &'static str, &'static str, u32, u64)> {
    include_str!("data/chess-perft.tsv").lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let rules = Rules::named(fields[0]).unwrap();
        (rules, fields[1], fields[2], fields[3].parse().unwrap(), fields[4].parse().unwrap())
    })
}

#[test]
fn reference_counts_hold_on_every_cpu_path() {
    assert_eq!(reference_rows().count(), 58);
    for (rules, armies, fen, depth, nodes) in reference_rows() {
        for path in CpuPath::available() {
            let position =
                Position::from_fen(fen, &variant(rules, armies).on_cpu_path(path)).unwrap();
            assert_eq!(position.perft(depth), nodes, "{position:?} on {path}");
        }
    }
}

#[test]
fn red_and_blue_count_the_same_when_read_from_a_users_file() {
    let renamed = include_str!("../../src/essences.toml")
        .replace("name = \"", "name = \"My")
        .replace("\"C\"", "\"X\"")
        .replace("\"R\"", "\"Y\"")
        .replace("\"B\"", "\"Z\"");
    let pieces = PieceSet::parse(&renamed).unwrap();
    for (rules, armies, fen, depth, nodes) in reference_rows() {
        let armies = Armies::parse(&armies.replace('R', "Y").replace('B', "Z"), &pieces).unwrap();
        let position =
            Position::from_fen(fen, &Variant::new(rules, armies, false).unwrap()).unwrap();
        assert_eq!(position.perft(depth), nodes, "{position:?}");
    }
}

#[test]
fn well_known_positions() {
    for (fen, depth, nodes) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 5, 15_833_292),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
    ] {
        assert_eq!(orthodox(fen).perft(depth), nodes, "{fen}");
    }
}

#[test]
fn chess960_positions() {
    let fen = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    assert_eq!(Position::from_fen(fen, &chess960()).unwrap().perft(4), 326_672);

    let start =
        |number| Position::start_chess960(&chess960(), number).map(|start| start.to_string());
    assert_eq!(start(518), Some(Position::default().to_string()));
    assert!(start(0).unwrap().starts_with("bbqnnrkr/"));
    assert!(start(959).unwrap().starts_with("rkrnnqbb/"));
    assert_eq!(start(960), None);
}
