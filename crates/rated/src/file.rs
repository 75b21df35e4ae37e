//! The network's file: a signature, the weights in blocks of bytes with a scale each, and a CRC-32.

use std::sync::{Arc, LazyLock};

use crate::Network;

const SIGNATURE: &[u8] = b"Torre rated net ";
/// Changes whenever the inputs or the layers do.
const VERSION: &[u8] = b"1\n";
/// The weights that share a scale.
const BLOCK: usize = 32;
const SCALE_BYTES: usize = size_of::<f32>();
/// Far above any trained weight, and low enough that no sum can overflow.
const GREATEST_SCALE: f32 = 10.0;

/// Why bytes are not a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// They are something else.
    #[error("not a network of the rated player, such as `torre train rated` writes")]
    Foreign,
    /// They are a network with other inputs or layers.
    #[error("a rated player's network for another version of Torre; train it again")]
    Version,
    /// They were one.
    #[error("the network is damaged or cut short")]
    Damaged,
}

impl Network {
    /// The network that was trained on lichess games.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../nets/rated.net"));
            network.expect("the built-in network is sound").into()
        });
        Arc::clone(&BUILT_IN)
    }

    /// Whether a file that starts with `bytes` is a network, of any version.
    pub fn is_start_of_file(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }

    /// The file of this network. Each weight is rounded to a byte.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [SIGNATURE, VERSION].concat();
        for block in self.weights().chunks(BLOCK) {
            let greatest = block.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs()));
            let scale = greatest / f32::from(i8::MAX);
            bytes.extend(scale.to_le_bytes());
            bytes.extend(block.iter().map(|weight| (weight / scale).round() as i8 as u8));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Network::to_bytes`] writes.
    ///
    /// # Errors
    /// If the bytes are foreign, of another version, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Box<Self>, NetworkError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::Foreign)?;
        let (checked, sum) = bytes.split_last_chunk().ok_or(NetworkError::Damaged)?;
        if crc32fast::hash(checked) != u32::from_le_bytes(*sum) {
            return Err(NetworkError::Damaged);
        }
        let rest = rest.strip_prefix(VERSION).ok_or(NetworkError::Version)?;
        let (stored, _) = rest.as_chunks::<{ SCALE_BYTES + BLOCK }>();
        let mut network = Self::blank();
        if stored.len() * BLOCK != network.weights().len() {
            return Err(NetworkError::Damaged);
        }
        for (block, stored) in network.weights_mut().chunks_mut(BLOCK).zip(stored) {
            let [a, b, c, d, steps @ ..] = *stored;
            let scale = f32::from_le_bytes([a, b, c, d]);
            if !(0.0..=GREATEST_SCALE).contains(&scale) {
                return Err(NetworkError::Damaged);
            }
            for (weight, step) in block.iter_mut().zip(steps) {
                *weight = f32::from(step as i8) * scale;
            }
        }
        Ok(network)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &[u8] = include_bytes!("../nets/rated.net");

    #[test]
    fn weights_read_back_to_within_their_rounding() {
        let mut network = Network::blank();
        network.output[..3].copy_from_slice(&[1.27, -0.504, 0.001]);
        let read = Network::from_bytes(&network.to_bytes()).unwrap();
        let thousandths = read.output.map(|weight| (1_000.0 * weight).round() as i32);
        assert_eq!(thousandths[..4], [1_270, -500, 0, 0]);
    }

    #[test]
    fn other_files_are_told_apart() {
        let error = |bytes: &[u8]| Network::from_bytes(bytes).err();
        let sealed = |body: &[u8]| [body, &crc32fast::hash(body).to_le_bytes()].concat();
        assert_eq!(error(BUILT_IN), None);
        assert_eq!(error(b""), Some(NetworkError::Foreign));
        assert_eq!(error(&BUILT_IN[..1_000]), Some(NetworkError::Damaged));
        assert_eq!(error(&sealed(&BUILT_IN[..1_000])), Some(NetworkError::Damaged));
        assert_eq!(error(&sealed(&[SIGNATURE, b"2\n"].concat())), Some(NetworkError::Version));
    }
}
