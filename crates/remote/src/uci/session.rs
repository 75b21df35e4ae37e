//! One process of an outside engine, from its greeting to `quit`.

use std::path::Path;
use std::time::{Duration, Instant};

use torre_game::text::quoted;
use torre_game::{Exchange, PlayerError};

use super::options::OptionList;
use crate::process::{Break, Process};
use crate::{Log, PlayerSpec, RemoteError, Timeouts};

/// The wait for `uciok` and `readyok`, unless the reply limit is longer.
const READY_LIMIT: Duration = Duration::from_secs(10);
/// The most characters of a line that are kept for the record.
const LONGEST_REPLY: usize = 500;

pub(super) struct Session {
    process: Process,
    log: Log,
    pub(super) name: Option<String>,
    pub(super) options: OptionList,
    /// The commands last sent and the line last received.
    pub(super) exchange: Exchange,
    queued: String,
    ready_limit: Duration,
    /// The `MultiPV` of the player string, below which no request takes it.
    least_lines: usize,
    is_trusted_to_quit: bool,
}

impl Session {
    pub(super) fn start(
        spec: &PlayerSpec,
        timeouts: Timeouts,
        piece_file: Option<&Path>,
    ) -> Result<Self, RemoteError> {
        let words = command_line(spec)?;
        let process = Process::start(&words[0], &words[1..]).map_err(|cause| {
            spec.unavailable(format!("cannot start {}: {cause}", quoted(&words[0])))
        })?;
        let mut session = Self {
            process,
            log: spec.log.clone(),
            name: None,
            options: OptionList::default(),
            exchange: Exchange::default(),
            queued: String::new(),
            ready_limit: READY_LIMIT.max(timeouts.reply_limit.unwrap_or_default()),
            least_lines: 1,
            is_trusted_to_quit: false,
        };
        session.greet().map_err(|fault| spec.misbehaved(fault))?;
        session.configure(spec, piece_file)?;
        if let Some(complaint) = session.synchronise().map_err(|fault| spec.misbehaved(fault))? {
            return Err(spec.refusal(complaint));
        }
        session.is_trusted_to_quit = true;
        Ok(session)
    }

    fn greet(&mut self) -> Result<(), PlayerError> {
        let (mut name, mut options) = (None, OptionList::default());
        self.ask("uci", "uciok", |line| {
            if let Some(given) = line.strip_prefix("id name ") {
                name = Some(given.trim().chars().take(LONGEST_REPLY).collect());
            }
            options.read(line);
        })?;
        (self.name, self.options) = (name, options);
        Ok(())
    }

    fn configure(
        &mut self,
        spec: &PlayerSpec,
        piece_file: Option<&Path>,
    ) -> Result<(), RemoteError> {
        // Engines differ in these defaults, which would give some an edge that is not in their play.
        let threads = spec.threads.to_string();
        let level_field = [("Threads", &*threads), ("OwnBook", "false"), ("Ponder", "false")];
        for (name, value) in level_field.into_iter().filter(|(name, _)| !spec.sets(name)) {
            match self.options.check(name, value) {
                Ok(()) => self.set(name, value),
                Err(cause) if name == "Threads" && value != "1" => return Err(spec.refusal(cause)),
                Err(_) => {}
            }
        }
        for (name, value) in spec.options() {
            self.options.check(name, value).map_err(|cause| spec.refusal(cause))?;
            self.set(name, value);
        }
        if let Some(path) = piece_file.filter(|_| !spec.sets("UCI_Variant")) {
            let path = path.to_string_lossy();
            self.options.check("PieceFile", &path).map_err(|cause| spec.unavailable(cause))?;
            self.set("PieceFile", &path);
        }
        let lines = self.options.value("MultiPV").and_then(|value| value.parse().ok());
        self.least_lines = lines.unwrap_or(1);
        Ok(())
    }

    /// Queues the command that sets a listed option.
    pub(super) fn set(&mut self, name: &str, value: &str) {
        if let Some(command) = self.options.command(name, value) {
            self.queue(&command);
        }
    }

    pub(super) fn ask_for_lines(&mut self, lines: usize) {
        let lines = lines.max(self.least_lines).to_string();
        if self.options.value("MultiPV").is_some_and(|present| present != lines) {
            self.set("MultiPV", &lines);
        }
    }

    /// Adds a command to those that the next [`Session::send`] writes in one piece.
    pub(super) fn queue(&mut self, command: &str) {
        self.queued.extend([command, "\n"]);
    }

    pub(super) fn send(&mut self, deadline: Instant) -> Result<(), PlayerError> {
        let request = std::mem::take(&mut self.queued);
        let sent = self.interject(&request, deadline);
        self.exchange = Exchange { request, ..Exchange::default() };
        sent
    }

    /// Sends `text` without starting a new exchange.
    pub(super) fn interject(&mut self, text: &str, deadline: Instant) -> Result<(), PlayerError> {
        self.log.sent(text);
        self.process.send(text, deadline).map_err(|cause| self.fault(cause))
    }

    /// The next line, unless the deadline comes first.
    pub(super) fn receive(&mut self, deadline: Instant) -> Result<Option<String>, PlayerError> {
        match self.process.receive(deadline) {
            Ok(line) => {
                self.log.heard(&line);
                self.exchange.reply.clear();
                self.exchange.reply += &line[..line.floor_char_boundary(LONGEST_REPLY)];
                Ok(Some(line))
            }
            Err(Break::Late) => Ok(None),
            Err(cause) => Err(self.fault(cause)),
        }
    }

    /// Sends what is queued and waits until the engine has acted on it. Gives the first error
    /// that it reports on the way.
    pub(super) fn synchronise(&mut self) -> Result<Option<String>, PlayerError> {
        let mut complaint = None;
        self.ask("isready", "readyok", |line| {
            if let Some(error) = line.strip_prefix("info string error:") {
                complaint.get_or_insert_with(|| error.trim().replace(char::is_control, " "));
            }
        })?;
        Ok(complaint)
    }

    fn ask(
        &mut self,
        command: &str,
        answer: &str,
        mut overhear: impl FnMut(&str),
    ) -> Result<(), PlayerError> {
        let deadline = Instant::now() + self.ready_limit;
        self.queue(command);
        self.send(deadline)?;
        while let Some(line) = self.receive(deadline)? {
            if line == answer {
                return Ok(());
            }
            overhear(&line);
        }
        let seconds = self.ready_limit.as_secs_f64();
        Err(PlayerError::Silent(format!("no {answer} within {seconds} s of {command}")))
    }

    fn fault(&mut self, cause: Break) -> PlayerError {
        match cause {
            Break::Late => PlayerError::Silent("it stopped reading its input".to_owned()),
            Break::Flood => PlayerError::Flooded("megabytes came without an answer".to_owned()),
            Break::Closed => {
                let end = self.process.await_end();
                let words =
                    self.process.last_words().map(|words| format!(" after {}", quoted(&words)));
                PlayerError::Crashed(end + &words.unwrap_or_default())
            }
        }
    }

    /// Ends the process without asking it to.
    pub(super) fn kill(mut self) {
        self.is_trusted_to_quit = false;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.is_trusted_to_quit && self.interject("quit\n", Instant::now()).is_ok() {
            self.process.await_end();
        }
    }
}

/// The program and its arguments. A path that exists needs no quotes, whatever it contains.
///
/// # Errors
/// If there is no command, or its quotes do not match.
pub fn command_line(spec: &PlayerSpec) -> Result<Vec<String>, RemoteError> {
    let command = spec.kind().strip_prefix("uci:").unwrap_or(spec.kind()).trim();
    let is_local = Path::new(command).is_file();
    let mut words = if is_local {
        vec![command.to_owned()]
    } else {
        // On Windows a backslash separates folders and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        shell_words::split(&command).map_err(|cause| spec.refusal(cause))?
    };
    let program = words.first_mut().ok_or_else(|| spec.refusal("uci: needs a command"))?;
    // The shell expands no tilde after `uci:`, though users expect it to.
    if let (Some(rest), Some(home)) = (program.strip_prefix("~/"), std::env::home_dir()) {
        *program = home.join(rest).to_string_lossy().into_owned();
    }
    Ok(words)
}
