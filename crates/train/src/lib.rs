//! Making data and learning from it, on the CPU.
//!
//! A [`Generation`] has a teacher play itself and stores its games. A [`Fitting`] trains a network
//! on them, and a [`Tuning`] the hand-written chess evaluation. A [`Learning`] runs whole
//! generations of the two. A game takes part by being [`Recordable`] and by having an [`Encoder`].
//!
//! ```
//! use torre_arena::Chess;
//! use torre_game::{Limits, Signals};
//! use torre_train::{ChessEncoder, Fitting, Generation, Source};
//!
//! let (folder, signals) = (tempfile::tempdir()?, Signals::default());
//! let mut generation = Generation::new("basic,Hash=1".parse()?, Limits::depth(1), folder.path().join("games"));
//! generation.games = Some(20);
//! generation.run(&Chess::default(), &signals, &mut |_| {})?;
//!
//! let mut fitting = Fitting::new(vec![Source::new(generation.out)], folder.path().join("toy.nnue"));
//! fitting.recipe.hidden = Some(32);
//! fitting.recipe.objective.validation = 0.3;
//! let fitted = fitting.run(&ChessEncoder::serving(&fitting.sources)?, &signals, &mut |_| {})?;
//! assert!(fitted.is_finished && fitting.out.exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod chess;
mod corpus;
mod data;
mod encoder;
mod error;
mod fit;
mod generate;
mod import;
mod learn;
mod output;
mod rated;
mod threads;
mod towers;

pub use chess::{ChessEncoder, Tuned, Tuning, export_for_bullet};
pub use corpus::{Objective, Source};
pub use data::{Recordable, Samples, merge_data};
pub use encoder::{Encoder, Encoding, Lineage, Tie};
pub use error::TrainError;
pub use fit::{Decay, Fitted, Fitting, Progress, Recipe, Round};
pub use generate::{Generation, Harvest, Labeller, SampledPlayer, Scout};
pub use import::{Import, Imported};
pub use learn::{Candidate, Learned, Learning, Stage};
pub use rated::{Agreement, GameCounts, RatedFitted, RatedFitting, RatedProgress};
pub use towers::TowersEncoder;
