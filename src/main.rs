//! The command line: parse, wire up, print.

mod args;
mod commands;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// An engine for chess, essence chess and Towers
///
/// With no command, Torre opens its console on a terminal, and otherwise speaks UCI or xboard.
#[derive(Parser)]
#[command(name = "torre", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    match Cli::parse().command.map_or_else(commands::bare::run, Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen all that it wanted, as with `| head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(if error.is::<args::UsageError>() { 2 } else { 1 })
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
