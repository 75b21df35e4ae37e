//! Torre.
fn main() {}
