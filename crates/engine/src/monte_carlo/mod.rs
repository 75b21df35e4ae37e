//! Players that judge a move by the random games that follow it.
//!
//! A game supplies its [`playout::Playouts`]. The [`FlatPlayer`] gives every move the same number
//! of them, and the [`TreePlayer`] spends them where good play leads.

mod chess;
mod flat;
mod played_out;
mod playout;
mod towers;
mod tree;

pub(crate) use self::flat::FlatPlayer;
pub use self::played_out::PlayedOut;
pub(crate) use self::tree::TreePlayer;
