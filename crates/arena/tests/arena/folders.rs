//! Records, resuming, and folders that must be left alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};
use torre_arena::{ArenaError, Chess, Match, MatchFolder, MatchIndex, Openings, Plan, Selection};
use torre_chess::Rules;
use torre_game::Signals;
use torre_games::MatchLine;

use crate::common::{plan, run, timeless};

fn played(games: u32) -> (TempDir, Plan) {
    let folder = tempdir().unwrap();
    let mut plan = plan(&["random,name=<a> & \"b\"", "random"], games);
    plan.out = Some(folder.path().to_owned());
    run(&Chess::default(), &plan).unwrap();
    (folder, plan)
}

fn games(folder: &Path) -> Vec<MatchLine> {
    timeless(MatchFolder::open(folder).unwrap().games().unwrap().map(Result::unwrap).collect())
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn assert_refused(folder: &Path, chess: &Chess, plan: &Plan, cause: &str) {
    let before = contents(folder);
    let error = run(chess, plan).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
    assert!(contents(folder) == before, "the folder changed after: {error}");
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_match() {
    let (folder, plan) = played(4);
    let (jsonl, pgn) = (folder.path().join("games.jsonl"), folder.path().join("games.pgn"));
    let (whole, whole_pgn) = (fs::read(&jsonl).unwrap(), fs::read_to_string(&pgn).unwrap());
    let expected = games(folder.path());
    let line = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for (length, kept) in [(0, 0), (9, 0), (line, 1), (line + 1, 1), (whole.len() - 2, 3)] {
        fs::write(&jsonl, &whole[..length]).unwrap();
        fs::write(&pgn, &whole_pgn[..100]).unwrap();
        let (summary, new_games) = run(&Chess::default(), &plan).unwrap();
        assert_eq!((summary.games, new_games.len()), (4, 4 - kept));
        assert_eq!(games(folder.path()), expected);
        assert_eq!(fs::read_to_string(&pgn).unwrap(), whole_pgn);
    }
}

#[test]
fn a_stopped_match_resumes_and_a_finished_one_grows() {
    let (whole, mut plan) = played(30);
    let folder = tempdir().unwrap();
    (plan.out, plan.games) = (Some(folder.path().to_owned()), 21);
    plan.concurrency = 3.try_into().unwrap();
    let signals = Signals::default();
    let event = Match::new(Chess::default(), plan.clone()).unwrap();
    let stopped = event.run(&signals, &mut |scoreboard, _| {
        if scoreboard.games() == 5 {
            signals.stop();
        }
    });
    assert!(!stopped.unwrap().finished);
    assert_eq!(run(&Chess::default(), &plan).unwrap().0.games, 21);
    assert_eq!(run(&Chess::default(), &plan).unwrap().1, []);
    plan.games = 30;
    let (summary, new_games) = run(&Chess::default(), &plan).unwrap();
    assert_eq!((new_games.len(), games(folder.path())), (9, games(whole.path())));
    assert_eq!(MatchFolder::open(folder.path()).unwrap().scoreboard().unwrap().summary(), summary);
}

#[test]
fn a_different_match_is_refused() {
    let (folder, plan) = played(4);
    let refused = |change: &dyn Fn(&mut Plan), cause| {
        let mut other = plan.clone();
        change(&mut other);
        assert_refused(folder.path(), &Chess::default(), &other, cause);
    };
    refused(&|plan| plan.seed = 7, "it has seed '0', and this one has '7'");
    refused(&|plan| plan.players.reverse(), "player 1");
    refused(&|plan| plan.pace.depth = Some(2), "'depth=1'");
    refused(&|plan| plan.sprt = "0,5".parse().ok(), "sprt none");
    refused(&|plan| plan.games = 2, "game 3 is beyond the end of a match of 2 games");
    let other_rules = Chess::new(Rules::Plain, "CCCC/CCCC", false, None).unwrap();
    assert_refused(folder.path(), &other_rules, &plan, "rules 'Standard'");

    fs::remove_file(folder.path().join("match.json")).unwrap();
    fs::remove_file(folder.path().join("match.lock")).unwrap();
    assert_refused(folder.path(), &Chess::default(), &plan, "games.jsonl but no match.json");
}

#[test]
fn damage_that_is_no_torn_end_is_refused() {
    let (folder, plan) = played(2);
    let path = folder.path().join("games.jsonl");
    let sound = fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        (format!("{{\"version\n{sound}"), "line 1: it is damaged"),
        (sound.repeat(2), "line 3: game 1 is there twice"),
        (format!("{sound}{{\"version\":2}}\n"), "line 3: it is in format 2"),
        (sound.replace("[1,0]", "[1,7]"), "line 2: game 2 has the wrong players"),
    ] {
        fs::write(&path, text).unwrap();
        assert_refused(folder.path(), &Chess::default(), &plan, cause);
    }
}

#[test]
fn a_running_match_can_be_read_but_not_joined() {
    let (folder, mut plan) = played(1);
    plan.games = 2;
    let event = Match::new(Chess::default(), plan.clone()).unwrap();
    let reader = MatchFolder::open(folder.path()).unwrap();
    let mut seen = Vec::new();
    let mut look = |_: &_, _: Option<&_>| {
        seen.push((reader.is_running(), reader.games().unwrap().count()));
        let refusal = run(&Chess::default(), &plan).unwrap_err();
        assert_eq!(refusal, ArenaError::InUse(folder.path().to_owned()));
    };
    event.run(&Signals::default(), &mut look).unwrap();
    assert_eq!((seen, reader.is_running()), (vec![(true, 1), (true, 2)], false));
}

#[test]
fn a_folder_of_the_first_release_resumes_with_its_repeats_counted() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("match.json"), include_str!("../stored/chess/match.json"))
        .unwrap();
    fs::write(folder.path().join("games.jsonl"), include_str!("../stored/chess/games.jsonl"))
        .unwrap();
    let before = games(folder.path());
    assert_eq!(
        MatchFolder::open(folder.path()).unwrap().scoreboard().unwrap().summary().repeated,
        2
    );

    let mut plan = plan(&["basic,Hash=1,depth=2", "basic,Hash=1,depth=1"], 6);
    let position = b"4k3/8/8/8/8/8/4P3/R3K3 w - -";
    plan.openings = Openings::read(&Chess::default(), "", position, false).unwrap();
    (plan.max_plies, plan.out) = (Some(4), Some(folder.path().to_owned()));
    assert_eq!(run(&Chess::default(), &plan).unwrap().1.len(), 2);
    assert_eq!(games(folder.path())[..4], before);
}

#[test]
fn a_built_in_player_with_another_file_or_program_is_refused() {
    let (folder, files) = (tempdir().unwrap(), tempdir().unwrap());
    let file = files.path().join("pieces.toml");
    fs::write(&file, crate::common::CAMEL).unwrap();
    let mut plan = plan(&["random", &format!("random,PieceFile={}", file.display())], 2);
    plan.out = Some(folder.path().to_owned());
    run(&Chess::default(), &plan).unwrap();
    fs::write(&file, crate::common::CAMEL.replace('3', "4")).unwrap();
    assert_refused(folder.path(), &Chess::default(), &plan, "it has player 2's PieceFile '");
    fs::write(&file, crate::common::CAMEL).unwrap();
    assert_eq!(run(&Chess::default(), &plan).unwrap().0.games, 2);

    let path = folder.path().join("match.json");
    let manifest = fs::read_to_string(&path).unwrap();
    let stored = MatchFolder::open(folder.path()).unwrap().manifest().players[0].contents.clone();
    let (role, digest) = stored.first_key_value().unwrap();
    let rebuilt = manifest.replace(digest, "0");
    fs::write(&path, &rebuilt).unwrap();
    assert_refused(folder.path(), &Chess::default(), &plan, "player 1's program for");

    // A build for another platform is known by its release alone.
    fs::write(&path, rebuilt.replace(role, "program for vax-vms")).unwrap();
    let mut later = plan.clone();
    later.release += "-next";
    assert_refused(folder.path(), &Chess::default(), &later, "player 1's release");
    assert_eq!(run(&Chess::default(), &plan).unwrap().0.games, 2);
}

#[test]
fn an_index_reads_only_new_games_and_notices_a_new_file() {
    let (folder, _) = played(6);
    let path = folder.path().join("games.jsonl");
    let whole = fs::read_to_string(&path).unwrap();
    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    let listed = |index: &MatchIndex| -> Vec<u64> {
        index.entries(Selection::default(), 0).map(|entry| entry.game).collect()
    };
    fs::write(&path, [lines[0], lines[3], &lines[1][..50]].concat()).unwrap();
    let mut index = MatchIndex::open(folder.path()).unwrap();
    assert_eq!(listed(&index), [1, 4]);

    // Reading the first line again would fail.
    fs::write(&path, [&lines[0].replace('{', "?"), lines[3], lines[1], lines[5]].concat()).unwrap();
    index.refresh().unwrap();
    assert_eq!((listed(&index), index.scoreboard().games()), (vec![1, 2, 4, 6], 4));
    assert_eq!(index.game(2).unwrap(), serde_json::from_str(lines[1]).ok());
    assert_eq!(index.game(3), Ok(None));

    fs::write(&path, &whole).unwrap();
    index.refresh().unwrap();
    assert_eq!(listed(&index), [1, 2, 3, 4, 5, 6]);
    assert_eq!(index.scoreboard().summary(), index.folder().scoreboard().unwrap().summary());
}

#[test]
fn names_stay_text_in_the_plot_and_the_pgn() {
    let (folder, _) = played(2);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let svg = read("elo.svg");
    assert!(svg.contains("&lt;a&gt; &amp; &quot;b&quot;") && !svg.contains("<a>"), "{svg}");
    assert!(read("games.pgn").contains(r#"[White "<a> & \"b\""]"#));
}

#[test]
fn a_folder_replays_its_own_pieces_without_their_file() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("camel.toml");
    fs::write(&file, crate::common::CAMEL).unwrap();
    let chess = Chess::new(Rules::Plain, "CKCC/CCCC", false, Some(&file)).unwrap();
    let mut plan = plan(&["random", "random"], 2);
    plan.out = Some(folder.path().to_owned());
    run(&chess, &plan).unwrap();
    fs::remove_file(file).unwrap();

    let recorded = MatchFolder::open(folder.path()).unwrap().game_file().unwrap();
    let game = recorded.records::<torre_chess::Position>().unwrap().next().unwrap().unwrap();
    assert_eq!(game.start.variant().armies().to_string(), "CKCC/CCCC");
}
