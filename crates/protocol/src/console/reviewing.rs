//! The review of the game in hand.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use torre_analysis::{DEFAULT_NODES, Reviewable, Reviewer};
use torre_game::{Limits, Signals};
use torre_messages::message;

use super::session::Session;
use super::thinking::POLL;
use crate::output::{one_line, say};

/// A shorter game is not reviewed unless that is asked for.
const FEWEST_PLIES: usize = 4;

impl<G: Reviewable> Session<'_, G> {
    /// Reviews a game against the engine that a person at a terminal has just finished.
    pub(super) fn review_if_due(&mut self) -> io::Result<()> {
        if !self.game.is_over() {
            return Ok(());
        }
        let is_long_enough = self.game.record.main_line.moves.len() >= FEWEST_PLIES;
        if self.is_interactive && self.answers && is_long_enough && !self.game.is_as_loaded {
            self.review()?;
        }
        self.tell(&message!(after_the_game));
        Ok(())
    }

    pub(super) fn review(&mut self) -> io::Result<()> {
        let (record, signals, done) = (self.record(), Signals::default(), AtomicUsize::new(0));
        let (plies, options) = (record.main_line.moves.len(), self.adviser.clone());
        if plies == 0 {
            self.tell(&message!(no_moves_yet));
            return Ok(());
        }
        let work = || {
            let reviewer = Reviewer::new(options, Limits::nodes(DEFAULT_NODES), None)?;
            reviewer.review(&record, &signals, &|| _ = done.fetch_add(1, Relaxed))
        };
        self.interrupts.set_catching(true);
        let review = thread::scope(|scope| {
            let worker = scope.spawn(work);
            while !worker.is_finished() {
                self.show_for_now(&message!(reviewing, percent = 100 * done.load(Relaxed) / plies));
                if self.interrupts.take() || self.output.flush().is_err() {
                    signals.stop();
                }
                thread::sleep(POLL);
            }
            worker.join()
        });
        self.interrupts.set_catching(false);
        self.clear_line();
        match review {
            Ok(Ok(review)) => say!(self.output, "\n{}", review.summary(self.look.language)),
            Ok(Err(cause)) if !signals.is_stopped() => {
                self.tell(&message!(review_failed, cause = one_line(cause)));
            }
            _ => self.tell(&message!(review_stopped)),
        }
        self.output.flush()
    }
}
