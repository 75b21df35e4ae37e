//! The console, through pipes.

use std::fs;

use crate::process::{Process, TORRE, command};

const FOOLS_MATE: &str = "off\nf3\ne5\ng4\nQh4";
const TOWERS: &str = "00000/00020/00000/00000/00000 c3,c2 b3,c4 1";

/// What the console says to `script`, with each run of white space as one space.
pub(crate) fn play(arguments: &str, script: &str) -> String {
    let mut program = command(TORRE);
    program.args(["play", "--depth", "2", "--seed", "1"]).args(arguments.split_whitespace());
    let lines = Process::start(program.env("LC_ALL", "C").env_remove("CLICOLOR_FORCE"))
        .send(script)
        .finish();
    assert!(lines.iter().all(|line| !line.contains('\x1B')));
    lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub(crate) fn assert_says(arguments: &str, script: &str, wanted: &str) {
    let said = play(arguments, script);
    assert!(said.contains(wanted), "no {wanted:?} in {said:?}");
}

#[test]
fn a_newcomer_is_told_how_to_move_and_is_answered() {
    let said = play("--ascii", "e4");
    assert!(said.is_ascii());
    for wanted in ["You play White.", "such as e4", "Torre plays", "Move 2: White"] {
        assert!(said.contains(wanted), "no {wanted:?} in {said:?}");
    }
}

#[test]
fn both_vocabularies_do_the_same_in_either_language() {
    let english = "board\nflip\nplay e4\nmoves\nundo\ndepth 1\noff\nswap\nnew\ntime 0.5\nhelp\npieces\nquit\nfen";
    let portuguese = "d\ni\njogar e4\nlances\ndesfaz\nprof 1\nOFF\ntroca\nnova\ntempo 0,5\najuda\npecas\nsair\nfen";
    for language in ["--lang en --bot random", "--lang pt --bot random"] {
        assert_eq!(play(language, english), play(language, portuguese));
    }
    assert_says("--lang pt", "off\nCf3\nNf6\ne3\ne6\nRe2\nlances", "De7 Re7 Tg8");
    assert_says("--lang pt", "dica\ncalc", "Dica:");
}

#[test]
fn the_language_follows_the_flag_and_then_the_locale() {
    let opening = |arguments: &[&str], locale| {
        let mut program = command(TORRE);
        Process::start(program.args(arguments).env("LC_ALL", locale)).finish().concat()
    };
    assert!(opening(&["play"], "pt_BR.UTF-8").contains("Você joga com as brancas."));
    assert!(opening(&["play"], "de_DE.UTF-8").contains("You play White."));
    assert!(opening(&["play", "--lang", "en"], "pt_PT").contains("You play White."));
}

#[test]
fn moves_are_read_as_people_type_them() {
    let script = "off\nE2-E4\ne7 e5\nnf3\n2... Nc6\nBC4\nBc5\n0-0\nfen";
    assert_says("", script, "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq");
    let promotion = "off\nfen 8/P6k/8/8/8/8/8/K7 w - -\n";
    assert_says("--lang pt", &format!("{promotion}a7a8t\nfen"), "R7/7k");
    assert_says("--rules simple", &format!("{promotion}a8\nfen"), "Q7/7k");
}

#[test]
fn a_refused_move_gets_its_reason_and_the_near_choices() {
    let pinned = "fen 4r1k1/8/8/8/8/8/4N3/4K2R w - -";
    let scripts = [
        ("e5", "No pawn can go to e5. You can play e4"),
        ("g1g3", "The knight on g1 cannot go to g3. You can play Nf3"),
        ("e3e4", "You have no piece on e3. You can play e4"),
        ("Nd2", "Your own piece is on d2."),
        ("O-O", "empty squares between it and the king"),
        ("hello", "'hello' is neither a move nor a command"),
        ("Nf3\na6\nd4\na5\nNd2", "more than one piece can go there. You can play Nbd2 or Nfd2."),
        ("e4\nf6\nQh5\na6", "Your king would still be in check. You can play g6."),
        (&format!("{pinned}\nNc3"), "Your king would be in check."),
        (&format!("{pinned}\ne1g1"), "You have lost the right to castle."),
        (&format!("{pinned}\nQd4"), "You have no queen."),
        ("fen 8/P6k/8/8/8/8/8/K7 w - -\na7a8", "Say what the pawn becomes. You can play a8=Q"),
    ];
    for (script, reason) in scripts {
        assert_says("", &format!("off\n{script}"), reason);
    }
    // In Portuguese R is the king, even where only a rook could make the move.
    assert_says("--lang pt", &format!("{pinned}\nRh5"), "O rei de e1 não pode ir para h5.");
}

#[test]
fn bad_commands_name_their_cause_and_the_game_goes_on() {
    let scripts = [
        ("depth x", "'depth' takes a whole number from 1 to 99, not 'x'."),
        ("time -1", "'time' takes a number of seconds above 0"),
        ("level 21", "from 0 to 20"),
        ("save", "Type: save FILE"),
        ("save no/such/folder/game.pgn", "there is no such folder"),
        ("fen 8/8/8/8/8/8/8/8 w", "White's king is missing"),
        (&"x".repeat(2 << 20), "too long"),
    ];
    for (script, cause) in scripts {
        let said = play("", &format!("off\ne4\n{script}\nfen"));
        assert!(said.contains(cause) && said.ends_with("RNBQKBNR b KQkq - 0 1"), "{said}");
    }
    assert_says("--lang pt", "fen 8/8/8/8/8/8/8/8 w", "as brancas estão sem rei");
}

#[test]
fn the_board_marks_the_last_move_and_check_and_turns_round() {
    assert_says("--ascii", FOOLS_MATE, "4 . . . . . . P [q] 3");
    assert_says("--ascii", FOOLS_MATE, "1 R N B Q !K! B N R");
    assert_says("--ascii", "flip", "8 r n b k q b n r Black: Torre h g f e d c b a");
    let mut program = command(TORRE);
    program.arg("play").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    assert!(Process::start(&mut program).finish().concat().contains("\x1B[48;5;"));
}

#[test]
fn the_result_has_its_reason_and_the_game_can_be_taken_back() {
    assert_says("", FOOLS_MATE, "0-1: Black wins by checkmate.");
    assert_says("--lang pt", FOOLS_MATE, "0-1: as pretas vencem por xeque-mate.");
    assert_says("", "fen 7k/8/6K1/5Q2/8/8/8/8 w - -\nQf7\ngo\nhint", "draw by stalemate.");
    assert!(play("", &format!("{FOOLS_MATE}\na3\nundo")).ends_with("Move 2: Black to play."));
}

#[test]
fn the_person_can_take_either_side() {
    assert!(play("--side black", "undo").ends_with("There is no move of yours to take back."));
    assert!(play("", "swap").ends_with("Move 1: Black to play."));
    assert!(play("", "swap\na6\nundo").ends_with("Move 1: Black to play."));
    assert!(play("", "go\ngo\ngo").ends_with("Move 2: Black to play."));
    assert!(play("", "off\ne4\non\ne5").ends_with("Move 2: Black to play."));
    assert_says("", "level 0\nperft 3", "Level: 0. perft 3: 8902");
}

#[test]
fn saving_again_replaces_only_this_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my games.pgn");
    fs::write(&path, "1. d4 *").unwrap();
    let save = format!("save \"{}\"", path.display());
    play("--lang pt", &format!("off\nCf3\nCf6\n{save}\ndesfaz\n{save}\nnova\ne4\n{save}"));
    let text = fs::read_to_string(&path).unwrap();
    let games: Vec<&str> = text.lines().filter(|line| line.starts_with("1.")).collect();
    assert_eq!(games, ["1. d4 *", "1. Nf3 *", "1. e4 *"]);
}

#[test]
fn a_game_is_saved_once_however_the_path_is_spelled() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path().display();
    play("", &format!("off\ne4\nsave {at}/a\nsave {at}/b\ne5\nsave {at}/./a\nsave {at}//b"));
    for name in ["a", "b"] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(text.matches("[Event").count() == 1 && text.ends_with("1. e4 e5 *\n\n"), "{text}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_file_in_utf_16_stays_so() {
    let folder = tempfile::tempdir().unwrap();
    let (path, own) = (folder.path().join("a.pgn"), "\u{FEFF}[White \"Zoé\"]\r\n\r\n1. d4 *");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let before: Vec<u8> = own.encode_utf16().flat_map(unit).collect();
        fs::write(&path, &before).unwrap();
        play("", &format!("off\ne4\nsave {0}\ne5\nsave {0}", path.display()));
        let after = fs::read(&path).unwrap();
        let text = torre_game::text::decode(&after);
        let games: Vec<&str> = text.lines().filter(|line| line.starts_with("1.")).collect();
        assert!(after.starts_with(&before) && games == ["1. d4 *", "1. e4 e5 *"], "{text}");
    }
}

#[test]
fn a_file_of_another_kind_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let save = format!("save {}", path.display());
    for other in ["a letter", "[section]\na = 1", "{\"a\": 1}", "1 2 3", "towers game, version 1"] {
        fs::write(&path, other).unwrap();
        assert_says("--lang pt", &save, "ele já existe e não é um arquivo PGN");
        assert_eq!(fs::read_to_string(&path).unwrap(), other);
    }
    assert_says("--game towers", &save, "after what was there");
    fs::write(&path, "1. e4 *").unwrap();
    assert_says("--game towers", &save, "is not a file of Towers games");
}

#[cfg(unix)]
#[test]
fn a_full_disk_tears_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let (path, own) = (folder.path().join("a.pgn"), "1. d4 *\n\n".repeat(55));
    fs::write(&path, &own).unwrap();
    let mut shell = command("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; \"$0\" play --lang en", TORRE]);
    let saves = format!("new\nsave {}\n", path.display()).repeat(6);
    let said = Process::start(&mut shell).send(&saves).finish();
    assert!(said.iter().any(|line| line.contains("the file would be too large")), "{said:?}");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.starts_with(&own) && text.ends_with("*\n\n"), "{text}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_monte_carlo_table_lists_every_move() {
    let said = play("--bot montecarlo,Playouts=20 --rules simple", "e4");
    let table = &said[said.find("move mean std. err.").unwrap()..said.find("plays").unwrap()];
    assert_eq!(table.split(' ').filter(|word| word.starts_with(['+', '-'])).count(), 20);
}

#[test]
fn the_essences_in_play_are_drawn() {
    let said = play("--armies CRCC/CCCC --ascii", "");
    assert!(said.contains("Red knight (White) . . . * . . . . . * . * . . . * . . . * . * . . N"));
    assert!(!said.contains("Classic"));
}

#[test]
fn towers_is_played_from_placement_to_the_result() {
    assert_says("--game towers", "c3", "Team 1 places REY.");
    let tries = format!("fen {TOWERS}\nc3d4e5\nc3d3\noff\nc3 d3 d4\nfen\nuci");
    assert_says("--game towers", &tries, "d4 is more than one level above c3. You can play c3");
    assert_says("--game towers --lang pt", &tries, "Falta a terceira casa");
    assert_says("--game towers", &tries, "d3,c2 b3,c4 2 That protocol is for chess only.");
    assert_says("--game towers --bot minimax2", &"go\n".repeat(110), "The game is over.");
}

#[test]
fn a_protocol_takes_over_the_rest_of_the_input() {
    assert_says("--rules plain", "uci\ngo perft 1", "uciok");
    assert_says("--rules plain", "uci\ngo perft 1", "Nodes searched: 12");
    assert_says("", "xboard\nping 3", "pong 3");
}

#[test]
fn an_outside_engine_can_be_the_opponent() {
    let bot = format!("uci:'{TORRE}'");
    let lines = Process::torre(&["play", "--lang", "en", "--depth", "1", "--bot", &bot])
        .send("e4")
        .finish();
    let plays = concat!("Torre ", env!("CARGO_PKG_VERSION"), " plays");
    assert!(lines.iter().any(|line| line.starts_with(plays)), "{lines:?}");
}

#[test]
fn a_wrong_opponent_is_wrong_usage() {
    for bot in ["nobody", "minimax2", "basic,Hash=0", "basic,tc=1+0"] {
        let output = command(TORRE)
            .args(["play", "--bot", bot])
            .stderr(std::process::Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{bot}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_search_and_keeps_the_game() {
    let mut torre = Process::torre(&["play", "--lang", "en"]);
    torre.send("thinking\ntime 9999\ne4").expect("depth 1");
    let kill = format!("kill -INT {}", torre.id());
    assert!(command("sh").args(["-c", &kill]).status().unwrap().success());
    torre.expect("Torre plays");
    assert!(torre.send("fen").finish().last().unwrap().contains("4P3"));
}
