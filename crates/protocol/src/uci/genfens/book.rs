//! Drawing positions from a book of openings, which may have millions.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use torre_chess::{Epd, FenWarning, PgnReader, Position, Variant};
use torre_game::text::Decoder;

/// Spare positions, for when one gives no fair opening.
const FEWEST_DRAWN: usize = 64;

/// About `count` random positions of an EPD file, or ends of the games of a PGN file; never none.
pub(super) fn sample(
    path: &Path,
    count: usize,
    variant: &Variant,
    random: &mut impl Rng,
) -> Result<Vec<Position>, String> {
    let mut positions = draw(path, count.max(FEWEST_DRAWN), variant, random)
        .map_err(|cause| format!("{}: {cause}", path.display()))?;
    positions.shuffle(random);
    Ok(positions)
}

fn draw(
    path: &Path,
    count: usize,
    variant: &Variant,
    random: &mut impl Rng,
) -> Result<Vec<Position>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    let (file, mut fault) = (BufReader::new(file), None);
    let positions = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn")) {
        let mut games = PgnReader::new(file);
        games.variant = variant.clone();
        let games = games.map_while(|game| game.map_err(|bad| fault = Some(bad.to_string())).ok());
        games.map(|game| game.history().current().clone()).sample(random, count)
    } else {
        // Only the lines that are drawn are parsed.
        let lines = Decoder::new(file).lines();
        let lines = lines.map_while(|line| line.map_err(|bad| fault = Some(bad.to_string())).ok());
        let is_position = |line: &str| !line.is_empty() && !line.starts_with('#');
        let drawn =
            lines.zip(1_u64..).filter(|(line, _)| is_position(line.trim())).sample(random, count);
        let chess960 = variant.with_rules(variant.rules(), true);
        let read = |(line, number): &(String, u64)| {
            read_line(line, variant, &chess960).map_err(|cause| format!("line {number}: {cause}"))
        };
        drawn.iter().map(read).collect::<Result<_, _>>()?
    };
    match fault {
        Some(cause) => Err(cause),
        None if positions.is_empty() => Err("it holds no position".to_owned()),
        None => Ok(positions),
    }
}

/// Nothing tells the engine that a book is of Chess960, except its castling rights.
fn read_line(line: &str, variant: &Variant, chess960: &Variant) -> Result<Position, String> {
    let epd = Epd::parse(line, variant).map_err(|error| error.to_string())?;
    if epd.warnings.iter().any(|warning| matches!(warning, FenWarning::CastlingNeedsChess960(_))) {
        return Position::from_fen(line, chess960).map_err(|error| error.to_string());
    }
    Ok(epd.position)
}
