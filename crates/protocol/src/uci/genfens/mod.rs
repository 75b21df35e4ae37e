//! `genfens N seed S book PATH`: the openings that OpenBench asks for before it makes data.

mod book;
mod order;

use std::collections::HashSet;
use std::io::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use torre_chess::{Position, Variant};
use torre_engine::{Engine, Options, Setting};
use torre_game::{Game, History, Limits, Player, Request, Score, Signals};

use self::order::Order;
use super::replies;
use crate::Error;
use crate::output::{Output, ignore_closing, say};

/// The search that tells whether an opening is still a fair game.
const JUDGING_NODES: u64 = 2_000;
/// After so many tries an opening may be lopsided or a repeat, since a book may allow no other.
const CHOOSY_ATTEMPTS: u32 = 50;
const ATTEMPTS: u32 = 1_000;

/// Answers `genfens` with these `arguments`, such as `8 seed 1 book None`, for orthodox chess.
///
/// # Errors
/// If the arguments or the book are wrong, or `output` fails other than by being closed.
pub fn genfens(arguments: &str, mut output: impl Write) -> Result<(), Error> {
    let mut output = Output::new(&mut output);
    match answer(arguments, &Variant::default(), &mut output) {
        Err(Error::Io(error)) => ignore_closing(Err(error)),
        answered => answered,
    }
}

/// Each line is sent as it is found, since OpenBench gives up after 15 s of silence.
pub(super) fn answer(
    arguments: &str,
    variant: &Variant,
    output: &mut Output<'_>,
) -> Result<(), Error> {
    let order = Order::parse(arguments)?;
    for word in &order.ignored {
        replies::warning(output, format_args!("ignored the argument {word}"));
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(order.seed);
    let starts = match &order.book {
        Some(path) => book::sample(path, order.count, variant, &mut random)?,
        None => vec![Position::start(variant)],
    };
    let engine = Engine::new(Options::default().with([Setting::Hash(1)])?)?;
    let mut opener = Opener { order: &order, starts, random, engine, given: HashSet::new() };
    for number in 0..order.count {
        say!(output, "info string genfens {}", opener.open(number)?);
        output.flush()?;
    }
    Ok(())
}

struct Opener<'a> {
    order: &'a Order,
    starts: Vec<Position>,
    random: Xoshiro256PlusPlus,
    engine: Engine<Position>,
    /// The keys of the openings so far.
    given: HashSet<u64>,
}

impl Opener<'_> {
    fn open(&mut self, number: usize) -> Result<Position, Error> {
        let mut start = number % self.starts.len();
        for attempt in 0..ATTEMPTS {
            if let Some(position) = self.wander(start)
                && (attempt >= CHOOSY_ATTEMPTS || self.is_new_and_fair(&position))
            {
                self.given.insert(position.board().key());
                return Ok(position);
            }
            start = self.random.random_range(0..self.starts.len());
        }
        Err(Error::Genfens("every opening that was tried ends the game".to_owned()))
    }

    /// Random moves from a start, unless they end the game.
    fn wander(&mut self, start: usize) -> Option<Position> {
        let mut position = self.starts[start].clone();
        for _ in 0..self.random.random_range(self.order.plies.clone()) {
            position.play(*position.legal_moves().choose(&mut self.random)?);
        }
        position.outcome(&[]).is_none().then_some(position)
    }

    fn is_new_and_fair(&mut self, position: &Position) -> bool {
        if self.given.contains(&position.board().key()) {
            return false;
        }
        let (history, signals) = (History::new(position.clone()), Signals::default());
        let request = Request::new(&history, Limits::nodes(JUDGING_NODES), &signals);
        let choice = self.engine.choose(request, &mut |_| {}).ok();
        let score = choice.and_then(|choice| Some(choice.line()?.score));
        matches!(score, Some(Score::Centi(lead)) if lead.unsigned_abs() <= self.order.margin)
    }
}
