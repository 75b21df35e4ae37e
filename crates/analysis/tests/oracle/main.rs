//! Review's sentences, checked on another library's board from what `torre review --json` prints.

mod claims;
mod walk;

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _};
use torre_analysis::Reviewer;
use torre_chess::Position;
use torre_engine::{Engine, Options};
use torre_game::{Game, History, Limits, Player, Record, Request, Signals};
use torre_messages::Language;

use self::claims::Case;
use self::walk::Walk;

/// Careless games enough for a thousand sentences, with room to spare.
const GAMES: usize = 95;

#[derive(Deserialize)]
struct Reviewed {
    tags: HashMap<String, String>,
    moves: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    line: Vec<String>,
    best_line: Vec<String>,
    reason: Option<String>,
}

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

/// Fails on any sentence that is not proved, and returns how many there are.
fn check(games: impl Iterator<Item = Reviewed>) -> usize {
    let (mut count, mut unproved) = (0, Vec::new());
    for game in games {
        let mut now = game.tags.get("FEN").map_or_else(Chess::default, |fen| position(fen));
        let (mut last_capture, mut seen) = (None, Vec::new());
        for Entry { line, best_line, reason } in game.moves {
            let [played, best] = [line, best_line].map(|sans| Walk::new(&now, sans));
            let case = Case { us: now.turn(), earlier: seen.clone(), last_capture, played, best };
            seen.push(now.clone());
            if let Some(reason) = reason {
                count += 1;
                if !case.proves(&reason) {
                    let fen = Fen::from_position(&now, EnPassantMode::Legal);
                    let [played, best] = [&case.played, &case.best].map(|it| it.sans.join(" "));
                    unproved.push(format!("{fen}: {reason}: {played}; better {best}"));
                }
            }
            last_capture =
                Some(case.played.moves[0]).filter(|it| it.is_capture()).map(shakmaty::Move::to);
            now = case.played.at(1).clone();
        }
    }
    assert!(unproved.is_empty(), "{} of {count}:\n{}", unproved.len(), unproved.join("\n"));
    count
}

/// A game between players who see a little, and now and then nothing.
fn careless_game(
    engine: &mut Engine<Position>,
    random: &mut Xoshiro256PlusPlus,
) -> Record<Position> {
    let (mut game, signals) = (History::new(Position::default()), Signals::default());
    while game.outcome().is_none() && game.moves().len() < 80 {
        let mv = if random.random_bool(0.3) {
            *game.current().legal_moves().choose(random).unwrap()
        } else {
            engine
                .choose(Request::new(&game, Limits::depth(1), &signals), &mut |_| {})
                .unwrap()
                .best
        };
        game.play(mv);
    }
    Record::from(&game)
}

#[test]
fn a_thousand_sentences_are_proved_by_their_lines() {
    let mut options = Options::default();
    options.set("AI", "Basic").and_then(|()| options.set("Hash", "1")).unwrap();
    let (mut engine, mut random) =
        (Engine::new(options.clone()).unwrap(), SeedableRng::seed_from_u64(1));
    let reviewer = Reviewer::new(options, Limits::nodes(500), None).unwrap();
    let games: Vec<_> = (0..GAMES).map(|_| careless_game(&mut engine, &mut random)).collect();
    let reviews = reviewer.review_all(&games, &Signals::default(), &|| {}).unwrap();
    let documents = reviews.iter().map(|it| serde_json::to_value(it.document(Language::ENGLISH)));
    let count = check(documents.map(|it| serde_json::from_value(it.unwrap()).unwrap()));
    assert!(count >= 1000, "only {count} sentences");
}

#[test]
#[ignore = "needs TORRE_TEST_REVIEWS, a file from `torre review --json --lang en`"]
fn the_sentences_about_real_games_are_proved_by_their_lines() {
    let text = std::fs::read_to_string(std::env::var("TORRE_TEST_REVIEWS").unwrap()).unwrap();
    let count = check(text.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert!(count > 0);
    println!("{count} sentences");
}

#[test]
fn the_oracle_tells_false_sentences_from_true_ones() {
    let fork = ("r3k3/pp4pp/8/3N4/8/8/PP4PP/4K3 b - -", "h6 Nc7+ Kd7 Nxa8 Kc8", "Kd7 Ke2");
    let knight = (
        "2r3k1/pp1q2pp/2npb1n1/3Npr2/8/1B2QN2/PPP2PPP/3R1RK1 w - -",
        "Nh4 Nxh4 Qe4",
        "Ng5 Rxg5 Qxg5",
    );
    let same = (
        "r1bq1rk1/2p2p2/p1np3p/1pbnp1p1/4P3/1B1P1NB1/PPP2PPP/R2QK2R w - -",
        "exd5 Na5",
        "Bxd5 Qe8",
    );
    for ((fen, played, best), sentence, is_true) in [
        (fork, "allows Nc7+, forking the king and the rook on a8", true),
        (fork, "allows Nc7+, forking the king and the pawn on b7", false),
        (fork, "allows Nc7+, skewering the king and the rook on a8", false),
        (fork, "loses a rook after Nc7+", true),
        (fork, "loses a rook for a knight after Nc7+", false),
        (fork, "loses a rook after Nf6+", false),
        (fork, "allows mate in 2", false),
        (fork, "accepts an isolated pawn on the h-file", false),
        (fork, "is a poor move", false),
        (knight, "hangs the knight on h4", true),
        (knight, "loses the queen after Nxh4", false),
        (same, "takes on d5 with the pawn instead of the bishop", true),
        (same, "misses Bxd5, winning a knight", false),
    ] {
        let start = position(fen);
        let [played, best] =
            [played, best].map(|it| Walk::new(&start, it.split(' ').map(String::from).collect()));
        assert_eq!(
            Case { us: start.turn(), earlier: Vec::new(), last_capture: None, played, best }
                .proves(sentence),
            is_true,
            "{sentence}"
        );
    }
}
