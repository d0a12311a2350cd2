//! Going from a position to the next, and bringing a carrier back.
//!
//! The next position is filled in. Its winner's carrier wins the earlier position once it has the
//! cells that the winner captured on the way and, if the winner made the move, that cell.

use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::engine::Kernel;
use hexvc::engine::inferior::{FillIn, Filled};

use super::Search;
use super::node::Solved;
use crate::Technique;
use crate::table::Key;

/// How the search came to a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step<W> {
    /// The position before.
    pub from: Board<W>,
    pub to: Key<W>,
    /// The empty cells that each player has played on or captured since.
    gained: Board<W>,
    /// Whether it is still the given position's turn, so that a win must come with its move.
    pub at_root: bool,
}

impl<W: Word, K: Kernel> Search<W, K> {
    /// A position with nothing before it.
    pub(super) fn begin(&self, key: Key<W>) -> Step<W> {
        let step = self.fill(key.board, !key.mover, W::EMPTY, key.mover);
        Step { at_root: true, ..step }
    }

    /// The mover plays on a cell, or passes if the set is empty.
    pub(super) fn play(&self, key: &Key<W>, cell: W) -> Step<W> {
        self.fill(key.board, key.mover, cell, !key.mover)
    }

    /// The same turn goes on, with cells that a player has captured filled.
    pub(super) fn capture(&self, step: &Step<W>, color: Color, cells: W) -> Step<W> {
        let next = self.fill(step.to.board, color, cells, step.to.mover);
        Step { at_root: step.at_root, ..next }
    }

    fn fill(&self, from: Board<W>, color: Color, cells: W, mover: Color) -> Step<W> {
        let kinds = FillIn {
            dead: self.uses(Technique::DeadCells),
            captured: self.uses(Technique::CapturedCells),
        };
        let filled = self.patterns.fill_in(
            self.kernel,
            Filled::new(from).capture(color, cells),
            color,
            kinds,
        );
        let to = Key { board: filled.board, mover };
        Step { from, to, gained: filled.captured, at_root: false }
    }

    /// The carrier of a win after the step, in terms of the position before it.
    pub(super) fn carrier_before(&self, step: &Step<W>, win: &Solved<W>) -> W {
        self.shrink(&step.from, win.winner, win.carrier | step.gained[win.winner])
    }

    pub(super) fn shrink(&self, board: &Board<W>, winner: Color, carrier: W) -> W {
        if self.uses(Technique::Shrinking) {
            self.patterns.shrink(self.kernel, board, winner, carrier)
        } else {
            carrier
        }
    }
}
