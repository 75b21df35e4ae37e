//! Finds the commit and the features that `torre --version` names, and sizes the stack.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// `git archive`, and so a zip from GitHub, puts the commit here.
const ARCHIVED: &str = "$Format:%H$";
const SHOWN_DIGITS: usize = 10;
const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let archived = || (!ARCHIVED.starts_with('$')).then(|| ARCHIVED.to_owned());
    let commit = packaged().or_else(archived).or_else(checked_out);
    let commit = commit.as_deref().and_then(|commit| commit.get(..SHOWN_DIGITS));
    println!("cargo::rustc-env=TORRE_COMMIT={}", commit.unwrap_or("unknown"));

    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let features = features.split(',').filter(|name| !["", "default"].contains(name));
    let features = features.collect::<Vec<_>>().join(" ");
    let features = if features.is_empty() { "none" } else { &features };
    println!("cargo::rustc-env=TORRE_FEATURES={features}");

    // Commands search on the main thread, which Windows would give only 1 MiB.
    if env::var("CARGO_CFG_WINDOWS").is_ok() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
}

/// The commit that `cargo package` recorded.
fn packaged() -> Option<String> {
    let record = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(record.split_once("\"sha1\"")?.1.split('"').nth(1)?.to_owned())
}

/// The commit of this folder's own repository, and never of one around it.
fn checked_out() -> Option<String> {
    if !Path::new(".git").exists() {
        return None;
    }
    for name in ["HEAD", "logs/HEAD"] {
        if let Some(path) = git(&["rev-parse", "--git-path", name])
            && Path::new(&path).exists()
        {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    git(&["rev-parse", "HEAD"])
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
