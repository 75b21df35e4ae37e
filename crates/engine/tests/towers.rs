//! The Towers players, judged by known wins and by a solver that prunes nothing.

use torre_engine::{Engine, Options, Playable};
use torre_game::{Choice, Game, History, Limits, Player, Request, Score, Side, Signals, mix_seed};
use torre_towers::{Cell, Position, Setup, Turn};

const SEARCHERS: [&str; 2] = ["Ensemble", "Basic"];

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn options(settings: &[(&str, &str)]) -> Options {
    let mut options = Options::default();
    for (name, value) in [("Hash", "1"), ("AI", "Ensemble"), ("Seed", "0")].iter().chain(settings) {
        options.set(name, value).unwrap();
    }
    options
}

fn engine(settings: &[(&str, &str)]) -> Engine<Position> {
    Engine::new(options(settings)).unwrap()
}

fn choose(engine: &mut Engine<Position>, position: Position, limits: Limits) -> Choice<Turn> {
    let (history, signals) = (History::new(position), Signals::default());
    engine.choose(Request::new(&history, limits, &signals), &mut |_| {}).unwrap()
}

fn score(choice: &Choice<Turn>) -> Score {
    choice.line().unwrap().score
}

/// The unfinished positions of random games.
fn random_positions(games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(|game| {
        let mut draw = game;
        let next = move |position: &Position| {
            draw = mix_seed(draw, 1);
            let next = position.after(position.nth_turn(draw as u32 % position.count_turns())?);
            next.outcome(&[]).is_none().then_some(next)
        };
        std::iter::successors(Some(Position::default()), next).skip(4)
    })
}

/// Whether the mover can win within so many of its own turns.
fn wins_within(position: &Position, turns: i32) -> bool {
    let wins = |turn| loses_within(&position.after(turn), turns - 1);
    turns > 0
        && (position.winning_climb().is_some() || position.legal_moves().into_iter().any(wins))
}

/// Whether the mover has lost, or must lose within so many of the other team's turns.
fn loses_within(position: &Position, turns: i32) -> bool {
    let loses = |turn| wins_within(&position.after(turn), turns);
    position.outcome(&[]).is_some() || (turns > 0 && position.legal_moves().into_iter().all(loses))
}

#[test]
fn every_known_win_is_played_fastest() {
    for (ai, threads) in [("Ensemble", "1"), ("Ensemble", "3"), ("Basic", "1")] {
        let mut engine = engine(&[("AI", ai), ("Threads", threads)]);
        for row in include_str!("data/towers-wins.tsv").lines().skip(1) {
            let [text, turns, fastest] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
            let choice = choose(&mut engine, position(text), Limits::depth(12));
            assert_eq!(score(&choice), Score::Mate(turns.parse().unwrap()), "{row}");
            assert!(fastest.split(' ').any(|turn| turn == choice.best.to_string()), "{row}");
        }
    }
}

#[test]
fn a_reported_result_is_true_and_takes_as_long_as_it_says() {
    let mut engines = SEARCHERS.map(|ai| engine(&[("AI", ai)]));
    let mut seen = std::collections::BTreeSet::new();
    for (number, position) in random_positions(12).enumerate() {
        let choice = choose(&mut engines[number / 2 % 2], position, Limits::depth(7));
        let after = position.after(choice.best);
        match score(&choice) {
            Score::Mate(turns @ 1..=3) => {
                assert!(loses_within(&after, turns - 1), "{position}");
                assert!(!wins_within(&position, turns - 1), "{position}");
                seen.insert(turns);
            }
            Score::Mate(turns @ -2..=0) => {
                assert!(loses_within(&position, -turns), "{position}");
                assert!(!wins_within(&after, -turns - 1), "{position}");
                seen.insert(turns);
            }
            _ => assert!(!wins_within(&position, 2) && !wins_within(&after, 2), "{position}"),
        }
        let mut end = position;
        for &turn in &choice.line().unwrap().moves {
            end.play(end.check(turn).unwrap());
        }
    }
    assert_eq!(Vec::from_iter(seen), [-2, -1, 1, 2, 3]);
}

#[test]
fn a_long_forced_win_holds_against_a_deeper_search() {
    let [mut winner, mut loser] = SEARCHERS.map(|ai| engine(&[("AI", ai)]));
    let mut long_wins = 0;
    for mut position in random_positions(10).step_by(2) {
        let Score::Mate(turns @ 4..) = score(&choose(&mut winner, position, Limits::depth(9)))
        else {
            continue;
        };
        long_wins += 1;
        let (start, side) = (position, position.side_to_move());
        for ply in 0..2 * turns - 1 {
            if position.outcome(&[]).is_none() {
                let player = if ply % 2 == 0 { &mut winner } else { &mut loser };
                position.play(choose(player, position, Limits::depth(11)).best);
            }
        }
        assert_eq!(position.outcome(&[]).and_then(|end| end.winner), Some(side), "{start}");
    }
    assert!(long_wins >= 5, "{long_wins}");
}

#[test]
fn a_proven_win_is_not_forgotten_by_a_shallower_search() {
    let won = position("10111/10111/03031/11020/12020 b2,b5 c2,e4 1");
    for ai in SEARCHERS {
        let mut engine = engine(&[("AI", ai), ("Hash", "16")]);
        assert_eq!(score(&choose(&mut engine, won, Limits::depth(15))), Score::Mate(4), "{ai}");
        assert_eq!(score(&choose(&mut engine, won, Limits::depth(3))), Score::Mate(4), "{ai}");
    }
}

#[test]
fn a_climb_is_taken_and_a_threat_met_with_the_least_search() {
    let climb = position("23000/00000/00000/00000/00000 e1,a5 b3,c4 1");
    let threat = position("23000/00000/00000/00000/00000 e1,d4 a5,a1 1");
    // Levels 0 and 1 can overlook a threat on purpose.
    for settings in [&[][..], &[("Skill Level", "2")], &[("AI", "Minimax2")]] {
        let mut engine = engine(settings);
        assert_eq!(choose(&mut engine, climb, Limits::nodes(1)).best.to_string(), "a5b5");
        let block = choose(&mut engine, threat, Limits::nodes(1)).best;
        assert_eq!(block.build(), "b5".parse().ok());
    }
}

#[test]
fn equal_placements_are_drawn_by_the_seed() {
    let start = position("00000/00000/00000/00000/00000 c3,- -,- 2");
    for (ai, choices) in [("Ensemble", 4..=8), ("Basic", 4..=8), ("Minimax2", 4..=4)] {
        let mut engine = engine(&[("AI", ai)]);
        let mut place = |seed| {
            engine.new_game(seed).unwrap();
            choose(&mut engine, start, Limits::depth(4)).best.to()
        };
        let mut cells: Vec<Cell> = (0..40).map(&mut place).collect();
        assert_eq!(place(7), cells[7]);
        cells.sort_unstable();
        cells.dedup();
        assert!(choices.contains(&cells.len()), "{ai}: {cells:?}");
        assert!(cells.iter().all(|&cell| Cell::CENTRE.neighbours().contains(cell)), "{cells:?}");
    }
}

#[test]
fn placing_out_of_order_is_searched_too() {
    for text in ["-,- a1,b1 1", "-,c3 a1,- 1", "a1,b1 -,- 2", "c3,- e5,d5 1"] {
        let start = position(&format!("00000/00000/00000/00000/00000 {text}"));
        let choice = choose(&mut engine(&[]), start, Limits::depth(5));
        assert!(matches!(score(&choice), Score::Centi(1..)), "the corner is worse: {text}");
        assert_eq!(start.check(choice.best), Ok(choice.best));
    }
}

#[test]
fn basic_ignores_names_and_symmetry() {
    let mut evaluate = Position::default().evaluator(&options(&[("AI", "Basic")]));
    for (position, symmetry) in random_positions(10).zip((0..Cell::SYMMETRIES).cycle()) {
        let setup = position.setup();
        let mut image = Setup { to_move: !setup.to_move, ..setup };
        for cell in torre_towers::Cells::ALL {
            image.levels[cell.transformed(symmetry).index()] = position.level(cell);
        }
        image.professors = setup.professors.map(|cell| cell.map(|at| at.transformed(symmetry)));
        image.professors.reverse();
        assert_eq!(evaluate(&image.validate().unwrap()), evaluate(&position), "{position}");
    }
}

#[test]
fn the_evaluations_like_height_and_the_centre() {
    for ai in SEARCHERS {
        let mut evaluate = Position::default().evaluator(&options(&[("AI", ai)]));
        for (better, lead) in [
            ("01000/01100/01000/00000/00000 b4,d2 e2,d1", 100),
            ("00000/00000/00000/00000/00000 c3,c2 a5,e5", 0),
        ] {
            assert!(evaluate(&position(&format!("{better} 1"))) > lead, "{ai}: {better}");
            assert!(evaluate(&position(&format!("{better} 2"))) < -lead, "{ai}: {better}");
        }
    }
}

/// The sum of `minimax2` for `side`, from its description.
fn plain_sum(position: &Position, side: Side) -> i32 {
    let professor = |cell: Cell| {
        let level = i32::from(position.level(cell));
        let steps = |to: u8| {
            let is_open =
                |&at: &Cell| position.level(at) == to && position.professor_at(at).is_none();
            cell.neighbours().into_iter().filter(is_open).count() as i32
                * i32::from(level + 1 >= to.into())
        };
        4 * level + 3 * steps(2) + 4 - cell.manhattan_distance(Cell::CENTRE) as i32 + 30 * steps(3)
    };
    let team = |side| position.team(side).into_iter().map(professor).sum::<i32>();
    team(side) - team(!side)
}

#[test]
fn minimax2_plays_the_first_best_turn_of_a_plain_two_ply_search() {
    let mut engine = engine(&[("AI", "Minimax2")]);
    for position in random_positions(4) {
        let value = |&turn: &Turn| {
            let child = position.after(turn);
            let reply_value = |reply| match child.after(reply) {
                end if end.outcome(&[]).is_some() => i32::MIN,
                next => plain_sum(&next, position.side_to_move()),
            };
            child.legal_moves().into_iter().map(reply_value).min().unwrap_or(i32::MAX)
        };
        let first_best = position.legal_moves().into_iter().rev().max_by_key(value);
        let expected = position.winning_climb().or(first_best);
        assert_eq!(
            Some(choose(&mut engine, position, Limits::depth(1)).best),
            expected,
            "{position}"
        );
    }
}

/// How many of `games` the first player wins. Each pair of games has its own first two placements.
fn wins(mut players: [Engine<Position>; 2], games: usize, nodes: u64) -> usize {
    let is_won = |&game: &usize| {
        for player in &mut players {
            player.new_game(game as u64).unwrap();
        }
        let mut position = Position::default();
        for ply in 0..2 {
            let draw = mix_seed(game as u64 / 2, ply) as u32;
            position.play(position.nth_turn(draw % position.count_turns()).unwrap());
        }
        while position.outcome(&[]).is_none() {
            let player = &mut players[(position.side_to_move().index() + game) % 2];
            position.play(choose(player, position, Limits::nodes(nodes)).best);
        }
        position.side_to_move().index() != game % 2
    };
    (0..games).filter(is_won).count()
}

#[test]
fn both_searchers_beat_minimax2_and_a_weak_level() {
    for ai in SEARCHERS {
        for weaker in [("AI", "Minimax2"), ("Skill Level", "3")] {
            let wins = wins([engine(&[("AI", ai)]), engine(&[weaker])], 10, 10_000);
            assert!(wins >= 9, "{ai} against {weaker:?}: {wins}");
        }
    }
}

#[test]
fn ensemble_beats_basic() {
    let wins = wins(SEARCHERS.map(|ai| engine(&[("AI", ai)])), 60, 1_500);
    assert!(wins >= 40, "{wins}");
}

#[test]
fn the_fast_perft_counts_placements_and_turns() {
    assert_eq!(Position::default().perft(5), 17_252_928);
    assert_eq!(position("02412/10121/22131/13100/11300 c2,e4 a1,c3 2").perft(3), 64_496);
}
