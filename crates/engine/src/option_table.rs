//! The one table of options behind UCI, xboard, the arena's player strings and the command line.

use std::sync::LazyLock;
use std::time::Duration;

use torre_chess::{Color, Role, Rules};

use crate::alpha_beta::FULL_SKILL;
use crate::chess::Parameters;
use crate::chess::rated::RATINGS;
use crate::networks::Networks;
use crate::time::TimeUse;
use crate::tunable::Tunable;
use crate::{Ai, EngineError, Options};

/// What an option takes, and the value that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// A whole number in a range.
    Spin {
        /// The present value.
        value: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// `true` or `false`.
    Check(bool),
    /// One of a few names.
    Combo {
        /// The present value.
        value: String,
        /// The names to offer.
        choices: Vec<String>,
    },
    /// A path, or nothing.
    File(String),
    /// An action, with no value.
    Button,
}

/// How an option is read from [`Options`] and written to it.
#[derive(Clone, Copy)]
enum Field {
    Spin { min: i64, max: i64, get: fn(&Options) -> i64, set: fn(&mut Options, i64) },
    Check { get: fn(&Options) -> bool, set: fn(&mut Options, bool) },
    File { get: fn(&Options) -> &str, set: fn(&mut Options, &str) -> Result<(), EngineError> },
    Ai,
    Rules,
    Essence(Color, Role),
    Parameter(&'static Tunable),
    Button,
    Transfer(Transfer),
}

/// What a button does with the hash table and `HashFile`.
#[derive(Clone, Copy)]
pub(crate) enum Transfer {
    Save,
    Load,
}

/// One row of the table.
#[derive(Clone, Copy)]
pub struct OptionSpec {
    name: &'static str,
    field: Field,
    needs_new_player: bool,
}

/// A row for an option that each search reads afresh.
const fn live(name: &'static str, field: Field) -> OptionSpec {
    OptionSpec { name, field, needs_new_player: false }
}

/// A row for an option that is built into the player.
const fn structural(name: &'static str, field: Field) -> OptionSpec {
    OptionSpec { name, field, needs_new_player: true }
}

macro_rules! spin {
    ($field:ident, $min:expr, $max:expr) => {
        Field::Spin {
            min: $min,
            max: $max,
            get: |options| i64::try_from(options.$field).unwrap_or($max),
            set: |options, value| options.$field = value as _,
        }
    };
}

macro_rules! check {
    ($field:ident) => {
        Field::Check { get: |options| options.$field, set: |options, value| options.$field = value }
    };
}

const OVERHEAD: Field = Field::Spin {
    min: 0,
    max: 5_000,
    get: |options| options.overhead.as_millis() as i64,
    set: |options, value| options.overhead = Duration::from_millis(value as u64),
};

/// A spin always has a value, and a GUI may send the default back, so one number stands for none.
const NO_SEED: i64 = -1;

const SEED: Field = Field::Spin {
    min: NO_SEED,
    max: i32::MAX as i64,
    get: |options| options.seed.map_or(NO_SEED, |seed| seed as i64),
    set: |options, value| options.seed = value.try_into().ok(),
};

const CHESS960: Field = Field::Check {
    get: |options| options.variant().is_chess960(),
    set: |options, value| options.chess.set_chess960(value),
};

const HASH_FILE: Field = Field::File {
    get: |options| &options.hash_file,
    set: |options, path| {
        path.clone_into(&mut options.hash_file);
        Ok(())
    },
};

const SYZYGY_PATH: Field = Field::File {
    get: |options| &options.chess.syzygy_path,
    set: |options, folders| options.chess.open_tables(folders),
};

const BOOK_FILE: Field = Field::File {
    get: |options| &options.chess.book_file,
    set: |options, path| options.chess.load_book(path),
};

const PIECE_FILE: Field = Field::File {
    get: |options| &options.chess.piece_file,
    set: |options, path| options.chess.load_pieces(path),
};

const EVAL_FILE: Field = Field::File {
    get: |options| &options.networks.file,
    set: |options, path| Networks::load(path).map(|networks| options.networks = networks),
};

const LIMIT_STRENGTH: Field = Field::Check {
    get: |options| options.rated.limits_strength,
    set: |options, value| options.rated.limits_strength = value,
};

const ELO: Field = Field::Spin {
    min: *RATINGS.start() as i64,
    max: *RATINGS.end() as i64,
    get: |options| options.rated.rating.into(),
    set: |options, value| options.rated.rating = value as u32,
};

const RATED_FILE: Field = Field::File {
    get: |options| &options.rated.file,
    set: |options, path| options.rated.load(path),
};

const WEIGHTS_FILE: Field = Field::File {
    get: |options| &options.chess.weights_file,
    set: |options, path| options.chess.load_weights(path),
};

const GREATEST_SKILL: i64 = FULL_SKILL as i64;

const TABLE: &[OptionSpec] = &[
    structural("Hash", spin!(hash, 1, 1 << 20)),
    structural("Clear Hash", Field::Button),
    live("HashFile", HASH_FILE),
    live("Save Hash", Field::Transfer(Transfer::Save)),
    live("Load Hash", Field::Transfer(Transfer::Load)),
    structural("Threads", spin!(threads, 1, 1024)),
    live("MultiPV", spin!(lines, 1, 256)),
    live("Ponder", check!(ponder)),
    live("Move Overhead", OVERHEAD),
    live("UCI_Chess960", CHESS960),
    live("UCI_ShowWDL", check!(show_wdl)),
    structural("SyzygyPath", SYZYGY_PATH),
    structural("Syzygy50MoveRule", check!(tables_heed_fifty_moves)),
    structural("OwnBook", check!(own_book)),
    structural("BookFile", BOOK_FILE),
    structural("Skill Level", spin!(skill_level, 0, GREATEST_SKILL)),
    structural("UCI_LimitStrength", LIMIT_STRENGTH),
    structural("UCI_Elo", ELO),
    structural("RatedFile", RATED_FILE),
    structural("Seed", SEED),
    structural("AI", Field::Ai),
    structural("EvalFile", EVAL_FILE),
    structural("WeightsFile", WEIGHTS_FILE),
    structural("Playouts", spin!(playouts, 1, 10_000_000)),
    structural("PlayoutPlies", spin!(playout_plies, 0, 1_000)),
    live("Rules", Field::Rules),
    live("PieceFile", PIECE_FILE),
    live("WhitePawn", Field::Essence(Color::White, Role::Pawn)),
    live("WhiteKnight", Field::Essence(Color::White, Role::Knight)),
    live("WhiteBishop", Field::Essence(Color::White, Role::Bishop)),
    live("WhiteRook", Field::Essence(Color::White, Role::Rook)),
    live("WhiteQueen", Field::Essence(Color::White, Role::Queen)),
    live("WhiteKing", Field::Essence(Color::White, Role::King)),
    live("BlackPawn", Field::Essence(Color::Black, Role::Pawn)),
    live("BlackKnight", Field::Essence(Color::Black, Role::Knight)),
    live("BlackBishop", Field::Essence(Color::Black, Role::Bishop)),
    live("BlackRook", Field::Essence(Color::Black, Role::Rook)),
    live("BlackQueen", Field::Essence(Color::Black, Role::Queen)),
    live("BlackKing", Field::Essence(Color::Black, Role::King)),
];

/// The players that a chess GUI is offered. The others are for matches.
const OFFERED_PLAYERS: &[Ai] = &[Ai::Ensemble, Ai::Basic, Ai::Rated, Ai::MonteCarlo, Ai::Mcts];

impl OptionSpec {
    /// The options to show, in their order. The `tune` feature adds the search's parameters.
    pub fn all() -> &'static [Self] {
        if cfg!(feature = "tune") { Self::with_parameters() } else { TABLE }
    }

    /// Every option that can be set, the search's parameters included.
    pub fn with_parameters() -> &'static [Self] {
        static ROWS: LazyLock<Vec<OptionSpec>> = LazyLock::new(|| {
            let parameters = Parameters::TUNABLES.iter().chain(TimeUse::TUNABLES);
            let parameters = parameters.map(|it| structural(it.name, Field::Parameter(it)));
            TABLE.iter().copied().chain(parameters).collect()
        });
        &ROWS
    }

    /// The option called `name`, in any case and with or without its spaces.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<&'static Self, EngineError> {
        let letters = |text: &str| text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let wanted = letters(name);
        let spec = Self::with_parameters().iter().find(|spec| letters(spec.name) == wanted);
        spec.ok_or_else(|| EngineError::UnknownOption(name.to_owned()))
    }

    /// The name, as UCI lists it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether this is one of the search's parameters, which only the `tune` feature shows.
    pub fn is_search_parameter(&self) -> bool {
        matches!(self.field, Field::Parameter(_))
    }

    /// What the option takes, with its value in `options`.
    pub fn kind(&self, options: &Options) -> OptionKind {
        match self.field {
            Field::Spin { min, max, get, .. } => OptionKind::Spin { value: get(options), min, max },
            Field::Check { get, .. } => OptionKind::Check(get(options)),
            Field::Ai => combo(options.ai, OFFERED_PLAYERS),
            Field::File { get, .. } => OptionKind::File(get(options).to_owned()),
            Field::Rules => combo(options.variant().rules(), Rules::ALL),
            Field::Essence(color, role) => combo(
                options.variant().armies().essence(color, role),
                options.pieces().for_role(role),
            ),
            Field::Parameter(Tunable { range, get, .. }) => OptionKind::Spin {
                value: get(options).into(),
                min: (*range.start()).into(),
                max: (*range.end()).into(),
            },
            Field::Button | Field::Transfer(_) => OptionKind::Button,
        }
    }

    pub(crate) fn needs_new_player(&self) -> bool {
        self.needs_new_player
    }

    pub(crate) fn transfer(&self) -> Option<Transfer> {
        if let Field::Transfer(transfer) = self.field { Some(transfer) } else { None }
    }

    pub(crate) fn needs(&self, lacking: &'static str) -> EngineError {
        EngineError::Needs { option: self.name, lacking }
    }

    pub(crate) fn apply(&self, options: &mut Options, value: &str) -> Result<(), EngineError> {
        let applied = match self.field {
            Field::Spin { min, max, set, .. } => {
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                number.map(|number| set(options, number))
            }
            Field::Check { set, .. } => {
                value.to_ascii_lowercase().parse().ok().map(|on| set(options, on))
            }
            Field::Ai => Ai::named(value).map(|ai| options.ai = ai),
            // UCI spells an empty string this way.
            Field::File { set, .. } => {
                Some(set(options, if value == "<empty>" { "" } else { value })?)
            }
            Field::Rules => Rules::named(value).map(|rules| options.chess.set_rules(rules)),
            Field::Essence(color, role) => {
                let essence = options.pieces().named(value).cloned();
                essence
                    .map(|essence| options.chess.set_essence(color, role, &essence))
                    .transpose()?
            }
            Field::Parameter(Tunable { range, set, .. }) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                number.map(|number| set(options, number))
            }
            Field::Button => Some(()),
            Field::Transfer(_) => return Err(self.needs("an engine that is running")),
        };
        applied.ok_or_else(|| self.refusal(options, value))
    }

    fn refusal(&self, options: &Options, value: &str) -> EngineError {
        let expected = match self.kind(options) {
            OptionKind::Spin { min, max, .. } => format!("a whole number from {min} to {max}"),
            OptionKind::Check(_) => "true or false".to_owned(),
            OptionKind::Combo { choices, .. } => format!("one of {}", choices.join(", ")),
            OptionKind::File(_) | OptionKind::Button => "a path".to_owned(),
        };
        EngineError::BadValue { option: self.name, expected, value: value.to_owned() }
    }
}

fn combo<T: ToString>(
    value: impl std::fmt::Display,
    choices: impl IntoIterator<Item = T>,
) -> OptionKind {
    let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
    OptionKind::Combo { value: value.to_string(), choices }
}
