//! A review as data for other programs.

use std::collections::HashSet;

use serde::{Serialize, Serializer};
use torre_game::{Score, Side};
use torre_messages::Language;

use crate::{Difficulty, Judgement, Motif, Opening, Review, Reviewable, ReviewedMove};

#[derive(Serialize)]
struct Document<'a> {
    #[serde(serialize_with = "as_object")]
    tags: &'a [(String, String)],
    game: &'static str,
    final_fen: String,
    accuracy: [Option<f64>; 2],
    opening: Option<Opening>,
    turning_point: Option<usize>,
    moves: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    san: String,
    uci: String,
    score: Score,
    best: String,
    judgement: Option<Judgement>,
    chances: f64,
    loss: f64,
    best_score: Score,
    best_line: Vec<String>,
    line: Vec<String>,
    book: bool,
    motifs: Vec<Motif>,
    missed_motifs: Vec<Motif>,
    difficulty: Option<Difficulty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Of a tag that is there twice, the first counts, as it does when a game is read.
fn as_object<S: Serializer>(tags: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    let mut names = HashSet::new();
    let firsts = tags.iter().filter(|(name, _)| names.insert(name));
    serializer.collect_map(firsts.map(|(name, value)| (name, value)))
}

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

impl Entry {
    fn new<G: Reviewable>(review: &Review<G>, ply: usize, language: Language) -> Self {
        let reviewed = &review.moves[ply];
        let ReviewedMove { position, played, best, judgement, reason, .. } = reviewed;
        let written = |moves| position.write_line(moves, Language::ENGLISH.letters());
        Self {
            san: reviewed.notation(Language::ENGLISH),
            uci: played
                .as_ref()
                .map_or("0000".to_owned(), |line| position.move_text(line.moves[0])),
            score: reviewed.line().score,
            best: position.move_text(best.moves[0]),
            judgement: *judgement,
            chances: rounded(reviewed.chances()),
            loss: rounded(reviewed.loss()),
            best_score: best.score,
            best_line: written(&best.moves),
            line: played.as_ref().map(|line| written(&line.moves)).unwrap_or_default(),
            book: reviewed.is_book,
            motifs: reviewed.allowed.clone(),
            missed_motifs: reviewed.missed.clone(),
            difficulty: review.difficulty(ply),
            reason: reason.as_ref().map(|reason| reason.text(language)),
        }
    }
}

impl<G: Reviewable> Review<G> {
    /// What `torre review --json` prints. Only the reasons depend on `language`.
    pub fn document(&self, language: Language) -> impl Serialize {
        Document {
            tags: &self.tags.0,
            game: G::NAME,
            final_fen: self.end.to_string(),
            accuracy: Side::ALL.map(|side| self.accuracy(side).map(rounded)),
            opening: self.opening,
            turning_point: self.turning_point(),
            moves: (0..self.moves.len()).map(|ply| Entry::new(self, ply, language)).collect(),
        }
    }
}
