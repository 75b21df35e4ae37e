//! One stored game.

use std::io;

use torre_game::{Score, Side, mix_seed};

use super::{Recordable, frame};

/// The score of a forced win. Estimates stay below it.
pub(crate) const DECIDED: i16 = 32_000;
const WINNERS: [Option<Side>; 3] = [None, Some(Side::First), Some(Side::Second)];

/// The teacher's move in one position, and its score for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    pub(crate) code: u16,
    pub(crate) score: i16,
}

impl Ply {
    pub(crate) fn new(code: u16, score: Score) -> Self {
        let most = i32::from(DECIDED) - 1;
        let score = match score {
            Score::Centi(value) => value.clamp(-most, most) as i16,
            Score::Mate(1..) => DECIDED,
            Score::Mate(_) => -DECIDED,
        };
        Self { code, score }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// The game's place in its run, from 0.
    pub(crate) number: u64,
    pub(crate) winner: Option<Side>,
    pub(crate) setting: String,
    pub(crate) start: String,
    pub(crate) plies: Vec<Ply>,
}

impl Record {
    /// The game as a file holds it.
    pub(crate) fn to_frame(&self) -> io::Result<Vec<u8>> {
        frame::wrap(&self.to_bytes())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.push(self.winner.map_or(0, |side| 1 + side.index() as u8));
        for text in [&self.setting, &self.start] {
            bytes.extend(text.bytes().chain([0]));
        }
        for ply in &self.plies {
            bytes.extend([ply.code.to_le_bytes(), ply.score.to_le_bytes()].as_flattened());
        }
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (number, bytes) = bytes.split_first_chunk()?;
        let (&winner, bytes) = bytes.split_first()?;
        let mut parts = bytes.splitn(3, |&byte| byte == 0);
        let mut text = || String::from_utf8(parts.next()?.to_vec()).ok();
        let (setting, start) = (text()?, text()?);
        let (plies, []) = parts.next()?.as_chunks() else { return None };
        let ply = |&[a, b, c, d]: &[u8; 4]| Ply {
            code: u16::from_le_bytes([a, b]),
            score: i16::from_le_bytes([c, d]),
        };
        Some(Self {
            number: u64::from_le_bytes(*number),
            winner: *WINNERS.get(usize::from(winner))?,
            setting,
            start,
            plies: plies.iter().map(ply).collect(),
        })
    }

    /// A hash of the start. Games that start alike, and so may be alike, share it.
    pub(crate) fn fingerprint(&self) -> u64 {
        let hash = |text: &str| crc32fast::hash(text.as_bytes()).into();
        mix_seed(hash(&self.setting), hash(&self.start))
    }

    /// Shows `visit` each position, with the teacher's move and score.
    pub(crate) fn replay<G: Recordable>(
        &self,
        cache: &mut G::Cache,
        mut visit: impl FnMut(&G, G::Move, i16),
    ) -> Result<(), String> {
        let in_game = |cause| format!("game {}: {cause}", self.number);
        let mut position = G::restore(&self.setting, &self.start, cache).map_err(in_game)?;
        for ply in &self.plies {
            let illegal = || in_game(format!("its move in {position} is illegal"));
            let mv = position.decode(ply.code).ok_or_else(illegal)?;
            visit(&position, mv, ply.score);
            position.play(mv);
        }
        Ok(())
    }
}
