//! The swap rule: whether to take the first stone, and where to put one that may be taken.
//!
//! Where the solver cannot tell, the turn is reckoned to be worth half of the best first move. A
//! stone that gains more than that is worth taking, and one that gains just that is fair.

use gamecore::sorting::SortShort;
use gamecore::{Budget, Game, Meter};
use hexboard::{Cell, Color, Position, Size, Symmetry};

use super::{END, Player, alpha_beta, start, until};
use crate::shortest_path;

/// The share of the budget at which the solver's try ends.
const SOLVE_UNTIL: f64 = 0.8;
/// The largest board on which the solver is tried.
const SOLVABLE: usize = 64;

impl Player {
    /// Whether the player to move would rather have the other side, as the swap rule offers after
    /// Black's first stone. If the solver finishes, the answer is exact.
    pub fn wants_swap(&self, position: &Position, budget: &Budget) -> bool {
        let meter = start(budget);
        let size = position.size();
        let mover = position.to_move();
        if size.area() <= SOLVABLE {
            let solution = self.searcher.solver().solve(position, &until(&meter, SOLVE_UNTIL));
            if let Some(winner) = solution.winner() {
                return winner != mover;
            }
        }
        // The player whose edges are closer together wins even against one stone.
        if size.cols() != size.rows() {
            return (size.rows() < size.cols()) == (mover == Color::White);
        }
        let empty = Position::new(size);
        let Some(centre) = shortest_path::best_cell(&empty) else { return false };
        match values(size, [empty.after(&centre), *position], &meter)[..] {
            [best, given] if mover == Color::White => given > best / 2.0,
            [best, given] => -given > best / 2.0,
            // With no time to look, a stone is taken unless it is beside an edge.
            _ => position.stones(!mover).iter().any(|cell| cell.neighbours(size).len() == 6),
        }
    }

    /// A first move for Black that leaves the game about even, for when White may swap.
    pub fn opening(&self, size: Size, budget: &Budget) -> Cell {
        let meter = start(budget);
        let empty = Position::new(size);
        let centre = shortest_path::best_cell(&empty)
            .expect("a board has a cell, and no winner while empty");
        // Fair moves lie near the edges, so those come first in case the time runs out.
        let mut cells: Vec<Cell> = size
            .cells()
            .iter()
            .filter(|&it| Symmetry::Rotation.cell(it, size) >= Some(it))
            .collect();
        cells.sort_short_by_key(|it| (it.col().min(size.cols() - 1 - it.col()), it.row() == 0));
        let positions = [centre].into_iter().chain(cells.clone()).map(|cell| empty.after(&cell));
        let values = values(size, positions, &meter);
        let unfairness = |value: &f32| (value - values[0] / 2.0).abs();
        let valued = cells.iter().zip(values.iter().skip(1));
        valued
            .min_by(|a, b| unfairness(a.1).total_cmp(&unfairness(b.1)))
            .map_or(cells[0], |it| *it.0)
    }
}

/// Black's advantage in each position, as far as the budget reaches.
fn values(size: Size, positions: impl IntoIterator<Item = Position>, meter: &Meter) -> Vec<f32> {
    let meter = until(meter, END).start();
    let mut evaluator = alpha_beta::evaluator(size, meter.room());
    let value = |position: Position| {
        let filled = evaluator.filled(&position.with_to_move(Color::Black));
        evaluator.connect(&filled, 0, &meter).ok()?;
        Some(evaluator.resistance(Color::Black, 0))
    };
    positions.into_iter().map_while(value).collect()
}
