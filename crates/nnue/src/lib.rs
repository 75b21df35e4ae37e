//! Small networks that are updated move by move. This crate knows no game.
//!
//! Each side sees a position as a few active inputs. The [`InputLayer`] sums their rows into that
//! side's accumulator, and a move changes only two or three of them. A head of the [`Network`]
//! clips both accumulators to 0..=1, and either squares them and weighs them into a score, or is a
//! [`Stack`] of small layers. Integers cannot overflow and floats are summed in one order, so every
//! copy of the [`Kernels`] gives the same score.
//!
//! ```
//! use torre_cpu::Baseline;
//! use torre_nnue::{Network, Weights};
//!
//! let mut weights = Weights::zero(2, 32, 1);
//! weights.row_mut(1)[0] = 1.0; // Input 1 turns on the first hidden unit,
//! weights.head_mut(0)[0] = 100.0; // which is worth 100 to the side to move.
//! let network = Network::from_bytes(&Network::quantise("toy", &weights)?.to_bytes())?;
//!
//! let layer = network.input_layer();
//! let (theirs, mut ours) = (layer.bias(), layer.bias().to_vec());
//! layer.update(Baseline, theirs, &mut ours, [1], []);
//! assert_eq!(network.output(Baseline, &ours, theirs, 0), 100);
//! # Ok::<(), torre_nnue::NetworkError>(())
//! ```

mod error;
mod file;
mod input_layer;
mod kernels;
mod linear;
mod network;
mod shape;
mod stack;
mod strip;
mod weights;

pub use error::NetworkError;
pub use input_layer::{InputLayer, RowMut};
pub use kernels::{Block, Floats, KernelTask, Kernels, dispatch};
pub use network::Network;
pub use shape::{Precision, Shape};
pub use stack::{Activations, Stack};
pub use strip::{Strip, Sums};
pub use weights::Weights;

/// The value of a hidden unit that is fully on.
pub const ONE: i16 = 255;
/// The most inputs that may be active for one side.
pub const MOST_ACTIVE: usize = 64;
/// The most hidden units. With more, a head could overflow the lanes that sum it.
pub const MOST_HIDDEN: usize = 2048;
