//! What one player's games have in common.

mod game;
mod plot;
mod text;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use torre_game::{Record, Side, Tags};
use torre_messages::{Language, tr};

pub use self::game::{Place, Thrown, TrendPoint};
use self::game::{Played, Stretch};
use crate::{Motif, Phase, Review, Reviewable};

/// The games that a trend needs, so that each of its halves has a few.
const LEAST_FOR_TREND: usize = 6;

/// The side that `player` has in a game with these tags. Case and outer spaces do not count.
pub fn side_of<G: Reviewable>(tags: &Tags, player: &str) -> Option<Side> {
    let key = |name: &str| name.trim().to_lowercase();
    Side::ALL
        .into_iter()
        .find(|it| tags.get(G::PLAYER_TAGS[it.index()]).map(key) == Some(key(player)))
}

/// One player's reviewed games, gathered for a [`Report`].
pub struct Habits {
    player: String,
    language: Language,
    games: Vec<Played>,
}

/// A player's habits. Its names and moves are in one language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = HabitsReport))]
#[non_exhaustive]
pub struct Report {
    /// The player's name.
    pub player: String,
    /// All the games.
    pub overall: Group,
    /// Opening, middlegame and endgame.
    pub phases: Vec<Group>,
    /// The games with each colour, or as each team.
    pub sides: Vec<Group>,
    /// The games in each family of openings with each colour, the most played first.
    pub openings: Vec<Group>,
    /// What the player's mistakes allowed, the most frequent first.
    pub allowed: Vec<Habit>,
    /// What they missed.
    pub missed: Vec<Habit>,
    /// How many finished games the player had a won position in.
    pub won_positions: usize,
    /// Those that were not won.
    pub thrown: Vec<Thrown>,
    /// The moves made short of time and those made with time; none if no game has clocks.
    pub clock: Vec<Group>,
    /// Each game's accuracy, oldest first.
    pub trend: Vec<TrendPoint>,
    /// The earlier half of the games and the later; none if they are too few.
    pub halves: Vec<Group>,
}

/// How the player did in some of the moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Group {
    /// What the moves have in common.
    pub name: String,
    /// The games that they are from.
    pub games: usize,
    /// How many they are.
    pub moves: usize,
    /// The mean of those games' accuracy over them, from 0 to 100.
    pub accuracy: f64,
    /// The mistakes and blunders among them.
    pub errors: usize,
    /// The wins, draws and losses among those games.
    pub results: [usize; 3],
}

/// A motif that comes back.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Habit {
    /// The motif.
    pub motif: Motif,
    /// Its name for people.
    pub name: String,
    /// The mistakes and blunders that have it.
    pub count: usize,
    /// The latest of them.
    pub example: Place,
}

impl Habits {
    /// No game yet of `player`, for a report in `language`.
    pub fn new(player: &str, language: Language) -> Self {
        Self { player: player.trim().to_owned(), language, games: Vec::new() }
    }

    /// Adds the player's moves as `side` in `game`, which the report calls by `number`.
    pub fn add<G: Reviewable>(
        &mut self,
        number: u64,
        game: &Record<G>,
        review: &Review<G>,
        side: Side,
    ) {
        self.games.extend(Played::new(number, game, review, side, self.language));
    }

    /// The report; none if the player has made no move.
    pub fn report(mut self) -> Option<Report> {
        // Sites export the newest game first. Without every date, the order given is all there is.
        if self.games.iter().all(|game| game.time.is_some()) {
            self.games.sort_by(|a, b| a.time.cmp(&b.time));
        }
        let (games, language) = (&self.games, self.language);
        let part = |name, stretch: &dyn Fn(&Played) -> Option<Stretch>| {
            Group::new(name, games.iter().filter_map(|game| Some((game, stretch(game)?))))
        };
        let phases = [Phase::Opening, Phase::Middlegame, Phase::Endgame].map(|phase| {
            let name = tr!(language, phase, phase = format!("{phase:?}"));
            part(name, &|game| game.phases.get(&phase).copied())
        });
        let clock = [tr!(language, short_of_time), tr!(language, with_time)].into_iter().zip(0..);
        let mut openings =
            self.groups(|game| Some(format!("{} ({})", game.opening?, game.side_name)));
        openings.sort_by_key(|group| Reverse(group.games));
        let sides =
            Side::ALL.map(|side| self.groups(|it| (it.side == side).then(|| it.side_name.clone())));
        let (earlier, later) = games.split_at(games.len() / 2);
        let halves = [(tr!(language, earlier_games), earlier), (tr!(language, later_games), later)];
        let halves = halves.into_iter().filter(|_| games.len() >= LEAST_FOR_TREND);
        Some(Report {
            overall: Group::of_games(tr!(language, all_games), games)?,
            phases: phases.into_iter().flatten().collect(),
            sides: sides.concat(),
            openings,
            allowed: self.habits(|game| &game.allowed),
            missed: self.habits(|game| &game.missed),
            won_positions: games.iter().filter(|game| game.was_won).count(),
            thrown: games.iter().filter_map(|game| game.thrown.clone()).collect(),
            clock: clock
                .filter_map(|(name, index)| part(name, &|game| game.clock[index]))
                .collect(),
            trend: games.iter().map(|game| game.point.clone()).collect(),
            halves: halves.filter_map(|(name, half)| Group::of_games(name, half)).collect(),
            player: self.player,
        })
    }

    fn groups(&self, name: impl Fn(&Played) -> Option<String>) -> Vec<Group> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (name, game) in self.games.iter().filter_map(|game| Some((name(game)?, game))) {
            groups.entry(name).or_default().push(game);
        }
        groups.into_iter().filter_map(|(name, games)| Group::of_games(name, games)).collect()
    }

    fn habits(&self, motifs: impl Fn(&Played) -> &Vec<(Motif, Place)>) -> Vec<Habit> {
        let mut found = BTreeMap::new();
        for (motif, place) in self.games.iter().flat_map(motifs) {
            let (count, latest) = found.entry(*motif).or_insert((0, place));
            (*count, *latest) = (*count + 1, place);
        }
        let habit = |(motif, (count, example)): (Motif, (usize, &Place))| Habit {
            motif,
            name: motif.name(self.language),
            count,
            example: example.clone(),
        };
        let mut habits: Vec<_> = found.into_iter().map(habit).collect();
        habits.sort_by_key(|habit| Reverse(habit.count));
        habits
    }
}

impl Group {
    fn new<'a>(name: String, parts: impl Iterator<Item = (&'a Played, Stretch)>) -> Option<Self> {
        let mut group =
            Self { name, games: 0, moves: 0, accuracy: 0.0, errors: 0, results: [0; 3] };
        for (game, stretch) in parts {
            group.games += 1;
            group.moves += stretch.moves;
            group.errors += stretch.errors;
            group.accuracy += (stretch.accuracy - group.accuracy) / group.games as f64;
            game.result.into_iter().for_each(|result| group.results[result as usize] += 1);
        }
        (group.games > 0).then_some(group)
    }

    fn of_games<'a>(name: String, games: impl IntoIterator<Item = &'a Played>) -> Option<Self> {
        Self::new(name, games.into_iter().map(|game| (game, game.whole)))
    }
}
