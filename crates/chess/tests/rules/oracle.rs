//! Seeded random games beside shakmaty.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position as _};
use torre_chess::{Letters, Position};
use torre_game::{Game, Side};

use crate::{chess960, moves_from};

#[test]
fn moves_fen_san_and_dead_positions_agree_with_shakmaty() {
    for seed in 0..120 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut ours, mode) = if seed % 2 == 0 {
            (Position::default(), CastlingMode::Standard)
        } else {
            let start = Position::start_chess960(&chess960(), random.random_range(0..960));
            (start.unwrap(), CastlingMode::Chess960)
        };
        let mut theirs: Chess =
            ours.to_string().parse::<Fen>().unwrap().into_position(mode).unwrap();
        while let Some(&mv) = ours.legal_moves().choose(&mut random) {
            let mut expected: Vec<_> =
                theirs.legal_moves().iter().map(|mv| mv.to_uci(mode).to_string()).collect();
            expected.sort();
            assert_eq!(moves_from(&ours, ""), expected, "{ours:?}");

            let their_move =
                ours.move_text(mv).parse::<UciMove>().unwrap().to_move(&theirs).unwrap();
            let san = SanPlus::from_move_and_play_unchecked(&mut theirs, their_move).to_string();
            assert_eq!(ours.san(mv, Letters::English), san, "{ours:?}");
            ours.play(mv);

            let fen = Fen::from_position(&theirs, EnPassantMode::Legal).to_string();
            assert_eq!(ours.to_string(), fen);
            assert_eq!(ours.variant().is_dead(ours.board()), theirs.is_insufficient_material());
            for (side, color) in Side::ALL.into_iter().zip(Color::ALL) {
                assert_eq!(ours.can_win(side), !theirs.has_insufficient_material(color), "{ours}");
            }
            if ours.board().halfmove_clock() > 40 {
                break;
            }
        }
    }
}
