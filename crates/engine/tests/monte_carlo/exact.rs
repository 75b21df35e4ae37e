//! The flat player's means against expectations enumerated from the definition of a playout.

use torre_chess::{
    Armies, Bitboard, Color, Mobility, Piece, PieceSet, Position, Role, Rules, Square, Variant,
};
use torre_engine::Playable;
use torre_game::{Game, Limits, Score, Side};

use crate::{choose, towers};

const PLAYOUTS: u32 = 8_000;

/// The expected score and the expected square of the score.
type Moments = [f64; 2];

fn certain(score: i32) -> Moments {
    [f64::from(score), f64::from(score * score)]
}

fn average(outcomes: &[Moments]) -> Moments {
    [0, 1].map(|n| outcomes.iter().map(|moments| moments[n]).sum::<f64>() / outcomes.len() as f64)
}

fn check<G: Playable>(position: &G, plies: u32, exact: impl Fn(G::Move) -> Moments) {
    let settings = format!("AI=MonteCarlo,Playouts={PLAYOUTS},PlayoutPlies={plies}");
    let lines = choose(&settings, position, Limits::default()).report.lines;
    assert_eq!(lines.len(), position.legal_moves().len());
    for line in lines {
        let [mean, square] = exact(line.moves[0]);
        let error = 100.0 * ((square - mean * mean).max(0.0) / f64::from(PLAYOUTS)).sqrt();
        let Score::Centi(found) = line.score else { panic!("a mean is never a mate") };
        let case = format!("{} in {position:?}: {line:?}", position.move_text(line.moves[0]));
        assert!((f64::from(found) - 100.0 * mean).abs() <= 5.0 * error + 0.5, "{case} ≠ {mean}");
        // The spread of a rare event is itself too uncertain to compare.
        if error > 5.0 {
            assert!((line.standard_error.unwrap() / error - 1.0).abs() < 0.25, "{case} ± {error}");
        }
    }
}

/// A board that knows nothing but the mobility rows.
#[derive(Clone)]
struct Mailbox<'a> {
    variant: &'a Variant,
    squares: [Option<Piece>; 64],
    turn: Color,
    skipped: Option<Square>,
}

#[derive(Clone, Copy, PartialEq)]
struct Step {
    from: Square,
    to: Square,
    in_passing: bool,
}

impl Mailbox<'_> {
    fn is_classic_pawn(&self, piece: Piece) -> bool {
        piece.role() == Role::Pawn
            && self.variant.armies().essence(piece.color(), Role::Pawn).is_classic()
    }

    fn skipped_by(&self, piece: Piece, from: Square, to: Square) -> Option<Square> {
        let is_double = self.is_classic_pawn(piece) && from.rank().abs_diff(to.rank()) == 2;
        (is_double && self.variant.rules().has_en_passant())
            .then(|| Square::new(from.file(), from.rank().midpoint(to.rank())))
    }

    fn steps_from(&self, from: Square, piece: Piece) -> Vec<Step> {
        let role = piece.role();
        let mut rows = self.variant.armies().essence(self.turn, role).mobility(role).to_vec();
        let is_at_home = self.is_classic_pawn(piece) && from.relative_to(self.turn).rank() == 1;
        rows.extend(
            (is_at_home && self.variant.rules().has_double_step()).then_some(Mobility::DOUBLE_STEP),
        );
        let mut steps: Vec<Step> = Vec::new();
        for row in rows {
            for to in row.squares(self.turn, from) {
                let occupant = self.squares[to.index()];
                let in_passing =
                    role == Role::Pawn && row.kind.attacks() && self.skipped == Some(to);
                let is_allowed = match occupant {
                    Some(other) => other.color() != self.turn && row.kind.attacks(),
                    None => row.kind.moves() || in_passing,
                };
                if is_allowed && steps.iter().all(|step| step.to != to) {
                    steps.push(Step { from, to, in_passing });
                }
                if occupant.is_some() {
                    break;
                }
            }
        }
        steps
    }

    fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for from in Bitboard::ALL {
            let own = self.squares[from.index()].filter(|piece| piece.color() == self.turn);
            steps.extend(own.into_iter().flat_map(|piece| self.steps_from(from, piece)));
        }
        let king = Some(Piece::new(!self.turn, Role::King));
        let takes_king = |step: &Step| self.squares[step.to.index()] == king;
        if steps.iter().any(takes_king) {
            steps.retain(takes_king);
        }
        steps
    }

    fn passed(&self) -> Self {
        Self { turn: !self.turn, skipped: None, ..self.clone() }
    }

    fn after(&self, Step { from, to, in_passing }: Step) -> Self {
        let mut next = self.passed();
        let piece = next.squares[from.index()].take().unwrap();
        if in_passing {
            next.squares[to.offset(0, -self.turn.sign()).unwrap().index()] = None;
        }
        let promotes = piece.role() == Role::Pawn && to.relative_to(self.turn).rank() == 7;
        next.squares[to.index()] =
            Some(if promotes { Piece::new(self.turn, Role::Queen) } else { piece });
        next.skipped = self.skipped_by(piece, from, to);
        next
    }

    fn expectation(&self, color: Color, plies: u32) -> Moments {
        if plies == 0 {
            let worth = |piece: &Piece| {
                [1, 3, 3, 5, 9, 50][piece.role().index()] * piece.color().sign() * color.sign()
            };
            return certain(self.squares.iter().flatten().map(worth).sum());
        }
        let mut boards: Vec<_> = self.steps().into_iter().map(|step| self.after(step)).collect();
        if boards.is_empty() {
            boards.push(self.passed());
        }
        average(&boards.iter().map(|next| next.expectation(color, plies - 1)).collect::<Vec<_>>())
    }
}

fn check_chess(fen: &str, variant: &Variant, plies: u32) {
    let position = Position::from_fen(fen, variant).unwrap();
    check(&position, plies, |mv| {
        let (before, board) = (position.board(), *position.after(mv).board());
        let squares = std::array::from_fn(|index| board.piece_at(Square::from_index(index)));
        let mut mailbox = Mailbox { variant, squares, turn: board.turn(), skipped: None };
        mailbox.skipped = mailbox.skipped_by(before.moved_piece(mv), mv.from(), mv.to());
        mailbox.expectation(before.turn(), plies)
    });
}

fn variant(rules: Rules, armies: &str, pieces: &PieceSet) -> Variant {
    Variant::new(rules, Armies::parse(armies, pieces).unwrap(), false).unwrap()
}

/// Double steps past pawns of both sides, and promotions.
const PAWNS: &str = "7k/1P1p4/8/4P3/5p2/8/2p3P1/K7 w - - 0 1";
const PIECES: &str = "1n2k2r/8/2b5/8/8/5N2/8/R1B1K3 b Qk - 0 1";

#[test]
fn chess_means_are_right_under_every_rule_set_and_army() {
    for &rules in Rules::ALL {
        for armies in ["CCCC/CCCC", "CRBR/RBRB", "BBRB/CRBR"] {
            let variant = variant(rules, armies, &PieceSet::default());
            check_chess(PAWNS, &variant, 3);
            check_chess(PIECES, &variant, 2);
        }
    }
}

#[test]
fn chess_means_are_right_with_pieces_from_a_file() {
    let file = "version = 1\n[[essence]]\nname = 'Night'\nletter = 'N'\n\
        knight = [{ offset = [1, 2], step = [1, 2], mirror = 'all' }]\n\
        pawn = [{ offset = [0, 1] }, { offset = [1, 0], mirror = 'sideways' }]";
    let variant = variant(Rules::Standard, "NNCC/CNCC", &PieceSet::parse(file).unwrap());
    check_chess(PAWNS, &variant, 3);
    check_chess(PIECES, &variant, 2);
}

#[test]
fn chess_means_are_right_in_the_corners_of_the_definition() {
    let pinned_pawn_takes_in_passing = "3k4/8/8/8/3p4/8/4P3/K2R4 w - - 0 1";
    let side_without_pieces_passes = "k7/2K5/8/8/8/8/8/1R6 w - - 0 1";
    let two_ways_to_take_the_king = "2r4k/8/8/8/8/1p6/P7/R1N1K2q w - - 0 1";
    check_chess(pinned_pawn_takes_in_passing, &Variant::default(), 1);
    check_chess(side_without_pieces_passes, &Variant::default(), 4);
    check_chess(two_ways_to_take_the_king, &Variant::default(), 3);
    check_chess(PIECES, &Variant::default(), 0);
}

fn towers_expectation(position: &torre_towers::Position, team: Side, plies: u32) -> Moments {
    if let Some(outcome) = position.outcome(&[]) {
        return certain(if outcome.winner == Some(team) { 50 } else { -50 });
    }
    if plies == 0 {
        let levels = |team| position.team(team).into_iter().map(|cell| position.level(cell));
        let height = |team| i32::from(levels(team).sum::<u8>());
        return certain(height(team) - height(!team));
    }
    let mut turns = position.legal_moves();
    if let Some(&climb) = turns.iter().find(|turn| position.level(turn.to()) == 3) {
        turns = vec![climb];
    }
    let outcome = |&turn| towers_expectation(&position.after(turn), team, plies - 1);
    average(&turns.iter().map(outcome).collect::<Vec<_>>())
}

#[test]
fn towers_means_are_right() {
    for (text, plies) in [
        ("01320/42432/22000/21402/20200 c3,b2 e3,b1 1", 3),
        ("14200/32132/23411/14024/12210 a3,d5 d1,c1 1", 2),
        ("00444/10444/44444/44410/44400 a5,b4 e1,d2 2", 5),
    ] {
        let position = towers(text);
        let team = position.side_to_move();
        check(&position, plies, |turn| towers_expectation(&position.after(turn), team, plies));
    }
}
