//! The rules and notation, against reference counts, shakmaty and a plain generator.

mod betza;
mod fen;
mod oracle;
mod perft;
mod pgn_reader;
mod piece_files;
mod plain;
mod san_and_pgn;
mod traps;

use torre_chess::{Armies, PieceSet, Position, Rules, Variant};
use torre_game::{Game, History};

fn variant(rules: Rules, armies: &str) -> Variant {
    Variant::new(rules, Armies::parse(armies, &PieceSet::default()).unwrap(), false).unwrap()
}

fn chess960() -> Variant {
    Variant::new(Rules::Standard, Armies::default(), true).unwrap()
}

fn position(armies: &str, fen: &str) -> Position {
    Position::from_fen(fen, &variant(Rules::Standard, armies)).unwrap()
}

fn orthodox(fen: &str) -> Position {
    position("CCCC/CCCC", fen)
}

fn game(start: Position, moves: &str) -> History<Position> {
    let mut game = History::new(start);
    for text in moves.split_whitespace() {
        game.play(game.current().parse_move(text).unwrap());
    }
    game
}

/// The legal moves that start with `prefix`, sorted.
fn moves_from(position: &Position, prefix: &str) -> Vec<String> {
    let mut texts: Vec<_> =
        position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect();
    texts.retain(|text| text.starts_with(prefix));
    texts.sort();
    texts
}
