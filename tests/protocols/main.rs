//! The `torre` program, talked to as interfaces and people talk to it.

mod cases;
mod console;
mod malakh;
mod process;
mod uci;
mod xboard;
