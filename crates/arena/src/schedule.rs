//! Who plays whom in each numbered game.

use serde::{Deserialize, Serialize};

use crate::Shard;

/// Which players meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Everyone meets everyone.
    #[default]
    RoundRobin,
    /// The first player meets each of the others.
    Gauntlet,
}

/// One game's place in the match. Its number alone decides all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    /// The game's number, from 1. Games `2n - 1` and `2n` make pair `n`.
    pub(crate) game: u64,
    /// The round, from 0. In a round every pairing plays one pair, from the same opening.
    pub(crate) round: u64,
    /// The players of the first and the second side.
    pub(crate) players: [usize; 2],
}

/// The games of a match. More games only add to the end, so a match can be made longer.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_each: u64,
    /// The pairs that are played here.
    pub(crate) shard: Shard,
}

impl Schedule {
    pub(crate) fn new(format: Format, players: usize, games_each: u32, shard: Shard) -> Self {
        let hosts = if format == Format::Gauntlet { 1 } else { players };
        let pairings = (0..hosts).flat_map(|a| (a + 1..players).map(move |b| [a, b])).collect();
        Self { pairings, games_each: games_each.into(), shard }
    }

    /// How many games the match or its shard has, unless its SPRT ends it sooner.
    pub(crate) fn total(&self) -> u64 {
        // An odd length leaves the last round without its second games.
        let rounds = [self.games_each.div_ceil(2), self.games_each / 2];
        rounds.map(|rounds| self.shard.share_of(rounds * self.pairings.len() as u64)).iter().sum()
    }

    /// The game with this number, if the match has it.
    pub(crate) fn fixture(&self, game: u64) -> Option<Fixture> {
        let index = game.checked_sub(1)?;
        let (pair, leg) = (index / 2, index % 2);
        self.shard.place_of(pair)?;
        let round = pair.checked_div(self.pairings.len() as u64)?;
        let [a, b] = self.pairings[(pair % self.pairings.len() as u64) as usize];
        let players = if leg == 0 { [a, b] } else { [b, a] };
        (2 * round + leg < self.games_each).then_some(Fixture { game, round, players })
    }

    /// Every game, in order.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let last = self.games_each.next_multiple_of(2) * self.pairings.len() as u64;
        (1..=last).filter_map(|game| self.fixture(game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seats(format: Format, players: usize, games: u32) -> Vec<[usize; 2]> {
        let schedule = Schedule::new(format, players, games, Shard::WHOLE);
        assert_eq!(schedule.fixtures().count() as u64, schedule.total());
        schedule.fixtures().map(|fixture| fixture.players).collect()
    }

    #[test]
    fn every_pairing_plays_both_colours_in_a_round() {
        let round_robin = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]];
        assert_eq!(seats(Format::RoundRobin, 3, 2), round_robin);
        assert_eq!(seats(Format::Gauntlet, 3, 3), [&round_robin[..4], &[[0, 1], [0, 2]]].concat());
    }

    #[test]
    fn shards_share_out_every_game_once() {
        for (games, count) in [(1, 2), (5, 2), (7, 3), (8, 5), (3, 20)] {
            let mut dealt = Vec::new();
            for part in 1..=count {
                let shard = format!("{part}/{count}").parse().unwrap();
                let schedule = Schedule::new(Format::RoundRobin, 3, games, shard);
                assert_eq!(schedule.fixtures().count() as u64, schedule.total());
                dealt.extend(schedule.fixtures());
            }
            dealt.sort_by_key(|fixture| fixture.game);
            assert!(Schedule::new(Format::RoundRobin, 3, games, Shard::WHOLE).fixtures().eq(dealt));
        }
    }

    #[test]
    fn a_longer_match_keeps_the_games_of_a_shorter() {
        let [short, long] =
            [5, 8].map(|games| Schedule::new(Format::RoundRobin, 4, games, Shard::WHOLE));
        assert!(short.fixtures().all(|fixture| long.fixture(fixture.game) == Some(fixture)));
        assert_eq!([0, 49, u64::MAX].map(|game| long.fixture(game)), [None; 3]);
    }
}
