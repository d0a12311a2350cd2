//! Taking away the stones that a puzzle does not need.
//!
//! A stone is not needed if the position without it is a puzzle with the same solution.

use gamecore::{Meter, Stop};
use hexboard::{CellSet, Color, Position};

use super::{Composer, Finding, MAX_LEAD, Puzzle};

/// A puzzle whose stones are being tried, so that a call that is cut short loses no work.
#[derive(Clone, Debug)]
pub(super) struct Stripping {
    pub puzzle: Puzzle,
    untried: CellSet,
    /// Whether a stone has gone since all were last untried. That can make another one needless.
    has_changed: bool,
}

impl Stripping {
    pub fn new(puzzle: Puzzle) -> Stripping {
        Stripping { puzzle, untried: CellSet::EMPTY, has_changed: true }
    }
}

pub(super) fn stones(position: &Position) -> CellSet {
    position.size().cells() - position.empty()
}

fn lead(position: &Position) -> usize {
    position.stones(Color::Black).len().abs_diff(position.stones(Color::White).len())
}

impl Composer {
    /// Goes on until every stone is needed.
    pub(super) fn strip(&self, work: &mut Stripping, meter: &Meter) -> Result<(), Stop> {
        loop {
            let position = *work.puzzle.position();
            if work.untried.is_empty() && std::mem::take(&mut work.has_changed) {
                work.untried = stones(&position);
            }
            let Some(cell) = work.untried.first() else { return Ok(()) };
            let [black, white] = Color::ALL.map(|color| position.stones(color) - cell.into());
            let fewer = Position::setup(position.size(), black, white, position.to_move());
            let fewer = fewer.ok().filter(|it| lead(it) <= lead(&position).max(MAX_LEAD));
            let solution = Some(work.puzzle.solution());
            if let Some(fewer) = fewer
                && let Finding::Puzzle(puzzle) = self.examine(&fewer, solution, meter)?
            {
                (work.puzzle, work.has_changed) = (*puzzle, true);
            }
            work.untried.remove(cell);
        }
    }
}
