//! The bitboard rules against reference counts and against a plain generator.

use proptest::prelude::*;
use torre_game::{Ending, Game, Outcome, Side};
use torre_towers::{Cell, Cells, IllegalTurn, Position, Professor, Setup, Turn};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

fn perft(position: &Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.count_turns().into();
    }
    position.legal_moves().into_iter().map(|turn| perft(&position.after(turn), depth - 1)).sum()
}

/// The rules as they are written, with no bit sets.
fn plain_turns(setup: &Setup) -> Vec<Turn> {
    let cells = || (0..Cell::COUNT).filter_map(Cell::from_index);
    let level = |cell: Cell| setup.levels[cell.index()];
    let is_free = |cell| level(cell) < 4 && !setup.professors.contains(&Some(cell));
    let touch = |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.col().abs_diff(b.col())) == 1;
    if setup.professors.contains(&None) {
        return cells().filter(|&cell| is_free(cell)).map(Turn::Place).collect();
    }
    let mut turns = Vec::new();
    if setup.professors.iter().flatten().any(|&cell| level(cell) == 3) {
        return turns;
    }
    for professor in Professor::of(setup.to_move) {
        let from = setup.professors[professor.index()].unwrap();
        for to in cells().filter(|&to| touch(from, to) && is_free(to)) {
            if level(to) > level(from) + 1 {
                continue;
            }
            if level(to) == 3 {
                turns.push(Turn::Climb { from, to });
                continue;
            }
            let builds = cells().filter(|&at| touch(to, at) && (at == from || is_free(at)));
            turns.extend(builds.map(|build| Turn::Step { from, to, build }));
        }
    }
    turns
}

fn plain_play(mut setup: Setup, turn: Turn) -> Setup {
    let team = Professor::of(setup.to_move).map(Professor::index);
    let mover = team.into_iter().find(|&index| setup.professors[index] == turn.from()).unwrap();
    setup.professors[mover] = Some(turn.to());
    if let Some(build) = turn.build() {
        setup.levels[build.index()] += 1;
    }
    Setup { to_move: !setup.to_move, ..setup }
}

/// Every position of a random game, the last included.
fn games() -> impl Strategy<Value = Vec<Position>> {
    prop::collection::vec(any::<u32>(), 110).prop_map(|draws| {
        let mut game = vec![Position::default()];
        for draw in draws {
            let last = game[game.len() - 1];
            game.extend(last.nth_turn(draw % last.count_turns().max(1)).map(|t| last.after(t)));
        }
        game
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn turns_and_their_results_match_the_plain_rules(game in games()) {
        for position in game {
            let turns = plain_turns(&position.setup());
            prop_assert_eq!(&position.legal_moves(), &turns);
            prop_assert_eq!(position.count_turns() as usize, turns.len());
            prop_assert_eq!(position.outcome(&[]).is_some(), turns.is_empty());
            prop_assert_eq!(position.nth_turn(turns.len() as u32), None);
            let climb = turns.iter().find(|turn| matches!(turn, Turn::Climb { .. }));
            prop_assert_eq!(position.winning_climb(), climb.copied());
            for (index, &turn) in turns.iter().enumerate() {
                prop_assert_eq!(position.nth_turn(index as u32), Some(turn));
                prop_assert_eq!(position.after(turn).setup(), plain_play(position.setup(), turn));
            }
        }
    }

    #[test]
    fn check_accepts_the_legal_turns_and_no_others(game in games(), pick: prop::sample::Index) {
        let position = *pick.get(&game);
        let mut accepted = std::collections::HashSet::new();
        for from in Cells::ALL {
            accepted.extend(position.check(Turn::Place(from)));
            for to in Cells::ALL {
                accepted.extend(position.check(Turn::Climb { from, to }));
                let steps = Cells::ALL.into_iter().map(|build| Turn::Step { from, to, build });
                accepted.extend(steps.flat_map(|turn| position.check(turn)));
            }
        }
        prop_assert_eq!(accepted, position.legal_moves().into_iter().collect());
    }

    #[test]
    fn notation_reads_what_it_writes(game in games()) {
        for position in game {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
            if let Some(turn) = position.nth_turn(position.count_turns() / 2) {
                prop_assert_eq!(turn.to_string().parse(), Ok(turn));
            }
        }
    }

    #[test]
    fn symmetric_boards_have_as_many_turns(game in games(), symmetry in 1..Cell::SYMMETRIES) {
        prop_assert_ne!(cell("b5").transformed(symmetry), cell("b5"));
        for position in game {
            let turned = position.board().transformed(symmetry);
            prop_assert_eq!(turned.count_turns(), position.count_turns());
        }
    }
}

#[test]
fn perft_matches_the_reference_counts() {
    for row in include_str!("data/perft.tsv").lines().skip(1) {
        let [text, depth, nodes] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert_eq!(perft(&position(text), depth.parse().unwrap()).to_string(), nodes, "{row}");
    }
}

#[test]
fn a_climb_wins_and_a_stuck_team_loses() {
    let climbed = position("23000/00000/00000/00000/00000 a5,c2 b3,c4 1")
        .after(Turn::Climb { from: cell("a5"), to: cell("b5") });
    assert_eq!(climbed.outcome(&[]), Some(Outcome::win(Side::First, Ending::Climb)));
    let stuck = position("00200/24300/00000/00000/00000 a5,b5 b3,c3 1");
    assert_eq!(stuck.outcome(&[]), Some(Outcome::win(Side::Second, Ending::Stuck)));
}

#[test]
fn team_1_moves_first_whatever_the_order_of_placing() {
    let mut position = position("00000/00000/00000/00000/00000 -,- a1,b1 1");
    for text in ["c3", "c2"] {
        position.play(position.check(text.parse().unwrap()).unwrap());
    }
    assert_eq!(position.to_string(), "00000/00000/00000/00000/00000 c3,c2 a1,b1 1");
}

#[test]
fn an_illegal_turn_names_the_rule_that_it_breaks() {
    let position = position("00000/04020/00000/00000/00000 c3,c2 b3,c4 1");
    for (text, reason) in [
        ("a1", IllegalTurn::MustMove),
        ("b3a3a2", IllegalTurn::NoProfessor(cell("b3"))),
        ("c3e3e2", IllegalTurn::NotAdjacent { from: cell("c3"), to: cell("e3") }),
        ("c3c4c5", IllegalTurn::Occupied(cell("c4"))),
        ("c3b4a4", IllegalTurn::Dome(cell("b4"))),
        ("c3d4e5", IllegalTurn::TooHigh { from: cell("c3"), to: cell("d4") }),
        ("C3 D3", IllegalTurn::MustBuild),
        ("c3d3c2", IllegalTurn::Occupied(cell("c2"))),
    ] {
        assert_eq!(position.check(text.parse().unwrap()), Err(reason), "{text}");
    }
}

#[test]
fn a_position_reads_as_people_type_it() {
    let typed = position(" 00000/00000/00000/00000/00000\tC3, C2  b3 ,c4 1\n");
    assert_eq!(typed.to_string(), "00000/00000/00000/00000/00000 c3,c2 b3,c4 1");
}

#[test]
fn a_bad_position_names_its_fault() {
    for (text, cause) in [
        ("", "is not levels, two teams"),
        ("0000/000000/00000/00000/00000 c3,c2 b3,c4 1", "five rows of five"),
        ("00000/00000/00000/00000 c3,c2 b3,c4 1", "five rows of five"),
        ("50000/00000/00000/00000/00000 c3,c2 b3,c4 1", "a5 has level 5"),
        ("00000/00000/00000/00000/00000 c3 b3,c4 1", "is not two cells"),
        ("00000/00000/00000/00000/00000 c3,é b3,c4 1", "'é' is not a cell"),
        ("00000/00000/00000/00000/00000 c3,c0 b3,c4 1", "'c0' is not a cell"),
        ("00000/00000/00000/00000/00000 c3,c2 b3,c3 1", "two professors stand on c3"),
        ("00000/00000/00000/00000/00000 c3,c2 b3,c4 w", "1 or 2, not 'w'"),
        ("40000/00000/00000/00000/00000 a5,c2 b3,c4 1", "CLARO stands on level 4"),
        ("30000/00000/00000/00000/00000 a5,c2 b3,c4 1", "had already ended"),
        ("10000/00000/00000/00000/00000 c3,- b3,c4 1", "REY is not on the board"),
        ("00000/00000/00000/00000/00000 c3,c2 b3,- 1", "team 1 is to move, but BEATRIZ"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
