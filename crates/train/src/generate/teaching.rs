//! The three ways in which a game gets its labels.

use std::path::Path;

use torre_arena::{Discipline, Entrant};
use torre_game::{Game, Player, Signals};
use torre_remote::{PlayerSpec, Timeouts};

use super::lesson::Lesson;
use super::{Generation, Scout};
use crate::data::PackedGame;
use crate::{Recordable, Samples, TrainError};

/// How often one game is tried before a teacher's faults end the run.
const ATTEMPTS: u32 = 3;

/// A teacher's network, which all threads share.
pub trait Labeller<G: Game>: Send + Sync {
    /// What tells this teacher from any other, wherever its file lies.
    fn name(&self) -> String;

    /// A scout for one thread.
    ///
    /// # Errors
    /// If the machine lacks the memory.
    fn launch(&self) -> Result<Box<dyn SampledPlayer<G>>, TrainError>;
}

/// A scout whose searches a network labels.
pub trait SampledPlayer<G: Game>: Player<G> {
    /// The labels of the game that it has just played from `start`.
    ///
    /// # Errors
    /// If the teacher cannot judge such a game.
    fn samples(&mut self, start: &G, seed: u64) -> Result<Samples, TrainError>;
}

/// The file that `teacher` names, if it is a network.
pub(crate) fn network_file(teacher: &PlayerSpec) -> Option<&Path> {
    teacher.kind().strip_prefix("nnue:").map(Path::new)
}

enum Method<G: Game> {
    /// The teacher plays, and scores its own moves.
    SelfPlay(Entrant<G>),
    /// A scout plays, and the teacher scores the moves that could have been played.
    Forks { teacher: Entrant<G>, scout: Entrant<G>, plan: Scout },
    /// A scout plays, and a network scores what it searched.
    Samples { labeller: Box<dyn Labeller<G>>, plan: Scout },
}

/// The players of a run, found to be sound and ready to be launched.
pub(crate) struct Teaching<'a, D: Discipline> {
    generation: &'a Generation,
    pub(super) discipline: &'a D,
    method: Method<D::Game>,
}

/// One thread's copies of the players.
pub(crate) enum Tutor<G: Game> {
    SelfPlay(Box<dyn Player<G>>),
    Forks { teacher: Box<dyn Player<G>>, scout: Box<dyn Player<G>>, plan: Scout },
    Samples { scout: Box<dyn SampledPlayer<G>>, plan: Scout },
}

impl<'a, D: Discipline<Game: Recordable>> Teaching<'a, D> {
    pub(crate) fn new(generation: &'a Generation, discipline: &'a D) -> Result<Self, TrainError> {
        generation.check()?;
        let Generation { teacher, limits, reply_limit, .. } = generation;
        let mut timeouts = Timeouts::default();
        timeouts.time_margin = Some(*reply_limit);
        timeouts.reply_limit =
            Some(reply_limit.saturating_add(limits.movetime.unwrap_or_default()));
        let enter = |player| Entrant::named(discipline, player, timeouts);
        let method = match &generation.scout {
            scout if generation.has_network_teacher() => {
                let plan = scout.clone().unwrap_or_else(Scout::for_network);
                Method::Samples { labeller: D::Game::labeller(teacher, &plan)?, plan }
            }
            Some(plan) => {
                let (teacher, scout) = (enter(teacher)?, enter(&plan.player)?);
                Method::Forks { teacher, scout, plan: plan.clone() }
            }
            None => Method::SelfPlay(enter(teacher)?),
        };
        if let Method::SelfPlay(entrant) | Method::Forks { teacher: entrant, .. } = &method
            && let Some(nodes) = limits.nodes
        {
            entrant.try_node_limit(
                teacher,
                Lesson::draw(generation, discipline, 0, 0)?.start,
                nodes,
            )?;
        }
        Ok(Self { generation, discipline, method })
    }

    /// The teacher, as a data file records it.
    pub(super) fn teacher_name(&self) -> String {
        match &self.method {
            Method::Samples { labeller, .. } => labeller.name(),
            Method::SelfPlay(teacher) | Method::Forks { teacher, .. } => {
                let options = self.generation.teacher.options().iter();
                let options = options.map(|(name, value)| format!(",{name}={value}"));
                [teacher.name().to_owned()].into_iter().chain(options).collect()
            }
        }
    }

    pub(crate) fn tutor(&self) -> Result<Tutor<D::Game>, TrainError> {
        Ok(match &self.method {
            Method::SelfPlay(teacher) => Tutor::SelfPlay(teacher.launch()?),
            Method::Forks { teacher, scout, plan } => Tutor::Forks {
                teacher: teacher.launch()?,
                scout: scout.launch()?,
                plan: plan.clone(),
            },
            Method::Samples { labeller, plan } => {
                Tutor::Samples { scout: labeller.launch()?, plan: plan.clone() }
            }
        })
    }

    /// The game with this `number` in the run of `seed`, or none after a stop signal.
    pub(crate) fn teach(
        &self,
        tutor: &mut Tutor<D::Game>,
        seed: u64,
        number: u64,
        signals: &Signals,
    ) -> Result<Option<PackedGame>, TrainError> {
        let lesson = Lesson::draw(self.generation, self.discipline, seed, number)?;
        let mut attempt = || self.attempt(tutor, &lesson, signals);
        (1..ATTEMPTS).fold(attempt(), |record, _| record.or_else(|_| attempt()))
    }

    fn attempt(
        &self,
        tutor: &mut Tutor<D::Game>,
        lesson: &Lesson<D::Game>,
        signals: &Signals,
    ) -> Result<Option<PackedGame>, TrainError> {
        let limits = self.generation.limits;
        let blame_teacher = |fault| self.generation.teacher.misbehaved(fault).into();
        let scouted = |scout: &mut dyn Player<D::Game>, plan: &Scout| {
            lesson
                .play(scout, plan.limits(), signals)
                .map_err(|fault| plan.player.misbehaved(fault))
        };
        match tutor {
            Tutor::SelfPlay(teacher) => {
                lesson.play(&mut **teacher, limits, signals).map_err(blame_teacher)
            }
            Tutor::Forks { teacher, scout, plan } => {
                let Some(game) = scouted(&mut **scout, plan)? else { return Ok(None) };
                lesson
                    .label(game, plan.stride, &mut **teacher, limits, signals)
                    .map_err(blame_teacher)
            }
            Tutor::Samples { scout, plan } => {
                let Some(game) = scouted(&mut **scout, plan)? else { return Ok(None) };
                let samples = scout.samples(&lesson.start, lesson.seed)?;
                Ok(Some(PackedGame { samples: Some(samples), ..game }))
            }
        }
    }
}
