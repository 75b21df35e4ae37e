//! Chooses the chess network to build in: the file that `TORRE_EVALFILE` names, or the shipped one.

use std::env;
use std::path::Path;

const VARIABLE: &str = "TORRE_EVALFILE";
/// As seen from `src`, where it is included.
const SHIPPED: &str = "../nets/chess.nnue";

fn main() {
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    let path = env::var(VARIABLE).unwrap_or_default();
    if path.is_empty() {
        println!("cargo::rustc-env=CHESS_NETWORK={SHIPPED}");
    } else if Path::new(&path).is_absolute() && Path::new(&path).is_file() {
        println!("cargo::rustc-env=CHESS_NETWORK={path}");
    } else {
        println!("cargo::error={VARIABLE} must be the absolute path of a network, not '{path}'");
    }
}
