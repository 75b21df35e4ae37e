//! Polyglot books and Syzygy tables. The ignored tests need real files, which `.ci/run` provides.

use std::fs;
use std::path::Path;

use torre_chess::{Move, Position};
use torre_engine::{Engine, Options};
use torre_game::{Choice, Ending, Game, History, Limits, Player, Request, Score, Signals};

/// The start position's key, from the description of the format.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;
const LEAST_TABLE_WIN: i32 = 19_700;

fn engine(settings: &[(&str, &str)]) -> Engine<Position> {
    let mut options = Options::default();
    for (name, value) in [("Hash", "1"), ("AI", "Basic")].iter().chain(settings) {
        options.set(name, value).unwrap();
    }
    Engine::new(options).unwrap()
}

fn game(engine: &Engine<Position>, fen: &str) -> History<Position> {
    History::new(Position::from_fen(fen, engine.options().variant()).unwrap())
}

fn choose(engine: &mut Engine<Position>, game: &History<Position>, depth: u32) -> Choice<Move> {
    engine
        .choose(Request::new(game, Limits::depth(depth), &Signals::default()), &mut |_| {})
        .unwrap()
}

fn entry(key: u64, from: u16, to: u16, weight: u16) -> Vec<u8> {
    [&key.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]]
        .concat()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_book_is_followed_by_weight_and_seed_and_only_when_it_should_be() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin");
    // a2a3 and h2h3, then b2b3 with no weight, and e2e5, which is illegal.
    let entries = [(8, 16, 3), (15, 23, 1), (9, 17, 0), (12, 36, 900)];
    fs::write(&path, entries.map(|(from, to, weight)| entry(START_KEY, from, to, weight)).concat())
        .unwrap();
    let book = [("BookFile", text(&path)), ("OwnBook", "true")];
    let (mut player, start) = (engine(&book), History::new(Position::default()));
    let mut opening = |seed| {
        player.new_game(seed).unwrap();
        start.current().move_text(choose(&mut player, &start, 1).best)
    };
    let openings: Vec<_> = (0..400).map(&mut opening).collect();
    let count = |wanted: &str| openings.iter().filter(|&played| played == wanted).count();
    assert!((265..335).contains(&count("a2a3")) && count("a2a3") + count("h2h3") == 400);
    assert_eq!((0..20).map(opening).collect::<Vec<_>>(), openings[..20]);

    for other in [("OwnBook", "false"), ("MultiPV", "2"), ("WhiteKnight", "Red"), ("BookFile", "")]
    {
        let mut player = engine(&[book[0], book[1], other]);
        let start = History::new(Position::start(player.options().variant()));
        assert!(choose(&mut player, &start, 1).report.nodes > 0, "{other:?}");
    }
}

/// A player with a book of `bytes`, which is read at once.
fn with_book(bytes: &[u8]) -> Engine<Position> {
    let book = tempfile::NamedTempFile::new().unwrap();
    fs::write(&book, bytes).unwrap();
    engine(&[("BookFile", text(book.path())), ("OwnBook", "true")])
}

#[test]
fn a_books_header_is_passed_over() {
    let header = [b"@PG@\n1.0", b"\n2\n1\nnor", b"mal\0\0\0\0\0"].map(|text| [[0; 8], *text]);
    let mut player = with_book(&[header.concat().concat(), entry(START_KEY, 8, 16, 1)].concat());
    let start = History::new(Position::default());
    assert_eq!(start.current().move_text(choose(&mut player, &start, 1).best), "a2a3");
}

#[test]
fn without_a_seed_a_book_varies_even_if_no_new_game_is_announced() {
    let mut player = with_book(&[entry(START_KEY, 8, 16, 1), entry(START_KEY, 9, 17, 1)].concat());
    let start = History::new(Position::default());
    let first = choose(&mut player, &start, 1).best;
    assert!((0..64).any(|_| choose(&mut player, &start, 1).best != first));
}

#[test]
fn a_books_key_counts_an_en_passant_capture_that_is_pinned() {
    // By python-chess, with the en passant square and without it.
    const KEYS: [u64; 2] = [0x7ddd_0eef_bfc8_435a, 0x6144_d03c_8370_d3fb];
    const PINNED: &str = "4r1k1/8/8/3pP3/8/8/8/4K3 w -";
    let mut entries = [entry(KEYS[0], 4, 3, 1), entry(KEYS[1], 4, 5, 1)];
    entries.sort();
    let mut player = with_book(&entries.concat());
    for (fen, moves, book_move) in [
        ("4r1k1/3p4/8/4P3/8/8/8/4K3 b", "d7d5", "e1d1"),
        ("4r1k1/8/3p4/4P3/8/8/8/4K3 b", "d6d5", "e1f1"),
        (&format!("{PINNED} d6 0 2"), "", "e1d1"),
        (&format!("{PINNED} - 4 9"), "", "e1f1"),
    ] {
        let mut game = game(&player, fen);
        for text in moves.split_whitespace() {
            game.play(game.current().parse_move(text).unwrap());
        }
        let choice = choose(&mut player, &game, 1);
        assert_eq!((&*game.current().move_text(choice.best), choice.report.nodes), (book_move, 0));
    }
}

#[test]
fn a_missing_cut_or_foreign_file_is_refused_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = engine(&[("OwnBook", "true")]);
    let mut refusal =
        |option, path: &Path| player.set_option(option, text(path)).unwrap_err().to_string();
    let (book, table) = (folder.path().join("book.bin"), folder.path().join("KQvK.rtbw"));
    assert!(refusal("BookFile", &book).contains("book.bin"));
    assert!(refusal("SyzygyPath", &table).contains("KQvK.rtbw"));
    assert!(refusal("SyzygyPath", folder.path()).contains("no Syzygy table"));
    let cut = entry(START_KEY, 8, 16, 1).repeat(2)[..20].to_vec();
    for (bytes, cause) in [(cut, "cut short"), (vec![b'x'; 80], ": not a"), (vec![], "not a")] {
        fs::write(&book, &bytes).and_then(|()| fs::write(&table, &bytes)).unwrap();
        assert!(refusal("BookFile", &book).contains(cause));
        assert!(refusal("SyzygyPath", folder.path()).contains(cause));
    }
    assert!(choose(&mut player, &History::new(Position::default()), 2).report.nodes > 0);
}

#[test]
fn damage_that_shows_only_in_play_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let table = [&[0x71, 0xe8, 0x23, 0x5d][..], &[0xff; 12]].concat();
    fs::write(folder.path().join("KQvK.rtbw"), table).unwrap();
    let mut player = engine(&[("SyzygyPath", text(folder.path()))]);
    let game = game(&player, "8/7k/8/8/8/8/r7/Q3K3 w");
    assert!(matches!(choose(&mut player, &game, 4).report.lines[0].score, Score::Centi(500..5000)));
    assert!(player.notice(game.current()).unwrap().contains("damaged Syzygy table"));
}

fn with_tables(settings: &[(&str, &str)]) -> Engine<Position> {
    let folder = std::env::var("TORRE_TEST_SYZYGY").expect("TORRE_TEST_SYZYGY is set");
    engine(&[&[("SyzygyPath", &*folder)], settings].concat())
}

fn score_and_hits(settings: &[(&str, &str)], fen: &str, depth: u32) -> (Score, u64) {
    let mut player = with_tables(settings);
    let game = game(&player, fen);
    let report = choose(&mut player, &game, depth).report;
    (report.lines[0].score, report.tablebase_hits)
}

#[test]
#[ignore = "needs the 3- and 4-piece tables in the folder TORRE_TEST_SYZYGY"]
fn tables_give_true_scores_and_mates_outrank_them() {
    let score = |fen| score_and_hits(&[], fen, 8).0;
    assert!(matches!(
        score("8/8/8/4k3/8/8/8/KBN5 w - - 0 1"),
        Score::Centi(LEAST_TABLE_WIN..20_000)
    ));
    assert!(matches!(-score("8/8/8/4k3/8/8/8/KBN5 b - - 0 1"), Score::Centi(LEAST_TABLE_WIN..)));
    assert_eq!(score("8/8/8/4k3/8/8/8/KBN5 w - - 80 1"), Score::Centi(1));
    assert_eq!(score("k7/8/8/8/8/8/P7/K7 w"), Score::Centi(0));
    // Five pieces, so only the search can reach the tables.
    assert!(matches!(score("8/8/8/4k3/8/1r6/8/KBN5 w"), Score::Centi(LEAST_TABLE_WIN..)));
    assert_eq!(score("2r4k/8/6K1/8/8/8/p7/2R5 w"), Score::Mate(1));
    assert_eq!(score("7k/8/5K2/8/8/8/8/R7 w"), Score::Mate(2));
}

#[test]
#[ignore = "needs the 3- and 4-piece tables in the folder TORRE_TEST_SYZYGY"]
fn hard_endings_are_won_within_fifty_moves_at_any_depth() {
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w", "8/8/8/3rk3/8/8/8/KQ6 w", "8/8/8/k7/8/8/6P1/6K1 w"] {
        let mut player = with_tables(&[]);
        let mut game = game(&player, fen);
        while game.outcome().is_none() {
            game.play(choose(&mut player, &game, 2).best);
        }
        assert_eq!(game.outcome().unwrap().ending, Ending::Checkmate, "{fen}");
    }
}

#[test]
#[ignore = "needs the 3- and 4-piece tables in the folder TORRE_TEST_SYZYGY"]
fn a_win_on_the_edge_of_the_fifty_move_rule_is_told_from_a_draw() {
    let score = |count| score_and_hits(&[], &format!("5R2/8/k7/7K/8/7n/8/8 w - - {count} 1"), 1).0;
    assert!(matches!(score(95), Score::Centi(LEAST_TABLE_WIN..)));
    assert_eq!(score(96), Score::Centi(1));
    for depth in 1..=4 {
        let mut player = with_tables(&[]);
        let mut game = game(&player, "8/k7/5p2/K7/4Q3/8/8/8 w - - 97 1");
        while game.outcome().is_none() {
            game.play(choose(&mut player, &game, depth).best);
        }
        assert_eq!(game.outcome().unwrap().ending, Ending::Checkmate, "depth {depth}");
    }
}

#[test]
#[ignore = "needs the 3- and 4-piece tables in the folder TORRE_TEST_SYZYGY"]
fn the_tables_can_disregard_the_fifty_move_rule() {
    for fen in ["5R2/8/k7/7K/8/7n/8/8 w - - 96 1", "8/8/8/4k3/8/8/8/KBN5 w - - 99 1"] {
        let score = score_and_hits(&[("Syzygy50MoveRule", "false")], fen, 4).0;
        assert!(matches!(score, Score::Centi(LEAST_TABLE_WIN..)), "{fen}: {score:?}");
    }
}

#[test]
#[ignore = "needs the 3- and 4-piece tables in the folder TORRE_TEST_SYZYGY"]
fn tables_are_asked_only_where_they_are_true() {
    let (pawn, rook) = ("8/8/8/k7/8/8/6P1/6K1 w", "8/8/8/k7/8/8/8/4K2R w");
    for (setting, fen, is_asked) in [
        (("Rules", "Malakh"), pawn, true),
        (("Rules", "Plain"), pawn, false),
        (("Rules", "Simple"), pawn, false),
        (("Rules", "Plain"), rook, true),
        (("WhiteRook", "Red"), rook, false),
        (("WhiteRook", "Red"), pawn, false),
        (("BlackRook", "Red"), rook, true),
        (("Rules", "Standard"), "8/8/8/k7/8/8/8/4K2R w K", false),
        (("Skill Level", "5"), rook, false),
    ] {
        assert_eq!(score_and_hits(&[setting], fen, 3).1 > 0, is_asked, "{setting:?} {fen}");
    }
}

#[test]
#[ignore = "needs GNU Chess's book in the file TORRE_TEST_BOOK"]
fn a_real_book_opens_games_and_castles() {
    let book = std::env::var("TORRE_TEST_BOOK").expect("TORRE_TEST_BOOK is set");
    let mut player = engine(&[("BookFile", &book), ("OwnBook", "true")]);
    let mut moves = Vec::new();
    for seed in 0..20 {
        player.new_game(seed).unwrap();
        let mut game = History::new(Position::default());
        while let choice = choose(&mut player, &game, 1)
            && choice.report.nodes == 0
            && game.outcome().is_none()
        {
            game.play(choice.best);
        }
        moves.extend_from_slice(game.moves());
    }
    assert!(moves.len() > 200 && moves.iter().any(|mv| mv.is_castling()), "{moves:?}");
}
