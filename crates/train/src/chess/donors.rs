//! Where a network for armies from a piece file gets its first weights: each piece starts as the
//! built-in one that moves most like it.

use torre_chess::{Armies, Color, Essence, Piece, Role};
use torre_engine::ensemble::{Layout, SQUARES};

/// For each input of `new`, which serves `armies`, the input of `old` that it starts from.
pub(super) fn inputs(armies: &Armies, new: Layout, old: Layout) -> Option<Vec<Option<usize>>> {
    let lineup = new.lineup(armies)?;
    let mut first_inputs = vec![0; new.bucket_inputs() / SQUARES];
    for owner in Color::ALL {
        for role in Role::ALL {
            let (donor, donor_role) = nearest(armies.essence(owner, role), role, old)?;
            let mut with_donor = Armies::default();
            with_donor.set(owner, donor_role, donor).ok()?;
            for side in Color::ALL {
                let heir = new.first_inputs(lineup, side)[Piece::new(owner, role).index()];
                first_inputs[usize::from(heir) / SQUARES] = old
                    .first_inputs(old.lineup(&with_donor)?, side)
                    [Piece::new(owner, donor_role).index()];
            }
        }
    }
    let source = |input: usize| {
        let within = input % new.bucket_inputs();
        let bucket_start = new.like_input(input - within, old)?;
        Some(bucket_start + usize::from(first_inputs[within / SQUARES]) + input % SQUARES)
    };
    Some((0..new.inputs()).map(source).collect())
}

/// Pawns and kings matter for more than their moves, so they take after their own kind.
fn nearest(essence: &Essence, role: Role, old: Layout) -> Option<(&'static Essence, Role)> {
    let roles: &[Role] = match role {
        Role::Pawn | Role::King => &[role],
        _ => &[role, Role::Knight, Role::Bishop, Role::Rook, Role::Queen],
    };
    let known = &Essence::built_in()[..old.experts()];
    let pieces = known.iter().flat_map(|donor| roles.iter().map(move |&role| (donor, role)));
    let distance =
        |&(donor, donor_role): &(&Essence, Role)| essence.distance(role, donor, donor_role);
    pieces
        .filter(|(donor, role)| donor.has(*role))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

#[cfg(test)]
mod tests {
    use torre_chess::PieceSet;

    use super::*;

    #[test]
    fn a_piece_starts_as_the_built_in_one_that_moves_like_it() {
        let pieces =
            PieceSet::parse("[[essence]]\nname = \"Own\"\nknight = \"R6\"\nqueen = \"NK\"");
        let armies = Armies::parse("Own/Classic", &pieces.unwrap()).unwrap();
        let (new, old) = (Layout::serving(&armies), Layout::ESSENCES);
        let sources = inputs(&armies, new, old).unwrap();
        let input = |layout: Layout, armies: &Armies, role| {
            let first = layout.first_inputs(layout.lineup(armies).unwrap(), Color::Black);
            usize::from(first[Piece::new(Color::White, role).index()]) + 9
        };
        let blue_knights = Armies::parse("CBCC/CCCC", &PieceSet::default()).unwrap();
        for (role, donor) in
            [(Role::Knight, Role::Rook), (Role::Queen, Role::Knight), (Role::King, Role::King)]
        {
            assert_eq!(sources[input(new, &armies, role)], Some(input(old, &blue_knights, donor)));
        }
    }
}
