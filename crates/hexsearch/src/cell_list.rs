//! Cells as text for a program to read.

use hexboard::Cell;

/// Their names in the order given, with a space between two.
pub(crate) fn list(cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}
