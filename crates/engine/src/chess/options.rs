//! The options that choose which chess is played, and the files that serve it.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use torre_chess::{Armies, Color, Essence, PieceSet, Role, Rules, Variant};
use torre_game::text;

use super::basic::Weights;
use super::search::Parameters;
use crate::book::Book;
use crate::tablebase::Syzygy;
use crate::{EngineError, files};

/// The built-in essences and those of the piece file at `path`.
///
/// # Errors
/// If the file cannot be read or is wrong. The error names the file, the line and the cause.
pub fn read_piece_file(path: &Path) -> Result<PieceSet, EngineError> {
    read_text(path, PieceSet::parse)
}

fn read_text<T, E: Display>(
    path: &Path,
    parse: fn(&str) -> Result<T, E>,
) -> Result<T, EngineError> {
    const LARGEST_MEBIBYTES: usize = 1;
    let bytes = files::read(path, LARGEST_MEBIBYTES)?;
    parse(&text::decode(&bytes)).map_err(|cause| files::error(path, cause))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ChessOptions {
    pub(crate) variant: Variant,
    pub(crate) pieces: PieceSet,
    pub(crate) piece_file: String,
    pub(crate) book: Option<Arc<Book>>,
    pub(crate) book_file: String,
    pub(crate) tables: Option<Arc<Syzygy>>,
    pub(crate) syzygy_path: String,
    /// `Basic`'s, unless they are the built-in ones.
    pub(crate) weights: Option<Arc<Weights>>,
    pub(crate) weights_file: String,
    pub(crate) parameters: Parameters,
}

impl ChessOptions {
    pub(crate) fn set_rules(&mut self, rules: Rules) {
        self.variant = self.variant.with_rules(rules, self.variant.is_chess960());
    }

    pub(crate) fn set_chess960(&mut self, is_chess960: bool) {
        self.variant = self.variant.with_rules(self.variant.rules(), is_chess960);
    }

    pub(crate) fn set_essence(
        &mut self,
        color: Color,
        role: Role,
        essence: &Essence,
    ) -> Result<(), EngineError> {
        let mut armies = self.variant.armies().clone();
        armies.set(color, role, essence)?;
        self.set_armies(armies)
    }

    /// Replaces the piece file. Essences in use take their new definitions.
    pub(crate) fn load_pieces(&mut self, path: &str) -> Result<(), EngineError> {
        let pieces =
            if path.is_empty() { PieceSet::default() } else { read_piece_file(Path::new(path))? };
        let mut armies = Armies::default();
        for color in Color::ALL {
            for role in Role::ALL {
                let name = self.variant.armies().essence(color, role).name();
                let cause = format!("{color}{role} is {name}, which would no longer exist");
                let essence = pieces
                    .named(name)
                    .ok_or_else(|| files::error(Path::new("PieceFile"), cause))?;
                armies.set(color, role, essence)?;
            }
        }
        self.set_armies(armies)?;
        (self.pieces, self.piece_file) = (pieces, path.to_owned());
        Ok(())
    }

    pub(crate) fn load_book(&mut self, path: &str) -> Result<(), EngineError> {
        let book = (!path.is_empty()).then(|| Book::read(Path::new(path))).transpose()?;
        (self.book, self.book_file) = (book.map(Arc::new), path.to_owned());
        Ok(())
    }

    pub(crate) fn load_weights(&mut self, path: &str) -> Result<(), EngineError> {
        let weights =
            (!path.is_empty()).then(|| read_text(Path::new(path), str::parse)).transpose()?;
        (self.weights, self.weights_file) = (weights.map(Arc::new), path.to_owned());
        Ok(())
    }

    pub(crate) fn open_tables(&mut self, folders: &str) -> Result<(), EngineError> {
        let tables = (!folders.is_empty()).then(|| Syzygy::open(folders)).transpose()?;
        (self.tables, self.syzygy_path) = (tables.map(Arc::new), folders.to_owned());
        Ok(())
    }

    fn set_armies(&mut self, armies: Armies) -> Result<(), EngineError> {
        self.variant = Variant::new(self.variant.rules(), armies, self.variant.is_chess960())?;
        Ok(())
    }
}
