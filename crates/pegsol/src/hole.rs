//! Holes and jumps, and their names.

use std::fmt;
use std::str::FromStr;

use crate::{Board, Error};

/// A place on a board, named as in chess: `a1` is at the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole {
    column: u8,
    row: u8,
}

gamecore::serde_as_text!(Hole);

impl Hole {
    /// The hole in this column and row, both counted from zero, if a board can be that large.
    pub fn new(column: usize, row: usize) -> Option<Hole> {
        (column < Board::MAX_COLS && row < Board::MAX_ROWS)
            .then_some(Hole { column: column as u8, row: row as u8 })
    }

    /// The column, from zero at the left.
    pub fn col(self) -> usize {
        self.column.into()
    }

    /// The row, from zero at the bottom.
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub(crate) fn point(self) -> (i32, i32) {
        (self.column.into(), self.row.into())
    }

    pub(crate) fn at((x, y): (i32, i32)) -> Option<Hole> {
        Hole::new(x.try_into().ok()?, y.try_into().ok()?)
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row() + 1)
    }
}

impl fmt::Debug for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hole {
    type Err = Error;

    fn from_str(text: &str) -> Result<Hole, Error> {
        let read = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            if !letter.is_ascii_alphabetic() || !digits.iter().all(u8::is_ascii_digit) {
                return None;
            }
            let row = text[1..].parse::<usize>().ok()?.checked_sub(1)?;
            Hole::new((letter.to_ascii_lowercase() - b'a').into(), row)
        };
        read().ok_or_else(|| Error::name(text, "a hole, like d4"))
    }
}

/// One peg's leap over another, written `d2-d4`. Whether it is legal is for a position to say.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Jump {
    from: Hole,
    to: Hole,
}

gamecore::serde_as_text!(Jump);

impl Jump {
    /// The jump between two holes.
    pub fn new(from: Hole, to: Hole) -> Jump {
        Jump { from, to }
    }

    /// Where the peg starts.
    pub fn from(self) -> Hole {
        self.from
    }

    /// Where it lands.
    pub fn to(self) -> Hole {
        self.to
    }

    /// The hole halfway, whose peg is taken, if the ends are two steps apart in a straight line.
    pub fn over(self) -> Option<Hole> {
        let ((x, y), (u, v)) = (self.from.point(), self.to.point());
        let straight = matches!((u - x, v - y), (-2 | 0 | 2, -2 | 0 | 2)) && self.from != self.to;
        Hole::at(((x + u) / 2, (y + v) / 2)).filter(|_| straight)
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl fmt::Debug for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Jump {
    type Err = Error;

    fn from_str(text: &str) -> Result<Jump, Error> {
        let ends = text.split_once('-');
        ends.and_then(|(from, to)| Some(Jump::new(from.parse().ok()?, to.parse().ok()?)))
            .ok_or_else(|| Error::name(text, "a jump, like d2-d4"))
    }
}
