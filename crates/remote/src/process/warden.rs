//! Ending a program and its children when we end, even by `kill -9`.
//!
//! A killed process runs no code, but the system closes its pipes. So a small shell waits on a pipe
//! from us, and kills its own process group when that closes; the program joins that group. Being
//! in another group also keeps the terminal's Ctrl-C from the program, which would look like a crash.

use std::io;
use std::process::{Child, Command};

/// Kills what it watches over when it is dropped, or when this process ends.
pub(super) struct Warden(Option<Child>);

impl Warden {
    /// Watches over the program that `command` is about to start.
    #[cfg(unix)]
    pub(super) fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map_err(|cause| io::Error::other(format!("/bin/sh did not start: {cause}")))?;
        command.process_group(shell.id() as i32);
        Ok(Self(Some(shell)))
    }

    /// Windows has no such groups. There a program learns of our end when its input closes.
    #[cfg(not(unix))]
    #[expect(clippy::unnecessary_wraps)]
    pub(super) fn over(command: &mut Command) -> io::Result<Self> {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        Ok(Self(None))
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        // Waiting closes the shell's input first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}
