//! Vulnerable cells: moves that the opponent can kill.
//!
//! If the mover wins at all, a move that is not vulnerable wins. For suppose that all those lose,
//! and the mover plays v. The opponent answers on its killer, so v may as well be the opponent's:
//! it is the same position with two more opposing stones, in which all those moves still lose. By
//! induction on the empty cells v loses too. The opponent's carrier must include the killer.

use hexboard::Color;
use hexboard::bits::{Board, Grid, Word};

use super::Patterns;

/// The empty cells that one stone of a player would kill.
#[derive(Clone, Copy, Debug, Default)]
pub struct Killers<W> {
    /// By the direction in which the killer lies.
    killed: [W; 6],
}

impl<W: Word> Patterns<W> {
    /// What a player's next stone can kill. These cells are vulnerable for the opponent.
    #[inline(never)]
    pub fn killers(&self, board: &Board<W>, color: Color) -> Killers<W> {
        let (mut killed, empty) = (self.rings(board, color).killed(), board.empty(&self.grid));
        for (direction, killed) in killed.iter_mut().enumerate() {
            *killed &= empty & self.grid.beside(empty, direction);
        }
        Killers { killed }
    }
}

impl<W: Word> Killers<W> {
    /// The cells that have a killer.
    #[inline(always)]
    pub fn victims(&self) -> W {
        let [a, b, c, d, e, f] = self.killed;
        a | b | c | d | e | f
    }

    /// The killers of a cell.
    #[inline(always)]
    pub fn of(&self, grid: &Grid<W>, cell: usize) -> W {
        let mut killers = W::EMPTY;
        for (direction, killed) in self.killed.iter().enumerate() {
            if killed.has(cell) {
                killers |= W::bit(grid.step(cell, direction));
            }
        }
        killers
    }

    /// The carrier, with a killer for each of the `victims`.
    #[inline(always)]
    pub fn answer(&self, grid: &Grid<W>, victims: W, mut carrier: W) -> W {
        for cell in victims.ones() {
            let killers = self.of(grid, cell);
            if !killers.meets(carrier) {
                carrier |= W::bit(killers.lowest());
            }
        }
        carrier
    }
}
