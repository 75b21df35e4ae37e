//! Data from scored PGN and from match folders.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use bulletformat::{BulletFormat, ChessBoard};
use bzip2::read::BzEncoder;
use torre_arena::{Chess, Match, Plan, Towers};
use torre_game::Signals;
use torre_train::{Import, Imported, Source, TrainError, export_for_bullet};

/// As OpenBench stores games: no move numbers, and a comment after every move.
const GAMES: &str = r#"[Event "Test"]
[Result "0-1"]
[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]
[ScaleFactor "1.0"]

a3 {book} a6 {+0.11/9} h3 {unknown} h6 {+0.33/9 0.010s, n=500, sd=11} f3 {-4.40/9} 0-1

[Result "*"]

e4 {+0.30/9} *

[Result "1-0"]
[Termination "time forfeit"]

e4 {+0.30/9} 1-0

[Result "1-0"]

e4 e5 1-0
"#;

fn import(sources: &[PathBuf], out: &Path) -> Result<Imported, TrainError> {
    Import::new(sources.to_vec(), out.to_owned()).run(&mut |_| {})
}

fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    fs::write(folder.join(name), contents).unwrap();
    folder.join(name)
}

#[test]
fn each_score_goes_to_the_position_before_its_move() {
    let folder = tempfile::tempdir().unwrap();
    let (data, export) = (folder.path().join("data"), folder.path().join("bullet"));
    let Imported { games, positions, unfinished, unscored, .. } =
        import(&[write(folder.path(), "games.pgn", GAMES)], &data).unwrap();
    assert_eq!([games, positions, unfinished, unscored], [1, 3, 2, 1]);

    // Both labels are for the side to move: Black, Black and White.
    export_for_bullet(&[Source::new(data)], &export).unwrap();
    let mut labels = Vec::new();
    bulletformat::DataLoader::<ChessBoard>::new(export, 1)
        .unwrap()
        .map_positions(|board| labels.push((board.score(), board.result_idx())));
    assert_eq!(labels, [(11, 2), (33, 2), (-440, 0)]);
}

#[test]
fn a_win_that_nothing_accounts_for_is_a_forfeit() {
    let folder = tempfile::tempdir().unwrap();
    for (game, is_kept) in [
        ("e4 {+0.30/9} e5 {-0.30/9} 0-1", false),
        ("e4 {+0.30/9} e5 {-0.30/9} 1-0", false),
        ("e4 {+5.00/9} e5 {-5.00/9} 0-1", false),
        ("e4 {+5.00/9} e5 {-0.30/9} 1-0", false),
        ("f3 {-5.00/9} e5 {+0.90/9} g4 {-M2/9} Qh4# {+M1/9} 1-0", false),
        ("f3 {+0.10/1} e5 {+0.10/1} g4 {+0.10/1} Qh4# {+M1/1} 0-1", true),
        ("e4 {+2.00/9} e5 {-4.00/9} 1-0", true),
        ("e4 {+M9/9} e5 {unknown} 1-0", true),
        ("e4 {+0.05/9} e5 {-0.05/9} 1/2-1/2", true),
        ("[Termination \"adjudication\"]\n\ne4 {+1.00/9} e5 {-1.00/9} 1-0", true),
    ] {
        let source = write(folder.path(), "games.pgn", format!("{GAMES}\n{game}\n"));
        let imported = import(&[source], &folder.path().join("data")).unwrap();
        let expected = if is_kept { (2, 2) } else { (1, 3) };
        assert_eq!((imported.games, imported.unfinished), expected, "{game}");
    }
}

#[test]
fn an_archive_reads_like_its_files_and_a_cut_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut packed = Vec::new();
    BzEncoder::new(GAMES.as_bytes(), bzip2::Compression::fast()).read_to_end(&mut packed).unwrap();
    let mut archive = tar::Builder::new(Vec::new());
    for name in ["1.pgn.bz2", "2.pgn.bz2"] {
        archive.append_path_with_name(write(folder, name, &packed), name).unwrap();
    }
    let archive = archive.into_inner().unwrap();
    let plain = write(folder, "plain", GAMES);
    import(&[plain.clone(), plain], &folder.join("a")).unwrap();
    assert_eq!(import(&[write(folder, "tar", &archive)], &folder.join("b")).unwrap().games, 2);
    assert_eq!(fs::read(folder.join("a")).unwrap(), fs::read(folder.join("b")).unwrap());

    let error = import(&[write(folder, "cut", &archive[..600])], &folder.join("c")).unwrap_err();
    assert!(error.to_string().contains("1.pgn.bz2") && !folder.join("c").exists(), "{error}");
}

#[test]
fn a_match_folder_and_its_pgn_give_the_same_data() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut plan = Plan::new(vec!["basic,Hash=1".parse().unwrap(); 2]);
    (plan.games, plan.pace.depth, plan.out) = (2, Some(2), Some(path("towers")));
    Match::new(Towers::default(), plan.clone())
        .unwrap()
        .run(&Signals::default(), &mut |_, _| {})
        .unwrap();
    (plan.max_plies, plan.out) = (Some(20), Some(path("chess")));
    let chess = Chess::new(torre_chess::Rules::Standard, "mirror", false, None).unwrap();
    Match::new(chess, plan).unwrap().run(&Signals::default(), &mut |_, _| {}).unwrap();

    assert_eq!(import(&[path("chess")], &path("a")).unwrap().positions, 2 * (20 - 6));
    import(&[path("chess/games.pgn")], &path("b")).unwrap();
    assert_eq!(fs::read(path("a")).unwrap(), fs::read(path("b")).unwrap());
    assert_eq!(import(&[path("towers/games.jsonl")], &path("a")).unwrap().games, 2);
    let mixed = import(&[path("chess"), path("towers")], &path("c")).unwrap_err();
    assert!(mixed.to_string().contains("holds games of towers"), "{mixed}");
}

#[test]
fn bad_games_are_named_and_other_files_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, out) = (folder.path(), folder.path().join("data"));
    let bad = write(folder, "bad.pgn", format!("1. e5 {{+0.10/3}} 1-0\n\n{GAMES}"));
    let mut run = Import::new(vec![bad.clone()], out.clone());
    assert!(run.run(&mut |_| {}).unwrap_err().to_string().contains("bad.pgn: game 1, line 1"));
    let error = import(&[write(folder, "bare", "1. e4 1-0")], &out).unwrap_err();
    assert!(error.to_string().contains("1 have no scores") && !out.exists());

    run.skips_bad_games = true;
    let mut warnings = 0;
    let imported = run.run(&mut |_| warnings += 1).unwrap();
    assert_eq!((imported.games, imported.bad, warnings), (1, 1, 1));
    run.out = bad;
    assert!(run.run(&mut |_| {}).unwrap_err().to_string().contains("left alone"));
}
