//! A record of what outside players are sent and what they say.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Instant;

use crate::conceal;

/// One speaker's handle on a shared log. Until the log is opened it keeps nothing.
///
/// A line has the seconds since the opening, the thread's name, the speaker and the text.
#[derive(Clone, Debug, Default)]
pub struct Log {
    file: Arc<OnceLock<(File, Instant)>>,
    speaker: String,
}

impl Log {
    /// Starts to add to the file at `path`, for every handle. Only the first call counts.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn open(&self, path: &Path) -> io::Result<()> {
        let file = File::options().create(true).append(true).open(path)?;
        self.file.get_or_init(|| (file, Instant::now()));
        Ok(())
    }

    /// Another handle on the same log.
    pub fn of(&self, speaker: impl Into<String>) -> Self {
        Self { file: Arc::clone(&self.file), speaker: speaker.into() }
    }

    /// Adds a remark, such as that a game starts.
    pub fn note(&self, text: &str) {
        self.add('#', text);
    }

    pub(crate) fn sent(&self, text: &str) {
        self.add('<', text);
    }

    pub(crate) fn heard(&self, text: &str) {
        self.add('>', text);
    }

    fn add(&self, mark: char, text: &str) {
        let Some((file, opened)) = self.file.get() else { return };
        let (seconds, thread) = (opened.elapsed().as_secs_f64(), thread::current());
        let source = format!("{} {}", thread.name().unwrap_or_default(), self.speaker);
        for line in conceal(text).lines() {
            let line = line.replace(char::is_control, " ");
            let entry = format!("{seconds:.3} {} {mark} {line}\n", source.trim());
            // One write keeps a line whole among threads. No game is forfeited for a full disk.
            let _ = (&*file).write_all(entry.as_bytes());
        }
    }
}

/// Where a player's words are kept does not change which player it is.
impl PartialEq for Log {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Log {}
