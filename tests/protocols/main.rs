//! The `torre` program, talked to as interfaces and people talk to it.

mod cases;
mod console;
mod console_games;
mod malakh;
mod process;
mod rated;
mod uci;
mod xboard;
