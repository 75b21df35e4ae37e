//! `torre xboard`.

use torre_engine::Options;
use torre_protocol::Protocol;

pub(crate) fn run() -> anyhow::Result<()> {
    super::uci::serve(Protocol::Xboard, Options::default())
}
