//! `torre` with no subcommand.

use torre_engine::Options;
use torre_protocol::Protocol;

use super::uci;

pub(crate) fn run() -> anyhow::Result<()> {
    uci::serve(Protocol::Either(uci::dialect_of_program()), Options::default())
}
