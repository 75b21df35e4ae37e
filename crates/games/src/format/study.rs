//! Records as JSON: what the web app sends, and its library stores.

use serde::{Deserialize, Serialize};
use torre_game::{
    DEEPEST_VARIATION, GameResult, IllegalMove, MoveError, Ply, Record, Tags, Variation,
};
use torre_messages::Language;

use crate::{Listed, Setup, SetupError};

/// A game with its variations. Position 0 is the start, and position n follows the nth node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Study {
    /// The game and its start.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub setup: Setup,
    /// Names and values, as in PGN. `Team1` and `Team2` name the players of Towers.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<(String, String)>, required))]
    pub tags: Tags,
    /// What is said before the first move.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub comments: Vec<String>,
    /// The moves. Of those with one parent, the first is the main one.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub nodes: Vec<Node>,
}

/// One move of a study.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// The number of the earlier position that it is played in.
    pub parent: usize,
    /// The move.
    pub text: String,
    /// Its numeric annotation glyphs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    pub nags: Vec<u8>,
    /// What is said before it, when it starts a variation.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub intro: Vec<String>,
    /// What is said after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
}

/// Why a [`Study`] is no game.
#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    /// Its nodes make no tree, or too large a one: what is wrong, its limit and its value.
    #[error("{0} must be 0 to {1}, not {2}")]
    Shape(&'static str, usize, usize),
    /// Its start cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A move is not legal.
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

impl Study {
    /// The most nodes. The longest game of chess that the rules allow has fewer than 18,000 moves.
    pub const MOST_MOVES: usize = 20_000;
    /// The text of a null move.
    pub const PASS: &str = "0000";

    /// All of `record`.
    pub fn new<G: Listed>(record: &Record<G>) -> Self {
        let (setup, comments) = (Setup::of(&record.start), record.main_line.comments.clone());
        let mut study = Self { setup, tags: record.tags.clone(), comments, nodes: Vec::new() };
        study.tags.set("Result", record.result_text());
        study.add_moves(&record.main_line.moves, 0, record.start.clone());
        study
    }

    fn add_moves<G: Listed>(&mut self, moves: &[Ply<G::Move>], mut parent: usize, mut position: G) {
        for ply in moves {
            let text = ply.mv.map_or(Self::PASS.to_owned(), |mv| position.move_text(mv));
            let (nags, comments) = (ply.nags.clone(), ply.comments.clone());
            self.nodes.push(Node { parent, text, nags, intro: Vec::new(), comments });
            let own = self.nodes.len();
            for variation in &ply.variations {
                let first = self.nodes.len();
                self.add_moves(&variation.moves, parent, position.clone());
                match self.nodes.get_mut(first) {
                    Some(node) => node.intro.clone_from(&variation.comments),
                    None => self.nodes[own - 1].comments.extend_from_slice(&variation.comments),
                }
            }
            (parent, position) = (own, ply.after(&position));
        }
    }

    /// For each position, the positions that follow it.
    ///
    /// # Errors
    /// If the nodes make no tree, or too large a one.
    pub fn children(&self) -> Result<Vec<Vec<usize>>, StudyError> {
        let at_most = |what, most, value| {
            if value <= most { Ok(value) } else { Err(StudyError::Shape(what, most, value)) }
        };
        at_most("the number of moves", Self::MOST_MOVES, self.nodes.len())?;
        let (mut children, mut depths) = (vec![Vec::new(); self.nodes.len() + 1], vec![0]);
        for (index, node) in self.nodes.iter().enumerate() {
            let siblings = &mut children[at_most("a node's parent", index, node.parent)?];
            let depth = depths[node.parent] + usize::from(!siblings.is_empty());
            depths.push(at_most("the depth of variations", DEEPEST_VARIATION, depth)?);
            siblings.push(index + 1);
        }
        Ok(children)
    }

    /// The record, for the `G` of its set-up. Without a `Result` tag, the rules give the result.
    ///
    /// # Errors
    /// If it is no game.
    pub fn record<G: Listed>(&self) -> Result<Record<G>, StudyError> {
        let (mut record, children) = (Record::new(self.setup.start::<G>()?.0), self.children()?);
        record.main_line = self.variation(&children, &children[0], record.start.clone())?;
        record.main_line.comments.splice(..0, self.comments.iter().cloned());
        record.tags = self.tags.clone();
        let by_the_rules = || Some(GameResult::won_by(record.history().outcome()?.winner));
        record.result = self.tags.get("Result").map_or_else(by_the_rules, GameResult::named);
        Ok(record)
    }

    /// The line that starts with the first of `choices`, with the others as its variations.
    fn variation<'a, G: Listed>(
        &self,
        children: &'a [Vec<usize>],
        mut choices: &'a [usize],
        mut position: G,
    ) -> Result<Variation<G::Move>, IllegalMove> {
        let mut line = Variation::default();
        while let [chosen, others @ ..] = choices {
            let node = &self.nodes[chosen - 1];
            let mut ply = Self::read_ply(&position, &node.text, Language::ENGLISH)
                .map_err(|_| IllegalMove::new(&node.text, &position))?;
            (ply.nags, ply.comments) = (node.nags.clone(), node.comments.clone());
            for other in others.chunks(1) {
                ply.variations.push(self.variation(children, other, position.clone())?);
            }
            line.last_comments().extend_from_slice(&node.intro);
            (choices, position) = (&children[*chosen], ply.after(&position));
            line.moves.push(ply);
        }
        Ok(line)
    }

    /// Reads a node's text: a null move, or a move as programs send it or people type it.
    ///
    /// # Errors
    /// If it cannot be played in `position`.
    pub fn read_ply<G: Listed>(
        position: &G,
        text: &str,
        language: Language,
    ) -> Result<Ply<G::Move>, MoveError<G>> {
        let is_pass = text == Self::PASS && position.after_pass().is_some();
        (!is_pass).then(|| position.read_move(text, language.letters())).transpose().map(Ply::new)
    }
}
