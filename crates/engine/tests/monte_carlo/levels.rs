//! The ladder of weak levels, whose foot is the flat player.

use torre_chess::Position;
use torre_engine::Playable;
use torre_game::{Limits, Score};

use crate::{chess, choose, options, score, share_of_points, towers};

const NO_LIMIT: u64 = u64::MAX;

fn level(level: u32) -> String {
    format!("AI=Basic,Hash=1,Skill Level={level}")
}

fn check_ladder<G: Playable>(start: &G) {
    let beats = |stronger: &str, weaker: &str, games| {
        let share = share_of_points(start, [stronger, weaker], games, NO_LIMIT);
        assert!(share > 0.5, "{stronger} scored {share} against {weaker} from {start:?}");
    };
    beats("AI=MonteCarlo", &level(0), 16);
    beats(&level(5), &level(0), 20);
    beats(&level(10), &level(5), 10);
}

#[test]
fn the_low_levels_are_in_order_in_chess() {
    check_ladder(&Position::default());
}

#[test]
fn the_low_levels_are_in_order_with_essences() {
    check_ladder(&Position::start(options("WhiteKnight=Red,BlackKnight=Red").variant()));
}

#[test]
fn the_low_levels_are_in_order_in_towers() {
    check_ladder(&torre_towers::Position::default());
}

#[test]
fn every_level_looks_at_every_move() {
    fn check<G: Playable>(position: &G) {
        for number in 0..8 {
            let settings = format!("{},MultiPV=256", level(number));
            let lines = choose(&settings, position, Limits::default()).report.lines;
            assert_eq!(lines.len(), position.legal_moves().len(), "level {number} in {position}");
        }
    }
    check(&chess("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"));
    check(&towers("01000/00010/00000/01000/00001 b2,d4 a5,e1 1"));
}

#[test]
fn a_beginner_can_miss_a_mate_but_never_a_climb() {
    fn wins_seen<G: Playable>(number: u32, position: &G) -> usize {
        let sees_win = |seed: &u32| {
            let settings = format!("{},Seed={seed}", level(number));
            score(&choose(&settings, position, Limits::default())) == Score::Mate(1)
        };
        (0..40).filter(sees_win).count()
    }
    let back_rank = chess("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    assert_eq!(wins_seen(0, &back_rank), 0);
    assert!((10..30).contains(&wins_seen(1, &back_rank)));
    assert_eq!(wins_seen(2, &back_rank), 40);
    assert_eq!(wins_seen(0, &towers("02300/00000/00000/00000/00000 a4,b5 a1,e1 1")), 40);
}
