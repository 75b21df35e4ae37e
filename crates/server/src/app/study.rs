//! A game with its tags, comments and variations, as it is sent and stored.

use serde::{Deserialize, Serialize};
use torre_game::History;
use utoipa::ToSchema;

use super::Result;
use super::refusal::within;
use super::rules::{Frame, Lang, Ply, Setup, Shown, replay};

/// In one study. The longest game of chess that the rules allow has fewer than 18,000.
pub(super) const MOST_MOVES: usize = 20_000;
/// As deep as the PGN reader goes, so that whatever is written can be read again.
const DEEPEST_VARIATION: usize = 256;

/// A game with its variations. Position 0 is the start, and position n follows the nth node.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Study {
    #[schema(required)]
    pub(super) setup: Setup,
    /// Names and values, as in PGN. `Team1` and `Team2` name the players of Towers.
    #[schema(required)]
    pub(super) tags: Vec<(String, String)>,
    /// What is said before the first move.
    #[schema(required)]
    pub(super) comments: Vec<String>,
    /// The moves. Of those with one parent, the first is the main one.
    #[schema(required)]
    pub(super) nodes: Vec<Node>,
}

/// One move of a study.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Node {
    /// The number of the earlier position that it is played in.
    pub(super) parent: usize,
    /// The move.
    pub(super) text: String,
    /// Its numeric annotation glyphs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<u32>)]
    pub(super) nags: Vec<u8>,
    /// What is said before it, when it starts a variation.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) intro: Vec<String>,
    /// What is said after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) comments: Vec<String>,
}

impl Node {
    pub(super) fn new(parent: usize, text: String) -> Self {
        Self { parent, text, nags: Vec::new(), intro: Vec::new(), comments: Vec::new() }
    }
}

impl Study {
    pub(super) fn new(setup: Setup, tags: Vec<(String, String)>) -> Self {
        Self { setup, tags, ..Self::default() }
    }

    /// `game`, whose armies may need the piece file `pieces`.
    pub(super) fn of<G: Shown>(
        game: &History<G>,
        pieces: Option<&str>,
        tags: Vec<(String, String)>,
    ) -> Self {
        let texts = game.start().line_text(game.moves()).into_iter().enumerate();
        let nodes = texts.map(|(parent, text)| Node::new(parent, text)).collect();
        Self { nodes, ..Self::new(game.start().to_setup(pieces), tags) }
    }

    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub(super) fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(tag, _)| tag.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// For each position, the positions that follow it. Refuses nodes that make no tree, or too
    /// large a one.
    pub(super) fn children(&self) -> Result<Vec<Vec<usize>>> {
        within("the number of moves", self.nodes.len(), 0..=MOST_MOVES)?;
        let (mut children, mut depths) = (vec![Vec::new(); self.nodes.len() + 1], vec![0]);
        for (index, node) in self.nodes.iter().enumerate() {
            let siblings = &mut children[within("a node's parent", node.parent, 0..=index)?];
            let depth = depths[node.parent] + usize::from(!siblings.is_empty());
            depths.push(within("the depth of variations", depth, 0..=DEEPEST_VARIATION)?);
            siblings.push(index + 1);
        }
        Ok(children)
    }

    pub(super) fn main_line(&self) -> Result<Vec<&str>> {
        let children = self.children()?;
        let positions = std::iter::successors(children[0].first(), |&&it| children[it].first());
        Ok(positions.map(|position| self.nodes[position - 1].text.as_str()).collect())
    }

    /// The main line, played.
    pub(super) fn history<G: Shown>(&self) -> Result<History<G>> {
        replay(G::from_setup(&self.setup)?, &self.main_line()?)
    }

    /// Every position, by its number. Refuses a study with an illegal move.
    pub(super) fn frames<G: Shown>(&self) -> Result<Vec<Frame>> {
        self.children()?;
        let start = G::from_setup(&self.setup)?;
        let (mut frames, mut positions) = (vec![Frame::first(&start)], vec![start]);
        for node in &self.nodes {
            let ply = Ply::read(&positions[node.parent], &node.text, Lang::En)?;
            frames.push(frames[node.parent].next(&positions[node.parent], &ply));
            positions.push(ply.after);
        }
        Ok(frames)
    }

    /// The same study with its start spelled out, so that it reads the same for ever.
    pub(super) fn checked<G: Shown>(mut self) -> Result<Self> {
        self.setup = G::from_setup(&self.setup)?.to_setup(self.setup.pieces.as_deref());
        let frames = self.frames::<G>()?;
        for (node, last) in self.nodes.iter_mut().zip(frames.into_iter().filter_map(|it| it.last)) {
            node.text = last.text;
        }
        Ok(self)
    }
}
