//! One game of the teacher against itself.

use std::num::NonZeroUsize;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use torre_arena::Discipline;
use torre_game::{
    Bound, Game, History, Limits, Player, PlayerError, Report, Request, Score, Side, Signals,
    mix_seed,
};

use super::Generation;
use super::scout::calm_branches;
use crate::data::{Fork, PackedGame, Ply};
use crate::{Recordable, TrainError};

/// How many plies an opening may have beyond those of a match. Openings must not run out.
const EXTRA_RANDOM_PLIES: u32 = 4;
const OPENING_ATTEMPTS: u32 = 1_000;
/// One opening in so many may give material away, so that the data has every imbalance.
const WILD_ONE_IN: u32 = 3;
/// One game in so many goes on when it is decided, so that the data shows how to finish.
const PLAYED_OUT_ONE_IN: u32 = 6;
const LONGEST_GAME: usize = 400;

/// A game is won once both sides have agreed on this score for so many plies.
const WON_SCORE: i16 = 700;
const WON_PLIES: usize = 4;
/// A game is drawn once it is this long, and the score has been this small for so many plies.
const DRAWN_LENGTH: usize = 50;
const DRAWN_SCORE: i16 = 8;
const DRAWN_PLIES: usize = 10;
/// Shuffling pieces for longer than this teaches nothing more.
const MOST_IDLE_PLIES: usize = 40;

/// A game that is ready to be played.
pub(super) struct Lesson<G> {
    number: u64,
    pub(super) seed: u64,
    pub(super) start: G,
    has_draws: bool,
    is_played_out: bool,
}

impl<G: Recordable> Lesson<G> {
    pub(super) fn draw<D: Discipline<Game = G>>(
        generation: &Generation,
        discipline: &D,
        seed: u64,
        number: u64,
    ) -> Result<Self, TrainError> {
        let seed = mix_seed(seed, number);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // A game without draws cannot drag on, and its last moves cost little.
        let is_played_out = random.random_ratio(1, PLAYED_OUT_ONE_IN) || !D::HAS_DRAWS;
        let start =
            (0..OPENING_ATTEMPTS).find_map(|_| opening(generation, discipline, &mut random));
        let start =
            start.ok_or_else(|| TrainError::Unworkable("no opening can be played".into()))?;
        Ok(Self { number, seed, start, has_draws: D::HAS_DRAWS, is_played_out })
    }

    /// The finished game, or none after a stop signal.
    pub(super) fn play(
        &self,
        teacher: &mut dyn Player<G>,
        limits: Limits,
        signals: &Signals,
    ) -> Result<Option<PackedGame>, PlayerError> {
        teacher.prepare(&self.start)?;
        teacher.new_game(self.seed)?;
        let mut recent = History::new(self.start.clone());
        let mut plies = Vec::new();
        let winner = loop {
            // A search that is cut off may end on a bound, which is no label.
            let mut last_exact = None;
            let observe = &mut |report: &Report<G::Move>| last_exact = exact(report).or(last_exact);
            let choice = teacher.choose(Request::new(&recent, limits, signals), observe);
            if signals.is_stopped() {
                return Ok(None);
            }
            let choice = choice?;
            let mover = recent.current().side_to_move();
            let unscored = || PlayerError::Illegal("a move with no score to learn from".into());
            let score =
                exact(&choice.report).or(last_exact).or(choice.line().map(|line| line.score));
            plies.push(Ply::new(G::code(choice.best), score.ok_or_else(unscored)?));
            recent.play(choice.best);
            if let Some(outcome) = recent.outcome() {
                break outcome.winner;
            }
            if let Some(winner) = self.leader(&plies, mover) {
                break Some(winner);
            }
            if self.is_drawn(&plies, recent.current()) {
                break None;
            }
            if recent.current().idle_plies() == 0 {
                recent = History::new(recent.current().clone());
            }
        };
        let (setting, start) = (self.start.setting(), self.start.to_string());
        let (number, forks) = (self.number, Vec::new());
        Ok(Some(PackedGame { number, winner, setting, start, plies, forks, samples: None }))
    }

    /// Adds to `record`, which a scout played, the teacher's lines at every `stride`th ply. None
    /// after a stop signal.
    pub(super) fn label(
        &self,
        mut record: PackedGame,
        stride: NonZeroUsize,
        teacher: &mut dyn Player<G>,
        limits: Limits,
        signals: &Signals,
    ) -> Result<Option<PackedGame>, PlayerError> {
        teacher.prepare(&self.start)?;
        teacher.new_game(self.seed)?;
        let mut position = self.start.clone();
        for (ply, played) in record.plies.iter().enumerate() {
            if ply % stride == 0 {
                // With no past, no line is scored as a repetition.
                let alone = History::new(position.clone());
                let choice = teacher.choose(Request::new(&alone, limits, signals), &mut |_| {});
                if signals.is_stopped() {
                    return Ok(None);
                }
                record
                    .forks
                    .push(Fork { ply, branches: calm_branches(&position, &choice?.report.lines) });
            }
            position.play(position.decode(played.code).expect("the move was just played"));
        }
        Ok(Some(record))
    }

    /// The side that has won beyond doubt, given that `mover` made the last ply.
    fn leader(&self, plies: &[Ply], mover: Side) -> Option<Side> {
        let last = plies.last_chunk::<WON_PLIES>().filter(|_| !self.is_played_out)?;
        let leads = |sign: i16| {
            let signs = [sign, -sign].into_iter().cycle();
            last.iter().rev().zip(signs).all(|(ply, sign)| ply.score * sign >= WON_SCORE)
        };
        [(1, mover), (-1, !mover)].into_iter().find_map(|(sign, side)| leads(sign).then_some(side))
    }

    fn is_drawn(&self, plies: &[Ply], position: &G) -> bool {
        let is_level =
            |last: &[Ply; DRAWN_PLIES]| last.iter().all(|ply| ply.score.abs() <= DRAWN_SCORE);
        let is_dull = plies.len() >= DRAWN_LENGTH && plies.last_chunk().is_some_and(is_level);
        let is_idle = position.idle_plies() >= MOST_IDLE_PLIES && !self.is_played_out;
        self.has_draws && (is_dull || is_idle || plies.len() >= LONGEST_GAME)
    }
}

fn exact<M>(report: &Report<M>) -> Option<Score> {
    report.lines.first().filter(|line| line.bound == Bound::Exact).map(|line| line.score)
}

/// A few random moves from one of the run's openings or from the start, unless they end the game.
fn opening<D: Discipline<Game: Recordable>>(
    generation: &Generation,
    discipline: &D,
    random: &mut Xoshiro256PlusPlus,
) -> Option<D::Game> {
    let line = generation.openings.choose(random);
    let mut position = discipline.start(line, random.random()).ok()?;
    let is_wild = random.random_ratio(1, WILD_ONE_IN);
    let usual = random.random_range(match line {
        Some(_) => 1..=EXTRA_RANDOM_PLIES,
        None => D::RANDOM_PLIES.saturating_sub(1)..=D::RANDOM_PLIES + EXTRA_RANDOM_PLIES,
    });
    for _ in 0..generation.random_plies.unwrap_or(usual) {
        let mut moves = position.legal_moves();
        moves.retain(|&mv| is_wild || position.is_sensible(mv));
        moves.sort_unstable_by_key(|&mv| D::Game::code(mv));
        position.play(*moves.choose(random)?);
    }
    position.outcome(&[]).is_none().then_some(position)
}
