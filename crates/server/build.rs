//! Builds the web app's pages with npm, in a copy of their sources under `OUT_DIR`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

const LOCK: &str = "package-lock.json";
const SOURCES: [&str; 6] =
    ["package.json", LOCK, "index.html", "tsconfig.json", "vite.config.ts", "src"];
/// With no retries and a short timeout, a machine that is offline finds out soon.
const INSTALL: &str = "ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund \
                       --no-update-notifier --fetch-retries=0 --fetch-timeout=8000";

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has_pages)");
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_WEB").is_none() {
        return;
    }
    for source in SOURCES {
        println!("cargo::rerun-if-changed=web/{source}");
    }
    let workshop = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("web");
    let Err(error) = build(&workshop) else {
        return println!("cargo::rustc-cfg=has_pages");
    };
    let cause = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    let is_ci = env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()));
    let severity = if is_ci { "error" } else { "warning" };
    println!("cargo::{severity}=the pages of `torre serve` were not built: {cause}");
    println!("cargo::rustc-env=WHY_NO_PAGES={cause}");
    println!("cargo::rerun-if-env-changed=CI");
    println!("cargo::rerun-if-env-changed=PATH");
}

fn build(workshop: &Path) -> io::Result<()> {
    // A source that was deleted must not live on in the copy.
    let _ = fs::remove_dir_all(workshop.join("src"));
    fs::create_dir_all(workshop)?;
    for source in SOURCES {
        copy(&Path::new("web").join(source), &workshop.join(source))?;
    }
    let (lock, installed) = (fs::read(workshop.join(LOCK))?, workshop.join("node_modules/.lock"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(workshop, INSTALL)?;
        fs::write(installed, lock)?;
    }
    npm(workshop, "run build --no-update-notifier")
}

/// Copies contents alone, since a registry's sources may be read-only.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

fn npm(folder: &Path, arguments: &str) -> io::Result<()> {
    const LINES_SHOWN: usize = 6;
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .stdin(Stdio::null())
        .output()
        .map_err(|error| io::Error::other(format!("npm cannot be run: {error}")))?;
    if output.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<_> = complaint.lines().take(LINES_SHOWN).collect();
    Err(io::Error::other(format!("npm failed: {}", lines.join(" "))))
}
