//! Searching the library.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Deserialize;
use torre_game::text::quoted;
use torre_game::{GameResult, Side};
use torre_messages::message;
use utoipa::{IntoParams, ToSchema};

use super::Library;
use super::heading::read_date;
use super::summaries::{Summary, Words};
use crate::app::{Code, Refusal, Result};

/// Further words of a search are ignored.
const MOST_WORDS: usize = 32;

/// Which games are wanted. The default is all.
#[derive(Default, PartialEq, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::app) struct Filter {
    /// The starts of words of the tags or the opening, in any order, whatever their case or accents.
    pub(in crate::app) search: Option<String>,
    /// Whole words of one player's name.
    pub(in crate::app) player: Option<String>,
    /// The side of the player in question: `player`, or else the one that `search` names, or else
    /// the person in a game against the engine.
    pub(in crate::app) side: Option<Side>,
    pub(in crate::app) result: Option<Outcome>,
    /// The first day, month or year, such as `2024-05-31`.
    pub(in crate::app) from: Option<String>,
    /// The last one.
    pub(in crate::app) to: Option<String>,
    /// The starts of words of the opening's name, or of its ECO code.
    pub(in crate::app) opening: Option<String>,
    /// `chess`, `essence` or `towers`.
    pub(in crate::app) game: Option<String>,
    /// Whether the person played it against the engine.
    pub(in crate::app) played: Option<bool>,
    /// The explorer's key of a position that the main line reaches.
    pub(in crate::app) position: Option<String>,
    pub(in crate::app) order: Option<Order>,
}

/// A result. `won` and `lost` are those of the player in question.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::app) enum Outcome {
    Won,
    Lost,
    #[serde(rename = "1-0")]
    FirstWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "0-1")]
    SecondWins,
    #[serde(rename = "*")]
    Unknown,
}

/// What comes first: the latest change, which is the default, or the latest date played.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::app) enum Order {
    Changed,
    Date,
}

/// The words that are looked for, each with the spaces that must stand around it.
struct Needles(Vec<String>);

impl Needles {
    /// None for a blank text. `end` is a space for whole words, and nothing for their starts.
    fn new(text: Option<&String>, end: &str) -> Option<Self> {
        let words = Words::of(given(text)?);
        let words = words.as_str().split_whitespace().take(MOST_WORDS);
        Some(Self(words.map(|word| format!(" {word}{end}")).collect()))
    }

    /// Nothing has a text of signs alone.
    fn are_in(&self, words: &Words) -> bool {
        !self.0.is_empty() && self.0.iter().all(|needle| words.as_str().contains(needle))
    }

    /// How well they name a player: by their number, and then by whether the first is among them.
    fn fit(&self, name: &Words) -> (usize, bool) {
        let has = |needle: &&String| name.as_str().contains(*needle);
        (self.0.iter().filter(has).count(), self.0.first().as_ref().is_some_and(has))
    }
}

fn given(text: Option<&String>) -> Option<&str> {
    text.map(|text| text.trim()).filter(|text| !text.is_empty())
}

/// A [`Filter`] with its texts read.
struct Sieve<'a> {
    filter: &'a Filter,
    search: Option<Needles>,
    player: Option<Needles>,
    opening: Option<Needles>,
    from: Option<String>,
    to: Option<String>,
}

impl<'a> Sieve<'a> {
    fn new(filter: &'a Filter) -> Result<Self> {
        let date = |text: &str| {
            let wrong =
                || Refusal::said(Code::BadRequest, message!(not_a_date, text = quoted(text)));
            read_date(text).ok_or_else(wrong)
        };
        Ok(Self {
            filter,
            search: Needles::new(filter.search.as_ref(), ""),
            player: Needles::new(filter.player.as_ref(), " "),
            opening: Needles::new(filter.opening.as_ref(), ""),
            from: given(filter.from.as_ref()).map(date).transpose()?,
            to: given(filter.to.as_ref()).map(date).transpose()?,
        })
    }

    fn passes(&self, game: &Summary) -> bool {
        // A date that is known in part passes if it may be in the range.
        let is_ordered = |early: &str, late: &str| {
            let known = early.len().min(late.len());
            early.as_bytes()[..known] <= late.as_bytes()[..known]
        };
        let date = game.date.as_deref();
        given(self.filter.game.as_ref()).is_none_or(|kind| kind == game.kind)
            && self.filter.played.is_none_or(|played| played == game.side.is_some())
            && self.from.as_ref().is_none_or(|from| date.is_some_and(|it| is_ordered(from, it)))
            && self.to.as_ref().is_none_or(|to| date.is_some_and(|it| is_ordered(it, to)))
            && self.opening.as_ref().is_none_or(|it| it.are_in(&game.opening_words))
            && self.search.as_ref().is_none_or(|it| it.are_in(&game.words))
            && Side::ALL.into_iter().any(|side| self.passes_as(side, game))
    }

    /// Whether the game passes if the player in question has `side`.
    fn passes_as(&self, side: Side, game: &Summary) -> bool {
        let Filter { side: wanted, result, .. } = *self.filter;
        let is_personal = wanted.is_some()
            || self.player.is_some()
            || matches!(result, Some(Outcome::Won | Outcome::Lost));
        wanted.is_none_or(|it| it == side)
            && result.is_none_or(|it| it.for_side(side) == game.result)
            && (!is_personal || self.is_in_question(side, game))
    }

    fn is_in_question(&self, side: Side, game: &Summary) -> bool {
        let [own, other] = [side, !side].map(|side| &game.players[side.index()]);
        if let Some(player) = &self.player {
            return player.are_in(own);
        }
        match self.search.as_ref().map(|search| (search.fit(own), search.fit(other))) {
            None | Some(((0, _), (0, _))) => game.side == Some(side),
            Some((own, other)) => own >= other,
        }
    }
}

impl Outcome {
    /// The result in which the player of `side` has this outcome.
    fn for_side(self, side: Side) -> Option<GameResult> {
        Some(match self {
            Self::Won => GameResult::won_by(Some(side)),
            Self::Lost => GameResult::won_by(Some(!side)),
            Self::FirstWins => GameResult::FirstWins,
            Self::SecondWins => GameResult::SecondWins,
            Self::Draw => GameResult::Draw,
            Self::Unknown => return None,
        })
    }
}

/// A number that sorts as the date does, and far quicker than its text.
fn date_rank(game: &Summary) -> u32 {
    let digits = game.date.iter().flat_map(|date| date.chars()).filter_map(|it| it.to_digit(10));
    digits.chain(std::iter::repeat(0)).take(8).fold(0, |rank, digit| 10 * rank + digit)
}

impl Library {
    /// The ids of the games that pass `filter`, in its order.
    pub(in crate::app) fn select(&self, filter: &Filter) -> Result<Vec<i64>> {
        let sieve = Sieve::new(filter)?;
        let reaching: Option<BTreeSet<_>> =
            given(filter.position.as_ref()).map(|key| self.games_reaching(key)).transpose()?;
        let (connection, mut summaries) = (self.connection(), self.summaries.lock());
        let latest_first = summaries.current(&connection)?.iter().rev();
        let mut found: Vec<_> = latest_first
            .filter(|(id, game)| {
                sieve.passes(game) && reaching.as_ref().is_none_or(|it| it.contains(id))
            })
            .collect();
        match filter.order {
            Some(Order::Date) => found.sort_by_cached_key(|(_, game)| Reverse(date_rank(game))),
            _ => found.sort_by(|(_, a), (_, b)| b.changed.total_cmp(&a.changed)),
        }
        Ok(found.into_iter().map(|(&id, _)| id).collect())
    }
}
