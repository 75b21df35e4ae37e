//! The Monte Carlo players and the weak levels, through the public interface.

mod exact;
mod flat;
mod levels;
mod tree;

use torre_chess::Position;
use torre_engine::{Engine, Options, Playable};
use torre_game::{Choice, History, Limits, Player, Request, Score, Signals};

/// Options from text such as `AI=Mcts,Threads=2`.
fn options(settings: &str) -> Options {
    let mut options = Options::default();
    for setting in ["Seed=0"].into_iter().chain(settings.split(',')) {
        let (name, value) = setting.split_once('=').unwrap();
        options.set(name, value).unwrap();
    }
    options
}

fn engine<G: Playable>(settings: &str) -> Engine<G> {
    Engine::new(options(settings)).unwrap()
}

fn chess(fen: &str) -> Position {
    Position::from_fen(fen, &torre_chess::Variant::default()).unwrap()
}

fn towers(text: &str) -> torre_towers::Position {
    text.parse().unwrap()
}

fn ask<G: Playable>(
    engine: &mut Engine<G>,
    history: &History<G>,
    limits: Limits,
) -> Choice<G::Move> {
    engine.choose(Request::new(history, limits, &Signals::default()), &mut |_| {}).unwrap()
}

fn choose<G: Playable>(settings: &str, position: &G, limits: Limits) -> Choice<G::Move> {
    ask(&mut engine(settings), &History::new(position.clone()), limits)
}

fn score<M: Copy + Eq>(choice: &Choice<M>) -> Score {
    choice.line().unwrap().score
}

/// The first player's share of the points from `games` games with `nodes` a move. The players take
/// turns to start, and seeds make every run the same.
fn share_of_points<G: Playable>(start: &G, players: [&str; 2], games: u32, nodes: u64) -> f64 {
    const LONGEST_GAME: usize = 400;
    let mut engines = players.map(engine::<G>);
    let mut points = 0.0;
    for game in 0..games as usize {
        for (number, engine) in engines.iter_mut().enumerate() {
            engine.new_game((2 * game + number) as u64).unwrap();
        }
        let seat =
            |side: torre_game::Side| (side.index() + start.side_to_move().index() + game) % 2;
        let mut history = History::new(start.clone());
        while history.outcome().is_none() && history.moves().len() < LONGEST_GAME {
            let engine = &mut engines[seat(history.current().side_to_move())];
            history.play(ask(engine, &history, Limits::nodes(nodes)).best);
        }
        let winner = history.outcome().and_then(|outcome| outcome.winner);
        points += winner.map_or(0.5, |side| f64::from(u8::from(seat(side) == 0)));
    }
    points / f64::from(games)
}
