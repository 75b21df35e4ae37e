//! What went wrong with a move when its refutation wins nothing that can be named.

use torre_game::Line;
use torre_messages::{Argument, Message, message};

use crate::Reviewable;

/// The share of the point from which a side is better, and from which it is winning.
const BETTER: f64 = 0.6;
const WINNING: f64 = 0.8;

/// How the game changes when `played` takes the place of `best`, and which reply shows it.
pub(crate) fn decline<G: Reviewable>(
    position: &G,
    played: &Line<G::Move>,
    best: &Line<G::Move>,
) -> Message {
    let [before, after] = [best, played].map(|line| position.chances(line.score));
    let falls_below = |share: f64| before >= share && after < share;
    let fault = if falls_below(1.0 - WINNING) {
        message!(gives_winning_position)
    } else if falls_below(1.0 - BETTER) {
        message!(hands_advantage)
    } else if falls_below(BETTER) {
        message!(lets_advantage_slip)
    } else if after >= BETTER {
        message!(gives_up_some_advantage)
    } else if before < 1.0 - BETTER {
        message!(worsens)
    } else {
        message!(eases_game)
    };
    match reply(position, played) {
        Some(reply) => message!(after_reply, fault, reply),
        None => fault,
    }
}

/// The opponent's answer in `played`.
fn reply<G: Reviewable>(position: &G, played: &Line<G::Move>) -> Option<Argument> {
    let [mv, reply, ..] = played.moves[..] else { return None };
    Some(position.after(mv).move_in_words(reply))
}

#[cfg(test)]
mod tests {
    use torre_chess::Position;
    use torre_game::{Game, Score};

    use super::*;

    #[test]
    fn the_words_follow_what_is_left_of_the_game() {
        let start = Position::default();
        let first = start.parse_move("a2a3").unwrap();
        let moves = vec![first, start.after(first).parse_move("g8f6").unwrap()];
        for (before, after, english, portuguese) in [
            (900, 200, "gives up part of", "abre mão"),
            (200, 0, "lets the advantage slip", "deixa a vantagem"),
            (30, -30, "gives the opponent an easier", "facilita"),
            (200, -200, "hands the opponent", "entrega"),
            (-150, -250, "makes a difficult", "piora"),
            (0, -900, "gives the opponent a winning", "dá ao"),
        ] {
            let [best, played] =
                [before, after].map(|it| Line::new(moves.clone(), Score::Centi(it)));
            let [en, pt] = ["en", "pt"]
                .map(|code| decline(&start, &played, &best).text(code.parse().unwrap()));
            assert!(en.starts_with(english) && en.ends_with(" after Nf6"));
            assert!(pt.starts_with(portuguese) && pt.ends_with(" Cf6"));
        }
    }
}
