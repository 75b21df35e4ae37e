//! The command line: parse, wire up, print.

mod args;
mod commands;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::Parser;
use torre_cpu::CpuPath;

use crate::commands::{Command, bare, genfens};

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let (commit, features) = (env!("TORRE_COMMIT"), env!("TORRE_FEATURES"));
    let (version, path) = (env!("CARGO_PKG_VERSION"), CpuPath::detect());
    format!("{version} (commit: {commit}, features: {features}, CPU path: {path})")
});

/// An engine for chess, essence chess and Towers
///
/// With no command, Torre opens its console on a terminal, and otherwise speaks UCI or xboard.
#[derive(Parser)]
#[command(name = "torre", version = VERSION.as_str())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    let done = match genfens::requested() {
        Some(arguments) => genfens::run(&arguments),
        None => parse().command.map_or_else(bare::run, Command::run),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen all that it wanted, as with `| head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(if error.is::<args::UsageError>() { 2 } else { 1 })
        }
    }
}

/// The parser quotes an argument that it refuses, which may be an address with a password.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let message = error.to_string();
        let concealed = torre_remote::conceal(&message);
        if concealed == message {
            error.exit();
        }
        let _ = write!(io::stderr(), "{concealed}");
        std::process::exit(error.exit_code())
    })
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
