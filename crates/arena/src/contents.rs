//! What a player is made of, by content: a path can hold another file tomorrow.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ring::digest::{Context, SHA256};
use torre_games::Facts;
use torre_remote::PlayerSpec;

use crate::ArenaError;

/// The files that are read already, since players share their program.
pub(crate) type Digests = BTreeMap<PathBuf, String>;

/// The files that decide how a player plays, each with its role.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts(Vec<Part>);

#[derive(Clone, Debug)]
struct Part {
    role: String,
    path: PathBuf,
    /// Its size and time when it was found.
    stamp: Stamp,
}

type Stamp = (u64, Option<SystemTime>);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some((metadata.len(), metadata.modified().ok()))
}

impl Parts {
    /// This program, and the files that the options of `spec` name.
    pub(crate) fn built_in(spec: &PlayerSpec) -> Self {
        Self::new(std::env::current_exe().ok(), spec)
    }

    /// The program of `command`, its script, and the files that its flags and `spec`'s options name.
    pub(crate) fn outside(command: &[String], spec: &PlayerSpec) -> Self {
        let mut parts = Self::new(which::which(&command[0]).ok(), spec);
        for (place, [before, word]) in command.array_windows().enumerate() {
            let (flag, path) = match word.split_once('=') {
                Some((flag, path)) if flag.starts_with('-') => (flag, path),
                _ if before.starts_with('-') => (before.as_str(), word.as_str()),
                _ if place == 0 => ("", word.as_str()),
                _ => continue,
            };
            if !is_log(flag) {
                parts.add(format!("file {path}"), path.into());
            }
        }
        parts
    }

    fn new(program: Option<PathBuf>, spec: &PlayerSpec) -> Self {
        let mut parts = Self::default();
        // Shards may run on several platforms, whose builds cannot be compared.
        if let Some(path) = program {
            parts.add(format!("program for {ARCH}-{OS}"), path);
        }
        for (name, value) in spec.options().iter().filter(|(name, _)| !is_log(name)) {
            parts.add(name.clone(), value.into());
        }
        parts
    }

    fn add(&mut self, role: String, path: PathBuf) {
        self.0.extend(stamp(&path).map(|stamp| Part { role, path, stamp }));
    }

    /// Without the files that have changed since they were found, which the player must have written.
    pub(crate) fn unwritten(mut self) -> Self {
        self.0.retain(|part| stamp(&part.path) == Some(part.stamp));
        self
    }

    /// The SHA-256 of each file, by its role.
    pub(crate) fn digests(&self, known: &mut Digests) -> Result<Facts, ArenaError> {
        let mut facts = Facts::new();
        for part in &self.0 {
            let digest = known.get(&part.path).cloned().map_or_else(|| part.digest(), Ok)?;
            known.insert(part.path.clone(), digest.clone());
            facts.insert(part.role.clone(), digest);
        }
        Ok(facts)
    }

    /// The first file that no longer has the digest that is `recorded` for it.
    pub(crate) fn first_changed(&self, recorded: &Facts) -> Option<&Path> {
        let is_changed = |part: &&Part| {
            recorded.get(&part.role).is_some_and(|digest| {
                stamp(&part.path) != Some(part.stamp) && part.digest().as_ref() != Ok(digest)
            })
        };
        self.0.iter().find(is_changed).map(|part| part.path.as_path())
    }
}

/// Whether an option or a flag names a file that the player writes as it plays.
fn is_log(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("log") || name.contains("debug")
}

impl Part {
    fn digest(&self) -> Result<String, ArenaError> {
        File::open(&self.path).and_then(sha256).map_err(ArenaError::at(&self.path))
    }
}

fn sha256(mut file: File) -> io::Result<String> {
    let (mut context, mut chunk) = (Context::new(&SHA256), vec![0; 1 << 16]);
    while let length @ 1.. = file.read(&mut chunk)? {
        context.update(&chunk[..length]);
    }
    Ok(context.finish().as_ref().iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    }))
}
