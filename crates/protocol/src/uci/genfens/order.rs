//! The arguments of `genfens`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use torre_game::text::quoted;

use crate::Error;

const MOST_OPENINGS: usize = 10_000_000;
const MOST_PLIES: u32 = 200;
const USUAL_MARGIN: u32 = 400;
/// One even and one odd number, so that either side may be the first to think.
const PLIES_FROM_START: RangeInclusive<u32> = 8..=9;
const PLIES_FROM_BOOK: RangeInclusive<u32> = 2..=3;

#[derive(Debug)]
pub(super) struct Order {
    pub(super) count: usize,
    pub(super) seed: u64,
    pub(super) book: Option<PathBuf>,
    /// How many random moves to make.
    pub(super) plies: RangeInclusive<u32>,
    /// The greatest lead that either side may have, in centipawns.
    pub(super) margin: u32,
    /// Words that may be meant for another engine, in quotes.
    pub(super) ignored: Vec<String>,
}

impl Order {
    pub(super) fn parse(arguments: &str) -> Result<Self, Error> {
        let mut words = arguments.split_whitespace();
        let count = number("the count", words.next(), MOST_OPENINGS)?;
        let (mut seed, mut book, mut plies, mut margin) = (0, None, None, USUAL_MARGIN);
        let mut ignored = Vec::new();
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "seed" => seed = number(word, words.next(), u64::MAX)?,
                "plies" => plies = Some(number(word, words.next(), MOST_PLIES)?),
                "margin" => margin = number(word, words.next(), u32::MAX)?,
                "book" => {
                    let path = words
                        .next()
                        .ok_or_else(|| Error::Genfens("book takes a path, or None".into()))?;
                    book = (!path.eq_ignore_ascii_case("none")).then(|| PathBuf::from(path));
                }
                _ => ignored.push(quoted(word)),
            }
        }
        let usual_plies = if book.is_some() { PLIES_FROM_BOOK } else { PLIES_FROM_START };
        let plies = plies.map_or(usual_plies, |plies| plies..=plies);
        Ok(Self { count, seed, book, plies, margin, ignored })
    }
}

fn number<T>(name: &str, word: Option<&str>, most: T) -> Result<T, Error>
where
    T: Copy + Display + FromStr + PartialOrd,
{
    let word = word.unwrap_or_default();
    let number = word.parse().ok().filter(|number| *number <= most);
    number.ok_or_else(|| {
        Error::Genfens(format!("{name} is a whole number from 0 to {most}, not {}", quoted(word)))
    })
}
