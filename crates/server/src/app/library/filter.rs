//! Searching the library. A search is one pass over the summaries, which are small.

use std::fmt::Write;

use deunicode::deunicode;
use rusqlite::params_from_iter;
use serde::Deserialize;
use torre_game::text::quoted;
use torre_game::{GameResult, Side};
use torre_messages::message;
use utoipa::{IntoParams, ToSchema};

use super::Library;
use super::heading::read_date;
use crate::app::{Code, Refusal, Result};

/// Further words of a search are ignored.
const MOST_WORDS: usize = 32;
const PLAYERS: [&str; 2] = ["first", "second"];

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

/// The words of `text` in small ASCII letters and digits, each with a space before and after it.
pub(super) fn words_of(text: &str) -> String {
    let plain = deunicode(text).to_ascii_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + word + " ")
}

/// A condition in SQL, and the values of its parameters. No text of a request enters the SQL.
#[derive(Default)]
struct Condition {
    sql: String,
    values: Vec<String>,
}

impl Condition {
    fn and(&mut self, clause: &str) {
        let _ = write!(self.sql, " AND ({clause})");
    }

    /// The parameter that stands for `value`.
    fn bind(&mut self, value: impl Into<String>) -> String {
        self.values.push(value.into());
        format!("?{}", self.values.len())
    }

    /// For each word of `text`, a test that `column` has a word that starts so and goes on with `end`.
    fn word_tests(&mut self, column: &str, text: &str, end: &str) -> Vec<String> {
        let words = words_of(text);
        let words = words.split_whitespace().take(MOST_WORDS);
        words
            .map(|it| format!("(instr({column}, {}) > 0)", self.bind(format!(" {it}{end}"))))
            .collect()
    }

    /// A test that `column` has all the words. Nothing has a text of signs alone.
    fn has_words(&mut self, column: &str, text: &str, end: &str) -> String {
        let tests = self.word_tests(column, text, end);
        if tests.is_empty() { "FALSE".to_owned() } else { tests.join(" AND ") }
    }
}

fn given(text: Option<&String>) -> Option<&str> {
    text.map(|text| text.trim()).filter(|text| !text.is_empty())
}

impl Filter {
    fn condition(&self) -> Result<Condition> {
        let mut condition = Condition::default();
        if let Some(game) = given(self.game.as_ref()) {
            let game = condition.bind(game);
            condition.and(&format!("kind = {game}"));
        }
        if let Some(played) = self.played {
            condition.and(if played { "side IS NOT NULL" } else { "side IS NULL" });
        }
        // A date that is known in part passes if it may be in the range.
        for (date, order) in [(&self.from, ">="), (&self.to, "<=")] {
            let Some(text) = given(date.as_ref()) else { continue };
            let wrong =
                || Refusal::said(Code::BadRequest, message!(not_a_date, text = quoted(text)));
            let limit = condition.bind(read_date(text).ok_or_else(wrong)?);
            condition.and(&format!(
                "substr(date, 1, length({limit})) {order} substr({limit}, 1, length(date))"
            ));
        }
        for (column, text) in [("opening", &self.opening), ("words", &self.search)] {
            if let Some(text) = given(text.as_ref()) {
                let clause = condition.has_words(column, text, "");
                condition.and(&clause);
            }
        }
        if let Some(key) = given(self.position.as_ref()) {
            let prefix = condition.bind(format!("\"{}\" *", words_of(key).replace(' ', "")));
            condition.and(&format!("id IN (SELECT rowid FROM positions({prefix}))"));
        }
        self.narrow_to_player(&mut condition);
        Ok(condition)
    }

    /// Adds what is asked of the player in question: their name, their side and the result.
    fn narrow_to_player(&self, condition: &mut Condition) {
        let is_personal = self.side.is_some()
            || given(self.player.as_ref()).is_some()
            || matches!(self.result, Some(Outcome::Won | Outcome::Lost));
        let sides = Side::ALL.into_iter().filter(|&side| self.side.is_none_or(|it| it == side));
        let cases = sides.map(|side| {
            let result = self.result.map(|it| format!("result = '{}'", it.notation(side)));
            let player = is_personal.then(|| self.plays(side, condition));
            [result, player].map(|test| test.unwrap_or_else(|| "TRUE".into())).join(" AND ")
        });
        let mut cases: Vec<_> = cases.collect();
        cases.dedup();
        condition.and(&cases.join(" OR "));
    }

    /// A test that the player in question has `side`.
    fn plays(&self, side: Side, condition: &mut Condition) -> String {
        if let Some(name) = given(self.player.as_ref()) {
            return condition.has_words(PLAYERS[side.index()], name, " ");
        }
        // The name with more of the words is meant; of two such, the one with the first word; and
        // if neither has any, the person.
        let search = self.search.as_deref().unwrap_or_default();
        let [own, other] = [side, !side].map(|side| {
            let tests = condition.word_tests(PLAYERS[side.index()], search, "");
            let is_persons = format!("(side IS {})", side.index());
            let weights = std::iter::once(6).chain(std::iter::repeat(4));
            tests
                .iter()
                .zip(weights)
                .fold(is_persons, |sum, (test, it)| format!("{sum} + {it} * {test}"))
        });
        format!("{own} >= max({other}, 1)")
    }
}

impl Outcome {
    /// The result in which the player of `side` has this outcome.
    fn notation(self, side: Side) -> &'static str {
        GameResult::won_by(match self {
            Self::Won => Some(side),
            Self::Lost => Some(!side),
            Self::FirstWins => Some(Side::First),
            Self::SecondWins => Some(Side::Second),
            Self::Draw => None,
            Self::Unknown => return "*",
        })
        .notation()
    }
}

impl Library {
    /// The ids of the games that pass `filter`, in its order.
    pub(in crate::app) fn select(&self, filter: &Filter) -> Result<Vec<i64>> {
        let Condition { sql, values } = filter.condition()?;
        let rank = match filter.order {
            Some(Order::Date) => "ifnull(julianday(substr(date || '-01-01', 1, 10)), 0)",
            _ => "changed",
        };
        let connection = self.connection();
        let mut select =
            connection.prepare(&format!("SELECT {rank}, id FROM summaries WHERE TRUE {sql}"))?;
        let found = select.query_map(params_from_iter(values), |row| row.try_into())?;
        let mut found: Vec<(f64, i64)> = found.collect::<Result<_, _>>()?;
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        Ok(found.into_iter().map(|(_, id)| id).collect())
    }
}
