//! What a list says of a game.

use serde::Serialize;
use torre_analysis::Reviewable;
use torre_game::{Notation, Record, Side, Tags};
use torre_games::{GameName, Study, for_game};
use utoipa::ToSchema;

use super::Library;
use super::summaries::Summary;
use crate::app::Result;

/// A line in the list of games.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct Entry {
    id: i64,
    /// When it last changed, in seconds since 1970.
    changed: f64,
    heading: Heading,
}

/// What a list says of a game.
#[derive(Serialize, ToSchema)]
struct Heading {
    game: GameName,
    #[schema(required)]
    armies: Option<String>,
    #[schema(min_items = 2, max_items = 2)]
    players: [Option<String>; 2],
    #[schema(required)]
    event: Option<String>,
    #[schema(required)]
    result: Option<String>,
    plies: usize,
    /// The person's side, in a game against the engine.
    #[schema(required)]
    side: Option<Side>,
    /// The day on which it was played, as far as that is known: `2024-05-31`, `2024-05` or `2024`.
    #[schema(required)]
    date: Option<String>,
    /// Its ECO code and its name.
    #[schema(required)]
    opening: Option<String>,
}

impl Heading {
    fn new(study: &Study, summary: &Summary) -> Self {
        let known = |name| study.tags.known(name).map(str::to_owned);
        let main_line = |children: Vec<Vec<usize>>| {
            std::iter::successors(children[0].first(), |&&it| children[it].first()).count()
        };
        Self {
            game: study.setup.game,
            armies: study.setup.armies.clone(),
            players: for_game!(study.setup.game, G => G::PLAYER_TAGS).map(known),
            event: known("Event"),
            result: known("Result"),
            plies: study.children().map_or(0, main_line),
            side: summary.side,
            date: summary.date.clone(),
            opening: summary.opening.clone(),
        }
    }
}

impl Library {
    /// The entries of `ids`, without those of games that have gone meanwhile.
    pub(in crate::app) fn entries(&self, ids: impl Iterator<Item = i64>) -> Result<Vec<Entry>> {
        let (connection, mut summaries) = (self.connection(), self.summaries.lock());
        let summaries = summaries.current(&connection)?;
        let mut select = connection.prepare("SELECT study FROM games WHERE id = ?")?;
        let entries = ids.filter_map(|id| summaries.get_key_value(&id)).map(|(&id, summary)| {
            let study: String = select.query_row([id], |row| row.get(0))?;
            // A damaged game is listed all the same, so that it can be deleted.
            let heading = Heading::new(&serde_json::from_str(&study).unwrap_or_default(), summary);
            Ok(Entry { id, changed: summary.changed, heading })
        });
        entries.collect()
    }
}

/// The code and the name that the moves give, or else those of the tags.
pub(super) fn opening_of<G: Reviewable>(record: &Record<G>) -> Option<String> {
    if let Some(opening) = G::opening(record) {
        return Some(format!("{} {}", opening.eco, opening.name));
    }
    let tagged = ["ECO", "Opening", "Variation"].map(|tag| record.tags.known(tag));
    Some(tagged.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
}

pub(super) fn date_of(tags: &Tags) -> Option<String> {
    ["Date", "UTCDate"].into_iter().find_map(|tag| read_date(tags.get(tag)?))
}

/// The part of a date that is known, as in ISO 8601. The year must come first, since a day and a
/// month cannot be told apart otherwise.
pub(super) fn read_date(text: &str) -> Option<String> {
    let mut parts = text.trim().split(['.', '-', '/']);
    let mut next =
        |least, most| parts.next()?.parse::<u32>().ok().filter(|it| (least..=most).contains(it));
    let year = next(1000, 9999)?;
    let Some(month) = next(1, 12) else { return Some(year.to_string()) };
    let day = next(1, 31).map(|day| format!("-{day:02}"));
    Some(format!("{year}-{month:02}{}", day.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_known() {
        for (text, date) in [
            ("2024.05.31", Some("2024-05-31")),
            ("2024/5/3", Some("2024-05-03")),
            ("1858.11.??", Some("1858-11")),
            ("1858.??.02", Some("1858")),
            ("????.??.??", None),
            ("01.02.2024", None),
        ] {
            assert_eq!(read_date(text).as_deref(), date, "{text}");
        }
    }
}
