//! Whole matches, through the library. One program holds them all, to save linking.

mod common;
mod folders;
mod games;
#[cfg(unix)]
mod outsiders;
