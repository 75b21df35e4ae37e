//! The games that the rated player learns from, kept as their moves alone.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::Serialize;
use torre_chess::{Move, Position};
use torre_game::{History, ReadError, Record, Side, Signals, Tags, input};
use torre_games::{GameFile, Setup};

use crate::TrainError;

/// Of each file's games, the last of every so many is kept aside.
pub(super) const KEPT_ASIDE_EVERY: usize = 50;

pub(super) struct RatedGame {
    /// None for the usual start.
    start: Option<Box<Position>>,
    moves: Box<[Move]>,
    ratings: [Option<u32>; 2],
}

impl RatedGame {
    /// None unless it is orthodox chess, and a person with a rating played in it.
    fn new(record: &Record<Position>) -> Option<Self> {
        let ratings = Side::ALL.map(|side| human_rating(&record.tags, side));
        let moves: Box<[_]> = record.main_line.moves.iter().map_while(|ply| ply.mv).collect();
        let is_usable = record.start.variant().is_orthodox()
            && ratings.iter().any(Option::is_some)
            && !moves.is_empty();
        let is_usual = record.start.board() == Position::default().board();
        let start = (!is_usual).then(|| Box::new(record.start.clone()));
        is_usable.then_some(Self { start, moves, ratings })
    }

    pub(super) fn history(&self) -> History<Position> {
        let mut history = History::new(self.start.as_deref().cloned().unwrap_or_default());
        self.moves.iter().for_each(|&mv| history.play(mv));
        history
    }

    pub(super) fn rating(&self, side: Side) -> Option<u32> {
        self.ratings[side.index()]
    }
}

/// The rating of `side`, unless it is missing, a stand-in such as 0, or a program's.
fn human_rating(tags: &Tags, side: Side) -> Option<u32> {
    let tag = |suffix| tags.get(&format!("{}{suffix}", ["White", "Black"][side.index()]));
    let is = |suffix, value| tag(suffix).is_some_and(|it| it.eq_ignore_ascii_case(value));
    let rating = tag("Elo")?.trim().parse().ok().filter(|it| (100..=3_500).contains(it));
    rating.filter(|_| !is("Title", "BOT") && !is("Type", "program"))
}

/// What became of the games that were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameCounts {
    /// Those that are learned from.
    pub learned: usize,
    /// Those that the network is measured on.
    pub kept_aside: usize,
    /// Those with no rated person, no moves, or rules other than orthodox chess's.
    pub unrated: usize,
    /// Those that could not be read.
    pub bad: usize,
}

#[derive(Default)]
pub(super) struct Games {
    pub(super) learned: Vec<RatedGame>,
    pub(super) kept_aside: Vec<RatedGame>,
    unrated: usize,
    bad: usize,
}

impl Games {
    /// `on_bad_game` decides whether a game that cannot be read ends the reading.
    pub(super) fn read(
        sources: &[PathBuf],
        signals: &Signals,
        on_bad_game: &mut dyn FnMut(TrainError) -> Result<(), TrainError>,
    ) -> Result<Self, TrainError> {
        let mut games = Self::default();
        for path in sources {
            let name = if path == "-" { Path::new("standard input") } else { path };
            let source = BufReader::new(input::open(path).map_err(TrainError::at(name))?);
            let file = GameFile::new(source, Setup::default()).map_err(TrainError::at(name))?;
            let records = file.records::<Position>().map_err(TrainError::at(name))?;
            for (number, record) in (1..).zip(records).take_while(|_| !signals.is_stopped()) {
                match record.map(|record| RatedGame::new(&record)) {
                    Ok(Some(game)) if number % KEPT_ASIDE_EVERY == 0 => games.kept_aside.push(game),
                    Ok(Some(game)) => games.learned.push(game),
                    Ok(None) => games.unrated += 1,
                    Err(error @ ReadError::Game { .. }) => {
                        on_bad_game(TrainError::at(name)(error))?;
                        games.bad += 1;
                    }
                    Err(error) => return Err(TrainError::at(name)(error)),
                }
            }
        }
        Ok(games)
    }

    pub(super) fn counts(&self) -> GameCounts {
        let (learned, kept_aside) = (self.learned.len(), self.kept_aside.len());
        GameCounts { learned, kept_aside, unrated: self.unrated, bad: self.bad }
    }
}
