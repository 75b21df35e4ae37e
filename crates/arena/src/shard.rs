//! Sharing numbered work among machines.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use torre_game::text::quoted;

use crate::ArenaError;

const MISSING_NAMED: usize = 10;

/// Part I of N of a run, written `I/N`. Items are dealt out in turn, like cards.
///
/// ```
/// let shard: torre_arena::Shard = "2/3".parse()?;
/// assert_eq!([0, 1, 2].map(|place| shard.item(place)), [1, 4, 7].map(Some));
/// assert_eq!(shard.share_of(8), 3);
/// # Ok::<(), torre_arena::ArenaError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 0.
    index: u64,
    count: u64,
}

impl Shard {
    /// All of a run.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether this is all of a run.
    pub fn is_whole(&self) -> bool {
        *self == Self::WHOLE
    }

    /// How many of the run's first `items` are this shard's.
    pub fn share_of(self, items: u64) -> u64 {
        items.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The run's item at this `place` in the shard. Both count from 0.
    pub fn item(self, place: u64) -> Option<u64> {
        place.checked_mul(self.count)?.checked_add(self.index)
    }

    pub(crate) fn first_item(self) -> u64 {
        self.index
    }

    /// This shard's next item after one of its own.
    pub(crate) fn item_after(self, item: u64) -> u64 {
        item.saturating_add(self.count)
    }

    /// The place of the run's `item` in this shard, if it is this shard's.
    pub fn place_of(self, item: u64) -> Option<u64> {
        (item % self.count == self.index).then_some(item / self.count)
    }

    /// Checks that `present`, each with the place where it is stored, make up one whole run.
    ///
    /// # Errors
    /// With the name of a shard that is missing, repeated or of another split.
    pub fn roll_call(present: &[(&Path, Self)]) -> Result<(), ArenaError> {
        let refuse = |cause| Err(ArenaError::Shards(cause));
        let Some(&(first_path, first)) = present.first() else {
            return refuse("there is no shard to merge".into());
        };
        let mut seen = BTreeMap::new();
        for &(path, shard) in present {
            let (name, first_name) = (path.display(), first_path.display());
            if shard.count != first.count {
                return refuse(format!(
                    "{name} is foreign: it is shard {shard}, and {first_name} is shard {first}"
                ));
            }
            if let Some(earlier) = seen.insert(shard.index, path) {
                return refuse(format!(
                    "shard {shard} is repeated: {} and {name}",
                    earlier.display()
                ));
            }
        }
        let missing = (0..first.count).filter(|index| !seen.contains_key(index));
        let missing = missing.take(MISSING_NAMED).map(|index| Self { index, ..first }.to_string());
        let names = missing.collect::<Vec<_>>().join(", ");
        match first.count - seen.len() as u64 {
            0 => Ok(()),
            1 => refuse(format!("shard {names} is missing")),
            few if few <= MISSING_NAMED as u64 => refuse(format!("shards {names} are missing")),
            many => refuse(format!("{many} shards are missing, the first being {names}")),
        }
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let number = |text: &str| text.trim().parse::<u64>().ok();
        match text.split_once('/').and_then(|(part, count)| number(part).zip(number(count))) {
            Some((part, count)) if (1..=count).contains(&part) => {
                Ok(Self { index: part - 1, count })
            }
            Some((part, count)) => Err(ArenaError::Usage(format!(
                "there is no shard {part}/{count}: in I/N, I runs from 1 to N"
            ))),
            None => Err(ArenaError::Usage(format!("{} is not a shard such as 2/8", quoted(text)))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = ArenaError;

    fn try_from(text: String) -> Result<Self, ArenaError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
