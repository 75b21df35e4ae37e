//! UCI.

use std::io::Write;
use std::process::Stdio;

use torre_chess::Position;
use torre_engine::OptionSpec;
use torre_game::Game;

use crate::process::{Process, TORRE, after, command, transcript, words_after};

const ERROR: &str = "info string error:";
const MATE_IN_ONE: &str = "position fen 7k/8/6K1/8/8/8/8/2R5 w - - 0 1";
const MEBIBYTE: usize = 1 << 20;

fn uci(script: impl AsRef<[u8]>) -> Vec<String> {
    transcript(&["uci"], script)
}

fn is_first_move(text: &str) -> bool {
    Position::default().parse_move(text).is_ok()
}

#[test]
fn the_engine_says_nothing_first_and_lists_every_option() {
    assert_eq!(transcript(&[], "debug on\nregister later\n# a comment"), [""; 0]);
    let lines = transcript(&[], "uci");
    assert_eq!(lines[0], concat!("id name Torre ", env!("CARGO_PKG_VERSION")));
    assert_eq!(lines[1], "id author the Torre developers");
    assert_eq!(after(&lines, "option name").len(), OptionSpec::all().len());
    assert_eq!(lines[2 + OptionSpec::all().len()..], ["uciok"]);
    assert_eq!(after(&lines, "option name MultiPV"), ["type spin default 1 min 1 max 256"]);
    assert_eq!(after(&lines, "option name PieceFile"), ["type string default <empty>"]);
}

#[test]
fn a_piped_script_runs_in_order_and_to_its_end() {
    let lines = uci(format!("go depth 5\n{MATE_IN_ONE}\ngo mate 1\nd\nucinewgame\ngo nodes 500"));
    let answers = words_after(&lines, "bestmove");
    assert!(is_first_move(answers[0]) && answers[1] == "c1c8" && is_first_move(answers[2]));
    let place = |start: &str| lines.iter().position(|line| line.starts_with(start)).unwrap();
    assert!(place("info depth 5") < place("bestmove") && place("bestmove c1c8") < place("Fen:"));
}

#[test]
fn info_lines_have_every_field() {
    let lines = uci("setoption name UCI_ShowWDL value true\ngo depth 3");
    let words: Vec<&str> = after(&lines, "info").pop().unwrap().split(' ').collect();
    let place = |field| words.iter().position(|word| *word == field).unwrap();
    let number = |place: usize| words[place].parse::<i64>().unwrap();
    for field in ["seldepth", "multipv", "nodes", "nps", "hashfull", "tbhits", "time"] {
        assert!(number(place(field) + 1) >= 0);
    }
    assert_eq!((1..=3).map(|offset| number(place("wdl") + offset)).sum::<i64>(), 1000);
    let pv = &words[place("pv") + 1..];
    assert_eq!(after(&lines, "bestmove"), [format!("{} ponder {}", pv[0], pv[1])]);
}

#[test]
fn searchmoves_limits_the_choice_and_names_a_bad_move() {
    let lines = uci("go searchmoves a2a3 e2e5 depth 3");
    assert_eq!(words_after(&lines, "bestmove"), ["a2a3"]);
    assert!(after(&lines, ERROR)[0].contains("e2e5"));
}

#[test]
fn a_search_that_ends_early_keeps_its_move_until_it_is_due() {
    for (go, release) in [("infinite", "stop"), ("ponder", "ponderhit"), ("ponder", "stop")] {
        let mut torre = Process::torre(&["uci"]);
        torre.send(format!("{MATE_IN_ONE}\ngo {go} depth 1")).expect("info depth 1");
        torre.send("isready").expect("readyok");
        torre.send("isready").expect("readyok");
        assert_eq!(after(&torre.seen, "bestmove"), [""; 0]);
        assert_eq!(torre.send(release).expect("bestmove"), "c1c8");
    }
}

#[test]
fn nothing_waits_for_ever_behind_an_infinite_search() {
    let mut torre = Process::torre(&["uci"]);
    torre.send("go infinite\nd\nsetoption name Hash value 2\nisready").expect("Fen:");
    torre.expect("readyok");
    assert_eq!(after(&torre.seen, "bestmove"), [""; 0]);
    assert!(is_first_move(
        &torre.send(format!("{MATE_IN_ONE}\ngo depth 2")).expect("bestmove")[..4]
    ));
    assert_eq!(torre.expect("bestmove"), "c1c8");
}

#[test]
fn stop_and_ponderhit_reach_a_search_that_has_not_started() {
    let mut torre = Process::torre(&["uci"]);
    torre.send("go depth 99\ngo infinite\nstop\ngo ponder depth 2\nponderhit");
    for _ in 0..3 {
        assert!(is_first_move(&torre.expect("bestmove")[..4]));
    }
}

#[test]
fn quit_ends_any_search_with_the_input_still_open() {
    for go in ["go", "go infinite", "go depth 99", "go ponder movetime 5", "go perft 30"] {
        let lines = Process::torre(&["uci"]).send(format!("{go}\nquit")).wait();
        assert_eq!(after(&lines, "bestmove").len(), usize::from(!go.contains("perft")), "{go}");
    }
}

#[test]
fn perft_divides_and_can_be_stopped() {
    let mut torre = Process::torre(&["uci"]);
    torre.send("go perft 30\nstop").expect("info string warning: perft was stopped");
    let lines = torre.send("go perft 5\ngo perft 0").finish();
    assert_eq!(after(&lines, "e2e4:"), ["405385"]);
    assert_eq!(after(&lines, "Nodes searched:"), ["4865609", "1"]);
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut child = command(TORRE).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout = None;
    let mut input = child.stdin.take().unwrap();
    // Another test's new process can hold the pipe open for a moment, so one line may not do.
    while input.write_all(b"go infinite\nisready\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn no_move_comes_from_before_a_refused_position() {
    let too_long = format!("startpos moves{}", " ".repeat(MEBIBYTE) + "e2e4");
    let positions = [
        ("", "startpos, fen or curpos"),
        ("fen", "FEN"),
        ("fen 8/8 w", "ranks"),
        ("startpos e2e4", "'moves'"),
        ("startpos moves e2e4 e2e4", "'e2e4'"),
        ("startpos moves e2é4", "'e2é4'"),
        ("curpos moves e2e4_X", "'e2e4_X'"),
        (&too_long, "1 MiB"),
    ];
    for (position, cause) in positions {
        let lines = uci(format!("position {position}\ngo depth 1\n{MATE_IN_ONE}\ngo depth 2"));
        assert!(after(&lines, ERROR)[0].contains(cause), "{lines:?}");
        assert_eq!(after(&lines, "bestmove"), ["(none)", "c1c8"]);
    }
}

#[test]
fn a_line_of_one_mebibyte_is_read() {
    let start = "position startpos moves";
    let line = format!("{start}{}e2e4", " ".repeat(MEBIBYTE - start.len() - 4));
    assert!(after(&uci(line + "\nd"), "Fen:")[0].contains("4P3"));
}

#[test]
fn every_odd_go_gets_one_legal_move() {
    let accepted = [
        "depth 0",
        "depth -3",
        "nodes 0",
        "mate 1",
        "movetime -5",
        "wtime -1 btime -1",
        "wtime 20.5 btime 20 movestogo 0",
        "btime 50",
        "winc 5",
        "depth 1 wtime 99999999999999999999999 winc 1e300 movestogo 99999999999",
    ];
    let refused = ["depth", "depth x", "movetime NaN", "dept 3", "searchmoves zz depth 1"];
    for (arguments, is_error) in [(&accepted[..], false), (&refused[..], true)] {
        for arguments in arguments {
            let mut torre = Process::torre(&["uci"]);
            let best = torre.send(format!("go {arguments}")).expect("bestmove");
            assert!(is_first_move(&best[..4]), "{arguments}");
            assert_eq!(!after(&torre.seen, ERROR).is_empty(), is_error, "{arguments}");
        }
    }
}

#[test]
fn bad_lines_are_named_and_the_engine_goes_on() {
    let lines: [(&[u8], &str); 8] = [
        (b"xyzzy", "'xyzzy'"),
        (b"\xFF\xFE\x00\x1B", "unknown command"),
        (b"setoption Hash 5", "setoption name NAME"),
        (b"setoption name Nonsense value 1", "'Nonsense'"),
        (b"setoption name Hash value 0", "Hash takes"),
        (b"setoption name Threads", "Threads takes"),
        (b"setoption name PieceFile value no such\rbestmove", "no such bestmove"),
        (b"go perft -1", "perft takes"),
    ];
    for (line, cause) in lines {
        let answer = uci([line, b"\nisready"].concat());
        assert!(answer[0].starts_with(ERROR) && answer[0].contains(cause), "{answer:?}");
        assert_eq!(answer[1..], ["readyok"]);
    }
    assert_eq!(uci("joho isready").last().unwrap(), "readyok");
    assert_eq!(uci("\u{FEFF}isready"), ["readyok"]);
}

#[test]
fn a_hash_that_cannot_be_had_keeps_the_old_one() {
    let lines = uci("setoption name Hash value 3\nsetoption name Hash value 1048576\nuci");
    assert!(after(&lines, ERROR)[0].contains("Hash"));
    assert_eq!(words_after(&lines, "option name Hash type spin default"), ["3"]);
}

#[test]
fn a_position_follows_the_options_until_its_first_move() {
    let red = "setoption name WhiteKnight value Red\ngo perft 1";
    assert_eq!(after(&uci(format!("position startpos\n{red}")), "Nodes searched:"), ["22"]);
    let under_way = uci(format!("position startpos moves a2a3 a7a6\n{red}"));
    assert_eq!(after(&under_way, "Nodes searched:"), ["19"]);
}

#[test]
fn castling_is_written_as_the_gui_expects() {
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo depth 1 searchmoves e1h1";
    let lines = uci(format!("{castle}\nsetoption name UCI_Chess960 value true\n{castle}"));
    assert_eq!(words_after(&lines, "bestmove"), ["e1g1", "e1h1"]);
}

#[test]
fn null_moves_stalemate_and_eval_are_answered() {
    assert!(after(&uci("position startpos moves 0000\nd"), "Fen:")[0].contains(" b "));
    let stalemate = uci("position fen 7k/5Q2/6K1/8/8/8/8/8 b - -\ngo depth 3");
    assert_eq!(stalemate, ["info depth 0 score cp 0", "bestmove (none)"]);
    let explanation = uci("eval");
    assert!(!explanation.is_empty() && after(&explanation, ERROR).is_empty());
}

#[test]
fn games_differ_unless_a_seed_is_given() {
    for player in ["AI value Random", "Skill Level value 0", "AI value MonteCarlo", "AI value Mcts"]
    {
        let moves = |seed: &str, new_game: &str| {
            let options = format!("setoption name {player}\nsetoption name Playouts value 1");
            let games = format!("{new_game}\ngo nodes 100\n").repeat(40);
            let lines = uci(format!("setoption name Hash value 1\n{options}\n{seed}\n{games}"));
            words_after(&lines, "bestmove").join(" ")
        };
        // Within one game, a weakened player may well misjudge a position alike each time.
        for new_game in ["", "ucinewgame"].into_iter().skip(player.starts_with("Skill").into()) {
            for (seed, are_alike) in [
                ("", false),
                ("setoption name Seed value -1", false),
                ("setoption name Seed value 0", true),
            ] {
                let (first, second) = (moves(seed, new_game), moves(seed, new_game));
                assert_eq!(first == second, are_alike, "{player}, {seed}, {new_game}: {first}");
                assert!(are_alike || first.split(' ').any(|mv| !first.starts_with(mv)), "{first}");
            }
        }
    }
}
