//! What a report needs of one game.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use torre_game::{Game, Record, Side, Tags, TimeControl};
use torre_messages::Language;

use crate::{Motif, Phase, Review, Reviewable, ReviewedMove};

/// The chances from which a position is won.
const WON: f64 = 0.8;
/// A player is short of time with less than this part of the starting time.
const SHORT_OF_TIME: u32 = 8;

/// A move in one of the games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Place {
    /// The game's number.
    pub game: u64,
    /// The move's ply, from 0.
    pub ply: usize,
    /// The move with its number and mark, as in `23... Qe7??`.
    pub notation: String,
}

/// A won position that was not won.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Thrown {
    /// The game's number.
    pub game: u64,
    /// The other player; empty if the game does not say.
    pub opponent: String,
    /// Whether the game was lost, and not drawn.
    pub is_lost: bool,
    /// The costliest bad move from the last won position on; none if the game ended without one,
    /// as on time.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub slip: Option<Place>,
}

/// One game on the way from the first to the last.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TrendPoint {
    /// The game's number.
    pub game: u64,
    /// The player's accuracy in it.
    pub accuracy: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Result {
    Win,
    Draw,
    Loss,
}

/// Some of the player's moves in a game.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) moves: usize,
    pub(super) errors: usize,
    pub(super) accuracy: f64,
}

pub(super) struct Played {
    /// The date and the hour, as text that sorts.
    pub(super) time: Option<String>,
    pub(super) side: Side,
    pub(super) side_name: String,
    pub(super) opening: Option<&'static str>,
    pub(super) result: Option<Result>,
    pub(super) whole: Stretch,
    pub(super) phases: BTreeMap<Phase, Stretch>,
    /// The moves made short of time, and with time.
    pub(super) clock: [Option<Stretch>; 2],
    pub(super) allowed: Vec<(Motif, Place)>,
    pub(super) missed: Vec<(Motif, Place)>,
    pub(super) was_won: bool,
    pub(super) thrown: Option<Thrown>,
    pub(super) point: TrendPoint,
}

impl Played {
    /// None if `side` made no move.
    pub(super) fn new<G: Reviewable>(
        number: u64,
        game: &Record<G>,
        review: &Review<G>,
        side: Side,
        language: Language,
    ) -> Option<Self> {
        let own = || review.plies_of(side);
        let stretch = |belongs: &dyn Fn(usize) -> bool| {
            let plies: Vec<_> = own().filter(|&ply| belongs(ply)).collect();
            let errors = plies.iter().filter(|&&ply| review.moves[ply].is_error()).count();
            Some(Stretch { moves: plies.len(), errors, accuracy: review.accuracy_of(&plies)? })
        };
        let place = |ply| Place { game: number, ply, notation: review.marked(ply, language) };
        let motifs = |of: fn(&ReviewedMove<G>) -> &Vec<Motif>| {
            let errors = own().filter(|&ply| review.moves[ply].is_error());
            errors
                .flat_map(|ply| of(&review.moves[ply]).iter().map(move |&it| (it, place(ply))))
                .collect()
        };
        let phase = |ply: usize| review.moves[ply].position.phase();
        let result = game.result.map(|result| match result.winner() {
            None => Result::Draw,
            Some(winner) if winner == side => Result::Win,
            Some(_) => Result::Loss,
        });
        let last_won =
            own().filter(|&it| review.moves[it].chances() + review.moves[it].loss() >= WON).last();
        let thrown = last_won.filter(|_| result.is_some_and(|it| it != Result::Win)).map(|from| {
            let slips = own().filter(|&ply| ply >= from && review.moves[ply].reason.is_some());
            Thrown {
                game: number,
                opponent: game
                    .tags
                    .known(G::PLAYER_TAGS[(!side).index()])
                    .unwrap_or_default()
                    .replace(char::is_control, " "),
                is_lost: result == Some(Result::Loss),
                slip: review.costliest(slips).map(place),
            }
        });
        let whole = stretch(&|_| true)?;
        let phases: std::collections::BTreeSet<_> = own().filter_map(phase).collect();
        let in_phase = |it: Phase| Some((it, stretch(&|ply| phase(ply) == Some(it))?));
        let trouble = time_trouble(game);
        Some(Self {
            time: time_of(&game.tags),
            side,
            side_name: G::side_name(side).text(language),
            opening: review.opening.map(|it| it.family()),
            result,
            whole,
            phases: phases.into_iter().filter_map(in_phase).collect(),
            clock: [true, false].map(|is_short| stretch(&|ply| trouble[ply] == Some(is_short))),
            allowed: motifs(|it| &it.allowed),
            missed: motifs(|it| &it.missed),
            was_won: last_won.is_some() && result.is_some(),
            thrown,
            point: TrendPoint { game: number, accuracy: whole.accuracy },
        })
    }
}

fn time_of(tags: &Tags) -> Option<String> {
    let is_date = |date: &&str| date.starts_with(|it: char| it.is_ascii_digit());
    let date = ["UTCDate", "Date"].into_iter().filter_map(|it| tags.get(it)).find(is_date)?;
    let hour = ["UTCTime", "Time", "EndTime"].into_iter().find_map(|it| tags.known(it));
    Some(format!("{} {:0>8}", date.replace(['-', '/'], "."), hour.unwrap_or_default()))
}

/// For each ply that has a clock, whether its mover was short of time.
fn time_trouble<G: Game>(game: &Record<G>) -> Vec<Option<bool>> {
    let clocks = || game.main_line.moves.iter().map(torre_game::Ply::clock);
    let control = game.tags.get("TimeControl").and_then(|it| it.parse::<TimeControl>().ok());
    let start =
        control.map(|it| it.base).or_else(|| clocks().flatten().next()).unwrap_or(Duration::ZERO);
    clocks().map(|clock| Some(clock? < start / SHORT_OF_TIME)).collect()
}
