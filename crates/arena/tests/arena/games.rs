//! Pairs, openings, armies and results.

use std::collections::BTreeSet;

use torre_arena::{Chess, Discipline, Format, Hypothesis, Openings, Sweep};
use torre_chess::Rules;
use torre_game::{Ending, GameResult, Termination};

use crate::common::{plan, run};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1";
/// Legal, unless the knight is Red and so attacks the king from three squares away.
const QUIET_KNIGHT: &str = "4k3/pp6/8/4N3/8/8/PP6/4K3 w - -";

fn chess(rules: Rules, armies: &str) -> Chess {
    Chess::new(rules, armies, false, None).unwrap()
}

fn openings(chess: &Chess, text: &str) -> Openings {
    Openings::read(chess, "book", text.as_bytes(), false).unwrap()
}

#[test]
fn a_seed_fixes_every_game_at_any_concurrency() {
    let mut plan = plan(&["basic,depth=2", "random"], 12);
    let chess = chess(Rules::Standard, "random");
    let alone = run(&chess, &plan).unwrap().1;
    plan.concurrency = 5.try_into().unwrap();
    assert_eq!(run(&chess, &plan).unwrap().1, alone);
    plan.seed += 1;
    assert_ne!(run(&chess, &plan).unwrap().1[0].opening, alone[0].opening);
}

#[test]
fn a_pair_shares_its_opening_and_armies_and_swaps_its_players() {
    for (armies, is_chess960) in [("mirror", false), ("random", true)] {
        let chess = Chess::new(Rules::Standard, armies, is_chess960, None).unwrap();
        let games = run(&chess, &plan(&["random", "random"], 12)).unwrap().1;
        for [first, second] in games.as_chunks().0 {
            assert_eq!([first.players, second.players], [[0, 1], [1, 0]]);
            let [a, b] = [first, second].map(|game| (&game.setting, &game.start, &game.opening));
            assert_eq!(a, b);
            assert_eq!(chess.replay(first).unwrap().moves().len(), 6 + first.moves.len());
        }
        let drawn: BTreeSet<_> = games.iter().map(|game| &game.setting["armies"]).collect();
        let starts: BTreeSet<_> = games.iter().map(|game| &game.start).collect();
        assert!(drawn.len() > 3);
        assert_eq!(drawn.iter().all(|drawn| drawn[..4] == drawn[5..]), armies == "mirror");
        assert_eq!(starts.len() > 1, is_chess960);
    }
}

#[test]
fn an_opening_that_decides_the_game_favours_nobody() {
    let mut plan = plan(&["basic", "basic"], 6);
    plan.openings = openings(&Chess::default(), MATE_IN_ONE);
    let summary = run(&Chess::default(), &plan).unwrap().0;
    assert_eq!(summary.players[0].pentanomial, [0, 0, 1, 0, 0]);
    assert_eq!(
        (summary.first_side.wins, summary.estimate.to_string().starts_with("+0.0")),
        (6, true)
    );
    assert_eq!(summary.endings[&Termination::Rule(Ending::Checkmate)], 6);
    assert_eq!(summary.players[1].name, "basic #2");
}

#[test]
fn repeated_games_add_no_confidence_and_end_an_sprt_undecided() {
    let mut plan = plan(&["basic,Hash=1,depth=2", "basic,Hash=1,depth=1"], 2);
    plan.openings = openings(&Chess::default(), QUIET_KNIGHT);
    (plan.sprt, plan.max_plies) = (Some("0,100".parse().unwrap()), Some(2));
    let once = run(&Chess::default(), &plan).unwrap().0;
    plan.games = 100_000;
    let often = run(&Chess::default(), &plan).unwrap().0;
    assert_eq!((often.games, often.repeated, often.finished), (202, 200, true));
    assert_eq!((once.repeated, once.estimate), (0, often.estimate));
    let sprt = often.sprt.unwrap();
    assert_eq!((sprt.pairs, sprt.accepted, sprt.exhausted), (1, None, true));
    assert!(often.to_string().contains("Repeated games: 200 of 202"), "{often}");
}

#[test]
fn an_sprt_stops_a_sweep_and_the_table_gives_a_bound() {
    let mut plan = plan(&["basic,depth=3", "random"], 1_000);
    (plan.sprt, plan.max_plies) = (Some("0,200".parse().unwrap()), None);
    let summary = run(&Chess::default(), &plan).unwrap().0;
    assert!(summary.finished && summary.games < 40, "{summary}");
    assert_eq!(summary.sprt.unwrap().accepted, Some(Hypothesis::H1));
    assert_eq!(summary.estimate.sweep, Some(Sweep::Won));
    assert!(summary.to_string().contains("Elo > +"), "{summary}");
}

#[test]
fn adjudication_and_the_cap_end_games_early() {
    let ended_by = |position: &str, resign: Option<&str>, draw: Option<&str>| {
        let mut plan = plan(&["basic", "basic"], 1);
        plan.openings = openings(&Chess::default(), position);
        (plan.resign, plan.draw) =
            (resign.map(|rule| rule.parse().unwrap()), draw.map(|rule| rule.parse().unwrap()));
        plan.max_plies = Some(7);
        let game = run(&Chess::default(), &plan).unwrap().1.remove(0);
        (game.result, game.termination, game.moves.len())
    };
    let no_queen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -";
    let won = (GameResult::SecondWins, Termination::AdjudicatedWin, 4);
    assert_eq!(ended_by(no_queen, Some("400,2"), Some("50,1,0")), won);
    let drawn = (GameResult::Draw, Termination::AdjudicatedDraw, 6);
    assert_eq!(ended_by(no_queen, None, Some("5000,1,3")), drawn);
    assert_eq!(ended_by(no_queen, None, None), (GameResult::Draw, Termination::LengthCap, 7));
}

#[test]
fn a_gauntlet_leaves_the_others_unpaired() {
    let mut plan = plan(&["random", "random,name=b", "random,name=c"], 3);
    plan.format = Format::Gauntlet;
    let summary = run(&Chess::default(), &plan).unwrap().0;
    let met = |player: usize| summary.players[player].against.iter().map(|results| results.games());
    assert_eq!([0, 1].map(|player| met(player).collect::<Vec<_>>()), [[0, 3, 3], [3, 0, 0]]);
    assert!(summary.finished && summary.to_string().contains("Against"));
}

#[test]
fn every_line_is_played_before_any_is_repeated() {
    let lines = ["a2a3", "b2b3", "c2c3"]
        .map(|id| format!("{QUIET_KNIGHT} fmvn {}; id \"{id}\";", id.as_bytes()[0]));
    let mut plan = plan(&["random", "random"], 6);
    plan.openings =
        openings(&Chess::default(), &format!("\u{FEFF}# three\r\n\r\n{}", lines.join("\r\n")));
    let games = run(&Chess::default(), &plan).unwrap().1;
    assert_eq!(games.iter().map(|game| &game.start).collect::<BTreeSet<_>>().len(), 3);
    assert!(games.iter().all(|game| game.opening.is_empty()));
}

#[test]
fn a_bad_line_is_named_and_can_be_skipped() {
    let red = chess(Rules::Plain, "RRRR/RRRR");
    for (line, cause) in [
        (QUIET_KNIGHT, "with the armies RRRR/RRRR, Black is in check"),
        ("8/8/8 w", "the board has 3 ranks"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "the game is already over (checkmate)"),
    ] {
        let text = format!("{MATE_IN_ONE}\n\n{line}\n");
        let error = Openings::read(&red, "book", text.as_bytes(), false).unwrap_err().to_string();
        assert!(error.starts_with(&format!("book, line 3: {cause}")), "{error}");
        let kept = Openings::read(&red, "book", text.as_bytes(), true).unwrap();
        assert_eq!((kept.count(), kept.skipped().len()), (1, 1));
    }
    assert!(Openings::read(&red, "book", b"# nothing\n", true).is_err());
}

#[test]
fn drawn_armies_pass_over_the_lines_that_they_make_illegal() {
    let mirror = chess(Rules::Plain, "mirror");
    let mut plan = plan(&["random", "random"], 40);
    plan.openings = openings(&mirror, &format!("{QUIET_KNIGHT}\n{MATE_IN_ONE}"));
    let games = run(&mirror, &plan).unwrap().1;
    let red_knights = games.iter().filter(|game| &game.setting["armies"][1..2] == "R");
    let starts: BTreeSet<_> = red_knights.map(|game| game.start.as_str()).collect();
    assert_eq!(starts, BTreeSet::from(["6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]));
}
