//! Learning from games and positions: review, analysis and test suites.
//!
//! A [`Reviewer`] turns a [`Transcript`] of any [`Reviewable`] game into a [`Review`], which
//! serialises as JSON and gives a summary, a graph and annotated PGN. [`analyse`] finds the best
//! lines of a position, and a [`Problem`] checks them against a suite's answer.
//!
//! ```
//! use torre_analysis::{DEFAULT_NODES, Judgement, Language, Reviewer, Transcript};
//! use torre_chess::PgnReader;
//! use torre_engine::Options;
//! use torre_game::{Limits, Signals};
//!
//! let game = PgnReader::new("1. f3 e5 2. g4 Qh4#".as_bytes()).next().unwrap()?;
//! let reviewer = Reviewer::new(Options::default(), Limits::nodes(DEFAULT_NODES), None)?;
//! let review = reviewer.review(&Transcript::from(&game), &Signals::default(), &|| {})?;
//! assert_eq!(review.moves[2].judgement, Some(Judgement::Blunder));
//! assert!(review.summary(Language::English).contains("allows mate in 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod annotation;
mod chess;
mod decline;
mod error;
mod graph;
mod json;
mod judgement;
mod language;
mod position;
mod replay;
mod review;
mod reviewable;
mod reviewer;
mod suite;
mod summary;
mod towers;

pub use annotation::signs_of_review;
pub use error::AnalysisError;
pub use graph::is_graph;
pub use judgement::Judgement;
pub use language::{Language, Phrase};
pub use position::{Analysis, Variation, analyse};
pub use review::{Review, ReviewedMove, Transcript};
pub use reviewable::Reviewable;
pub use reviewer::{DEFAULT_NODES, Reviewer};
pub use suite::{Attempt, Effort, Problem};
