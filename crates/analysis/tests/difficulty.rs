//! How hard a missed move was to find.

use torre_analysis::{Review, Reviewer};
use torre_chess::{PgnReader, Position};
use torre_engine::{Ai, Options, Setting};
use torre_game::{Limits, Signals};
use torre_messages::Language;

fn review(pgn: &str) -> Review<Position> {
    let game = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
    // Even then, the best moves must come from the search.
    let options = Options::default().with([Setting::Ai(Ai::Rated), Setting::Hash(1)]).unwrap();
    let reviewer = Reviewer::new(options, Limits::nodes(240_000), Some(1)).unwrap();
    reviewer.review(&game, &Signals::default(), &|| {}).unwrap()
}

#[test]
fn a_free_queen_is_easy_to_find_and_a_sacrifice_is_not() {
    let free_queen = review("[WhiteElo \"1300\"] 1. e4 e5 2. Nf3 Qh4 3. a3 *");
    let summary = free_queen.summary(Language::ENGLISH);
    assert!(summary.contains("Easy to find: about") && summary.contains("rated 1300"), "{summary}");
    assert!(free_queen.summary("pt".parse().unwrap()).contains("Fácil de achar"));

    let sacrifice = review("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 h6 5. a3 *");
    assert_eq!(format!("{:?}", sacrifice.moves[8].best.moves[0]), "f3e5");
    assert!(sacrifice.difficulty(8).unwrap().chance < 0.4);
}

#[test]
fn the_rating_is_the_movers_or_else_the_opponents() {
    let ratings = |tags: &str| {
        let review = review(&format!("{tags} 1. e4 e5 *"));
        [0, 1, 2].map(|ply| review.difficulty(ply).map(|it| it.rating))
    };
    assert_eq!(
        ratings("[WhiteElo \"1200\"] [BlackElo \"2700\"]"),
        [Some(1_200), Some(2_200), None]
    );
    assert_eq!(ratings("[WhiteElo \"?\"] [BlackElo \"1800\"]"), [Some(1_800), Some(1_800), None]);
    assert_eq!(ratings(""), [Some(1_500), Some(1_500), None]);
}
