//! Going from a position to the next, and bringing a carrier back.
//!
//! The next position is filled in. Its winner's carrier wins the earlier position once it has the
//! cells that the winner captured on the way and, if the winner made the move, that cell.

use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::engine::Kernel;
use hexvc::engine::inferior::{FillIn, Filled};

use super::Search;
use super::node::{Solved, Walled};
use super::trace::Cause;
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
    pub change: Change<W>,
}

/// What was put on the board before the fill-in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change<W> {
    /// A player's stone, or nothing.
    Move(Color, Option<u16>),
    Fill(Walled<W>),
}

impl<W: Word> Change<W> {
    pub fn stones(&self) -> (Color, W) {
        match *self {
            Change::Move(color, cell) => (color, cell.map_or(W::EMPTY, |cell| W::bit(cell.into()))),
            Change::Fill(Walled { color, cells, .. }) => (color, cells),
        }
    }
}

impl<W: Word, K: Kernel> Search<W, K> {
    /// A position with nothing before it.
    pub(super) fn begin(&self, key: Key<W>) -> Step<W> {
        Step { at_root: true, ..self.reach(key) }
    }

    /// The same, if no move is wanted with a win.
    pub(super) fn reach(&self, key: Key<W>) -> Step<W> {
        self.step(key.board, Change::Move(!key.mover, None), key.mover)
    }

    /// The mover plays on a cell, or passes.
    pub(super) fn play(&self, key: &Key<W>, cell: Option<usize>) -> Step<W> {
        self.step(key.board, Change::Move(key.mover, cell.map(|cell| cell as u16)), !key.mover)
    }

    /// The same turn goes on, with cells that a player has captured filled.
    pub(super) fn capture(&self, step: &Step<W>, walled: Walled<W>) -> Step<W> {
        let next = self.step(step.to.board, Change::Fill(walled), step.to.mover);
        Step { at_root: step.at_root, ..next }
    }

    fn step(&self, from: Board<W>, change: Change<W>, mover: Color) -> Step<W> {
        let filled = self.fill(from, &change, None);
        let to = Key { board: filled.board, mover };
        Step { from, to, gained: filled.captured, at_root: false, change }
    }

    pub(super) fn fill(
        &self,
        from: Board<W>,
        change: &Change<W>,
        stages: Option<&mut Vec<Filled<W>>>,
    ) -> Filled<W> {
        let kinds = FillIn {
            dead: self.uses(Technique::DeadCells),
            captured: self.uses(Technique::CapturedCells),
        };
        let (color, cells) = change.stones();
        self.patterns.fill_in_stages(
            self.kernel,
            Filled::new(from).capture(color, cells),
            color,
            kinds,
            stages,
        )
    }

    /// A win after the step, in terms of the position before it.
    pub(super) fn before(&mut self, step: &Step<W>, win: &Solved<W>) -> Solved<W> {
        let carrier = win.carrier | step.gained[win.winner];
        let earlier =
            self.trace.win(&step.from, win.winner, carrier, Cause::Step(step.change, win.why));
        Solved { best: win.best, ..earlier }
    }
}
