use torre_chess::{Armies, ArmiesError, Essence, PieceSet, Role, Rules, Variant};

fn knight(rows: &str) -> String {
    format!("version = 1\n[[essence]]\nname = \"Desert\"\nknight = [\n{rows}\n]\n")
}

#[test]
fn the_built_in_rows_are_malakhs() {
    let mut ours = Vec::new();
    for essence in Essence::built_in() {
        for role in Role::ALL {
            ours.extend(
                essence.mobility(role).iter().map(|row| format!("mobility {role} {essence} {row}")),
            );
        }
    }
    let mut expected: Vec<_> = include_str!("data/malakh-mobilities.txt").lines().collect();
    ours.sort();
    expected.sort_unstable();
    assert_eq!(ours, expected);
}

#[test]
fn values_follow_mobility() {
    let value =
        |rows| PieceSet::parse(&knight(rows)).unwrap().named("desert").unwrap().value(Role::Knight);
    assert!((300..340).contains(&value("{ offset = [1, 2], mirror = \"all\" }")));
    assert!((470..550).contains(&value("{ offset = [0, 1], step = [0, 1], mirror = \"all\" }")));
    assert!(value("{ offset = [0, 1], step = [0, 1], limit = 2, mirror = \"all\" }") < 400);
}

#[test]
fn a_wrong_file_is_refused_with_its_line_and_cause() {
    let row = "{ offset = [1, 3] }";
    for (text, line, cause) in [
        (knight("{ offset = [0, 0] }"), 5, "goes nowhere"),
        (knight("{ offset = [1, 9] }"), 5, "-7 to 7"),
        (knight("{ offset = [1, 2, 3] }"), 5, "two numbers"),
        (knight("{ offset = [1, 2], limit = 3 }"), 5, "needs a `step`"),
        (knight("{ offset = [1, 2], step = [1, 2], limit = -1 }"), 5, "`limit`"),
        (knight("{ ofset = [1, 2] }"), 5, "ofset"),
        (knight("{ kind = \"Jump\", offset = [1, 2] }"), 5, "Jump"),
        (knight(""), 4, "at least one row"),
        (knight(row).replace("knight", "dragon"), 4, "dragon"),
        (knight(row).replace("Desert", "red"), 3, "already an essence"),
        (knight(row).replace("Desert", "Camel"), 3, "Classic has the letter C"),
        (knight(row).replace("Desert", "Two words"), 3, "one word"),
        (knight(row).replace("version = 1", "version = 2\nnew = 1"), 1, "version 2"),
        (String::new(), 1, "no [[essence]]"),
    ] {
        let error = PieceSet::parse(&text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn armies_are_checked_against_the_pieces() {
    let pieces = PieceSet::parse(&knight("{ offset = [3, 7] }")).unwrap();
    let parse = |text| Armies::parse(text, &pieces);
    assert_eq!(parse("cdrb/BBBB").unwrap().to_string(), "CDRB/BBBB");
    assert!(matches!(parse("CCCC"), Err(ArmiesError::Malformed(_))));
    assert!(matches!(parse("CCCC/CXCC"), Err(ArmiesError::UnknownLetter { letter: 'X', .. })));
    assert!(matches!(parse("DDDD/CCCC"), Err(ArmiesError::MissingRole { role: Role::Pawn, .. })));
    let sniper = Variant::new(Rules::Standard, parse("CDCC/CCCC").unwrap(), false);
    assert!(matches!(sniper, Err(ArmiesError::KingAttacked(_))));
}
