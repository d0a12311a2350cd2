//! The questions that one explanation asks of its searcher. They share a meter and a proof.

use gamecore::{Budget, Meter, Stop};
use hexboard::{Cell, Color, End, Position, Size};

use crate::Searcher;
use crate::lemmas::{Id, Lemmas};
use crate::searcher::{ProofWriter, Win};

/// What a search and its proof may take beyond their budget, as [`Solver`](crate::Solver) says.
const RESERVE: usize = 16 << 20;

pub(super) struct Oracle<'a> {
    searcher: &'a mut Searcher,
    writer: ProofWriter,
    meter: &'a Meter,
    /// The bytes that the searcher and the lemmas may take together.
    memory: usize,
}

impl<'a> Oracle<'a> {
    pub fn new(searcher: &'a mut Searcher, size: Size, meter: &'a Meter, memory: usize) -> Self {
        Oracle { writer: ProofWriter::new(searcher.solver(), size), searcher, meter, memory }
    }

    /// The meter of the whole explanation.
    pub fn meter(&self) -> &'a Meter {
        self.meter
    }

    /// Checks the budget. Lemmas cannot be forgotten, so too many of them end the work.
    pub fn check(&self) -> Result<(), Stop> {
        if self.searcher.memory() + self.writer.bytes() > self.memory.saturating_add(RESERVE) {
            return Err(Stop::Memory);
        }
        self.meter.check()
    }

    pub fn solve(&mut self, position: &Position) -> Result<Win, Stop> {
        self.searcher.decide(position, &self.budget())
    }

    /// The same, if it takes no more than this many nodes.
    pub fn solve_within(&mut self, position: &Position, nodes: u64) -> Result<Option<Win>, Stop> {
        match self.searcher.decide(position, &self.budget().with_nodes(nodes)) {
            Err(Stop::Nodes) => self.meter.stop().map_or(Ok(None), Err),
            win => win.map(Some),
        }
    }

    /// The move of a player who wins by moving, unless any will do.
    pub fn winning_move(&mut self, position: &Position) -> Result<Option<Cell>, Stop> {
        self.searcher.winning_move(position, &self.budget())
    }

    /// The lemma of a full connection between two ends, if the calculus finds one.
    pub fn connection(
        &mut self,
        position: &Position,
        color: Color,
        ends: [End; 2],
    ) -> Result<Option<Id>, Stop> {
        self.writer.connection(position, color, ends, &self.budget().start())
    }

    /// The lemma by which the position's winner wins.
    pub fn lemma(&mut self, position: &Position) -> Result<Id, Stop> {
        let budget = self.budget();
        self.searcher.lemma(&mut self.writer, position, &budget)
    }

    pub fn lemmas(&mut self) -> &mut Lemmas {
        &mut self.writer.lemmas
    }

    pub fn into_lemmas(self) -> Lemmas {
        self.writer.lemmas
    }

    fn budget(&self) -> Budget {
        self.meter.remaining().with_memory(self.memory)
    }
}
