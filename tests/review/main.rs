//! `torre review` and `torre analyse` as a user runs them.

mod analyse;
mod games;
mod player;
mod workspace;
