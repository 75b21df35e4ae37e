//! A frame: a length, its complement, so many bytes and their CRC-32. A length that needs more
//! than 16 bits is given as 0, and follows in 32 bits with its own complement.
//!
//! The complement tells a damaged length from a file that ends too early. Only the second may be
//! mended by dropping the tail.

use std::io::{self, ErrorKind, Read};

/// No game comes near this, so a reader need not believe a longer frame.
const LONGEST: u32 = 1 << 28;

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
    let length = u32::try_from(contents.len()).ok().filter(|&length| length <= LONGEST);
    let length = length.ok_or_else(|| io::Error::other("overlong record"))?;
    let short = u16::try_from(length).unwrap_or(0);
    let mut frame = [short, !short].map(u16::to_le_bytes).concat();
    if short == 0 {
        frame.extend([length, !length].map(u32::to_le_bytes).as_flattened());
    }
    frame.extend(contents);
    frame.extend(crc32fast::hash(contents).to_le_bytes());
    Ok(frame)
}

/// Reads one frame into `contents`, and gives its size in the file.
pub(super) fn read(input: &mut impl Read, contents: &mut Vec<u8>) -> Result<u64, Flaw> {
    let halves = word(input)?;
    let (length, is_sound, overhead) = match halves as u16 {
        0 if halves == 0xFFFF_0000 => {
            let length = word(input)?;
            (length, word(input)? == !length && length <= LONGEST, 16)
        }
        short => (short.into(), (halves >> 16) as u16 == !short, 8),
    };
    if !is_sound {
        return Err(Flaw::Damaged);
    }
    contents.resize(length as usize, 0);
    input.read_exact(contents)?;
    if word(input)? != crc32fast::hash(contents) {
        return Err(Flaw::Damaged);
    }
    Ok(u64::from(length) + overhead)
}

fn word(input: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes))
}
