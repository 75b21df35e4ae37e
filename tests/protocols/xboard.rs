//! The xboard protocol.

use crate::process::{Process, after, transcript};

const FOOLS_MATE: &str = "f2f3\ne7e5\ng2g4";

fn xboard(script: impl AsRef<[u8]>) -> Vec<String> {
    transcript(&["xboard"], script)
}

fn is_thinking(line: &str) -> bool {
    line.split(' ').take(4).filter(|word| word.parse::<i64>().is_ok()).count() == 4
}

#[test]
fn the_features_end_with_done() {
    let lines =
        transcript(&[], "\nxboard\r\nprotover 2\naccepted ping\ncomputer\nname A B\nrandom");
    let features = after(&lines, "feature");
    assert_eq!((features.len(), features.last()), (lines.len(), Some(&"done=1")));
    for feature in ["sigint=0", "sigterm=0", "ping=1", "setboard=1", "SkillLevel -spin 20 0 20"] {
        assert!(features.concat().contains(feature), "{feature}");
    }
}

#[test]
fn the_engine_plays_the_side_that_it_is_given() {
    let scripts = [
        ("e2e4", 1),
        ("force\ne2e4\ne7e5", 0),
        ("force\nplayother\nusermove Nf3", 1),
        ("force\ne2e4\nplayother\ne7e5", 1),
        ("black\ne7e5", 1),
        ("black\nwhite\ne2e4", 1),
        ("go\ngo\ngo", 3),
        ("result 1-0 {Black resigns}\ne2e4", 0),
        ("e2e4\nremove\nd2d4", 2),
    ];
    for (script, moves) in scripts {
        let lines = xboard(format!("new\nsd 2\n{script}\nping 1"));
        assert_eq!((after(&lines, "move").len(), lines.len()), (moves, moves + 1), "{script}");
        assert_eq!(lines[moves], "pong 1");
    }
}

#[test]
fn a_long_search_is_cut_short_or_abandoned() {
    for (command, moves) in [("?", 1), ("?\nforce", 1), ("force", 0), ("cores 1\nnew", 0)] {
        let mut torre = Process::torre(&["xboard"]);
        torre.send("st 9999\npost\ngo").expect("1 ");
        let lines = torre.send(format!("{command}\nping 7")).read_to("pong 7");
        assert_eq!(after(&lines, "move").len(), moves, "{command}");
    }
    for script in ["st 9999\ngo\nquit", "st 9999\ngo\nping 1\ngo\nquit", "analyze\nquit"] {
        Process::torre(&["xboard"]).send(script).wait();
    }
    xboard("analyze");
}

#[test]
fn thinking_is_shown_on_request_with_the_protocols_mate_scores() {
    let lines = xboard(format!("force\n{FOOLS_MATE}\nsd 2\npost\ngo"));
    let last = lines.iter().rfind(|line| is_thinking(line)).unwrap();
    assert!(last.contains(" 100001 ") && last.ends_with(" Qh4#"), "{last}");
    let quiet = xboard(format!("force\n{FOOLS_MATE}\nsd 2\npost\nnopost\ngo"));
    assert_eq!(quiet, ["move d8h4", "0-1 {Black mates}"]);
}

#[test]
fn every_ending_is_claimed() {
    let shuffle = "g1f3\ng8f6\nf3g1\nf6g8\ng1f3\ng8f6\nf3g1";
    let endings = [
        (format!("{FOOLS_MATE}\nd8h4"), "0-1 {Black mates}"),
        ("setboard 7k/8/6K1/5Q2/8/8/8/8 w - -\nf5f7".into(), "1/2-1/2 {Stalemate}"),
        (format!("{shuffle}\nplayother\nf6g8"), "1/2-1/2 {Draw by threefold repetition}"),
        (
            "setboard 7k/8/8/8/8/8/8/KR6 w - - 99 80\nplayother\nb1b2".into(),
            "1/2-1/2 {Draw by fifty-move rule}",
        ),
        (
            "setboard 7k/8/8/8/8/8/r7/K7 w - -\nplayother\na1a2".into(),
            "1/2-1/2 {Draw by insufficient material}",
        ),
    ];
    for (script, claim) in endings {
        assert_eq!(xboard(format!("force\n{script}")), [claim]);
    }
}

#[test]
fn a_draw_that_the_engines_move_brings_about_is_claimed_before_the_move() {
    for (script, rule) in [
        ("setboard 7k/R7/8/8/8/8/8/K7 b - - 99 80", "fifty-move rule"),
        (
            "setboard 6k1/R7/8/8/8/8/8/K7 w - -\na1b1\ng8h8\nb1a1\nh8g8\na1b1\ng8h8\nb1a1",
            "threefold repetition",
        ),
    ] {
        let lines = xboard(format!("force\n{script}\nsd 2\ngo"));
        assert_eq!(lines, ["offer draw", "move h8g8", &format!("1/2-1/2 {{Draw by {rule}}}")]);
    }
    let dead = xboard("force\nsetboard 7k/6R1/8/8/8/8/8/K7 b - -\nsd 2\ngo");
    assert_eq!(dead, ["move h8g7", "1/2-1/2 {Draw by insufficient material}"]);
}

#[test]
fn nothing_is_shown_of_pondering_until_the_guess_comes_true() {
    let mut torre = Process::torre(&["xboard"]);
    torre.send("new\nhard\npost\nsd 4\nst 9999\ngo\nping 0\nsd 64").expect("pong 0");
    let guess = torre.expect("Hint:");
    // Each round trip lets the search report, if it is going to.
    for number in 1..200 {
        let pong = format!("pong {number}");
        assert_eq!(torre.send(format!("ping {number}")).read_to(&pong), [pong]);
    }
    let lines = torre.send(format!("{guess}\n?")).read_to("move");
    assert!(is_thinking(&lines[0]), "{lines:?}");
}

#[test]
fn games_differ_unless_a_seed_is_given() {
    let game = format!("new\nrandom\n{}", "go\n".repeat(12));
    for (seed, are_alike) in [("", false), ("option Seed=0", true)] {
        let lines = xboard(format!("option AI=Random\n{seed}\n{game}ping 1\n{game}ping 1"));
        let games: Vec<_> = lines.split(|line| line == "pong 1").collect();
        assert_eq!(games[0] == games[1], are_alike, "{lines:?}");
    }
}

#[test]
fn promotions_and_chess960_castling_are_written_both_ways() {
    let smothered = "force\nsetboard 6nb/5Ppk/6pp/8/8/8/8/K7 w - -\nsd 3";
    assert_eq!(xboard(format!("{smothered}\nf7f8")), ["Illegal move (ambiguous): f7f8"]);
    assert_eq!(xboard(format!("{smothered}\nf7f8n")), ["1-0 {White mates}"]);
    assert_eq!(xboard(format!("{smothered}\ngo"))[0], "move f7f8n");

    let fen = "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1";
    let script = format!("new\nvariant fischerandom\nforce\nsetboard {fen}");
    assert_eq!(xboard(format!("{script}\nO-O-O")), ["1-0 {White mates}"]);
    assert_eq!(xboard(format!("{script}\nsd 3\ngo"))[0], "move O-O-O");
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let mut torre = Process::torre(&["xboard"]);
    torre.send(format!("new\nanalyze\n{FOOLS_MATE}\nping 1")).expect("pong 1");
    while !torre.expect("").ends_with("Qh4#") {}
    assert_eq!(torre.send("hint").expect("Hint:"), "d8h4");
    torre.send("undo\n@@@@\nundo\nundo\nundo\nping 2").expect("pong 2");
    assert!(torre.send(".").expect("stat01:").ends_with(" 20"));
    torre.send("exit\nping 3").expect("pong 3");
    let lines = torre.send("e2e4").finish();
    assert_eq!(lines.last().unwrap(), "pong 3");
    assert_eq!([after(&lines, "move"), after(&lines, "Error")].concat(), [""; 0]);
}

#[test]
fn analysis_leaves_out_excluded_moves() {
    let mut torre = Process::torre(&["xboard"]);
    assert!(torre.send("exclude all\ninclude h2h3\nanalyze").expect("1 ").contains(" h3"));
}

#[test]
fn pondering_ends_in_one_move_whether_the_guess_was_right_or_not() {
    for is_right in [true, false] {
        let mut torre = Process::torre(&["xboard"]);
        torre.send("new\nhard\nst 9999\nsetboard 7k/pp6/8/8/8/8/PP6/7K w - -");
        torre.send("sd 4\ngo\nping 0\nst 0.1\nsd 64").expect("pong 0");
        let guess = torre.expect("Hint:");
        let other = if guess == "h8h7" { "h8g8" } else { "h8h7" };
        torre.send("ping 1").expect("pong 1");
        torre.send(if is_right { &guess } else { other }).expect("move");
        let lines = torre.send("easy\nping 2").finish();
        assert_eq!((after(&lines, "move").len(), after(&lines, "Illegal").len()), (2, 0));
    }
}

#[test]
fn hints_and_draw_offers_are_answered() {
    assert_eq!(xboard(format!("force\n{FOOLS_MATE}\nhint")), ["Hint: d8h4"]);
    for (side, answers) in [("w", 0), ("b", 1)] {
        let mut torre = Process::torre(&["xboard"]);
        torre.send(format!("setboard 6k1/8/8/8/8/8/8/KR6 {side} - -\nsd 2\ngo")).expect("move");
        assert_eq!(after(&torre.send("draw").finish(), "offer draw").len(), answers);
    }
}

#[test]
fn options_reach_the_engine() {
    let script = "memory 8\ncores 1\noption ClearHash\noption Move Overhead=30\noption Ponder=0\n\
                  option MultiPV=3\nsd 1\npost\ngo";
    let lines = xboard(script);
    assert_eq!((after(&lines, "1 ").len(), lines.len()), (3, 4), "{lines:?}");
    assert_eq!(xboard("option WhiteKnight=Red\nforce\nb1b4"), [""; 0]);
}

#[test]
fn bad_input_gets_the_protocols_own_lines() {
    let too_long = format!("setboard {}", "8".repeat(1 << 20));
    let answers = [
        ("e2e5", "Illegal move: e2e5"),
        ("usermove Qh5", "Illegal move: Qh5"),
        ("usermove é", "Illegal move: é"),
        ("P@h3", "Illegal move: P@h3"),
        ("e2e4\nf7f6\nd1h5\na7a6", "Illegal move (in check): a7a6"),
        ("usermove", "Error (expected a move): usermove"),
        ("frobnicate", "Error (unknown command): frobnicate"),
        ("undo", "Error (command not legal now): undo"),
        ("e2e4\nremove", "Error (command not legal now): remove"),
        ("level 40", "Error (expected moves, base and increment): level 40"),
        ("time soon", "Error (expected a number): time soon"),
        ("sd -1", "Error (expected a number from 0 up): sd -1"),
        ("variant atomic", "Error (unsupported variant): variant atomic"),
        ("option X=1", "Error (there is no option named 'X'): option X=1"),
        ("cores 0", "Error (Threads takes"),
        ("setboard", "tellusererror Illegal position"),
        (&too_long, "tellusererror Illegal position: the line is longer than 1 MiB"),
    ];
    for (script, answer) in answers {
        let lines = xboard(format!("force\n{script}\nping 1"));
        assert!(lines[0].starts_with(answer) && lines[1..] == ["pong 1"], "{lines:?}");
    }
}

#[test]
fn nothing_is_played_after_an_illegal_position_until_a_new_one() {
    let lines =
        xboard("setboard 8/8/8/8/8/8/8/8 w - -\ne2e4\ngo\nhint\nundo\nping 1\nnew\nsd 1\ne2e4");
    let starts = ["tellusererror", "Illegal move", "Error", "Error", "pong 1", "move"];
    assert_eq!(lines.len(), starts.len(), "{lines:?}");
    assert!(lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{lines:?}");
}
