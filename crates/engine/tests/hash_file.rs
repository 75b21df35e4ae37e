//! Saving the hash table and loading it again.

use std::fs;
use std::path::Path;

use torre_chess::{Armies, Move, PieceSet, Position, Rules, Variant};
use torre_engine::{Engine, Options};
use torre_game::{History, Limits, Player, Report, Request, Signals};

fn engine(mebibytes: &str, file: &Path) -> Engine<Position> {
    let mut options = Options::default();
    for (name, value) in [("Hash", mebibytes), ("HashFile", file.to_str().unwrap())] {
        options.set(name, value).unwrap();
    }
    Engine::new(options).unwrap()
}

fn nodes(engine: &mut Engine<Position>, variant: &Variant) -> u64 {
    analyse(engine, &History::new(Position::start(variant)), 12).nodes
}

fn analyse(engine: &mut Engine<Position>, game: &History<Position>, depth: u32) -> Report<Move> {
    let signals = Signals::default();
    engine.choose(Request::new(game, Limits::depth(depth), &signals), &mut |_| {}).unwrap().report
}

fn red() -> Variant {
    let armies = Armies::parse("RRRR/RRRR", &PieceSet::default()).unwrap();
    Variant::new(Rules::Standard, armies, false).unwrap()
}

/// Analyses the start position into `file`.
fn save(file: &Path, variant: &Variant) {
    let mut engine = engine("4", file);
    nodes(&mut engine, variant);
    engine.set_option("Save Hash", "").unwrap();
}

fn refusal(engine: &mut Engine<Position>, button: &str) -> String {
    engine.set_option(button, "").unwrap_err().to_string()
}

#[test]
fn a_loaded_table_of_any_size_saves_work_until_the_game_after_its_first_search() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table");
    for variant in [Variant::default(), red()] {
        save(&file, &variant);
        for mebibytes in ["1", "4"] {
            let afresh = nodes(&mut engine(mebibytes, &file), &variant);
            let mut engine = engine(mebibytes, &file);
            engine.set_option("Load Hash", "").unwrap();
            engine.new_game(0).unwrap();
            assert!(nodes(&mut engine, &variant) < afresh / 2);
            engine.new_game(0).unwrap();
            assert_eq!(nodes(&mut engine, &variant), afresh);
        }
    }
}

#[test]
fn a_short_search_shows_the_loaded_analysis_and_does_not_wear_it_away() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table");
    let (game, mut first) = (History::new(Position::default()), engine("4", &file));
    let deep = analyse(&mut first, &game, 14).lines.remove(0);
    first.set_option("Save Hash", "").unwrap();
    for _ in 0..2 {
        let mut engine = engine("4", &file);
        engine.set_option("Load Hash", "").unwrap();
        let shallow = analyse(&mut engine, &game, 6).lines.remove(0);
        assert_eq!((shallow.score, &shallow.moves[..8]), (deep.score, &deep.moves[..8]));
        engine.set_option("Save Hash", "").unwrap();
    }
}

#[test]
fn a_table_for_other_armies_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table");
    save(&file, &red());
    let (mut loaded, mut empty) = (engine("4", &file), engine("4", &file));
    loaded.set_option("Load Hash", "").unwrap();
    assert_eq!(nodes(&mut loaded, &Variant::default()), nodes(&mut empty, &Variant::default()));
}

#[test]
fn a_bad_file_is_refused_by_name_and_the_table_stays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table");
    let mut engine = engine("4", &file);
    nodes(&mut engine, &Variant::default());
    engine.set_option("Save Hash", "").unwrap();
    let whole = fs::read(&file).unwrap();
    let changed =
        |place: usize| [&whole[..place], &[whole[place] ^ 2], &whole[place + 1..]].concat();
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "too short"),
        (changed(0), "not a hash table"),
        (changed(8), "version 3"),
        (changed(100), "damaged"),
    ] {
        fs::write(&file, bytes).unwrap();
        let message = refusal(&mut engine, "Load Hash");
        assert!(message.contains(file.to_str().unwrap()) && message.contains(cause), "{message}");
    }
    engine.set_option("Save Hash", "").unwrap();
    assert_eq!(fs::read(&file).unwrap(), whole);
}

#[test]
fn saving_destroys_neither_another_file_nor_an_earlier_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table");
    save(&file, &Variant::default());
    let (earlier, mut engine) = (fs::read(&file).unwrap(), engine("1", &file));
    assert!(refusal(&mut engine, "Save Hash").contains("is empty"));
    assert_eq!(fs::read(&file).unwrap(), earlier);

    fs::write(&file, "1. e4 e5").unwrap();
    nodes(&mut engine, &Variant::default());
    assert!(refusal(&mut engine, "Save Hash").contains("is not a hash table"));
    assert_eq!(fs::read(&file).unwrap(), b"1. e4 e5");
}

#[test]
fn a_button_that_cannot_act_says_what_it_needs() {
    let mut engine = engine("1", Path::new(""));
    assert_eq!(refusal(&mut engine, "Save Hash"), "Save Hash needs a HashFile");
    engine.set_option("AI", "Mcts").unwrap();
    assert_eq!(refusal(&mut engine, "Load Hash"), "Load Hash needs an alpha-beta player");
    let refusal = Options::default().set("Load Hash", "").unwrap_err().to_string();
    assert_eq!(refusal, "Load Hash needs an engine that is running");
}
