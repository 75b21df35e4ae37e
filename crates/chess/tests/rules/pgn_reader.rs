//! PGN as it is really saved.

use std::io::{self, BufReader, Read};
use std::path::PathBuf;

use serde_json::Value;
use torre_chess::{Letters, PgnReader, Position, write_pgn};
use torre_game::{Ending, Game, Record};

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record<Position>, String>> {
    // A buffer of one byte cuts every character and every line end in two.
    let reader = PgnReader::new(BufReader::with_capacity(1, bytes.as_ref()));
    reader.map(|game| game.map_err(|error| error.to_string())).collect()
}

fn only(bytes: impl AsRef<[u8]>) -> Record<Position> {
    let [game] = read(bytes).try_into().unwrap();
    game.unwrap()
}

fn movetext(game: &Record<Position>) -> String {
    write_pgn(game).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn every_reference_case_reads_right() {
    let cases: Vec<Value> = include_str!("data/pgn-cases.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 27);
    for case in cases {
        let (input, expect, id) = (case["input"].as_str().unwrap(), &case["expect"], &case["id"]);
        if id == "pgn-stale-rights-not-960" {
            let [Err(error)] = &read(input)[..] else { panic!("{id} must be refused") };
            assert!(error.contains("'O-O-O' is not a legal move"), "{error}");
            continue;
        }
        let game = match case["encoding"].as_str() {
            Some("latin-1") => only(input.chars().map(|c| c as u8).collect::<Vec<_>>()),
            _ => only(input),
        };
        let history = game.history();
        assert_eq!(expect["final_fen"], history.current().to_string(), "{id}");
        assert_eq!(expect["legal_moves"], history.current().legal_moves().len(), "{id}");
        assert_eq!(game.tags.get("White"), expect["white"].as_str(), "{id}");
        let ending = history.outcome().map(|outcome| outcome.ending);
        let draw = ending.filter(|&ending| ending != Ending::Checkmate);
        assert_eq!(draw, (expect["threefold"] == true).then_some(Ending::Repetition), "{id}");
        assert_eq!(game.warnings.len(), usize::from(id == "pgn-board-king"), "{id}");
        assert_eq!(write_pgn(&only(write_pgn(&game))), write_pgn(&game), "{id}");
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text =
        "[White \"Zoé \\\"Z\\\" Peão\"]\n[Site \"C:\\\"]\n\n1. e4 {ótimo\n“lance”} e5 ; fim\n*\n";
    let clean = only(text);
    assert_eq!(
        [clean.tags.get("White"), clean.tags.get("Site")],
        [Some("Zoé \"Z\" Peão"), Some("C:\\")]
    );
    for text in [text.to_owned(), text.replace('\n', "\r\n"), text.replace('\n', "\r")] {
        let marked = format!("\u{FEFF}{text}");
        assert_eq!([&only(text), &only(&marked)], [&clean; 2]);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(only(marked.encode_utf16().flat_map(order).collect::<Vec<_>>()), clean);
        }
    }
}

#[test]
fn loose_notation_is_written_back_in_the_standard_form() {
    for (loose, standard) in [
        ("1.♘f3 ♞f6 2 g3!? += 2…g6 ½–½", "1. Nf3 Nf6 2. g3 $5 $14 g6 1/2-1/2"),
        ("♟\u{FE0F}e4 (d4 1-0 $18 {wins}) e5", "1. e4 ( 1. d4 $18 {1-0} {wins} ) 1... e5 *"),
        ("%skip\ng1f3 e7-e5 {[%clk 0:01:00]}", "1. Nf3 e5 {[%clk 0:01:00]} *"),
        (
            "e4+= e5∞ Nf3N Nc6+– ⌓Bb5 ↑ RR",
            "1. e4 $14 e5 $13 2. Nf3 $146 Nc6 $18 $142 3. Bb5 $36 $145 *",
        ),
        ("e4 f6 Qh5+± g6 Qxg6 + ! 0.5-0.5", "1. e4 f6 2. Qh5+ $16 g6 3. Qxg6+ $1 1/2-1/2"),
        ("[FEN \"7k/P7/8/8/8/8/8/K7 w\"] a8N= 1:0", "1. a8=N $10 1-0"),
        (
            "d4 nf6 c4 e6 Nc3 bb4 Bd2 bxc3 bxc3",
            "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Bd2 Bxc3 5. bxc3 *",
        ),
        (
            "e4 a6 e5 d5 exd6 e.p. h6 dxc7 h5 cxb8(Q)",
            "1. e4 a6 2. e5 d5 3. exd6 h6 4. dxc7 h5 5. cxb8=Q *",
        ),
        (
            "{a} 1. e4 ({b} 1. d4 (1. c4) Z0 1-0) e5 0-1 {c}",
            "{a} 1. e4 ( {b} 1. d4 ( 1. c4 ) 1... -- {1-0} ) 1... e5 {c} 0-1",
        ),
    ] {
        assert_eq!(movetext(&only(loose)), standard);
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_results_or_tags() {
    let games = read("[Event \"a\"][Event \"b\"]1. e4[Round \"c\"]1. d4 d5 1. c4 * f4 1-0 g4");
    let texts: Vec<_> = games.iter().map(|game| movetext(game.as_ref().unwrap())).collect();
    assert_eq!(texts, ["*", "1. e4 *", "1. d4 d5 *", "1. c4 *", "1. f4 1-0", "1. g4 *"]);
}

#[test]
fn a_blank_line_says_which_game_a_comment_a_tag_or_a_first_move_belongs_to() {
    for (file, expected) in [
        (
            "e4 *\n{a}\n\nd4 *\n\n; b\n[Round \"3\"] c4 *\n\n{c}",
            "1. e4 {a} *|1. d4 *|{b} 1. c4 {c} *",
        ),
        ("1. e4\n\n1. d4\n1. d5", "1. e4 *|1. d4 d5 *"),
        ("[White \"a\"]\n\n[White \"b\"]\n\n[Black \"c\"] e4", "*|1. e4 *"),
    ] {
        let texts: Vec<_> = read(file).iter().map(|it| movetext(it.as_ref().unwrap())).collect();
        assert_eq!(texts.join("|"), expected);
    }
}

#[test]
fn no_line_is_broken_inside_a_command() {
    for padding in 0..79 {
        let text = write_pgn(&only(format!("e4 {{{} [%clk 0:01:00] x}}", "x".repeat(padding))));
        assert!(text.contains("[%clk 0:01:00]"), "{text}");
    }
}

#[test]
fn a_bad_token_is_named_and_costs_only_its_game() {
    for (bad, named) in [
        ("1. e4 Xf6 *", "'Xf6' is not a move"),
        ("1. e4 e4 *", "'e4' is not a legal move"),
        ("1. Cf3 Cf6 2. Dd5 *", "'Dd5' is not a legal move"),
        ("1. e4 e5 2. Nc4 *", "'Nc4' is not a legal move"),
        ("1. e4 Sf6 2. Bb3 *", "'Bb3' is not a move"),
        ("1. Pf3 Pf6 *", "one game in English and another in Dutch"),
        ("1. nf3 a5 2. e3 a4 3. b3 c5 4. h3 c4 5. bxc4 *", "'bxc4' is ambiguous"),
        ("1. e4 e5 2. Kd5 *", "'Kd5' is not a legal move"),
        ("1. e4 e5 2. Kd5 d6 1-0", "'Kd5' is not a legal move"),
        ("1. e4 e5 2. Kc5 1-0", "'Kc5' is not a legal move"),
        ("42 *", "'42' is no game"),
        ("1-0", "'1-0' is no game"),
        ("[Variant \"Odds\"] 1. e4 *", "needs a FEN tag"),
        ("[FEN \"7k/8/8/8/8/8/P7/K7 w\n\n\"]\n[Result \"*\"] a4 *", "is not a tag"),
        ("1. e4 $999 *", "'$999'"),
        ("1. e4 } *", "'}' closes nothing"),
        ("1. e4 ) *", "')' closes nothing"),
        ("1. e4 (1. d4 *", "variation that is never closed"),
        ("1. e4 {oops *", "'{oops *' opens a comment"),
        ("[White Ana]\n[Black \"Rui\"] 1. e4 *", "'[White Ana]' is not a tag"),
        ("1. e4 f6 2. Qh5+ -- *", "'--' passes in check"),
        ("[FEN \"7k/5Q2/6K1/8/8/8/8/8 b\"] -- *", "'--' passes in stalemate"),
        ("[Variant \"Atomic\"] *", "'Atomic' is a variant"),
        ("[Variant \"Essence\"] *", "'Essence' needs an Armies or Rules tag"),
        ("[Armies \"ZZZZ/CCCC\"] *", "'ZZZZ/CCCC' cannot be the armies"),
        ("[FEN \"8/8 w\"] *", "FEN '8/8 w'"),
    ] {
        let games = read(format!("1. a3 *\r\n\r\n{bad}\r\n\r\n[Event \"next\"]\r\n1. h3 *"));
        let [Ok(_), Err(error), Ok(last)] = &games[..] else { panic!("{bad}: {games:?}") };
        assert!(error.starts_with("game 2, line 3: ") && error.contains(named), "{error}");
        assert_eq!(movetext(last), "1. h3 *");
    }
}

#[test]
fn the_preferred_letters_decide_when_both_readings_are_legal() {
    let text = "[FEN \"7k/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Rd1 *";
    let mut reader = PgnReader::new(text.as_bytes());
    reader.letters = Letters::Portuguese;
    assert_eq!(movetext(&reader.next().unwrap().unwrap()), "1. Kd1 *");
    assert_eq!(movetext(&only(text)), "1. Rd1 *");
}

#[test]
fn tags_and_castling_rights_choose_the_variant() {
    let essence = only("[Rules \"Plain\"][Armies \"CRBR/BBRC\"] *").start;
    assert_eq!(essence.perft(3), 5355);
    let castled = only("[FEN \"7k/8/8/8/8/8/8/RK6 w A - 0 1\"] 1. O-O-O *");
    assert_eq!(castled.history().current().to_string(), "7k/8/8/8/8/8/8/2KR4 b - - 1 1");
}

#[test]
fn variations_nest_256_deep_and_no_deeper() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(write_pgn(&only(nested(256))).matches('(').count(), 256);
    assert!(read(nested(257))[0].as_ref().unwrap_err().contains("deeper than 256"));
}

#[test]
fn an_endless_line_of_games_streams() {
    struct Endless(usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(self.0 < 100_000, "the reader ran far ahead of its games");
            let game = "[White \"Zoé P\"] 1. e4 {é} e5 * ".as_bytes();
            let length = (&game[self.0 % game.len()..]).read(buffer)?;
            self.0 += length;
            Ok(length)
        }
    }
    let games: Vec<_> =
        PgnReader::new(BufReader::new(Endless(0))).take(2000).map(Result::unwrap).collect();
    assert_eq!(games, vec![only("[White \"Zoé P\"] 1. e4 {é} e5 *"); 2000]);
}

#[test]
#[ignore = "needs python-chess's PGN files in the folder TORRE_TEST_PGN"]
fn real_exports_read_right() {
    let folder = PathBuf::from(std::env::var_os("TORRE_TEST_PGN").expect("TORRE_TEST_PGN is set"));
    for (name, expected) in REAL {
        let games = read(std::fs::read(folder.join(name)).unwrap());
        let ends: Vec<_> =
            games.into_iter().map(|game| game.unwrap().history().current().to_string()).collect();
        assert_eq!(ends, *expected, "{name}");
    }
}

/// Each game's last position, according to python-chess.
const REAL: &[(&str, &[&str])] = &[
    ("chessbase-empty-line.pgn", &["8/8/R2bk3/6p1/1Pr3P1/8/5K2/8 w - - 12 68"]),
    (
        "cutechess-fischerrandom.pgn",
        &[
            "8/p7/P7/7K/4bk2/8/7r/8 w - - 14 61",
            "8/2Q5/2k5/pN3R2/1p6/1PP5/PK6/8 b - - 6 50",
            "1k5r/pr6/8/4qbpK/8/P3bR1P/6P1/8 w - - 1 36",
            "2R3k1/4Q3/7p/8/5Pp1/6P1/7P/7K b - - 2 54",
        ],
    ),
    ("nepomniachtchi-liren-game1.pgn", &["8/3b1kp1/5p2/1p5p/1BpN1P1P/P1P1K1P1/8/2n5 b - - 2 49"]),
    (
        "utf8-bom.pgn",
        &[
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        ],
    ),
];

#[test]
fn a_game_that_is_not_orthodox_is_written_with_a_variant_that_says_so() {
    for (tags, name) in [
        ("[Rules \"Plain\"][Armies \"RRRR/BBBB\"]", "Essence"),
        ("[Rules \"Simple\"]", "Essence"),
        ("[Variant \"Standard\"][Armies \"CRCC/CCCC\"]", "Essence"),
        ("[Variant \"Chess960\"][Armies \"CRCC/CCCC\"]", "Essence960"),
        ("[Variant \"Chess960\"]", "Chess960"),
    ] {
        let game = only(format!("{tags} 1. e3 *"));
        for text in [write_pgn(&game), write_pgn(&Record::from(&game.history()))] {
            let again = only(&text);
            assert_eq!((again.tags.get("Variant"), &again.start), (Some(name), &game.start));
            assert_eq!(text.matches("[Variant").count(), 1);
        }
    }
    assert!(!write_pgn(&only("1. e4 *")).contains("Variant"));
}

#[test]
fn piece_letters_of_other_languages_are_read_where_only_one_fits() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Qe7 4. Rg1 Kd8 *";
    for letters in Letters::ALL {
        let translate = |c| Letters::English.role(c).map_or(c, |role| letters.of(role));
        let text: String = english.chars().map(translate).collect();
        assert_eq!(movetext(&only(text)), english, "{letters:?}");
    }
    assert_eq!(movetext(&only("1. Pe4 Pe5 2. Nf3")), "1. e4 e5 2. Nf3 *");
}

#[test]
fn a_forfeit_is_a_result_in_every_spelling() {
    for (sign, result) in
        [("+:-", "1-0"), ("+/-", "1-0"), ("--+", "0-1"), ("-:-", "*"), ("--", "*")]
    {
        let games = read(format!("[Result \"{sign}\"]\n\n1. e4 {sign}\n\n").repeat(2));
        let texts: Vec<_> = games.iter().map(|game| movetext(game.as_ref().unwrap())).collect();
        assert_eq!(texts, vec![format!("1. e4 {result}"); 2], "{sign}");
    }
    let ending = |last| only(format!("[Result \"0-0\"] 1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 {last}"));
    assert!(ending("0-0").warnings.concat().starts_with("took the last 0-0 for the result"));
    for castled in ["4. 0-0", "0-0 *"] {
        assert!(movetext(&ending(castled)).ends_with("4. O-O *"));
    }
}

#[test]
fn a_boards_result_signal_is_kept_as_a_comment() {
    let game = only("1. e4 e5 2. Kd5 {[%clk 0:00:01]} 1-0");
    assert_eq!(movetext(&game), "1. e4 e5 {Kd5} {[%clk 0:00:01]} 1-0");
    assert!(game.warnings.concat().starts_with("took the illegal last move 'Kd5'"));
}

#[test]
fn wrappers_of_forums_part_games() {
    let games = read("[PGN flip=1]e4[/PGN][pgn]d4[/pgn]\n```pgn\nc4\n```\n<pgn>f4</pgn>");
    let texts: Vec<_> = games.iter().map(|game| movetext(game.as_ref().unwrap())).collect();
    assert_eq!(texts, ["1. e4 *", "1. d4 *", "1. c4 *", "1. f4 *"]);
}

#[test]
fn an_open_comment_does_not_borrow_the_brace_of_a_later_one() {
    let games = read("1. e4 {oops *\n\n[Event \"b\"]\n\n1. d4 {fine} *");
    let [Err(_), Ok(game)] = &games[..] else { panic!("{games:?}") };
    assert_eq!(movetext(game), "1. d4 {fine} *");
}

#[test]
fn a_wrapped_tag_is_one_tag() {
    assert_eq!(only("[Event \"Spring\nOpen\"] e4").tags.get("Event"), Some("Spring Open"));
}

#[test]
fn only_rights_that_cannot_be_stale_show_chess960() {
    let shuffled = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq";
    for (variant, fen, is_chess960) in [
        ("", shuffled, true),
        ("Standard", shuffled, false),
        ("", "1r2k2r/8/8/8/8/8/8/1R2K2R w HBhb", true),
        ("", "1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq", false),
        ("", "r4rk1/8/8/8/8/8/8/R5K1 w HAha", false),
        ("From Position", "r4rk1/8/8/8/8/8/8/R5K1 w Qq", false),
    ] {
        let game = only(format!("[Variant \"{variant}\"][FEN \"{fen}\"] *"));
        assert_eq!(game.start.variant().is_chess960(), is_chess960, "{variant} {fen}");
        assert_eq!(game.warnings.is_empty(), is_chess960, "{variant} {fen}");
    }
}

#[test]
fn a_binary_file_is_one_error() {
    let noise: Vec<u8> = (0..=255).cycle().take(4096).collect();
    let unmarked = "[Event \"a\"] *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [noise, unmarked] {
        let [Err(error)] = &read(&bytes)[..] else { panic!("{:?}", read(&bytes)) };
        assert!(error.contains("binary file"), "{error}");
    }
}
