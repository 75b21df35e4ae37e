//! Player strings.

use std::fmt::{self, Display};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

use torre_game::PlayerError;
use torre_game::text::quoted;

use crate::{Log, Pace, RemoteError, conceal};

/// A player as the command line names it: `basic,Hash=64` or `uci:stockfish,tc=1+0.01`.
///
/// `name`, `tc`, `movetime`, `nodes` and `depth` are for the arena; other options go to the
/// player. A comma that is not followed by `Name=` is ordinary text. Printing it hides passwords.
#[derive(Clone, PartialEq, Eq)]
pub struct PlayerSpec {
    text: String,
    kind: String,
    options: Vec<(String, String)>,
    name: Option<String>,
    pace: Pace,
    /// The match's `Threads`, for a player that takes options and does not set that one.
    pub threads: NonZeroUsize,
    /// Where an outside player's conversation is kept.
    pub log: Log,
}

impl PlayerSpec {
    /// The part before the options: `basic`, `uci:COMMAND` or an address.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The name that the string gives the player.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The player's own options, in the order given.
    pub fn options(&self) -> &[(String, String)] {
        &self.options
    }

    /// The same player with these options set after its own.
    pub fn with_options(&self, options: &[(String, String)]) -> Self {
        let mut spec = self.clone();
        spec.text.extend(options.iter().flat_map(|(name, value)| [",", name, "=", value]));
        spec.options.extend_from_slice(options);
        spec
    }

    /// The player's own limits.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// The error for something wrong in this string.
    pub fn refusal(&self, cause: impl Display) -> RemoteError {
        RemoteError::BadPlayer { player: self.to_string(), cause: cause.to_string() }
    }

    /// The error for a player that is well described but cannot be had.
    pub fn unavailable(&self, cause: impl Display) -> RemoteError {
        RemoteError::Unavailable { player: self.to_string(), cause: cause.to_string() }
    }

    /// The error for an outside player that started and then misbehaved.
    pub fn misbehaved(&self, fault: PlayerError) -> RemoteError {
        RemoteError::Misbehaved { player: self.to_string(), fault }
    }

    /// Whether the string sets `option`, in any case.
    pub fn sets(&self, option: &str) -> bool {
        self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(option))
    }

    /// Everything after [`PlayerSpec::kind`], as it was typed.
    pub fn suffix(&self) -> &str {
        &self.text[self.kind.len()..]
    }

    fn take(&mut self, name: &str, value: &str) -> Result<(), RemoteError> {
        match name.to_ascii_lowercase().as_str() {
            "" => return Err(self.refusal("an option has no name")),
            "name" if value.is_empty() => return Err(self.refusal("the name is empty")),
            "name" => self.name = Some(value.to_owned()),
            "tc" => self.pace.clock = Some(value.parse().map_err(|error| self.refusal(error))?),
            "nodes" => self.pace.nodes = Some(self.number::<NonZeroU64>(name, value)?.get()),
            "depth" => self.pace.depth = Some(self.number::<NonZeroU32>(name, value)?.get()),
            "movetime" => {
                let milliseconds = self.number::<NonZeroU32>(name, value)?.get();
                self.pace.movetime = Some(Duration::from_millis(milliseconds.into()));
            }
            _ => self.options.push((name.to_owned(), value.to_owned())),
        }
        Ok(())
    }

    fn number<T: FromStr>(&self, name: &str, value: &str) -> Result<T, RemoteError> {
        value.parse().map_err(|_| {
            self.refusal(format!("{name} takes a whole number above 0, not {}", quoted(value)))
        })
    }
}

impl FromStr for PlayerSpec {
    type Err = RemoteError;

    fn from_str(text: &str) -> Result<Self, RemoteError> {
        let text = text.trim();
        let mut parts: Vec<String> = Vec::new();
        for part in text.split(',') {
            match parts.last_mut() {
                Some(last) if !part.contains('=') => last.extend([",", part]),
                _ => parts.push(part.to_owned()),
            }
        }
        let mut spec = Self {
            text: text.to_owned(),
            kind: parts[0].trim_end().to_owned(),
            options: Vec::new(),
            name: None,
            pace: Pace::default(),
            threads: NonZeroUsize::MIN,
            log: Log::default(),
        };
        // A line break would reach an outside engine as a command of its own.
        if text.contains(char::is_control) {
            return Err(spec.refusal("it contains a control character"));
        }
        for (name, value) in parts[1..].iter().filter_map(|part| part.split_once('=')) {
            spec.take(name.trim(), value.trim())?;
        }
        Ok(spec)
    }
}

impl Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&conceal(&self.text))
    }
}

impl fmt::Debug for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PlayerSpec").field(&self.to_string()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arena_keeps_its_own_options_and_passes_on_the_rest() {
        let text = "uci:a,b --x,Skill Level=3,tc=1+0.5,name=Tal, M.,Path=x=y,NODES=9";
        let spec: PlayerSpec = text.parse().unwrap();
        assert_eq!(spec.kind(), "uci:a,b --x");
        let options = [("Skill Level", "3"), ("Path", "x=y")].map(|(a, b)| (a.into(), b.into()));
        assert_eq!(spec.options(), options);
        assert_eq!(spec.name.as_deref(), Some("Tal, M."));
        assert_eq!(spec.pace.to_string(), "tc=1+0.5,nodes=9");
    }

    #[test]
    fn a_wrong_value_is_named() {
        for (text, cause) in [
            ("basic,depth=0", "depth takes a whole number above 0, not '0'"),
            ("basic,tc=soon", "'soon' is not a time control"),
            ("basic,=3", "no name"),
            ("basic,Hash=1\nquit", "control character"),
        ] {
            let error = text.parse::<PlayerSpec>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
