//! The player that plays like a person of a given rating.
//!
//! Its network gives the chance of each move. It draws one, and a stronger player also has others
//! come to mind, among which a short search decides. As the rating rises, so do the moves and the
//! search, until it is the engine at full strength.

mod gifts;
mod temperament;

use std::path::Path;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use torre_chess::{Move, Position, Variant};
use torre_game::{Choice, Line, Player, PlayerError, Report, Request, mix_seed};
use torre_rated::{Chance, Network, Observer};

pub use self::temperament::RATINGS;
use self::temperament::{Temperament, level_for_rating};
use super::basic::{self, Weights};
use crate::alpha_beta::FULL_SKILL;
use crate::seed::SearchSeeds;
use crate::{Ai, EngineError, Options, Playable, files};

/// The observer that the rated player's networks are trained with and played with. It judges by
/// `Basic`, so that a new evaluation network leaves them as they are.
pub fn rated_observer() -> Observer {
    let mut evaluator = basic::evaluator(&Variant::default(), Weights::built_in());
    Observer::new(Box::new(move |line| evaluator.evaluate(line)))
}

/// The rated player's network in the file at `path`, or else the built-in one.
///
/// # Errors
/// If the file cannot be read, or is foreign, cut or damaged.
pub fn read_rated_network(path: Option<&Path>) -> Result<Arc<Network>, EngineError> {
    const LARGEST_MEBIBYTES: usize = 64;
    let Some(path) = path else { return Ok(Network::built_in()) };
    let network = Network::from_bytes(&files::read(path, LARGEST_MEBIBYTES)?);
    network.map(Arc::from).map_err(|cause| files::error(path, cause))
}

/// `UCI_LimitStrength`, `UCI_Elo` and `RatedFile`.
#[derive(Clone, Debug)]
pub(crate) struct RatedOptions {
    pub(crate) limits_strength: bool,
    pub(crate) rating: u32,
    pub(crate) file: String,
    network: Option<Arc<Network>>,
}

impl Default for RatedOptions {
    fn default() -> Self {
        Self { limits_strength: false, rating: 1_500, file: String::new(), network: None }
    }
}

impl RatedOptions {
    pub(crate) fn load(&mut self, path: &str) -> Result<(), EngineError> {
        let read = || read_rated_network(Some(Path::new(path)));
        self.network = (!path.is_empty()).then(read).transpose()?;
        path.clone_into(&mut self.file);
        Ok(())
    }

    /// Why the rated player does not play `variant` itself.
    pub(super) fn notice(&self, variant: &Variant) -> Option<String> {
        (!variant.is_orthodox()).then(|| {
            let level = level_for_rating(self.rating);
            format!("Rated knows only orthodox chess; using Ensemble at Skill Level {level}")
        })
    }
}

impl Options {
    /// The rated player's network: that of `RatedFile`, or the built-in one.
    pub fn rated_network(&self) -> Arc<Network> {
        self.rated.network.clone().unwrap_or_else(Network::built_in)
    }
}

pub(super) fn player(options: &Options) -> Result<Box<dyn Player<Position>>, EngineError> {
    let mut engine = options.clone();
    (engine.ai, engine.rated.limits_strength) = (Ai::Ensemble, false);
    (engine.skill_level, engine.own_book) = (FULL_SKILL, false);
    let rating = options.rated.rating;
    if rating == *RATINGS.end() {
        return Position::own_player(&engine);
    }
    // Its strength is set in nodes, and people have no tablebases.
    (engine.threads, engine.chess.tables) = (1, None);
    let search = Position::own_player(&engine)?;
    (engine.skill_level, engine.hash) = (level_for_rating(rating), 1);
    Ok(Box::new(RatedPlayer {
        rating,
        network: options.rated_network(),
        observer: rated_observer(),
        search,
        stand_in: Position::own_player(&engine)?,
        seeds: SearchSeeds::new(options),
    }))
}

struct RatedPlayer {
    rating: u32,
    network: Arc<Network>,
    observer: Observer,
    search: Box<dyn Player<Position>>,
    /// For the rules and armies that nobody's games teach.
    stand_in: Box<dyn Player<Position>>,
    seeds: SearchSeeds,
}

impl Player<Position> for RatedPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seeds.restart(seed);
        self.search.new_game(seed)?;
        self.stand_in.new_game(seed)
    }

    fn choose(
        &mut self,
        request: Request<'_, Position>,
        observe: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        let (game, started) = (request.history, request.started);
        if !game.current().variant().is_orthodox() {
            return self.stand_in.choose(request, observe);
        }
        let (allowed, inputs) = (request.candidates()?, self.observer.observe(game.into()));
        let mut chances = self.network.chances(&inputs, self.rating);
        chances.retain(|it| allowed.contains(&it.mv));
        let mut report = Report::default();
        (report.depth, report.selective_depth, report.nodes) = (1, 1, inputs.moves.len() as u64);
        let line = |it: &Chance| Line::new(vec![it.mv], it.score);
        report.lines = chances.iter().take(request.lines).map(line).collect();

        let moment = mix_seed(game.current().board().key(), game.moves().len() as u64);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(mix_seed(self.seeds.draw(), moment));
        let temperament = Temperament::of(self.rating, game.current().board());
        let gifts = gifts::gifts(game.current(), &chances);
        let in_mind = temperament.moves_in_mind(&chances, &gifts, &mut random);
        let mut best = in_mind[0];
        if in_mind.len() > 1 {
            let nodes = request.limits.nodes.unwrap_or(u64::MAX).min(temperament.nodes());
            let mut question = Request::new(game, request.limits, request.signals);
            (question.started, question.overhead) = (started, request.overhead);
            (question.only_moves, question.limits.nodes) = (&in_mind, Some(nodes));
            let found = self.search.choose(question, &mut |_| {})?;
            best = found.best;
            (report.depth, report.selective_depth) =
                (found.report.depth, found.report.selective_depth);
            report.nodes += found.report.nodes;
            if let Some((own, deeper)) =
                report.lines.iter_mut().find(|it| it.moves[0] == best).zip(found.line())
            {
                own.clone_from(deeper);
            }
        }
        report.elapsed = started.elapsed();
        observe(&report);
        Ok(Choice::new(best, report))
    }
}
