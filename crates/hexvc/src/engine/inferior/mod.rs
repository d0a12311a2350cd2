//! Inferior cells, for all cells of a board at once. Each file begins with its rule's proof.

mod captured;
mod dead;
mod dominated;
mod fill_in;
mod shrink;
mod vulnerable;

pub use dead::PATTERNS;
pub use fill_in::{FillIn, Filled};
pub use vulnerable::Killers;

use hexboard::Color;
use hexboard::bits::{Board, DIRECTIONS, Grid, Word};

use dead::Rings;

/// Matches the dead patterns on one size of board.
#[derive(Clone, Debug)]
pub(super) struct Patterns<W> {
    grid: Grid<W>,
    /// For each colour and direction, the cells whose neighbour there is that colour's edge. Past
    /// a corner it is both: either colour there gives the same game.
    beyond: [[W; 6]; 2],
    /// The cells in three sets, none of which holds two neighbours.
    classes: [W; 3],
}

impl<W: Word> Patterns<W> {
    /// The matcher for a board.
    pub fn new(grid: Grid<W>) -> Self {
        let beyond = Color::ALL.map(|color| {
            let [near, far] = color.edges();
            DIRECTIONS.map(|(across, down)| {
                match if color == Color::Black { down } else { across } {
                    -1 => grid.edge(near),
                    1 => grid.edge(far),
                    _ => W::EMPTY,
                }
            })
        });
        let mut classes = [W::EMPTY; 3];
        for cell in grid.size().cells() {
            classes[(cell.col() + 2 * cell.row()) % 3] |= W::bit(grid.index(cell));
        }
        Patterns { grid, beyond, classes }
    }

    /// The board's layout.
    #[inline(always)]
    pub fn grid(&self) -> &Grid<W> {
        &self.grid
    }

    #[inline(always)]
    fn rings(&self, board: &Board<W>, color: Color) -> Rings<W> {
        let mut rings =
            Rings { own: self.beyond[color as usize], other: self.beyond[!color as usize] };
        for direction in 0..6 {
            rings.own[direction] |= self.grid.beside(board[color], direction);
            rings.other[direction] |= self.grid.beside(board[!color], direction);
        }
        rings
    }
}
