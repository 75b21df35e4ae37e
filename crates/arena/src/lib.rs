//! Matches between players: who is stronger, by how much, and how sure we are.
//!
//! A [`Plan`] says who plays and under what limits, and a [`Discipline`] says what they play.
//! A [`Match`] runs the two and gives a [`Summary`]. [`MatchFolder`] reads what it wrote.
//! Machines can each play a [`Shard`], and [`merge_matches`] joins those.
//! A [`Tune`] moves a player's numeric options towards the values that win.
//! A [`Workshop`] measures what pieces are worth, and whether armies are fair.
//!
//! ```
//! use torre_arena::{Chess, Match, Plan};
//! use torre_game::Signals;
//!
//! let mut plan = Plan::new(vec!["basic,depth=2".parse()?, "random".parse()?]);
//! plan.games = 4;
//! let summary = Match::new(Chess::default(), plan)?.run(&Signals::default(), &mut |_, _| {})?;
//! assert!(summary.estimate.elo > 0.0);
//! println!("{summary}");
//! # Ok::<(), torre_arena::ArenaError>(())
//! ```
#![forbid(unsafe_code)]

mod adjudication;
mod boards;
mod chart;
mod chess;
mod contents;
mod discipline;
mod entrant;
mod error;
mod evidence;
mod folder;
mod manifest;
mod node_limit;
mod openings;
mod plan;
mod plot;
mod referee;
mod run;
mod schedule;
mod scoreboard;
mod shard;
mod spsa;
mod stats;
mod summary;
mod table;
mod usual;
mod worker;
mod workshop;

pub use adjudication::{DrawRule, ResignRule};
pub use chess::Chess;
pub use discipline::Discipline;
pub use entrant::Entrant;
pub use error::ArenaError;
pub use folder::{GameEntry, Games, MatchFolder, MatchIndex, Selection, merge_matches};
pub use manifest::{Manifest, Participant};
pub use node_limit::NodeUse;
pub use openings::Openings;
pub use plan::Plan;
pub use run::{Match, Observer};
pub use schedule::Format;
pub use scoreboard::{Results, Scoreboard};
pub use shard::Shard;
pub use spsa::{Parameter, Tune, TuneState, Wanted};
pub use stats::{EloModel, Estimate, Hypothesis, Pentanomial, Sprt, Sweep};
pub use summary::{SprtState, Standing, Summary};
pub use usual::{Towers, Usual};
pub use workshop::{Balance, Findings, Interval, PieceValue, Workshop};
