//! Where one game of a file ends, and the next begins.

use super::lexer::{Kind, Token};
use super::signs::with_hyphens;

/// The tokens of one game.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) tags: Vec<Token>,
    pub(super) movetext: Vec<Token>,
    pub(super) result: Option<&'static str>,
    /// The result as it was written.
    last_word: Option<Token>,
    /// The place in `movetext` of what came after the result.
    after_result: usize,
    has_moves: bool,
    main_plies: usize,
    depth: usize,
}

impl Draft {
    /// A game with the comments that stood above it.
    pub(super) fn under(heading: Vec<Token>) -> Self {
        Self { movetext: heading, ..Self::default() }
    }

    pub(super) fn tag(&self, wanted: &str) -> Option<&Token> {
        let is_wanted =
            |kind: &Kind| matches!(kind, Kind::Tag(name) if name.eq_ignore_ascii_case(wanted));
        self.tags.iter().find(|token| is_wanted(&token.kind))
    }

    /// Whether `token` belongs to the next game. A result may be missing, and so may the tags.
    pub(super) fn ends_before(&self, token: &Token) -> bool {
        match &token.kind {
            Kind::Comment => false,
            // A variation may end in a result, but one left open must not swallow later games.
            Kind::Close | Kind::Glyph(_) if self.depth > 0 => false,
            _ if self.result.is_some() => true,
            Kind::Tag(name) => {
                let may_be_first = name == "Event" || token.follows_blank_line;
                // What is left of a broken tag is no move, and must not cut its game in two.
                let has_broken_tag = self.movetext.first().is_some_and(|first| {
                    matches!(first.kind, Kind::Flaw(..)) && first.text.starts_with('[')
                });
                (self.has_moves && (may_be_first || !has_broken_tag))
                    || (may_be_first && self.tag(name).is_some())
            }
            Kind::Wrapper => self.has_moves,
            Kind::Number => {
                // Some people number Black's first move `1.` too.
                let least_plies = if token.follows_blank_line { 1 } else { 2 };
                token.text == "1." && self.depth == 0 && self.main_plies >= least_plies
            }
            _ => false,
        }
    }

    pub(super) fn push(&mut self, token: Token) {
        match token.kind {
            Kind::Tag(_) => return self.tags.push(token),
            Kind::Wrapper => return,
            Kind::Result(result) => {
                (self.result, self.after_result) = (Some(result), self.movetext.len());
                if self.depth == 0 {
                    self.last_word = Some(token);
                    return;
                }
            }
            Kind::Open => self.depth += 1,
            Kind::Close => (self.depth, self.result) = (self.depth.saturating_sub(1), None),
            Kind::Word | Kind::Pass if self.depth == 0 => self.main_plies += 1,
            _ => {}
        }
        self.has_moves |= !matches!(token.kind, Kind::Comment | Kind::Flaw(..));
        self.movetext.push(token);
    }

    /// Takes the comments that a blank line parts from the result.
    pub(super) fn split_off_heading(&mut self) -> Vec<Token> {
        let first = self.movetext.get(self.after_result).filter(|_| self.result.is_some());
        let is_apart = self.depth == 0 && first.is_some_and(|token| token.follows_blank_line);
        if is_apart { self.movetext.split_off(self.after_result) } else { Vec::new() }
    }

    /// Takes a last word that repeats the `Result` tag. Forfeits are written in many ways, some of
    /// which would be a move or an assessment anywhere else. A numbered `0-0` is castling.
    pub(super) fn take_forfeit(&mut self) -> Option<Token> {
        let tag = with_hyphens(&self.tag("Result").filter(|_| self.result.is_none())?.text);
        let place = self.movetext.iter().rposition(|token| token.kind != Kind::Comment)?;
        let is_numbered = self.movetext[..place].last().is_some_and(|it| it.kind == Kind::Number);
        let word = with_hyphens(&self.movetext[place].text);
        (word == tag && !(is_numbered && word == "0-0")).then(|| self.movetext.remove(place))
    }

    /// Whether it has no tags, and control codes outside its comments.
    pub(super) fn is_binary(&self) -> bool {
        let mut words = self.movetext.iter().filter(|token| token.kind != Kind::Comment);
        let is_code = |c: char| c.is_control() && !c.is_whitespace();
        self.tags.is_empty() && words.any(|token| token.text.contains(is_code))
    }

    /// The first word of a text that has neither a tag nor a move.
    pub(super) fn stray_word(&self) -> Option<&Token> {
        let may_be_move =
            |token: &Token| matches!(token.kind, Kind::Word | Kind::Pass | Kind::Flaw(..));
        let mut words = self.movetext.iter().chain(&self.last_word);
        let is_stray = self.tags.is_empty() && !self.movetext.iter().any(may_be_move);
        words.find(|token| is_stray && token.kind != Kind::Comment)
    }

    pub(super) fn is_empty(&self) -> bool {
        let has_only_comments = self.movetext.iter().all(|token| token.kind == Kind::Comment);
        self.tags.is_empty() && self.result.is_none() && has_only_comments
    }
}
