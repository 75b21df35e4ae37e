//! The names of chess openings, from lichess's list (CC0) as the crate `esca` carries it.

use esca::openings::lookup;
use serde::Serialize;
use torre_chess::Position;
use torre_game::{Game, Record};

/// The longest line of the list has 36 plies, and a transposition may take a few more.
const DEEPEST_PLY: usize = 40;

/// The opening of a game: the last named position that it reached, by any order of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `C30`.
    pub eco: &'static str,
    /// Its name in English, as `Family: Variation, Subvariation`.
    pub name: &'static str,
    /// How many plies of the game are book. The next one, if there is one, left the opening.
    pub book_plies: usize,
}

impl Opening {
    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(&self) -> &'static str {
        self.name.split([':', ',']).next().unwrap_or(self.name)
    }

    pub(crate) fn of(game: &Record<Position>) -> Option<Self> {
        if !game.start.variant().is_orthodox() || game.start.variant().is_chess960() {
            return None;
        }
        // Each move is played on the list's own board, which is far quicker than setting one up.
        let (rules, start) =
            (esca::classic(), esca::Position::from_fen(&game.start.to_string()).ok()?);
        let moves = game.main_line.moves.iter().take(DEEPEST_PLY).map_while(|ply| ply.mv);
        let positions = moves.scan(start, |position, mv| {
            let mv = position.parse_uci(&*rules, &game.start.move_text(mv)).ok()?;
            *position = position.play(&*rules, mv);
            Some(position.clone())
        });
        let positions: Vec<_> = positions.collect();
        let (last, opening) =
            positions.iter().enumerate().rev().find_map(|(ply, it)| Some((ply, lookup(it)?)))?;
        // The list skips positions on the way from one name to the next.
        let is_on_the_way = |position: &&esca::Position| {
            position
                .legal_moves(&*rules)
                .iter()
                .any(|&mv| lookup(&position.play(&*rules, mv)).is_some())
        };
        let further = positions[last + 1..].iter().take_while(is_on_the_way).count();
        Some(Self { eco: opening.eco, name: opening.name, book_plies: last + 1 + further })
    }
}

#[cfg(test)]
mod tests {
    use torre_chess::PgnReader;

    use super::*;

    #[test]
    fn a_game_is_named_after_the_last_known_position() {
        for (pgn, expected) in [
            ("e4 e5 f4 Ba3", Some(("C30", "King's Gambit", 3))),
            ("Nf3 Nc6 e4 e5 Bb5 Rb8", Some(("C60", "Ruy Lopez", 5))),
            ("e4 e5 Nf3 Nc6 Ng5 Qxg5", Some(("C44", "King's Knight Opening", 4))),
            ("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7", Some(("C84", "Ruy Lopez", 10))),
            ("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w\"] Qf7", None),
            ("[Variant \"Essence\"] [Armies \"RCCC/RCCC\"] e4 e5", None),
        ] {
            let game = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
            let found = Opening::of(&game).map(|it| (it.eco, it.family(), it.book_plies));
            assert_eq!(found, expected, "{pgn}");
        }
    }
}
