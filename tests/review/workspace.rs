//! A folder to run Torre in, and what a run left.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// The hand-written evaluation, whose opinions do not change with each new network.
pub(crate) const QUICK: &str = "--nodes 3000 --option AI=Basic --option Hash=1";
pub(crate) const FOOLS_MATE: &str =
    "[White \"Zoé\"]\n[Black \"Rui\"]\n[Result \"0-1\"]\n\n1. f3 {own} (1. c4) e5 2. g4 Qh4# 0-1\n";

/// A working folder.
pub(crate) struct Workspace(pub(crate) TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) output: String,
    pub(crate) errors: String,
}

impl Workspace {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Starts a review of standard input, and leaves it waiting for more games after the first.
    pub(crate) fn start(&self, options: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_torre"));
        command.args(format!("review - --threads 1 {options} {QUICK}").split(' '));
        command.current_dir(self.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(FOOLS_MATE.repeat(3).as_bytes()).unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        child
    }

    /// A folder with `a.pgn`, and its review in `out.pgn`.
    pub(crate) fn reviewed() -> (Self, String) {
        let workspace = Self::new().with("a.pgn", "1. e4 *\n\n1. d4 *");
        workspace.run("review a.pgn --pgn out.pgn").succeeded();
        let review = workspace.read("out.pgn");
        (workspace, review)
    }

    /// Runs `torre` with these words, in which `_` stands for a space.
    pub(crate) fn pipe(&self, input: impl AsRef<[u8]>, words: &str) -> Run {
        let mut command = cargo_bin_cmd!("torre");
        command.args(words.split(' ').map(|word| word.replace('_', " ")));
        command.current_dir(self.0.path()).env("LC_ALL", "C").write_stdin(input.as_ref());
        let output = command.env("XDG_CACHE_HOME", self.0.path().join("cache")).output().unwrap();
        let [output_text, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), output: output_text, errors }
    }

    pub(crate) fn run(&self, words: &str) -> Run {
        self.pipe("", &format!("{words} {QUICK}"))
    }
}

impl Run {
    pub(crate) fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{self:?}");
        self
    }

    pub(crate) fn json(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, parts: &[&str]) {
    let flowing = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(flowing.contains(part), "no {part:?} in {text}");
    }
}

pub(crate) fn each(objects: &[Value], pointer: &str) -> Value {
    objects.iter().map(|object| object.pointer(pointer).cloned().unwrap_or_default()).collect()
}
