//! The flat player's limits, seeds and reports.

use std::time::Duration;

use torre_chess::{Position, Variant};
use torre_cpu::CpuPath;
use torre_engine::Playable;
use torre_game::{Clock, Game, History, Limits, Line, Player, Request, Score, Signals};

use crate::{choose, engine, towers};

fn table<G: Playable>(settings: &str, position: &G) -> Vec<Line<G::Move>> {
    let settings = format!("AI=MonteCarlo,Playouts=1000,{settings}");
    choose(&settings, position, Limits::default()).report.lines
}

#[test]
fn the_seed_alone_fixes_the_means() {
    fn check<G: Playable>(position: &G) {
        assert_eq!(table("Seed=7,Threads=1", position), table("Seed=7,Threads=3", position));
        assert_ne!(table("Seed=7", position), table("Seed=8", position));
    }
    check(&Position::default());
    check(&torre_towers::Position::default());
    for cpu in CpuPath::available() {
        let position = Position::start(&Variant::default().on_cpu_path(cpu));
        assert_eq!(table("Seed=7", &position), table("Seed=7", &Position::default()));
    }
}

#[test]
fn every_move_is_reported_best_first_whatever_the_depth() {
    for limits in [Limits::depth(1), Limits::depth(60), Limits::nodes(1)] {
        let choice = choose("AI=MonteCarlo", &Position::default(), limits);
        let lines = &choice.report.lines;
        assert_eq!((lines.len(), choice.report.nodes), (20, 20 * 200 * 6));
        assert_eq!(lines[0].moves, [choice.best]);
        assert!(lines.iter().all(|line| line.standard_error.is_some()));
        assert!(lines.is_sorted_by_key(|line| match line.score {
            Score::Centi(mean) => -mean,
            Score::Mate(_) => unreachable!(),
        }));
    }
}

#[test]
fn a_stop_or_an_empty_clock_cuts_the_playouts_short() {
    let history = History::new(Position::default());
    let (running, stopped) = (Signals::default(), Signals::default());
    stopped.stop();
    let mut no_time = Limits::default();
    no_time.clock = Some(Clock { remaining: Duration::from_millis(5), ..Clock::default() });
    let mut engine = engine("AI=MonteCarlo,Playouts=10000000,PlayoutPlies=1000,Threads=2");
    for (limits, signals) in [(Limits::default(), &stopped), (no_time, &running)] {
        let choice = engine.choose(Request::new(&history, limits, signals), &mut |_| {}).unwrap();
        assert_eq!((choice.report.lines.len(), choice.report.nodes), (20, 20 * 1000));
    }
}

#[test]
fn a_winning_climb_is_preferred_to_a_win_that_can_wait() {
    let position = towers("02300/00000/00000/44444/00400 a4,b5 a1,e1 1");
    let choice = choose("AI=MonteCarlo", &position, Limits::default());
    assert_eq!(choice.report.lines[1].score, Score::Centi(5000));
    assert_eq!(position.move_text(choice.best), "b5c5");
}
