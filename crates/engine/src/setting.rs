//! The options that code sets, as types.

use std::path::PathBuf;

use torre_chess::{Color, Essence, Role, Rules};

use crate::Ai;

/// An option with its value. It goes through the same table as a typed one, and so keeps to the
/// same range.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The kind of player.
    Ai(Ai),
    /// The memory for the search, in MiB.
    Hash(usize),
    /// The threads that search.
    Threads(usize),
    /// How many of the best lines to report.
    MultiPv(usize),
    /// Whether to think on the opponent's time.
    Ponder(bool),
    /// Whether to play from the book.
    OwnBook(bool),
    /// The strength, from 0 to 20.
    SkillLevel(u32),
    /// Whether the rated player plays, whatever the kind of player says.
    LimitStrength(bool),
    /// The rated player's rating.
    Elo(u32),
    /// What fixes every random choice.
    Seed(u64),
    /// The games that `MonteCarlo` plays after each move.
    Playouts(u32),
    /// The rule set of chess.
    Rules(Rules),
    /// Whether castling is that of Chess960.
    Chess960(bool),
    /// A network in place of the built-in ones.
    EvalFile(PathBuf),
    /// A file of further essences.
    PieceFile(PathBuf),
    /// The essence of one side's pieces of one role.
    Essence(Color, Role, Essence),
}

impl Setting {
    /// The option's name and its value, as UCI spells them.
    pub fn spelled(&self) -> (String, String) {
        let (name, value): (_, &dyn ToString) = match self {
            Self::Ai(ai) => ("AI", ai),
            Self::Hash(mebibytes) => ("Hash", mebibytes),
            Self::Threads(count) => ("Threads", count),
            Self::MultiPv(lines) => ("MultiPV", lines),
            Self::Ponder(is_on) => ("Ponder", is_on),
            Self::OwnBook(is_on) => ("OwnBook", is_on),
            Self::SkillLevel(level) => ("Skill Level", level),
            Self::LimitStrength(is_on) => ("UCI_LimitStrength", is_on),
            Self::Elo(rating) => ("UCI_Elo", rating),
            Self::Seed(seed) => ("Seed", seed),
            Self::Playouts(count) => ("Playouts", count),
            Self::Rules(rules) => ("Rules", rules),
            Self::Chess960(is_on) => ("UCI_Chess960", is_on),
            Self::EvalFile(path) => ("EvalFile", &path.display()),
            Self::PieceFile(path) => ("PieceFile", &path.display()),
            Self::Essence(color, role, essence) => (&*format!("{color}{role}"), essence),
        };
        (name.to_owned(), value.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    #[test]
    fn every_setting_reaches_its_option_and_keeps_to_its_range() {
        use Setting as S;
        let red = &Essence::built_in()[1];
        let numbers = [S::Hash(2), S::Threads(3), S::MultiPv(4), S::SkillLevel(5), S::Playouts(6)];
        let others = [S::Ai(Ai::Mcts), S::Seed(7), S::Ponder(true), S::OwnBook(true)];
        let chess = [
            S::Rules(Rules::Plain),
            S::Chess960(true),
            S::EvalFile(PathBuf::new()),
            S::PieceFile(PathBuf::new()),
            S::Essence(Color::Black, Role::Rook, red.clone()),
        ];
        let it = Options::default().with(numbers.into_iter().chain(others).chain(chess)).unwrap();
        assert_eq!((it.hash, it.threads, it.lines, it.skill_level, it.playouts), (2, 3, 4, 5, 6));
        assert_eq!((it.ai, it.seed, it.ponder, it.own_book), (Ai::Mcts, Some(7), true, true));
        assert_eq!(format!("{:?}", it.variant()), "Plain CCCC/CCCR Chess960");
        assert!(it.with([S::SkillLevel(21)]).is_err());
    }
}
