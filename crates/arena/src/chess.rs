//! Chess in the arena: orthodox, Chess960 and essence chess.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use torre_chess::{Armies, ArmiesError, Color, Epd, FenWarning, PieceSet, Position, Role};
use torre_chess::{Rules, Variant};
use torre_engine::{EndgameTables, read_piece_file};
use torre_game::text::quoted;
use torre_game::{Game, GameResult, History, Notation, ReadError};
use torre_games::{Facts, GameFile, Listed, MatchLine, Setup};
use torre_remote::{PlayerSpec, RemoteError, Timeouts, UciEngine, command_line};

use crate::contents::Parts;
use crate::{ArenaError, Discipline, Entrant, Manifest, openings};

const CHESS960_POSITIONS: usize = 960;

/// How the armies of a pair of games are chosen.
#[derive(Clone, Debug, Default)]
enum ArmyChoice {
    #[default]
    Fixed,
    /// One random army for both sides.
    Mirror,
    /// A random army for each side.
    Random,
}

/// The chess of a match: its rules, and its armies or the way to draw them. The default is
/// orthodox chess.
#[derive(Clone, Debug, Default)]
pub struct Chess {
    /// The variant of every game or, when armies are drawn, the same with Classic armies.
    variant: Variant,
    army_choice: ArmyChoice,
    pieces: PieceSet,
    piece_file: Option<PathBuf>,
    tables: Option<Arc<EndgameTables>>,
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
        let mut setup = Setup::default();
        (setup.rules, setup.armies, setup.chess960) =
            (Some(rules.to_string()), Some(armies.into()), is_chess960);
        if let Some(path) = piece_file {
            let pieces = read_piece_file(path).map_err(ArenaError::of_file(path))?;
            setup.pieces = pieces.piece_file().map(str::to_owned);
        }
        Self::set_up(&setup, piece_file)
    }

    /// The same for a `setup`. Outside engines are told of its pieces by the path `piece_file`.
    ///
    /// # Errors
    /// If there is no such variant.
    pub fn set_up(setup: &Setup, piece_file: Option<&Path>) -> Result<Self, ArenaError> {
        let mut fixed = setup.clone();
        let army_choice = match setup.armies.as_deref().unwrap_or_default().trim() {
            way if way.eq_ignore_ascii_case("mirror") => ArmyChoice::Mirror,
            way if way.eq_ignore_ascii_case("random") => ArmyChoice::Random,
            _ => ArmyChoice::Fixed,
        };
        fixed.armies.take_if(|_| !matches!(army_choice, ArmyChoice::Fixed));
        let piece_file = piece_file
            .map(|path| std::path::absolute(path).map_err(ArenaError::at(path)))
            .transpose()?;
        let (variant, pieces) = (fixed.variant()?, setup.piece_set()?);
        Ok(Self { variant, army_choice, pieces, piece_file, tables: None })
    }

    /// The armies of every game; none if they are drawn.
    pub fn armies(&self) -> Option<&Armies> {
        matches!(self.army_choice, ArmyChoice::Fixed).then(|| self.variant.armies())
    }

    /// The same chess with these armies in every game.
    pub(crate) fn with_armies(&self, armies: Armies) -> Result<Self, ArenaError> {
        let variant = self.variant_with(Ok(armies))?;
        Ok(Self { variant, army_choice: ArmyChoice::Fixed, ..self.clone() })
    }

    pub(crate) fn variant(&self) -> &Variant {
        &self.variant
    }

    fn variant_with(&self, armies: Result<Armies, ArmiesError>) -> Result<Variant, ArenaError> {
        let variant = match armies {
            Ok(armies) if armies == *self.variant.armies() => Ok(self.variant.clone()),
            other => other
                .and_then(|it| Variant::new(self.variant.rules(), it, self.variant.is_chess960())),
        };
        variant.map_err(|error| ArenaError::Openings(error.to_string()))
    }

    fn draw_start(&self, line: Option<&str>, seed: u64) -> Result<Position, ArenaError> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let variant = self.variant_with(self.draw_armies(&mut random))?;
        match line {
            Some(line) => read_position(line, &variant),
            None if variant.is_chess960() => {
                Position::start_chess960(&variant, random.random_range(0..CHESS960_POSITIONS))
                    .ok_or_else(|| {
                        ArenaError::Openings("these armies attack a king at the start".into())
                    })
            }
            None => Ok(Position::start(&variant)),
        }
    }

    fn draw_armies(&self, random: &mut Xoshiro256PlusPlus) -> Result<Armies, ArmiesError> {
        let mut armies = self.variant.armies().clone();
        let groups: &[&[Color]] = match self.army_choice {
            ArmyChoice::Fixed => &[],
            ArmyChoice::Mirror => &[&Color::ALL],
            ArmyChoice::Random => &[&[Color::White], &[Color::Black]],
        };
        for (group, role) in groups.iter().flat_map(|group| Role::ALL.map(|role| (*group, role))) {
            // A draw among one would still use up a random number.
            if self.pieces.for_role(role).nth(1).is_some()
                && let Some(essence) = self.pieces.for_role(role).choose(random)
            {
                group.iter().try_for_each(|&color| armies.set(color, role, essence))?;
            }
        }
        Ok(armies)
    }

    /// A variant that needs every option that an outside engine will be sent.
    fn most_demanding_variant(&self) -> Result<Variant, ArenaError> {
        match self.army_choice {
            ArmyChoice::Fixed => Ok(self.variant.clone()),
            _ => self.variant_with(Armies::parse("BBBB/BBBB", &self.pieces)),
        }
    }
}

/// Rights that the rules lack are dropped, so that files of orthodox openings serve every variant.
fn read_position(line: &str, variant: &Variant) -> Result<Position, ArenaError> {
    let epd = Epd::parse(line, variant).map_err(|error| {
        let is_fine_if_classic = Position::from_fen(line, &Variant::default()).is_ok();
        let armies = is_fine_if_classic.then(|| format!("with the armies {}, ", variant.armies()));
        ArenaError::Openings(format!("{}{error}: {}", armies.unwrap_or_default(), quoted(line)))
    })?;
    let needs_chess960 = |warning| matches!(warning, &FenWarning::CastlingNeedsChess960(_));
    if epd.warnings.iter().any(needs_chess960) {
        return Err(ArenaError::Openings(format!(
            "its castling rights need --chess960: {}",
            quoted(line)
        )));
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

    const SIDES: [&'static str; 2] = Position::SIDES;
    const RANDOM_PLIES: u32 = 6;
    /// Blue pawns can reset the fifty-move count without end.
    const MAX_PLIES: Option<u32> = Some(600);
    const HAS_DRAWS: bool = true;
    const TRANSCRIPT: Option<&'static str> = Some("games.pgn");

    fn start(&self, line: Option<&str>, seed: u64) -> Result<Position, String> {
        self.draw_start(line, seed).map_err(|error| error.to_string())
    }

    fn check(&self, line: &str) -> Result<Position, ArenaError> {
        read_position(line, &self.variant)
    }

    /// Games are orthodox unless their tags say otherwise, so that one file serves every variant.
    fn ends_of_games(&self, text: &str) -> Option<Vec<Result<String, ReadError>>> {
        let mut setup = Setup::default();
        setup.pieces = self.pieces.piece_file().map(str::to_owned);
        (is_pgn(text) || GameFile::is_known(text))
            .then(|| openings::ends_of_games::<Position>(text, setup))?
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
        let start = move |further: &[(String, String)]| {
            UciEngine::start(&spec.with_options(further), timeouts, piece_file.as_deref())
        };
        let mut trial = start(&[])?;
        trial.set_variant(&variant)?;
        let entrant = Entrant::tunable(trial.name(), trial.spins(), move |further| {
            Ok(Box::new(start(further)?))
        });
        drop(trial);
        Ok(Some(Entrant { parts: parts.unwritten(), ..entrant }))
    }

    fn with_tablebases(self, folders: &str) -> Result<Self, ArenaError> {
        if !self.most_demanding_variant()?.is_orthodox() {
            let cause = "tablebases know only the standard rules and Classic armies";
            return Err(ArenaError::Usage(cause.to_owned()));
        }
        let tables = EndgameTables::open(folders).map_err(ArenaError::of_file(folders.as_ref()))?;
        Ok(Self { tables: Some(Arc::new(tables)), ..self })
    }

    /// Only just after a capture or a pawn move can the fifty-move count not change the answer.
    fn known_result(&self, position: &Position) -> Option<GameResult> {
        let (board, mover) = (position.board(), position.side_to_move());
        let tables = self.tables.as_ref().filter(|tables| {
            board.occupied().count() <= tables.most_pieces() && board.halfmove_clock() == 0
        })?;
        Some(GameResult::won_by(match tables.result(board)? {
            Ordering::Greater => Some(mover),
            Ordering::Equal => None,
            Ordering::Less => Some(!mover),
        }))
    }

    fn conditions(&self) -> Facts {
        let mut facts = describe(&self.variant);
        let drawn = match self.army_choice {
            ArmyChoice::Fixed => None,
            ArmyChoice::Mirror => Some("mirror"),
            ArmyChoice::Random => Some("random"),
        };
        facts.extend(drawn.map(|way| ("armies".to_owned(), way.to_owned())));
        facts.extend(self.pieces.piece_file().map(|text| ("pieces".to_owned(), text.to_owned())));
        let most_pieces = self.tables.as_ref().map(|tables| tables.most_pieces());
        facts.extend(most_pieces.map(|most| ("tablebases".to_owned(), format!("{most} pieces"))));
        facts
    }

    fn setting(&self, start: &Position) -> Facts {
        describe(start.variant())
    }

    fn replay(&self, line: &MatchLine) -> Result<History<Position>, ArenaError> {
        let armies = line.setting.get("armies").map_or("", String::as_str);
        let variant = self.variant_with(Armies::parse(armies, &self.pieces))?;
        Ok(line.replay(read_position(&line.start, &variant)?)?)
    }

    fn transcribe(
        &self,
        manifest: &Manifest,
        line: &MatchLine,
        game: &History<Position>,
    ) -> String {
        Position::export(manifest.record(line, game))
    }
}

fn describe(variant: &Variant) -> Facts {
    let mut facts = Facts::new();
    facts.insert("rules".to_owned(), variant.rules().to_string());
    facts.insert("armies".to_owned(), variant.armies().to_string());
    facts.extend(variant.is_chess960().then(|| ("chess960".to_owned(), "true".to_owned())));
    facts
}
