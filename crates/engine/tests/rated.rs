//! The rated player.

use std::collections::HashSet;

use torre_chess::{Armies, Move, PieceSet, Position, Rules, Variant};
use torre_engine::{Ai, Engine, Options, RATINGS, Setting, rated_observer};
use torre_game::{Ending, Game, History, Limits, Player, Request, Side, Signals};
use torre_rated::Network;

fn rated(rating: u32) -> Engine<Position> {
    let settings =
        [Setting::Ai(Ai::Rated), Setting::Elo(rating), Setting::Hash(1), Setting::Seed(1)];
    Engine::new(Options::default().with(settings).unwrap()).unwrap()
}

fn after(moves: &str) -> History<Position> {
    let mut game = History::new(Position::default());
    moves.split_whitespace().for_each(|mv| game.play(game.current().parse_move(mv).unwrap()));
    game
}

fn at(fen: &str) -> History<Position> {
    History::new(Position::from_fen(fen, &Variant::default()).unwrap())
}

fn choose(player: &mut Engine<Position>, game: &History<Position>) -> Move {
    let signals = Signals::default();
    player.choose(Request::new(game, Limits::nodes(20_000), &signals), &mut |_| {}).unwrap().best
}

/// The game with `seed` between players of these ratings, from `game` to its end or to `plies`.
fn played(
    mut game: History<Position>,
    ratings: [u32; 2],
    seed: u64,
    plies: usize,
) -> History<Position> {
    let mut players = ratings.map(rated);
    for player in &mut players {
        player.new_game(seed).unwrap();
    }
    while game.outcome().is_none() && game.moves().len() < plies {
        game.play(choose(&mut players[game.current().side_to_move().index()], &game));
    }
    game
}

fn chance(game: &History<Position>, rating: u32, text: &str) -> f32 {
    let chances = Network::built_in().chances(&rated_observer().observe(game.into()), rating);
    assert!((chances.iter().map(|it| it.chance).sum::<f32>() - 1.0).abs() < 1e-4);
    let mv = game.current().parse_move(text).unwrap();
    chances.iter().find(|it| it.mv == mv).unwrap().chance
}

#[test]
fn it_opens_as_people_do_and_a_seed_fixes_the_game() {
    let opening = |seed| played(after(""), [1_500; 2], seed, 8).moves().to_vec();
    let openings: Vec<_> = (0..40).map(opening).collect();
    assert!(openings.iter().collect::<HashSet<_>>().len() > 30);
    let is_usual = |moves: &&Vec<Move>| ["e2e4", "d2d4"].contains(&&*format!("{:?}", moves[0]));
    assert!(openings.iter().filter(is_usual).count() > 28);
    assert_eq!(opening(7), openings[7]);
}

#[test]
fn even_a_beginner_takes_what_is_plainly_free() {
    let games = [("e2e4 e7e5 g1f3 d8h4", "h4"), ("e2e4 g8f6 d1h5", "h5"), ("e2e4 e7e5 f1a6", "a6")];
    for (moves, square) in games {
        let reply = |seed| {
            let game = after(moves);
            let plies = game.moves().len();
            played(game, [1_000; 2], seed, plies + 1).moves()[plies]
        };
        let taken = (0..40).filter(|&seed| reply(seed).to().to_string() == square).count();
        assert!(taken >= 30, "{moves}: {taken}");
    }
}

#[test]
fn the_rating_changes_its_taste() {
    let open_game = after("e2e4 e7e5");
    assert!(chance(&open_game, 1_000, "d1h5") > 2.0 * chance(&open_game, 2_000, "d1h5"));
}

#[test]
fn a_club_player_mates_a_bare_king() {
    for fen in ["8/8/8/4k3/8/8/8/3QK3 w", "8/8/8/4k3/8/8/8/R3K3 w"] {
        let ending = |seed| played(at(fen), [1_700; 2], seed, 200).outcome().map(|it| it.ending);
        let mates = (0..10).filter(|&seed| ending(seed) == Some(Ending::Checkmate)).count();
        assert!(mates >= 8, "{fen}: {mates}");
    }
}

#[test]
fn a_much_higher_rating_wins() {
    for ratings in [[1_000, 1_700], [1_800, 2_500]] {
        let winner = |seed| played(after(""), ratings, seed, 300).outcome()?.winner;
        let wins = (0..10).filter(|&seed| winner(seed) == Some(Side::Second)).count();
        assert!(wins >= 8, "{ratings:?}: {wins}");
    }
}

#[test]
fn every_rating_keeps_to_the_moves_that_are_allowed() {
    let (game, signals) = (after("e2e4 e7e5 g1f3 d8h4"), Signals::default());
    let allowed = ["a2a3", "h1g1"].map(|text| game.current().parse_move(text).unwrap());
    for rating in RATINGS.step_by(200) {
        let mut request = Request::new(&game, Limits::nodes(500), &signals);
        request.only_moves = &allowed;
        assert!(allowed.contains(&rated(rating).choose(request, &mut |_| {}).unwrap().best));
    }
}

#[test]
fn the_strangest_positions_get_a_move() {
    for fen in [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
        "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w",
        "7k/8/8/8/8/8/8/K7 b - - 99 4000000",
    ] {
        let game = at(fen);
        assert!(game.current().legal_moves().contains(&choose(&mut rated(1_500), &game)));
    }
    let variant = Variant::default().with_rules(Rules::Standard, true);
    for number in [0, 333, 959] {
        let start = History::new(Position::start_chess960(&variant, number).unwrap());
        assert!(played(start, [1_500; 2], 0, 60).moves().len() > 4);
    }
}

#[test]
fn a_level_stands_in_for_other_armies_and_says_so() {
    let armies = Armies::parse("RRRR/BBBB", &PieceSet::default()).unwrap();
    let start = Position::start(&Variant::new(Rules::Standard, armies, false).unwrap());
    assert!(rated(1_200).notice(&start).unwrap().contains("Skill Level"));
    assert_eq!(played(History::new(start), [1_200; 2], 0, 4).moves().len(), 4);
    assert_eq!(rated(1_200).notice(&Position::default()), None);
}
