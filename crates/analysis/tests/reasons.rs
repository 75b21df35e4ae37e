//! The words and motifs for given lines. No search is involved.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use torre_analysis::{Explanation, Motif, Reviewable};
use torre_chess::{Armies, PieceSet, Position, Rules, Variant};
use torre_game::{History, Line, Notation, Score};
use torre_messages::Language;

/// A line's score is a forced win if it ends in one, and otherwise `usual`.
fn line<G: Reviewable>(start: &G, moves: Vec<G::Move>, usual: i32) -> Line<G::Move> {
    let end = moves.iter().fold(start.clone(), |position, &mv| position.after(mv));
    let score = match end.outcome(&[]).and_then(|it| it.winner) {
        Some(winner) if winner == start.side_to_move() => Score::win_in_plies(moves.len() as i32),
        Some(_) => Score::loss_in_plies(moves.len() as i32),
        None => Score::Centi(usual),
    };
    Line::new(moves, score)
}

fn written<G: Reviewable>(start: &G, moves: &str, usual: i32) -> Line<G::Move> {
    let mut game = History::new(start.clone());
    moves.split(' ').for_each(|it| game.play(game.current().read_move(it, "PNBRQK").expect(it)));
    line(start, game.moves().to_vec(), usual)
}

fn explained<G: Reviewable>(variant: &G, position: &str, played: &str, best: &str) -> Explanation {
    let start = variant.read_position(position).unwrap().0;
    let (played, best) = (written(&start, played, -500), written(&start, best, 0));
    G::explain(&History::new(start), &played, &best)
}

/// Each case is a position, the played line, the best line, the sentence and a motif or `-`.
fn check<G: Reviewable>(variant: &G, cases: &str) {
    for case in cases.lines().map(str::trim).filter(|it| !it.is_empty()) {
        let [position, played, best, sentence, motif] = case.split(" | ").collect::<Vec<_>>()[..]
        else {
            panic!("{case}");
        };
        let Explanation { reason, allowed, missed, .. } =
            explained(variant, position, played, best);
        assert_eq!(reason.text(Language::ENGLISH), sentence, "{case}");
        let motifs: Vec<_> = allowed.iter().chain(&missed).map(|it| format!("{it:?}")).collect();
        assert!(
            motifs.iter().any(|it| it == motif) || (motif == "-" && motifs.is_empty()),
            "{case}: {motifs:?}"
        );
    }
}

#[test]
fn tactics_are_named_with_their_pieces_and_squares() {
    check(&Position::default(), include_str!("data/tactics.txt"));
}

#[test]
fn quiet_errors_are_told_by_what_changes() {
    check(&Position::default(), include_str!("data/quiet.txt"));
}

#[test]
fn towers_has_its_own_reasons() {
    check(&torre_towers::Position::default(), include_str!("data/towers.txt"));
}

fn essences(armies: &str, rules: Rules, is_chess960: bool) -> Position {
    let armies = Armies::parse(armies, &PieceSet::default()).unwrap();
    Position::start(&Variant::new(rules, armies, is_chess960).unwrap())
}

#[test]
fn tactics_follow_the_attacks_of_an_essence() {
    // A Red rook also leaps forward as a knight does, and a Classic one forks nothing here.
    let case = |armies| {
        let start = essences(armies, Rules::Standard, false);
        explained(&start, "4k3/7p/n7/8/8/8/8/1K1R4 b", "h5 Rd6 Ke7 Rxa6", "Nc5")
    };
    assert_eq!(case("CCCC/CCCC").allowed, []);
    let fork = case("CCCR/CCCC");
    assert_eq!(
        fork.reason.text(Language::ENGLISH),
        "allows Rd6+, forking the king and the knight on a6"
    );
    assert_eq!(fork.allowed, [Motif::Fork]);
}

#[test]
fn any_two_lines_of_any_game_have_a_reason_in_every_language() {
    fn play_out<G: Reviewable>(start: &G, random: &mut Xoshiro256PlusPlus) {
        let mut wander = |position: &G, plies| {
            let mut game = History::new(position.clone());
            while game.outcome().is_none() && game.moves().len() < plies {
                game.play(*game.current().legal_moves().choose(random).unwrap());
            }
            game.moves().to_vec()
        };
        let mut game = History::new(start.clone());
        while game.outcome().is_none() && game.moves().len() < 120 {
            let (position, ply) = (game.current().clone(), game.moves().len());
            let [played, best] = [(ply % 7, -300), (ply % 9, 0)]
                .map(|(plies, score)| line(&position, wander(&position, plies + 1), score));
            let reason = G::explain(&game, &played, &best).reason;
            assert!(Language::all().all(|it| !reason.text(it).contains(['{', '}'])));
            game.play(played.moves[0]);
        }
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for seed in 0..8 {
        for (armies, is_chess960) in
            [("CCCC/CCCC", true), ("RRRR/BBBB", false), ("BRCB/CBRR", true)]
        {
            play_out(&essences(armies, Rules::Standard, is_chess960).fresh(seed), &mut random);
        }
        play_out(&torre_towers::Position::default(), &mut random);
    }
}

#[test]
fn a_gain_at_the_end_of_a_quiet_line_needs_the_score_to_show_it_and_yields_to_a_loss_at_once() {
    let fen = "r3r1k1/pp1q1ppp/5b1Q/2p1n3/3p3P/1B1P1P2/PPP1NP2/2K1R1R1 b";
    let start = Position::default().read_position(fen).unwrap().0;
    let reason = |played, score| {
        let best = written(&start, "Ng6 Qd2 Nxh4 Qf4 Qc6 Rg3 b5 Rxg7+ Kxg7", score);
        Position::explain(&History::new(start.clone()), &written(&start, played, -300), &best)
            .reason
            .text(Language::ENGLISH)
    };
    assert_eq!(reason("Kh8 Qf4", 550), "misses Ng6, winning a rook");
    assert!(!reason("Kh8 Qf4", 200).contains("winning"));
    assert!(reason("Nxf3 Qxf6 Nxg1 Rxg1 g6", 550).starts_with("allows Qxf6"));
}
