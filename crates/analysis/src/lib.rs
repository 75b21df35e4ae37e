//! Learning from games and positions: review, analysis and test suites.
//!
//! A [`Reviewer`] turns a [`Record`](torre_game::Record) of any [`Reviewable`] game into a [`Review`], which
//! serialises as JSON and gives a summary, a graph and an annotated record. [`Habits`] gathers
//! one player's reviews into a [`Report`], and a mistake can become a [`Puzzle`]. [`analyse`] finds the
//! best lines of a position, and a [`Problem`] checks them against a suite's answer.
//!
//! ```
//! use torre_analysis::{DEFAULT_NODES, Judgement, Reviewer};
//! use torre_chess::PgnReader;
//! use torre_engine::Options;
//! use torre_game::{Limits, Signals};
//! use torre_messages::Language;
//!
//! let game = PgnReader::new("1. f3 e5 2. g4 Qh4#".as_bytes()).next().unwrap()?;
//! let reviewer = Reviewer::new(Options::default(), Limits::nodes(DEFAULT_NODES), None)?;
//! let review = reviewer.review(&game, &Signals::default(), &|| {})?;
//! assert_eq!(review.moves[2].judgement, Some(Judgement::Blunder));
//! assert!(review.summary(Language::ENGLISH).contains("allows mate in 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod accuracy;
mod annotation;
mod chess;
mod decline;
mod difficulty;
mod error;
mod examiner;
mod findings;
mod graph;
mod habits;
mod json;
mod judgement;
mod lines;
mod motif;
mod opening;
mod position;
mod puzzle;
mod replay;
mod review;
mod reviewable;
mod reviewer;
mod suite;
mod summary;
mod towers;

pub use annotation::signs_of_review;
pub use difficulty::Difficulty;
pub use error::AnalysisError;
pub use findings::{Findings, StoredPuzzle};
pub use graph::{is_graph, is_trend};
pub use habits::{Group, Habit, Habits, Place, Report, Thrown, TrendPoint, side_of};
pub use judgement::Judgement;
pub use motif::{Explanation, Motif};
pub use opening::Opening;
pub use position::{Analysis, AnalysisLine, analyse};
pub use puzzle::{PUZZLE_MARK, Puzzle, Solver};
pub use review::{Review, ReviewedMove};
pub use reviewable::{Phase, Reviewable};
pub use reviewer::{DEFAULT_NODES, Reviewer};
pub use suite::{Answer, Attempt, Effort, Problem, ProblemError};
