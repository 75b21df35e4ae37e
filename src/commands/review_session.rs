//! One run of `torre review`: from the games of a file to its outputs.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow, ensure};
use parking_lot::Mutex;
use torre_analysis::{DEFAULT_NODES, Habits, Review, Reviewable, Reviewer, Solver, side_of};
use torre_engine::Options;
use torre_game::output::{Cause, OutputError};
use torre_game::{Limits, ReadError, Record, Side, Signals};
use torre_games::Records;
use torre_messages::{Language, tr};

use super::meter::Meter;
use super::review::Args;
use super::review_cache::Cache;
use super::review_input::name_of;
use super::review_output::{Kind, Outputs};
use super::review_player::games_of;

/// Games in memory for each thread: enough that few threads wait at the end of a batch.
const GAMES_A_THREAD: usize = 2;

type Numbered<G> = (u64, Record<G>);

pub(super) struct Session<'a, G: Reviewable> {
    args: &'a Args,
    language: Language,
    options: Options,
    reviewer: Reviewer<G>,
    cache: Option<Cache>,
    outputs: Outputs,
    meter: Meter,
    /// The warnings that are given once.
    said: Mutex<HashSet<String>>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    judged_moves: AtomicUsize,
    /// A file streams, so this grows as it is read.
    moves: AtomicUsize,
    cached_games: AtomicUsize,
    refused_graphs: AtomicUsize,
    puzzles: AtomicUsize,
}

/// Adds to `count`, and returns the sum.
fn add(count: &AtomicUsize, more: usize) -> usize {
    count.fetch_add(more, Ordering::Relaxed) + more
}

impl<'a, G: Reviewable> Session<'a, G> {
    pub(super) fn new(args: &'a Args, outputs: Outputs) -> Result<Self> {
        let (options, limits) =
            (args.engine.options()?, args.limits.or(Limits::nodes(DEFAULT_NODES)));
        let usual = || Cache::usual_folder().filter(|_| args.player.is_some() && !args.no_cache);
        let folder = args.cache.clone().or_else(usual);
        Ok(Self {
            args,
            language: args.lang.unwrap_or_else(Language::of_locale),
            reviewer: Reviewer::new(options.clone(), limits, args.engine.threads)?,
            options,
            cache: folder.map(|folder| Cache::new(folder, limits, &args.engine.options)),
            outputs,
            meter: Meter::brisk(),
            said: Mutex::default(),
            counts: Counts::default(),
        })
    }

    pub(super) fn review_all(self, records: Records<'_, G>) -> Result<()> {
        let (name, read, unreadable) = (name_of(&self.args.input), Cell::new(0), Cell::new(0));
        let games = records.filter_map(|game| {
            read.set(read.get() + 1);
            match game {
                Ok(game) => {
                    // A match's games are recorded as they end, and keep the numbers that it gave them.
                    let round = game.tags.get("Round").filter(|_| self.args.input.is_dir());
                    Some(Ok((round.and_then(|it| it.parse().ok()).unwrap_or(read.get()), game)))
                }
                Err(error @ ReadError::Game { .. }) => {
                    unreadable.set(unreadable.get() + 1);
                    self.meter.say(&format!("error: {name}: {error}"));
                    None
                }
                Err(error) => Some(Err(anyhow!("cannot read {name}: {error}"))),
            }
        });
        let mut games = games.peekable();
        if let Some(player) = &self.args.player
            && games.peek().is_some()
        {
            self.review_player(player, &games_of(player, games)?)?;
        } else {
            while games.peek().is_some() {
                let batch = games.by_ref().take(self.batch_size()).collect::<Result<Vec<_>>>()?;
                self.expect(&batch);
                self.review_batch(&batch)?;
            }
        }
        let (read, unreadable) = (read.get(), unreadable.get());
        ensure!(read > 0, "{name} holds no game");
        if read > unreadable {
            self.outputs.finish()?;
        }
        if [Kind::PuzzleLines, Kind::PuzzleGames, Kind::Suite]
            .into_iter()
            .any(|it| self.outputs.has(it))
        {
            self.meter.say(&tr!(
                self.language,
                positions_written,
                count = add(&self.counts.puzzles, 0)
            ));
        }
        ensure!(unreadable == 0, "{unreadable} of {read} games could not be read");
        let refused = self.counts.refused_graphs.into_inner();
        ensure!(refused == 0, "{refused} of {read} graphs were not written");
        Ok(())
    }

    fn batch_size(&self) -> usize {
        GAMES_A_THREAD * self.reviewer.threads()
    }

    fn expect(&self, games: &[Numbered<G>]) {
        add(&self.counts.moves, games.iter().map(|(_, it)| it.main_line.moves.len()).sum());
    }

    fn review_player(&self, player: &str, games: &[Numbered<G>]) -> Result<()> {
        let language = self.language;
        let side = |game: &Record<G>| side_of::<G>(&game.tags, player).unwrap_or(Side::First);
        let as_written = games[0].1.tags.get(G::PLAYER_TAGS[side(&games[0].1).index()]);
        let mut habits = Habits::new(as_written.unwrap_or(player), language);
        self.expect(games);
        for batch in games.chunks(self.batch_size()) {
            for ((number, game), review) in batch.iter().zip(self.review_batch(batch)?) {
                habits.add(*number, game, &review, side(game));
            }
        }
        if let known @ 1.. = add(&self.counts.cached_games, 0) {
            self.meter.say(&tr!(language, games_reused, known, new = games.len() - known));
        }
        let report = habits.report().ok_or_else(|| anyhow!("the player has made no move"))?;
        if self.outputs.has(Kind::Trend) {
            self.meter.aside(|| self.outputs.add(Kind::Trend, &report.plot(language)))?;
        }
        self.print(
            || serde_json::to_string(&serde_json::json!({ "report": report })),
            || report.text(language),
        )
    }

    fn review_batch(&self, games: &[Numbered<G>]) -> Result<Vec<Review<G>>> {
        let reviews = self.reviewer.for_each(games, |(number, game)| self.review(*number, game));
        let reviews = reviews.into_iter().collect::<Result<Vec<_>>>()?;
        for ((number, game), review) in games.iter().zip(&reviews) {
            let notice = review.end.notice(&self.options).filter(|it| self.is_news(it));
            for warning in game.warnings.iter().chain(&notice) {
                let name = name_of(&self.args.input);
                self.meter.say(&format!("warning: {name}: game {number}: {warning}"));
            }
            self.write_puzzles(*number, review)?;
            self.write(*number, game, review)?;
        }
        Ok(reviews)
    }

    fn review(&self, number: u64, game: &Record<G>) -> Result<Review<G>> {
        let progress = |more| {
            let (done, moves) = (add(&self.counts.judged_moves, more), add(&self.counts.moves, 0));
            let line = || tr!(self.language, review_progress, done, moves, number);
            self.meter.show(done as f64 / moves as f64, line);
        };
        if let Some(review) = self.cache.as_ref().and_then(|cache| cache.find(game)) {
            add(&self.counts.cached_games, 1);
            progress(review.moves.len());
            return Ok(review);
        }
        let review = self.reviewer.review(game, &Signals::default(), &|| progress(1))?;
        // The review is whole without the cache, and a busy file is this game's twin being kept.
        if let Some(Err(error)) = self.cache.as_ref().map(|cache| cache.keep(game, &review))
            && !matches!(cause_of(&error), Some(Cause::Busy))
            && self.is_news("the cache")
        {
            self.meter.say(&format!("warning: the next run will search again: {error:#}"));
        }
        Ok(review)
    }

    fn is_news(&self, subject: &str) -> bool {
        self.said.lock().insert(subject.to_owned())
    }

    fn write_puzzles(&self, number: u64, review: &Review<G>) -> Result<()> {
        let side = self.args.player.as_ref().and_then(|it| side_of::<G>(&review.tags, it));
        let is_own =
            |&ply: &usize| side.is_none_or(|it| review.moves[ply].position.side_to_move() == it);
        let plies: Vec<_> = (0..review.moves.len()).filter(is_own).collect();
        for kind in [Kind::PuzzleLines, Kind::PuzzleGames, Kind::Suite] {
            if !self.outputs.has(kind) {
                continue;
            }
            let solver = if kind == Kind::Suite { Solver::Program } else { Solver::Person };
            let find =
                |&ply: &usize| self.reviewer.puzzle(review, ply, solver, &Signals::default());
            for puzzle in self.reviewer.for_each(&plies, find) {
                let Some(puzzle) = puzzle? else { continue };
                let text = match kind {
                    Kind::PuzzleGames => G::export(puzzle.record(review, self.language)),
                    _ => puzzle.suite_line(review, number),
                };
                add(&self.counts.puzzles, 1);
                self.meter.aside(|| self.outputs.add(kind, &text))?;
            }
        }
        Ok(())
    }

    fn write(&self, number: u64, game: &Record<G>, review: &Review<G>) -> Result<()> {
        let (language, outputs) = (self.language, &self.outputs);
        if outputs.has(Kind::Games) {
            let mut game = game.clone();
            review.annotate(&mut game, language);
            self.meter.aside(|| outputs.add(Kind::Games, &G::write_record(&game)))?;
        }
        if outputs.has(Kind::Graph) {
            let graph = review.graph(language);
            match self.meter.aside(|| outputs.add_graph(number, &graph)) {
                // One name that is taken is no reason to lose the rest of a review.
                Err(error) if cause_of(&error).is_some_and(|it| !matches!(it, Cause::Io(_))) => {
                    add(&self.counts.refused_graphs, 1);
                    self.meter.say(&format!("error: {error}"));
                }
                written => written?,
            }
        }
        self.print(
            || serde_json::to_string(&review.document(language)),
            || format!("{}: {}", tr!(language, game_number, number), review.summary(language)),
        )
    }

    /// Prints one or the other, unless a file has standard output.
    fn print(
        &self,
        json: impl FnOnce() -> serde_json::Result<String>,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        if self.outputs.takes_stdout() {
            return Ok(());
        }
        let text = if self.args.json { json()? } else { text() };
        self.meter.aside(|| self.outputs.print(&(text + "\n")))
    }
}

fn cause_of(error: &anyhow::Error) -> Option<&Cause> {
    error.downcast_ref::<OutputError>().map(|error| &error.cause)
}
