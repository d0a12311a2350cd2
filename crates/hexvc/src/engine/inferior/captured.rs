//! Captured cells: a set of empty cells that is as good as one player's stones.
//!
//! Say that k *kills* v if v is dead once the player has a stone on k. A set in which each cell has
//! a killer is captured. When the opponent plays in it the player answers on the killer, so the
//! opposing stone is dead and may as well be the player's. Each remaining cell then still has an
//! empty killer, or is dead. A capture rests on stones alone, so it survives any play elsewhere.

use hexboard::Color;
use hexboard::bits::{Board, Word};

use super::Patterns;
use super::dead::Rings;
use crate::engine::Kernel;

impl<W: Word> Patterns<W> {
    /// The largest subset of the empty cells `cells` in which each has a killer.
    #[inline(always)]
    pub(super) fn captured(&self, rings: &Rings<W>, mut cells: W) -> W {
        let killed = rings.killed();
        loop {
            let mut answered = W::EMPTY;
            for (direction, &killed) in killed.iter().enumerate() {
                answered |= killed & self.grid.beside(cells, direction);
            }
            if cells.within(answered) {
                return cells;
            }
            cells &= answered;
        }
    }

    /// Calls `found` with each empty cell and each pair of cells that a stone on it would capture.
    #[inline(always)]
    pub fn captures(
        &self,
        kernel: impl Kernel,
        board: &Board<W>,
        color: Color,
        mut found: impl FnMut(usize, W),
    ) {
        kernel.run(
            #[inline(always)]
            || {
                let (grid, rings, empty) =
                    (&self.grid, self.rings(board, color), board.empty(&self.grid));
                let (by_one, by_two) = (rings.killed(), rings.killed_by_two());
                let empty_at = [0, 1, 2, 3, 4, 5].map(|direction| grid.beside(empty, direction));
                // The pair is a cell and its neighbour in direction d; the stone is in direction e.
                // At e = d + 1 it touches the partner too, which sees it in direction d + 2.
                for d in 0..6 {
                    let (pairs, back) = (empty & empty_at[d], (d + 3) % 6);
                    let partners =
                        [by_two[back][(d + 2) % 6], by_one[back]].map(|set| grid.beside(set, d));
                    for turn in 1..5 {
                        let e = (d + turn) % 6;
                        for cell in
                            (pairs & empty_at[e] & by_two[d][e] & partners[usize::from(turn > 1)])
                                .ones()
                        {
                            found(grid.step(cell, e), W::bit(cell) | W::bit(grid.step(cell, d)));
                        }
                    }
                }
            },
        );
    }
}
