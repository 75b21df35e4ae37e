//! Text as people really save and type it.

use encoding_rs::{Encoding, WINDOWS_1252};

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
        }
    }

    #[test]
    fn quoted_text_stays_on_one_short_line() {
        assert_eq!(quoted("a\nb"), "'a\\nb'");
        assert_eq!(quoted(&"é".repeat(5000)).chars().count(), 105);
    }
}
