//! A running `torre` to send lines to and read lines from.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub(crate) const TORRE: &str = env!("CARGO_BIN_EXE_torre");
/// Only turns a hang into a failure. No test comes near it.
const PATIENCE: Duration = Duration::from_mins(2);

pub(crate) struct Process {
    child: Child,
    lines: Receiver<String>,
    /// Every line read so far.
    pub(crate) seen: Vec<String>,
}

impl Process {
    pub(crate) fn torre(arguments: &[&str]) -> Self {
        Self::start(command(TORRE).args(arguments))
    }

    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines, seen: Vec::new() }
    }

    #[cfg(unix)]
    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends `text` and a line feed, in one write.
    pub(crate) fn send(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    fn next_line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "silent after {:#?}", self.seen);
        self.seen.extend(line.clone());
        line.ok()
    }

    /// The lines up to and with the next one that starts with `start`.
    pub(crate) fn read_to(&mut self, start: &str) -> Vec<String> {
        let first = self.seen.len();
        while let Some(line) = self.next_line() {
            if line.starts_with(start) {
                return self.seen[first..].to_vec();
            }
        }
        panic!("ended with no {start:?} in {:#?}", self.seen);
    }

    /// What follows `start` in the next line that has it.
    pub(crate) fn expect(&mut self, start: &str) -> String {
        self.read_to(start).pop().unwrap()[start.len()..].trim().to_owned()
    }

    /// Waits for a successful exit, and returns every line.
    pub(crate) fn wait(&mut self) -> Vec<String> {
        while self.next_line().is_some() {}
        assert!(self.child.wait().unwrap().success(), "failed after {:#?}", self.seen);
        self.seen.clone()
    }

    /// Ends the input, and then waits.
    pub(crate) fn finish(&mut self) -> Vec<String> {
        self.child.stdin = None;
        self.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// `program` with pipes for its input and output.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// All that `torre` says to a script.
pub(crate) fn transcript(arguments: &[&str], script: impl AsRef<[u8]>) -> Vec<String> {
    Process::torre(arguments).send(script).finish()
}

/// What follows `start` in each line that has it.
pub(crate) fn after<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(start)).map(str::trim).collect()
}

/// The first word after `start` in each line that has it.
pub(crate) fn words_after<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    after(lines, start).into_iter().filter_map(|rest| rest.split(' ').next()).collect()
}
