//! The networks that are built in, and those that `EvalFile` names.

use std::path::Path;
use std::sync::LazyLock;

use torre_chess::Variant;
use torre_game::text::quoted;
use torre_nnue::Network;

use crate::chess::ensemble::{ChessNetwork, Layout};
use crate::towers::TowersNetwork;
use crate::{EngineError, files};

static ORTHODOX: LazyLock<ChessNetwork> =
    LazyLock::new(|| for_chess(include_bytes!(env!("CHESS_NETWORK"))));
static ESSENCES: LazyLock<ChessNetwork> =
    LazyLock::new(|| for_chess(include_bytes!("../nets/essences.nnue")));

/// The network in the file at `path`.
///
/// # Errors
/// If the file cannot be read, or is foreign, cut or damaged.
pub fn read_network(path: &Path) -> Result<Network, EngineError> {
    const LARGEST_MEBIBYTES: usize = 64;
    Network::from_bytes(&files::read(path, LARGEST_MEBIBYTES)?)
        .map_err(|cause| files::error(path, cause))
}

/// The built-in network that is nearest to `layout`.
pub fn built_in_chess_network(layout: Layout) -> Network {
    if layout == Layout::CLASSIC { &ORTHODOX } else { &ESSENCES }.network().clone()
}

/// The built-in network for Towers.
pub fn built_in_towers_network() -> Network {
    sound(include_bytes!("../nets/towers.nnue"))
}

fn sound(built_in: &[u8]) -> Network {
    Network::from_bytes(built_in).expect("the built-in network is sound")
}

fn for_chess(built_in: &[u8]) -> ChessNetwork {
    ChessNetwork::new(sound(built_in)).expect("the built-in network is one for chess")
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
        match &self.chess {
            Some(loaded) => loaded,
            None if ORTHODOX.serves(variant) => &ORTHODOX,
            None => &ESSENCES,
        }
    }

    pub(crate) fn towers(&self) -> TowersNetwork {
        static BUILT_IN: LazyLock<TowersNetwork> = LazyLock::new(|| {
            TowersNetwork::new(&built_in_towers_network()).expect("the network is one for Towers")
        });
        self.towers.clone().unwrap_or_else(|| BUILT_IN.clone())
    }
}
