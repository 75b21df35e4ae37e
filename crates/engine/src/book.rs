//! Polyglot opening books.
//!
//! A book is a list of 16-byte entries, sorted by key: a position's key, a move, its weight and
//! four bytes that we do not use, all big-endian. Entries with key 0 are a header of free text.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Position as _};
use torre_chess::{Move, Position, Role, Square};
use torre_game::{Choice, History, Memory, Player, PlayerError, Report, Request, mix_seed};

use crate::seed::SearchSeeds;
use crate::tablebase::orthodox;
use crate::{EngineError, Options, files};

const ENTRY_BYTES: usize = 16;
const HEADER_KEY: u64 = 0;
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

/// The keys under which a book may hold the current position of `game`.
///
/// A key counts an en passant square even if the capture is illegal, when our boards drop it. The
/// last move brings it back. At the start of a game, every such square that fits is tried: they
/// are all the same position by the rules.
fn keys(game: &History<Position>) -> Vec<u64> {
    let board = game.current().board();
    let behind_pawn = |file| Square::new(file, 5).relative_to(board.turn());
    if let Some((before, mv)) = game.earlier().last().zip(game.moves().last()) {
        let is_double_step = before.board().by_role(Role::Pawn).contains(mv.from())
            && mv.from().distance(mv.to()) == 2;
        let skipped = is_double_step.then(|| behind_pawn(mv.to().file()));
        return orthodox::position_after(board, skipped).iter().map(key).collect();
    }
    let may_lack_square = board.halfmove_clock() == 0 && board.en_passant().is_none();
    (0..8)
        .filter_map(|file| orthodox::position_after(board, Some(behind_pawn(file))))
        .filter(|position| may_lack_square && position.legal_ep_square().is_none())
        .chain(orthodox::position(board))
        .map(|position| key(&position))
        .collect()
}

fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// A whole book, in memory.
pub(crate) struct Book(Vec<Entry>);

impl Book {
    /// The format has no signature, but nothing else is likely to be sorted as a book is.
    pub(crate) fn read(path: &Path) -> Result<Self, EngineError> {
        let bytes = files::read(path, LARGEST_MEBIBYTES)?;
        let (entries, rest) = bytes.as_chunks();
        let mut entries: Vec<_> = entries.iter().copied().map(Entry::read).collect();
        entries.retain(|entry| entry.key != HEADER_KEY);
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

    /// One of the `allowed` moves that the book gives for `key`, as likely as its weight.
    fn pick(&self, key: u64, allowed: &[Move], seed: u64) -> Option<Move> {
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
        Some(book) => Box::new(BookPlayer { book, player, seeds: SearchSeeds::new(options) }),
        None => player,
    }
}

struct BookPlayer {
    book: Arc<Book>,
    player: Box<dyn Player<Position>>,
    seeds: SearchSeeds,
}

impl Player<Position> for BookPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seeds.restart(seed);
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
        if !is_analysis && position.variant().is_orthodox() {
            let (allowed, seed) = (request.candidates()?, self.seeds.draw());
            let pick = |key| self.book.pick(key, &allowed, seed);
            if let Some(mv) = keys(request.history).into_iter().find_map(pick) {
                return Ok(Choice::bare(mv));
            }
        }
        self.player.choose(request, observe)
    }

    fn memory(&mut self) -> Option<&mut dyn Memory> {
        self.player.memory()
    }
}
