//! The kernels against the definition, and the file format.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use torre_cpu::CpuPath;
use torre_nnue::{
    KernelTask, Kernels, MOST_ACTIVE, MOST_HIDDEN, Network, NetworkError, Precision, Shape, Strip,
    Weights,
};

const INPUTS: usize = 80;

fn weights(
    hidden: usize,
    mut input: impl FnMut() -> f32,
    mut head: impl FnMut() -> f32,
) -> Weights {
    let mut weights = Weights::zero(INPUTS, hidden, 2);
    (0..=INPUTS).for_each(|row| weights.row_mut(row).fill_with(&mut input));
    (0..2).for_each(|row| weights.head_mut(row).fill_with(&mut head));
    weights
}

fn random_weights(hidden: usize) -> Weights {
    let [mut a, mut b] = [1, 2].map(Xoshiro256PlusPlus::seed_from_u64);
    weights(hidden, || a.random_range(-0.2..0.25), || b.random_range(-60.0..60.0))
}

/// Scores with the second head. One side is summed at once, and the other is reached by changes.
struct Score<'a>(&'a Network, [&'a [u16]; 2]);

impl KernelTask for Score<'_> {
    type Output = i32;

    fn run<K: Kernels>(self, kernels: K) -> i32 {
        let Self(network, [our_inputs, their_inputs]) = self;
        let layer = network.input_layer();
        let [mut ours, mut detour, mut theirs] = [(); 3].map(|()| layer.bias().to_vec());
        kernels.run(|| {
            layer.update_many(kernels, layer.bias(), &mut ours, our_inputs, &[]);
            layer.update_many(kernels, &ours, &mut detour, &their_inputs[1..], &our_inputs[2..]);
            let removed = [our_inputs[0], our_inputs[1]];
            layer.update(kernels, &detour, &mut theirs, [their_inputs[0]], removed);
            network.output(kernels, &ours, &theirs, 1)
        })
    }
}

fn score_on_every_path(network: &Network, active: [&[u16]; 2]) -> f64 {
    let score = |cpu| torre_nnue::dispatch(cpu, Score(network, active));
    for cpu in CpuPath::available() {
        assert_eq!(score(cpu), score(CpuPath::Baseline), "{cpu}");
    }
    score(CpuPath::Baseline).into()
}

#[test]
fn the_quantised_network_follows_the_float_one() {
    for hidden in [32, 96, 160, 256] {
        let weights = random_weights(hidden);
        let network = Network::quantise("test", &weights).unwrap();
        let rounded = network.weights();
        let mut largest = 0_f64;
        for first in 0..20 {
            let ours: Vec<u16> = (first..80).step_by(3).collect();
            let theirs: Vec<u16> = (first + 7..70).step_by(2).collect();
            let score = score_on_every_path(&network, [&ours, &theirs]);
            assert!((score - rounded.evaluate([&ours, &theirs], 1)).abs() < 0.51);
            assert!((score - weights.evaluate([&ours, &theirs], 1)).abs() < 15.0);
            largest = largest.max(score.abs());
        }
        assert!(largest > 100.0, "the scores must dwarf the margin");
    }
}

fn random_stacks(hidden: usize, precision: Precision) -> Weights {
    let mut shape = Shape::new(INPUTS, hidden, 2);
    (shape.has_layers, shape.precision) = (true, precision);
    let (mut weights, mut random) = (Weights::shaped(shape), Xoshiro256PlusPlus::seed_from_u64(3));
    (0..=INPUTS).for_each(|row| weights.row_mut(row).fill_with(|| random.random_range(-0.2..0.25)));
    for head in 0..2 {
        let (early, late) = weights.head_mut(head).split_at_mut(shape.first_in_score_units());
        early.fill_with(|| random.random_range(-0.15..0.15));
        late.fill_with(|| random.random_range(-150.0..150.0));
    }
    weights
}

#[test]
fn stacks_follow_their_definition_on_every_path() {
    for (hidden, precision) in [(128, Precision::Word), (384, Precision::Byte)] {
        let network = Network::quantise("test", &random_stacks(hidden, precision)).unwrap();
        let (rounded, mut largest) = (network.weights(), 0_f64);
        for first in 0..20 {
            let ours: Vec<u16> = (first..80).step_by(3).collect();
            let theirs: Vec<u16> = (first + 7..70).step_by(2).collect();
            let score = score_on_every_path(&network, [&ours, &theirs]);
            // Each product is rounded to 7 bits.
            assert!((score - rounded.evaluate([&ours, &theirs], 1)).abs() < 5.0);
            largest = largest.max(score.abs());
        }
        assert!(largest > 200.0, "the scores must dwarf the margin");
        assert!(network.strips(0).is_none());
    }
}

#[test]
fn a_stack_with_the_largest_weights_does_not_overflow_and_an_absurd_one_is_refused() {
    let active: Vec<u16> = (0..MOST_ACTIVE as u16).collect();
    let mut weights = random_stacks(MOST_HIDDEN, Precision::Byte);
    (0..=INPUTS).for_each(|row| weights.row_mut(row).fill(9.0));
    weights.head_mut(1).fill(-127.0 / 64.0);
    let network = Network::quantise("test", &weights).unwrap();
    let ratio = score_on_every_path(&network, [&active; 2]) / weights.evaluate([&active; 2], 1);
    assert!((ratio - 1.0).abs() < 1e-3, "{ratio}");
    for absurd in [f32::NAN, 1e9] {
        *weights.head_mut(1).last_mut().unwrap() = absurd;
        let refusal = NetworkError::OutOfRange("a head's weight is too large");
        assert_eq!(Network::quantise("test", &weights), Err(refusal));
    }
}

/// Scores with the strips of the second head, by a detour through an input that is not active.
struct ScoreInStrips<'a>(&'a Network, [&'a [u16]; 2]);

impl KernelTask for ScoreInStrips<'_> {
    type Output = i32;

    fn run<K: Kernels>(self, kernels: K) -> i32 {
        let part = |strip: &Strip| {
            let [ours, theirs] = self.1.map(|inputs| {
                let add = |sums, &input: &u16| strip.add(kernels, sums, input.into());
                let detour = inputs.iter().chain(&[0]).fold(strip.bias(), add);
                strip.subtract(kernels, detour, 0)
            });
            strip.output(kernels, ours, theirs)
        };
        self.0.strips(1).unwrap().iter().map(part).sum()
    }
}

#[test]
fn strips_add_up_to_the_network() {
    let (ours, theirs): (Vec<u16>, Vec<u16>) = (1..80).partition(|input| input % 3 == 0);
    for (hidden, rounding) in [(32, 0.0), (64, 0.0), (160, 2.0)] {
        let network = Network::quantise("test", &random_weights(hidden)).unwrap();
        let whole = score_on_every_path(&network, [&ours, &theirs]);
        for cpu in CpuPath::available() {
            let parts = torre_nnue::dispatch(cpu, ScoreInStrips(&network, [&ours, &theirs]));
            assert!(
                (f64::from(parts) - whole).abs() <= rounding,
                "{hidden} {cpu}: {parts} {whole}"
            );
        }
    }
}

#[test]
fn the_largest_weights_do_not_overflow() {
    let active: Vec<u16> = (0..MOST_ACTIVE as u16).collect();
    for (input, head) in [(9.0, 32_000.0), (9.0, -32_000.0), (-9.0, 32_000.0)] {
        let weights = weights(MOST_HIDDEN, || input, || head);
        let network = Network::quantise("test", &weights).unwrap();
        let ratio = score_on_every_path(&network, [&active; 2]) / weights.evaluate([&active; 2], 1);
        assert!((ratio - 1.0).abs() < 1e-4, "{ratio}");
    }
    let refusal = Network::quantise("test", &weights(32, || 0.0, || 1e6)).unwrap_err();
    assert_eq!(refusal, NetworkError::OutOfRange("a head's weight is too large"));
}

#[test]
fn a_file_is_read_back_and_any_change_to_it_is_refused() {
    check_file(&random_weights(32));
    check_file(&random_stacks(128, Precision::Byte));
}

fn check_file(weights: &Weights) {
    let network = Network::quantise("test", weights).unwrap();
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes), Ok(network));

    for at in (0..bytes.len()).filter(|at| *at < 80 || at % 97 == 0) {
        let expected = if at < 8 { NetworkError::Foreign } else { NetworkError::Cut };
        assert_eq!(Network::from_bytes(&bytes[..at]), Err(expected));
        let mut changed = bytes.clone();
        changed[at] ^= 0x40;
        assert!(Network::from_bytes(&changed).is_err(), "byte {at}");
    }
    let mut newer = bytes.clone();
    newer[8] = 3;
    assert_eq!(Network::from_bytes(&newer), Err(NetworkError::Version(3)));
    assert_eq!(Network::from_bytes(&[&bytes[..], b"\n"].concat()), Err(NetworkError::Damaged));
}

#[test]
fn a_sound_file_that_could_overflow_is_refused() {
    const FIRST_WEIGHT: usize = 100;
    let mut bytes = Network::quantise("test", &random_weights(32)).unwrap().to_bytes();
    bytes[FIRST_WEIGHT..][..2].copy_from_slice(&i16::MIN.to_le_bytes());
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let refusal = NetworkError::OutOfRange("an input's weight is too large");
    assert_eq!(Network::from_bytes(&bytes), Err(refusal));
}
