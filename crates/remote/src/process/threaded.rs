//! Pipes with deadlines where there is no `poll`: a thread blocks on each in our place.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Instant;

use super::{Break, CHUNK};

/// How many writes or reads may be under way.
const QUEUE: usize = 16;

pub(super) struct Pipes {
    input: SyncSender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub(super) fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Self> {
        let (input, to_write) = sync_channel::<Vec<u8>>(QUEUE);
        let (read, output) = sync_channel(QUEUE);
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; CHUNK];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && read.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input, output })
    }

    /// Never waits: a program that is a whole queue behind has stopped reading.
    pub(super) fn write(&mut self, bytes: &[u8], _: Instant) -> Result<(), Break> {
        self.input.try_send(bytes.to_vec()).map_err(|error| match error {
            TrySendError::Full(_) => Break::Late,
            TrySendError::Disconnected(_) => Break::Closed,
        })
    }

    /// Adds at least one byte to `buffer`.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>, deadline: Instant) -> Result<(), Break> {
        let chunk = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        buffer.extend(chunk.map_err(|error| match error {
            RecvTimeoutError::Timeout => Break::Late,
            RecvTimeoutError::Disconnected => Break::Closed,
        })?);
        Ok(())
    }
}
