//! Files that the first version of each format holds.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use torre_arena::Chess;
use torre_chess::{Armies, PieceSet, Position, Rules, Variant};
use torre_engine::{Options, Playable};
use torre_game::{Limits, Signals};
use torre_train::{ChessEncoder, Fitting, Generation, Progress, Source};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1").join(name)
}

fn copied(name: &str, folder: &Path) -> PathBuf {
    fs::copy(stored(name), folder.join(name)).unwrap();
    folder.join(name)
}

#[test]
fn networks_give_the_scores_that_they_gave() {
    let scores = |options: &Options, armies: &str| {
        let armies = Armies::parse(armies, &PieceSet::default()).unwrap();
        let variant = Variant::new(Rules::Standard, armies, false).unwrap();
        [
            "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4",
            "8/5pk1/6p1/3R4/1r5P/6P1/5PK1/8 b - - 0 40",
        ]
        .map(|fen| {
            let position = Position::from_fen(fen, &variant).unwrap();
            position.evaluator(options)(&position)
        })
    };
    let mut options = Options::default();
    options.set("EvalFile", stored("done.nnue").to_str().unwrap()).unwrap();
    assert_eq!(scores(&options, "CCCC/CCCC"), [90, 78]);
    let essences = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/nets/essences.nnue");
    options.set("EvalFile", essences).unwrap();
    assert_eq!(scores(&options, "CRCC/CCCB"), [-49, 133]);
}

#[test]
fn a_data_file_is_read_whole_and_extended() {
    let folder = tempfile::tempdir().unwrap();
    let out = copied("games.dat", folder.path());
    let mut generation = Generation::new("basic,Hash=1".parse().unwrap(), Limits::depth(1), out);
    let mut run = |games| {
        generation.games = Some(games);
        generation.run(&Chess::default(), &Signals::default(), &mut |_| {}).unwrap()
    };
    assert_eq!(run(12).positions, 664);
    assert_eq!((run(14).games, run(14).games), (14, 14));
    assert!(
        fs::read(&generation.out).unwrap().starts_with(&fs::read(stored("games.dat")).unwrap())
    );
}

#[test]
fn a_checkpoint_goes_on_with_what_it_had_learned() {
    let folder = tempfile::tempdir().unwrap();
    copied("stopped.nnue.checkpoint", folder.path());
    let sources = vec![Source::new(stored("games.dat"))];
    let mut fitting = Fitting::new(sources, copied("stopped.nnue", folder.path()));
    fitting.recipe.hidden = Some(32);
    fitting.recipe.epochs = 400.try_into().unwrap();
    fitting.recipe.batch = 256.try_into().unwrap();
    fitting.recipe.objective.validation = 0.3;
    fitting.threads = NonZeroUsize::MIN;
    let (signals, encoder) = (Signals::default(), ChessEncoder::serving(&fitting.sources).unwrap());
    let stop_after_a_round = &mut |progress: Progress<'_>| {
        if matches!(progress, Progress::Measured(_)) {
            signals.stop();
        }
    };
    let rounds = fitting.run(&encoder, &signals, stop_after_a_round).unwrap().rounds;
    let [.., before, after] = rounds[..] else { panic!("{rounds:?}") };
    assert_eq!(rounds.len(), 21);
    assert!(after.training_loss < before.training_loss, "{before:?} {after:?}");
    assert!((after.validation_loss / before.validation_loss - 1.0).abs() < 0.05, "{after:?}");
}
