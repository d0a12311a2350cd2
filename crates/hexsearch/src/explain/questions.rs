//! The questions of one explanation, which share a searcher, a meter and a proof.

use gamecore::{Budget, Meter, Progress, Stop};
use hexboard::{Cell, Color, End, Position, Size};

use crate::lemmas::{Id, Lemmas};
use crate::searcher::{ProofWriter, Win};
use crate::{Searcher, Solver};

/// The explanation's own notes may take one part in this many of the memory.
const NOTES_RATIO: usize = 8;
/// And this much beyond it, so that a tiny budget works.
const NOTES_RESERVE: usize = 4 << 20;

pub(super) struct Questions {
    searcher: Searcher,
    writer: ProofWriter,
    meter: Meter,
}

impl Questions {
    pub fn new(solver: Solver, size: Size, budget: &Budget) -> Questions {
        Questions {
            // More threads would make the explanation vary from run to run.
            searcher: Searcher::new(solver.with_threads(1)),
            writer: ProofWriter::new(solver, size),
            meter: budget.start(),
        }
    }

    fn budget(&self) -> Budget {
        let room = self.meter.room();
        self.meter.remaining().with_memory(room - room / NOTES_RATIO)
    }

    pub fn solve(&mut self, position: &Position) -> Result<Win, Stop> {
        self.searcher.decide(position, &self.budget())
    }

    /// The same, if it takes no more than this many nodes.
    pub fn solve_within(&mut self, position: &Position, nodes: u64) -> Result<Option<Win>, Stop> {
        match self.searcher.decide(position, &self.budget().with_nodes(nodes)) {
            Err(Stop::Nodes) if self.meter.stop().is_none() => Ok(None),
            win => win.map(Some),
        }
    }

    /// The move of a player who wins by moving, unless any will do.
    pub fn winning_move(&mut self, position: &Position) -> Result<Option<Cell>, Stop> {
        self.searcher.winning_move(position, &self.budget())
    }

    /// Checks the budget, and says whether notes of this size may be kept.
    pub fn has_room(&self, bytes: usize) -> Result<bool, Stop> {
        self.meter.check()?;
        Ok(bytes <= self.meter.room() / NOTES_RATIO + NOTES_RESERVE)
    }

    pub fn nodes(&self) -> u64 {
        self.meter.progress().nodes()
    }

    /// The lemma of a full connection between two ends, if the calculus finds one.
    pub fn connection(
        &mut self,
        position: &Position,
        color: Color,
        ends: [End; 2],
    ) -> Result<Option<Id>, Stop> {
        self.writer.connection(position, color, ends, &self.meter)
    }

    /// The lemma by which the position's winner wins.
    pub fn lemma(&mut self, position: &Position) -> Result<Id, Stop> {
        let budget = self.budget();
        self.searcher.lemma(&mut self.writer, position, &budget)
    }

    pub fn lemmas(&mut self) -> &mut Lemmas {
        &mut self.writer.lemmas
    }

    pub fn finish(self) -> (Lemmas, Progress) {
        (self.writer.lemmas, self.meter.progress())
    }
}
