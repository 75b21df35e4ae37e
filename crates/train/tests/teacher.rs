//! Labels from a teacher's network, stored and streamed.

use std::fs;
use std::path::{Path, PathBuf};

use torre_arena::{Chess, Towers};
use torre_chess::Rules;
use torre_engine::ensemble::{KingBuckets, Layout};
use torre_engine::read_network;
use torre_game::{Limits, Signals};
use torre_train::{
    ChessEncoder, Fitted, Fitting, Generation, Progress, Scout, Source, TrainError,
    export_for_bullet,
};

/// In the teacher's units, of which 361 are a pawn.
const VALUES: [i32; 5] = [361, 1083, 1083, 1805, 3249];
const PER_RANK: i32 = 20;

/// A network in Stockfish 15's format, which counts material and how far it has advanced.
fn teacher_file() -> Vec<u8> {
    const WIDTH: usize = 32;
    let header = [0x7AF3_2F20, 0, 0, 0x7F23_4CB8 ^ (2 * WIDTH as u32)];
    let mut bytes = header.map(u32::to_le_bytes).concat();
    bytes.extend(vec![0; 2 * WIDTH * (1 + 22_528)]);
    for input in 0..22_528 {
        let (kind, rank) = (input % 704 / 64, input as i32 % 64 / 8);
        let own = VALUES.get(kind / 2).filter(|_| kind % 2 == 0);
        bytes.extend(own.map_or(0, |value| 32 * (value + PER_RANK * rank)).to_le_bytes().repeat(8));
    }
    bytes.extend(vec![0; 8 * (4 + 16 * (4 + WIDTH) + 32 * (4 + 32) + 4 + 32)]);
    bytes
}

fn generation(folder: &Path, positions: u64) -> Generation {
    let file = folder.join("teacher.nnue");
    if !file.exists() {
        fs::write(&file, teacher_file()).unwrap();
    }
    let teacher = format!("nnue:{}", file.display()).parse().unwrap();
    let mut generation = Generation::new(teacher, Limits::default(), folder.join("labels"));
    (generation.positions, generation.threads) = (Some(positions), 1.try_into().unwrap());
    generation
}

fn generate(generation: &Generation) -> Result<u64, TrainError> {
    Ok(generation.run(&Chess::default(), &Signals::default(), &mut |_| {})?.positions)
}

#[test]
fn every_sample_has_the_teachers_score_and_a_cut_file_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = generation(folder.path(), 20_000);
    let mut scout = Scout::new("basic,Hash=1,nodes=300".parse().unwrap());
    scout.stride = 1.try_into().unwrap();
    run.scout = Some(scout);
    let positions = generate(&run).unwrap();
    let whole = fs::read(&run.out).unwrap();
    fs::write(&run.out, &whole[..whole.len() - 1_000]).unwrap();
    assert_eq!(generate(&run).unwrap(), positions);
    assert!(fs::read(&run.out).unwrap() == whole);

    let exported = folder.path().join("bullet");
    assert_eq!(export_for_bullet(&[Source::new(&run.out)], &exported).unwrap(), positions);
    // bulletformat shows each board from the side to move.
    for record in fs::read(exported).unwrap().as_chunks::<32>().0 {
        let occupied = u64::from_le_bytes(*record.first_chunk().unwrap());
        let squares = (0..64).filter(|square| occupied >> square & 1 == 1);
        let worth = |(place, square): (usize, i32)| {
            let code = usize::from(record[8 + place / 2] >> (place % 2 * 4) & 15);
            let (sign, rank) = if code < 8 { (1, square / 8) } else { (-1, 7 - square / 8) };
            VALUES.get(code % 8).map_or(0, |value| sign * (value + PER_RANK * rank))
        };
        let units: i32 = squares.enumerate().map(worth).sum();
        assert_eq!(i32::from(i16::from_le_bytes([record[24], record[25]])), units * 100 / 361);
    }
}

#[test]
fn a_wrong_teacher_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let (run, sound) = (generation(folder.path(), 10), teacher_file());
    let ours = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1/done.nnue"));
    for (bytes, cause) in [
        (&sound[..14], "the network is cut short"),
        (&sound[..100_000], "the network is cut short"),
        (&sound[..sound.len() - 1], "the network is cut short"),
        (&[&sound[..], b"\n"].concat(), "not a network in Stockfish's format"),
        (&ours.unwrap(), "not a network in Stockfish's format"),
        (b"", "not a network in Stockfish's format"),
    ] {
        fs::write(folder.path().join("teacher.nnue"), bytes).unwrap();
        let error = generate(&run).unwrap_err().to_string();
        assert!(error.ends_with(&format!("teacher.nnue: {cause}")), "{error}");
    }
    fs::write(folder.path().join("teacher.nnue"), sound).unwrap();
    let essences = Chess::new(Rules::Plain, "RRRR/RRRR", false, None).unwrap();
    let error = run.run(&essences, &Signals::default(), &mut |_| {}).unwrap_err();
    assert!(error.to_string().contains("only Classic armies"), "{error}");
    let error = run.run(&Towers::default(), &Signals::default(), &mut |_| {}).unwrap_err();
    assert!(error.to_string().contains("no network file can teach towers"), "{error}");
}

fn fitting(out: PathBuf) -> Fitting {
    let mut fitting = Fitting::new(Vec::new(), out);
    let recipe = &mut fitting.recipe;
    (recipe.hidden, recipe.has_layers, recipe.bits) = (Some(128), Some(true), Some(8));
    (recipe.epochs, recipe.batch) = (2.try_into().unwrap(), 256.try_into().unwrap());
    (fitting.memory, fitting.threads) = (32 * 10_000, 2.try_into().unwrap());
    fitting
}

/// Streams three parts, unless it is stopped after so many `rounds`.
fn stream(fitting: &Fitting, kings: usize, rounds: usize) -> Result<Fitted, TrainError> {
    let encoder = ChessEncoder::new(Layout::CLASSIC.with_kings(KingBuckets::usual(kings).unwrap()));
    let (games, signals) = (generation(fitting.out.parent().unwrap(), 30_000), Signals::default());
    let mut seen = 0;
    fitting.stream(&games, &Chess::default(), &encoder, &signals, &mut |progress| {
        seen += usize::from(matches!(progress, Progress::Measured(_)));
        if seen == rounds {
            signals.stop();
        }
    })
}

#[test]
fn a_stream_learns_and_survives_a_stop_and_a_lost_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let [straight, stopped, lost] =
        ["straight", "stopped", "lost"].map(|name| fitting(folder.path().join(name)));
    let rounds = stream(&straight, 2, 9).unwrap().rounds;
    assert_eq!(rounds.iter().map(|round| round.positions).collect::<Vec<_>>(), [20_000; 3]);
    assert!(rounds[2].training_loss < rounds[0].training_loss / 2.0, "{rounds:?}");
    assert!(!folder.path().join("labels").exists() && !straight.partial_path().exists());

    assert!(!stream(&stopped, 2, 2).unwrap().is_finished);
    fs::copy(stopped.partial_path(), lost.partial_path()).unwrap();
    assert!(stream(&stopped, 2, 9).unwrap().is_finished);
    assert_eq!(read_network(&stopped.out).unwrap(), read_network(&straight.out).unwrap());

    let error = stream(&lost, 4, 1).unwrap_err().to_string();
    assert!(error.contains("lost.partial: holds another kind of network"), "{error}");
    let restarted = stream(&lost, 2, 1).unwrap().rounds;
    assert!(restarted[0].training_loss < rounds[0].training_loss / 2.0, "{restarted:?}");
}

#[test]
fn a_network_with_layers_judges_alike_when_it_gains_units_and_king_buckets() {
    let folder = tempfile::tempdir().unwrap();
    let [small, mut large] = ["small", "large"].map(|name| fitting(folder.path().join(name)));
    stream(&small, 1, 9).unwrap();
    large.start = Some(read_network(&small.out).unwrap());
    (large.recipe.hidden, large.recipe.learning_rate) = (Some(256), 1e-9);
    stream(&large, 4, 9).unwrap();
    let [small, large] = [small, large].map(|it| read_network(&it.out).unwrap().weights());
    let value = small.evaluate([&[20, 520, 200], &[200, 600]], 3);
    let in_other_buckets = large.evaluate([&[788, 1288, 968], &[2504, 2904]], 3);
    assert!((in_other_buckets - value).abs() < 0.5 && value.abs() > 5.0, "{value}");
}

#[test]
fn a_linear_network_that_gains_layers_starts_with_nearly_its_scores() {
    let folder = tempfile::tempdir().unwrap();
    let linear = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1/done.nnue");
    let linear = read_network(Path::new(linear)).unwrap();
    let mut layered = fitting(folder.path().join("layered"));
    (layered.start, layered.recipe.learning_rate) = (Some(linear.clone()), 1e-9);
    stream(&layered, 1, 9).unwrap();
    let (old, new) = (linear.weights(), read_network(&layered.out).unwrap().weights());
    let (ours, theirs) = ([8, 9, 10, 150, 390, 515, 641, 762], [72, 73, 74, 214, 454, 579, 705]);
    for active in [[&ours[..], &theirs[..]], [&theirs[..], &ours[..]]] {
        let (before, after) = (old.evaluate(active, 1), new.evaluate(active, 1));
        assert!((after - before).abs() < 5.0 && before.abs() > 25.0, "{before} {after}");
    }
}
