//! The stones of a position, in words.

use std::ops::{Index, IndexMut};

use super::{Grid, Word};
use crate::{Color, Position};

/// Each player's stones, indexed by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board<W>([W; 2]);

impl<W: Word> Board<W> {
    /// The stones of a position of the grid's size.
    pub fn new(grid: &Grid<W>, position: &Position) -> Self {
        Board(Color::ALL.map(|color| grid.pack(position.stones(color))))
    }

    /// The same stones as a position.
    pub fn position(&self, grid: &Grid<W>, to_move: Color) -> Position {
        Position::from_parts(grid.size(), self.0.map(|stones| grid.unpack(stones)), to_move)
    }

    /// The same stones in a word of another width, which must hold the board.
    pub fn resize<V: Word>(&self) -> Board<V> {
        Board([self.0[0].resize(), self.0[1].resize()])
    }

    /// The cells that hold a stone.
    #[inline(always)]
    pub fn occupied(&self) -> W {
        self.0[0] | self.0[1]
    }

    /// The cells that hold none.
    #[inline(always)]
    pub fn empty(&self, grid: &Grid<W>) -> W {
        grid.all().minus(self.occupied())
    }

    /// The board with more stones of one colour, on cells that were empty.
    #[inline(always)]
    #[must_use]
    pub fn with(mut self, color: Color, cells: W) -> Self {
        self[color] |= cells;
        self
    }
}

impl<W> Index<Color> for Board<W> {
    type Output = W;

    #[inline(always)]
    fn index(&self, color: Color) -> &W {
        &self.0[color as usize]
    }
}

impl<W> IndexMut<Color> for Board<W> {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut W {
        &mut self.0[color as usize]
    }
}
