//! Following a match folder, at a cost that depends on its new games alone.

use std::collections::BTreeMap;
use std::path::PathBuf;

use torre_game::{GameResult, Termination};
use torre_games::MatchLine;

use super::MatchFolder;
use crate::{ArenaError, Scoreboard};

/// What a list of games shows of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameEntry {
    /// The game's number.
    pub game: u64,
    /// Who had the first and the second side, as places in the match's list of players.
    pub players: [usize; 2],
    /// Who won.
    pub result: GameResult,
    /// How it ended.
    pub termination: Termination,
    /// Whether it was forfeited.
    pub is_forfeit: bool,
    /// Its length, with the opening.
    pub plies: usize,
    /// The byte at which its line starts.
    offset: u64,
}

/// Which games to list. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selection {
    /// Only the losses of the player at this place in the list.
    pub loser: Option<usize>,
    /// Only forfeits.
    pub only_forfeits: bool,
}

/// The score and the list of games of a match folder, which [`MatchIndex::refresh`] keeps current.
#[derive(Debug)]
pub struct MatchIndex {
    folder: MatchFolder,
    scoreboard: Scoreboard,
    entries: BTreeMap<u64, GameEntry>,
    /// The numbers of each selection's games, in order.
    lists: BTreeMap<Selection, Vec<u64>>,
    last: Option<Bookmark>,
}

/// The game that was read last, and where.
#[derive(Debug)]
struct Bookmark {
    record: MatchLine,
    offset: u64,
    lines_before: u64,
}

impl MatchIndex {
    /// Reads all of the match in `path`.
    ///
    /// # Errors
    /// If the folder holds no match, or a damaged one.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ArenaError> {
        let mut index = Self::empty(MatchFolder::open(path)?);
        index.refresh().map(|()| index)
    }

    fn empty(folder: MatchFolder) -> Self {
        let scoreboard = Scoreboard::new(folder.manifest.clone());
        Self { folder, scoreboard, entries: BTreeMap::new(), lists: BTreeMap::new(), last: None }
    }

    /// Reads the games that have ended since the last time, or all if the folder was made anew.
    ///
    /// # Errors
    /// If the folder holds no match, or a damaged one.
    pub fn refresh(&mut self) -> Result<(), ArenaError> {
        let folder = MatchFolder::open(&self.folder.path)?;
        let resumed =
            self.last.as_ref().filter(|_| folder.manifest == self.folder.manifest).and_then(
                |last| {
                    // Its times tell a game from any other run's.
                    let mut games = folder.games_from(last.offset, last.lines_before).ok()?;
                    (games.next()?.ok()? == last.record).then_some(games)
                },
            );
        let mut games = if let Some(games) = resumed {
            games
        } else {
            *self = Self::empty(folder);
            self.folder.games()?
        };
        while let Some(record) = games.count_next(&mut self.scoreboard)? {
            self.enter(&record, games.start);
            self.last =
                Some(Bookmark { record, offset: games.start, lines_before: games.number - 1 });
        }
        Ok(())
    }

    fn enter(&mut self, record: &MatchLine, offset: u64) {
        let &MatchLine { game, players, result, termination, .. } = record;
        let (is_forfeit, plies) = (record.forfeit.is_some(), record.move_texts().count());
        self.entries.insert(
            game,
            GameEntry { game, players, result, termination, is_forfeit, plies, offset },
        );
        let loser = result.winner().map(|winner| players[(!winner).index()]);
        for loser in [None].into_iter().chain(loser.map(Some)) {
            for only_forfeits in [false].into_iter().chain(is_forfeit.then_some(true)) {
                // Games end nearly in order, so little has to move.
                let list = self.lists.entry(Selection { loser, only_forfeits }).or_default();
                list.insert(list.partition_point(|&earlier| earlier < game), game);
            }
        }
    }

    /// The folder.
    pub fn folder(&self) -> &MatchFolder {
        &self.folder
    }

    /// The score of its games.
    pub fn scoreboard(&self) -> &Scoreboard {
        &self.scoreboard
    }

    /// How many games `selection` has.
    pub fn count(&self, selection: Selection) -> usize {
        self.lists.get(&selection).map_or(0, Vec::len)
    }

    /// The games of `selection` by number, without the first `offset`.
    pub fn entries(&self, selection: Selection, offset: usize) -> impl Iterator<Item = &GameEntry> {
        let numbers = self.lists.get(&selection).and_then(|list| list.get(offset..));
        numbers.unwrap_or_default().iter().map(|game| &self.entries[game])
    }

    /// The numbers of the games of `selection` that come just before and just after `number`.
    pub fn neighbours(&self, selection: Selection, number: u64) -> [Option<u64>; 2] {
        let list = self.lists.get(&selection).map_or(&[][..], Vec::as_slice);
        let (earlier, rest) = list.split_at(list.partition_point(|&game| game < number));
        [earlier.last(), rest.iter().find(|&&game| game > number)].map(Option::<&u64>::copied)
    }

    /// The game with this number, if it has ended.
    ///
    /// # Errors
    /// If its line can no longer be read.
    pub fn game(&self, number: u64) -> Result<Option<MatchLine>, ArenaError> {
        self.entries.get(&number).map(|entry| self.folder.game_at(entry.offset)).transpose()
    }
}
