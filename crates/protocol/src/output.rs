//! Writing lines, with one system call for all that an event causes.

use std::fmt::{self, Write as _};
use std::io::{self, ErrorKind, Write};

use crate::Error;

/// Adds a line to an [`Output`], formatted as by `format!`.
macro_rules! say {
    ($output:expr, $($format:tt)+) => {
        $output.line(format_args!($($format)+))
    };
}
pub(crate) use say;

/// Text on its way out. Only [`Output::flush`] can fail, so the code that talks handles no errors.
pub(crate) struct Output<'a> {
    sink: &'a mut dyn Write,
    pending: String,
}

impl<'a> Output<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, pending: String::new() }
    }

    pub(crate) fn line(&mut self, line: impl fmt::Display) {
        let _ = writeln!(self.pending, "{line}");
    }

    pub(crate) fn part_of_line(&mut self, text: impl fmt::Display) {
        let _ = write!(self.pending, "{text}");
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        if !self.pending.is_empty() {
            self.sink.write_all(self.pending.as_bytes())?;
            self.pending.clear();
            self.sink.flush()?;
        }
        Ok(())
    }
}

/// `text` with nothing in it that could end the line and pass the rest off as another message.
pub(crate) fn one_line(text: impl fmt::Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

/// A closed output means that the other side has left, which is no failure.
pub(crate) fn ignore_closing<T: Default>(result: io::Result<T>) -> Result<T, Error> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(T::default()),
        result => Ok(result?),
    }
}
