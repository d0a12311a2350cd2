//! The swap rule: whether to take the first stone, and where to put one that may be taken.

use gamecore::{Budget, Meter};
use hexboard::{Cell, Color, Position, Size};

use super::{END, Level, Player, until};
use crate::analysis::for_color;

/// The most nodes for either choice below the full level.
const FEW_NODES: u64 = 64;

impl Player {
    /// Whether the player to move would rather have the other side, as the swap rule offers after
    /// Black's first stone. It would if its chance is under a half. If the solver finishes, the answer
    /// is exact.
    pub fn wants_swap(&self, position: &Position, budget: &Budget) -> bool {
        self.clone().with_meter(budget, |player, meter| player.prefers_swap(position, meter))
    }

    /// A first move for Black that leaves the game about even, for when White may swap.
    pub fn opening(&self, size: Size, budget: &Budget) -> Cell {
        self.clone().with_meter(budget, |player, meter| player.fair_opening(size, meter))
    }

    pub(super) fn prefers_swap(&mut self, position: &Position, meter: &Meter) -> bool {
        let (size, mover, meter) = (position.size(), position.to_move(), self.for_swap(meter));
        let _ = self.searcher.think(position, true, &meter);
        let assessment = self.searcher.assess(position, &meter);
        match (assessment.winner(), assessment.chance()) {
            (Some(winner), _) => winner != mover,
            // The player whose edges are closer together wins even against one stone.
            _ if size.cols() != size.rows() => {
                (size.rows() < size.cols()) == (mover == Color::White)
            }
            (_, Some(chance)) => for_color(mover, chance) < 0.5,
            // With no time to look, a stone is taken unless it is beside an edge.
            _ => position.stones(!mover).iter().any(|cell| cell.neighbours(size).len() == 6),
        }
    }

    pub(super) fn fair_opening(&mut self, size: Size, meter: &Meter) -> Cell {
        let assessment = self.searcher.examine(&Position::new(size), true, &self.for_swap(meter));
        // With no time to look, it is the second cell of the first column, or the only one.
        let unseen = size.cells().iter().filter(|cell| cell.col() == 0).take(2).last();
        assessment.candidates().first().map(|it| it.cell()).or(unseen).expect("a board has a cell")
    }

    fn for_swap(&self, meter: &Meter) -> Meter {
        let budget = until(meter, END);
        match self.level {
            Level::Full => budget.start(),
            _ => budget.start().remaining().with_nodes(FEW_NODES).start(),
        }
    }
}
