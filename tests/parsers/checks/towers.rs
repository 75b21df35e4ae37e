//! Towers as text and as JSON. What is accepted is legal, and reads back as it is written.

use torre_game::Game;
use torre_game::text::decode;
use torre_towers::wire::{GameId, MoveRequest, Reply};
use torre_towers::{Position, Turn};

use super::accepted;

/// A position on the first line, and then a turn on each.
pub fn towers(input: &[u8]) -> bool {
    let text = decode(input);
    let mut lines = text.lines();
    let Some(mut position) = accepted(lines.next().unwrap_or_default().parse::<Position>()) else {
        return false;
    };
    let all_are_turns = lines.all(|line| {
        let Some(turn) = accepted(line.parse::<Turn>()) else { return false };
        let checked = accepted(position.check(turn));
        assert!(checked.is_some() || !position.legal_moves().contains(&turn), "{turn} {position}");
        checked.map(|turn| play(&mut position, turn)).is_some()
    });
    reads_back(&position);
    all_are_turns
}

/// An organiser's request, and perhaps a bot's reply after it.
pub fn request(input: &[u8]) -> bool {
    let mut values = serde_json::Deserializer::from_slice(input).into_iter::<MoveRequest>();
    let Some(Ok(request)) = values.next() else { return false };
    let Some(mut position) = accepted(request.position()) else { return false };
    let again = MoveRequest::new(&position, GameId::Number(1.0), 1).position();
    assert_eq!(again.as_ref(), Ok(&position));
    assert!(!position.legal_moves().is_empty(), "{position}");
    reads_back(&position);
    if let Ok(reply) = serde_json::from_slice::<Reply>(&input[values.byte_offset()..])
        && let Some(turn) = accepted(reply.turn(&position))
    {
        play(&mut position, turn);
    }
    true
}

fn play(position: &mut Position, turn: Turn) {
    assert!(position.legal_moves().contains(&turn), "{turn} in {position}");
    position.play(turn);
}

fn reads_back(position: &Position) {
    assert_eq!(position.to_string().parse().as_ref(), Ok(position));
    for turn in position.legal_moves() {
        assert_eq!(position.check(turn.to_string().parse().unwrap()), Ok(turn), "{position}");
        assert_eq!(Reply::new(position, turn).turn(position), Ok(turn), "{position}");
    }
}
