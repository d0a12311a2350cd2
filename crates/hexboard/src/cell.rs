//! One hexagon, and its name.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, excerpt};
use crate::{CellSet, Size};

/// A cell such as `c3`: column `c`, row 3. It belongs to no one board.
///
/// Cells are ordered as text is read, row by row.
///
/// ```
/// use hexboard::Cell;
///
/// let cell: Cell = "C10".parse()?;
/// assert_eq!((cell.col(), cell.row()), (2, 9));
/// assert_eq!(cell.to_string(), "c10");
/// # Ok::<(), hexboard::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    col: u8,
}

gamecore::serde_as_text!(Cell);

impl Cell {
    /// The cell in this column and row, both counted from 0, if the largest board has it.
    pub const fn new(col: usize, row: usize) -> Option<Cell> {
        if col < Size::MAX_SIDE && row < Size::MAX_SIDE { Some(Cell::at(col, row)) } else { None }
    }

    /// For coordinates known to be in range.
    pub(crate) const fn at(col: usize, row: usize) -> Cell {
        Cell { row: row as u8, col: col as u8 }
    }

    /// The column, with `a` as 0.
    pub const fn col(self) -> usize {
        self.col as usize
    }

    /// The row, with the top one as 0.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The cells that touch this one on a board of this size.
    pub fn neighbours(self, size: Size) -> CellSet {
        CellSet::from(self).neighbours(size)
    }
}

pub(crate) fn column_letter(col: usize) -> char {
    char::from(b'a' + col as u8)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Proofs hold millions of names, so this one is built without allocating.
        let (letter, number) = (b'a' + self.col, self.row + 1);
        let name =
            [letter, b'0' + if number < 10 { number } else { number / 10 }, b'0' + number % 10];
        f.pad(str::from_utf8(&name[..2 + usize::from(number >= 10)]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cell, Error> {
        let read = |name: &str| {
            let (letter, digits) = name.as_bytes().split_first()?;
            let col = letter.to_ascii_lowercase().checked_sub(b'a')?;
            let row: usize =
                name.get(1..).filter(|_| digits.iter().all(u8::is_ascii_digit))?.parse().ok()?;
            Cell::new(col.into(), row.checked_sub(1)?)
        };
        read(text.trim()).ok_or_else(|| Error::BadCell(excerpt(text)))
    }
}
