//! A network in Stockfish's format, which gives labels and never plays.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use arrayvec::ArrayVec;
use nnue_rs::{Accumulator, Network, PieceKind};
use torre_chess::{Bitboard, Board, Color, Role};

use crate::TrainError;

/// Stockfish 15.1 shows 361 of its network's units as one pawn.
const UNITS_PER_PAWN: i32 = 361;
const LARGEST_FILE: u64 = 512 << 20;
const FOREIGN: &str = "not a network in Stockfish's format";
const CUT: &str = "the network is cut short";

pub(super) struct Teacher {
    network: Network,
    /// The CRC-32 of its file.
    pub(super) checksum: u32,
}

impl Teacher {
    pub(super) fn read(path: &Path) -> Result<Self, TrainError> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
        read.map_err(TrainError::at(path))?;
        let checksum = crc32fast::hash(&bytes);
        let bytes = packed(&bytes).unwrap_or(bytes);
        let mut rest = &bytes[..];
        let cause = match Network::from_reader(&mut rest) {
            Ok(network) if rest.is_empty() => return Ok(Self { network, checksum }),
            Err(nnue_rs::Error::Io(error))
                if error.kind() == ErrorKind::UnexpectedEof && has_signature(&bytes) =>
            {
                CUT
            }
            _ => FOREIGN,
        };
        Err(TrainError::at(path)(cause))
    }

    /// The centipawns that each of `boards` is worth to its side to move. Each is reached from the
    /// one before, so like boards should lie together. None may have more than 32 pieces.
    pub(super) fn scores(&self, boards: &[&Board]) -> Vec<i16> {
        let network = &self.network;
        let [mut current, mut next]: [Accumulator; 2] =
            [(); 2].map(|()| network.empty_accumulator());
        let mut previous: Option<&Board> = None;
        let score = |&board| {
            match previous.replace(board).map(|old| (old, changed_squares(old, board))) {
                Some((old, changed)) if changed.count() < board.occupied().count() => {
                    let (removed, added) = (pieces(old, changed), pieces(board, changed));
                    let (old, new) = (Seen(old), Seen(board));
                    network.update_changes(&old, &new, &removed, &added, &current, &mut next);
                    std::mem::swap(&mut current, &mut next);
                }
                _ => network.refresh(&Seen(board), &mut current),
            }
            let units = network.evaluate_accumulator(&current, color(board.turn()));
            (units.saturating_mul(100) / UNITS_PER_PAWN).clamp(-20_000, 20_000) as i16
        };
        boards.iter().map(score).collect()
    }
}

fn has_signature(bytes: &[u8]) -> bool {
    bytes.get(1..4) == Some(&[0x2F, 0xF3, 0x7A])
}

/// Stockfish 15 writes the three arrays of its first layer raw, where later versions, and
/// `nnue_rs`, pack them as LEB128. This gives such a file in the later form, as far as it goes.
fn packed(bytes: &[u8]) -> Option<Vec<u8>> {
    const MAGIC: &[u8] = b"COMPRESSED_LEB128";
    const MIRRORED_INPUTS_HASH: u32 = 0x7F23_4CB8;
    const INPUTS: usize = 22_528;
    const MATERIAL_BUCKETS: usize = 8;
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let description_end = 12 + number(8)? as usize;
    let width = (number(description_end)? ^ MIRRORED_INPUTS_HASH) as usize / 2;
    let (header, mut rest) = bytes.split_at(description_end + 4);
    if width > 4096 || rest.starts_with(MAGIC) {
        return None;
    }
    let mut file = header.to_vec();
    for (count, size) in [(width, 2), (width * INPUTS, 2), (MATERIAL_BUCKETS * INPUTS, 4)] {
        let Some(raw) = rest.split_off(..count * size) else { return Some(file) };
        let mut array = Vec::new();
        for number in raw.chunks_exact(size) {
            let value = match *number {
                [a, b, c, d] => i32::from_le_bytes([a, b, c, d]),
                _ => i16::from_le_bytes([number[0], number[1]]).into(),
            };
            leb128::write::signed(&mut array, value.into()).ok()?;
        }
        file.extend([MAGIC, &(array.len() as u32).to_le_bytes(), &array].concat());
    }
    file.extend(rest);
    Some(file)
}

fn changed_squares(old: &Board, new: &Board) -> Bitboard {
    let owners = old.by_color(Color::White) ^ new.by_color(Color::White);
    Role::ALL.into_iter().fold(owners, |all, role| all | (old.by_role(role) ^ new.by_role(role)))
}

fn color(color: Color) -> nnue_rs::Color {
    [nnue_rs::Color::White, nnue_rs::Color::Black][color.index()]
}

fn pieces(board: &Board, squares: Bitboard) -> ArrayVec<(u8, nnue_rs::Piece), 64> {
    use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    let translated = |square: torre_chess::Square| {
        let piece = board.piece_at(square)?;
        let kind = [Pawn, Knight, Bishop, Rook, Queen, King][piece.role().index()];
        Some((square.index() as u8, nnue_rs::Piece::new(color(piece.color()), kind)))
    };
    (squares & board.occupied()).into_iter().filter_map(translated).collect()
}

/// A board as `nnue_rs` asks about it.
struct Seen<'a>(&'a Board);

impl nnue_rs::Board for Seen<'_> {
    fn side_to_move(&self) -> nnue_rs::Color {
        color(self.0.turn())
    }

    fn king_square(&self, side: nnue_rs::Color) -> u8 {
        self.0.king(Color::ALL[usize::from(side == nnue_rs::Color::Black)]).index() as u8
    }

    fn for_each_piece(&self, visit: &mut dyn FnMut(u8, nnue_rs::Piece)) {
        for (square, piece) in pieces(self.0, self.0.occupied()) {
            visit(square, piece);
        }
    }
}
