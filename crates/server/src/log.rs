//! A log that never makes a request wait.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::time::Duration;

/// The lines that may wait for a slow reader. Later ones are dropped.
const BACKLOG: usize = 4096;
/// The characters of a line that are kept, since part of it comes from strangers.
const LONGEST_LINE: usize = 400;
const FLUSH_LIMIT: Duration = Duration::from_secs(1);

/// Hands lines to a thread that writes them, so that a full pipe cannot cost a game.
#[derive(Clone)]
pub(crate) struct Log(SyncSender<String>);

/// The writing thread, which ends when every [`Log`] is dropped.
pub(crate) struct LogWriter(Receiver<()>);

impl Log {
    pub(crate) fn start(mut output: impl Write + Send + 'static) -> io::Result<(Self, LogWriter)> {
        let (sender, lines) = sync_channel::<String>(BACKLOG);
        let (running, ended) = channel();
        std::thread::Builder::new().name("log".into()).spawn(move || {
            for line in lines {
                // There is nowhere to report that the log itself is broken.
                let _ = output.write_all(line.as_bytes()).and_then(|()| output.flush());
            }
            drop(running);
        })?;
        Ok((Self(sender), LogWriter(ended)))
    }

    pub(crate) fn write(&self, text: &str) {
        let printable = |character: char| if character.is_control() { ' ' } else { character };
        let line = text.chars().take(LONGEST_LINE).map(printable).chain(['\n']).collect();
        let _ = self.0.try_send(line);
    }
}

impl LogWriter {
    /// Gives the last lines a moment to be written.
    pub(crate) fn finish(self) {
        let _ = self.0.recv_timeout(FLUSH_LIMIT);
    }
}
