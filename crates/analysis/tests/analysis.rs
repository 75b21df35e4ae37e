//! Reviews and suites, through the library.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use torre_analysis::{AnalysisError, Group, Habits, Judgement, Motif, Problem, Review, Reviewable};
use torre_analysis::{Reviewer, Solver, is_trend, side_of};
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
fn a_search_finds_the_reason_in_either_language() {
    for (pgn, english, portuguese) in [
        ("f3 e5 g4", "allows mate in 1", "permite mate em 1"),
        ("e4 e5 Nf3 d6 Ng5", "hangs the knight on g5", "pendura o cavalo em g5"),
        ("e4 e5 Nf3 Nc6 Ng5 Qxg5 Qh5", "hangs the queen on h5", "pendura a dama em h5"),
        ("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w\"] Qf7", "allows a draw by stalemate", "afogamento"),
        ("[FEN \"6k1/r4ppp/8/8/8/8/5PPP/3R2K1 w\"] h3", "misses mate in 1 on the back", "fileira"),
        ("e4 e5 Nf3 Qh4 a3", "misses Nxh4, taking the queen on h4", "Cxh4, capturando a dama"),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 h6", "fails to recapture on c6", "recapturar em c6"),
        (
            "[FEN \"r3k3/pp4pp/8/3N4/8/8/PP4PP/4K3 b\"] h6",
            "allows Nc7+, forking the king and the rook on a8",
            "Cc7+, com um garfo que ataca o rei e a torre em a8",
        ),
        (
            "[FEN \"r3r1k1/pp1q1ppp/5b1Q/2p1n3/3p3P/1B1P1P2/PPP1NP2/2K1R1R1 b\"] Nxf3",
            "allows Qxf6",
            "permite Dxf6",
        ),
    ] {
        let review = review(pgn, 1);
        let reason = last_reason(&review, Language::ENGLISH);
        assert!(reason.starts_with(english), "{pgn}: {reason}");
        assert!(last_reason(&review, "pt".parse().unwrap()).contains(portuguese), "{pgn}");
    }
}

#[test]
fn marks_go_by_what_a_person_would_make_of_the_move() {
    for (pgn, least, most) in [
        ("e4 e5 Nf3 Nc6 Ng5 Qxg5 Qh5", Judgement::Mistake, Judgement::Blunder),
        ("e4 e5 f4", Judgement::Best, Judgement::Good),
        ("d4 e5", Judgement::Best, Judgement::Good),
        ("f3 e5 g4", Judgement::Blunder, Judgement::Blunder),
        // A slower mate, and then a mate let go in a game that stays won.
        ("[FEN \"7k/8/6K1/8/8/8/8/2R5 w\"] Rf1", Judgement::Good, Judgement::Good),
        (
            "[FEN \"6k1/1q3ppp/8/8/8/8/1Q3PPP/RR1R2K1 w\"] h3",
            Judgement::Mistake,
            Judgement::Blunder,
        ),
    ] {
        let judgement = review(pgn, 1).moves.last().unwrap().judgement.unwrap();
        assert!((least..=most).contains(&judgement), "{pgn}: {judgement:?}");
    }
    // The fool's mate is in the list of openings.
    let fools_mate = review("f3 e5 g4 Qh4#", 1);
    assert!(fools_mate.moves[0].is_book && !fools_mate.moves[2].is_book);
    assert_eq!(fools_mate.turning_point(), Some(2));
    let summary = review("e4 e5 f4 exf4 Ba6", 1).summary(Language::ENGLISH);
    assert!(summary.contains("C33 King's Gambit Accepted; out of book with 3. Ba6?"), "{summary}");
}

#[test]
fn a_review_is_restored_from_its_findings_for_its_own_moves_only() {
    let review = review(OPERA, 1);
    let stored = serde_json::to_string(&review.findings()).unwrap();
    let restored =
        |pgn: &str, text: &str| Review::restore(&read(pgn), &serde_json::from_str(text).unwrap());
    assert_eq!(restored(OPERA, &stored), Some(review));
    assert_eq!(restored("e4 e5", &stored), None);
    assert_eq!(restored(&OPERA.replace("Rd8#", "Rd2"), &stored), None);
    assert_eq!(restored(OPERA, &stored.replace("b8d7", "b8b1")), None);
}

#[test]
fn a_towers_summary_draws_the_board_at_a_mistake() {
    let mut game = History::new("00000/00000/02300/00000/00000 d2,e5 b3,a1 1".parse().unwrap());
    for turn in ["d2e1e2", "b3c3"] {
        game.play(torre_towers::Position::parse_move(game.current(), turn).unwrap());
    }
    let review = reviewer(1).review(&Record::from(&game), &Signals::default(), &|| {}).unwrap();
    let summary = review.summary(Language::ENGLISH);
    for part in [
        "fails to cap c3, which lets the opponent climb there and win",
        "Before 1. d2e1e2?",
        "2:KARIN",
        "Missed: cap.",
    ] {
        assert!(summary.contains(part), "{summary}");
    }
}

#[test]
fn only_a_mistake_with_one_clear_answer_is_a_puzzle() {
    let (reviewer, signals) = (reviewer(1), Signals::default());
    let answers = |pgn, solver| {
        let review = review(pgn, 1);
        let ply = review.moves.len() - 1;
        let puzzle = reviewer.puzzle(&review, ply, solver, &signals).unwrap()?;
        Some(
            puzzle
                .answers
                .iter()
                .map(|&mv| review.moves[ply].position.move_text(mv))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(answers("e4 e5 Nf3 Qh4 a3", Solver::Person).unwrap(), ["f3h4"]);
    assert_eq!(answers("e4 e5 Nf3 Qh4 Nxh4", Solver::Program), None);
    // Nearly any other move would have done.
    assert_eq!(answers("e4 e5 Nf3 d6 Ng5", Solver::Person), None);
    assert!(answers("e4 e5 Nf3 d6 Ng5", Solver::Program).is_some_and(|it| it.len() != 1));
}

#[test]
fn any_move_that_is_as_good_answers_a_puzzle() {
    let position = read("[FEN \"7k/8/6K1/8/8/8/8/2R3n1 w\"] *").start;
    let solution = Line::new(vec![position.parse_move("c1c8").unwrap()], Score::Mate(1));
    let reason = |text| {
        let mv = position.parse_move(text).unwrap();
        reviewer(1).try_answer(&position, &solution, mv, &Signals::default()).unwrap().reason
    };
    assert_eq!([reason("c1c8"), reason("c1g1")], [None, None]);
    assert_eq!(reason("g6f5").unwrap().text(Language::ENGLISH), "misses mate in 1");
}

#[test]
fn a_report_gathers_one_players_games_in_the_order_of_their_dates() {
    let games = [
        "[White \"Ana\"] [Black \"Rui\"] [Date \"2026.03.01\"] [TimeControl \"60+0\"] e4 {[%clk 0:00:50]} e5 \
         Nf3 {[%clk 0:00:30]} Qh4 Ng5 {[%clk 0:00:03]} Qxg5 0-1",
        "[White \"Rui\"] [Black \" ana\"] [Date \"2026.01.01\"] f3 e5 g4 Qh4# 0-1",
        "[White \"Rui\"] [Black \"Eva\"] e4 e5 1-0",
    ];
    let mut habits = Habits::new("Ana", Language::ENGLISH);
    for (pgn, number) in games.into_iter().zip(1..) {
        if let Some(side) = side_of::<Position>(&read(pgn).tags, "ANA") {
            habits.add(number, &read(pgn), &review(pgn, 1), side);
        }
    }
    let report = habits.report().unwrap();
    let rows = |groups: &[Group]| {
        groups
            .iter()
            .map(|it| format!("{} {}/{}", it.name, it.errors, it.moves))
            .collect::<Vec<_>>()
    };
    assert_eq!((report.overall.games, report.overall.results), (2, [1, 0, 1]));
    assert_eq!(rows(&report.sides), ["White 1/3", "Black 0/2"]);
    assert_eq!(rows(&report.phases), ["Opening 1/5"]);
    assert_eq!(rows(&report.clock), ["In time trouble 1/1", "With time to think 0/2"]);
    assert_eq!(rows(&report.openings)[0], "Barnes Opening (Black) 0/2");
    assert_eq!(report.trend.iter().map(|it| it.game).collect::<Vec<_>>(), [2, 1]);
    assert!(report.trend[0].accuracy > report.trend[1].accuracy + 20.0);
    assert_eq!(
        (report.missed[0].motif, &*report.missed[0].example.notation),
        (Motif::HangingPiece, "3. Ng5??")
    );
    let thrown: Vec<_> =
        report.thrown.iter().map(|it| (it.game, it.slip.as_ref().map(|it| it.ply))).collect();
    assert_eq!((report.won_positions, thrown), (2, vec![(1, Some(4))]));
    assert!(report.text(Language::ENGLISH).contains("Game 1 (Rui): lost after 3. Ng5??"));
    assert!(is_trend(report.plot(Language::ENGLISH).as_bytes()));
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
