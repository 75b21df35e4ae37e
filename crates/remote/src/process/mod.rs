//! An outside program that is spoken to in lines, and that can neither hang us nor outlive us.

#[cfg(unix)]
mod polled;
#[cfg(any(test, not(unix)))]
mod threaded;
mod warden;

use std::io::{self, Read};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
#[cfg(unix)]
use polled::Pipes;
#[cfg(not(unix))]
use threaded::Pipes;
use warden::Warden;

const CHUNK: usize = 16 << 10;
const LONGEST_LINE: usize = 1 << 20;
/// Several times what a long search with 256 lines prints.
const LONGEST_ANSWER: usize = 16 << 20;
/// How much of the end of standard error is kept, to explain a crash.
const LAST_WORDS: usize = 2 << 10;
/// How long a program that is ending gets to do so by itself.
const FAREWELL: Duration = Duration::from_millis(250);

/// Why a conversation broke down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    /// The deadline passed.
    Late,
    /// The program closed its end.
    Closed,
    /// It wrote more than [`LONGEST_LINE`] or [`LONGEST_ANSWER`].
    Flood,
}

/// A running program. Dropping it kills it, with every process that it started.
pub(crate) struct Process {
    child: Child,
    pipes: Pipes,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    unread: usize,
    /// The bytes received since the last that were sent.
    answered: usize,
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<()>,
    _warden: Warden,
}

impl Process {
    pub(crate) fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let warden = Warden::over(&mut command)?;
        let mut child = command.spawn()?;
        let (Some(input), Some(output), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were asked for as pipes");
        };
        let errors = Arc::<Mutex<Vec<u8>>>::default();
        let kept = Arc::clone(&errors);
        Ok(Self {
            child,
            pipes: Pipes::new(input, output)?,
            buffer: Vec::new(),
            unread: 0,
            answered: 0,
            errors,
            error_reader: thread::Builder::new().spawn(move || keep_tail(stderr, &kept))?,
            _warden: warden,
        })
    }

    /// Sends `text`, which ends in a line feed.
    pub(crate) fn send(&mut self, text: &str, deadline: Instant) -> Result<(), Break> {
        self.answered = 0;
        self.pipes.write(text.as_bytes(), deadline)
    }

    /// The next line, trimmed.
    pub(crate) fn receive(&mut self, deadline: Instant) -> Result<String, Break> {
        let mut searched = self.unread;
        loop {
            if let Some(length) = self.buffer[searched..].iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&self.buffer[self.unread..searched + length]);
                self.unread = searched + length + 1;
                return Ok(line.trim().to_owned());
            }
            self.buffer.drain(..std::mem::take(&mut self.unread));
            searched = self.buffer.len();
            if searched > LONGEST_LINE || self.answered > LONGEST_ANSWER {
                return Err(Break::Flood);
            }
            if Instant::now() >= deadline {
                return Err(Break::Late);
            }
            self.pipes.read(&mut self.buffer, deadline)?;
            self.answered += self.buffer.len() - searched;
        }
    }

    /// Gives the program a moment to end, and says how it did.
    pub(crate) fn await_end(&mut self) -> String {
        let deadline = Instant::now() + FAREWELL;
        let mut status = None;
        while Instant::now() < deadline && !(status.is_some() && self.error_reader.is_finished()) {
            thread::sleep(Duration::from_millis(1));
            status = self.child.try_wait().ok().flatten();
        }
        status.map_or("it closed its pipes".to_owned(), |status| format!("it ended ({status})"))
    }

    /// The last line that the program wrote to standard error.
    pub(crate) fn last_words(&self) -> Option<String> {
        let errors = self.errors.lock();
        String::from_utf8_lossy(&errors).trim().lines().next_back().map(str::to_owned)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reads standard error to its end, so that the program never blocks on it.
fn keep_tail(mut stderr: ChildStderr, tail: &Mutex<Vec<u8>>) {
    let mut chunk = [0; CHUNK];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        let mut tail = tail.lock();
        tail.extend_from_slice(&chunk[..length]);
        let excess = tail.len().saturating_sub(LAST_WORDS);
        tail.drain(..excess);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Both kinds of pipes keep the same promises.
    macro_rules! test_pipes {
        ($kind:ident) => {
            #[test]
            fn $kind() {
                let after = |seconds| Instant::now() + Duration::from_secs_f64(seconds);
                let mut command = Command::new("cat");
                let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
                let mut child = spawned.unwrap();
                let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
                let mut pipes = super::$kind::Pipes::new(input, output).unwrap();

                let mut heard = Vec::new();
                assert_eq!(pipes.read(&mut heard, after(0.01)), Err(Break::Late));
                pipes.write(b"echo\n", after(60.0)).unwrap();
                pipes.read(&mut heard, after(60.0)).unwrap();
                assert_eq!(heard, b"echo\n");

                // Nothing is read now, so the program soon stops reading too.
                let block = vec![0; 1 << 20];
                let refusal = (0..100).find_map(|_| pipes.write(&block, after(0.01)).err());
                assert_eq!(refusal, Some(Break::Late));

                child.kill().unwrap();
                child.wait().unwrap();
                let end = std::iter::repeat_with(|| pipes.read(&mut heard, after(60.0)));
                assert_eq!(end.filter_map(Result::err).next(), Some(Break::Closed));
            }
        };
    }

    test_pipes!(polled);
    test_pipes!(threaded);
}
