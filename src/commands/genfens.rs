//! `torre "genfens N seed S book PATH" quit`: OpenBench passes UCI commands as arguments.

use std::io::stdout;

/// The arguments of `genfens`, if the command line is that command, in quotes or not.
pub(crate) fn requested() -> Option<String> {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let line = words.take_while(|word| word != "quit").collect::<Vec<_>>().join(" ") + " ";
    line.strip_prefix("genfens ").map(str::to_owned)
}

pub(crate) fn run(arguments: &str) -> anyhow::Result<()> {
    Ok(torre_protocol::genfens(arguments, stdout().lock())?)
}
