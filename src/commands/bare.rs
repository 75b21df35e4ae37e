//! `torre` with no subcommand.

use torre_engine::Options;
use torre_protocol::{Dialect, Protocol};

use super::{play, uci};

pub(crate) fn run() -> anyhow::Result<()> {
    match uci::dialect_of_program() {
        Dialect::Standard if play::is_on_terminal() => play::run_with_defaults(),
        dialect => uci::serve(Protocol::Either(dialect), Options::default()),
    }
}
