//! Opening the files that people bring, packed or not. Contents decide, and names do not.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

const LONGEST_SIGNATURE: u64 = 4;

/// The unpacked bytes of the file at `path`, or of standard input for `-`.
///
/// # Errors
/// As [`unpack`], or if the file cannot be opened.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == "-" { unpack(io::stdin().lock()) } else { unpack(File::open(path)?) }
}

/// The bytes of `source`, unpacked as they are read if it is in gzip, zstd or bzip2. A small file
/// can unpack to any size, so whoever keeps all of it must bound the result, as with `take`.
///
/// # Errors
/// If `source` fails, or is packed in some other way.
pub fn unpack<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(LONGEST_SIGNATURE).read_to_end(&mut start)?;
    let whole = io::Cursor::new(start.clone()).chain(source);
    let refuse = |packer| {
        let cause = format!("it is packed with {packer}; unpack it first");
        Err(io::Error::new(ErrorKind::InvalidData, cause))
    };
    Ok(match start[..] {
        [0x1F, 0x8B, ..] => Box::new(Unpacking("gzip", flate2::read::MultiGzDecoder::new(whole))),
        // The second is a frame to skip, with which the parallel packer starts.
        [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
            Box::new(Unpacking("zstd", zstd::Decoder::new(whole)?))
        }
        [b'B', b'Z', b'h', b'1'..=b'9'] => {
            Box::new(Unpacking("bzip2", bzip2::read::MultiBzDecoder::new(whole)))
        }
        [b'P', b'K', 3, 4] => return refuse("zip"),
        [b'7', b'z', 0xBC, 0xAF] => return refuse("7-Zip"),
        [0xFD, b'7', b'z', b'X'] => return refuse("xz"),
        [b'R', b'a', b'r', b'!'] => return refuse("RAR"),
        _ => Box::new(whole),
    })
}

/// A packer's name and its reader, whose own errors do not say that the file is at fault.
struct Unpacking<R>(&'static str, R);

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            if error.raw_os_error().is_some() {
                return error;
            }
            let cause = format!("its {} data is damaged or cut short ({error})", self.0);
            io::Error::new(ErrorKind::InvalidData, cause)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &[u8] = b"1. e4 e5 *\n";

    fn packed() -> [(&'static str, Vec<u8>); 3] {
        let all = |reader: &mut dyn Read| {
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes).map(|_| bytes).unwrap()
        };
        [
            ("gzip", all(&mut flate2::read::GzEncoder::new(TEXT, flate2::Compression::fast()))),
            ("zstd", zstd::encode_all(TEXT, 1).unwrap()),
            ("bzip2", all(&mut bzip2::read::BzEncoder::new(TEXT, bzip2::Compression::fast()))),
        ]
    }

    fn read(bytes: &[u8]) -> Result<String, String> {
        unpack(bytes).and_then(io::read_to_string).map_err(|error| error.to_string())
    }

    #[test]
    fn packed_files_read_whole_even_when_joined() {
        for (packer, bytes) in packed() {
            assert_eq!(read(&bytes.repeat(2)).unwrap().as_bytes(), TEXT.repeat(2), "{packer}");
        }
        let after_skipped_frame = [b"\x50\x2A\x4D\x18\x01\0\0\0x", &packed()[1].1[..]].concat();
        assert_eq!(read(&after_skipped_frame).unwrap().as_bytes(), TEXT);
    }

    #[test]
    fn plain_files_of_any_length_pass_through() {
        for text in ["", "e4", "BZh is no packer"] {
            assert_eq!(read(text.as_bytes()).unwrap(), text);
        }
    }

    #[test]
    fn a_cut_download_and_another_packer_are_named() {
        for (packer, bytes) in packed() {
            let error = read(&bytes[..bytes.len() - 3]).unwrap_err();
            assert!(error.contains(&format!("{packer} data is damaged or cut short")), "{error}");
        }
        assert!(read(b"PK\x03\x04").unwrap_err().contains("packed with zip"));
    }
}
