//! Several threads on one question.
//!
//! Each runs the same search from the top, over the [shared](super::shared) table. A move looks
//! harder for every other thread that is under it (Kaneko's virtual proof numbers), and much harder
//! if the mover looks lost. So threads part where every move needs refuting, and stay together where
//! one will do. A thread turns back as soon as another has solved a position on its path or refuted a
//! move on it. The calling thread leads: it alone holds the user's budget, and the helpers stop when
//! it does.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use gamecore::{Budget, Cancel, Stop};
use hexboard::bits::Word;
use hexvc::engine::Kernel;

use super::Search;
use super::node::{Node, Numbers, Open, Solved};
use super::step::Step;
use crate::table::Key;

/// The nodes that the leader expands alone, since most questions are over sooner than threads start.
const HEAD_START: u64 = 16;

/// One thread's part in a team.
#[derive(Debug)]
pub(super) struct Member<W> {
    /// Set when the question is answered or given up.
    over: Cancel,
    leads: bool,
    /// The positions above the present one, each with the move taken there.
    pub path: Vec<(Key<W>, usize)>,
}

impl<W: Word, K: Kernel> Search<W, K> {
    /// Solves the position after a step, with as many threads as the solver has.
    pub(super) fn solve_together(&mut self, step: &Step<W>) -> Result<Solved<W>, Stop> {
        if self.solver.threads == 1 {
            return self.solve(step);
        }
        self.patience = self.nodes + HEAD_START;
        let early = self.solve(step);
        if self.nodes < std::mem::replace(&mut self.patience, u64::MAX) || early.is_ok() {
            return early;
        }

        let (over, answer) = (Cancel::new(), OnceLock::new());
        let mut helpers = std::mem::take(&mut self.helpers);
        helpers.resize_with(self.solver.threads - 1, || self.helper());
        let work = |search: &mut Self, leads| {
            search.children.clear();
            search.team = Some(Member { over: over.clone(), leads, path: Vec::new() });
            let result = search.solve(step);
            search.team = None;
            if let Ok(win) = result {
                let _ = answer.set(win);
            }
            if leads || result.is_ok() {
                over.cancel();
            }
            result
        };
        let own = std::thread::scope(|scope| {
            for helper in &mut helpers {
                helper.meter = Budget::new()
                    .with_memory(self.meter.budget().memory())
                    .with_cancel(over.clone())
                    .start();
                // A thread that cannot start is one helper fewer.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || work(helper, false));
            }
            work(self, true)
        });
        self.helpers = helpers;
        let _ = self.count_helpers_nodes();
        answer.into_inner().map_or(own, Ok)
    }

    fn count_helpers_nodes(&mut self) -> Result<(), Stop> {
        (0..self.shared.uncounted.swap(0, Relaxed)).try_for_each(|_| self.meter.count_node())
    }

    /// Makes a helper's node count against the user's budget.
    pub(super) fn report_node(&mut self) {
        if self.team.as_ref().is_some_and(|member| !member.leads) {
            self.shared.uncounted.fetch_add(1, Relaxed);
        }
    }

    /// Whether another thread has made the work under the present position needless.
    pub(super) fn is_overtaken(&mut self) -> Result<bool, Stop> {
        let Some(member) = &self.team else { return Ok(false) };
        if member.over.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        let settled = |(depth, (key, cell)): (usize, &(Key<W>, usize))| match self.shared.get(key) {
            // A win at the top may lack its move, and ends the search if it does not.
            Some(Node::Solved(_)) => depth > 0,
            Some(Node::Open(open)) => !open.threats.region().has(*cell),
            _ => false,
        };
        let overtaken = member.path.iter().enumerate().any(settled);
        if member.leads {
            self.count_helpers_nodes()?;
        }
        Ok(overtaken)
    }

    /// Exchanges what this thread and the others know of a position whose moves it is searching.
    /// Returns the win, if another has found it.
    pub(super) fn confer(&mut self, step: &Step<W>, open: &mut Open<W>) -> Option<Node<W>> {
        self.team.as_ref()?;
        match self.shared.get(&step.to) {
            Some(node @ Node::Solved(_)) if !step.at_root => return Some(node),
            Some(Node::Open(theirs))
                if theirs.threats.region().count() <= open.threats.region().count() =>
            {
                open.threats = theirs.threats;
            }
            _ => {}
        }
        self.shared.put(step.to, Node::Open(*open), 0);
        None
    }

    /// Searches under a move, in sight of the other threads.
    pub(super) fn visit(
        &mut self,
        key: &Key<W>,
        cell: usize,
        step: &Step<W>,
        limit: Numbers,
    ) -> Result<Node<W>, Stop> {
        let Some(member) = &mut self.team else { return self.dfpn(step, limit) };
        member.path.push((*key, cell));
        self.shared.visitors(&step.to).fetch_add(1, Relaxed);
        let node = self.dfpn(step, limit);
        self.shared.visitors(&step.to).fetch_sub(1, Relaxed);
        if let Some(member) = &mut self.team {
            member.path.pop();
        }
        node
    }

    /// A move's disproof number, raised for the other threads that are under it.
    pub(super) fn crowded(&self, step: &Step<W>, disproof: u64, parent: Numbers) -> u64 {
        let others =
            if self.team.is_some() { self.shared.visitors(&step.to).load(Relaxed) } else { 0 };
        let looks_lost = parent.disproof < parent.proof;
        let toll =
            if looks_lost { disproof.saturating_add(4 * Numbers::UNIT) } else { Numbers::UNIT };
        disproof.saturating_add(toll.saturating_mul(others.into())).min(u64::MAX - 1)
    }
}
