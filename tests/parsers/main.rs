//! Every parser on damaged copies of its seeds. The damage is the same on each run.

pub mod checks;
mod damage;

use std::fs;
use std::panic;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn seeds(parser: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/parsers/seeds").join(parser);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn withstands(parser: &str, check: fn(&[u8]) -> bool, rounds: usize) {
    let accepts = |input: &[u8]| {
        let verdict = panic::catch_unwind(|| check(input));
        verdict.unwrap_or_else(|_| panic!("{parser} fails on b\"{}\"", input.escape_ascii()))
    };
    let seeds = seeds(parser);
    for seed in &seeds {
        assert!(accepts(seed), "{parser} refuses its seed b\"{}\"", seed.escape_ascii());
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let accepted = (0..rounds).filter(|_| accepts(&damage::one_of(&seeds, &mut random))).count();
    // Damage that is always refused, or never, would try only half of the parser.
    let share = 100 * accepted / rounds;
    assert!((1..95).contains(&share), "{parser} accepts {accepted} of {rounds}");
}

macro_rules! parsers {
    ($($parser:ident: $rounds:literal),* $(,)?) => {$(
        #[test]
        fn $parser() {
            withstands(stringify!($parser), checks::$parser, $rounds);
        }
    )*};
}

parsers! {
    fen: 3000,
    san: 1000,
    pgn: 2000,
    pieces: 500,
    uci: 200,
    xboard: 200,
    towers: 3000,
    request: 3000,
    network: 3000,
}
