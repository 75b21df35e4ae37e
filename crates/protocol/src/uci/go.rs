//! The arguments of `go`.

use std::time::Duration;

use torre_game::text::quoted;
use torre_game::{Clock, Limits, Side};

use crate::words::{number, seconds};

/// The time for a `go` whose limit could not be read. Its sender still waits for a move.
const FALLBACK_MOVETIME: Duration = Duration::from_millis(100);
/// The most problems of one line that are reported.
const MOST_PROBLEMS: usize = 8;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Go {
    /// The limits other than the clocks.
    pub(super) bounds: Limits,
    pub(super) remaining: [Option<Duration>; 2],
    pub(super) increment: [Duration; 2],
    pub(super) moves_left: Option<u32>,
    pub(super) search_moves: Vec<String>,
    pub(super) is_infinite: bool,
    pub(super) is_pondering: bool,
    /// What could not be read, and was left out.
    pub(super) problems: Vec<String>,
}

type Setter = fn(&mut Go, f64);

enum Keyword {
    Number(Setter),
    SearchMoves,
    Infinite,
    Ponder,
}

impl Keyword {
    fn named(word: &str) -> Option<Self> {
        let setter: Setter = match word.to_ascii_lowercase().as_str() {
            "searchmoves" => return Some(Self::SearchMoves),
            "infinite" => return Some(Self::Infinite),
            "ponder" => return Some(Self::Ponder),
            "wtime" => |go, value| go.remaining[0] = Some(milliseconds(value)),
            "btime" => |go, value| go.remaining[1] = Some(milliseconds(value)),
            "winc" => |go, value| go.increment[0] = milliseconds(value),
            "binc" => |go, value| go.increment[1] = milliseconds(value),
            "movestogo" => |go, value| go.moves_left = (value >= 1.0).then_some(value as u32),
            "movetime" => |go, value| go.bounds.movetime = Some(milliseconds(value)),
            "depth" => |go, value| go.bounds.depth = Some((value as u32).max(1)),
            "nodes" => |go, value| go.bounds.nodes = Some((value as u64).max(1)),
            "mate" => |go, value| go.bounds.mate = Some((value as u32).max(1)),
            _ => return None,
        };
        Some(Self::Number(setter))
    }
}

fn milliseconds(count: f64) -> Duration {
    seconds(count / 1000.0)
}

/// The depth at which to give up on a mate in `moves`, which may not exist. It is far beyond the
/// mate's own plies, since a search reduces the quiet moves that problems are made of.
fn depth_for_mate(moves: u32) -> u32 {
    const SPARE_PLIES: u32 = 10;
    moves.saturating_mul(4).saturating_add(SPARE_PLIES)
}

impl Go {
    pub(super) fn parse(arguments: &str) -> Self {
        let mut go = Self::default();
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut operand = || words.next_if(|next| Keyword::named(next).is_none());
            match Keyword::named(word) {
                Some(Keyword::Number(set)) => {
                    let text = operand().unwrap_or_default();
                    match number(text) {
                        Some(value) => set(&mut go, value),
                        None => go.complain(format!("{word} takes a number, not {}", quoted(text))),
                    }
                }
                Some(Keyword::SearchMoves) => {
                    go.search_moves.extend(std::iter::from_fn(operand).map(str::to_owned));
                }
                Some(Keyword::Infinite) => go.is_infinite = true,
                Some(Keyword::Ponder) => go.is_pondering = true,
                None => go.complain(format!("go has no argument {}", quoted(word))),
            }
        }
        go
    }

    pub(super) fn complain(&mut self, problem: String) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(problem);
        }
    }

    /// The limits for a search by `side`.
    pub(super) fn limits(&self, side: Side) -> Limits {
        let clock = |side: Side| {
            let (remaining, increment) =
                (self.remaining[side.index()]?, self.increment[side.index()]);
            Some(Clock { remaining, increment, moves_to_go: self.moves_left })
        };
        let mut limits = self.bounds;
        if self.is_infinite {
            limits.movetime = None;
            return limits;
        }
        // Whoever sends one clock expects a move in about that time, even if it is the wrong one.
        limits.clock = clock(side).or(clock(!side));
        limits.opponent_clock = clock(!side);
        if !limits.is_timed() && limits.depth.is_none() && limits.nodes.is_none() {
            limits.depth = limits.mate.map(depth_for_mate);
        }
        let lacks_its_limit = !self.problems.is_empty()
            || self.moves_left.is_some()
            || self.increment != [Duration::ZERO; 2];
        if lacks_its_limit && !limits.is_bounded() {
            limits.movetime = Some(FALLBACK_MOVETIME);
        }
        limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_gets_its_own_clock() {
        let go = Go::parse("wtime 3000 btime -8200 winc 10 binc 20.5 movestogo 7");
        let clock = |remaining, increment| Clock {
            remaining: Duration::from_millis(remaining),
            increment: Duration::from_micros(increment),
            moves_to_go: Some(7),
        };
        assert_eq!(go.limits(Side::First).clock, Some(clock(3000, 10_000)));
        assert_eq!(go.limits(Side::Second).clock, Some(clock(0, 20_500)));
    }

    #[test]
    fn searchmoves_and_missing_numbers_swallow_no_keyword() {
        let go = Go::parse("searchmoves e2e4 d2d4 nodes depth 3");
        assert_eq!(go.search_moves, ["e2e4", "d2d4"]);
        assert_eq!(go.problems, ["nodes takes a number, not ''"]);
        assert_eq!(go.limits(Side::First), Limits::depth(3));
    }
}
