//! The chess search and the `Basic` evaluation, as a player.

use std::time::Duration;

use torre_chess::{Armies, Move, PieceSet, Position, Rules, Variant};
use torre_cpu::CpuPath;
use torre_engine::{Engine, Options, Playable, Weights, win_draw_loss};
use torre_game::{Choice, Ending, Game, History, Limits, Player, Request, Score, Side, Signals};

fn options(settings: &[(&str, &str)]) -> Options {
    let mut options = Options::default();
    for (name, value) in [("AI", "Basic"), ("Hash", "2"), ("Seed", "0")].iter().chain(settings) {
        options.set(name, value).unwrap();
    }
    options
}

fn engine(settings: &[(&str, &str)]) -> Engine<Position> {
    Engine::new(options(settings)).unwrap()
}

fn variant(armies: &str) -> Variant {
    let file = "[[essence]]\nname = 'Night'\nknight = [{ offset = [1, 2], step = [1, 2], mirror = 'all' }]";
    let armies = Armies::parse(armies, &PieceSet::parse(file).unwrap()).unwrap();
    Variant::new(Rules::Standard, armies, false).unwrap()
}

fn game(armies: &str, fen: &str, moves: &str) -> History<Position> {
    let mut game = History::new(Position::from_fen(fen, &variant(armies)).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.current().parse_move(text).unwrap());
    }
    game
}

fn choose(engine: &mut Engine<Position>, game: &History<Position>, limits: Limits) -> Choice<Move> {
    engine.choose(Request::new(game, limits, &Signals::default()), &mut |_| {}).unwrap()
}

fn verdict(game: &History<Position>, depth: u32) -> (String, Score) {
    let choice = choose(&mut engine(&[]), game, Limits::depth(depth));
    (game.current().move_text(choice.best), choice.line().unwrap().score)
}

const CLASSIC: &str = "CCCC/CCCC";

#[test]
fn mate_scores_count_down_as_the_mate_is_played_with_one_table() {
    let mut game = game(CLASSIC, "r6k/6pp/8/6N1/2Q5/8/6PP/6K1 w", "");
    let mut engine = engine(&[]);
    // As deep as `go mate 4` goes: where the queen sacrifice shows up depends on the weights.
    let mut limits = Limits::depth(26);
    limits.mate = Some(4);
    for moves in [4, -3, 3, -2, 2, -1, 1] {
        let choice = choose(&mut engine, &game, limits);
        assert_eq!(choice.line().unwrap().score, Score::Mate(moves));
        game.play(choice.best);
    }
    assert_eq!(game.outcome().unwrap().ending, Ending::Checkmate);
}

#[test]
fn a_mate_that_is_asked_for_is_found_behind_a_longer_one() {
    let mut game = game(CLASSIC, "K1R5/1P1r1n2/1pR3N1/2p1p2r/1BpkBp1N/1bp2Q2/2P2P2/1n2b3 w", "");
    let mut line = Vec::new();
    // A time limit, though it is never reached, is what lets a search stop early.
    for mut limits in [Limits::movetime(Duration::from_hours(1)), Limits::depth(22)] {
        limits.mate = Some(3);
        for ai in ["Basic", "Ensemble"] {
            let choice = choose(&mut engine(&[("AI", ai)]), &game, limits);
            assert_eq!(game.current().move_text(choice.best), "c6c5");
            assert_eq!(choice.line().unwrap().score, Score::Mate(3));
            line.clone_from(&choice.line().unwrap().moves);
        }
    }
    assert_eq!(line.len(), 5);
    for mv in line {
        game.play(mv);
    }
    assert_eq!(game.outcome().unwrap().ending, Ending::Checkmate);
}

#[test]
fn a_mate_that_the_fifty_move_rule_forestalls_is_not_claimed() {
    let mut limits = Limits::depth(18);
    limits.mate = Some(2);
    for (count, score) in [(97, Score::Mate(2)), (98, Score::Centi(0))] {
        let game = game(CLASSIC, &format!("7k/8/5K2/8/8/8/8/R7 w - - {count} 90"), "");
        assert_eq!(choose(&mut engine(&[]), &game, limits).line().unwrap().score, score);
    }
}

/// Edward Lasker against Thomas, London 1912: a queen sacrifice, and mate in seven.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";

#[test]
fn a_long_mate_is_proven_and_then_played_out_with_no_time_to_think() {
    let (mut game, mut attacker) = (game(CLASSIC, KING_HUNT, ""), engine(&[]));
    let mut choice = choose(&mut attacker, &game, Limits::nodes(40_000));
    assert_eq!(game.current().move_text(choice.best), "h5h7");
    let Score::Mate(promised @ 7..) = choice.line().unwrap().score else { panic!("{choice:?}") };
    for left in (1..promised).rev() {
        game.play(choice.best);
        if game.outcome().is_some() {
            break;
        }
        game.play(choose(&mut engine(&[]), &game, Limits::depth(8)).best);
        choice = choose(&mut attacker, &game, Limits::depth(1));
        assert!(matches!(choice.line().unwrap().score, Score::Mate(n) if (1..=left).contains(&n)));
    }
    if game.outcome().is_none() {
        game.play(choice.best);
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Side::First));
}

#[test]
fn a_proof_is_not_claimed_where_the_fifty_move_rule_comes_first() {
    let mut limits = Limits::nodes(40_000);
    limits.mate = Some(9);
    let ladder = "8/8/8/7k/R7/8/8/KR6 w - -";
    let mut engine = engine(&[]);
    let mut score = |fen: &str, moves| {
        choose(&mut engine, &game(CLASSIC, fen, moves), limits).line().unwrap().score
    };
    assert!(matches!(score(ladder, ""), Score::Mate(1..)));
    assert_eq!(score(&format!("{ladder} 98 90"), ""), Score::Centi(0));
}

#[test]
fn the_search_knows_how_essences_mate() {
    let smothered = "6rk/6pp/8/8/8/6N1/8/K7 w";
    assert_eq!(verdict(&game("CRCC/CCCC", smothered, ""), 4), ("g3h5".into(), Score::Mate(1)));
    assert!(matches!(verdict(&game(CLASSIC, smothered, ""), 4).1, Score::Centi(..0)));
}

#[test]
fn draws_by_the_rules_are_found() {
    let perpetual = game(CLASSIC, "6k1/6p1/8/7Q/8/8/qr4PP/7K w", "");
    assert_eq!(verdict(&perpetual, 10).1, Score::Centi(0));
    let third_time =
        game(CLASSIC, "q5k1/8/8/8/8/8/5PPP/6KN b", "a8b8 h1g3 b8a8 g3h1 a8b8 h1g3 b8a8");
    assert_eq!(verdict(&third_time, 6), ("g3h1".into(), Score::Centi(0)));
    let by_pawns =
        game("BCCC/CCCC", "q5k1/8/8/8/8/8/5PPP/6K1 b", "a8b8 h2h3 b8a8 h3h2 a8b8 h2h3 b8a8");
    assert_eq!(verdict(&by_pawns, 6), ("h3h2".into(), Score::Centi(0)));
    assert_eq!(
        verdict(&game(CLASSIC, "8/8/4k3/8/8/8/8/KR6 w - - 97 80", ""), 6).1,
        Score::Centi(0)
    );
    let mate_comes_first = game(CLASSIC, "7k/8/6K1/8/8/8/8/2R5 w - - 99 120", "");
    assert_eq!(verdict(&mate_comes_first, 4), ("c1c8".into(), Score::Mate(1)));
}

#[test]
fn bare_kings_get_mated() {
    for (pieces, nodes) in [("KQ6", 5_000), ("KR6", 10_000), ("KBB5", 20_000), ("KBN5", 60_000)] {
        let mut game = game(CLASSIC, &format!("8/8/8/4k3/8/8/8/{pieces} w"), "");
        let mut engine = engine(&[]);
        while game.outcome().is_none() {
            game.play(choose(&mut engine, &game, Limits::nodes(nodes)).best);
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Side::First), "{pieces}");
    }
}

#[test]
fn every_cpu_path_searches_the_same_tree() {
    for armies in [CLASSIC, "RBRB/BRBR"] {
        let nodes = |path| {
            let game = History::new(Position::start(&variant(armies).on_cpu_path(path)));
            choose(&mut engine(&[]), &game, Limits::depth(8)).report.nodes
        };
        for path in CpuPath::available() {
            assert_eq!(nodes(path), nodes(CpuPath::Baseline), "{armies} on {path}");
        }
    }
}

#[test]
fn several_lines_on_several_threads_are_legal_distinct_and_sorted() {
    let mut engine = engine(&[("MultiPV", "4"), ("Threads", "3")]);
    for armies in [CLASSIC, "RRRR/BBBB", "CNCC/BNRC"] {
        let start = Position::start(&variant(armies));
        let lines =
            choose(&mut engine, &History::new(start.clone()), Limits::depth(6)).report.lines;
        let firsts: std::collections::HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
        assert_eq!(firsts.len(), 4);
        let value = |score| match score {
            Score::Centi(value) => value,
            Score::Mate(moves) => 1_000_000 / moves,
        };
        assert!(lines.is_sorted_by_key(|line| -value(line.score)));
        for line in lines {
            line.moves.iter().fold(start.clone(), |position, &mv| {
                assert!(position.legal_moves().contains(&mv));
                position.after(mv)
            });
        }
    }
}

#[test]
fn a_board_full_of_queens_stays_within_its_node_limit() {
    let game = game(CLASSIC, "qqqqqqqk/qqqqqqqq/qqqqqqpp/8/8/PPQQQQQQ/QQQQQQQQ/KQQQQQQQ w", "");
    let choice = choose(&mut engine(&[]), &game, Limits::nodes(20_000));
    assert!(game.current().legal_moves().contains(&choice.best));
    assert_eq!(choice.report.nodes, 20_000);
}

fn with_colours_swapped(position: &Position, armies: &str) -> Position {
    let fen = position.to_string();
    let (board, rest) = fen.split_once(' ').unwrap();
    let swap =
        |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let ranks: Vec<String> =
        board.split('/').rev().map(|rank| rank.chars().map(swap).collect()).collect();
    let turn = if rest.starts_with('w') { 'b' } else { 'w' };
    let armies = format!("{}/{}", &armies[5..], &armies[..4]);
    Position::from_fen(&format!("{} {turn}", ranks.join("/")), &variant(&armies)).unwrap()
}

#[test]
fn basic_judges_both_colours_alike_and_as_its_trace_says() {
    let (weights, options) = (Weights::built_in(), options(&[]));
    let values = weights.values();
    for armies in [CLASSIC, "RBRB/BRCR", "CNCC/BCCC"] {
        let start = Position::start(&variant(armies));
        let (mut evaluate, trace) = (start.evaluator(&options), weights.tracer(start.variant()));
        for position in start.bench_positions() {
            let value = evaluate(&position);
            let swapped = with_colours_swapped(&position, armies);
            assert_eq!(swapped.evaluator(&options)(&swapped), value, "{position:?}");

            let trace = trace(&position);
            let terms = trace.counts.iter().map(|&(index, count)| {
                let [middlegame, endgame] = values[usize::from(index)].map(|value| value as f32);
                f32::from(count) * (middlegame * trace.middlegame + endgame * trace.endgame)
            });
            let for_white = value * position.board().turn().sign();
            assert!((terms.sum::<f32>() - for_white as f32).abs() < 1.01, "{position:?}");
        }
    }
}

#[test]
fn basic_values_a_better_essence_and_knows_material_that_cannot_win() {
    let evaluate = |position: &Position| position.evaluator(&options(&[]))(position);
    let start = |armies: &str| evaluate(&Position::start(&variant(armies)));
    for better in ["RCCC", "BCCC", "CRCC", "CBCC", "CCRC", "CCBC", "CCCR", "CCCB", "CNCC"] {
        assert!(start(&format!("{better}/CCCC")) > start(CLASSIC) + 100, "{better}");
    }
    let two_knights = "8/8/4k3/8/8/8/8/KNN5 w";
    assert_eq!(evaluate(game(CLASSIC, two_knights, "").current()), 0);
    assert!(evaluate(game("CBCC/CCCC", two_knights, "").current()) > 500);
}

#[test]
fn weights_survive_their_text_and_a_damaged_table_names_its_line() {
    let text = Weights::built_in().to_string();
    assert_eq!(text.parse::<Weights>().unwrap(), *Weights::built_in());
    assert_eq!(text.replacen("MATERIAL", "MATERIEL", 1).parse::<Weights>().unwrap_err().line, 4);
    assert!(text[..text.len() / 2].parse::<Weights>().is_err());
    assert!(format!("{text} 1/1").parse::<Weights>().is_err());
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let chances = |value| win_draw_loss(Score::Centi(value), &Position::default());
    for value in (-3000..3000).step_by(7) {
        let [win, draw, loss] = chances(value);
        assert_eq!(chances(-value), [loss, draw, win]);
        assert_eq!(win + draw + loss, 1000);
        assert!(chances(value + 7)[0] >= win);
    }
}

#[test]
fn a_refused_option_keeps_the_old_value() {
    let mut engine = engine(&[("WhiteKnight", "red")]);
    for (name, value) in [
        ("WhiteKnight", "Green"),
        ("Hash", "1048576"),
        ("PieceFile", "no such file"),
        ("Rules", ""),
    ] {
        assert!(engine.set_option(name, value).is_err(), "{name}");
    }
    assert_eq!(*engine.options().variant(), variant("CRCC/CCCC"));
}

#[test]
fn weights_load_from_a_file_and_a_wrong_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights");
    let mut doubled = Weights::clone(&Weights::built_in());
    doubled.set_values(doubled.values().into_iter().map(|pair| pair.map(|value| 2 * value)));
    std::fs::write(&path, format!("\u{FEFF}{doubled}").replace('\n', "\r\n")).unwrap();
    let position = game(CLASSIC, "4k3/pppp4/8/8/8/8/PPPP4/RN2K3 w", "").current().clone();
    let file = [("WeightsFile", path.to_str().unwrap())];
    let [usual, loaded] = [&[][..], &file].map(|it| position.evaluator(&options(it))(&position));
    assert!(usual > 500 && (loaded - 2 * usual).abs() < 10, "{usual} and {loaded}");

    std::fs::write(&path, doubled.to_string().replacen('/', "|", 2)).unwrap();
    let error = Options::default().set(file[0].0, file[0].1).unwrap_err().to_string();
    assert!(error.contains("weights: line ") && error.contains("expected a weight"), "{error}");
}
