use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use torre_chess::{Epd, FenWarning, Letters, Position, Rules, Square, Variant};
use torre_game::Game;

use crate::{chess960, orthodox, variant};

fn read(text: &str, variant: &Variant) -> (String, Vec<FenWarning>) {
    let epd = Epd::parse(text, variant).unwrap();
    (epd.position.to_string(), epd.warnings)
}

#[test]
fn missing_and_odd_fields_get_their_defaults() {
    let board = "6k1/8/8/8/8/8/5P2/6K1";
    for (tail, written) in [
        ("b", "b - - 0 1"),
        ("B –\t—  7", "b - - 7 1"),
        ("w - - 3 0;", "w - - 3 1"),
        ("w - - hmvc 4; fmvn 9;", "w - - 4 9"),
        ("w - - 99999999999 99999999999", "w - - 255 4294967295"),
    ] {
        assert_eq!(orthodox(&format!(" {board} {tail}")).to_string(), format!("{board} {written}"));
    }
}

#[test]
fn operations_keep_their_operands() {
    let line = "6k1/8/8/8/8/2N5/8/6K1 w - - 0 1 bm Nd5 Ne4; id \"a; b\"";
    let epd = Epd::parse(line, &Variant::default()).unwrap();
    assert_eq!(epd.operands("bm").unwrap(), ["Nd5", "Ne4"]);
    assert_eq!(epd.operands("id").unwrap(), ["a; b"]);
}

#[test]
fn rights_that_cannot_be_real_are_dropped_with_a_warning() {
    let orthodox = Variant::default();
    let (fen, warnings) = read("4k3/8/8/8/8/8/8/1R2K2R w KQk -", &orthodox);
    assert_eq!(fen, "4k3/8/8/8/8/8/8/1R2K2R w K - 0 1");
    assert_eq!(warnings, [FenWarning::CastlingNeedsChess960('Q'), FenWarning::Castling('k')]);
    let plain = variant(Rules::Plain, "CCCC/CCCC");
    assert_eq!(read("4k3/8/8/8/8/8/8/4K2R w K -", &plain).1, [FenWarning::NoCastling]);

    let dropped = [FenWarning::EnPassant(Square::named("c6").unwrap())];
    let real = "6k1/8/8/1Pp5/8/8/8/6K1 w - c6 0 1";
    assert_eq!(read(real, &orthodox), (real.to_owned(), vec![]));
    assert_eq!(read(real, &plain).1, dropped);
    assert_eq!(read(real, &variant(Rules::Standard, "CCCC/RCCC")).1, dropped);
    assert_eq!(read("6k1/8/8/1P6/8/8/8/6K1 w - c6", &orthodox).1, dropped);
    assert_eq!(read("6k1/2n5/8/1Pp5/8/8/8/6K1 w - c6", &orthodox).1, dropped);
    // Many programs write the square after every double step.
    assert_eq!(read("6k1/8/8/2p5/8/8/8/6K1 w - c6", &orthodox).1, []);
}

#[test]
fn shredder_rights_are_written_as_x_fen() {
    for (right, written) in [("A", "Q"), ("Q", "Q"), ("B", "B")] {
        let fen = |right| format!("6k1/8/8/8/8/8/8/RR2K3 w {right} - 0 1");
        assert_eq!(read(&fen(right), &chess960()).0, fen(written));
    }
}

#[test]
fn each_refusal_names_its_cause() {
    for (text, cause) in [
        ("", "needs at least"),
        ("6k1/8/8/8/8/8/8/6K1", "needs at least"),
        ("6k1/8/8/8/8/8/6K1 w", "7 ranks"),
        ("6k2/8/8/8/8/8/8/6K1 w", "rank 8"),
        ("6k1/8/8/8/8/8/8/6Ké w", "'é'"),
        ("6k1/8/8/8/8/8/8/6K1 x", "side to move"),
        ("6k1/8/8/8/8/8/8/6K1 w Z", "castling"),
        ("6k1/8/8/8/8/8/8/6K1 w - e9", "en passant"),
        ("6k1/8/8/8/8/8/8/6K1 w - - -3 1", "counter"),
        ("6k1/8/8/8/8/8/8/8 w", "White's king is missing"),
        ("5kk1/8/8/8/8/8/8/6K1 w", "Black has more than one king"),
        ("P5k1/8/8/8/8/8/8/6K1 w", "a8"),
        ("8/8/8/8/8/8/6k1/6K1 w", "not the side to move"),
    ] {
        let message = Position::from_fen(text, &Variant::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_fen_is_refused_or_reads_back_the_same(place in 0..70_usize, cut in 0..3_usize, patch in "[ -z/é♞]{0,2}") {
        let mut text = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1   ".to_owned();
        text.replace_range(place..place + cut, &patch);
        if let Ok(position) = Position::from_fen(&text, &chess960()) {
            prop_assert_eq!(&Position::from_fen(&position.to_string(), &chess960())?, &position);
            prop_assert!(position.perft(2) > 0);
        }
    }

    #[test]
    fn any_text_is_refused_or_is_a_legal_move(text in "[a-h1-8NQKOx=+é♞-]{0,6}") {
        let position = Position::default();
        let read = [position.parse_move(&text).ok(), position.parse_san(&text, Letters::English).ok()];
        prop_assert!(read.iter().flatten().all(|mv| position.legal_moves().contains(mv)));
    }
}

#[test]
fn a_backslash_in_a_string_hides_no_later_operation() {
    for (written, meant) in [(r#"5\" disk"#, r#"5" disk"#), (r"C:\", r"C:\"), (r"a\\", r"a\")] {
        let line = format!(r#"7k/8/8/8/8/8/8/K7 w - - id "{written}"; bm Kb1;"#);
        let epd = Epd::parse(&line, &Variant::default()).unwrap();
        assert_eq!([epd.operands("id").unwrap(), epd.operands("bm").unwrap()], [[meant], ["Kb1"]]);
    }
}

#[test]
fn a_fen_is_read_from_an_address() {
    for text in [
        "4k3/8/8/8/8/8/8/4K2R_b_K_-_3_9",
        "4k3/8/8/8/8/8/8/4K2R%20b%20K%20-%203%209",
        "https://example.org/analysis/standard/4k3/8/8/8/8/8/8/4K2R_b_K_-_3_9?color=black",
        "https://example.org/analysis?fen=4k3%2F8%2F8%2F8%2F8%2F8%2F8%2F4K2R+b+K+-+3+9&flip=1",
    ] {
        assert_eq!(orthodox(text).to_string(), "4k3/8/8/8/8/8/8/4K2R b K - 3 9", "{text}");
    }
}

#[test]
fn a_missing_semicolon_hides_no_operation() {
    for tail in [
        "bm c3 c4 id \"a\"\0",
        "id a bm c3 c4",
        "c0 \"x\" bm c3 c4 c1 \"y\" id \"a\"",
        "c0 I am sure; bm c3 c4; id a",
    ] {
        let epd = Epd::parse(&format!("7k/8/8/8/8/8/2P5/K7 w - - {tail}"), &Variant::default());
        let epd = epd.unwrap();
        assert_eq!(epd.operands("bm").unwrap(), ["c3", "c4"], "{tail}");
        assert_eq!(epd.operands("id").unwrap(), ["a"], "{tail}");
        assert_eq!(epd.operands("am"), None, "{tail}");
    }
}
