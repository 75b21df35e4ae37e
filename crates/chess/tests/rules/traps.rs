//! The orthodox shortcuts that are wrong in essence chess, and the rules that end a game.

use torre_chess::{FenError, Position, Rules, Square};
use torre_game::{Ending, Game, Outcome, Side};

use crate::{game, moves_from, orthodox, position, variant};

fn ending(start: Position, moves: &str) -> Option<Ending> {
    game(start, moves).outcome().map(|outcome| outcome.ending)
}

#[test]
fn only_a_blue_pawn_stands_on_its_first_rank() {
    let fen = "6k1/8/8/8/8/8/8/P3K3 w - -";
    assert_eq!(moves_from(&position("BCCC/CCCC", fen), "a1"), ["a1a2"]);
    let refusal = Position::from_fen(fen, &variant(Rules::Standard, "RCCC/BCCC"));
    assert_eq!(refusal, Err(FenError::MisplacedPawn(Square::new(0, 0))));
}

#[test]
fn a_position_repeats_across_blue_pawn_moves() {
    let start = position("BCCC/BCCC", "6k1/p7/8/8/8/8/P7/4K3 w - -");
    let there_and_back = "a2a3 a7a6 a3a2 a6a7 ";
    assert_eq!(ending(start.clone(), there_and_back), None);
    assert_eq!(game(start.clone(), there_and_back).current().board().halfmove_clock(), 0);
    assert_eq!(ending(start, &there_and_back.repeat(2)), Some(Ending::Repetition));
}

#[test]
fn a_red_knights_check_cannot_be_blocked() {
    let checked = position("CCCC/CRCC", "6k1/8/8/8/4n3/R7/8/4K3 w - -");
    assert!(checked.board().is_check());
    assert!(moves_from(&checked, "a3").is_empty());
}

#[test]
fn a_pinned_red_knight_stays_between_king_and_pinner() {
    let knight_moves = |fen, from| moves_from(&position("CRCC/CCCC", fen), from);
    assert!(knight_moves("6k1/8/8/8/4r3/4N3/4K3/8 w - -", "e3").is_empty());
    assert_eq!(knight_moves("4r1k1/8/8/8/4N3/4K3/8/8 w - -", "e4"), ["e4e7"]);
}

#[test]
fn forward_leaps_check_one_way_only() {
    assert!(position("CCCC/CCCR", "6k1/8/2r5/8/3K4/8/8/8 w - -").board().is_check());
    assert!(!position("CCCC/CCCR", "6k1/8/8/8/3K4/8/2r5/8 w - -").board().is_check());
}

#[test]
fn a_red_pawn_promotes_from_the_sixth_rank() {
    let position = position("RCCC/CCCC", "7k/8/2P5/8/8/8/8/K7 w - -");
    assert_eq!(moves_from(&position, "c6c8"), ["c6c8b", "c6c8n", "c6c8q", "c6c8r"]);
}

#[test]
fn a_red_pawn_cannot_step_onto_the_skipped_square_when_the_capture_is_illegal() {
    let start = position("RCCC/CCCC", "7k/4p3/8/K2P3r/8/8/8/8 b - -");
    assert_eq!(moves_from(game(start, "e7e5").current(), "d5"), ["d5c6", "d5d6", "d5d7"]);
}

#[test]
fn a_lone_red_or_blue_minor_piece_is_not_dead() {
    for (fen, lively) in
        [("7k/8/8/8/8/8/8/KN6 w", "CRCC/CCCC"), ("7k/8/8/8/8/8/8/KB6 w", "CCBC/CCCC")]
    {
        assert_eq!(ending(position("BCCB/RRRR", fen), ""), Some(Ending::DeadPosition));
        assert_eq!(ending(position(lively, fen), ""), None);
    }
}

#[test]
fn a_position_can_have_more_than_256_moves() {
    assert_eq!(
        orthodox("QQQQQQBk/Q5pp/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - -").legal_moves().len(),
        263
    );
}

#[test]
fn exchanges_know_the_essences() {
    let wins = |armies, fen, text, threshold| {
        let position = position(armies, fen);
        position.variant().mover().see_at_least(
            position.board(),
            position.parse_move(text).unwrap(),
            threshold,
        )
    };
    // Only a Blue pawn defends backwards.
    let behind = "6k1/8/8/3p4/4p3/8/8/3R2K1 w";
    assert!(wins("CCCC/CCCC", behind, "d1d5", 100));
    assert!(!wins("CCCC/CCCC", behind, "d1d5", 101));
    assert!(!wins("CCCC/BCCC", behind, "d1d5", 0));
    // A Blue knight is worth more than a rook.
    let trade = "6k1/8/4p3/3r4/8/4N3/8/6K1 w";
    assert!(wins("CCCC/CCCC", trade, "e3d5", 180));
    assert!(!wins("CCCC/CCCC", trade, "e3d5", 181));
    assert!(!wins("CBCC/CCCC", trade, "e3d5", 0));
    // The rook behind joins in, so the king cannot take back.
    assert!(wins("CCCC/CCCC", "8/8/4k3/3p4/8/8/3R4/3R2K1 w", "d2d5", 100));
    assert!(!wins("CCCC/CCCC", "8/8/4k3/3p4/8/8/3R4/6K1 w", "d2d5", -399));
}

#[test]
fn an_en_passant_right_counts_for_repetition_only_if_it_is_legal() {
    let moves = "d7d5 g1f3 b8c6 f3g1 c6b8 g1f3 b8c6 f3g1 c6b8";
    assert_eq!(
        ending(orthodox("1n2r1k1/3p4/8/4P3/8/8/8/4K1N1 b"), moves),
        Some(Ending::Repetition)
    );
    assert_eq!(ending(orthodox("1n3rk1/3p4/8/4P3/8/8/8/4K1N1 b"), moves), None);
}

#[test]
fn the_fifty_move_rule_takes_100_plies_and_yields_to_mate() {
    let start = orthodox("7k/8/6K1/8/8/8/8/2R5 w - - 99 120");
    assert_eq!(ending(start.clone(), ""), None);
    assert_eq!(ending(start.clone(), "c1c2"), Some(Ending::FiftyMoves));
    assert_eq!(game(start, "c1c8").outcome(), Some(Outcome::win(Side::First, Ending::Checkmate)));
    assert_eq!(ending(orthodox("7k/5Q2/6K1/8/8/8/8/8 b"), ""), Some(Ending::Stalemate));
}

#[test]
fn a_flag_is_a_draw_when_the_opponent_cannot_mate() {
    for (armies, board, white_wins) in [
        ("BBBB/BBBB", "4k3/pppq4/8/8/8/8/8/4K3", false),
        ("CCCC/CCCC", "4k3/3q4/8/8/8/8/P7/4K3", true),
        ("CCCC/CCCC", "4k3/3q4/8/8/8/8/8/1N2K3", false),
        ("CCCC/CCCC", "4k3/3p4/8/8/8/8/8/1N2K3", true),
        ("CCCC/CCCC", "4k3/8/8/8/8/8/8/1N2K1N1", true),
        ("CBCC/CCCC", "4k3/3q4/8/8/8/8/8/1N2K3", true),
        ("CCCC/CCCC", "r3kb2/8/8/8/8/8/8/2B1K3", false),
        ("CCCC/CCCC", "2b1k3/8/8/8/8/8/8/2B1K3", true),
        ("CCCC/CCBC", "4kb2/8/8/8/8/8/8/2B1K3", true),
        ("CCRC/CCCC", "r3k3/8/8/8/8/8/8/2B1K3", true),
    ] {
        let position = position(armies, &format!("{board} b"));
        let winner = position.winner_on_time(Side::Second);
        assert_eq!(winner, white_wins.then_some(Side::First), "{position:?}");
    }
}
