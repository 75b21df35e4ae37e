//! The keyboard: lines with editing, history and completion, and Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};
use signal_hook::consts::SIGINT;

use super::command::Command;
use crate::input;

pub(super) enum Typed {
    Line(String),
    TooLong,
    Interrupt,
    End,
}

/// Standard input, through a line editor if a person is typing.
pub(super) struct Keyboard(Option<Editor<Completions, DefaultHistory>>);

impl Keyboard {
    pub(super) fn new(is_interactive: bool) -> Self {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        // Pasted lines are then taken one at a time, as if they had been typed.
        let config = config.bracketed_paste(false).build();
        Self(is_interactive.then(|| Editor::with_config(config).ok()).flatten())
    }

    /// Waits for a line. `words` gives what Tab can complete.
    pub(super) fn read(&mut self, prompt: &str, words: impl FnOnce() -> Vec<String>) -> Typed {
        let Some(editor) = &mut self.0 else {
            return match input::read_line(&mut io::stdin().lock()) {
                Some(line) if line.is_cut => Typed::TooLong,
                Some(line) => Typed::Line(line.text),
                None => Typed::End,
            };
        };
        editor.set_helper(Some(Completions(words())));
        match editor.readline(prompt) {
            Ok(line) => Typed::Line(line),
            Err(ReadlineError::Interrupted) => Typed::Interrupt,
            // A key that is not UTF-8 spoils its line, and must not end the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Typed::Line(char::REPLACEMENT_CHARACTER.into())
            }
            Err(_) => Typed::End,
        }
    }
}

struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let with_argument = format!("{} _", &line[..start]);
        if let Ok(Command::Save(_) | Command::Load(_)) = Command::parse(&with_argument) {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        let fitting = self.0.iter().filter(|word| word.starts_with(&line[start..cursor]));
        let pair = |word: &String| Pair { display: word.clone(), replacement: word.clone() };
        Ok((start, fitting.map(pair).collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}

/// Ctrl-C. It is caught during a search, and at other times ends the program as usual.
pub(super) struct Interrupts {
    is_idle: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
}

impl Interrupts {
    pub(super) fn install() -> io::Result<Self> {
        let (is_idle, has_come) = (Arc::new(AtomicBool::new(true)), Arc::default());
        signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&is_idle))?;
        signal_hook::flag::register(SIGINT, Arc::clone(&has_come))?;
        Ok(Self { is_idle, has_come })
    }

    pub(super) fn set_catching(&self, is_catching: bool) {
        self.is_idle.store(!is_catching, Ordering::SeqCst);
    }

    /// Whether Ctrl-C was caught since the last call.
    pub(super) fn take(&self) -> bool {
        self.has_come.swap(false, Ordering::SeqCst)
    }
}
