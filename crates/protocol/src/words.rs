//! Taking lines of commands apart.

use std::time::Duration;

/// The first word of `text`, and the rest without white space around it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The text before the word `keyword`, in any case, and the text after it if it is there.
pub(crate) fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let text = text.trim();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim_end(), Some(after));
        }
        rest = after;
    }
    (text, None)
}

/// A number as programs send it: perhaps negative, fractional or too large for any integer.
/// Casting it to an integer saturates.
pub(crate) fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| !number.is_nan() && !word.contains(['i', 'I']))
}

/// So many seconds. A clock that has run out has none, and sums of the result cannot overflow.
pub(crate) fn seconds(count: f64) -> Duration {
    const CENTURIES: f64 = 1e10;
    Duration::from_secs_f64(count.clamp(0.0, CENTURIES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_is_a_whole_word_and_values_keep_their_spaces() {
        let split = split_at_word(" name my values \t VALUE a  value ", "value");
        assert_eq!(split, ("name my values", Some("a  value")));
        assert_eq!(split_at_word("name x", "value"), ("name x", None));
    }

    #[test]
    fn only_digits_make_numbers() {
        assert_eq!(["-8", "0.5"].map(number), [Some(-8.0), Some(0.5)]);
        assert_eq!(["inf", "NaN", "", "5x"].map(number), [None; 4]);
    }
}
