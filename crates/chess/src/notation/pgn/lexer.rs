//! PGN as tokens. Every character that is not white space ends up in one, so none goes unnoticed.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use torre_game::Flaw;
use torre_game::text::Decoder;

use super::signs;

/// The bytes kept in view on a very long line. The standard gives a token at most 255.
const LOOKAHEAD: usize = 2048;

/// How far a comment that seems to run into the next game is followed, in bytes, to find its end.
const LONGEST_QUOTATION: usize = 1 << 16;
/// What forums call the brackets that they put around a game.
const WRAPPERS: [&str; 3] = ["pgn", "code", "quote"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A tag with this name. The token's text is its value.
    Tag(String),
    Comment,
    Open,
    Close,
    Number,
    Glyph(u8),
    Result(&'static str),
    Pass,
    /// A sign of check or mate that stands apart from its move.
    Check,
    /// What a forum puts before or after a game.
    Wrapper,
    /// What can only be a move, if it is anything.
    Word,
    /// Text that is wrong wherever it stands, and why.
    Flaw(Flaw, &'static str),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) line: u64,
    pub(super) follows_blank_line: bool,
}

pub(super) struct Lexer<R> {
    source: Decoder<R>,
    /// One line, or a part of a very long one.
    text: String,
    /// The pieces after `text` that have been looked at.
    ahead: VecDeque<String>,
    at: usize,
    line: u64,
    starts_line: bool,
}

impl<R: BufRead> Lexer<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source: Decoder::new(source),
            text: String::new(),
            ahead: VecDeque::new(),
            at: 0,
            line: 1,
            starts_line: true,
        }
    }

    pub(super) fn next_token(&mut self) -> io::Result<Option<Token>> {
        let next_line = self.line + u64::from(!self.starts_line);
        while let Some(first) = self.rest()?.chars().next() {
            let line = self.line;
            let (kind, text) = match first {
                _ if first.is_whitespace() || first == '\0' => {
                    self.advance(first.len_utf8());
                    continue;
                }
                // The standard reserves such lines for other programs.
                '%' if self.starts_line => {
                    self.rest_of_line()?;
                    continue;
                }
                ';' => (Kind::Comment, self.rest_of_line()?[1..].trim().to_owned()),
                '{' => self.comment()?,
                '[' => self.tag()?,
                _ => {
                    let (kind, length) = symbol(&self.text[self.at..]);
                    (kind, self.advance(length).to_owned())
                }
            };
            return Ok(Some(Token { kind, text, line, follows_blank_line: line > next_line }));
        }
        Ok(None)
    }

    /// What is left of the line; empty only at the end of the input.
    fn rest(&mut self) -> io::Result<&str> {
        let is_cut = |text: &str| text.len() < LOOKAHEAD && !text.ends_with('\n');
        while is_cut(&self.text[self.at..]) {
            self.text.drain(..std::mem::take(&mut self.at));
            if let Some(piece) = self.ahead.pop_front() {
                self.text += &piece;
            } else if !self.source.read_piece(&mut self.text)? {
                break;
            }
        }
        Ok(&self.text[self.at..])
    }

    /// The piece that comes so many after the next, without taking it.
    fn peek(&mut self, skipped: usize) -> io::Result<Option<&str>> {
        while self.ahead.len() <= skipped {
            let mut piece = String::new();
            if !self.source.read_piece(&mut piece)? {
                return Ok(None);
            }
            self.ahead.push_back(piece);
        }
        Ok(Some(&self.ahead[skipped]))
    }

    /// Whether the next brace on a later line closes a comment.
    fn is_closed_later(&mut self) -> io::Result<bool> {
        let (mut skipped, mut length) = (0, 0);
        while let Some(piece) = self.peek(skipped)?.filter(|_| length < LONGEST_QUOTATION) {
            if let Some(brace) = piece.matches(['{', '}']).next() {
                return Ok(brace == "}");
            }
            (skipped, length) = (skipped + 1, length + piece.len() + 1);
        }
        Ok(false)
    }

    fn advance(&mut self, length: usize) -> &str {
        let taken = &self.text[self.at..self.at + length];
        self.at += length;
        self.starts_line = taken.ends_with('\n');
        self.line += u64::from(self.starts_line);
        taken
    }

    fn rest_of_line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        while let (false, length @ 1..) = (line.ends_with('\n'), self.rest()?.len()) {
            line += self.advance(length);
        }
        Ok(line)
    }

    /// A comment that is never closed ends at the next game, which it would otherwise swallow.
    fn comment(&mut self) -> io::Result<(Kind, String)> {
        let (mut text, mut quotes_a_game) = (String::new(), false);
        loop {
            let rest = self.rest()?;
            if let Some(end) = rest.find('}') {
                text += self.advance(end + 1);
                return Ok((Kind::Comment, text[1..text.len() - 1].trim().to_owned()));
            }
            let follows_gap = text.trim_end_matches([' ', '\t']).ends_with("\n\n");
            let starts_game =
                read_tag(rest).is_some_and(|(name, ..)| follows_gap || name == "Event");
            let length = rest.len();
            quotes_a_game = quotes_a_game || (starts_game && self.is_closed_later()?);
            if length == 0 || (starts_game && !quotes_a_game) {
                let opening = text.lines().next().unwrap_or_default().to_owned();
                return Ok((
                    Kind::Flaw(Flaw::Bracket, "opens a comment that is never closed"),
                    opening,
                ));
            }
            text += self.advance(length);
        }
    }

    fn tag(&mut self) -> io::Result<(Kind, String)> {
        let rest = self.rest()?;
        if let Some((name, value, length)) = read_tag(rest) {
            self.advance(length);
            return Ok((Kind::Tag(name), value));
        }
        if let Some(length) = wrapper(rest) {
            return Ok((Kind::Wrapper, self.advance(length).into()));
        }
        // Mail wraps long lines, and some programs leave a line's end inside a value.
        let rest = rest.to_owned();
        if let Some(start) = rest.strip_suffix('\n')
            && let Some(next) = self.peek(0)?.filter(|next| !next.trim_start().starts_with('['))
            && let Some((name, value, length)) = read_tag(&format!("{start} {next}"))
        {
            self.advance(rest.len());
            self.rest()?;
            self.advance(length - rest.len());
            return Ok((Kind::Tag(name), value.trim_end().to_owned()));
        }
        let length = rest.find(']').map_or(rest.trim_end().len(), |end| end + 1);
        Ok((
            Kind::Flaw(Flaw::Tag, "is not a tag of the form [Name \"value\"]"),
            self.advance(length).into(),
        ))
    }
}

/// The length of the wrapper that `text` starts with: `[pgn]`, `[/pgn]`, `<pgn size=2>` and so on.
fn wrapper(text: &str) -> Option<usize> {
    let end = text.find([']', '>'])?;
    let name = text[1..end].trim_start_matches('/').split([' ', '=']).next()?;
    WRAPPERS.iter().any(|known| known.eq_ignore_ascii_case(name)).then_some(end + 1)
}

/// The name, the value and the length of the tag that `text` starts with. People leave quotes and
/// backslashes unescaped, so only a quote before the bracket ends the value.
fn read_tag(text: &str) -> Option<(String, String, usize)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, after) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let mut rest = after.trim_start().strip_prefix(QUOTES).filter(|_| !name.is_empty())?;
    let mut value = String::new();
    loop {
        if let Some(after) =
            rest.strip_prefix(QUOTES).and_then(|it| it.trim_start().strip_prefix(']'))
        {
            return Some((name.to_owned(), value, text.len() - after.len()));
        }
        let is_escape =
            rest.starts_with("\\\\") || (rest.starts_with("\\\"") && rest.trim_end() != "\\\"]");
        let mut characters = rest[usize::from(is_escape)..].chars();
        value.push(characters.next()?);
        rest = characters.as_str();
    }
}

/// The kind and the length of the token that `text` starts with, when it is no tag or comment.
fn symbol(text: &str) -> (Kind, usize) {
    let run = |from: usize, belongs: fn(char) -> bool| {
        text.len() - text[from..].trim_start_matches(belongs).len()
    };
    let digits = run(0, |c| c.is_ascii_digit());
    let number = run(digits, |c| matches!(c, '.' | '…'));
    let word = run(0, |c| !c.is_whitespace() && !"(){}[];$*!?<`\0".contains(c));
    let mut length = match text.as_bytes()[0] {
        b'<' => return wrapper(text).map_or((Kind::Word, 1), |length| (Kind::Wrapper, length)),
        b'`' if text.starts_with("```pgn") => return (Kind::Wrapper, "```pgn".len()),
        b'`' => return (Kind::Wrapper, run(0, |c| c == '`')),
        b'(' => return (Kind::Open, 1),
        b')' => return (Kind::Close, 1),
        b'*' => return (Kind::Result("*"), 1),
        b'}' | b']' => return (Kind::Flaw(Flaw::Bracket, "closes nothing"), 1),
        b'$' => {
            let length = run(1, char::is_alphanumeric);
            let flaw = Kind::Flaw(Flaw::Glyph, "is not an annotation from $0 to $255");
            return (text[1..length].parse().map_or(flaw, Kind::Glyph), length);
        }
        b'!' | b'?' => run(0, |c| matches!(c, '!' | '?')),
        _ if number > digits && signs::result(&text[..word]).is_none() => {
            return (Kind::Number, number);
        }
        _ => word,
    };
    // These belong to the move before them: `e8(Q)` and `exd6 e.p.`.
    if let [b'(', b'A'..=b'Z', b')', ..] = text.as_bytes()[length..] {
        length += 3;
    } else if text[length..].starts_with(" e.p.") {
        length += " e.p.".len();
    } else {
        let word = &text[..length];
        // Nearly every word is a plain move, and need not be compared with the signs.
        if let [b'A'..=b'Z' | b'a'..=b'z', .., b'1'..=b'8'] = word.as_bytes() {
            return (Kind::Word, length);
        }
        let joint = signs::joint(word).filter(|_| classify(word) == Kind::Word);
        return (classify(&word[..joint.unwrap_or(length)]), joint.unwrap_or(length));
    }
    (Kind::Word, run(length, |c| matches!(c, '+' | '#')))
}

fn classify(word: &str) -> Kind {
    if let Some(result) = signs::result(word) {
        return Kind::Result(result);
    }
    match signs::with_hyphens(word).as_str() {
        "--" | "Z0" | "0000" | "@@@@" => Kind::Pass,
        "+" | "++" | "#" | "†" | "‡" => Kind::Check,
        _ if !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit()) => {
            Kind::Number
        }
        _ => signs::glyph(word).map_or(Kind::Word, Kind::Glyph),
    }
}
