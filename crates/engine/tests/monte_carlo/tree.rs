//! The tree player's play, proofs, memory and limits.

use std::time::Duration;

use torre_chess::Position;
use torre_game::{
    Clock, Ending, Game, History, Limits, Outcome, Player, Request, Score, Side, Signals,
};

use crate::{ask, chess, choose, engine, score, share_of_points, towers};

const MCTS: &str = "AI=Mcts";
const ENOUGH: u64 = 300_000;

fn history(start: Position, moves: &str) -> History<Position> {
    let mut history = History::new(start);
    for text in moves.split_whitespace() {
        history.play(history.current().parse_move(text).unwrap());
    }
    history
}

#[test]
fn it_declines_to_push_an_undefended_pawn_at_a_queen() {
    let position = chess("6k1/5ppp/8/q7/8/8/1P3PPP/3R2K1 w - - 0 1");
    let push = position.parse_move("b2b4").unwrap();
    let pawn_moves = [push, position.parse_move("b2b3").unwrap()];
    let history = History::new(position.clone());
    let signals = Signals::default();
    for seed in 0..5 {
        let mut request = Request::new(&history, Limits::nodes(ENOUGH), &signals);
        request.only_moves = &pawn_moves;
        let best = |settings: &str| {
            let mut engine = engine(&format!("{settings},Seed={seed}"));
            engine.choose(request.clone(), &mut |_| {}).unwrap().best
        };
        assert_eq!(best("AI=MonteCarlo,Playouts=20000"), push, "the flat player is tempted");
        assert_ne!(best(MCTS), push);
        assert_ne!(choose(&format!("{MCTS},Seed={seed}"), &position, request.limits).best, push);
    }
}

#[test]
fn it_proves_wins_and_losses_and_then_stops() {
    let ladder = chess("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1");
    for settings in [MCTS, "AI=Mcts,Threads=3"] {
        let choice = choose(settings, &ladder, Limits::default());
        assert!(matches!(score(&choice), Score::Mate(2..)), "{choice:?}");
        let mut game = History::new(ladder.clone());
        choice.line().unwrap().moves.iter().for_each(|&mv| game.play(mv));
        assert_eq!(game.outcome(), Some(Outcome::win(Side::First, Ending::Checkmate)));
    }
    let lost = chess("7k/R7/8/8/8/8/8/1R4K1 b - - 0 1");
    assert_eq!(score(&choose(MCTS, &lost, Limits::default())), Score::Mate(-1));

    let position = towers("10000/02420/10211/00100/00121 c5,d2 d3,b5 2");
    let choice = choose(MCTS, &position, Limits::default());
    assert_eq!((&*position.move_text(choice.best), score(&choice)), ("d3c3b4", Score::Mate(2)));
}

#[test]
fn it_mates_a_bare_king() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"] {
        let mut game = History::new(chess(fen));
        let mut engines = [engine(MCTS), engine("AI=MonteCarlo")];
        while game.outcome().is_none() {
            let engine = &mut engines[game.current().side_to_move().index()];
            game.play(ask(engine, &game, Limits::nodes(ENOUGH)).best);
        }
        assert_eq!(game.outcome(), Some(Outcome::win(Side::First, Ending::Checkmate)), "{fen}");
    }
}

#[test]
fn it_takes_a_draw_when_lost() {
    let start = chess("1q4k1/r4ppp/8/8/8/8/5PPP/5NK1 b - - 0 1");
    let repeating = history(start, "a7a6 f1e3 a6a7 e3f1 a7a6 f1e3 a6a7");
    let fifty_moves = history(chess("1q4k1/r4ppp/8/8/8/4N3/5PPP/6K1 w - - 99 80"), "");
    let bare_kings = history(chess("7k/8/8/8/8/8/1q6/K7 w - - 0 1"), "");
    for (mut game, ending) in [
        (repeating, Ending::Repetition),
        (fifty_moves, Ending::FiftyMoves),
        (bare_kings, Ending::DeadPosition),
    ] {
        let choice = ask(&mut engine(MCTS), &game, Limits::nodes(ENOUGH));
        game.play(choice.best);
        assert_eq!(
            (game.outcome(), score(&choice)),
            (Some(Outcome::draw(ending)), Score::Centi(0))
        );
    }
}

#[test]
fn it_keeps_the_subtree_until_a_new_game() {
    let mut engine = engine(MCTS);
    let mut game = History::new(Position::default());
    let first = ask(&mut engine, &game, Limits::nodes(ENOUGH));
    game.play(first.best);
    let glance = ask(&mut engine, &game, Limits::nodes(0));
    assert_eq!(glance.line().unwrap().moves, first.line().unwrap().moves[1..]);
    assert!(glance.line().unwrap().moves.len() > 1);
    engine.new_game(0).unwrap();
    assert_eq!(ask(&mut engine, &game, Limits::nodes(0)).line().unwrap().moves.len(), 1);
}

#[test]
fn a_full_tree_is_pruned_and_goes_on_growing() {
    let (game, signals) = (History::new(Position::default()), Signals::default());
    let mut reports = Vec::new();
    let request = Request::new(&game, Limits::nodes(2_000_000), &signals);
    engine("AI=Mcts,Hash=1,Threads=2").choose(request, &mut |r| reports.push(r.clone())).unwrap();
    let last = reports.last().unwrap();
    assert!(last.nodes >= 2_000_000 && last.hash_full > 250, "{last:?}");
    let first_full = reports.iter().find(|report| report.nodes > 100_000).unwrap();
    assert!(last.selective_depth > first_full.selective_depth);
}

#[test]
fn it_obeys_nodes_depth_clock_and_stop() {
    let start = Position::default();
    for settings in [MCTS, "AI=Mcts,PlayoutPlies=0"] {
        let nodes = choose(settings, &start, Limits::nodes(5_000)).report.nodes;
        assert!((5_000..5_100).contains(&nodes), "{nodes}");
    }
    let report = choose("AI=Mcts,MultiPV=3", &start, Limits::depth(4)).report;
    assert_eq!((report.depth, report.lines.len()), (4, 3));

    let mut no_time = Limits::default();
    no_time.clock = Some(Clock { remaining: Duration::from_millis(5), ..Clock::default() });
    assert_eq!(choose(MCTS, &start, no_time).report.nodes, 0);

    // On the opponent's time the clock does not count, and only the signal ends the search.
    let (game, signals) = (History::new(start), Signals::default());
    signals.set_pondering(true);
    let mut stop_at_depth_5 = |report: &torre_game::Report<_>| {
        if report.depth == 5 {
            signals.stop();
        }
    };
    let choice = engine(MCTS).choose(Request::new(&game, no_time, &signals), &mut stop_at_depth_5);
    assert_eq!(choice.unwrap().report.depth, 5);
}

#[test]
fn it_beats_the_flat_player_in_both_games() {
    let players = [MCTS, "AI=MonteCarlo"];
    assert!(share_of_points(&Position::default(), players, 2, 100_000) > 0.8);
    assert!(share_of_points(&torre_towers::Position::default(), players, 6, 100_000) > 0.8);
}
