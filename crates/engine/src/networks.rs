//! The networks that are built in, and those that `EvalFile` names.

use std::path::Path;
use std::sync::LazyLock;

use torre_chess::Variant;
use torre_game::text::quoted;
use torre_nnue::Network;

use crate::chess::ensemble::ChessNetwork;
use crate::towers::TowersNetwork;
use crate::{EngineError, files};

/// The network in the file at `path`.
///
/// # Errors
/// If the file cannot be read, or is foreign, cut or damaged.
pub fn read_network(path: &Path) -> Result<Network, EngineError> {
    const LARGEST_MEBIBYTES: usize = 64;
    Network::from_bytes(&files::read(path, LARGEST_MEBIBYTES)?)
        .map_err(|cause| files::error(path, cause))
}

/// The networks in use. The default is those that are built in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Networks {
    pub(crate) file: String,
    chess: Option<ChessNetwork>,
    towers: Option<TowersNetwork>,
}

impl Networks {
    /// The network at `path` in place of its game's built-in one. An empty path replaces none.
    pub(crate) fn load(path: &str) -> Result<Self, EngineError> {
        if path.is_empty() {
            return Ok(Self::default());
        }
        let network = read_network(Path::new(path))?;
        let unknown = format!("no evaluation takes this {} network", quoted(network.layout()));
        match (TowersNetwork::new(&network), ChessNetwork::new(network)) {
            (None, None) => Err(files::error(Path::new(path), unknown)),
            (towers, chess) => Ok(Self { file: path.to_owned(), chess, towers }),
        }
    }

    /// The chess network that was loaded, or else the built-in one that suits `variant`.
    pub(crate) fn chess(&self, variant: &Variant) -> &ChessNetwork {
        fn built_in(bytes: &[u8]) -> ChessNetwork {
            let network = Network::from_bytes(bytes).ok();
            network.and_then(ChessNetwork::new).expect("the built-in network is sound")
        }
        static ORTHODOX: LazyLock<ChessNetwork> =
            LazyLock::new(|| built_in(include_bytes!(env!("CHESS_NETWORK"))));
        static ESSENCES: LazyLock<ChessNetwork> =
            LazyLock::new(|| built_in(include_bytes!("../nets/essences.nnue")));
        match &self.chess {
            Some(loaded) => loaded,
            None if ORTHODOX.serves(variant) => &ORTHODOX,
            None => &ESSENCES,
        }
    }

    pub(crate) fn towers(&self) -> TowersNetwork {
        static BUILT_IN: LazyLock<TowersNetwork> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../nets/towers.nnue")).ok();
            network.as_ref().and_then(TowersNetwork::new).expect("the built-in network is sound")
        });
        self.towers.clone().unwrap_or_else(|| BUILT_IN.clone())
    }
}
