//! What the tree search needs of a searcher.

use std::sync::Mutex;

use gamecore::{Budget, Meter, Stop};
use hexboard::{Position, Size};

use super::{Searcher, Settled};
use crate::search::{Scout, Start, lock};
use crate::tree::{Memory, Tree};

/// Claimed beyond what is held, to cover what is taken before the next claim.
const GROWTH: usize = 4 << 20;

impl Searcher {
    /// Runs `work` on so many threads, each with a scout, and all with the tree.
    pub(crate) fn with_scouts(
        &mut self,
        size: Size,
        threads: usize,
        meter: &Meter,
        work: &(dyn Fn(&mut dyn Scout, &Mutex<Tree>) + Sync),
    ) -> Result<(), Stop> {
        if !self.serves(size, false) {
            self.clear();
        }
        self.has_tree = true;
        self.question(size, meter, false);
        let (memory, held) = (Memory::new(meter), self.memory());
        // The reserves lie outside the budget, so this fails only if the system has no more.
        let _claim = meter.claim((held + GROWTH * threads).min(meter.room()))?;
        let tree = Mutex::new(std::mem::take(&mut self.tree));
        if let Some(backend) = &mut self.backend {
            backend.scout(threads, memory.scouts, &|scout| work(scout, &tree));
        }
        self.tree = std::mem::take(&mut lock(&tree));
        Ok(())
    }

    /// The win that the solver has proved, if it has. This searches nothing.
    pub(crate) fn look_up(&mut self, position: &Position, start: Start) -> Option<Settled> {
        if let Some((_, win)) =
            self.last_root.filter(|it| start == Start::Root && it.0 == *position)
        {
            return Some(win);
        }
        let backend = self.backend.as_mut().filter(|it| it.contents().size() == position.size())?;
        backend.look_up(position, start)
    }

    /// Does some work, on one thread if its budget counts nodes.
    pub(crate) fn repeatably<T>(
        &mut self,
        budget: &Budget,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let alone = self.alone;
        self.alone |= budget.nodes().is_some();
        let done = work(self);
        self.alone = alone;
        done
    }

    /// The threads that it may use now.
    pub(crate) fn threads(&self) -> usize {
        if self.alone { 1 } else { self.solver.threads }
    }
}
