//! Pipes with deadlines, by `poll`: no thread stands between the program and the game.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::{Break, CHUNK};

pub(super) struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
    chunk: Vec<u8>,
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        Ok(Self { input, output, chunk: vec![0; CHUNK] })
    }

    pub(super) fn write(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), Break> {
        while !bytes.is_empty() {
            match self.input.write(bytes) {
                Ok(length) => bytes = &bytes[length..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait(&self.input, PollFlags::OUT, deadline)?;
                }
                Err(_) => return Err(Break::Closed),
            }
        }
        Ok(())
    }

    /// Adds at least one byte to `buffer`.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>, deadline: Instant) -> Result<(), Break> {
        wait(&self.output, PollFlags::IN, deadline)?;
        let Ok(length @ 1..) = self.output.read(&mut self.chunk) else { return Err(Break::Closed) };
        buffer.extend_from_slice(&self.chunk[..length]);
        Ok(())
    }
}

fn wait(pipe: &impl AsFd, event: PollFlags, deadline: Instant) -> Result<(), Break> {
    loop {
        let timeout = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok();
        match poll(&mut [PollFd::new(pipe, event)], timeout.as_ref()) {
            Ok(0) => return Err(Break::Late),
            Ok(_) => return Ok(()),
            Err(Errno::INTR) => {}
            Err(_) => return Err(Break::Closed),
        }
    }
}
