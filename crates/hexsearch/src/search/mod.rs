//! The search, on one width of bitboard and one kernel.
//!
//! Every solved position yields a *carrier*: empty cells inside which the winner wins, even if all
//! the others are the loser's. Each file that makes or changes a carrier begins with the reason why
//! that stays true.

mod dfpn;
mod expand;
mod networks;
mod node;
mod rank;
mod reuse;
mod root;
mod step;

use gamecore::Meter;
use hexboard::Size;
use hexboard::bits::{Grid, Word};
use hexvc::engine::Kernel;
use hexvc::engine::inferior::Patterns;

use crate::table::Table;
use crate::{Solver, Technique};
pub(crate) use root::Goal;

/// What the connections may take beyond their share of the budget, so that a tiny budget works.
const NETWORK_RESERVE: usize = 8 << 20;

#[derive(Debug)]
pub(crate) struct Search<W: Word, K> {
    kernel: K,
    solver: Solver,
    patterns: Patterns<W>,
    meter: Meter,
    /// The positions expanded so far.
    nodes: u64,
    table: Table<W, node::Node<W>>,
    networks: networks::Networks<W, K>,
    library: reuse::Library<W>,
    ranker: rank::Ranker<W>,
    /// The children of every node on the current path.
    children: Vec<dfpn::Child<W>>,
    /// Working space for the opponent's threats.
    threats: Vec<W>,
}

impl<W: Word, K: Kernel> Search<W, K> {
    pub fn new(kernel: K, size: Size, solver: Solver, meter: Meter) -> Self {
        let memory = meter.budget().memory();
        let for_networks = memory / 8;
        Search {
            kernel,
            solver,
            patterns: Patterns::new(Grid::new(size)),
            meter,
            nodes: 0,
            table: Table::new(memory - for_networks),
            networks: networks::Networks::new(
                kernel,
                size,
                &solver,
                for_networks + NETWORK_RESERVE,
            ),
            library: reuse::Library::default(),
            ranker: rank::Ranker::new(size),
            children: Vec::new(),
            threats: Vec::new(),
        }
    }

    fn uses(&self, technique: Technique) -> bool {
        self.solver.uses(technique)
    }

    fn grid(&self) -> &Grid<W> {
        self.patterns.grid()
    }
}
