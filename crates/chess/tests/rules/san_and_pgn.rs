use torre_chess::{Letters, Position, Rules, SanError, add_tag_roster, write_pgn};
use torre_game::{Game, Record};

use crate::{game, orthodox, position, variant};

#[test]
fn san_is_read_as_people_write_it() {
    let position = orthodox("r3k3/1P6/8/3pP3/8/8/8/1N2KN1R w Kq d6");
    let read = |text| position.parse_san(text, Letters::English).map(|mv| position.move_text(mv));
    for (text, expected) in [
        ("exd6 e.p.", "e5d6"),
        ("ed6", "e5d6"),
        ("♘c3!?", "b1c3"),
        ("Nb1-d2", "b1d2"),
        ("bxa8Q+", "b7a8q"),
        ("b8=n", "b7b8n"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(expected));
    }
    assert!(matches!(read("Nd2"), Err(SanError::Ambiguous { choices, .. }) if choices.len() == 2));
    assert!(matches!(read("b8"), Err(SanError::Ambiguous { choices, .. }) if choices.len() == 4));
    assert!(matches!(read("0-0"), Err(SanError::Illegal { .. })));
    assert!(matches!(read("d6"), Err(SanError::Illegal { .. })));
    assert!(matches!(read("Ce6"), Err(SanError::Malformed(_))));
}

#[test]
fn essence_pawns_name_their_origin() {
    let san = |armies, text| {
        let position = position(armies, "6k1/8/8/4P3/8/3PP3/8/6K1 w");
        position.san(position.parse_move(text).unwrap(), Letters::English)
    };
    assert_eq!([san("RCCC/CCCC", "e3e4"), san("RCCC/CCCC", "d3e4")], ["e4", "de4"]);
    assert_eq!(san("BCCC/CCCC", "e5e4"), "e5e4");
}

#[test]
fn a_promotion_needs_its_letter_unless_the_queen_is_the_only_choice() {
    let fen = "6k1/P7/8/8/8/8/8/6K1 w";
    let simple = Position::from_fen(fen, &variant(Rules::Simple, "CCCC/CCCC")).unwrap();
    assert_eq!(simple.move_text(simple.parse_move("a7a8").unwrap()), "a7a8q");
    assert_eq!(simple.parse_san("a8", Letters::English).ok(), simple.parse_move("A7A8Q").ok());
    assert!(simple.parse_move("a7a8n").is_err());
    assert!(orthodox(fen).parse_move("a7a8").is_err());
}

#[test]
fn pgn_carries_the_variant_and_keeps_users_text_in_its_place() {
    let start =
        Position::from_fen("6k1/8/8/8/8/8/P7/6K1 b - - 0 7", &variant(Rules::Plain, "RCCC/CCCB"));
    let tags = [("White", "A \"B\"\n\\"), ("Time Control", "1+0")];
    let mut record = Record::from(&game(start.unwrap(), "g8g7 a2a4 g7g6"));
    for (name, value) in tags {
        record.tags.set(name, value);
    }
    record.main_line.moves[1].comments.push("} 1-0".into());
    add_tag_roster(&mut record);
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" \\"]
[Black "?"]
[Result "*"]
[Variant "Essence"]
[Rules "Plain"]
[Armies "RCCC/CCCB"]
[SetUp "1"]
[FEN "6k1/8/8/8/8/8/P7/6K1 b - - 0 7"]
[Time_Control "1+0"]

7... Kg7 8. a4 {) 1-0} 8... Kg6 *

"#;
    assert_eq!(write_pgn(&record), expected);
}
