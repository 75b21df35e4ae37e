//! Betza's notation for how a piece moves, such as `WC` or `mRcpR`.

use std::iter::Peekable;

use crate::{Mobility, MobilityKind, Passage, Role};

type Leap = (i8, i8);

const WAZIR: Leap = (0, 1);
const FERZ: Leap = (1, 1);
const DIRECTIONS: &str = "fblrvsh";
/// A range of so many squares crosses the board, as none does.
const WHOLE_BOARD: u8 = 7;

/// The leaps that a capital stands for, and whether it repeats them unasked.
fn atom(letter: char) -> Option<(&'static [Leap], bool)> {
    Some(match letter {
        'W' | 'R' => (&[WAZIR], letter == 'R'),
        'F' | 'B' => (&[FERZ], letter == 'B'),
        'K' | 'Q' => (&[WAZIR, FERZ], letter == 'Q'),
        'D' => (&[(0, 2)], false),
        'N' => (&[(1, 2)], false),
        'A' => (&[(2, 2)], false),
        'H' => (&[(0, 3)], false),
        'C' | 'L' => (&[(1, 3)], false),
        'Z' | 'J' => (&[(2, 3)], false),
        'G' => (&[(3, 3)], false),
        _ => return None,
    })
}

/// The rows that `text` gives a piece of `role`, or why it cannot be played.
pub(super) fn parse(text: &str, role: Role) -> Result<Vec<Mobility>, String> {
    let mut rows = Vec::new();
    for mut symbols in text.split_whitespace().map(|word| word.chars().peekable()) {
        while symbols.peek().is_some() {
            rows.extend(Term::read(&mut symbols)?.rows(role)?);
        }
    }
    Ok(rows)
}

/// One capital, with the small letters before it and the range after it.
struct Term {
    modifiers: String,
    letter: char,
    leaps: &'static [Leap],
    /// As [`Mobility::limit`].
    limit: u8,
}

impl Term {
    fn read(symbols: &mut Peekable<impl Iterator<Item = char>>) -> Result<Self, String> {
        let modifiers: String =
            std::iter::from_fn(|| symbols.next_if(char::is_ascii_lowercase)).collect();
        let letter =
            symbols.next().ok_or_else(|| format!("`{modifiers}` needs a capital after it"))?;
        let (leaps, rides) = atom(letter).ok_or_else(|| {
            format!("{letter:?} is no move that Torre plays; those are W F D N A H C Z G K R B Q")
        })?;
        let limit = match symbols.next_if(|&next| next == letter || next.is_ascii_digit()) {
            Some(range) => range.to_digit(10).map_or(0, |range| range as u8),
            None => u8::from(!rides),
        };
        Ok(Self { modifiers, letter, leaps, limit: if limit < WHOLE_BOARD { limit } else { 0 } })
    }

    fn has(&self, modifier: char) -> bool {
        self.modifiers.contains(modifier)
    }

    fn rows(&self, role: Role) -> Result<Vec<Mobility>, String> {
        self.check_modifiers(role)?;
        let kind = match (self.has('m'), self.has('c')) {
            (true, false) => MobilityKind::Move,
            (false, true) => MobilityKind::Attack,
            _ => MobilityKind::AttackMove,
        };
        let (passage, is_initial) = (self.passage()?, self.has('i'));
        let directions: Vec<char> =
            self.modifiers.chars().filter(|&it| DIRECTIONS.contains(it)).collect();
        let leaps =
            self.leaps.iter().flat_map(|&leap| (0..8).map(move |it| super::turned(leap, it)));
        let wanted = leaps.filter(|&leap| directions.is_empty() || self.selects(&directions, leap));
        let rows: Vec<_> = wanted
            .map(|offset| {
                let step = if self.limit == 1 { (0, 0) } else { offset };
                Mobility { kind, offset, step, limit: self.limit, passage, is_initial }
            })
            .collect();
        if rows.is_empty() {
            return Err(format!("`{}` leaves {} no direction", self.modifiers, self.letter));
        }
        Ok(rows)
    }

    fn check_modifiers(&self, role: Role) -> Result<(), String> {
        // A pawn takes en passant wherever it captures, so there `e` says nothing new.
        let is_known = |&modifier: &char| match modifier {
            'e' => role == Role::Pawn && self.has('c'),
            _ => DIRECTIONS.contains(modifier) || "mcnpgi".contains(modifier),
        };
        let Some(unknown) = self.modifiers.chars().find(|it| !is_known(it)) else { return Ok(()) };
        let meaning = match unknown {
            'a' => " (a move in several legs)",
            'e' => " (en passant, but for a pawn's capture)",
            'j' => " (a leap that must jump)",
            'o' => " (a move round the edge of the board)",
            'q' => " (a circular move)",
            'z' => " (a zigzag move)",
            _ => "",
        };
        Err(format!("the modifier `{unknown}`{meaning} cannot be played"))
    }

    fn passage(&self) -> Result<Passage, String> {
        let letter = self.letter;
        let is_step = self.leaps.iter().all(|leap| leap.1 == 1);
        match ['n', 'p', 'g'].map(|modifier| self.has(modifier)) {
            [false, false, false] => Ok(Passage::Clear),
            [true, false, false] if self.limit == 1 && !is_step => Ok(Passage::Lame),
            [true, false, false] => Err(format!(
                "`n` (lame) is for a single leap over other squares, not this {letter}"
            )),
            [false, true, false] if self.limit == 0 => Ok(Passage::Hop),
            [false, false, true] if self.limit == 0 => Ok(Passage::Grasshop),
            [false, true, false] | [false, false, true] => {
                Err(format!("a hopper needs a line of unlimited range, not this {letter}"))
            }
            _ => Err(format!("{letter} can have only one of `n`, `p` and `g`")),
        }
    }

    /// Whether any of the directions, which come alone or in pairs, has `leap`.
    fn selects(&self, mut directions: &[char], leap: Leap) -> bool {
        let (x, y) = leap;
        let takes_pairs = self.leaps.len() == 1 && x != 0 && y != 0;
        // Sideways, a king or a queen goes along its rank alone.
        let is_aside = |letter| self.leaps.len() > 1 && !is_vertical(letter) && y != 0;
        let mut is_selected = false;
        while !directions.is_empty() {
            let (has_leap, length) = match *directions {
                ['h', hand @ ('l' | 'r'), ..] if takes_pairs && x.abs() != y.abs() => {
                    (((x * y > 0) == (y.abs() > x.abs())) == (hand == 'r'), 2)
                }
                [half, 'h', ..] => (points(half, leap), 2),
                [same, again, ..] if same == again && takes_pairs => (leads(same, leap), 2),
                [minor, major, ..] if takes_pairs && is_vertical(minor) != is_vertical(major) => {
                    (points(minor, leap) && leads(major, leap), 2)
                }
                _ => (leads(directions[0], leap) && !is_aside(directions[0]), 1),
            };
            is_selected |= has_leap;
            directions = &directions[length..];
        }
        is_selected
    }
}

fn is_vertical(direction: char) -> bool {
    matches!(direction, 'f' | 'b' | 'v')
}

/// Whether the leap goes that way at all.
fn points(direction: char, (x, y): Leap) -> bool {
    match direction {
        'f' => y > 0,
        'b' => y < 0,
        'v' => y != 0,
        'r' => x > 0,
        'l' => x < 0,
        's' => x != 0,
        _ => false,
    }
}

/// Whether the leap goes that way at least as far as any other.
fn leads(direction: char, (x, y): Leap) -> bool {
    let (along, across) = if is_vertical(direction) { (y, x) } else { (x, y) };
    points(direction, (x, y)) && along.abs() >= across.abs()
}
