//! Chess in data files.

use std::collections::HashMap;

use torre_chess::{Move, Position, Role, Variant};
use torre_games::{Setup, SetupError};
use torre_remote::PlayerSpec;

use super::labelling::NetworkLabeller;
use super::sample;
use crate::{Labeller, Recordable, Scout, TrainError};

const CHESS960: &str = "Chess960";
/// Enough for every mirrored army under every rule set. Each variant has its own move tables.
const MOST_CACHED: usize = 512;

impl Recordable for Position {
    type Cache = HashMap<String, Variant>;

    fn setting(&self) -> String {
        let variant = self.variant();
        let mut setting = format!("{} {}", variant.rules(), variant.armies());
        setting.extend(variant.is_chess960().then(|| format!(" {CHESS960}")));
        setting.extend(variant.armies().definitions().map(|pieces| format!("\n{pieces}")));
        setting
    }

    fn restore(setting: &str, notation: &str, cache: &mut Self::Cache) -> Result<Self, SetupError> {
        let variant = match cache.get(setting) {
            Some(variant) => variant.clone(),
            None => variant(setting)?,
        };
        if cache.len() < MOST_CACHED && !cache.contains_key(setting) {
            cache.insert(setting.to_owned(), variant.clone());
        }
        Self::from_fen(notation, &variant).map_err(|error| SetupError::Position(error.into()))
    }

    fn code(mv: Move) -> u16 {
        mv.bits()
    }

    fn decode(&self, code: u16) -> Option<Move> {
        Some(Move::from_bits(code)).filter(|&mv| self.variant().mover().is_legal(self.board(), mv))
    }

    fn idle_plies(&self) -> usize {
        self.board().halfmove_clock()
    }

    fn is_noisy(&self, mv: Move) -> bool {
        self.board().is_noisy(mv)
    }

    fn is_sensible(&self, mv: Move) -> bool {
        let keeps_castling = self.board().moved_piece(mv).role() != Role::King || mv.is_castling();
        keeps_castling && self.variant().mover().see_at_least(self.board(), mv, 0)
    }

    fn labeller(
        teacher: &PlayerSpec,
        scout: &Scout,
    ) -> Result<Box<dyn Labeller<Self>>, TrainError> {
        Ok(Box::new(NetworkLabeller::new(teacher, scout)?))
    }

    fn unpack_sample(&self, bytes: &[u8]) -> Option<Self> {
        sample::unpack(bytes, self.variant())
    }
}

fn variant(setting: &str) -> Result<Variant, SetupError> {
    let (mut lines, mut setup) = (setting.splitn(2, '\n'), Setup::default());
    let mut words = lines.next().unwrap_or_default().splitn(3, ' ').map(str::to_owned);
    setup.pieces = lines.next().map(str::to_owned);
    (setup.rules, setup.armies) = (words.next(), words.next());
    setup.chess960 = words.next().is_some_and(|word| word == CHESS960);
    setup.variant()
}
