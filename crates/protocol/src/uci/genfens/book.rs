//! Drawing positions from a book of openings, which may have millions.

use std::io::{BufRead, BufReader};
use std::path::Path;

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use torre_chess::{Epd, FenError, PgnReader, Position, Variant};
use torre_game::text::Decoder;
use torre_game::{ReadError, input};

use crate::Error;

#[derive(Debug, thiserror::Error)]
enum BookError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("line {0}: {1}")]
    Line(u64, FenError),
    #[error("it holds no position")]
    Empty,
}

/// Spare positions, for when one gives no fair opening.
const FEWEST_DRAWN: usize = 64;

/// About `count` random positions of an EPD file, or ends of the games of a PGN file; never none.
pub(super) fn sample(
    path: &Path,
    count: usize,
    variant: &Variant,
    random: &mut impl Rng,
) -> Result<Vec<Position>, Error> {
    let mut positions = draw(path, count.max(FEWEST_DRAWN), variant, random)
        .map_err(|cause| Error::Genfens(format!("{}: {cause}", path.display())))?;
    positions.shuffle(random);
    Ok(positions)
}

fn draw(
    path: &Path,
    count: usize,
    variant: &Variant,
    random: &mut impl Rng,
) -> Result<Vec<Position>, BookError> {
    let file = input::open(path).map_err(ReadError::Io)?;
    let (file, mut fault) = (BufReader::new(file), None);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let positions = if name.split('.').skip(1).any(|ending| ending.eq_ignore_ascii_case("pgn")) {
        let mut games = PgnReader::new(file);
        games.variant = variant.clone();
        let games = games.map_while(|game| game.map_err(|bad| fault = Some(bad)).ok());
        games.map(|game| game.history().current().clone()).sample(random, count)
    } else {
        // Only the lines that are drawn are parsed.
        let lines = Decoder::new(file).lines();
        let lines = lines.map_while(|line| line.map_err(|bad| fault = Some(bad.into())).ok());
        let is_position = |line: &str| !line.is_empty() && !line.starts_with('#');
        let drawn =
            lines.zip(1_u64..).filter(|(line, _)| is_position(line.trim())).sample(random, count);
        let chess960 = variant.with_rules(variant.rules(), true);
        let chess960_lines =
            drawn.iter().filter(|(line, _)| needs_chess960(line, variant, &chess960));
        let variant = if chess960_lines.count() * 2 > drawn.len() { &chess960 } else { variant };
        let read = |(line, number): &(String, u64)| {
            let epd = Epd::parse_or_chess960(line, variant);
            epd.map(|epd| epd.position).map_err(|cause| BookError::Line(*number, cause))
        };
        drawn.iter().map(read).collect::<Result<_, _>>()?
    };
    match fault {
        Some(cause) => Err(cause.into()),
        None if positions.is_empty() => Err(BookError::Empty),
        None => Ok(positions),
    }
}

/// Whether all the castling rights of `line` are real in Chess960 alone. Nothing else tells the
/// engine that a book is of Chess960, and most lines must agree, since a few may be stale.
fn needs_chess960(line: &str, variant: &Variant, chess960: &Variant) -> bool {
    let is_whole = |variant| Epd::parse(line, variant).is_ok_and(|epd| epd.warnings.is_empty());
    !is_whole(variant) && is_whole(chess960)
}
