//! Text as people really save and type it.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A Western country's domain, which makes the detector expect Windows-1252 of what is not UTF-8.
const WESTERN: &[u8] = b"pt";

/// The text of a file, as [`Decoder`] reads it.
pub fn decode(bytes: &[u8]) -> String {
    io::read_to_string(Decoder::new(bytes)).unwrap_or_default()
}

/// `text` as bytes that can be added to a file with this `start`: UTF-16 if that is, else UTF-8.
pub fn encode_like(start: &[u8], text: &str) -> Vec<u8> {
    let unit = match Encoding::for_bom(start) {
        Some((encoding, _)) if encoding == UTF_16LE => u16::to_le_bytes,
        Some((encoding, _)) if encoding == UTF_16BE => u16::to_be_bytes,
        _ => return text.into(),
    };
    text.encode_utf16().flat_map(unit).collect()
}

/// The text of a stream in UTF-8, Windows-1252, or UTF-16 with a byte-order mark. As a reader it
/// gives UTF-8, in which every line ends in a line feed alone and no-break spaces are spaces.
#[derive(Debug)]
pub struct Decoder<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    follows_return: bool,
    unread: io::Cursor<String>,
}

impl<R: Read> Decoder<R> {
    /// A longer line comes in pieces, cut after an ASCII character if there is one soon.
    const PIECE: usize = 4096;

    /// The text of `source`.
    pub fn new(source: R) -> Self {
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        Self {
            source: BufReader::new(source),
            follows_return: false,
            unread: io::Cursor::default(),
        }
    }

    /// Appends the next line to `text`, or a part of it if it is very long. False at the end.
    ///
    /// # Errors
    /// If the source fails.
    pub fn read_piece(&mut self, text: &mut String) -> io::Result<bool> {
        let piece = self.next_piece()?;
        // Line by line, since collections of games are joined from files of several encodings.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&piece, true);
        let encoding = detector.guess(Some(WESTERN), Utf8Detection::Allow);
        let decoded = encoding.decode_without_bom_handling(&piece).0;
        // Joining leaves byte-order marks, DOS editors a Ctrl-Z, and C programs a last zero.
        let line = decoded.trim_end_matches(['\r', '\n', '\0']);
        let kept = line.chars().filter(|c| !matches!(c, '\u{FEFF}' | '\u{1A}'));
        text.extend(kept.map(|c| if c == '\u{A0}' { ' ' } else { c }));
        text.extend(decoded.ends_with(['\r', '\n']).then_some('\n'));
        Ok(!piece.is_empty())
    }

    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut piece = Vec::new();
        for byte in self.source.by_ref().bytes() {
            let byte = byte?;
            if std::mem::replace(&mut self.follows_return, byte == b'\r') && byte == b'\n' {
                continue;
            }
            piece.push(byte);
            let longest = if byte.is_ascii() { Self::PIECE } else { Self::PIECE * Self::PIECE };
            if matches!(byte, b'\r' | b'\n') || piece.len() >= longest {
                break;
            }
        }
        Ok(piece)
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: Read> BufRead for Decoder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unread.fill_buf()?.is_empty() {
            let mut text = String::new();
            while text.is_empty() && self.read_piece(&mut text)? {}
            self.unread = io::Cursor::new(text);
        }
        self.unread.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        self.unread.consume(length);
    }
}

/// Someone's text for an error message: in quotes, cut short, and with control codes spelled out.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut shown = String::from("'");
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown + if text.chars().nth(LONGEST).is_some() { "...'" } else { "'" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let utf16: Vec<u8> = "\u{FEFF}peão\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let files: [&[u8]; 4] =
            ["peão\n".as_bytes(), "\u{FEFF}peão\r".as_bytes(), b"pe\xE3o\r\n", &utf16];
        for file in files {
            assert_eq!(decode(file), "peão\n");
            assert_eq!(io::read_to_string(Decoder::new(file)).unwrap(), "peão\n");
        }
    }

    #[test]
    fn short_lines_of_windows_1252_keep_their_letters_and_signs() {
        let text = "Peão, Zoé\n{é}\n½–½\nd4±\n2…g6\nHübner\nÅström\nTromsø\nŠaric\nIbáñez\n1º\n“à”";
        assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0), text);
    }

    #[test]
    fn joined_files_keep_each_ones_encoding_and_lose_their_marks() {
        assert_eq!(decode(b"Jo\xE3o\0\r\n\x1A\xEF\xBB\xBFJo\xC3\xA3o\0"), "João\nJoão");
    }

    #[test]
    fn quoted_text_stays_on_one_short_line() {
        assert_eq!(quoted("a\nb"), "'a\\nb'");
        assert_eq!(quoted(&"é".repeat(5000)).chars().count(), 105);
    }
}
