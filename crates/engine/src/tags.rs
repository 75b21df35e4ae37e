//! A built-in player in the tags of a game, so that the game can go on against the same one.

use torre_game::Tags;

use crate::{Ai, EngineError, Options};

/// What follows a player's tag, such as `Black`, in each tag that describes a program.
const PROGRAM_TAGS: [&str; 4] = ["Type", "Engine", "Elo", "Level"];

impl Options {
    /// Says in `tags` that this player has the side that the tag `side` names, and how strong it is.
    pub fn write_tags(&self, tags: &mut Tags, side: &str) {
        let number = |number: Option<u32>| number.map(|it| it.to_string());
        let kind = ["program".to_owned(), self.ai().to_string()].map(Some);
        let values = kind.into_iter().chain([number(self.rating()), number(self.skill_level())]);
        for (suffix, value) in PROGRAM_TAGS.into_iter().zip(values) {
            let name = format!("{side}{suffix}");
            match value {
                Some(value) => tags.set(&name, value),
                None => tags.remove(&name),
            }
        }
    }

    /// These options for the player that [`Options::write_tags`] put on `side`, if it put one.
    ///
    /// # Errors
    /// If the tags name a strength that there is not.
    pub fn with_tags(&self, tags: &Tags, side: &str) -> Result<Option<Self>, EngineError> {
        let tag = |suffix: &str| tags.known(&format!("{side}{suffix}"));
        let Some(ai) = tag("Engine").and_then(Ai::named) else { return Ok(None) };
        let mut options = self.clone();
        (options.ai, options.rated.limits_strength) = (ai, false);
        for (suffix, option) in [("Elo", "UCI_Elo"), ("Level", "Skill Level")] {
            tag(suffix).map_or(Ok(()), |value| options.set(option, value))?;
        }
        Ok(Some(options))
    }
}
