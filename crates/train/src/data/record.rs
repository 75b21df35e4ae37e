//! One stored game.

use std::io;
use std::iter::once;

use torre_game::{Score, Side, mix_seed};
use torre_games::SetupError;

use super::{Recordable, Samples, frame};

/// The score of a forced win. Estimates stay below it.
pub(crate) const DECIDED: i16 = 32_000;
const WINNERS: [Option<Side>; 3] = [None, Some(Side::First), Some(Side::Second)];

/// In a file, the code of a ply that is none: it starts a fork, whose place is in its score.
const FORK: u16 = u16::MAX;
/// In a file, what stands between the plies and the samples.
const SAMPLES_FOLLOW: Ply = Ply { code: FORK, score: -1 };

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

/// Moves that could have been played at one ply of a game, each with the teacher's score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fork {
    pub(crate) ply: usize,
    pub(crate) branches: Vec<Ply>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PackedGame {
    /// The game's place in its run, from 0.
    pub(crate) number: u64,
    pub(crate) winner: Option<Side>,
    pub(crate) setting: String,
    pub(crate) start: String,
    pub(crate) plies: Vec<Ply>,
    /// If there are any, a scout played the game, and only these have the teacher's labels.
    pub(crate) forks: Vec<Fork>,
    /// If it was sampled, a scout played the game, and only these have the teacher's labels.
    pub(crate) samples: Option<Samples>,
}

/// Why the game with this number cannot be played again.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error("game {0}: {1}")]
    Start(u64, SetupError),
    #[error("game {0}: its move in {1} is illegal")]
    Move(u64, String),
    #[error("game {0}: a sample is illegal")]
    Sample(u64),
}

impl PackedGame {
    /// How many positions the teacher labelled.
    pub(crate) fn labels(&self) -> usize {
        match (&self.samples, &self.forks[..]) {
            (Some(samples), _) => samples.count(),
            (None, []) => self.plies.len(),
            (None, forks) => forks.iter().map(|fork| fork.branches.len()).sum(),
        }
    }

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
        let forks = self.forks.iter().flat_map(|fork| {
            once(Ply { code: FORK, score: fork.ply as i16 }).chain(fork.branches.iter().copied())
        });
        let mark = self.samples.as_ref().map(|_| SAMPLES_FOLLOW);
        for ply in self.plies.iter().copied().chain(forks).chain(mark) {
            bytes.extend([ply.code.to_le_bytes(), ply.score.to_le_bytes()].as_flattened());
        }
        bytes.extend(self.samples.as_ref().map_or(&[][..], Samples::as_bytes));
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (number, bytes) = bytes.split_first_chunk()?;
        let (&winner, bytes) = bytes.split_first()?;
        let mut parts = bytes.splitn(3, |&byte| byte == 0);
        let mut text = || String::from_utf8(parts.next()?.to_vec()).ok();
        let (setting, start) = (text()?, text()?);
        let mut rest = parts.next()?;
        let (mut plies, mut forks, mut samples) = (Vec::new(), Vec::new(), None);
        while samples.is_none() && !rest.is_empty() {
            let &[a, b, c, d] = rest.split_off(..4)?.first_chunk()?;
            let ply = Ply { code: u16::from_le_bytes([a, b]), score: i16::from_le_bytes([c, d]) };
            if ply == SAMPLES_FOLLOW {
                samples = Some(Samples::from_bytes(rest)?);
            } else if ply.code == FORK {
                forks.push(Fork { ply: ply.score.try_into().ok()?, branches: Vec::new() });
            } else {
                forks.last_mut().map_or(&mut plies, |fork| &mut fork.branches).push(ply);
            }
        }
        Some(Self {
            number: u64::from_le_bytes(*number),
            winner: *WINNERS.get(usize::from(winner))?,
            setting,
            start,
            plies,
            forks,
            samples,
        })
    }

    /// A hash of the start. Games that start alike, and so may be alike, share it.
    pub(crate) fn fingerprint(&self) -> u64 {
        let hash = |text: &str| crc32fast::hash(text.as_bytes()).into();
        mix_seed(hash(&self.setting), hash(&self.start))
    }

    /// A hash of the whole game, with its labels and its place in its run.
    pub(crate) fn identity(&self) -> u64 {
        mix_seed(self.fingerprint(), crc32fast::hash(&self.to_bytes()).into())
    }

    /// Shows `visit` each labelled position, with the teacher's move if it chose one there, and its
    /// score for the side to move.
    pub(crate) fn replay<G: Recordable>(
        &self,
        cache: &mut G::Cache,
        mut visit: impl FnMut(&G, Option<G::Move>, i16),
    ) -> Result<(), ReplayError> {
        let decode = |position: &G, ply: &Ply| {
            position
                .decode(ply.code)
                .ok_or_else(|| ReplayError::Move(self.number, position.to_string()))
        };
        let mut position = G::restore(&self.setting, &self.start, cache)
            .map_err(|cause| ReplayError::Start(self.number, cause))?;
        if let Some(samples) = &self.samples {
            for (bytes, score) in samples.iter() {
                let sample = position.unpack_sample(bytes);
                visit(&sample.ok_or(ReplayError::Sample(self.number))?, None, score);
            }
            return Ok(());
        }
        let mut forks = self.forks.iter().peekable();
        for (place, ply) in self.plies.iter().enumerate() {
            let mv = decode(&position, ply)?;
            if self.forks.is_empty() {
                visit(&position, Some(mv), ply.score);
            } else if let Some(fork) = forks.next_if(|fork| fork.ply == place) {
                for branch in &fork.branches {
                    let mut next = position.clone();
                    next.play(decode(&position, branch)?);
                    visit(&next, None, branch.score.saturating_neg());
                }
            }
            position.play(mv);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use torre_chess::Position;
    use torre_game::Game;

    use super::*;

    #[test]
    fn a_fork_labels_the_positions_after_its_moves_for_the_other_side() {
        let start = Position::default();
        let ply =
            |text, score| Ply { code: Position::code(start.parse_move(text).unwrap()), score };
        let record = PackedGame {
            number: 7,
            winner: None,
            setting: start.setting(),
            start: start.to_string(),
            plies: vec![ply("e2e4", 30)],
            forks: vec![Fork { ply: 0, branches: vec![ply("g1f3", 20), ply("f2f3", -60)] }],
            samples: None,
        };
        assert_eq!(PackedGame::from_bytes(&record.to_bytes()).as_ref(), Some(&record));
        let mut labels = Vec::new();
        let note =
            |position: &Position, best, score| labels.push((position.to_string(), best, score));
        record.replay(&mut std::collections::HashMap::new(), note).unwrap();
        let after =
            |pieces: &str, clock| format!("rnbqkbnr/pppppppp/8/8/8/{pieces} b KQkq - {clock} 1");
        let (knight, pawn) = (after("5N2/PPPPPPPP/RNBQKB1R", 1), after("5P2/PPPPP1PP/RNBQKBNR", 0));
        assert_eq!(labels, [(knight, None, -20), (pawn, None, 60)]);
    }
}
