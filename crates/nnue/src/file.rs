//! The network file. Numbers are little-endian.
//!
//! | Bytes | Field |
//! |---|---|
//! | 8 | `TorreNet` |
//! | 4 each | The version; the numbers of inputs, hidden units and heads; the scale of linear heads |
//! | 4 each | The bits of an input's weight; 1 if the heads are stacks, else 0 |
//! | 64 | The layout's name, padded with zeros |
//! | 1 or 2 each | Each input's row |
//! | 2 each | The bias |
//! | 1 each, then 2 each | With linear heads: their weights, then their biases |
//! | 1 each, then 4 each | For each [`Stack`]: its first layer's weights, then the rest as floats |
//! | 4 | The CRC-32 of all that comes before |
//!
//! Version 1 has 16-bit weights and linear heads, lacks the two numbers that say so, and names its
//! layout in 32 bytes.

use std::array;

use crate::input_layer::Rows;
use crate::kernels::ByteBlock;
use crate::linear::LinearHeads;
use crate::network::{Heads, LONGEST_LAYOUT};
use crate::{Block, Floats, InputLayer, Network, NetworkError, Precision, Shape, Stack};

const SIGNATURE: &[u8] = b"TorreNet";
pub(crate) const VERSION: u32 = 2;
const LONGEST_FIRST_LAYOUT: usize = 32;
const TAIL_BYTES: usize = Stack::TAIL_ROWS * size_of::<Floats>();

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], NetworkError> {
        self.0.split_off(..length).ok_or(NetworkError::Cut)
    }

    fn number(&mut self) -> Result<u32, NetworkError> {
        self.take(4).map(|bytes| u32::from_le_bytes(array::from_fn(|at| bytes[at])))
    }

    fn words(&mut self, count: usize) -> Result<Vec<Block>, NetworkError> {
        let block = |pairs: &[[u8; 2]; Block::UNITS]| Block(pairs.map(i16::from_le_bytes));
        Ok(self.take(2 * count)?.as_chunks().0.as_chunks().0.iter().map(block).collect())
    }

    fn bytes(&mut self, count: usize) -> Result<Vec<ByteBlock>, NetworkError> {
        let block = |bytes: &[u8; Block::UNITS]| ByteBlock(bytes.map(u8::cast_signed));
        Ok(self.take(count)?.as_chunks().0.iter().map(block).collect())
    }

    fn input_layer(&mut self, shape: Shape) -> Result<InputLayer, NetworkError> {
        let rows = match shape.precision {
            Precision::Byte => Rows::Bytes(self.bytes(shape.inputs * shape.hidden)?),
            Precision::Word => Rows::Words(self.words(shape.inputs * shape.hidden)?),
        };
        Ok(InputLayer { rows, bias: self.words(shape.hidden)? })
    }

    fn linear_heads(&mut self, shape: Shape, scale: u32) -> Result<LinearHeads, NetworkError> {
        let weights = self.bytes(shape.heads * 2 * shape.hidden)?;
        let biases = self.take(shape.heads * 2)?.as_chunks().0;
        Ok(LinearHeads {
            width: 2 * shape.hidden / Block::UNITS,
            weights: weights.iter().map(|bytes| Block(bytes.0.map(i16::from))).collect(),
            biases: biases.iter().copied().map(i16::from_le_bytes).collect(),
            scale,
        })
    }

    fn stack(&mut self, shape: Shape) -> Result<Stack, NetworkError> {
        let first_layer = self.take(Stack::FIRST * shape.hidden)?.iter().copied();
        let tail = self.take(TAIL_BYTES)?.as_chunks().0.iter().copied();
        Ok(Stack::from_parts(first_layer.map(u8::cast_signed), tail.map(f32::from_le_bytes)))
    }
}

impl Network {
    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        fn words(blocks: &[Block]) -> impl Iterator<Item = u8> {
            blocks.iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes)
        }
        let Shape { inputs, hidden, heads, has_layers, precision } = self.shape();
        let scale = if let Heads::Linear(heads) = &self.heads { heads.scale } else { 0 };
        let [inputs, hidden, heads] = [inputs, hidden, heads].map(|size| size as u32);
        let numbers = [VERSION, inputs, hidden, heads, scale, precision.bits(), has_layers.into()];
        let mut bytes = SIGNATURE.to_vec();
        bytes.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(self.layout.bytes().chain(std::iter::repeat(0)).take(LONGEST_LAYOUT));
        match &self.input_layer.rows {
            Rows::Bytes(rows) => {
                bytes.extend(rows.iter().flat_map(|block| block.0.map(i8::cast_unsigned)));
            }
            Rows::Words(rows) => bytes.extend(words(rows)),
        }
        bytes.extend(words(&self.input_layer.bias));
        match &self.heads {
            Heads::Linear(heads) => {
                bytes.extend(heads.weights.iter().flat_map(|block| block.0.map(|word| word as u8)));
                bytes.extend(heads.biases.iter().flat_map(|bias| bias.to_le_bytes()));
            }
            Heads::Stacks(stacks) => {
                for stack in stacks {
                    bytes.extend(stack.first_layer().map(i8::cast_unsigned));
                    bytes.extend(stack.tail.0.iter().flatten().flat_map(|it| it.to_le_bytes()));
                }
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Network::to_bytes`] writes, or wrote in an earlier version.
    ///
    /// # Errors
    /// If the bytes are anything else, or the network could overflow.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut cursor = Cursor(bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::Foreign)?);
        let version = cursor.number()?;
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let mut size = || cursor.number().map(|size| size as usize);
        let mut shape = Shape::new(size()?, size()?, size()?);
        let scale = cursor.number()?;
        let layout = if version == 1 {
            cursor.take(LONGEST_FIRST_LAYOUT)?
        } else {
            shape.precision = Precision::of_bits(cursor.number()?).ok_or(NetworkError::Damaged)?;
            shape.has_layers = cursor.number()? != 0;
            cursor.take(LONGEST_LAYOUT)?
        };
        shape.check()?;
        let input_layer = cursor.input_layer(shape)?;
        let heads = if shape.has_layers {
            Heads::Stacks((0..shape.heads).map(|_| cursor.stack(shape)).collect::<Result<_, _>>()?)
        } else {
            Heads::Linear(cursor.linear_heads(shape, scale)?)
        };
        let contents = &bytes[..bytes.len() - cursor.0.len()];
        if cursor.number()? != crc32fast::hash(contents) || !cursor.0.is_empty() {
            return Err(NetworkError::Damaged);
        }
        let layout = String::from_utf8_lossy(layout).trim_end_matches('\0').to_owned();
        Self { layout, input_layer, heads }.checked()
    }
}
