//! `torre parameters`: the search's numbers, as the input of a tune by SPSA.

use std::io::{Write, stdout};

use anyhow::Result;
use torre_arena::Parameter;

pub(crate) fn run() -> Result<()> {
    Ok(Parameter::of_the_search().iter().try_for_each(|it| writeln!(stdout(), "{it}"))?)
}
