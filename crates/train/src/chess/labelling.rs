//! A network's labels for what a scout's searches visit.

use std::num::NonZeroUsize;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use torre_chess::movement::Mover;
use torre_chess::{Board, Color, Move, Position, Variant};
use torre_engine::{Ai, EndgameTables, Options, Sampler};
use torre_game::text::quoted;
use torre_game::{Choice, Player, PlayerError, Report, Request, mix_seed};
use torre_remote::PlayerSpec;

use super::teacher::Teacher;
use super::{endings, sample};
use crate::generate::network_file;
use crate::{Labeller, SampledPlayer, Samples, Scout, TrainError};

/// With tables, a random ending is drawn for every so many samples of a game.
const SAMPLES_PER_ENDING: usize = 20;
/// Half of what a search evaluates has a capture that wins material. The search then plays it, and
/// the exact score hardly matters, so one such board in so many is kept.
const TACTICAL_THINNING: u64 = 6;
/// A gain of less than this, such as a bishop for a knight, is an even trade.
const LEAST_GAIN: i32 = 50;

#[derive(Clone)]
pub(super) struct NetworkLabeller {
    teacher: Arc<Teacher>,
    tables: Option<Arc<EndgameTables>>,
    scout: Options,
    stride: NonZeroUsize,
}

impl NetworkLabeller {
    pub(super) fn new(teacher: &PlayerSpec, scout: &Scout) -> Result<Self, TrainError> {
        let mut tables = None;
        for (name, value) in teacher.options() {
            if !name.eq_ignore_ascii_case("SyzygyPath") {
                let cause = format!("a network takes only SyzygyPath, not {}", quoted(name));
                return Err(teacher.refusal(cause).into());
            }
            let opened = EndgameTables::open(value).map_err(|error| teacher.unavailable(error))?;
            tables = Some(Arc::new(opened));
        }
        let (stride, scout) = (scout.stride, scout_options(&scout.player)?);
        let file = network_file(teacher).ok_or_else(|| teacher.refusal("expected nnue:FILE"))?;
        Ok(Self { teacher: Arc::new(Teacher::read(file)?), tables, scout, stride })
    }

    /// The score that the tables give `board`, if they have it.
    fn known_score(&self, board: &Board, variant: &Variant) -> Option<i16> {
        let tables = self.tables.as_ref()?;
        if board.occupied().count() > tables.most_pieces() {
            return None;
        }
        endings::score(tables, &sample::unpack(&sample::pack(board), variant)?)
    }
}

fn scout_options(scout: &PlayerSpec) -> Result<Options, TrainError> {
    let mut options = Options::default();
    let kind = [("AI".to_owned(), scout.kind().to_owned())];
    if !matches!(Ai::named(scout.kind()), Some(Ai::Ensemble | Ai::Basic)) {
        return Err(scout.refusal("a network's scout is ensemble or basic").into());
    }
    for (name, value) in kind.iter().chain(scout.options()) {
        options.set(name, value).map_err(|error| scout.refusal(error))?;
    }
    Ok(options)
}

impl Labeller<Position> for NetworkLabeller {
    fn name(&self) -> String {
        let tables = self.tables.as_ref().map(|tables| tables.most_pieces());
        let tables = tables.map(|pieces| format!(" and tables of {pieces} pieces"));
        format!(
            "the network with CRC-32 {:08x}{}",
            self.teacher.checksum,
            tables.unwrap_or_default()
        )
    }

    fn launch(&self) -> Result<Box<dyn SampledPlayer<Position>>, TrainError> {
        let sampler = Sampler::new(&self.scout, self.stride)
            .map_err(|error| TrainError::Unworkable(error.to_string()))?;
        Ok(Box::new(SampledScout { labeller: self.clone(), sampler, boards: Vec::new() }))
    }
}

struct SampledScout {
    labeller: NetworkLabeller,
    sampler: Sampler,
    boards: Vec<Board>,
}

impl SampledPlayer<Position> for SampledScout {
    fn samples(&mut self, start: &Position, seed: u64) -> Result<Samples, TrainError> {
        let (labeller, variant) = (&self.labeller, start.variant());
        if !variant.armies().is_classic() {
            return Err(TrainError::Usage("a teacher's network knows only Classic armies".into()));
        }
        self.boards.clear();
        self.sampler.take(&mut self.boards);
        thin_out_tactics(&mut self.boards, variant.mover(), seed);
        if let Some(tables) = &labeller.tables {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(mix_seed(seed, 1));
            let draws = (0..self.boards.len() / SAMPLES_PER_ENDING)
                .filter_map(|_| endings::random(tables.most_pieces(), variant, &mut random));
            self.boards.extend(draws.map(|ending| *ending.board()));
        }

        let (mut samples, mut unknown) = (Samples::default(), Vec::new());
        for board in &self.boards {
            match labeller.known_score(board, variant) {
                Some(score) => samples.push(&sample::pack(board), score),
                None => unknown.push(board),
            }
        }
        // The teacher must start afresh whenever a king moves.
        unknown.sort_by_cached_key(|board| Color::ALL.map(|color| board.king(color)));
        for (board, score) in unknown.iter().zip(labeller.teacher.scores(&unknown)) {
            samples.push(&sample::pack(board), score);
        }
        Ok(samples)
    }
}

fn thin_out_tactics(boards: &mut Vec<Board>, mover: &dyn Mover, seed: u64) {
    let mut noisy = Vec::new();
    boards.retain(|board| {
        mix_seed(seed, board.key()).is_multiple_of(TACTICAL_THINNING) || {
            noisy.clear();
            mover.push_noisy(board, &mut noisy);
            !noisy.iter().any(|&mv| mover.see_at_least(board, mv, LEAST_GAIN))
        }
    });
}

impl Player<Position> for SampledScout {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.sampler.new_game(seed)
    }

    fn choose(
        &mut self,
        request: Request<'_, Position>,
        observe: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        self.sampler.choose(request, observe)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_boards_with_a_winning_capture_are_thinned_out() {
        let variant = Variant::default();
        let kept_of_600 = |pieces: &str| {
            let board =
                *Position::from_fen(&format!("{pieces} - - 0 1"), &variant).unwrap().board();
            let is_kept = |&seed: &u64| {
                let mut boards = vec![board];
                thin_out_tactics(&mut boards, variant.mover(), seed);
                !boards.is_empty()
            };
            (0..600).filter(is_kept).count()
        };
        assert_eq!(kept_of_600("4k3/8/2p5/3n4/8/2N5/8/4K3 w"), 600);
        assert!((70..130).contains(&kept_of_600("4k3/8/2p5/3n4/8/2N5/8/4K3 b")));
    }
}
