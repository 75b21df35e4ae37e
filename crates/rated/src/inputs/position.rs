//! The facts of a position, which all of its moves share.

use torre_chess::{Bitboard, Color, Role};

use super::Scene;
use super::rows::{CENTIPAWNS, PAWNS, Rows, flag, level, signed, victim};
use crate::survey::{class, dearest};

pub(crate) const POSITION_ROWS: usize = 2_836;

pub(super) fn describe(scene: &Scene<'_>) -> Vec<u16> {
    const USUALLY_ENOUGH: usize = 64;
    let mut found = Vec::with_capacity(USUALLY_ENOUGH);
    let mut rows = Rows::new(|row| found.push(row));
    pieces(scene, &mut rows);
    last_moves(scene, &mut rows);
    stage(scene, &mut rows);
    prospects(scene, &mut rows);
    debug_assert_eq!(rows.total(), POSITION_ROWS);
    found
}

fn pieces(scene: &Scene<'_>, rows: &mut Rows<impl FnMut(u16)>) {
    let Scene { board, survey, us, .. } = scene;
    for squares in [board.occupied(), survey.in_danger | survey.prey] {
        let standing = squares.into_iter().filter_map(|square| {
            let piece = board.piece_at(square)?;
            Some([usize::from(piece.color() == *us), piece.role().index(), scene.seen(square)])
        });
        rows.facts([2, 6, 64], standing);
    }
}

fn last_moves(scene: &Scene<'_>, rows: &mut Rows<impl FnMut(u16)>) {
    for plies in [1, 2] {
        let played = scene.moment.played(plies);
        rows.facts([6, 64], played.map(|it| [it.role.index(), scene.seen(it.to)]));
        rows.facts([64], played.map(|it| [scene.seen(it.from)]));
        rows.fact([(played.map_or(5, |it| class(it.captured)), 6)]);
    }
    for plies in [3, 4] {
        rows.facts([64], scene.moment.played(plies).map(|it| [scene.seen(it.to)]));
    }
}

fn stage(scene: &Scene<'_>, rows: &mut Rows<impl FnMut(u16)>) {
    let &Scene { board, us, .. } = scene;
    for side in [us, !us] {
        let queens = board.pieces(side, Role::Queen);
        rows.fact([(board.non_pawn_material(side).count(), 8), flag(queens.any())]);
        rows.fact([(board.pieces(side, Role::Pawn).count(), 9)]);
        let rights = board.castling_rooks() & board.by_color(side);
        let has_right = |wing: Bitboard| flag((rights & wing).any());
        rows.fact([has_right(Bitboard::file(0)), has_right(Bitboard::file(7))]);
    }
    // A position that was set up counts its moves from 1, so the number alone would mislead.
    let known_moves = [1, 4, 8, 12, 16, 22, 30, 40, 60, 80];
    let known = known_moves.into_iter().filter(|&plies| scene.moment.played(plies).is_some());
    rows.fact([(known.count(), known_moves.len() + 1), flag(us == Color::White)]);
    rows.fact([level(board.halfmove_clock() as i32, [1, 2, 4, 8, 16, 32])]);
}

fn prospects(scene: &Scene<'_>, rows: &mut Rows<impl FnMut(u16)>) {
    let Scene { board, survey, earlier_survey, .. } = scene;
    rows.fact([flag(board.is_check()), flag(scene.is_mate_threatened)]);
    rows.fact([signed(scene.best_score, CENTIPAWNS)]);
    rows.fact([signed(scene.best_score - scene.evaluation, CENTIPAWNS)]);
    rows.fact([level(scene.best_score - scene.second_score, CENTIPAWNS)]);
    rows.fact([signed(scene.best_material, PAWNS)]);
    rows.fact([signed(scene.best_material - scene.material, PAWNS)]);
    let dangers = (survey.in_danger, earlier_survey.in_danger);
    for (now, before) in [dangers, (survey.prey, earlier_survey.prey)] {
        rows.fact([victim(dearest(board, now & !before)), victim(dearest(board, now & before))]);
    }
}
