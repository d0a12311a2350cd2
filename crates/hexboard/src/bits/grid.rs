//! Adjacency by shifting.

use super::Word;
use crate::{Cell, CellSet, Color, Edge, Size};

/// The steps (columns, rows) to a cell's six neighbours, clockwise from the right.
///
/// Consecutive neighbours touch each other, and direction `d + 3` is opposite to `d`.
pub const DIRECTIONS: [(isize, isize); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// The masks that lay one size of board out in a word.
#[derive(Clone, Debug)]
pub struct Grid<W> {
    size: Size,
    all: W,
    edges: [W; 4],
}

impl<W: Word> Grid<W> {
    /// The layout of a board, which must fit in the word.
    pub fn new(size: Size) -> Self {
        assert!(size.area() <= W::BITS, "a {size} board needs more than {} bits", W::BITS);
        let (cols, rows) = (size.cols(), size.rows());
        let top = W::low(cols);
        let left = (0..rows).fold(W::EMPTY, |set, row| set | W::bit(row * cols));
        let edges = [top, top.up((rows - 1) * cols), left, left.up(cols - 1)];
        Grid { size, all: W::low(size.area()), edges }
    }

    /// The board's size.
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell.
    #[inline(always)]
    pub fn all(&self) -> W {
        self.all
    }

    /// The cells that touch an edge.
    #[inline(always)]
    pub fn edge(&self, edge: Edge) -> W {
        self.edges[edge as usize]
    }

    /// The mask shows the compiler that a shift by this stays within one limb.
    #[inline(always)]
    fn stride(&self) -> usize {
        self.size.cols() & 31
    }

    /// The cells whose neighbour in one of the [`DIRECTIONS`] is in the set.
    #[inline(always)]
    pub fn beside(&self, set: W, direction: usize) -> W {
        let (across, down) = DIRECTIONS[direction];
        let set = match across {
            1 => set.minus(self.edge(Edge::Left)).down(1),
            -1 => set.minus(self.edge(Edge::Right)).up(1),
            _ => set,
        };
        match down {
            1 => set.down(self.stride()),
            -1 => set.up(self.stride()) & self.all,
            _ => set,
        }
    }

    /// The index of a cell's neighbour, which must be on the board.
    #[inline(always)]
    pub fn step(&self, index: usize, direction: usize) -> usize {
        let (across, down) = DIRECTIONS[direction];
        index.wrapping_add_signed(across + down * self.stride() as isize)
    }

    /// The set and its neighbours.
    #[inline(always)]
    pub fn grow(&self, set: W) -> W {
        let with_left = set | self.beside(set, 0);
        let with_right = set | self.beside(set, 3);
        with_left | with_right | self.beside(with_right, 1) | self.beside(with_left, 4)
    }

    /// The cells of `within` that a chain inside it joins to a seed inside it.
    #[inline(always)]
    pub fn flood(&self, seeds: W, within: W) -> W {
        let mut reached = seeds & within;
        loop {
            let next = self.grow(reached) & within;
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// Whether these cells hold a chain between a player's edges.
    #[inline(always)]
    pub fn joins(&self, cells: W, color: Color) -> bool {
        let [near, far] = color.edges();
        self.flood(self.edge(near), cells).meets(self.edge(far))
    }

    /// The set turned by 180°.
    #[inline(always)]
    pub fn rotated(&self, set: W) -> W {
        set.reversed().down(W::BITS - self.size.area())
    }

    /// The bit of a cell on the board.
    pub fn index(&self, cell: Cell) -> usize {
        cell.row() * self.size.cols() + cell.col()
    }

    /// The cell of a bit on the board.
    pub fn cell(&self, index: usize) -> Cell {
        Cell::at(index % self.size.cols(), index / self.size.cols())
    }

    /// A set of cells on the board, as a word.
    pub fn pack(&self, cells: CellSet) -> W {
        cells.iter().fold(W::EMPTY, |set, cell| set | W::bit(self.index(cell)))
    }

    /// A word as a set of cells.
    pub fn unpack(&self, set: W) -> CellSet {
        set.ones().map(|index| self.cell(index)).collect()
    }
}
