//! Analysing a position, with the estimates updating on a terminal.

use std::io::{self, IsTerminal};

use common::{Live, batch};
use gamecore::Budget;
use hexboard::Position;
use hexsearch::analysis::Assessment;
use hexsearch::{Searcher, Solver};

pub fn afresh(
    searcher: &mut Searcher,
    position: &Position,
    swap: bool,
    budget: &Budget,
) -> Assessment {
    let analyse = if swap { Searcher::analyse_with_swap } else { Searcher::analyse };
    analyse(searcher, position, budget)
}

/// Outside a batch it has several threads, and a display that goes when the answer comes.
pub fn alone(position: &Position, swap: bool, threads: usize, budget: &Budget) -> Assessment {
    let (threads, memory) = batch::afford(threads, budget.memory());
    let mut searcher = Searcher::new(Solver::new().with_threads(threads));
    if io::stderr().is_terminal() {
        let live = Live::new();
        searcher = searcher.with_estimates(move |so_far| live.show(so_far));
    }
    afresh(&mut searcher, position, swap, &budget.clone().with_memory(memory))
}
