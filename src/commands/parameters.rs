//! `torre parameters`: the search's numbers, as the input of an SPSA tune on OpenBench.

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use torre_engine::{OptionKind, OptionSpec, Options};

/// The last perturbation is one in so many of the range, but never so small that rounding hides it.
const STEPS_IN_RANGE: f64 = 20.0;
const LEAST_STEP: f64 = 0.5;
const LAST_LEARNING_RATE: f64 = 0.002;

pub(crate) fn run() -> Result<()> {
    ensure!(cfg!(feature = "tune"), "only a build with `--features tune` has parameters to set");
    let options = Options::default();
    for spec in OptionSpec::all().iter().filter(|spec| spec.is_search_parameter()) {
        // A switch is for a match to decide.
        if let OptionKind::Spin { value, min, max: max @ 2.. } = spec.kind(&options) {
            let (name, step) = (spec.name(), ((max - min) as f64 / STEPS_IN_RANGE).max(LEAST_STEP));
            writeln!(stdout(), "{name}, int, {value}, {min}, {max}, {step}, {LAST_LEARNING_RATE}")?;
        }
    }
    Ok(())
}
