//! The incremental evaluator against the definition of its network.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use torre_chess::{Armies, PieceSet, Position, Rules};
use torre_cpu::CpuPath;
use torre_game::Game;
use torre_nnue::Weights;

use super::*;
use crate::chess::basic;

fn random_network(layout: Layout) -> ChessNetwork {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut weights = Weights::zero(layout.inputs(), 32, layout.heads());
    for input in 0..=layout.inputs() {
        weights.row_mut(input).fill_with(|| random.random_range(-0.15..0.2));
    }
    for head in 0..layout.heads() {
        weights.head_mut(head).fill_with(|| random.random_range(-200.0..200.0));
    }
    ChessNetwork::new(Network::quantise(&layout.to_string(), &weights).unwrap()).unwrap()
}

fn with_buckets() -> Layout {
    Layout::ESSENCES.with_kings(KingBuckets::usual(8).unwrap()).with_output_buckets(3).unwrap()
}

#[test]
fn a_layout_is_known_by_its_name() {
    for layout in [Layout::CLASSIC, Layout::ESSENCES, with_buckets()] {
        assert_eq!(Layout::named(&layout.to_string()), Some(layout));
    }
    assert_eq!(with_buckets().to_string(), "chess-essences/01234455666666667777777777777777/3");
    for kings in ["0123", "00000000000000000000000000000002"] {
        assert_eq!(Layout::named(&format!("chess-classic/{kings}/8")), None);
    }
}

fn variant(armies: &str) -> Variant {
    Variant::new(Rules::Standard, Armies::parse(armies, &PieceSet::default()).unwrap(), false)
        .unwrap()
}

fn evaluator(network: &ChessNetwork, variant: &Variant) -> Box<dyn Evaluator> {
    network.evaluator(variant, basic::evaluator(variant, basic::Weights::built_in()))
}

fn by_definition(weights: &Weights, layout: Layout, lineup: Lineup, board: &Board) -> f64 {
    let [ours, theirs]: [Vec<u16>; 2] = [board.turn(), !board.turn()].map(|side| {
        let input = |square| {
            let piece = board.piece_at(square).unwrap();
            let Perspective { orientation, bucket } = layout.perspective(side, board.king(side));
            layout.first_inputs(lineup, side)[piece.index()]
                + (square.index() as u16 ^ u16::from(orientation))
                + u16::from(bucket) * layout.bucket_inputs() as u16
        };
        board.occupied().into_iter().map(input).collect()
    });
    let opinion =
        |expert| weights.evaluate([&ours, &theirs], layout.head(expert, board.occupied().count()));
    (0..EXPERTS).map(|expert| opinion(expert) * lineup.slots()[expert] as f64 / 8.0).sum()
}

#[test]
fn any_walk_through_a_tree_gives_the_defined_values_on_every_path() {
    const TRICKY: &str = "r3k2r/1P3pp1/2n5/3pP3/1b4B1/5N2/1p3PP1/R3K2R w KQkq - 0 1";
    let network = random_network(with_buckets());
    let weights = network.network.weights();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for variant in ["CCCC/CCCC", "CRCB/CBRC"].map(variant) {
        let lineup = network.layout.lineup(variant.armies()).unwrap();
        let on_path = |cpu| evaluator(&network, &variant.on_cpu_path(cpu));
        let mut evaluators: Vec<_> = CpuPath::available().into_iter().map(on_path).collect();
        let mut line = vec![Position::from_fen(TRICKY, &variant).unwrap()];
        for _ in 0..3_000 {
            let last = &line[line.len() - 1];
            let next = match random.random_range(0..12) {
                0 => None,
                1 => last.passed(),
                _ => last.legal_moves().choose(&mut random).map(|&mv| last.after(mv)),
            };
            match next {
                Some(next) => line.push(next),
                None => line.truncate(random.random_range(1..=line.len())),
            }
            if random.random_bool(0.6) {
                let boards: Vec<_> = line.iter().map(|position| *position.board()).collect();
                let values: Vec<_> =
                    evaluators.iter_mut().map(|each| each.evaluate(&boards)).collect();
                assert!(values.iter().all(|&value| value == values[0]));
                let defined =
                    by_definition(&weights, network.layout, lineup, &boards[boards.len() - 1]);
                assert!((f64::from(values[0]) - defined).abs() < 1.5, "{line:?}");
            }
        }
    }
}

#[test]
fn swapping_the_colours_or_mirroring_the_files_changes_nothing() {
    let network = random_network(with_buckets());
    let value = |fen, armies| {
        let position = Position::from_fen(fen, &variant(armies)).unwrap();
        evaluator(&network, position.variant()).evaluate(&[*position.board()])
    };
    let original = value("6k1/5p2/2n5/8/8/1B6/P7/1K1R4 w - - 0 1", "RCBC/CRCC");
    assert_eq!(value("1k1r4/p7/1b6/8/8/2N5/5P2/6K1 b - - 0 1", "CRCC/RCBC"), original);
    assert_eq!(value("1k6/2p5/5n2/8/8/6B1/7P/4R1K1 w - - 0 1", "RCBC/CRCC"), original);
    assert_ne!(value("6k1/5p2/2n5/8/8/1B6/P7/1K1R4 w - - 0 1", "CRCC/RCBC"), original);
}

#[test]
fn the_explanation_names_the_experts_that_have_a_say() {
    let explain = |layout, armies| {
        let start = Position::start(&variant(armies));
        evaluator(&random_network(layout), start.variant()).explain(start.board())
    };
    let table = explain(Layout::ESSENCES, "RRCC/RCCC");
    let rows: Vec<Vec<_>> =
        table.lines().map(|row| row.split_whitespace().take(2).collect()).collect();
    assert_eq!(rows[1..], [["Classic", "5/8"], ["Red", "3/8"], ["Ensemble", "evaluation:"]]);
    assert!(explain(Layout::CLASSIC, "RRCC/RCCC").contains("Basic evaluation"));
}
