//! Orthodox data for bullet, a trainer that runs on a GPU.

use std::io::Write;
use std::path::Path;

use bulletformat::{BulletFormat, ChessBoard};
use torre_chess::{Color, Position, Role};
use torre_game::Side;

use super::is_quiet;
use crate::corpus::open;
use crate::data::{DECIDED, PackedGame};
use crate::{Recordable, Source, TrainError, output};

/// Writes the quiet positions of `sources` to the new file `out` in bulletformat, game after game,
/// and gives their number.
///
/// # Errors
/// If `out` exists, or a source is cut, foreign or has other than Classic armies.
pub fn export_for_bullet(sources: &[Source], out: &Path) -> Result<u64, TrainError> {
    let mut file = output::claim(out, &output::paths(sources), "empty", |_| false)?;
    let (mut count, mut cache) = (0, <Position as Recordable>::Cache::default());
    for source in sources {
        let mut reader = open::<Position>(source, None)?;
        while let Some(record) = reader.read()? {
            let boards = boards(&record, source, &mut cache)?;
            file.write_all(ChessBoard::as_bytes_slice(&boards)).map_err(TrainError::at(out))?;
            count += boards.len() as u64;
        }
    }
    file.publish()?;
    Ok(count)
}

fn boards(
    record: &PackedGame,
    source: &Source,
    cache: &mut <Position as Recordable>::Cache,
) -> Result<Vec<ChessBoard>, TrainError> {
    let result = record.winner.map_or(0.5, |winner| f32::from(winner == Side::First));
    let mut boards = Vec::new();
    record
        .replay(cache, |position: &Position, best, score| {
            let (board, armies) = (position.board(), position.variant().armies());
            if !armies.is_classic() || board.occupied().count() > 32 {
                boards.push(Err(format!(
                    "bulletformat cannot hold {position} with the armies {armies}"
                )));
            } else if is_quiet(position, best) {
                let [white, black] = Color::ALL.map(|color| board.by_color(color).0);
                let [pawns, knights, bishops, rooks, queens, kings] =
                    Role::ALL.map(|role| board.by_role(role).0);
                let sets = [white, black, pawns, knights, bishops, rooks, queens, kings];
                let score =
                    ((f32::from(score) * source.score_factor) as i16).clamp(-DECIDED, DECIDED);
                let for_white = score * board.turn().sign() as i16;
                boards.push(ChessBoard::from_raw(sets, board.turn().index(), for_white, result));
            }
        })
        .map_err(TrainError::at(&source.path))?;
    boards.into_iter().collect::<Result<_, _>>().map_err(TrainError::at(&source.path))
}
