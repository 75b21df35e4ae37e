//! Who the person plays: its name and strength, and what it says to a draw.

use std::io;

use torre_analysis::Reviewable;
use torre_engine::{Ai, Setting};
use torre_game::{Limits, Record, Score, Side, Termination};
use torre_games::GameName;
use torre_messages::{Message, message, tr};

use super::command::GREATEST_LEVEL;
use super::session::Session;
use crate::thinker::Asked;

const DRAW_NODES: u64 = 50_000;
/// The opponent takes a draw when its score is this or lower.
const WORSE: i32 = -50;
/// After so many plies, it also takes one in a game that is level to within the score.
const LEVEL_LATE: (usize, i32) = (60, 25);

impl<G: Reviewable> Session<'_, G> {
    pub(super) fn opponent(&self) -> String {
        let (options, language) = (self.thinker.options(), self.language());
        let level = options.skill_level().filter(|&level| level < GREATEST_LEVEL);
        match (&self.guest_name, options.rating(), level) {
            (Some(name), ..) => name.clone(),
            (None, Some(rating), _) => format!("Torre {rating}"),
            (None, None, Some(level)) => tr!(language, torre_at_level, level),
            (None, None, None) => tr!(language, torre_of_kind, kind = options.ai()),
        }
    }

    /// Whether the rated player knows this game.
    pub(super) fn has_ratings(&self) -> bool {
        let setup = self.position().variant_setup();
        G::GAME == GameName::Chess && setup.variant().is_ok_and(|variant| variant.is_orthodox())
    }

    pub(super) fn set_level(&mut self, level: u32) {
        let options = self.thinker.options();
        let ai = if options.rating().is_some() { Ai::Ensemble } else { options.ai() };
        let message = if self.guest_name.is_some() || !matches!(ai, Ai::Ensemble | Ai::Basic) {
            message!(no_levels)
        } else {
            self.change_opponent(ai, Setting::SkillLevel(level), message!(level_set, level))
        };
        self.tell(&message);
    }

    pub(super) fn set_rating(&mut self, rating: u32) {
        let message = if self.guest_name.is_some() {
            message!(no_levels)
        } else if self.has_ratings() {
            self.change_opponent(Ai::Rated, Setting::Elo(rating), message!(rating_set, rating))
        } else {
            message!(no_ratings)
        };
        self.tell(&message);
    }

    fn change_opponent(&mut self, ai: Ai, strength: Setting, success: Message) -> Message {
        let settings = [Setting::Ai(ai), Setting::LimitStrength(false), strength];
        let options = self.thinker.options().clone().with(settings);
        match options.and_then(|options| self.thinker.replace(options)) {
            Ok(()) => {
                self.thinker.new_game(self.seed);
                success
            }
            Err(cause) => message!(level_unchanged, cause),
        }
    }

    /// The game with its players, as it is saved and reviewed.
    pub(super) fn record(&self) -> Record<G> {
        let (mut record, language) = (self.game.record.clone(), self.language());
        if self.game.is_as_loaded {
            return record;
        }
        for side in Side::ALL {
            let (tags, tag) = (&mut record.tags, G::PLAYER_TAGS[side.index()]);
            let is_opponents = self.answers && side != self.person;
            let was_programs = tags.get(&format!("{tag}Type")) == Some("program");
            if is_opponents || was_programs {
                // The rating, title and the like of whoever played this side before.
                tags.0.retain(|(name, _)| name == tag || !name.starts_with(tag));
            }
            if is_opponents {
                tags.set(tag, self.opponent());
                match self.guest_name {
                    Some(_) => tags.set(&format!("{tag}Type"), "program"),
                    None => self.thinker.options().write_tags(tags, tag),
                }
            } else if was_programs || tags.known(tag).is_none() {
                tags.set(tag, tr!(language, human));
            }
        }
        // PGN requires an event.
        if G::GAME == GameName::Chess && record.tags.known("Event").is_none() {
            record.tags.set("Event", tr!(language, casual_game));
        }
        record
    }

    pub(super) fn offer_draw(&mut self) -> io::Result<()> {
        if !G::HAS_DRAWS {
            self.tell(&message!(no_draws));
        } else if !self.answers || self.takes_draw()? {
            self.game.finish(None, Termination::Agreement);
            self.show_status();
            self.review_if_due()?;
        } else {
            self.tell(&message!(draw_declined, opponent = self.opponent()));
        }
        Ok(())
    }

    fn takes_draw(&mut self) -> io::Result<bool> {
        let asked = Asked::Adviser(Box::new(self.adviser.clone()));
        let choice = self.search(asked, Limits::nodes(DRAW_NODES), false)?;
        let score = choice.and_then(|choice| Some(choice.line()?.score));
        let is_late = self.game.record.main_line.moves.len() >= LEVEL_LATE.0;
        Ok(match score.map(|it| if self.game.turn() == self.person { -it } else { it }) {
            Some(Score::Centi(own)) => own <= if is_late { LEVEL_LATE.1 } else { WORSE },
            Some(Score::Mate(moves)) => moves <= 0,
            None => false,
        })
    }
}
