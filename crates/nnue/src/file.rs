//! The network file. Numbers are little-endian.
//!
//! | Bytes | Field |
//! |---|---|
//! | 8 | `TorreNet` |
//! | 4 each | The version; the numbers of inputs, hidden units and heads; the scale |
//! | 32 | The layout's name, padded with zeros |
//! | 2 each | Each input's row, and then the bias |
//! | 1 each | Each head's weights |
//! | 2 each | Each head's bias |
//! | 4 | The CRC-32 of all that comes before |

use std::array;

use crate::network::LONGEST_LAYOUT;
use crate::{Block, InputLayer, Network, NetworkError};

const SIGNATURE: &[u8] = b"TorreNet";
pub(crate) const VERSION: u32 = 1;

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], NetworkError> {
        self.0.split_off(..length).ok_or(NetworkError::Cut)
    }

    fn number(&mut self) -> Result<u32, NetworkError> {
        self.take(4).map(|bytes| u32::from_le_bytes(array::from_fn(|at| bytes[at])))
    }
}

impl Network {
    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sizes =
            [self.input_layer.inputs(), self.hidden(), self.heads()].map(|size| size as u32);
        let numbers = [VERSION].into_iter().chain(sizes).chain([self.scale]);
        let mut bytes = SIGNATURE.to_vec();
        bytes.extend(numbers.flat_map(u32::to_le_bytes));
        bytes.extend(self.layout.bytes().chain(std::iter::repeat(0)).take(LONGEST_LAYOUT));
        bytes.extend(
            self.input_layer.rows.iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes),
        );
        bytes.extend(self.head_weights.iter().flat_map(|block| block.0).map(|weight| weight as u8));
        bytes.extend(self.head_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Network::to_bytes`] writes.
    ///
    /// # Errors
    /// If the bytes are anything else, or the network could overflow.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut cursor = Cursor(bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::Foreign)?);
        match cursor.number()? {
            VERSION => {}
            other => return Err(NetworkError::Version(other)),
        }
        let mut size = || cursor.number().map(|size| size as usize);
        let (inputs, hidden, heads) = (size()?, size()?, size()?);
        Self::check_shape(inputs, hidden, heads)?;
        let scale = cursor.number()?;
        let layout = cursor.take(LONGEST_LAYOUT)?;
        let rows = cursor.take((inputs + 1) * hidden * 2)?;
        let head_weights = cursor.take(heads * hidden * 2)?;
        let head_biases = cursor.take(heads * 2)?;
        let contents = &bytes[..bytes.len() - cursor.0.len()];
        if cursor.number()? != crc32fast::hash(contents) || !cursor.0.is_empty() {
            return Err(NetworkError::Damaged);
        }

        let wide = |pairs: &[[u8; 2]; Block::UNITS]| Block(pairs.map(i16::from_le_bytes));
        let narrow = |bytes: &[u8; Block::UNITS]| Block(bytes.map(|byte| (byte as i8).into()));
        let rows = rows.as_chunks().0.as_chunks().0.iter().map(wide).collect();
        let network = Self {
            layout: String::from_utf8_lossy(layout).trim_end_matches('\0').to_owned(),
            input_layer: InputLayer { blocks: hidden / Block::UNITS, rows },
            head_weights: head_weights.as_chunks().0.iter().map(narrow).collect(),
            head_biases: head_biases
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(i16::from_le_bytes)
                .collect(),
            scale,
        };
        network.checked()
    }
}
