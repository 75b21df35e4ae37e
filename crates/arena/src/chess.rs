//! Chess in the arena: orthodox, Chess960 and essence chess.

use std::fs;
use std::path::{Path, PathBuf};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use torre_chess::{Armies, ArmiesError, Color, Epd, FenWarning, PieceSet, Position, Role};
use torre_chess::{PgnReader, Rules, Variant};
use torre_engine::{EngineError, read_piece_file};
use torre_game::History;
use torre_game::text::{decode, quoted};
use torre_remote::{PlayerSpec, RemoteError, Timeouts, UciEngine, command_line};

use crate::contents::Parts;
use crate::pgn;
use crate::{ArenaError, Discipline, Entrant, Facts, GameRecord, Manifest};

const CHESS960_POSITIONS: usize = 960;

/// How the armies of a pair of games are chosen.
#[derive(Clone, Debug)]
enum ArmyChoice {
    Fixed,
    /// One random army for both sides.
    Mirror,
    /// A random army for each side.
    Random,
}

/// The chess of a match: its rules, and its armies or the way to draw them. The default is
/// orthodox chess.
#[derive(Clone, Debug)]
pub struct Chess {
    /// The variant of every game or, when armies are drawn, the same with Classic armies.
    variant: Variant,
    army_choice: ArmyChoice,
    pieces: PieceSet,
    piece_text: Option<String>,
    piece_file: Option<PathBuf>,
}

impl Default for Chess {
    fn default() -> Self {
        let (variant, pieces) = (Variant::default(), PieceSet::default());
        Self { variant, army_choice: ArmyChoice::Fixed, pieces, piece_text: None, piece_file: None }
    }
}

impl Chess {
    /// Chess with `armies`, which are letters such as `CCCC/RRBB`, or `mirror` or `random`.
    /// Those two draw from every essence, the ones in `piece_file` included.
    ///
    /// # Errors
    /// If the piece file is unreadable or wrong, or there are no such armies.
    pub fn new(
        rules: Rules,
        armies: &str,
        is_chess960: bool,
        piece_file: Option<&Path>,
    ) -> Result<Self, ArenaError> {
        let mut chess = Self::default();
        if let Some(path) = piece_file {
            chess.pieces = read_piece_file(path).map_err(|error| match error {
                EngineError::File { cause, .. } => ArenaError::at(path)(cause),
                other => ArenaError::at(path)(other),
            })?;
            chess.piece_text = Some(decode(&fs::read(path).map_err(ArenaError::at(path))?));
            chess.piece_file = Some(std::path::absolute(path).map_err(ArenaError::at(path))?);
        }
        chess.with_armies(rules, armies, is_chess960).map_err(ArenaError::Usage)
    }

    /// The chess that a recorded match was played under, for [`GameRecord::replay`].
    ///
    /// # Errors
    /// With the cause, if the match is not one of chess.
    pub fn recorded(manifest: &Manifest) -> Result<Self, String> {
        let mut chess = Self::default();
        if let Some(text) = manifest.conditions.get("pieces") {
            chess.pieces = PieceSet::parse(text).map_err(|error| error.to_string())?;
            chess.piece_text = Some(text.clone());
        }
        let fact = |name: &str| manifest.conditions.get(name).ok_or("this is no chess match");
        let rules = fact("rules")?;
        let rules = Rules::named(rules).ok_or_else(|| format!("no rules are {}", quoted(rules)))?;
        chess.with_armies(rules, fact("armies")?, fact("chess960").is_ok())
    }

    fn with_armies(self, rules: Rules, armies: &str, is_chess960: bool) -> Result<Self, String> {
        let (army_choice, armies) = match armies.trim().to_ascii_lowercase().as_str() {
            "mirror" => (ArmyChoice::Mirror, Ok(Armies::default())),
            "random" => (ArmyChoice::Random, Ok(Armies::default())),
            _ => (ArmyChoice::Fixed, Armies::parse(armies, &self.pieces)),
        };
        let variant = armies.and_then(|armies| Variant::new(rules, armies, is_chess960));
        Ok(Self { variant: variant.map_err(|error| error.to_string())?, army_choice, ..self })
    }

    fn variant_with(&self, armies: Result<Armies, ArmiesError>) -> Result<Variant, String> {
        let (rules, is_chess960) = (self.variant.rules(), self.variant.is_chess960());
        let variant = match armies {
            Ok(armies) if armies == *self.variant.armies() => Ok(self.variant.clone()),
            other => other.and_then(|armies| Variant::new(rules, armies, is_chess960)),
        };
        variant.map_err(|error| error.to_string())
    }

    fn draw_armies(&self, random: &mut Xoshiro256PlusPlus) -> Result<Armies, ArmiesError> {
        let mut armies = self.variant.armies().clone();
        let groups: &[&[Color]] = match self.army_choice {
            ArmyChoice::Fixed => &[],
            ArmyChoice::Mirror => &[&Color::ALL],
            ArmyChoice::Random => &[&[Color::White], &[Color::Black]],
        };
        for (group, role) in groups.iter().flat_map(|group| Role::WITH_ESSENCE.map(|r| (*group, r)))
        {
            if let Some(essence) = self.pieces.for_role(role).choose(random) {
                group.iter().try_for_each(|&color| armies.set(color, role, essence))?;
            }
        }
        Ok(armies)
    }

    /// A variant that needs every option that an outside engine will be sent.
    fn most_demanding_variant(&self) -> Result<Variant, String> {
        match self.army_choice {
            ArmyChoice::Fixed => Ok(self.variant.clone()),
            _ => self.variant_with(Armies::parse("BBBB/BBBB", &self.pieces)),
        }
    }
}

/// Rights that the rules lack are dropped, so that files of orthodox openings serve every variant.
fn read_position(line: &str, variant: &Variant) -> Result<Position, String> {
    let epd = Epd::parse(line, variant).map_err(|error| {
        let is_fine_if_classic = Position::from_fen(line, &Variant::default()).is_ok();
        let armies = is_fine_if_classic.then(|| format!("with the armies {}, ", variant.armies()));
        format!("{}{error}: {}", armies.unwrap_or_default(), quoted(line))
    })?;
    let needs_chess960 = |warning| matches!(warning, &FenWarning::CastlingNeedsChess960(_));
    if epd.warnings.iter().any(needs_chess960) {
        return Err(format!("its castling rights need --chess960: {}", quoted(line)));
    }
    Ok(epd.position)
}

/// Whether `text` starts with a tag, a comment or a move number, which no FEN does.
fn is_pgn(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    start.starts_with(['[', '{', ';', '%', '.'])
}

impl Discipline for Chess {
    type Game = Position;

    const SIDES: [&'static str; 2] = ["White", "Black"];
    const RANDOM_PLIES: u32 = 6;
    /// Blue pawns can reset the fifty-move count without end.
    const MAX_PLIES: Option<u32> = Some(600);
    const HAS_DRAWS: bool = true;
    const TRANSCRIPT: Option<&'static str> = Some("games.pgn");

    fn start(&self, line: Option<&str>, seed: u64) -> Result<Position, String> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let variant = self.variant_with(self.draw_armies(&mut random))?;
        match line {
            Some(line) => read_position(line, &variant),
            None if variant.is_chess960() => {
                Position::start_chess960(&variant, random.random_range(0..CHESS960_POSITIONS))
                    .ok_or_else(|| "these armies attack a king at the start".to_owned())
            }
            None => Ok(Position::start(&variant)),
        }
    }

    fn check(&self, line: &str) -> Result<Position, String> {
        read_position(line, &self.variant)
    }

    /// Games are orthodox unless their tags say otherwise, so that one file serves every variant.
    fn ends_of_games(&self, text: &str) -> Option<Vec<Result<String, String>>> {
        let mut reader = PgnReader::new(text.as_bytes());
        reader.pieces = self.pieces.clone();
        let ends = reader.map(|game| match game {
            Ok(game) => Ok(game.history().current().to_string()),
            Err(error) => Err(error.to_string()),
        });
        is_pgn(text).then(|| ends.collect())
    }

    fn outsider(
        &self,
        spec: &PlayerSpec,
        timeouts: Timeouts,
    ) -> Result<Option<Entrant<Position>>, RemoteError> {
        if !spec.kind().starts_with("uci:") {
            return Ok(None);
        }
        let is_fixed = matches!(self.army_choice, ArmyChoice::Fixed);
        if spec.sets("UCI_Variant") && !is_fixed {
            return Err(spec.refusal("one UCI_Variant cannot stand for armies that are drawn"));
        }
        let needs_file = !(is_fixed && self.variant.armies().is_built_in());
        let (spec, piece_file) = (spec.clone(), self.piece_file.clone().filter(|_| needs_file));
        let variant = self.most_demanding_variant().map_err(|cause| spec.refusal(cause))?;
        let parts = Parts::outside(&command_line(&spec)?, &spec);
        let start = move || UciEngine::start(&spec, timeouts, piece_file.as_deref());
        let mut trial = start()?;
        trial.set_variant(&variant)?;
        let entrant = Entrant::new(trial.name(), move || Ok(Box::new(start()?)));
        drop(trial);
        Ok(Some(Entrant { parts: parts.unwritten(), ..entrant }))
    }

    fn conditions(&self) -> Facts {
        let mut facts = describe(&self.variant);
        let drawn = match self.army_choice {
            ArmyChoice::Fixed => None,
            ArmyChoice::Mirror => Some("mirror"),
            ArmyChoice::Random => Some("random"),
        };
        facts.extend(drawn.map(|way| ("armies".to_owned(), way.to_owned())));
        facts.extend(self.piece_text.clone().map(|text| ("pieces".to_owned(), text)));
        facts
    }

    fn setting(&self, start: &Position) -> Facts {
        describe(start.variant())
    }

    fn recorded_start(&self, record: &GameRecord) -> Result<Position, String> {
        let armies = record.setting.get("armies").ok_or("the game names no armies")?;
        read_position(&record.start, &self.variant_with(Armies::parse(armies, &self.pieces))?)
    }

    fn transcribe(
        &self,
        manifest: &Manifest,
        record: &GameRecord,
        game: &History<Position>,
    ) -> String {
        pgn::transcribe(manifest, record, game)
    }
}

fn describe(variant: &Variant) -> Facts {
    let mut facts = Facts::new();
    facts.insert("rules".to_owned(), variant.rules().to_string());
    facts.insert("armies".to_owned(), variant.armies().to_string());
    facts.extend(variant.is_chess960().then(|| ("chess960".to_owned(), "true".to_owned())));
    facts
}
