//! Seeded random games beside a generator that makes each move and looks at the king.

use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use torre_chess::{
    Armies, Color, Letters, Mobility, Move, Passage, Piece, PieceSet, Position, Role, Rules,
    Square, Variant,
};
use torre_game::Game;

use crate::moves_from;

#[derive(Clone)]
struct Plain {
    variant: Variant,
    squares: [Option<Piece>; 64],
    turn: Color,
    unmoved: Vec<Square>,
    skipped: Option<Square>,
}

fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(Square::from_index)
}

impl Plain {
    fn new(start: &Position) -> Self {
        Self {
            variant: start.variant().clone(),
            squares: std::array::from_fn(|index| start.board().piece_at(Square::from_index(index))),
            turn: Color::White,
            unmoved: squares().collect(),
            skipped: None,
        }
    }

    fn at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    fn is_classic_pawn(&self, piece: Piece) -> bool {
        piece.role() == Role::Pawn
            && self.variant.armies().essence(piece.color(), Role::Pawn).is_classic()
    }

    /// Each square that the piece on `from` reaches, with the row that reaches it.
    fn reach(&self, from: Square, piece: Piece) -> Vec<(Square, Mobility)> {
        let (color, role) = (piece.color(), piece.role());
        let mut rows = self.variant.armies().essence(color, role).mobility(role).to_vec();
        let is_home = from.relative_to(color).rank() == usize::from(role == Role::Pawn);
        if self.is_classic_pawn(piece) && self.variant.rules() != Rules::Plain {
            rows.push(Mobility::DOUBLE_STEP);
        }
        let mut reached = Vec::new();
        for row in rows.into_iter().filter(|row| is_home || !row.is_initial) {
            let mut screens = Vec::new();
            for count in 0..if row.limit == 0 { 8 } else { i32::from(row.limit) } {
                let along = |first: i8, step: i8| {
                    (i32::from(first) + count * i32::from(step)) * color.sign()
                };
                let (x, y) = (along(row.offset.0, row.step.0), along(row.offset.1, row.step.1));
                let Some(to) = from.offset(x, y) else { break };
                let arrives = match row.passage {
                    Passage::Lame => self.can_walk(from, x, y),
                    Passage::Hop => screens.len() == 1,
                    Passage::Grasshop => screens == [count - 1],
                    _ => screens.is_empty(),
                };
                reached.extend(arrives.then_some((to, row)));
                screens.extend(self.at(to).map(|_| count));
            }
        }
        reached
    }

    fn can_walk(&self, from: Square, x: i32, y: i32) -> bool {
        let length = x.abs().max(y.abs());
        let after = |steps: i32, way: i32| way.signum() * (steps - length + way.abs()).max(0);
        (1..length).all(|it| self.at(from.offset(after(it, x), after(it, y)).unwrap()).is_none())
    }

    fn pieces(&self, color: Color) -> impl Iterator<Item = (Square, Piece)> {
        let all = squares().filter_map(|square| Some((square, self.at(square)?)));
        all.filter(move |(_, piece)| piece.color() == color)
    }

    fn is_in_check(&self, color: Color) -> bool {
        let king = Some(Piece::new(color, Role::King));
        let mut reached = self.pieces(!color).flat_map(|(from, piece)| self.reach(from, piece));
        reached.any(|(to, row)| row.kind.attacks() && self.at(to) == king)
    }

    fn shifted(&self, from: Square, to: Square) -> Self {
        let mut next = self.clone();
        next.squares[to.index()] = next.squares[from.index()].take();
        next.unmoved.retain(|&square| square != from && square != to);
        next.skipped = None;
        next.turn = !self.turn;
        next
    }

    fn children(&self) -> Vec<(String, Self)> {
        let mut children = self.castlings();
        for (from, piece) in self.pieces(self.turn) {
            let reach = self.reach(from, piece);
            for &(to, row) in &reach {
                let attacks_there =
                    reach.iter().any(|&(other, row)| other == to && row.kind.attacks());
                let in_passing =
                    piece.role() == Role::Pawn && self.skipped == Some(to) && attacks_there;
                let is_allowed = match self.at(to) {
                    Some(other) => other.color() != self.turn && row.kind.attacks(),
                    None => row.kind.moves() || in_passing,
                };
                if is_allowed {
                    self.add_step(piece, from, to, in_passing, &mut children);
                }
            }
        }
        children.sort_by(|left, right| left.0.cmp(&right.0));
        children.dedup_by(|left, right| left.0 == right.0);
        children.retain(|(_, child)| !child.is_in_check(self.turn));
        children
    }

    fn add_step(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
        in_passing: bool,
        into: &mut Vec<(String, Self)>,
    ) {
        let mut next = self.shifted(from, to);
        let behind = to.offset(0, -self.turn.sign());
        if in_passing {
            next.squares[behind.unwrap().index()] = None;
        }
        let has_en_passant = matches!(self.variant.rules(), Rules::Standard | Rules::Malakh);
        if self.is_classic_pawn(piece) && from.distance(to) == 2 && has_en_passant {
            next.skipped = behind;
        }
        if piece.role() != Role::Pawn || to.relative_to(self.turn).rank() < 7 {
            return into.push((format!("{from}{to}"), next));
        }
        for letter in if self.variant.rules() == Rules::Simple { "q" } else { "qrbn" }.chars() {
            next.squares[to.index()] =
                Some(Piece::new(self.turn, Role::from_letter(letter).unwrap()));
            into.push((format!("{from}{to}{letter}"), next.clone()));
        }
    }

    fn castlings(&self) -> Vec<(String, Self)> {
        let on = |file| Square::new(file, 0).relative_to(self.turn);
        let mut castlings = Vec::new();
        for (rook, gap, crossed, target) in [(7, 5..7, 5, 6), (0, 1..4, 3, 2)] {
            if matches!(self.variant.rules(), Rules::Standard | Rules::Simple)
                && [4, rook].iter().all(|&file| self.unmoved.contains(&on(file)))
                && gap.into_iter().all(|file| self.at(on(file)).is_none())
                && !self.is_in_check(self.turn)
                && !self.shifted(on(4), on(crossed)).is_in_check(self.turn)
            {
                let mut next = self.shifted(on(4), on(target)).shifted(on(rook), on(crossed));
                next.turn = !self.turn;
                let reach = self.reach(on(4), Piece::new(self.turn, Role::King));
                let steps_there =
                    reach.iter().any(|&(to, row)| to == on(target) && row.kind.moves());
                let named = on(if steps_there { rook } else { target });
                castlings.push((format!("{}{named}", on(4)), next));
            }
        }
        castlings
    }
}

fn random_piece_file(random: &mut Xoshiro256PlusPlus) -> String {
    let mut text = String::from("[[essence]]\nname = \"Users\"\n");
    for role in ["pawn", "knight", "bishop", "rook"] {
        write!(text, "{role} = [").unwrap();
        for _ in 0..random.random_range(1..5) {
            let kind = ["Move", "Attack", "AttackMove", "AttackMove"].choose(random).unwrap();
            let mirror =
                ["", ", mirror = \"sideways\"", ", mirror = \"all\""].choose(random).unwrap();
            let offset = [random.random_range(-2..=2), random.random_range(1..=3)];
            let other = [random.random_range(-2..=2), *[-1, 1].choose(random).unwrap()];
            let step = if random.random() { offset } else { other };
            let limit = random.random_range(0..4);
            write!(text, "{{ kind = \"{kind}\", offset = {offset:?}, step = {step:?}, limit = {limit}{mirror} }},").unwrap();
        }
        text += "]\n";
    }
    text += "[[essence]]\nname = \"Odd\"\npawn = \"fmWfcFifmnH\"\n";
    let terms = [
        "W", "F", "N", "K", "sD", "fA", "hrN", "R2", "bB", "NN", "nN", "nZ", "nA", "nC", "mRcpR",
        "pB", "pNN", "gQ", "cgR", "iD", "icN",
    ];
    for role in ["knight", "bishop", "rook", "queen", "king"] {
        let moves = terms.sample(random, 2).copied().collect::<Vec<_>>().join(" ");
        writeln!(text, "{role} = \"{moves}\"").unwrap();
    }
    text
}

/// Plays one random game, and says whether the armies allowed one.
fn agrees_through_a_game(seed: u64, letters: &[char]) -> bool {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let pieces = PieceSet::parse(&random_piece_file(&mut random)).unwrap();
    let royal = if letters.contains(&'O') { &['C', 'O'][..] } else { &[] };
    let mut army = || {
        let choices = [letters, letters, letters, letters, royal, royal];
        choices.into_iter().filter_map(|it| it.choose(&mut random)).collect::<String>()
    };
    let armies = Armies::parse(&format!("{}/{}", army(), army()), &pieces).unwrap();
    let Ok(variant) = Variant::new(Rules::ALL[seed as usize % 4], armies, false) else {
        return false;
    };
    let mut position = Position::start(&variant);
    let mut plain = Plain::new(&position);
    let mut earlier_moves = Vec::new();
    for _ in 0..120 {
        let children = plain.children();
        let texts: Vec<_> = children.iter().map(|(text, _)| text.clone()).collect();
        assert_eq!(moves_from(&position, ""), texts, "seed {seed}: {position:?}");
        assert_eq!(position.board().is_check(), plain.is_in_check(plain.turn), "{position:?}");
        check_views_of_the_moves(&position, &earlier_moves);
        earlier_moves.drain(..earlier_moves.len() / 2);
        earlier_moves.extend(position.legal_moves());

        let Some((text, child)) = children.choose(&mut random) else { break };
        let mv = position.parse_move(text).unwrap();
        for letters in [Letters::English, Letters::Portuguese] {
            assert_eq!(
                position.parse_san(&position.san(mv, letters), letters),
                Ok(mv),
                "{position:?}"
            );
        }
        position.play(mv);
        plain = child.clone();
        // This compares the keys, checks and pins that were kept up to date with fresh ones.
        assert_eq!(Position::from_fen(&position.to_string(), &variant).unwrap(), position);
    }
    true
}

fn check_views_of_the_moves(position: &Position, earlier_moves: &[Move]) {
    let (mover, board, legal) =
        (position.variant().mover(), position.board(), position.legal_moves());
    assert_eq!(position.perft(1), legal.len() as u64);
    let (mut noisy, mut quiet) = (Vec::new(), Vec::new());
    mover.push_noisy(board, &mut noisy);
    mover.push_quiet(board, &mut quiet);
    assert_eq!((noisy, quiet), legal.iter().partition(|&&mv| board.is_noisy(mv)), "{position:?}");
    for &mv in legal.iter().chain(earlier_moves) {
        assert_eq!(mover.is_legal(board, mv), legal.contains(&mv), "{mv:?} in {position:?}");
    }
}

#[test]
fn built_in_armies_agree_with_the_plain_generator() {
    for seed in 0..32 {
        assert!(agrees_through_a_game(seed, &['C', 'R', 'B']));
    }
}

#[test]
fn random_user_pieces_agree_with_the_plain_generator() {
    let played =
        (100..180).filter(|&seed| agrees_through_a_game(seed, &['C', 'R', 'B', 'U', 'U', 'U']));
    assert!(played.count() >= 30);
}

#[test]
fn random_lame_leapers_hoppers_and_kings_agree_with_the_plain_generator() {
    let played = (200..280).filter(|&seed| agrees_through_a_game(seed, &['C', 'O', 'O', 'O']));
    assert!(played.count() >= 50);
}
