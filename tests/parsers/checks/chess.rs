//! Chess as text. What is accepted can be played, and reads back as it is written.

use std::cell::RefCell;
use std::sync::LazyLock;

use torre_chess::{
    Armies, Color, Epd, Letters, Move, PgnReader, PieceSet, Position, Role, Rules, Variant,
    write_pgn,
};
use torre_engine::Engine;
use torre_game::text::decode;
use torre_game::{Game, History, Limits, Player, Record, Request, Signals, Variation};

use super::{accepted, small_engine};

const LETTERS: [Letters; 2] = [Letters::English, Letters::Portuguese];

static VARIANTS: LazyLock<[Variant; 3]> = LazyLock::new(|| {
    let armies = |text| Armies::parse(text, &PieceSet::default()).unwrap();
    [
        Variant::default(),
        Variant::new(Rules::Standard, armies("CRBR/BBRC"), true).unwrap(),
        Variant::new(Rules::Plain, armies("BBBB/RRRR"), false).unwrap(),
    ]
});

/// A line of FEN or EPD.
pub fn fen(input: &[u8]) -> bool {
    let text = decode(input);
    let read = |variant| accepted(Position::from_fen(&text, variant));
    let positions: Vec<_> = VARIANTS.iter().filter_map(read).collect();
    for position in &positions {
        reads_back(position);
        position.legal_moves().into_iter().for_each(|mv| reads_back(&position.after(mv)));
    }
    // One search costs more than all the rest, so the input's length picks one variant for it.
    let searched = input.len().checked_rem(positions.len());
    searched.map(|index| can_be_searched(&positions[index])).is_some()
}

/// Moves from the start position, or from a FEN on the first line.
pub fn san(input: &[u8]) -> bool {
    let text = decode(input);
    let (first_line, rest) = text.split_once('\n').unwrap_or_default();
    let is_game = |variant: &&Variant| {
        let (mut position, moves) = Position::from_fen(first_line, variant)
            .map_or_else(|_| (Position::start(variant), &*text), |position| (position, rest));
        let all_are_moves = moves.split_whitespace().all(|word| {
            let readings = LETTERS.map(|letters| accepted(position.parse_san(word, letters)));
            let readings = readings.into_iter().chain([accepted(position.parse_move(word))]);
            let (readings, legal) =
                (readings.flatten().collect::<Vec<_>>(), position.legal_moves());
            assert!(readings.iter().all(|mv| legal.contains(mv)), "{word} in {position:?}");
            readings.first().map(|&mv| position.play(mv)).is_some()
        });
        moves_read_back(&position);
        all_are_moves
    };
    VARIANTS.iter().filter(is_game).count() > 0
}

/// A PGN file.
pub fn pgn(input: &[u8]) -> bool {
    let games: Vec<_> = PgnReader::new(input).map(accepted).collect();
    for game in games.iter().flatten() {
        let text = write_pgn(game);
        let again: Result<Vec<Record<Position>>, _> = PgnReader::new(text.as_bytes()).collect();
        let Ok([again]) = again.as_deref() else { panic!("{text} reads as {again:?}") };
        assert_eq!((&again.start, again.result), (&game.start, game.result), "{text}");
        assert!(is_same_tree(&again.main_line, &game.main_line), "{text}");
        assert_eq!(write_pgn(again), text);
    }
    games.iter().all(Option::is_some)
}

/// Writing changes the white space and the braces in a comment, and nothing else.
fn is_same_tree(one: &Variation<Move>, other: &Variation<Move>) -> bool {
    let words = |comments: &[String]| {
        let is_kept = |c: &char| !c.is_whitespace() && !c.is_control() && !"{}()".contains(*c);
        comments.concat().chars().filter(is_kept).collect::<String>()
    };
    words(&one.comments) == words(&other.comments)
        && one.moves.len() == other.moves.len()
        && one.moves.iter().zip(&other.moves).all(|(one, other)| {
            (one.mv, &one.nags, words(&one.comments), one.variations.len())
                == (other.mv, &other.nags, words(&other.comments), other.variations.len())
                && one.variations.iter().zip(&other.variations).all(|(a, b)| is_same_tree(a, b))
        })
}

/// A piece file. Its first essence plays a game against its last.
pub fn pieces(input: &[u8]) -> bool {
    const PLIES: usize = 24;
    let Some(set) = accepted(PieceSet::parse(&decode(input))) else { return false };
    let added: Vec<_> = set.essences().iter().filter(|it| it.built_in_index().is_none()).collect();
    let mut armies = Armies::default();
    for (color, essence) in Color::ALL.into_iter().zip([added[0], added[added.len() - 1]]) {
        for role in Role::ALL.into_iter().filter(|&role| essence.has(role)) {
            armies.set(color, role, essence).unwrap();
        }
    }
    assert_eq!(Armies::parse(&armies.to_string(), &set).as_ref(), Ok(&armies));
    let Some(variant) = accepted(Variant::new(Rules::Standard, armies, false)) else { return true };
    let mut position = Position::start(&variant);
    for ply in 0..PLIES {
        let moves = position.legal_moves();
        let Some(index) = (ply * input.len()).checked_rem(moves.len()) else { break };
        position.play(moves[index]);
        reads_back(&position);
    }
    moves_read_back(&position);
    can_be_searched(&position);
    true
}

fn reads_back(position: &Position) {
    let again = Epd::parse(&position.to_string(), position.variant());
    assert_eq!(again.map(|epd| (epd.position, epd.warnings)), Ok((position.clone(), Vec::new())));
}

fn moves_read_back(position: &Position) {
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv), "{position:?}");
        for letters in LETTERS {
            let text = position.san(mv, letters);
            assert_eq!(position.parse_san(&text, letters), Ok(mv), "{position:?}");
        }
    }
}

fn can_be_searched(position: &Position) {
    thread_local! {
        static ENGINE: RefCell<Engine<Position>> = Engine::new(small_engine()).unwrap().into();
    }
    let (history, signals) = (History::new(position.clone()), Signals::default());
    let choice = ENGINE.with_borrow_mut(|engine| {
        engine.new_game(0)?;
        engine.choose(Request::new(&history, Limits::nodes(100), &signals), &mut |_| {})
    });
    match choice {
        Ok(choice) => assert!(position.legal_moves().contains(&choice.best), "{position:?}"),
        Err(error) => assert!(!position.has_moves(), "{error} in {position:?}"),
    }
}
