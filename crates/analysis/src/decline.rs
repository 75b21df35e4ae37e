//! What went wrong with a move when its refutation wins nothing that can be named.

use torre_game::Line;

use crate::language::phrase;
use crate::{Language, Phrase, Reviewable};

/// The share of the point from which a side is better, and from which it is winning.
const BETTER: f64 = 0.6;
const WINNING: f64 = 0.85;

/// How the game changes when `played` takes the place of `best`, and which reply shows it.
pub(crate) fn decline<G: Reviewable>(
    position: &G,
    played: &Line<G::Move>,
    best: &Line<G::Move>,
) -> Phrase {
    let [before, after] = [best, played].map(|line| position.chances(line.score));
    let falls_below = |share: f64| before >= share && after < share;
    let mut words = if falls_below(1.0 - WINNING) {
        phrase!("gives the opponent a winning position", "dá ao adversário uma posição ganha")
    } else if falls_below(1.0 - BETTER) {
        phrase!("hands the opponent the advantage", "entrega a vantagem ao adversário")
    } else if falls_below(BETTER) {
        phrase!("lets the advantage slip", "deixa a vantagem escapar")
    } else if after >= BETTER {
        phrase!("gives up part of the advantage", "abre mão de parte da vantagem")
    } else if before < 1.0 - BETTER {
        phrase!("makes a difficult position worse", "piora uma posição já difícil")
    } else {
        phrase!("gives the opponent an easier game", "facilita o jogo do adversário")
    };
    if let Some([answer, resposta]) = reply(position, played) {
        words.english.extend([" after ", &answer]);
        words.portuguese.extend([" depois de ", &resposta]);
    }
    words
}

/// The opponent's answer in `played`, as it is written in English and in Portuguese.
pub(crate) fn reply<G: Reviewable>(position: &G, played: &Line<G::Move>) -> Option<[String; 2]> {
    let [mv, reply, ..] = played.moves[..] else { return None };
    let position = position.after(mv);
    Some([Language::English, Language::Portuguese].map(|it| position.notation(reply, it)))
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
            (900, 150, "gives up part of", "abre mão"),
            (150, 0, "lets the advantage slip", "deixa a vantagem"),
            (30, -30, "gives the opponent an easier", "facilita"),
            (150, -150, "hands the opponent", "entrega"),
            (-80, -150, "makes a difficult", "piora"),
            (0, -900, "gives the opponent a winning", "dá ao"),
        ] {
            let [best, played] =
                [before, after].map(|it| Line::new(moves.clone(), Score::Centi(it)));
            let words = decline(&start, &played, &best);
            assert!(words.english.starts_with(english) && words.english.ends_with(" after Nf6"));
            assert!(words.portuguese.starts_with(portuguese) && words.portuguese.ends_with(" Cf6"));
        }
    }
}
