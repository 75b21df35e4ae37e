//! The signs that people write for assessments and results.

use crate::notation::DASHES;

/// Marks that stand for numeric annotation glyphs. Where each side has its own number, White's
/// serves for both, as in most programs.
const GLYPHS: &[(&str, u8)] = &[
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("+--", 18),
    ("-+", 19),
    ("--+", 19),
    ("⨀", 22),
    ("⊙", 22),
    ("○", 26),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("=/∞", 44),
    ("=∞", 44),
    ("⇆", 132),
    ("⇄", 132),
    ("⊕", 138),
    ("Δ", 140),
    ("∆", 140),
    ("∇", 141),
    ("⌓", 142),
    ("≥", 142),
    ("≤", 143),
    ("RR", 145),
    ("N", 146),
    ("TN", 146),
];
/// The characters in the longest of them.
const LONGEST_GLYPH: usize = 3;

pub(super) fn with_hyphens(text: &str) -> String {
    text.replace(DASHES, "-")
}

/// The number of the glyph that `word` stands for.
pub(super) fn glyph(word: &str) -> Option<u8> {
    let word = with_hyphens(word);
    GLYPHS.iter().find(|(mark, _)| *mark == word).map(|&(_, number)| number)
}

/// Where `word` parts into a move and a sign that is written against it, such as `d4±` or `⌓Nf3`.
pub(super) fn joint(word: &str) -> Option<usize> {
    let first = word.chars().next()?.len_utf8();
    if first > 1 && first < word.len() && glyph(&word[..first]).is_some() {
        return Some(first);
    }
    let is_joint = |&at: &usize| {
        let (mv, sign) = word.split_at(at);
        // After the first or the last rank, a letter is a promotion.
        let may_be_promotion = sign.starts_with(char::is_alphabetic)
            && !mv.ends_with(|last| matches!(last, '2'..='7' | '+'));
        let ends_move =
            mv.ends_with(|last: char| last.is_ascii_alphanumeric() || "+#".contains(last));
        at > 1 && ends_move && !may_be_promotion && glyph(sign).is_some()
    };
    word.char_indices().rev().take(LONGEST_GLYPH).map(|(at, _)| at).filter(is_joint).last()
}

/// The standard form of the result that `word` can only be.
pub(super) fn result(word: &str) -> Option<&'static str> {
    match with_hyphens(word).replace(':', "-").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" | "0,5-0,5" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ if word.contains(':') => forfeit(word),
        _ => None,
    }
}

/// The result that a forfeit's sign stands for. PGN has none for a game that both sides lose.
pub(super) fn forfeit(word: &str) -> Option<&'static str> {
    match with_hyphens(word).replace([':', '/'], "-").as_str() {
        "+-" | "+--" | "1F-0F" => Some("1-0"),
        "-+" | "--+" | "0F-1F" => Some("0-1"),
        "---" => Some("*"),
        _ => None,
    }
}
