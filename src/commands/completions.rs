//! `torre completions`

use std::io::{Write, stdout};

use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    // The generator would panic at a closed output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "torre", &mut script);
    Ok(stdout().write_all(&script)?)
}
