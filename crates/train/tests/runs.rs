//! Runs that are stopped, resumed, split and fed bad files.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use torre_arena::{Chess, Towers};
use torre_chess::Rules;
use torre_game::{Limits, Signals};
use torre_nnue::Network;
use torre_train::{
    ChessEncoder, Fitted, Fitting, Generation, Harvest, Progress, Scout, Source, TrainError,
};

fn generation(out: &Path, games: u64) -> Generation {
    let mut generation =
        Generation::new("basic,Hash=1".parse().unwrap(), Limits::depth(1), out.to_owned());
    (generation.games, generation.threads) = (Some(games), NonZeroUsize::MIN);
    generation
}

fn generate(generation: &Generation) -> Result<Harvest, TrainError> {
    generation.run(&Chess::default(), &Signals::default(), &mut |_| {})
}

fn fitting(data: &Path, out: &Path) -> Fitting {
    let mut fitting = Fitting::new(vec![Source::new(data)], out.to_owned());
    fitting.recipe.hidden = Some(32);
    fitting.recipe.epochs = 3.try_into().unwrap();
    fitting.recipe.batch = 256.try_into().unwrap();
    fitting.recipe.objective.validation = 0.2;
    fitting.threads = 2.try_into().unwrap();
    fitting
}

fn fit(fitting: &Fitting) -> Result<Fitted, TrainError> {
    fitting.run(&ChessEncoder::serving(&fitting.sources)?, &Signals::default(), &mut |_| {})
}

fn network(path: &Path) -> Network {
    Network::from_bytes(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_file_that_was_cut_anywhere_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let run = generation(&folder.path().join("games"), 3);
    generate(&run).unwrap();
    let whole = fs::read(&run.out).unwrap();
    for length in [0, 200, 333, whole.len() - 3, whole.len()] {
        fs::write(&run.out, &whole[..length]).unwrap();
        assert_eq!(generate(&run).unwrap().games, 3);
        assert!(fs::read(&run.out).unwrap() == whole, "cut at {length}");
    }
}

#[test]
fn a_teacher_labels_each_of_its_calm_lines_in_a_scouts_games() {
    let folder = tempfile::tempdir().unwrap();
    let scouted = |lines: u64, scout: &str| {
        let mut run = generation(&folder.path().join(format!("lines-{lines}")), 10);
        run.teacher = format!("basic,Hash=1,MultiPV={lines}").parse().unwrap();
        run.scout = Some(Scout::new(scout.parse().unwrap()));
        generate(&run)
    };
    let [one, eight] = [1, 8].map(|lines| scouted(lines, "basic,Hash=1,depth=1").unwrap());
    let plain = generate(&generation(&folder.path().join("plain"), 10)).unwrap();
    assert_eq!((one.draws, eight.draws), (plain.draws, plain.draws));
    assert!(one.positions <= plain.positions / 5 + 10, "{one:?} {plain:?}");
    assert!((5 * one.positions..12 * one.positions).contains(&eight.positions), "{eight:?}");
    assert_eq!(scouted(8, "basic,Hash=1,depth=1").unwrap(), eight, "it reads back as written");
    let error = scouted(2, "basic").unwrap_err().to_string();
    assert!(error.contains("the scout needs its own limit"), "{error}");
}

#[test]
fn threads_and_shards_play_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let positions = |name: &str, games, shard: &str, threads: usize| {
        let mut run = generation(&folder.path().join(name), games);
        (run.shard, run.threads) = (shard.parse().unwrap(), threads.try_into().unwrap());
        generate(&run).unwrap().positions
    };
    let whole = positions("whole", 8, "1/1", 1);
    assert_eq!(positions("threaded", 8, "1/1", 3), whole);
    assert_eq!(positions("odd", 8, "1/2", 1) + positions("even", 8, "2/2", 2), whole);
}

#[test]
fn generation_leaves_a_file_alone_unless_it_is_the_same_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = generation(&folder.path().join("games"), 3);
    generate(&run).unwrap();
    let sound = fs::read(&run.out).unwrap();
    let mut damaged = sound.clone();
    damaged[250] ^= 1;
    for (bytes, seed, cause) in [
        (sound, 9, "its seed is '0', not '9'"),
        (damaged, 0, "is damaged"),
        (b"1. e4 e5 2. Nf3".to_vec(), 0, "not a Torre data file"),
    ] {
        fs::write(&run.out, &bytes).unwrap();
        run.seed = seed;
        let error = generate(&run).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(fs::read(&run.out).unwrap() == bytes);
    }
}

#[test]
fn a_run_that_failed_at_once_does_not_block_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = generation(&folder.path().join("games"), 1);
    let mut unscored = run.clone();
    unscored.teacher = "random".parse().unwrap();
    assert!(generate(&unscored).unwrap_err().to_string().contains("no score"));
    assert_eq!(generate(&run).unwrap().games, 1);
    assert_eq!(generate(&run).unwrap().games, 1);
}

#[test]
fn fitting_refuses_cut_and_foreign_data_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let [cut, towers, out] = ["cut", "towers", "out"].map(|name| folder.path().join(name));
    generate(&generation(&cut, 2)).unwrap();
    let bytes = fs::read(&cut).unwrap();
    fs::write(&cut, &bytes[..bytes.len() - 1]).unwrap();
    generation(&towers, 2).run(&Towers::default(), &Signals::default(), &mut |_| {}).unwrap();
    for (data, out, named, cause) in [
        (&cut, &out, &cut, "cut short"),
        (&towers, &out, &towers, "holds games of 'towers', not chess"),
        (&cut, &towers, &towers, "it exists and is not a network"),
    ] {
        let error = fit(&fitting(data, out)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{}: {cause}", named.display())), "{error}");
    }
}

#[test]
fn a_stopped_fit_resumes_to_the_same_network_even_if_the_data_has_grown() {
    let folder = tempfile::tempdir().unwrap();
    let [data, straight, stopped] =
        ["games", "straight", "stopped"].map(|name| folder.path().join(name));
    let positions = generate(&generation(&data, 40)).unwrap().positions;
    let [straight, stopped] = [straight, stopped].map(|out| {
        let mut fitting = fitting(&data, &out);
        fitting.memory = positions as usize * 16;
        fitting
    });
    let rounds = fit(&straight).unwrap().rounds;
    assert_eq!(rounds.len(), 6, "half of the data fits in memory");
    let epoch = |number: usize| rounds[2 * number].positions + rounds[2 * number + 1].positions;
    assert!(epoch(0) == epoch(1) && rounds[0].positions != rounds[2].positions);

    let (signals, encoder) = (Signals::default(), ChessEncoder::serving(&stopped.sources).unwrap());
    let stop_halfway = &mut |progress: Progress<'_>| {
        if matches!(progress, Progress::Advanced(0.55..)) {
            signals.stop();
        }
    };
    assert!(!stopped.run(&encoder, &signals, stop_halfway).unwrap().is_finished);
    let mut other = stopped.clone();
    other.recipe.seed = 1;
    assert!(fit(&other).unwrap_err().to_string().contains("holds a run with other settings"));
    generate(&generation(&data, 45)).unwrap();
    assert!(fit(&stopped).unwrap().is_finished);
    assert_eq!(network(&stopped.out), network(&straight.out));
    assert!(!stopped.checkpoint_path().exists());
}

#[test]
fn a_good_network_stays_until_the_run_that_replaces_it_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    let [data, out] = ["games", "good"].map(|name| folder.path().join(name));
    generate(&generation(&data, 20)).unwrap();
    let mut fitting = fitting(&data, &out);
    fit(&fitting).unwrap();
    let good = network(&out);

    fitting.recipe.seed = 1;
    let (signals, encoder) = (Signals::default(), ChessEncoder::serving(&fitting.sources).unwrap());
    let intrude = &mut |progress: Progress<'_>| {
        if matches!(progress, Progress::Measured(_)) {
            let error = fit(&fitting).unwrap_err().to_string();
            assert!(error.ends_with("good: another run is writing it"), "{error}");
            signals.stop();
        }
    };
    assert!(!fitting.run(&encoder, &signals, intrude).unwrap().is_finished);
    assert_eq!(network(&out), good);
    assert!(fit(&fitting).unwrap().is_finished);
    assert_ne!(network(&out), good);
}

#[test]
fn the_same_games_are_not_taken_for_twice_the_data() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, out] = ["first", "second", "out"].map(|name| folder.path().join(name));
    generate(&generation(&first, 20)).unwrap();
    generate(&generation(&second, 5)).unwrap();
    let mut fitting = fitting(&first, &out);
    fitting.sources.push(Source::new(&second));
    let error = fit(&fitting).unwrap_err().to_string();
    assert!(
        error.contains(&format!("second: repeats the games of {}", first.display())),
        "{error}"
    );
}

#[test]
fn overfitting_ends_a_patient_run_early() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("games");
    generate(&generation(&data, 20)).unwrap();
    let mut fitting = fitting(&data, &folder.path().join("out"));
    fitting.recipe.epochs = 500.try_into().unwrap();
    fitting.patience = 2.try_into().ok();
    let Fitted { best, rounds, .. } = fit(&fitting).unwrap();
    assert!(rounds.len() < 500);
    assert_eq!(best, Some(rounds[rounds.len() - 3]));
}

#[test]
fn a_wider_network_with_every_expert_starts_as_the_classic_one() {
    let folder = tempfile::tempdir().unwrap();
    let [classic, mixed, small, large] =
        ["classic", "mixed", "small", "large"].map(|name| folder.path().join(name));
    generate(&generation(&classic, 20)).unwrap();
    let essences = Chess::new(Rules::Plain, "random", false, None).unwrap();
    generation(&mixed, 20).run(&essences, &Signals::default(), &mut |_| {}).unwrap();
    fit(&fitting(&classic, &small)).unwrap();

    let mut further = fitting(&mixed, &large);
    (further.start, further.recipe.hidden) = (Some(network(&small)), Some(64));
    further.recipe.learning_rate = 1e-9;
    fit(&further).unwrap();
    assert_eq!(network(&large).layout(), "chess-essences");
    let (small, large) = (network(&small).weights(), network(&large).weights());
    // An own pawn and an enemy knight: Classic in the one, Red and Blue in the other.
    let value = small.evaluate([&[20, 200], &[200]], 3);
    for head in [3, 11, 19] {
        assert!((large.evaluate([&[788, 1480], &[1480]], head) - value).abs() < 0.05);
    }
    assert!(value.abs() > 1.0);
}
