//! The order of moves in the exhaustive search. It can change the time, never the result.
//!
//! Black is given the empty cells in a random order, and the cell that completes the connection
//! scores a point. This estimates each cell's Shapley value, and is the same for both players.

use std::cmp::Reverse;

use gamecore::sorting::SortShort;
use hexboard::{Cell, CellSet, Size};

use crate::template::Template;

/// How many random orders are tried for each empty cell.
const SAMPLES: usize = 2;

#[derive(Debug, Default)]
pub(super) struct MoveOrder {
    /// The state of a linear congruential generator, so that a search is repeatable.
    state: u64,
    /// What Black holds after each cell of an order.
    prefixes: Vec<CellSet>,
}

impl MoveOrder {
    /// The empty cells, likeliest first.
    pub fn rank(&mut self, template: &Template, black: CellSet, empty: CellSet) -> Vec<Cell> {
        let mut cells: Vec<Cell> = empty.iter().collect();
        let mut points = [[0_u16; Size::MAX_SIDE]; Size::MAX_SIDE];
        for _ in 0..SAMPLES * cells.len() {
            self.prefixes.clear();
            let mut held = black;
            for at in 0..cells.len() {
                let pick = at + self.below(cells.len() - at);
                cells.swap(at, pick);
                held |= cells[at].into();
                self.prefixes.push(held);
            }
            let last = self.prefixes.partition_point(|&held| !template.is_joined_by(held));
            if let Some(cell) = cells.get(last) {
                points[cell.row()][cell.col()] += 1;
            }
        }
        cells.sort_short_by_key(|cell| Reverse(points[cell.row()][cell.col()]));
        cells
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (((self.state >> 32) * bound as u64) >> 32) as usize
    }
}
