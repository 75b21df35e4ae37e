//! Reviews and suites, through the library.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use torre_analysis::{AnalysisError, Judgement, Problem, Review, Reviewable, Reviewer};
use torre_chess::{PgnReader, Position, Variant, write_pgn};
use torre_engine::{Engine, Options};
use torre_game::{Game, History, Limits, Line, Record, Score, Side, Signals};
use torre_messages::Language;

const OPERA: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 \
                     Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#";

/// The hand-written evaluation, whose opinions do not change with each new network.
fn options() -> Options {
    let mut options = Options::default();
    options.set("AI", "Basic").and_then(|()| options.set("Hash", "1")).unwrap();
    options
}

fn reviewer<G: Reviewable>(threads: usize) -> Reviewer<G> {
    Reviewer::new(options(), Limits::nodes(10_000), Some(threads)).unwrap()
}

fn read(pgn: &str) -> Record<Position> {
    PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn review(pgn: &str, threads: usize) -> Review<Position> {
    reviewer(threads).review(&read(pgn), &Signals::default(), &|| {}).unwrap()
}

fn last_reason<G: Game>(review: &Review<G>, language: Language) -> String {
    review
        .moves
        .last()
        .unwrap()
        .reason
        .as_ref()
        .map_or("none".into(), |reason| reason.text(language))
}

#[test]
fn each_kind_of_chess_blunder_gets_its_own_reason() {
    for (pgn, english, portuguese) in [
        ("f3 e5 g4", "allows mate in 1", "permite mate em 1"),
        ("e4 e5 Nf3 d6 Ng5", "leaves the knight on g5 to be taken", "o cavalo em g5"),
        ("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w\"] Qf7", "allows a draw by stalemate", "afogamento"),
        ("[FEN \"6k1/r4ppp/8/8/8/8/5PPP/3R2K1 w\"] h3", "misses mate in 1", "mate em 1"),
        ("e4 e5 Nf3 Qh4 a3", "misses the chance to win the queen", "ganhar a dama"),
        (
            "[FEN \"r3k3/pp4pp/8/3N4/8/8/PP4PP/4K3 b\"] h6",
            "loses a rook after Nc7+",
            "depois de Cc7+",
        ),
    ] {
        let review = review(pgn, 1);
        assert_eq!(last_reason(&review, Language::ENGLISH), english, "{pgn}");
        assert!(last_reason(&review, "pt".parse().unwrap()).contains(portuguese), "{pgn}");
    }
}

/// Why `played` is worse than `best`, when the one scores -3 and the other 0.
fn explained<G: Reviewable>(start: G, played: &str, best: &str) -> String {
    let [played, best] = [(played, -300), (best, 0)].map(|(moves, score)| {
        let mut game = History::new(start.clone());
        moves.split(' ').for_each(|text| game.play(game.current().parse_move(text).unwrap()));
        Line::new(game.moves().to_vec(), Score::Centi(score))
    });
    G::explain(&History::new(start), &played, &best).text(Language::ENGLISH)
}

#[test]
fn a_reason_names_what_the_reader_sees_in_the_line() {
    let start = read("e4 e5 Nf3 Nc6 Bb5 a6 d3 h6").history().current().clone();
    for (played, reason) in [
        ("f3g5 h6g5 b5c6 d7c6", "leaves the knight on g5 to be taken"),
        ("f3e5 c6e5", "loses a knight for too little after Nxe5"),
        ("b5c6 d7c6 d3d4 e5d4", "loses a pawn after dxc6"),
    ] {
        assert_eq!(explained(start.clone(), played, "b5a4"), reason);
    }
    for (board, reason) in [("00000", "lets the opponent climb"), ("20000", "gives the opponent")] {
        let start = format!("{board}/00000/00000/00000/00010 a5,c5 e1,c1 1");
        let start: torre_towers::Position = start.parse().unwrap();
        assert!(explained(start, "c5d5e5 e1d1e1", "c5d4d3").starts_with(reason), "{board}");
    }
}

#[test]
fn towers_turns_are_judged_too() {
    let blunder = |position: &str, turn| {
        let mut game = History::new(position.parse::<torre_towers::Position>().unwrap());
        game.play(game.current().parse_move(turn).unwrap());
        let record = Record::from(&game);
        let review = reviewer(1).review(&record, &Signals::default(), &|| {}).unwrap();
        last_reason(&review, Language::ENGLISH)
    };
    let board = "00000/00000/02300/00000/00000";
    assert_eq!(
        blunder(&format!("{board} d2,e5 b3,a1 1"), "d2e1e2"),
        "lets the opponent climb to level 3 on c3 and win"
    );
    assert_eq!(blunder(&format!("{board} b3,a1 d2,e5 1"), "b3a4a5"), "misses a win in one turn");
}

#[test]
fn accuracy_counts_each_side_apart() {
    let review = review("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", 1);
    assert_eq!(Side::ALL.map(|side| review.count(side, Judgement::Blunder)), [0, 1]);
    let [white, black] = Side::ALL.map(|side| review.accuracy(side).unwrap());
    assert!(white > 80.0 && black < 75.0, "{white} {black}");
}

#[test]
fn a_sound_sacrifice_is_best_and_threads_change_nothing() {
    let alone = review(OPERA, 1);
    assert_eq!(alone, review(OPERA, 3));
    let sacrifice = &alone.moves[30];
    assert_eq!(
        (sacrifice.judgement, sacrifice.best.score),
        (Some(Judgement::Best), Score::Mate(2))
    );
}

#[test]
fn null_moves_are_not_judged_and_a_game_may_have_no_moves() {
    let passed = review("d4 d5 Nf3 -- Bf4", 1);
    let judged: Vec<_> = passed.moves.iter().map(|it| it.judgement.is_some()).collect();
    assert_eq!(judged, [true, true, true, false, true]);
    let empty = review("[Event \"?\"] *", 1);
    assert_eq!(empty.accuracy(Side::First), None);
    assert!(empty.graph(Language::ENGLISH).trim_end().ends_with("</svg>"));
}

#[test]
fn a_stop_ends_the_review() {
    let (signals, count) = (Signals::default(), AtomicUsize::new(0));
    let stop = || {
        count.fetch_add(1, Relaxed);
        signals.stop();
    };
    let result = reviewer(1).review(&read(OPERA), &signals, &stop);
    assert!(matches!(result, Err(AnalysisError::Stopped)));
    assert_eq!(count.into_inner(), 1);
}

#[test]
fn annotation_keeps_the_original_and_does_not_pile_up() {
    let pgn = "[White \"<b>&\u{1}\"] 1. f3 $3 {mine} (1. c4 {too}) e5 2. g4 Qh4# 0-1";
    let (review, mut game) = (review(pgn, 1), read(pgn));
    review.annotate(&mut game, Language::ENGLISH);
    let text = write_pgn(&game).replace('\n', " ");
    for part in [
        "1. f3 $3 {mine} {[%eval ",
        "( 1. c4 {too} )",
        "g4 $4 {[%eval #-1]} {Blunder: allows mate in 1.} ( 2. ",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let mut again = read(&write_pgn(&game));
    review.annotate(&mut again, Language::ENGLISH);
    assert_eq!(write_pgn(&again), write_pgn(&game));
    let graph = review.graph(Language::ENGLISH);
    assert!(graph.contains("&lt;b&gt;&amp;") && !graph.contains('\u{1}'));
}

#[test]
fn a_suite_checks_moves_to_find_and_to_avoid() {
    let mut engine = Engine::new(options()).unwrap();
    for (operations, solved) in [
        ("bm Rc8#;", Some(true)),
        ("bm Ra1, c1c8;", Some(true)),
        ("bm Ra1;", Some(false)),
        ("am Rc8;", Some(false)),
        ("am Ra1;", Some(true)),
        ("bm Rc8 # id \"a\"", Some(true)),
        ("am Rc8 + ?;\0", Some(false)),
        ("", None),
    ] {
        let line = format!("7k/8/6K1/8/8/8/8/2R5 w - - {operations}");
        let problem = Problem::from_epd(&line, &Variant::default()).unwrap();
        let attempt = problem.attempt(&mut engine, Limits::depth(4), &Signals::default()).unwrap();
        assert_eq!(attempt.solved, solved, "{operations}");
        assert_eq!(
            attempt.solved_at.map(|effort| effort.depth),
            (solved == Some(true)).then_some(1)
        );
    }
}

#[test]
fn a_suite_checks_the_side_and_the_length_of_a_mate() {
    let mut engine = Engine::new(options()).unwrap();
    let (in_two, mated_in_one) = ("7k/8/5K2/8/8/8/8/2R5 w - -", "6k1/8/6K1/8/8/8/8/5R2 b - -");
    for (position, operations, solved) in [
        (in_two, "bm #2;", true),
        (in_two, "dm 3;", true),
        (in_two, "dm 1;", false),
        (in_two, "bm #-2;", false),
        (in_two, "bm Rc2; dm 2;", false),
        (mated_in_one, "bm #-1;", true),
        (mated_in_one, "bm #1;", false),
    ] {
        let problem = Problem::from_epd(&format!("{position} {operations}"), &Variant::default());
        let attempt = problem.unwrap().attempt(&mut engine, Limits::depth(8), &Signals::default());
        assert_eq!(attempt.unwrap().solved, Some(solved), "{position} {operations}");
    }
    let error = Problem::from_epd(&format!("{in_two} dm soon;"), &Variant::default()).unwrap_err();
    assert_eq!(error.to_string(), "'soon' is not a number of moves to mate");
}
