//! The facts of one move: what it is, what it threatens and answers, and how it turns out.

use torre_chess::movement::king_steps;
use torre_chess::{Bitboard, Board, Move, Role, Square};

use super::Scene;
use super::rows::{CENTIPAWNS, PAWNS, Part, Rows, any_class, flag, level, role, signed, victim};
use crate::look::{MATE, Sight};
use crate::survey::{Survey, class, dearest};

pub(crate) const FACTS_OF_MOVE: usize = 35;
pub(crate) const MOVE_ROWS: usize = 4_651;
/// The rows of the first two facts, a piece's target and its origin, which also have keys.
pub(crate) const KEYED_ROWS: usize = 2 * 6 * 64;

/// One move in its scene.
struct Candidate<'a> {
    scene: &'a Scene<'a>,
    sight: &'a Sight,
    before: &'a Board,
    after: &'a Board,
    from: Square,
    to: Square,
    role: Role,
    /// What the piece attacks from its old square, and from its new one.
    old_reach: Bitboard,
    reach: Bitboard,
    survey: Survey,
}

pub(super) fn describe(scene: &Scene<'_>, sight: &Sight) -> [u16; FACTS_OF_MOVE] {
    let &Scene { geometry, board: before, us, .. } = scene;
    let Sight { mv, after, .. } = sight;
    let (from, to, role) = (mv.from(), mv.destination(), before.moved_piece(*mv).role());
    let candidate = Candidate {
        scene,
        sight,
        before,
        after,
        from,
        to,
        role,
        old_reach: geometry.attacks(us, role, from, before.occupied()),
        reach: geometry.attacks(us, mv.promotion().unwrap_or(role), to, after.occupied()),
        survey: Survey::of(geometry, after, us),
    };
    let (mut found, mut count) = ([0; FACTS_OF_MOVE], 0);
    let mut rows = Rows::new(|row| {
        found[count] = row;
        count += 1;
    });
    candidate.identity(&mut rows);
    candidate.outcome(&mut rows);
    candidate.safety(&mut rows);
    candidate.threats(&mut rows);
    candidate.placement(&mut rows);
    candidate.continuity(&mut rows);
    debug_assert_eq!((rows.total(), count), (MOVE_ROWS, FACTS_OF_MOVE));
    found
}

impl Candidate<'_> {
    #[inline(always)]
    fn identity(&self, rows: &mut Rows<impl FnMut(u16)>) {
        let Self { scene, before, after, from, to, .. } = *self;
        let (mv, piece) = (self.sight.mv, role(self.role));
        rows.fact([piece, (scene.seen(to), 64)]);
        rows.fact([piece, (scene.seen(from), 64)]);
        let sideways = flag(from.file() != to.file());
        rows.fact([
            piece,
            self.advance(from, to),
            sideways,
            (from.distance(to) - usize::from(from != to), 5),
        ]);
        let check =
            usize::from(after.is_check()) + usize::from((after.checkers() & !to.bit()).any());
        rows.fact([piece, victim(class(before.captured(mv))), (check, 3)]);
        let special = match mv.promotion() {
            Some(promoted) => class(Some(promoted)) + 1,
            None => usize::from(mv.is_castling()) + 2 * usize::from(mv.is_en_passant()),
        };
        let repeats = (scene.moment.occurrences(after), 3);
        rows.fact([(special, 6), repeats, signed(scene.best_score, [150])]);
    }

    /// What the quick look found, by itself and beside the other moves.
    #[inline(always)]
    fn outcome(&self, rows: &mut Rows<impl FnMut(u16)>) {
        let Self { scene, sight, before, after, .. } = *self;
        let is_capture = flag(before.captured(sight.mv).is_some());
        let standing = signed(scene.best_score, [200, 600]);
        rows.fact([level(scene.best_score - sight.score, CENTIPAWNS), standing]);
        rows.fact([signed(sight.score - scene.evaluation, CENTIPAWNS), is_capture]);
        rows.fact([level(scene.best_at_once - sight.at_once, CENTIPAWNS)]);
        let better = scene.sights.iter().filter(|other| other.score > sight.score).count();
        let rivals = scene.sights.iter().filter(|other| other.mv.from() == self.from);
        let better_rivals = rivals.filter(|other| other.score > sight.score).count();
        rows.fact([level(better as i32, [1, 2, 3, 4, 6, 9, 14, 22]), (better_rivals, 4)]);
        let shortfall = level(scene.best_material - sight.material, [1, 2, 3, 5]);
        rows.fact([signed(sight.material - scene.material, PAWNS), shortfall]);
        let mate = signed(sight.score, [MATE]);
        rows.fact([mate, flag(sight.threatens_mate), flag(scene.is_mate_threatened)]);
        let replies = level(sight.reply_count as i32, [1, 2, 3, 4, 6, 9]);
        rows.fact([replies, flag(after.is_check())]);
        let mover = scene.moment.position().variant().mover();
        let thresholds = [-450, -250, -50, 50, 150, 300, 450];
        let exchange = thresholds.partition_point(|&it| mover.see_at_least(before, sight.mv, it));
        rows.fact([(exchange, thresholds.len() + 1), role(self.role), is_capture]);
        self.refutation(rows);
    }

    /// How easy the best reply is to see. A long move backward, by a piece that has stood still
    /// for a while, is the one that people miss.
    #[inline(always)]
    fn refutation(&self, rows: &mut Rows<impl FnMut(u16)>) {
        let Self { scene, after, .. } = *self;
        let reply = self.sight.reply;
        let of_reply = |part: &dyn Fn(Move) -> usize| reply.map_or(0, part);
        let piece = (of_reply(&|mv| 1 + after.moved_piece(mv).role().index()), 7);
        let takes_mover = flag(reply.is_some_and(|mv| mv.to() == self.to));
        rows.fact([piece, victim(of_reply(&|mv| class(after.captured(mv)))), takes_mover]);
        let distance = (of_reply(&|mv| mv.from().distance(mv.to())), 6);
        let direction = (of_reply(&|mv| self.advance(mv.from(), mv.to()).0), 3);
        let age = (of_reply(&|mv| scene.moment.age(mv.from(), 2, false)), 3);
        let was_attacked = flag(reply.is_some_and(|mv| scene.survey.theirs.once.contains(mv.to())));
        rows.fact([distance, direction, age, was_attacked]);
    }

    #[inline(always)]
    fn safety(&self, rows: &mut Rows<impl FnMut(u16)>) {
        let Self { scene, before, after, from, to, .. } = *self;
        let (old, new, piece) = (&scene.survey, &self.survey, role(self.role));
        for (survey, square) in [(old, from), (new, to)] {
            let Survey { ours, theirs, .. } = survey;
            let twice = flag(theirs.twice.contains(square));
            rows.fact([piece, any_class(theirs.cheapest(square)), twice, (ours.count(square), 3)]);
        }
        let saved = old.in_danger & !new.in_danger;
        let is_fresh = flag((saved & !scene.earlier_survey.in_danger).any());
        rows.fact([victim(dearest(before, saved)), flag(saved.contains(from)), is_fresh]);
        let (left, exposed) = (new.in_danger & old.in_danger, new.in_danger & !old.in_danger);
        let others = victim(dearest(after, exposed & !to.bit()));
        rows.fact([victim(dearest(after, left)), others, flag(exposed.contains(to))]);
        let friends = after.by_color(scene.us) & !after.by_role(Role::King);
        let pressed = friends & new.theirs.once;
        let (gained, lost) =
            (self.reach & !self.old_reach, self.old_reach & !self.reach & !to.bit());
        let guards = |reach| (dearest(after, reach & pressed), 3);
        let loose = |board: &Board, survey: &Survey| {
            (board.non_pawn_material(scene.us) & !survey.ours.once).count() as i32
        };
        let loosened = signed(loose(after, new) - loose(before, old), [1]);
        rows.fact([piece, guards(gained), guards(lost), loosened]);
    }

    #[inline(always)]
    fn threats(&self, rows: &mut Rows<impl FnMut(u16)>) {
        let Self { scene, before, after, to, .. } = *self;
        let (old, new, piece) = (&scene.survey, &self.survey, role(self.role));
        let enemies = after.by_color(!scene.us);
        let hits = |role| flag((self.reach & enemies & after.by_role(role)).any());
        let (minors, majors) = ([Role::Knight, Role::Bishop], [Role::Rook, Role::Queen]);
        let ([knight, bishop], [rook, queen]) = (minors.map(hits), majors.map(hits));
        rows.fact([piece, hits(Role::Pawn), knight, bishop, rook, queen]);
        let fresh = new.prey & !old.prey;
        let targets = (new.prey & self.reach).count() + usize::from(after.is_check());
        let (discovered, is_safe) = ((fresh & !self.reach).any(), !new.in_danger.contains(to));
        rows.fact([victim(dearest(after, fresh)), (targets, 3), flag(discovered), flag(is_safe)]);
        // Pins and skewers: what the piece would attack if the enemies in its way were gone.
        let unblocked = after.occupied() & !(self.reach & enemies);
        let behind = scene.geometry.attacks(scene.us, self.role, to, unblocked) & !self.reach;
        let front = flag((self.reach & after.non_pawn_material(!scene.us)).any());
        rows.fact([piece, any_class(dearest(after, behind & enemies)), front]);
        let pressure = |survey: &Survey, squares: Bitboard| {
            ((survey.ours.once & squares).count() + (survey.ours.twice & squares).count()) as i32
        };
        let zone = king_steps(after.king(!scene.us));
        let more = |squares| signed(pressure(new, squares) - pressure(old, squares), [1, 2]);
        rows.fact([more(zone), more(enemies), level(pressure(new, zone), [2, 4, 6])]);
        let square = self.sight.mv.to();
        let taken = victim(class(before.captured(self.sight.mv)));
        let was_prey = flag(scene.earlier_survey.prey.contains(square));
        rows.fact([
            taken,
            (scene.moment.age(square, 3, false), 4),
            flag(old.prey.contains(square)),
            was_prey,
        ]);
    }

    #[inline(always)]
    fn placement(&self, rows: &mut Rows<impl FnMut(u16)>) {
        let Self { scene, before, after, from, to, .. } = *self;
        let (us, piece) = (scene.us, role(self.role));
        let (our_king, their_king) = (before.king(us), before.king(!us));
        let apart = |one: usize, other: usize| (one.abs_diff(other), 5);
        let nearer =
            |king: Square| signed(from.distance(king) as i32 - to.distance(king) as i32, [1]);
        let (files, ranks) =
            (apart(to.file(), their_king.file()), apart(to.rank(), their_king.rank()));
        rows.fact([piece, files, ranks, nearer(their_king)]);
        let is_late = flag(before.non_pawn_material(!us).count() <= 2);
        rows.fact([piece, (to.distance(our_king), 5), nearer(our_king), is_late]);
        let (old, new) = (&scene.survey, &self.survey);
        let freed = signed(new.ours.mobility - old.ours.mobility, [1, 3, 6]);
        rows.fact([piece, freed, signed(new.theirs.mobility - old.theirs.mobility, [1, 4])]);
        let (our_pawns, their_pawns) =
            (after.pieces(us, Role::Pawn), after.pieces(!us, Role::Pawn));
        let has = |pawns: Bitboard, squares: Bitboard| flag((pawns & squares & !to.bit()).any());
        let (file, ahead) = (Bitboard::file(to.file()), to.bit().ahead(us));
        let (can_be_chased, is_supported) =
            (has(their_pawns, ahead.sideways()), flag(new.ours.by(Role::Pawn).contains(to)));
        rows.fact([
            piece,
            has(our_pawns, file),
            has(their_pawns, file),
            can_be_chased,
            is_supported,
            is_late,
        ]);
        // Endings are about pawns: going for theirs, and stopping those that have passed.
        let passed = their_pawns & !(our_pawns | our_pawns.sideways()).ahead(us);
        let approach = |pawns: Bitboard| {
            let distance = |square: Square| pawns.into_iter().map(|it| it.distance(square)).min();
            signed(distance(from).unwrap_or(0) as i32 - distance(to).unwrap_or(0) as i32, [1])
        };
        let stops = flag((passed.ahead(!us) & (self.reach | to.bit())).any());
        rows.fact([piece, approach(their_pawns), approach(passed.forward(!us)), stops, is_late]);
    }

    /// How the move bears on the last ones.
    #[inline(always)]
    fn continuity(&self, rows: &mut Rows<impl FnMut(u16)>) {
        let Self { scene, before, from, to, .. } = *self;
        let (moment, mv, piece) = (&scene.moment, self.sight.mv, role(self.role));
        let (theirs, ours) = (moment.played(1), moment.played(2));
        let from_last = |square: Square| (theirs.map_or(5, |it| it.to.distance(square).min(4)), 6);
        let answers_capture = flag(theirs.is_some_and(|it| it.captured.is_some()));
        let fills_gap = flag(theirs.is_some_and(|it| it.from == to));
        rows.fact([from_last(to), from_last(from), answers_capture, fills_gap]);
        let their_reach = theirs.map_or(Bitboard::EMPTY, |it| {
            scene.geometry.attacks(!scene.us, it.role, it.to, before.occupied())
        });
        let hits_it = flag(theirs.is_some_and(|it| self.reach.contains(it.to)));
        let contests = flag((self.reach & !self.old_reach & their_reach & before.occupied()).any());
        rows.fact([
            piece,
            flag(their_reach.contains(from)),
            flag(their_reach.contains(to)),
            hits_it,
            contests,
        ]);
        let returns = flag(ours.is_some_and(|it| it.from == to));
        rows.fact([piece, (moment.age(from, 5, true), 6), returns]);
        // A move that was passed over last time is likely to be passed over again, and one that
        // the last move prepared is likely to be played.
        let mover = moment.position().variant().mover();
        let was_there = |board: &Board| {
            let is_same = |square| board.piece_at(square) == before.piece_at(square);
            let was_legal = is_same(from) && is_same(mv.to()) && mover.is_legal(board, mv);
            usize::from(was_legal) + usize::from(was_legal && mover.see_at_least(board, mv, 0))
        };
        let [last_turn, turn_before] =
            [ours, moment.played(4)].map(|it| (it.map_or(3, |it| was_there(it.before)), 4));
        let is_forcing = flag(before.is_noisy(mv) || self.after.is_check());
        rows.fact([last_turn, turn_before, is_forcing, flag(self.survey.in_danger.contains(to))]);
        let our_reach = ours.map_or(Bitboard::EMPTY, |it| {
            scene.geometry.attacks(scene.us, it.role, it.to, before.occupied())
        });
        let joins_in = flag((our_reach & self.reach & before.by_color(!scene.us)).any());
        let last_role = (ours.map_or(6, |it| it.role.index()), 7);
        rows.fact([piece, last_role, flag(our_reach.contains(to)), joins_in]);
    }

    /// Whether going `from` one square `to` another is backward, level or forward, for the mover.
    #[inline(always)]
    fn advance(&self, from: Square, to: Square) -> Part {
        signed((to.rank() as i32 - from.rank() as i32) * self.scene.us.sign(), [1])
    }
}
