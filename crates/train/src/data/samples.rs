//! Labelled positions that are not on the main line of their game.

/// Positions in the form that their game packs them, each with its score for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    count: usize,
    /// For each: the length of the position, the position and the score.
    bytes: Vec<u8>,
}

impl Samples {
    /// Adds a position.
    ///
    /// # Panics
    /// If it has more than 255 bytes.
    pub fn push(&mut self, position: &[u8], score: i16) {
        self.bytes.push(position.len().try_into().expect("a packed position is short"));
        self.bytes.extend(position);
        self.bytes.extend(score.to_le_bytes());
        self.count += 1;
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut rest, mut count) = (bytes, 0);
        while !rest.is_empty() {
            split_off_one(&mut rest)?;
            count += 1;
        }
        Some(Self { count, bytes: bytes.to_vec() })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u8], i16)> {
        let mut rest = &self.bytes[..];
        std::iter::from_fn(move || split_off_one(&mut rest))
    }
}

fn split_off_one<'a>(bytes: &mut &'a [u8]) -> Option<(&'a [u8], i16)> {
    let length = usize::from(*bytes.split_off_first()?);
    let (position, score) = bytes.split_off(..length + 2)?.split_last_chunk()?;
    Some((position, i16::from_le_bytes(*score)))
}
