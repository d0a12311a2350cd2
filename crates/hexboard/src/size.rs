//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, excerpt};
use crate::{Cell, CellSet, Edge};

/// The columns and rows of a board, each from 1 to 19.
///
/// It is written `COLSxROWS`; a single number means a square board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    cols: u8,
    rows: u8,
}

gamecore::serde_as_text!(Size);

impl Size {
    /// The most columns or rows that a board can have.
    pub const MAX_SIDE: usize = 19;

    /// The largest board.
    pub const MAX: Size = Size { cols: Self::MAX_SIDE as u8, rows: Self::MAX_SIDE as u8 };

    /// A board of this many columns and rows.
    ///
    /// # Errors
    /// [`Error::SizeOutOfRange`] unless both are from 1 to 19.
    pub fn new(cols: usize, rows: usize) -> Result<Size, Error> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&cols) && sides.contains(&rows) {
            Ok(Size { cols: cols as u8, rows: rows as u8 })
        } else {
            Err(Error::SizeOutOfRange(format!("{cols}x{rows}")))
        }
    }

    /// The number of columns: the distance that White must cross.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of rows: the distance that Black must cross.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.cols() * self.rows()
    }

    /// Whether the cell is on this board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.col() < self.cols() && cell.row() < self.rows()
    }

    /// Every cell of the board.
    pub fn cells(self) -> CellSet {
        CellSet::rectangle(self.cols(), self.rows())
    }

    /// The cells that touch an edge. A corner cell touches two.
    pub fn edge(self, edge: Edge) -> CellSet {
        let (cols, rows) = (self.cols(), self.rows());
        match edge {
            Edge::Top => CellSet::rectangle(cols, 1),
            Edge::Bottom => self.cells() - CellSet::rectangle(cols, rows - 1),
            Edge::Left => CellSet::rectangle(1, rows),
            Edge::Right => self.cells() - CellSet::rectangle(cols - 1, rows),
        }
    }

    pub(crate) const fn transposed(self) -> Size {
        Size { cols: self.rows, rows: self.cols }
    }

    pub(crate) fn check(self, cell: Cell) -> Result<(), Error> {
        if self.contains(cell) { Ok(()) } else { Err(Error::OffBoard { cell, size: self }) }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.cols, self.rows))
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Size, Error> {
        let side = |digits: &str| match digits.trim() {
            digits if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                // Only overflow can fail here, and such a side is out of range like any other.
                Ok(digits.parse().unwrap_or(usize::MAX))
            }
            _ => Err(Error::BadSize(excerpt(text))),
        };
        let (cols, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Size::new(side(cols)?, side(rows)?).map_err(|_| Error::SizeOutOfRange(excerpt(text)))
    }
}
