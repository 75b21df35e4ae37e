//! A review written into the game's PGN.

use std::ops::RangeInclusive;

use torre_chess::{PgnGame, PgnMove, Position};
use torre_game::Score;

use crate::summary::SHOWN_PLIES;
use crate::{Judgement, Language, Review, ReviewedMove};

/// The glyphs that judge a move, of which it may have one.
const MOVE_GLYPHS: RangeInclusive<u8> = 1..=6;
const EVAL_COMMAND: &str = "[%eval";

impl Review<Position> {
    /// Adds scores, marks, reasons and better lines to the `game` that was reviewed. All that it
    /// holds is kept, and nothing that it already says is added again.
    pub fn annotate(&self, game: &mut PgnGame, language: Language) {
        for (played, reviewed) in game.main_line.moves.iter_mut().zip(&self.moves) {
            add_score(played, reviewed);
            add_verdict(played, reviewed, language);
        }
    }
}

/// The `%eval` command is White's score in the position after the move.
fn add_score(played: &mut PgnMove, reviewed: &ReviewedMove<Position>) {
    let score = match reviewed.played.as_ref().map(|line| line.score) {
        None | Some(Score::Mate(1)) => return,
        Some(Score::Mate(moves @ 2..)) => Score::Mate(moves - 1),
        Some(other) => other,
    };
    if !played.comments.iter().any(|comment| comment.contains(EVAL_COMMAND)) {
        let score = reviewed.for_first_side(score).to_string();
        played.comments.push(format!("{EVAL_COMMAND} {}]", score.trim_start_matches('+')));
    }
}

fn add_verdict(played: &mut PgnMove, reviewed: &ReviewedMove<Position>, language: Language) {
    let glyph = reviewed.judgement.and_then(Judgement::glyph);
    let (Some(verdict), Some((_, nag))) = (reviewed.verdict(language), glyph) else { return };
    if !played.nags.iter().any(|nag| MOVE_GLYPHS.contains(nag)) {
        played.nags.insert(0, nag);
    }
    if !played.comments.iter().any(|comment| comment.split_whitespace().eq(verdict.split(' '))) {
        played.comments.push(verdict);
    }
    let better = reviewed.best.moves.iter().copied().take(SHOWN_PLIES).collect();
    if !played.variations.contains(&better) {
        played.variations.push(better);
    }
}
