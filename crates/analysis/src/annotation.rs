//! A review written into the game's record.

use std::ops::RangeInclusive;

use torre_game::{Game, Ply, Record, Score};
use torre_messages::Language;

use crate::{Judgement, Review, Reviewable, ReviewedMove};

/// The glyphs that judge a move, of which it may have one.
const MOVE_GLYPHS: RangeInclusive<u8> = 1..=6;
const ANNOTATOR_TAG: &str = "Annotator";
const ANNOTATOR: &str = "Torre";

impl<G: Reviewable> Review<G> {
    /// Adds the opening, scores, marks, reasons and lines to the `game` that was reviewed. All that it
    /// holds is kept, and nothing that it already says is added again.
    pub fn annotate(&self, game: &mut Record<G>, language: Language) {
        for (played, reviewed) in game.main_line.moves.iter_mut().zip(&self.moves) {
            add_score(played, reviewed);
            add_verdict(played, reviewed, language);
        }
        if let Some(opening) = self.opening {
            for (name, value) in [("ECO", opening.eco), ("Opening", opening.name)] {
                if game.tags.known(name).is_none() {
                    game.tags.set(name, value);
                }
            }
        }
        // With no move to score, nothing else would show that this is a review.
        if signs_of_review(game) == Some(0) && game.tags.get(ANNOTATOR_TAG).is_none() {
            game.tags.set(ANNOTATOR_TAG, ANNOTATOR);
        }
    }
}

/// How many scores and tags of [`Review::annotate`] `game` has; none if a move lacks its score.
pub fn signs_of_review<G: Game>(game: &Record<G>) -> Option<usize> {
    let mut position = game.start.clone();
    let mut count = usize::from(game.tags.get(ANNOTATOR_TAG) == Some(ANNOTATOR));
    for played in &game.main_line.moves {
        position = played.after(&position);
        let mates = || position.outcome(&[]).is_some_and(|outcome| outcome.winner.is_some());
        if has_score(played) {
            count += 1;
        } else if played.mv.is_some() && !mates() {
            return None;
        }
    }
    Some(count)
}

fn has_score<M>(played: &Ply<M>) -> bool {
    played.command("eval").is_some()
}

/// The `%eval` command is the first side's score in the position after the move.
fn add_score<G: Reviewable>(played: &mut Ply<G::Move>, reviewed: &ReviewedMove<G>) {
    let score = match reviewed.played.as_ref().map(|line| line.score) {
        None | Some(Score::Mate(1)) => return,
        Some(Score::Mate(moves @ 2..)) => Score::Mate(moves - 1),
        Some(other) => other,
    };
    if !has_score(played) {
        played.add_eval(reviewed.for_first_side(score));
    }
}

fn add_verdict<G: Reviewable>(
    played: &mut Ply<G::Move>,
    reviewed: &ReviewedMove<G>,
    language: Language,
) {
    let glyph = reviewed.judgement.and_then(Judgement::glyph);
    let (Some(verdict), Some((_, nag))) = (reviewed.verdict(language), glyph) else { return };
    if !played.nags.iter().any(|nag| MOVE_GLYPHS.contains(nag)) {
        played.nags.insert(0, nag);
    }
    if !played.comments.iter().any(|comment| comment.split_whitespace().eq(verdict.split(' '))) {
        played.comments.push(verdict);
    }
    // The refutation proves the reason. It is a variation that starts with the move itself.
    let lines = [&reviewed.best, reviewed.line()].into_iter();
    for line in lines.filter(|line| line.moves.len() > 1 || **line == reviewed.best) {
        let variation = line.moves.iter().copied().collect();
        if !played.variations.contains(&variation) {
            played.variations.push(variation);
        }
    }
}
