//! A frame: a length, its complement, so many bytes and their CRC-32.
//!
//! The complement tells a damaged length from a file that ends too early. Only the second may be
//! mended by dropping the tail.

use std::io::{self, ErrorKind, Read};

const OVERHEAD: usize = 8;

/// Why no frame could be read.
#[derive(Debug)]
pub(super) enum Flaw {
    Cut,
    Damaged,
    Io(io::Error),
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::UnexpectedEof { Self::Cut } else { Self::Io(error) }
    }
}

pub(super) fn wrap(contents: &[u8]) -> io::Result<Vec<u8>> {
    let length = u16::try_from(contents.len()).map_err(|_| io::Error::other("overlong record"))?;
    let checksum = crc32fast::hash(contents).to_le_bytes();
    Ok([&length.to_le_bytes()[..], &(!length).to_le_bytes(), contents, &checksum].concat())
}

/// Reads one frame into `contents`, and gives its size in the file.
pub(super) fn read(input: &mut impl Read, contents: &mut Vec<u8>) -> Result<u64, Flaw> {
    let mut word = [0; 4];
    input.read_exact(&mut word)?;
    let length = u16::from_le_bytes([word[0], word[1]]);
    if !length != u16::from_le_bytes([word[2], word[3]]) {
        return Err(Flaw::Damaged);
    }
    contents.resize(length.into(), 0);
    input.read_exact(contents)?;
    input.read_exact(&mut word)?;
    if u32::from_le_bytes(word) != crc32fast::hash(contents) {
        return Err(Flaw::Damaged);
    }
    Ok((contents.len() + OVERHEAD) as u64)
}
