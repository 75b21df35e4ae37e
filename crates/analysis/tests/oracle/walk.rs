//! A line replayed by shakmaty, and the facts that sentences speak of.

use shakmaty::san::SanPlus;
use shakmaty::{Bitboard, Chess, Color, File, Move, Piece, Position, Role, Square, attacks};

pub(crate) struct Walk {
    pub(crate) sans: Vec<String>,
    pub(crate) moves: Vec<Move>,
    positions: Vec<Chess>,
}

impl Walk {
    pub(crate) fn new(start: &Chess, sans: Vec<String>) -> Self {
        let (mut positions, mut moves) = (vec![start.clone()], Vec::new());
        for san in &sans {
            let position = positions[moves.len()].clone();
            let mv = san.parse::<SanPlus>().unwrap().san.to_move(&position).unwrap();
            positions.push(position.play(mv).unwrap());
            moves.push(mv);
        }
        Self { sans, moves, positions }
    }

    /// The position after so many `plies`, or the last.
    pub(crate) fn at(&self, plies: usize) -> &Chess {
        &self.positions[plies.min(self.moves.len())]
    }

    pub(crate) fn end(&self) -> &Chess {
        self.at(usize::MAX)
    }

    pub(crate) fn ever(&self, holds: impl Fn(&Chess) -> bool) -> bool {
        self.positions.iter().any(holds)
    }

    pub(crate) fn moves_of(&self, color: Color) -> impl Iterator<Item = Move> {
        self.moves
            .iter()
            .zip(&self.positions)
            .filter(move |(_, it)| it.turn() == color)
            .map(|it| *it.0)
    }

    /// How many more of `role` `color` has taken than it has lost.
    pub(crate) fn won(&self, color: Color, role: Role) -> i32 {
        let taken =
            |color| self.moves_of(color).filter(|it| it.capture() == Some(role)).count() as i32;
        taken(color) - taken(!color)
    }

    /// The pawns' worth that `color` has gained at the end.
    pub(crate) fn gain(&self, color: Color) -> f64 {
        lead(self.end(), color) - lead(self.at(0), color)
    }

    /// Whether the piece that is on `square` after so many `plies` is taken later.
    pub(crate) fn loses(&self, plies: usize, mut square: Square) -> bool {
        self.moves.iter().skip(plies).any(|mv| {
            let is_taken = mv.is_capture() && mv.to() == square;
            square = if mv.from() == Some(square) { mv.to() } else { square };
            is_taken
        })
    }
}

pub(crate) fn worth(role: Role) -> f64 {
    [1.0, 3.2, 3.2, 5.0, 9.5, 100.0][role as usize - 1]
}

fn lead(position: &Chess, color: Color) -> f64 {
    let signed =
        |(_, it): (Square, Piece)| if it.color == color { worth(it.role) } else { -worth(it.role) };
    position.board().iter().map(signed).sum()
}

pub(crate) fn role_named(word: &str) -> Option<Role> {
    let names = ["pawn", "knight", "bishop", "rook", "queen", "king"];
    Some(Role::ALL[names.iter().position(|&it| it == word.trim_end_matches('s'))?])
}

/// The square of `the king` or `the rook on a8`, if `color` has that piece there.
pub(crate) fn find(position: &Chess, color: Color, words: &str) -> Option<Square> {
    let Some((name, square)) = words.strip_prefix("the ")?.split_once(" on ") else {
        return position.board().king_of(color).filter(|_| words == "the king");
    };
    let (square, role) = (square.parse().ok()?, role_named(name)?);
    (position.board().piece_at(square) == Some(role.of(color))).then_some(square)
}

pub(crate) fn attackers(position: &Chess, square: Square, color: Color) -> Bitboard {
    position.board().attacks_to(square, color, position.board().occupied())
}

/// `color`'s pieces that attack `front`, and would attack `back` but for it.
pub(crate) fn through(position: &Chess, color: Color, front: Square, back: Square) -> Bitboard {
    let seeing =
        position.board().attacks_to(back, color, position.board().occupied().without(front));
    seeing & attackers(position, front, color) & !attackers(position, back, color)
}

/// Whether the piece on `square` is attacked by a lesser one, or attacked and not defended.
pub(crate) fn is_in_danger(position: &Chess, square: Square) -> bool {
    let piece = position.board().piece_at(square).unwrap();
    let enemies = attackers(position, square, !piece.color);
    let is_lesser = |it| worth(position.board().role_at(it).unwrap()) < worth(piece.role);
    enemies.into_iter().any(is_lesser)
        || (enemies.any() && attackers(position, square, piece.color).is_empty())
}

/// Whether every move of the piece on `square`, whose side is to move, loses it for less.
pub(crate) fn has_no_safe_move(position: &Chess, square: Square) -> bool {
    position.legal_moves().into_iter().filter(|mv| mv.from() == Some(square)).all(|mv| {
        mv.capture().is_none_or(|role| worth(role) < worth(mv.role()))
            && is_in_danger(&position.clone().play(mv).unwrap(), mv.to())
    })
}

pub(crate) fn pieces(position: &Chess, color: Color, role: Role) -> Bitboard {
    position.board().by_piece(role.of(color))
}

pub(crate) fn pawns_on(position: &Chess, color: Color, file: Option<File>) -> Bitboard {
    file.map_or(Bitboard::EMPTY, |file| pieces(position, color, Role::Pawn) & Bitboard::from(file))
}

/// The enemy pawns ahead of `square`, as `color` sees it, that are so many `files` away.
pub(crate) fn pawns_ahead(position: &Chess, color: Color, square: Square, files: &[i32]) -> usize {
    let pawns = files.iter().flat_map(|&it| pawns_on(position, !color, square.file().offset(it)));
    pawns.filter(|it| color.relative_rank(it.rank()) > color.relative_rank(square.rank())).count()
}

pub(crate) fn passed_pawns(position: &Chess, color: Color) -> Vec<Square> {
    let pawns = pieces(position, color, Role::Pawn).into_iter();
    pawns.filter(|&it| pawns_ahead(position, color, it, &[-1, 0, 1]) == 0).collect()
}

/// How many of the enemy's pieces attack the squares round `color`'s king.
pub(crate) fn besiegers(position: &Chess, color: Color) -> usize {
    let (board, zone) =
        (position.board(), attacks::king_attacks(position.board().king_of(color).unwrap()));
    let officers = board.by_color(!color) & !board.pawns() & !board.kings();
    officers.into_iter().filter(|&it| (board.attacks_from(it) & zone).any()).count()
}
