//! A position and its moves as the network takes them: lists of rows of its tables.

mod moves;
mod position;
mod rows;

use torre_chess::{Board, Color, Move, Position, Square};
use torre_game::{Game, Score};

pub(crate) use self::moves::{FACTS_OF_MOVE, KEYED_ROWS, MOVE_ROWS};
pub(crate) use self::position::POSITION_ROWS;
use crate::Moment;
use crate::look::{Evaluate, Look, Sight};
use crate::survey::{Geometry, Survey, material_lead};

/// What the network is told of one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inputs {
    /// The rows that describe the position.
    pub position: Vec<u16>,
    /// The legal moves.
    pub moves: Vec<Move>,
    /// What the quick look makes of each of them.
    pub scores: Vec<Score>,
    /// The rows that describe each of them.
    pub move_rows: Vec<[u16; FACTS_OF_MOVE]>,
}

/// Describes moments of orthodox chess.
pub struct Observer {
    geometry: Geometry,
    look: Look,
}

/// What is known of a moment before any one move is described.
struct Scene<'a> {
    geometry: &'a Geometry,
    moment: Moment<'a>,
    board: &'a Board,
    us: Color,
    survey: Survey,
    /// The same before the opponent's last move.
    earlier_survey: Survey,
    evaluation: i32,
    material: i32,
    is_mate_threatened: bool,
    sights: &'a [Sight],
    best_score: i32,
    second_score: i32,
    best_at_once: i32,
    best_material: i32,
}

impl Scene<'_> {
    /// The index of `square` with the mover at the bottom.
    fn seen(&self, square: Square) -> usize {
        square.relative_to(self.us).index()
    }
}

impl Observer {
    /// An observer whose quick look judges positions with `evaluate`.
    pub fn new(evaluate: Evaluate) -> Self {
        let start = Position::default();
        let look = Look::new(start.variant().clone(), *start.board(), evaluate);
        Self { geometry: Geometry::new(start.variant()), look }
    }

    /// The inputs for `moment`.
    pub fn observe(&mut self, moment: Moment<'_>) -> Inputs {
        let Self { geometry, look } = self;
        let (board, moves) = (moment.position().board(), moment.position().legal_moves());
        let (us, evaluation) = (board.turn(), look.start(board));
        let sights: Vec<_> = moves.iter().map(|&mv| look.at(geometry, mv)).collect();
        let best = |of: fn(&Sight) -> i32| sights.iter().map(of).max().unwrap_or(0);
        let mut scores: Vec<_> = sights.iter().map(|sight| sight.score).collect();
        scores.sort_unstable();
        let best_score = scores.pop().unwrap_or(0);
        let earlier = moment.played(1).map_or(board, |last| last.before);
        let scene = Scene {
            geometry,
            moment,
            board,
            us,
            survey: Survey::of(geometry, board, us),
            earlier_survey: Survey::of(geometry, earlier, us),
            evaluation,
            material: material_lead(board, us),
            is_mate_threatened: look.is_mate_threatened(geometry, board),
            sights: &sights,
            best_score,
            second_score: scores.pop().unwrap_or(best_score),
            best_at_once: best(|sight| sight.at_once),
            best_material: best(|sight| sight.material),
        };
        let move_rows = sights.iter().map(|sight| moves::describe(&scene, sight)).collect();
        let scores = sights.iter().map(Sight::verdict).collect();
        Inputs { position: position::describe(&scene), moves, scores, move_rows }
    }
}
