//! One finished game, as a line of `games.jsonl` holds it.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use torre_game::{Exchange, Game, GameEnd, GameResult, History, IllegalMove, Notation};
use torre_game::{Flaw, PlayerError, ReadError, Record, Score, Search, Side, Termination};

use crate::{Facts, GameName, Listed, Setup, for_game};

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchLine {
    /// The version of this format.
    pub version: u32,
    /// The game's number, from 1. Games `2n - 1` and `2n` share an opening, with sides swapped.
    pub game: u64,
    /// Who had the first and the second side, as places from 0 in the match's list of players.
    pub players: [usize; 2],
    /// Their names.
    pub names: [String; 2],
    /// Who won.
    pub result: GameResult,
    /// How the game ended.
    pub termination: Termination,
    /// What a player did wrong, if the game was forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// What must be known beside `start`, such as the rules and the armies.
    #[serde(default, skip_serializing_if = "Facts::is_empty")]
    pub setting: Facts,
    /// The first position.
    pub start: String,
    /// The moves from `start` that the arena made.
    pub opening: Vec<String>,
    /// The moves that the players made after those.
    pub moves: Vec<MoveRecord>,
    /// Each side's longest wait for a move, in milliseconds, even for one that never came.
    pub slowest_ms: [f64; 2],
    /// What each side searched under its limit on nodes.
    #[serde(default, skip_serializing_if = "NodeCounts::are_blank")]
    pub nodes: [NodeCounts; 2],
}

impl MatchLine {
    /// The version of every file in a match folder.
    pub const VERSION: u32 = 1;

    /// Whether `text` starts as such a line, and not as a comment in PGN.
    pub(super) fn starts(text: &str) -> bool {
        text.trim_start().starts_with("{\"") && text.contains("\":")
    }

    pub(super) fn read(text: io::Result<String>, line: u64) -> Result<Self, ReadError> {
        let text = text?;
        let fault =
            |flaw, cause| ReadError::Game { game: line, line, text: text.clone(), flaw, cause };
        let read: Self = serde_json::from_str(&text)
            .map_err(|error| fault(Flaw::NoGame, format!("it is no game record: {error}")))?;
        match read.version {
            Self::VERSION => Ok(read.reclassified()),
            other => {
                Err(fault(Flaw::Version, format!("it is in format {other}, not {}", Self::VERSION)))
            }
        }
    }

    /// The same game with today's name for its end: 0.1.0 took an HTTP error for an illegal move.
    pub fn reclassified(mut self) -> Self {
        if let Some(forfeit) = &mut self.forfeit
            && let Some(rest) = forfeit.reason.strip_prefix("gave an illegal answer: HTTP status ")
            && let Some(status) = rest.split(' ').next().and_then(|it| it.parse().ok())
        {
            forfeit.reason = PlayerError::HttpStatus(status).to_string();
            forfeit.exchange.iter_mut().for_each(|exchange| exchange.status = Some(status));
            self.termination = Termination::HttpError;
        }
        self
    }

    /// A line does not name its game, but its start can be read as that game's alone.
    pub(super) fn may_be_of(&self, game: GameName) -> bool {
        for_game!(game, G => G::default().read_position(&self.start).is_ok())
    }

    /// The set-up of its start, in a match that was played as `setup` says.
    pub fn setup(&self, setup: &Setup) -> Setup {
        Setup { position: Some(self.start.clone()), ..setup.with_facts(&self.setting) }
    }

    pub(super) fn record<G: Listed>(
        &self,
        setup: &Setup,
        line: u64,
    ) -> Result<Record<G>, ReadError> {
        let fault =
            |text, flaw, cause| ReadError::Game { game: self.game, line, text, flaw, cause };
        let start = self.setup(setup).start();
        let (start, _) =
            start.map_err(|it| fault(self.start.clone(), Flaw::Position, it.to_string()))?;
        let game = self.replay(start);
        Ok(self.record_of(
            &game.map_err(|it| fault(it.text.clone(), Flaw::IllegalMove, it.to_string()))?,
        ))
    }

    /// The game, played again from `start`.
    ///
    /// # Errors
    /// If a move is not legal.
    pub fn replay<G: Game>(&self, start: G) -> Result<History<G>, IllegalMove> {
        let mut history = History::new(start);
        for text in self.move_texts() {
            history.play(history.current().parse_move(text)?);
        }
        Ok(history)
    }

    /// The record of `game`, which is this line's, with the tags and comments that match tools read.
    pub fn record_of<G: Notation>(&self, game: &History<G>) -> Record<G> {
        let mut record = Record::from(game);
        record.tags.set("Event", "Torre match");
        record.tags.set("Round", self.game.to_string());
        for (tag, name) in G::PLAYER_TAGS.into_iter().zip(&self.names) {
            record.tags.set(tag, name);
        }
        record.tags.set("PlyCount", game.moves().len().to_string());
        record.finish(self.end());
        let forfeit = self
            .forfeited_by()
            .map(|(side, it)| format!("{} {}", G::SIDES[side.index()], it.reason));
        record.tags.set("Reason", forfeit.unwrap_or_else(|| self.termination.to_string()));
        let plies = record.main_line.moves.iter_mut().skip(self.opening.len());
        for (ply, &MoveRecord { score, depth, ms, .. }) in plies.zip(&self.moves) {
            if let Some(score) = score {
                ply.add_search(Search {
                    score,
                    depth,
                    time: Duration::try_from_secs_f64(ms / 1e3).ok(),
                });
            }
        }
        record
    }

    /// Who won, and how.
    pub fn end(&self) -> GameEnd {
        GameEnd { winner: self.result.winner(), termination: self.termination }
    }

    /// Every move from the start, the opening's included.
    pub fn move_texts(&self) -> impl Iterator<Item = &String> {
        self.opening.iter().chain(self.moves.iter().map(|played| &played.text))
    }

    /// The side that forfeited, and what it did.
    pub fn forfeited_by(&self) -> Option<(Side, &Forfeit)> {
        let forfeit = self.forfeit.as_ref()?;
        Some((forfeit.side.or_else(|| Some(!self.result.winner()?))?, forfeit))
    }
}

/// A move that a player made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveRecord {
    /// The move, in the notation that programs exchange.
    #[serde(rename = "move")]
    pub text: String,
    /// The mover's score, for its own side, if it gave one that is more than a bound.
    pub score: Option<Score>,
    /// The depth of its search; 0 if it gave none.
    pub depth: u32,
    /// The time that it took, in milliseconds.
    pub ms: f64,
}

/// What the player that forfeited a game did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    /// Who it was; if not given, the loser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// The fault, in words that follow the player's name.
    pub reason: String,
    /// How long its answer was waited for, in milliseconds, if it was asked for a move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<f64>,
    /// The last exchange with an outside player.
    #[serde(flatten)]
    pub exchange: Option<Exchange>,
}

/// What one side searched under its limit on nodes, in one game or in many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeCounts {
    /// The moves that have a count.
    pub moves: u64,
    /// Their nodes.
    pub nodes: u64,
    /// Those of them that went far over the limit.
    pub overruns: u64,
}

impl NodeCounts {
    fn are_blank(sides: &[Self; 2]) -> bool {
        *sides == [Self::default(); 2]
    }

    /// Adds `more` to these.
    pub fn add(&mut self, more: Self) {
        self.moves = self.moves.saturating_add(more.moves);
        self.nodes = self.nodes.saturating_add(more.nodes);
        self.overruns = self.overruns.saturating_add(more.overruns);
    }
}
