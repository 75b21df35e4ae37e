//! Drawing a chess board.

use torre_chess::{Color, Letters, Move, Piece, Position, Square};
use torre_game::Side;

use crate::look::{Look, Scene, ink_on};

// Among the terminal's 256 colours. Pairs are for dark and light squares, or for White and Black.
const SQUARES: [u8; 2] = [94, 137];
const LAST_MOVE: [u8; 2] = [100, 142];
const CHECK: u8 = 160;
const PIECES: [u8; 2] = [231, 16];

const HOLLOW: [&str; 6] = ["♙", "♘", "♗", "♖", "♕", "♔"];
/// The selector after the pawn keeps terminals from drawing it as an emoji.
const SOLID: [&str; 6] = ["♟\u{FE0E}", "♞", "♝", "♜", "♛", "♚"];

#[derive(Clone, Copy)]
enum Mark {
    None,
    LastMove,
    Check,
}

pub(super) fn draw(position: &Position, scene: &Scene<Move>) -> Vec<String> {
    let (board, look) = (position.board(), scene.look);
    let seen = |index: usize| if scene.viewer == Side::First { index } else { 7 - index };
    let mark = |square: Square| match scene.last_move {
        _ if board.is_check() && square == board.king(board.turn()) => Mark::Check,
        Some(mv) if square == mv.from() || square == mv.destination() => Mark::LastMove,
        _ => Mark::None,
    };
    let mut lines = Vec::new();
    for row in (0..8).rev() {
        let squares = (0..8).map(|column| Square::new(seen(column), seen(row)));
        let cells: String =
            squares.map(|at| cell(look, at, board.piece_at(at), mark(at))).collect();
        let caption = match row {
            7 => &*scene.captions[(!scene.viewer).index()],
            0 => &*scene.captions[scene.viewer.index()],
            _ => "",
        };
        lines.push(format!(" {} {cells}  {caption}", seen(row) + 1).trim_end().to_owned());
    }
    let files = (0..8).map(|column| char::from(b'a' + seen(column) as u8).to_string());
    lines.push(format!("    {}", files.collect::<Vec<_>>().join("  ")));
    lines
}

fn cell(look: Look, square: Square, piece: Option<Piece>, mark: Mark) -> String {
    if !look.is_coloured {
        let symbol = piece.map_or_else(|| look.symbol("·", ".").into(), |it| symbol(look, it));
        return match mark {
            Mark::None => format!(" {symbol} "),
            Mark::LastMove => format!("[{symbol}]"),
            Mark::Check => format!("!{symbol}!"),
        };
    }
    let shade = (square.file() + square.rank()) % 2;
    let paper = match mark {
        Mark::None => SQUARES[shade],
        Mark::LastMove => LAST_MOVE[shade],
        Mark::Check => CHECK,
    };
    let ink = PIECES[piece.map_or(0, |piece| piece.color().index())];
    let symbol = piece.map_or_else(|| " ".into(), |piece| symbol(look, piece));
    look.paint(ink_on(ink, paper), format_args!(" {symbol} "))
}

fn symbol(look: Look, piece: Piece) -> String {
    let (role, is_white) = (piece.role(), piece.color() == Color::White);
    let letter = Letters::spelled(look.language.letters()).of(role);
    match (look.is_ascii, is_white) {
        (true, true) => letter.into(),
        (true, false) => letter.to_ascii_lowercase().into(),
        (false, true) if !look.is_coloured => HOLLOW[role.index()].into(),
        (false, _) => SOLID[role.index()].into(),
    }
}
