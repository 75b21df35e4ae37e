//! A whole game at the console: clocks, resigning, draws, loading and the review.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::console::{assert_says, play};
use crate::process::{Process, TORRE, command};

/// White, to move, is a queen up.
const WINNING: &str = "fen 4k3/pp6/8/8/8/8/PP6/3QK3 w - -";
const LOSING: &str = "fen 3qk3/pp6/8/8/8/8/PP6/4K3 w - -";

#[test]
fn the_opponents_line_shows_only_when_asked_for() {
    assert!(!play("", "e4\nhint\ndraw").contains("depth"));
    assert_says("--thinking", "e4", "depth 2");
    assert_says("", "thinking\ne4", "depth 2");
    assert!(!play("--thinking", "thinking\ne4").contains("depth"));
}

#[test]
fn a_hint_is_good_however_weak_the_opponent() {
    for opponent in ["--level 0", "--bot random", "--rating 600"] {
        assert_says(opponent, "fen 7k/8/6K1/8/8/8/8/2R5 w\nhint", "Hint: Rc8#");
    }
}

#[test]
fn the_opponent_is_chosen_by_rating_or_by_level() {
    assert_says("--rating 1200", "e4", "Torre 1200 plays");
    assert_says("--bot rated,UCI_Elo=1900", "e4", "Torre 1900 plays");
    assert_says("--level 3", "rating 1000\ne4", "Torre 1000 plays");
    assert_says("--rating 1200 --lang pt", "nivel 3\ne4", "Torre nível 3 joga");
    assert_says("", "rating 50", "from 600 to 3400");
    assert_says("--game towers", "rating 1200", "Ratings are for orthodox chess");
    assert_says("--armies RRRR/RRRR --rating 1200", "go", "Rated knows only orthodox chess");
}

#[test]
fn resigning_ends_the_game_until_it_is_taken_back() {
    assert_says("", "e4\nresign\nd4", "0-1: Black wins, since White resigns. The game is over.");
    assert!(play("", "e4\nresign\nundo").ends_with("Move 2: White to play."));
    assert_says("--lang pt", "off\ne4\nabandono", "1-0: vitória para as brancas, por abandono.");
}

#[test]
fn a_draw_is_taken_only_by_the_side_that_needs_it() {
    assert_says("", &format!("{WINNING}\ndraw"), "1/2-1/2: draw by agreement.");
    assert_says("", &format!("{LOSING}\ndraw"), "Torre declines the draw.");
    assert_says("", "draw", "Torre declines the draw.");
    assert_says("", &format!("off\n{LOSING}\ndraw"), "draw by agreement.");
    assert_says("--game towers", "draw", "This game has no draws.");
}

#[test]
fn the_moves_are_listed_with_their_numbers() {
    assert_says("--lang pt", "off\ne4\ne5\nCf3\nhistorico", "1. e4 e5 2. Cf3");
    assert_says(
        "",
        "off\nfen 4k3/8/8/8/8/8/R7/4K3 b - - 0 40\nKd7\nRa7\nhistory",
        "40. ... Kd7 41. Ra7+",
    );
    assert_says("", "history", "No move has been played.");
}

#[test]
fn clocks_gain_their_increment_and_are_given_back() {
    assert_says("--clock 5+3", "off\ne4\nclock", "White: 5:03.");
    assert_says("", "off\nclock 90\ne4\ne5\nundo\nundo\nclock", "White: 1:30:00. Black: 1:30:00.");
    assert!(play("--clock 5", "clock off\nclock").ends_with("There are no clocks."));
    assert_says("", "clock soon", "such as 5+3");
}

#[test]
fn a_move_after_the_flag_has_fallen_is_not_played() {
    let flagged = |position: &str| {
        let mut torre = Process::torre(&["play", "--lang", "en", "--clock", "0:0.001"]);
        torre.send(format!("off\n{position}\nKe2")).expect("Move 1: Black");
        sleep(Duration::from_millis(5));
        torre.send("Ke7\nhistory").finish().join(" ")
    };
    let said = flagged(WINNING);
    assert!(said.contains("1-0: White wins on time.") && said.ends_with("1. Ke2"), "{said}");
    assert!(flagged("fen 4k3/p7/8/8/8/8/8/4K3 w - -").contains("1/2-1/2: draw, since Black ran"));
}

#[test]
fn a_saved_game_goes_on_with_its_side_opponent_and_clocks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game 2");
    let [save, load] = ["save", "load"].map(|word| format!("{word} {}", path.display()));
    play("--rating 1300 --side black --clock 60+120", &format!("a6\n{save}"));
    let text = fs::read_to_string(&path).unwrap();
    let tags = ["[Date \"2", "[White \"Torre 1300\"]", "[WhiteElo \"1300\"]", "[Black \"Human\"]"];
    assert!(tags.iter().all(|tag| text.contains(tag)) && text.contains("[%clk 1:0"), "{text}");

    let said = play("", &format!("{load}\nclock\nresign\n{save}"));
    for wanted in ["You now play Black.", "White: Torre 1300", "Move 2: Black", "Black: 1:0", "1-0"]
    {
        assert!(said.contains(wanted), "no {wanted:?} in {said:?}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap().matches("[Event").count(), 1);
    assert_says("", &load, "1-0: White wins, since Black resigns.");

    // A finished game is never replaced, and neither is one that was taken back into.
    play("", &format!("{load}\nundo\nlevel 4\n{save}"));
    play("", &format!("{load}\nundo\n{save}"));
    let text = fs::read_to_string(&path).unwrap();
    let counts = ["[Event", "WhiteElo", "[WhiteLevel \"4\"]"].map(|it| text.matches(it).count());
    assert_eq!(counts, [3, 1, 2], "{text}");
    assert_says("", &format!("{load} 2"), "Loaded game 2 of the 3");
}

#[test]
fn any_game_can_be_loaded_and_keeps_what_it_says() {
    let folder = tempfile::tempdir().unwrap();
    let (path, at) = (folder.path().join("a"), folder.path().display());
    let own = "[White \"Zoé\"]\r\n[Black \"Rui\"]\r\n[BlackElo \"2000\"]\r\n\r\n1. e4 {Best} (1. d4) e5 *";
    fs::write(&path, own).unwrap();
    play(&format!("--load {at}/a --level 2"), &format!("Nf3\nsave {at}/a"));
    let text = fs::read_to_string(&path).unwrap();
    let added = text.strip_prefix(own).unwrap();
    for wanted in ["[White \"Zoé\"]", "[Black \"Torre level 2\"]", "Best", "1. d4", "2. Nf3"] {
        assert!(added.contains(wanted) && !added.contains("2000"), "no {wanted:?} in {added}");
    }
    play("--game towers --level 1", &format!("c3\nsave {at}/towers"));
    assert_says("--game towers", &format!("load {at}/towers"), "Torre level 1");
}

#[test]
fn a_file_that_cannot_be_loaded_leaves_the_game_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path().display();
    let files = [
        ("empty", ""),
        ("wrong", "1. e4 e4 *"),
        ("towers", "towers game, version 1"),
        ("one", "1. d4 *"),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (name, cause) in [
        ("none", "there is no such file"),
        ("", "not a plain file"),
        ("empty", "it is empty"),
        ("wrong", "game 1, line 1"),
        ("towers", "--game towers"),
        ("one 2", "numbered from 1 to 1"),
    ] {
        let said = play("", &format!("off\ne4\nload {at}/{name}\nhistory"));
        assert!(said.contains(cause) && said.ends_with("1. e4"), "{said}");
    }
    let refused = command(TORRE).args(["play", "--load", &format!("{at}/none")]).output().unwrap();
    assert_eq!(refused.status.code(), Some(1));
}

#[test]
fn a_game_is_reviewed_at_full_strength() {
    assert_says("--level 0", "off\nf3\ne5\ng4\nQh4\nreview", "Blunder: allows mate in 1");
}

#[test]
fn portuguese_has_no_english_names() {
    let said = play("--lang pt --armies RCCB/CCCC", "ajuda");
    assert!(said.contains("peão vermelho") && said.contains("torre azul"), "{said}");
    let said =
        said + &play("--lang pt --bot random", "peças") + &play("--lang pt --rules plain", "");
    assert!(said.contains("dama clássica"), "{said}");
    for word in ["Classic", "Red", "Blue", "Standard", "Plain", "Random", " off ", " on "] {
        assert!(!said.contains(word), "{word} in {said}");
    }
}
