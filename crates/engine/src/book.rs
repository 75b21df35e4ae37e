//! Polyglot opening books.
//!
//! A book is a list of 16-byte entries, sorted by key: a position's key, a move, its weight and
//! four bytes that we do not use, all big-endian.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position as _};
use torre_chess::{Move, Position, Role};
use torre_game::{Choice, Player, PlayerError, Report, Request, mix_seed};

use crate::tablebase::orthodox;
use crate::{EngineError, Options, files};

const ENTRY_BYTES: usize = 16;
const LARGEST_MEBIBYTES: usize = 1024;

struct Entry {
    key: u64,
    code: u16,
    weight: u16,
}

impl Entry {
    fn read(bytes: [u8; ENTRY_BYTES]) -> Self {
        let bits = u128::from_be_bytes(bytes);
        Self { key: (bits >> 64) as u64, code: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
    }

    fn has_possible_promotion(&self) -> bool {
        usize::from(self.code >> 12) <= Role::Queen.index()
    }
}

/// Polyglot numbers squares and promotions as we do, and also castles king to rook.
fn code(mv: Move) -> u16 {
    (mv.promotion().map_or(0, Role::index) << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}

/// A whole book, in memory.
pub(crate) struct Book(Vec<Entry>);

impl Book {
    /// The format has no signature, but nothing else is likely to be sorted as a book is.
    pub(crate) fn read(path: &Path) -> Result<Self, EngineError> {
        let bytes = files::read(path, LARGEST_MEBIBYTES)?;
        let (entries, rest) = bytes.as_chunks();
        let entries: Vec<_> = entries.iter().copied().map(Entry::read).collect();
        let is_book = entries.is_sorted_by_key(|entry| entry.key)
            && entries.iter().all(Entry::has_possible_promotion);
        if entries.is_empty() || !is_book {
            return Err(files::error(path, "not a Polyglot book"));
        }
        if !rest.is_empty() {
            return Err(files::error(path, "a Polyglot book that is cut short"));
        }
        Ok(Self(entries))
    }

    /// One of the `allowed` moves that the book gives for `position`, as likely as its weight.
    fn pick(&self, position: &Position, allowed: &[Move], seed: u64) -> Option<Move> {
        let Zobrist64(key) =
            orthodox::position(position.board())?.zobrist_hash(EnPassantMode::PseudoLegal);
        let first = self.0.partition_point(|entry| entry.key < key);
        let entries = self.0[first..].iter().take_while(|entry| entry.key == key);
        let weighted = |entry: &Entry| {
            Some((*allowed.iter().find(|&&mv| code(mv) == entry.code)?, u64::from(entry.weight)))
        };
        let moves: Vec<_> = entries.filter_map(weighted).collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(mix_seed(seed, key));
        moves.choose_weighted(&mut random, |&(_, weight)| weight).ok().map(|&(mv, _)| mv)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book of {} entries", self.0.len())
    }
}

/// `player`, behind the book of `options` if one is in use.
pub(crate) fn in_front_of(
    player: Box<dyn Player<Position>>,
    options: &Options,
) -> Box<dyn Player<Position>> {
    match options.chess.book.clone().filter(|_| options.own_book) {
        Some(book) => Box::new(BookPlayer { book, player, seed: options.seed }),
        None => player,
    }
}

struct BookPlayer {
    book: Arc<Book>,
    player: Box<dyn Player<Position>>,
    seed: u64,
}

impl Player<Position> for BookPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        self.player.new_game(seed)
    }

    fn choose(
        &mut self,
        request: Request<'_, Position>,
        observe: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        let position = request.history.current();
        let is_analysis =
            !request.limits.is_bounded() || request.limits.mate.is_some() || request.lines > 1;
        if !is_analysis
            && position.variant().is_orthodox()
            && let Some(mv) = self.book.pick(position, &request.candidates()?, self.seed)
        {
            return Ok(Choice::bare(mv));
        }
        self.player.choose(request, observe)
    }
}
