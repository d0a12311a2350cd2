//! Positions drawn as text.

mod parse;

use std::fmt;

pub(crate) use parse::parse;

use crate::cell::column_letter;
use crate::{Cell, CellSet, Color, Position};

/// A sign on an empty cell of a [`Diagram`]. It reads back as an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `*`
    Star,
    /// `+`
    Plus,
    /// `?`
    Query,
}

impl Mark {
    const ALL: [Mark; 3] = [Mark::Star, Mark::Plus, Mark::Query];

    /// The character that is drawn.
    pub const fn symbol(self) -> char {
        match self {
            Mark::Star => '*',
            Mark::Plus => '+',
            Mark::Query => '?',
        }
    }
}

/// A position as text, with marks on empty cells.
///
/// ```
/// use hexboard::{Diagram, Mark, Position};
///
/// let position: Position = "O.. / X.. / .X. / white to move".parse()?;
/// let text = Diagram::new(&position).with_mark("b2".parse()?, Mark::Star).to_string();
/// assert_eq!(text, "  a b c\n1 O . .\n 2 X * .\n  3 . X .\nWhite to move");
/// assert_eq!(text.parse(), Ok(position));
/// # Ok::<(), hexboard::Error>(())
/// ```
///
/// # What the reader accepts
///
/// - A row to a line, or rows joined by `/`. Spaces, commas, semicolons and `|` only separate.
/// - `X` for Black, `O` for White, and `.`, `-`, `_` or a [`Mark`] for an empty cell, in either case.
/// - Or `B` and `W`, or `R` (Red) and `B` (Blue). Where no `W`, `R` or name of the player to move
///   shows what `B` means, the diagram is refused.
/// - Row numbers before or after a row, and lines of column letters. They are optional, and are
///   checked when present.
/// - One caption that names the player to move, such as `White to move`, `Puzzle 3: Red to play and
///   win` or `to-move: blue`, on its own line or after a row. Without it a comment may name that
///   player, and otherwise the turn is that of [`Position::setup_alternating`].
/// - Blank lines, and comments from `#` to the end of a line.
///
/// What could be read in two ways is refused: a comment that looks like a row with `#` for a stone,
/// a row of dashes among rows of dots, and a tall board that could be several diagrams.
#[derive(Clone, Debug)]
pub struct Diagram {
    position: Position,
    marks: Vec<(CellSet, Mark)>,
}

impl Diagram {
    /// The longest text that is read, in bytes.
    pub const MAX_BYTES: usize = 64 << 10;

    /// A diagram with no marks.
    pub fn new(position: &Position) -> Diagram {
        Diagram { position: *position, marks: Vec::new() }
    }

    /// Marks those of the cells that are empty, over any earlier mark.
    #[must_use]
    pub fn with_mark(mut self, cells: CellSet, mark: Mark) -> Diagram {
        self.marks.push((cells, mark));
        self
    }

    fn symbol(&self, cell: Cell) -> char {
        match self.position.stone_at(cell) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => {
                let latest = self.marks.iter().rfind(|(cells, _)| cells.contains(cell));
                latest.map_or('.', |(_, mark)| mark.symbol())
            }
        }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        f.write_str(" ")?;
        for col in 0..size.cols() {
            write!(f, " {}", column_letter(col))?;
        }
        for row in 0..size.rows() {
            write!(f, "\n{0:>0$}", row + 1)?;
            for col in 0..size.cols() {
                write!(f, " {}", self.symbol(Cell::at(col, row)))?;
            }
        }
        write!(f, "\n{} to move", self.position.to_move())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagram::new(self).fmt(f)
    }
}
