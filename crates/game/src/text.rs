//! Text as people really save and type it.

use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, WINDOWS_1252};

const LITTLE_ENDIAN: &[u8] = b"\xFF\xFE";
const BIG_ENDIAN: &[u8] = b"\xFE\xFF";

/// The text of a file: UTF-8 or UTF-16 by its byte-order mark, else UTF-8, else Windows-1252.
/// Every line ends in a line feed alone, and a no-break space becomes a space.
pub fn decode(bytes: &[u8]) -> String {
    let text = match (Encoding::for_bom(bytes), std::str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => encoding.decode(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => WINDOWS_1252.decode(bytes).0,
    };
    // Joined files carry a byte-order mark in the middle, and DOS editors leave a Ctrl-Z.
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{A0}', " ")
        .replace(['\u{FEFF}', '\u{1A}'], "")
}

/// `text` as bytes that can be added to a file with this `start`: UTF-16 if that is, else UTF-8.
pub fn encode_like(start: &[u8], text: &str) -> Vec<u8> {
    match utf16_mark(start) {
        LITTLE_ENDIAN => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        BIG_ENDIAN => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

/// Empty for other text. UTF-16 that lacks its mark shows by the zero in its first character.
fn utf16_mark(start: &[u8]) -> &'static [u8] {
    match start {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => LITTLE_ENDIAN,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => BIG_ENDIAN,
        _ => &[],
    }
}

/// [`decode`] for a stream of any length, a line at a time. As a reader it gives UTF-8.
#[derive(Debug)]
pub struct Decoder<R> {
    source: io::Chain<io::Cursor<Vec<u8>>, R>,
    /// The byte-order mark of UTF-16, or nothing for any other text. None before the first read.
    mark: Option<&'static [u8]>,
    follows_return: bool,
    unread: io::Cursor<String>,
}

impl<R: BufRead> Decoder<R> {
    /// A longer line comes in pieces, cut after an ASCII character if there is one soon.
    const PIECE: usize = 4096;

    /// The text of `source`.
    pub fn new(source: R) -> Self {
        let source = io::Cursor::new(Vec::new()).chain(source);
        Self { source, mark: None, follows_return: false, unread: io::Cursor::default() }
    }

    /// Appends the next line to `text`, or a part of it if it is very long. False at the end.
    ///
    /// # Errors
    /// If the source fails.
    pub fn read_piece(&mut self, text: &mut String) -> io::Result<bool> {
        let mark = self.mark()?;
        let mut piece = mark.to_vec();
        let mut bytes = self.source.by_ref().bytes();
        while let Some(first) = bytes.next().transpose()? {
            let second = if mark.is_empty() { None } else { bytes.next().transpose()? };
            let pair = [first, second.unwrap_or(0)];
            let [low, high] = if mark == BIG_ENDIAN { [pair[1], pair[0]] } else { pair };
            let ascii = (high == 0 && low.is_ascii()).then_some(low);
            let followed_return = std::mem::replace(&mut self.follows_return, ascii == Some(b'\r'));
            if followed_return && ascii == Some(b'\n') {
                continue;
            }
            piece.push(first);
            piece.extend(second);
            let longest = if ascii.is_some() { Self::PIECE } else { Self::PIECE * Self::PIECE };
            if matches!(ascii, Some(b'\r' | b'\n')) || piece.len() >= longest {
                break;
            }
        }
        text.push_str(&decode(&piece));
        Ok(piece.len() > mark.len())
    }

    fn mark(&mut self) -> io::Result<&'static [u8]> {
        if let Some(mark) = self.mark {
            return Ok(mark);
        }
        let (head, source) = self.source.get_mut();
        source.take(2).read_to_end(head.get_mut())?;
        Ok(self.mark.insert(utf16_mark(head.get_ref())))
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: BufRead> BufRead for Decoder<R> {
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
    fn quoted_text_stays_on_one_short_line() {
        assert_eq!(quoted("a\nb"), "'a\\nb'");
        assert_eq!(quoted(&"é".repeat(5000)).chars().count(), 105);
    }
}
