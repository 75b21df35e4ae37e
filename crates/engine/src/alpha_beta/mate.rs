//! A search for a mate that tries every move. It runs beside the ordinary search, whose reductions
//! can hide a quiet key move for a long time.

use torre_game::{Game, History, Side};

use super::Context;

#[derive(Clone, Copy)]
enum Part {
    Attack,
    Defence,
}

/// Looks for a mate in one move, then in two, and so on. It can pause between the root's moves.
pub(super) struct MateSearch<G: Game> {
    game: History<G>,
    attacker: Side,
    candidates: Vec<G::Move>,
    most_moves: u32,
    /// The length of the mate that is being sought, and the next candidate to try for it.
    moves: u32,
    next_candidate: usize,
    /// By the attacker's moves that are left, the last move that mated and the last that escaped.
    killers: Vec<[Option<G::Move>; 2]>,
    nodes: u64,
}

impl<G: Game> MateSearch<G> {
    pub(super) fn new(game: &History<G>, candidates: &[G::Move], most_moves: u32) -> Self {
        Self {
            game: game.clone(),
            attacker: game.current().side_to_move(),
            candidates: candidates.to_vec(),
            most_moves,
            moves: 1,
            next_candidate: 0,
            killers: Vec::new(),
            nodes: 0,
        }
    }

    /// The nodes spent so far.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Goes on until it has spent `nodes` in all, on mates of up to `plies`. Gives the shortest mate
    /// against the longest defence, if it finds one.
    pub(super) fn resume(
        &mut self,
        context: &mut Context<'_>,
        nodes: u64,
        plies: u32,
    ) -> Option<Vec<G::Move>> {
        while self.nodes < nodes && self.moves <= self.most_moves.min(plies.div_ceil(2)) {
            self.killers.resize(self.moves as usize + 1, [None; 2]);
            let mv = self.candidates[self.next_candidate];
            if self.mates(context, mv, self.moves) {
                return self.line(context, mv);
            }
            if context.is_stopped() {
                break;
            }
            self.next_candidate = (self.next_candidate + 1) % self.candidates.len();
            self.moves += u32::from(self.next_candidate == 0);
        }
        None
    }

    /// Whether `mv` forces mate within `moves`, itself included. Never once the search is stopped.
    fn mates(&mut self, context: &mut Context<'_>, mv: G::Move, moves: u32) -> bool {
        self.play(context, mv);
        let mates = match self.game.outcome() {
            Some(outcome) => outcome.winner == Some(self.attacker),
            None => moves > 1 && self.escape(context, moves - 1).is_none(),
        };
        self.game.undo();
        mates
    }

    /// A defence after which there is no mate within `moves`.
    fn escape(&mut self, context: &mut Context<'_>, moves: u32) -> Option<G::Move> {
        self.find(moves, Part::Defence, |search, reply| {
            search.play(context, reply);
            let escapes = search.game.outcome().is_some() || search.key(context, moves).is_none();
            search.game.undo();
            escapes
        })
    }

    /// A move that mates within `moves`.
    fn key(&mut self, context: &mut Context<'_>, moves: u32) -> Option<G::Move> {
        self.find(moves, Part::Attack, |search, mv| {
            !context.is_stopped() && search.mates(context, mv, moves)
        })
    }

    /// The first legal move that `works`, starting with the one that last did for this `part`.
    fn find(
        &mut self,
        moves: u32,
        part: Part,
        mut works: impl FnMut(&mut Self, G::Move) -> bool,
    ) -> Option<G::Move> {
        let mut legal = self.game.current().legal_moves();
        let killer = self.killers[moves as usize][part as usize];
        if let Some(place) = legal.iter().position(|&mv| Some(mv) == killer) {
            legal.swap(0, place);
        }
        let found = legal.into_iter().find(|&mv| works(self, mv))?;
        self.killers[moves as usize][part as usize] = Some(found);
        Some(found)
    }

    /// Plays out the mate that starts with `first`. No shorter one exists, so some defence always
    /// puts it off to its full length.
    fn line(&mut self, context: &mut Context<'_>, first: G::Move) -> Option<Vec<G::Move>> {
        let start = self.game.moves().len();
        self.game.play(first);
        for left in (1..self.moves).rev() {
            let longest = match left - 1 {
                0 => self.game.current().legal_moves().first().copied(),
                fewer => self.escape(context, fewer),
            };
            self.game.play(longest?);
            let key = self.key(context, left)?;
            self.game.play(key);
        }
        Some(self.game.moves()[start..].to_vec())
    }

    fn play(&mut self, context: &mut Context<'_>, mv: G::Move) {
        self.nodes += 1;
        context.count_node();
        self.game.play(mv);
    }
}
