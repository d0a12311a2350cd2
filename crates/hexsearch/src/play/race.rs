//! How many moves a win takes against the longest defence.
//!
//! A player who needs at most n more stones can use only the cells on paths of that length. The
//! opponent's own chain needs no watching, since it would cut every path. And as in the solver, a
//! defence outside the cells that a win uses fails to that same win.

use gamecore::{Meter, Steps, Stop};
use hashbrown::HashSet;
use hexboard::{Cell, CellSet, Color, Position, Size};

use crate::shortest_path::Paths;

/// The longest win that is sought, in the winner's moves. Each one more costs about three times as much.
const LONGEST: usize = 10;
/// So many positions take about as long as a node of the solver.
const STEPS_IN_A_NODE: u64 = 200;

/// The search for one player's quickest wins.
pub(super) struct Race {
    size: Size,
    color: Color,
    steps: Steps,
    /// The player's stones, the free cells and the moves with which there is no win.
    failed: HashSet<(CellSet, CellSet, usize)>,
}

/// A win by moving first: the move, and all the cells that it may use.
type Win = (Cell, CellSet);

impl Race {
    pub fn new(size: Size, color: Color, meter: &Meter) -> Race {
        Race { size, color, steps: meter.steps(STEPS_IN_A_NODE), failed: HashSet::new() }
    }

    /// The fewest moves in which the player wins by moving first, and the first of them. There is
    /// none if it takes more than [`LONGEST`].
    pub fn quickest(&mut self, position: &Position) -> Result<Option<(usize, Cell)>, Stop> {
        for moves in 1..=LONGEST {
            if let Some((cell, _)) =
                self.win(position.stones(self.color), position.empty(), moves)?
            {
                return Ok(Some((moves, cell)));
            }
        }
        Ok(None)
    }

    fn win(&mut self, stones: CellSet, free: CellSet, moves: usize) -> Result<Option<Win>, Stop> {
        self.steps.take(1)?;
        let paths = Paths::new(self.size, self.color, stones, free, moves);
        if let Some(cell) = paths.needing(1).first() {
            return Ok(Some((cell, cell.into())));
        }
        let useful = (2..=moves).fold(CellSet::EMPTY, |all, length| all | paths.needing(length));
        if useful.is_empty() || self.failed.contains(&(stones, useful, moves)) {
            return Ok(None);
        }
        for cell in (2..=moves).flat_map(|length| paths.needing(length)) {
            if let Some(used) = self.hold(stones | cell.into(), useful - cell.into(), moves - 1)? {
                return Ok(Some((cell, used | cell.into())));
            }
        }
        self.failed.insert((stones, useful, moves));
        Ok(None)
    }

    /// The cells by which the player wins in so many moves even if the opponent moves first.
    fn hold(
        &mut self,
        stones: CellSet,
        free: CellSet,
        moves: usize,
    ) -> Result<Option<CellSet>, Stop> {
        let (mut defence, mut mustplay, mut used) = (CellSet::EMPTY, free, CellSet::EMPTY);
        loop {
            let Some((key, cells)) = self.win(stones, free - defence, moves)? else {
                return Ok(None);
            };
            (mustplay, used) = (mustplay & cells, used | cells);
            let Some(next) = Some(key).filter(|&key| mustplay.contains(key)).or(mustplay.first())
            else {
                return Ok(Some(used));
            };
            defence = next.into();
        }
    }
}
