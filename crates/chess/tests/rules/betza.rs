//! Pieces in Betza's notation, and the kinds of movement that only it describes.

use std::collections::BTreeSet;
use std::fmt::Write;

use torre_chess::{Armies, Color, PgnReader, PieceSet, Position, Role, Rules, Variant, write_pgn};
use torre_cpu::CpuPath;
use torre_game::{Game, Record, Side};

use crate::moves_from;

/// A file with one essence, from pieces such as `knight=WC rook=R4`.
fn file(army: &str) -> String {
    let mut text = "[[essence]]\nname = \"Own\"\n".to_owned();
    for (role, moves) in army.split(' ').filter_map(|piece| piece.split_once('=')) {
        writeln!(text, "{role} = \"{moves}\"").unwrap();
    }
    text
}

fn variant(army: &str, armies: &str) -> Variant {
    let armies = Armies::parse(armies, &PieceSet::parse(&file(army)).unwrap()).unwrap();
    Variant::new(Rules::Standard, armies, false).unwrap()
}

fn position(army: &str, fen: &str) -> Position {
    Position::from_fen(fen, &variant(army, "Own/Own")).unwrap()
}

fn rows(moves: &str) -> BTreeSet<String> {
    let set = PieceSet::parse(&file(&format!("knight={moves}"))).unwrap();
    set.named("Own").unwrap().mobility(Role::Knight).iter().map(ToString::to_string).collect()
}

/// `benches/fairy_perft.py --table` makes the table.
#[test]
fn fairy_stockfishs_counts_hold_on_every_cpu_path() {
    let table = include_str!("data/betza-perft.tsv").lines();
    assert_eq!(table.clone().count(), 39);
    for fields in table.map(|line| line.split('\t').collect::<Vec<_>>()) {
        for path in CpuPath::available() {
            let variant = variant(fields[0], "Own/Own").on_cpu_path(path);
            let nodes =
                Position::from_fen(fields[1], &variant).unwrap().perft(fields[2].parse().unwrap());
            assert_eq!(nodes.to_string(), fields[3], "{fields:?} on {path}");
        }
    }
}

#[test]
fn the_usual_spellings_mean_the_same() {
    for (short, long) in [
        ("Q", "WWFF"),
        ("R0", "R7"),
        ("KLJ", "WFCZ"),
        ("fbN", "ffbbN"),
        ("fhN", "ffNfsN"),
        ("rlbK", "sWbWbF"),
        ("frlR", "fRsR"),
        ("mcN", "N"),
        ("hrNhlN", "N"),
    ] {
        assert_eq!(rows(short), rows(long), "{short}");
    }
    assert_eq!(rows("frN"), BTreeSet::from(["AttackMove 2 1 0 0 1".to_owned()]));
}

#[test]
fn what_cannot_be_played_is_refused_by_name_with_its_line() {
    for (piece, cause) in [
        ("knight = \"WX\"", "in the knight 'WX', 'X' is no move"),
        ("knight = \"zB\"", "`z` (a zigzag move)"),
        ("knight = \"ceF\"", "`e` (en passant"),
        ("knight = \"Nfm\"", "`fm` needs a capital"),
        ("knight = \"nW\"", "`n` (lame)"),
        ("knight = \"nR\"", "`n` (lame)"),
        ("knight = \"pR3\"", "unlimited range"),
        ("knight = \"pgR\"", "only one of"),
        ("knight = \"hW\"", "no direction"),
        ("knight = \"\"", "at least one row"),
        ("knight = 3", "Betza notation"),
        ("knight = { moves = \"N\", value = 320 }", "in pawns"),
        ("knight = { moves = \"N\", worth = 3 }", "worth"),
        ("king = { moves = \"K\", value = 4 }", "no `value`"),
    ] {
        let error = PieceSet::parse(&format!("{}{piece}", file(""))).unwrap_err();
        assert!(error.line == 3 && error.cause.contains(cause), "{piece}: {error}");
    }
}

#[test]
fn a_value_replaces_the_estimate_and_is_no_part_of_the_fingerprint() {
    let army = |piece: &str| {
        let set = PieceSet::parse(&format!("{}{piece}", file(""))).unwrap();
        Armies::parse("Own/Own", &set).unwrap().army(Color::White).clone()
    };
    let valued =
        army("[essence.knight]\nvalue = 4.25\nmoves = [{ offset = [1, 3], mirror = \"all\" }]");
    assert_eq!(valued.essence(Role::Knight).value(Role::Knight), 425);
    assert_eq!(valued.fingerprint(), army("knight = \"C\"").fingerprint());
    assert_ne!(valued.fingerprint(), army("knight = \"nC\"").fingerprint());
    assert_ne!(valued.fingerprint(), army("bishop = \"C\"").fingerprint());
}

#[test]
fn armies_have_letters_for_a_queen_and_a_king_only_if_they_need_them() {
    let letters = |armies| variant("knight=C queen=RN king=KN", armies).armies().to_string();
    assert_eq!(letters("own/Red"), "COCCOO/RRRR");
    assert_eq!(letters("CCCCOC/CCCCCC"), "CCCCO/CCCC");
    assert_eq!(letters("CCCCCO/Blue"), "CCCCCO/BBBB");
}

#[test]
fn no_piece_may_become_the_screen_of_a_cannon_that_faces_its_king() {
    let position = position("rook=mRcpR", "4r2k/8/8/8/8/8/3N4/4K3 w - - 0 1");
    assert_eq!(moves_from(&position, "d2"), ["d2b1", "d2b3", "d2c4", "d2f1", "d2f3"]);
}

#[test]
fn a_first_move_of_two_squares_can_be_taken_en_passant_unless_it_leaps() {
    for (pawn, can_be_taken) in
        [("fmWfceFifmnD", true), ("fmWfcFifmW2", true), ("fmWfcFifmD", false)]
    {
        let mut position = position(&format!("pawn={pawn}"), "7k/8/8/8/3p4/8/4P3/K7 w - - 0 1");
        position.play(position.parse_move("e2e4").unwrap());
        assert_eq!(position.parse_move("d4e3").is_ok(), can_be_taken, "{pawn}");
    }
}

#[test]
fn a_king_that_leaps_to_its_castling_square_castles_onto_the_rook() {
    let position = position("king=KD", "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    let castles = |text| position.parse_move(text).unwrap().is_castling();
    assert_eq!((castles("e1g1"), castles("e1h1")), (false, true));
    assert_eq!(position.move_text(position.parse_move("e1h1").unwrap()), "e1h1");
}

#[test]
fn a_strong_king_can_mate_alone() {
    let variant = variant("king=QN", "Own/Classic");
    let mut position = Position::from_fen("7k/8/8/8/8/8/6K1/8 w - - 0 1", &variant).unwrap();
    assert!(position.outcome(&[]).is_none() && position.can_win(Side::First));
    position.play(position.parse_move("g2g6").unwrap());
    assert_eq!(position.outcome(&[]).unwrap().winner, Some(Side::First));
}

#[test]
fn pgn_carries_the_pieces_that_it_needs() {
    let set = PieceSet::parse(include_str!("../../../../docs/different-armies.toml")).unwrap();
    let armies = Armies::parse("Fides/Nutters", &set).unwrap();
    let start = Position::start(&Variant::new(Rules::Standard, armies, false).unwrap());
    let text = write_pgn(&Record::new(start.clone()));
    assert!(text.contains("fhNrlbK") && !text.contains("Rookies"), "{text}");
    let mut reader = PgnReader::new(text.as_bytes());
    reader.pieces = PieceSet::parse("[[essence]]\nname = \"Nutters\"\nknight = \"W\"").unwrap();
    assert_eq!(reader.next().unwrap().unwrap().start, start);
}
