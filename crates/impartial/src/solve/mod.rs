//! Who wins a position, and with which moves.

mod saltus;
mod solution;

use gamecore::Budget;

pub(crate) use solution::Grounds;
pub use solution::Solution;

use crate::{Error, Position, Sequence, budget, misere};

/// Finds the winner of a [`Position`].
#[derive(Clone, Debug, Default)]
pub struct Solver {
    threads: usize,
    pub(crate) misere: bool,
}

impl Solver {
    /// A solver for normal play, in which whoever cannot move loses, on one thread.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Computes values on up to this many threads.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Solver {
        self.threads = threads;
        self
    }

    /// Solves misère play, in which whoever cannot move wins.
    #[must_use]
    pub fn with_misere(mut self, misere: bool) -> Solver {
        self.misere = misere;
        self
    }

    /// The winner, with the grounds and the winning moves.
    ///
    /// # Errors
    /// The budget ran out, or a custom rule does not shrink a heap.
    pub fn solve(&self, position: &Position, budget: &Budget) -> Result<Solution, Error> {
        let steps = &mut budget::start(budget);
        if self.misere {
            return Ok(Solution::new(position, misere::solve(position, steps.meter())?));
        }
        let mut claim = steps.meter().claim(0)?;
        let mut sequences = Vec::new();
        let mut values = Vec::new();
        for heaps in position.games() {
            claim.grow(sequences.last().map_or(0, Sequence::bytes))?;
            let mut sequence = Sequence::new(heaps[0].rules()).with_threads(self.threads);
            sequence.value_within(heaps[heaps.len() - 1].size(), steps)?;
            values.extend(heaps.iter().filter_map(|heap| sequence.get(heap.size())));
            sequence.rest();
            sequences.push(sequence);
        }
        Ok(Solution::new(position, Grounds::Values { sequences, values }))
    }
}
