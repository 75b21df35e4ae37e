//! The one way to name a game and its variant.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use torre_chess::{Armies, ArmiesError, PieceFileError, PieceSet, Rules, Variant};
use torre_game::text::quoted;

use crate::{GameName, Listed};

/// Named facts about a match or a game, such as `rules` and `armies`.
pub type Facts = BTreeMap<String, String>;

/// What is played, and from where.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The game.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub game: GameName,
    /// `Standard` (the default), `Simple`, `Malakh` or `Plain`.
    pub rules: Option<String>,
    /// The essences, such as `CCCC/RRBB`. All Classic by default.
    pub armies: Option<String>,
    /// Castle as in Chess960. A new game with no position draws its start at random.
    pub chess960: bool,
    /// The text of the piece file that the armies need.
    pub pieces: Option<String>,
    /// A FEN or a Towers position. The usual start by default.
    pub position: Option<String>,
}

/// Why a [`Setup`] cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// No rule set has this name.
    #[error("no rules are called {}", quoted(.0))]
    Rules(String),
    /// The armies cannot be had.
    #[error(transparent)]
    Armies(#[from] ArmiesError),
    /// The piece file is wrong.
    #[error(transparent)]
    Pieces(#[from] PieceFileError),
    /// The position is wrong.
    #[error(transparent)]
    Position(Box<dyn std::error::Error + Send + Sync>),
}

impl Setup {
    /// The usual start of `game`.
    pub fn new(game: GameName) -> Self {
        Self { game, ..Self::default() }
    }

    /// All that it takes to set up `position` again.
    pub fn of<G: Listed>(position: &G) -> Self {
        Self { position: Some(position.to_string()), ..position.variant_setup() }
    }

    /// The same game in the variant that a match recorded. Its pieces stay, unless `facts` has any.
    pub fn with_facts(&self, facts: &Facts) -> Self {
        let fact = |name| facts.get(name).cloned();
        Self {
            rules: fact("rules"),
            armies: fact("armies"),
            chess960: fact("chess960").is_some(),
            pieces: fact("pieces").or_else(|| self.pieces.clone()),
            ..Self::new(self.game)
        }
    }

    /// The position, and what was dropped from its text because it cannot be real.
    ///
    /// # Errors
    /// If there is no such variant or position.
    pub fn start<G: Listed>(&self) -> Result<(G, Vec<String>), SetupError> {
        let usual = G::usual_start(self)?;
        let Some(text) = &self.position else { return Ok((usual, Vec::new())) };
        usual.read_position(text).map_err(|error| SetupError::Position(error.into()))
    }

    /// The built-in essences, and those of the piece file.
    ///
    /// # Errors
    /// If the piece file is wrong.
    pub fn piece_set(&self) -> Result<PieceSet, SetupError> {
        Ok(self.pieces.as_deref().map(PieceSet::parse).transpose()?.unwrap_or_default())
    }

    /// The variant of chess.
    ///
    /// # Errors
    /// If there are no such rules or armies.
    pub fn variant(&self) -> Result<Variant, SetupError> {
        let name = self.rules.as_deref().unwrap_or(Rules::default().name());
        let rules = Rules::named(name).ok_or_else(|| SetupError::Rules(name.into()))?;
        let armies = match &self.armies {
            Some(letters) => Armies::parse(letters, &self.piece_set()?)?,
            None => Armies::default(),
        };
        Ok(Variant::new(rules, armies, self.chess960)?)
    }
}
