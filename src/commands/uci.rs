//! `torre uci`.

use std::io;
use std::path::Path;

use torre_engine::Options;
use torre_protocol::{Dialect, Protocol};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Speak an extension of UCI
    #[arg(long, value_enum, ignore_case = true)]
    dialect: Option<DialectName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DialectName {
    /// The extended UCI of the Malakh engine and Chess Evolved 2
    Malakh,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let dialect = match args.dialect {
        Some(DialectName::Malakh) => Dialect::Malakh,
        None => dialect_of_program(),
    };
    serve(Protocol::Uci(dialect), Options::default())
}

/// The dialect that the program's file name asks for.
pub(super) fn dialect_of_program() -> Dialect {
    Dialect::of_program(Path::new(&std::env::args_os().next().unwrap_or_default()))
}

/// Speaks `protocol` on the standard streams.
pub(super) fn serve(protocol: Protocol, options: Options) -> anyhow::Result<()> {
    Ok(torre_protocol::serve(protocol, options, io::stdin(), io::stdout().lock())?)
}
