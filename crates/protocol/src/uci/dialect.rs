//! The Malakh dialect: the extended UCI that the game Chess Evolved 2 speaks.

use std::path::Path;
use std::time::Duration;

use torre_chess::{Color, Essence, Mobility, Move, Position, Role, Rules, Square};
use torre_engine::{EngineError, Options, Setting};
use torre_game::{Ending, Game, IllegalMove, Limits};

/// How long to think for a GUI that asks only for a shallow depth.
const CHESS_EVOLVED_MOVETIME: Duration = Duration::from_millis(500);

/// A form of UCI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// UCI as chess GUIs speak it.
    #[default]
    Standard,
    /// The Malakh engine's, with `mobility`, `check` and `result` lines and suffixes on moves.
    /// The rules default to `Malakh`.
    Malakh,
    /// The Malakh dialect as Chess Evolved 2 needs it: the rules default to `Plain`, and the depth
    /// of `go` is a minimum.
    ChessEvolved,
}

impl Dialect {
    /// The dialect of a program started as `path`. Chess Evolved 2 passes no arguments, so a file
    /// name that contains `malakh` stands for them.
    pub fn of_program(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.contains("malakh") { Self::ChessEvolved } else { Self::Standard }
    }

    pub(crate) fn with_defaults(self, options: Options) -> Result<Options, EngineError> {
        options.with(match self {
            Self::Standard => None,
            Self::Malakh => Some(Setting::Rules(Rules::Malakh)),
            // That GUI drops the suffixes of `bestmove`, and would lose track of en passant.
            Self::ChessEvolved => Some(Setting::Rules(Rules::Plain)),
        })
    }

    pub(super) fn is_malakh(self) -> bool {
        self != Self::Standard
    }

    /// What `limits` mean in this dialect.
    pub(super) fn interpret(self, mut limits: Limits) -> Limits {
        if self == Self::ChessEvolved && limits.depth.map(Limits::depth) == Some(limits) {
            limits.minimum_depth = limits.depth.take();
            limits.movetime = Some(CHESS_EVOLVED_MOVETIME);
        }
        limits
    }

    pub(super) fn move_text(self, position: &Position, mv: Move) -> String {
        let text = position.move_text(mv);
        let (piece, variant) = (position.board().moved_piece(mv), position.variant());
        if !self.is_malakh() || !variant.rules().has_en_passant() || piece.role() != Role::Pawn {
            return text;
        }
        let (from, to) = (mv.from(), mv.to());
        let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        match (files, ranks) {
            (1, 1) => text + "_V",
            (0, 2) if variant.grants_en_passant(piece.color()) => {
                format!("{text}_H{}", Square::new(from.file(), from.rank().midpoint(to.rank())))
            }
            _ => text,
        }
    }
}

/// Reads a move in coordinates. Its suffixes say nothing that the position does not.
pub(super) fn parse_move(position: &Position, text: &str) -> Result<Move, IllegalMove> {
    let mut parts = text.split('_');
    let mv = parts.next().and_then(|coordinates| position.parse_move(coordinates).ok());
    let is_suffix = |part: &str| match part.split_at_checked(1) {
        Some(("V" | "v", "")) => true,
        Some(("H" | "h", square)) => Square::named(&square.to_ascii_lowercase()).is_some(),
        _ => false,
    };
    mv.filter(|_| parts.all(is_suffix)).ok_or_else(|| IllegalMove::new(text, position))
}

/// The `result` line, if the game has ended in one of the ways that the dialect knows.
pub(super) fn result_line(position: &Position) -> Option<String> {
    let outcome = position.outcome(&[])?;
    match (outcome.winner, outcome.ending) {
        (Some(winner), _) => Some(format!("result {}", Color::from(winner))),
        (None, Ending::Stalemate | Ending::FiftyMoves) => Some("result Stalemate".into()),
        (None, _) => None,
    }
}

/// The `mobility` line for every row of every piece that such lines can describe.
pub(super) fn mobility_lines(options: &Options) -> Vec<String> {
    let line = |role: Role, essence: &Essence, row| format!("mobility {role:?} {essence} {row}");
    let mut lines = Vec::new();
    if options.variant().rules().has_double_step() {
        lines.push(line(Role::Pawn, Essence::classic(), Mobility::DOUBLE_STEP));
    }
    for role in Role::ALL {
        for essence in options.pieces().essences() {
            let rows = essence.mobility(role);
            if rows.iter().all(|row| row.is_plain()) {
                lines.extend(rows.iter().map(|&row| line(role, essence, row)));
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_file_name_selects_the_dialect() {
        let dialect = |path: &str| Dialect::of_program(Path::new(path));
        assert_eq!(dialect("bin/Malakh-chess-engine.exe"), Dialect::ChessEvolved);
        assert_eq!(dialect("malakh/torre"), Dialect::Standard);
    }

    #[test]
    fn a_lone_depth_is_a_minimum_for_chess_evolved_only() {
        let limits = Dialect::ChessEvolved.interpret(Limits::depth(3));
        assert_eq!((limits.minimum_depth, limits.depth), (Some(3), None));
        assert_eq!(limits.movetime, Some(CHESS_EVOLVED_MOVETIME));
        assert_eq!(Dialect::ChessEvolved.interpret(Limits::nodes(9)), Limits::nodes(9));
        assert_eq!(Dialect::Malakh.interpret(Limits::depth(3)), Limits::depth(3));
    }
}
