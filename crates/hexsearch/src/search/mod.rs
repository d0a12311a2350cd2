//! The search, on one width of bitboard and one kernel.
//!
//! Every solved position yields a *carrier*: empty cells inside which the winner wins, even if all
//! the others are the loser's. Each file that makes or changes a carrier begins with the reason why
//! that stays true.

mod dfpn;
mod estimate;
mod expand;
pub(crate) mod harvest;
mod networks;
mod node;
pub(crate) mod oracle;
mod rank;
mod record;
mod reuse;
mod root;
mod saved;
mod shared;
mod step;
mod team;
mod threats;
mod trace;

use std::sync::Arc;

use gamecore::{Budget, Meter, Stop};
use hexboard::Size;
use hexboard::bits::{Grid, Word};
use hexvc::engine::Kernel;
use hexvc::engine::inferior::Patterns;

use crate::{Solver, Technique};
pub(crate) use root::Goal;

/// What the connections may take beyond their share of the budget, so that a tiny budget works.
const NETWORK_RESERVE: usize = 8 << 20;
/// The same for a proof.
const PROOF_RESERVE: usize = 2 << 20;

/// A search that records a proof keeps to one part in this many of the budget's memory. The table
/// can forget, and the proof cannot.
const PROOF_RATIO: usize = 4;

#[derive(Debug)]
pub(crate) struct Search<W: Word, K> {
    kernel: K,
    solver: Solver,
    patterns: Patterns<W>,
    meter: Meter,
    /// The positions expanded so far.
    nodes: u64,
    /// The count of nodes at which the present question is given up.
    patience: u64,
    shared: Arc<shared::Shared<W>>,
    /// Set while other threads work on the same question.
    team: Option<team::Member<W>>,
    /// The other threads' searches, between questions.
    helpers: Vec<Self>,
    saver: Option<saved::Saver<W>>,
    networks: networks::Networks<W, K>,
    library: reuse::Library<W>,
    ranker: rank::Ranker,
    /// The children of every node on the current path.
    children: Vec<dfpn::Child<W>>,
    /// Working space for the opponent's threats.
    threats: threats::Candidates<W>,
    trace: trace::Trace<W>,
    /// What the table and the connections may take together. A proof has the rest of the budget.
    memory: usize,
}

impl<W: Word, K: Kernel> Search<W, K> {
    pub fn new(kernel: K, size: Size, solver: Solver, meter: Meter) -> Self {
        let memory = meter.budget().memory() / if solver.proof { PROOF_RATIO } else { 1 };
        Search::within(kernel, size, solver, meter, memory)
    }

    fn within(kernel: K, size: Size, solver: Solver, meter: Meter, memory: usize) -> Self {
        let shared = Arc::new(shared::Shared::new(memory - memory / 8, solver.threads));
        Search::beside(
            kernel,
            size,
            solver,
            meter,
            memory,
            (shared, trace::Trace::new(solver.proof)),
        )
    }

    /// A search for another thread, with the same table and trace.
    fn helper(&self) -> Self {
        let common = (Arc::clone(&self.shared), self.trace.clone());
        Search::beside(
            self.kernel,
            self.grid().size(),
            self.solver,
            Budget::new().start(),
            self.memory,
            common,
        )
    }

    fn beside(
        kernel: K,
        size: Size,
        solver: Solver,
        meter: Meter,
        memory: usize,
        (shared, trace): (Arc<shared::Shared<W>>, trace::Trace<W>),
    ) -> Self {
        let for_networks = memory / 8 / solver.threads;
        Search {
            kernel,
            solver,
            patterns: Patterns::new(Grid::new(size)),
            meter,
            nodes: 0,
            patience: u64::MAX,
            shared,
            team: None,
            helpers: Vec::new(),
            saver: None,
            networks: networks::Networks::new(
                kernel,
                size,
                &solver,
                for_networks + NETWORK_RESERVE,
            ),
            library: reuse::Library::default(),
            ranker: rank::Ranker::new(size),
            children: Vec::new(),
            threats: threats::Candidates::default(),
            trace,
            memory,
        }
    }

    fn uses(&self, technique: Technique) -> bool {
        self.solver.uses(technique)
    }

    /// Reports the memory in use, with `drafted` bytes of lemmas. The table and the connections keep
    /// within their own shares, so only a proof can run out.
    fn hold(&mut self, drafted: usize) -> Result<(), Stop> {
        let proof = self.trace.bytes() + drafted;
        let _ = self
            .meter
            .hold(self.shared.bytes() + self.networks.bytes() * self.solver.threads + proof);
        let room = self.meter.budget().memory() - self.memory + PROOF_RESERVE;
        if proof > room { Err(Stop::Memory) } else { Ok(()) }
    }

    fn grid(&self) -> &Grid<W> {
        self.patterns.grid()
    }
}
