//! What each English sentence claims. It knows nothing of how review came to say it.

use shakmaty::{Chess, Color, File, Position, Rank, Role, Square};

use crate::walk::{
    Walk, attackers, besiegers, find, has_no_safe_move, is_in_danger, passed_pawns, pawns_ahead,
    pawns_on, pieces, role_named, through, worth,
};

/// The sentences that speak of the scores alone.
const BARE: [&str; 6] = [
    "gives the opponent a winning position",
    "hands the opponent the advantage",
    "lets the advantage slip",
    "gives up part of the advantage",
    "makes a difficult position worse",
    "gives the opponent an easier game",
];

pub(crate) struct Case {
    pub(crate) us: Color,
    /// The positions of the game before this one.
    pub(crate) earlier: Vec<Chess>,
    /// Where the opponent has just captured.
    pub(crate) last_capture: Option<Square>,
    pub(crate) played: Walk,
    pub(crate) best: Walk,
}

/// The words of `text` that stand for each `_` of `template`.
fn fit<'a>(template: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let mut parts = template.split('_');
    let mut rest = text.strip_prefix(parts.next()?)?;
    let mut holes = Vec::new();
    for part in parts {
        let (hole, after) = if part.is_empty() { (rest, "") } else { rest.split_once(part)? };
        holes.push(hole);
        rest = after;
    }
    rest.is_empty().then_some(holes)
}

/// Returns the verdict of the first template that fits. A word that names nothing makes it false.
macro_rules! by_template {
    ($text:expr, $($template:literal [$($hole:ident),*] => $verdict:expr,)*) => {$(
        if let Some([$($hole),*]) = fit($template, $text).as_deref() {
            return Some($verdict);
        }
    )*};
}

fn file(text: &str) -> Option<File> {
    File::from_char(text.parse().ok()?)
}

fn has_passer(position: &Chess, color: Color, file: File) -> bool {
    passed_pawns(position, color).iter().any(|it| it.file() == file)
}

fn queens(position: &Chess) -> usize {
    position.board().queens().count()
}

impl Case {
    pub(crate) fn proves(&self, sentence: &str) -> bool {
        if let Some((first, second)) = sentence.split_once(", and ") {
            return self.proves(first) && self.proves(second);
        }
        let (text, reply) =
            sentence.rsplit_once(" after ").map_or((sentence, None), |(a, b)| (a, Some(b)));
        let verdict = || {
            self.of_ends(text).or_else(|| self.of_material(text)).or_else(|| self.of_position(text))
        };
        reply.is_none_or(|it| self.played.sans.get(1).is_some_and(|san| san == it))
            && (BARE.contains(&text) || verdict() == Some(true))
    }

    fn of_ends(&self, text: &str) -> Option<bool> {
        let Self { us, played, best, .. } = self;
        let mates = |walk: &Walk, loser: Color, moves: &str| {
            walk.end().is_checkmate()
                && walk.end().turn() == loser
                && walk.moves_of(!loser).count().to_string() == moves
        };
        let is_on_back_rank = |end: &Chess| {
            let rank = end.turn().backrank();
            end.our(Role::King).into_iter().all(|it| it.rank() == rank)
                && end.checkers().into_iter().any(|it| it.rank() == rank)
        };
        let is_drawn = |walk: &Walk, rule: &str| match rule {
            "stalemate" => walk.end().is_stalemate(),
            "insufficient material" => walk.end().is_insufficient_material(),
            "the fifty-move rule" => walk.end().halfmoves() >= 100,
            "repetition" => {
                let line = (0..=walk.moves.len()).map(|plies| walk.at(plies));
                self.earlier.iter().chain(line).filter(|&it| it == walk.end()).count() >= 3
            }
            _ => false,
        };
        by_template! { text,
            "allows mate in _ on the back rank" [n] => mates(played, *us, n) && is_on_back_rank(played.end()),
            "misses mate in _ on the back rank" [n] => mates(best, !*us, n) && is_on_back_rank(best.end()),
            "allows mate in _" [n] => mates(played, *us, n),
            "misses mate in _" [n] => mates(best, !*us, n),
            "allows a draw by _" [rule] => is_drawn(played, rule),
            "misses a draw by _" [rule] => is_drawn(best, rule),
        }
        None
    }

    fn of_material(&self, text: &str) -> Option<bool> {
        let (us, played, best) = (self.us, &self.played, &self.best);
        let is_costlier = played.gain(us) < best.gain(us);
        let hangs = |words| {
            let square = find(played.at(1), us, words)?;
            let is_free = attackers(played.at(1), square, us).is_empty()
                && played.moves.get(1)?.to() == square;
            (is_free && is_costlier && played.gain(us) < 0.0).then_some(square)
        };
        let promotes = |walk: &Walk, color, square: &str| {
            walk.moves_of(color).any(|it| it.is_promotion() && it.to().to_string() == square)
        };
        let captures_on =
            |walk: &Walk, square| walk.moves[0].is_capture() && walk.moves[0].to() == square;
        let is_made_by = |walk: &Walk, words: &str| {
            find(walk.at(0), us, words) == walk.moves[0].from()
                || role_named(&words[4..]) == Some(walk.moves[0].role())
        };
        by_template! { text,
            "hangs _" [piece] => hangs(piece).is_some(),
            "leaves _ hanging" [piece] => is_in_danger(played.at(0), hangs(piece)?),
            "leaves _ without a defender" [piece] => {
                let square = hangs(piece)?;
                attackers(played.at(0), square, us).any() || played.at(0).board().occupied().into_iter().any(|it| through(played.at(0), us, it, square).any())
            },
            "loses the right to castle" [] => {
                let can = |it: &Chess| it.castles().has_color(us);
                can(played.at(0)) && !can(played.at(3)) && !played.moves_of(us).any(shakmaty::Move::is_castle)
            },
            "loses _" [what] => is_costlier && is_won(played, !us, what)?,
            "lets a pawn promote on _" [square] => is_costlier && promotes(played, !us, square),
            "misses the chance to promote on _" [square] => promotes(best, us, square) && !promotes(played, us, square),
            "fails to recapture on _" [square] => {
                let square = square.parse().ok()?;
                self.last_capture == Some(square) && captures_on(best, square) && !captures_on(played, square) && is_costlier
            },
            "puts off the recapture on _" [square] => {
                let square = square.parse().ok()?;
                self.last_capture == Some(square) && captures_on(best, square) && !captures_on(played, square)
            },
            "takes on _ with _ instead of _" [square, used, better] => {
                let square = square.parse().ok()?;
                used != better && captures_on(played, square) && captures_on(best, square) && is_made_by(played, used) && is_made_by(best, better)
            },
            "allows _, _" [moves, deed] => self.does(played, 1, moves, deed)?,
            "misses _, _" [moves, deed] => self.does(best, 0, moves, deed)?,
        }
        None
    }

    /// Whether `walk` has `moves` from its ply `first`, and the last of them does `deed`.
    fn does(&self, walk: &Walk, first: usize, moves: &str, deed: &str) -> Option<bool> {
        let plies = first + moves.split(' ').count();
        if walk.sans.get(first..plies)?.join(" ") != moves {
            return Some(false);
        }
        let (before, after, mv) = (walk.at(plies - 1), walk.at(plies), walk.moves[plies - 1]);
        let (actor, other) = (before.turn(), if first == 0 { &self.played } else { &self.best });
        let victim = |words| find(after, !actor, words);
        let value = |square| after.board().role_at(square).map(worth);
        let hits = |square| attackers(after, square, actor).contains(mv.to());
        let falls = |square| walk.loses(plies, square);
        let takes = |words| Some(mv.is_capture() && find(before, !actor, words)? == mv.to());
        let is_pinned =
            |front, back| through(after, actor, front, back).any() && value(back) > value(front);
        let guards = |position, guard, ward| attackers(position, ward, !actor).contains(guard);
        let is_recapture = first == 0 && self.last_capture == Some(mv.to());
        let is_same_capture =
            first == 0 && other.moves[0].is_capture() && other.moves[0].to() == mv.to();
        by_template! { deed,
            "forking _ and _" [a, b] => {
                let [a, b] = [victim(a)?, victim(b)?];
                a != b && hits(a) && hits(b) && (falls(a) || falls(b))
            },
            "skewering _ and _" [a, b] => {
                let [a, b] = [victim(a)?, victim(b)?];
                through(after, actor, a, b).contains(mv.to()) && value(a) > value(b) && falls(b)
            },
            "with a double check" [] => after.checkers().count() == 2,
            "with a discovered check" [] => after.checkers().without(mv.to()).any(),
            "with a discovered attack on _" [a] => through(before, actor, mv.from()?, victim(a)?).any() && falls(victim(a)?),
            "trapping _" [a] => {
                let square = victim(a)?;
                has_no_safe_move(after, square) && falls(square)
            },
            "pinning _ to _" [a, b] => is_pinned(victim(a)?, victim(b)?) && hits(victim(a)?) && falls(victim(a)?),
            "attacking _, which is pinned to _" [a, b] => is_pinned(victim(a)?, victim(b)?) && hits(victim(a)?) && falls(victim(a)?),
            "thanks to the pin of _ to _" [a, b] => is_pinned(victim(a)?, victim(b)?) && guards(after, victim(a)?, mv.to()),
            "removing the defender of _" [a] => mv.is_capture() && guards(before, mv.to(), victim(a)?) && falls(victim(a)?),
            "forcing _ away from _" [a, b] => {
                let [guard, ward] = [victim(a)?, victim(b)?];
                guards(after, guard, ward) && walk.moves.get(plies)?.from() == Some(guard) && falls(ward)
            },
            "taking _, thanks _" [a, pin] => takes(a)? && self.does(walk, first, moves, &format!("thanks {pin}"))?,
            "taking _, which is undefended" [a] => takes(a)? && attackers(before, mv.to(), !actor).is_empty() && !is_same_capture && !is_recapture,
            "taking _" [a] => takes(a)? && !is_same_capture && !is_recapture,
            "trading off _" [a] => takes(a)? && walk.loses(plies, mv.to()) && (worth(mv.role()) - worth(mv.capture()?)).abs() < 0.5,
            "leading to a trade of queens" [] => walk.ever(|it| queens(it) == 0) && queens(other.end()) == 2,
            "winning back _" [what] => is_won(walk, actor, what)? && self.last_capture.is_some() && !is_same_capture && !is_recapture,
            "winning _" [what] => is_won(walk, actor, what)? && walk.gain(actor) > other.gain(actor) && !is_same_capture && !is_recapture,
            "driving away _" [a] => hits(victim(a)?) && walk.moves.get(plies)?.from() == victim(a),
            "bringing _ pieces to bear on the king" [n] => besiegers(walk.end(), !actor).to_string() == *n && besiegers(other.end(), !actor) < n.parse().ok()?,
            "creating a passed pawn on the _-file" [f] => {
                let file = file(f)?;
                !has_passer(before, actor, file) && walk.ever(|it| has_passer(it, actor, file))
            },
            "bringing the king up to _" [square] => mv.role() == Role::King && walk.end().board().king_of(actor) == square.parse().ok(),
            "getting a passed pawn to _" [square] => passed_pawns(walk.end(), actor).contains(&square.parse().ok()?),
        }
        None
    }

    fn of_position(&self, text: &str) -> Option<bool> {
        let (us, played, best) = (self.us, &self.played, &self.best);
        let (start, end) = (played.at(0), played.end());
        let arises = |holds: &dyn Fn(&Chess) -> bool| {
            !holds(start) && played.ever(holds) && !holds(best.end())
        };
        let shelters = |square: Square| {
            let king = start.board().king_of(us)?;
            Some(
                pieces(start, us, Role::Pawn).contains(square)
                    && square.distance(king) <= 2
                    && square.file().distance(king.file()) <= 1,
            )
        };
        let lands = |role, square: Square| {
            played.moves_of(!us).any(|it| it.role() == role && it.to() == square)
        };
        let checks = |walk: &Walk| {
            walk.sans.iter().skip(1).step_by(2).filter(|it| it.ends_with(['+', '#'])).count()
        };
        by_template! { text,
            "delays castling" [] => best.moves[0].is_castle() && !played.moves[0].is_castle(),
            "weakens the king's shelter by moving the pawn from _" [square] => shelters(square.parse().ok()?)? && played.moves[0].from() == square.parse().ok(),
            "costs the king its sheltering pawn on _" [square] => {
                let square = square.parse().ok()?;
                shelters(square)? && !pieces(played.at(3), us, Role::Pawn).contains(square)
            },
            "lets _ pieces close in on the king" [n] => besiegers(end, us).to_string() == *n && besiegers(start, us) < besiegers(end, us),
            "exposes the king to checks" [] => checks(played) >= 2 && checks(played) > checks(best),
            "gives the opponent a passed pawn on the _-file" [f] => {
                let file = file(f)?;
                arises(&|it| has_passer(it, !us, file))
            },
            "lets a passed pawn reach _" [square] => {
                let square = square.parse().ok()?;
                arises(&|it| passed_pawns(it, !us).contains(&square))
            },
            "leaves _ with no safe move" [piece] => has_no_safe_move(played.at(2), find(played.at(2), us, piece)?),
            "accepts doubled pawns on the _-file" [f] => arises(&|it| pawns_on(it, us, file(f)).count() > 1),
            "accepts an isolated pawn on the _-file" [f] => {
                let file = file(f)?;
                arises(&|it| pawns_on(it, us, Some(file)).any() && [-1, 1].iter().all(|&side| pawns_on(it, us, file.offset(side)).is_empty()))
            },
            "lets the queens come off" [] => arises(&|it| queens(it) == 0),
            "lets a rook in on _" [square] => {
                let square: Square = square.parse().ok()?;
                lands(Role::Rook, square) && us.relative_rank(square.rank()) == Rank::Second
            },
            "gives a knight the outpost on _" [square] => {
                let square = square.parse().ok()?;
                let is_settled = |it: &Chess| pieces(it, !us, Role::Knight).contains(square) && pawns_ahead(it, !us, square, &[-1, 1]) == 0;
                lands(Role::Knight, square) && played.ever(is_settled)
            },
            "lets the enemy king walk in to _" [square] => arises(&|it| it.board().king_of(!us) == square.parse().ok()),
        }
        None
    }
}

/// Whether `winner` has won `what` when `walk` ends: just that, and no more or less.
fn is_won(walk: &Walk, winner: Color, what: &str) -> Option<bool> {
    let what = what.replace("the exchange", "a rook for a knight");
    let (won, lost) = what.split_once(" for ").unwrap_or((&what, ""));
    let mut claimed = [0; 7];
    for (list, sign) in
        [(won, 1), (lost, -1)].into_iter().filter(|(it, _)| !matches!(*it, "" | "material"))
    {
        for (count, name) in list.split(" and ").filter_map(|it| it.split_once(' ')) {
            let words = [("a", 1), ("the", 1), ("two", 2), ("three", 3)];
            let count = words
                .iter()
                .find(|it| it.0 == count)
                .map(|it| it.1)
                .or_else(|| count.parse().ok())?;
            claimed[role_named(name)? as usize] += sign * count;
        }
    }
    // A bishop for a knight is an even trade.
    let error = |roles: &[Role]| {
        roles.iter().map(|&it| claimed[it as usize] - walk.won(winner, it)).sum::<i32>()
    };
    let kinds: [&[Role]; 4] =
        [&[Role::Pawn], &[Role::Knight, Role::Bishop], &[Role::Rook], &[Role::Queen]];
    Some(
        walk.gain(winner) > 0.5
            && (won == "material" || kinds.into_iter().all(|it| error(it) == 0)),
    )
}
