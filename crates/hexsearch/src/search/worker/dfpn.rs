//! Depth-first proof-number search, with carriers.
//!
//! The search stays under a node until its proof or disproof number reaches a limit set by its
//! parent (Nagai's df-pn). The numbers only steer: a node is solved by a winning move, or by an empty
//! mustplay region.

use gamecore::{Meter, Stop};
use hexboard::bits::Word;

use super::advice::advised;
use super::children::{Choice, Limit, Selection};
use super::seat::Seat;
use super::{Pause, Worker, remember};
use crate::Technique;
use crate::search::allowance::Allowance;
use crate::search::context::Context;
use crate::search::node::{Node, Open, Solved, Value};
use crate::search::step::{Approach, Step};
use crate::search::threats::Threats;

/// A child may run past its closest rival by one part in this many (Pawlewicz and Lew's 1 + ε). It
/// falls each time that the nodes could fill the table again, since coming back to a move costs more
/// once its positions are forgotten.
const OVERRUN: u64 = 12;
/// The library is asked again about a position once it has grown by one part in this many. A large
/// one is slow to search, and a few more wins seldom change its answer.
const RECALL_AGAIN: usize = 4096;

/// One thread's search of one position.
pub(super) struct Dfpn<'a, 'p, W: Word> {
    pub context: &'a Context<W>,
    pub worker: &'a mut Worker<W>,
    pub meter: &'a Meter,
    pub allowance: &'a Allowance,
    /// Set while other threads work on the same position.
    pub seat: Option<Seat<'a, W>>,
    pub pause: Pause<'p>,
}

impl<W: Word> Dfpn<'_, '_, W> {
    /// Solves the position after a step.
    pub fn solve(mut self, step: &Step<W>) -> Result<Solved<W>, Stop> {
        loop {
            if let Node::Solved(win) = self.visit(step, Limit::NONE)? {
                return Ok(win);
            }
        }
    }

    /// Works on a position until it is solved or one of its numbers reaches the limit.
    fn visit(&mut self, step: &Step<W>, limit: Limit) -> Result<Node<W>, Stop> {
        let context = self.context;
        let expanded_before = self.worker.expanded;
        let entry = step.entry(context);
        let (mut threats, recalled) = match entry {
            Some(node @ Node::Solved(_)) => return Ok(node),
            Some(Node::Open(open)) => (open.threats, open.recalled),
            _ => (step.no_threats(context), 0),
        };
        let wins = context.store.library.added();
        let stale = wins.saturating_sub(recalled) > wins / RECALL_AGAIN;
        if stale && let Some(win) = self.worker.expander.recall(context, step, &mut threats) {
            let work = context.store.table.put(step.to, &Node::Solved(win), 0);
            // Several threats, or a half and its link, make a win that the library does not have.
            if win.winner != step.to.mover {
                remember(context, &step.to, &win, work.max(1));
            }
            return Ok(Node::Solved(win));
        }
        let recalled = if stale { wins } else { recalled };
        let mut node = match entry {
            Some(Node::Open(open)) => Node::Open(Open { threats, recalled, ..open }),
            None | Some(Node::Estimated(_)) => self.expand(step, threats)?,
            Some(node) => node,
        };

        // What was learnt is stored even if the budget has run out, for the next question.
        let searched = self.search_below(step, &mut node, limit);
        let work = context.store.table.put(step.to, &node, self.worker.expanded - expanded_before);
        if let Node::Solved(win) = &node {
            remember(context, &step.to, win, work);
        }
        searched.map(|()| node)
    }

    fn expand(&mut self, step: &Step<W>, threats: Threats<W>) -> Result<Node<W>, Stop> {
        let context = self.context;
        let networks = self.worker.expander.bytes() * context.solver.threads;
        context.store.fit_trace(self.allowance.shares, self.allowance.needs_trace)?;
        self.allowance.cover(context.store.bytes() + networks)?;
        (self.pause)(context);
        self.meter.count_node()?;
        self.worker.expanded += 1;
        self.worker.expander.expand(context, step, threats, self.meter)
    }

    /// Searches a node's moves, or the position that it reduces to, and updates it.
    fn search_below(
        &mut self,
        step: &Step<W>,
        node: &mut Node<W>,
        limit: Limit,
    ) -> Result<(), Stop> {
        while let Node::Open(open) = node {
            let first = self.worker.children.push(open);
            let next = self.search_moves(step, open, first, limit);
            self.worker.children.pop(first);
            let Some(next) = next? else { return Ok(()) };
            *node = next;
        }
        if let Node::Reduced { walled, .. } = *node {
            let next = step.fill(self.context, walled);
            *node = match self.visit(&next, limit)?.value() {
                Value::Open(numbers) => Node::Reduced { walled, numbers },
                Value::Solved(win) => Node::Solved(next.before(self.context, &win)),
            };
        }
        Ok(())
    }

    /// Searches the children that begin at `first`. Returns what the node has become, or `None` if
    /// it has reached its limit.
    fn search_moves(
        &mut self,
        step: &Step<W>,
        open: &mut Open<W>,
        first: usize,
        limit: Limit,
    ) -> Result<Option<Node<W>>, Stop> {
        let context = self.context;
        let key = &step.to;
        let takes_advice = open.estimate.is_some() && context.uses(Technique::Advice);
        let (earlier, start) = (u64::from(context.store.table.work(key)), self.worker.expanded);
        loop {
            if let Some(win) = self.seat.as_ref().and_then(|it| it.exchange(context, step, open)) {
                return Ok(Some(Node::Solved(win)));
            }
            match self.worker.children.select(context, self.seat.as_ref(), key, open, first) {
                Selection::Solved { cell, step: next, win } => {
                    let win = next.before(context, &win);
                    let work = context.store.table.work(&next.to);
                    self.worker.expander.ranker.history.note(step, cell, win.winner, work);
                    if win.winner == key.mover {
                        return Ok(Some(Node::Solved(Solved { best: Some(cell as u16), ..win })));
                    }
                    open.threats.refute(context, key, cell, &win);
                    if let Some(loss) = open.threats.settle(context, key) {
                        return Ok(Some(Node::Solved(loss)));
                    }
                }
                Selection::Exhausted => return self.expand(step, open.threats).map(Some),
                Selection::Open(choice) => {
                    (open.numbers, open.price) = (choice.parent, choice.price);
                    if step.at_root {
                        // Whoever watches the search can then see the moves refuted so far.
                        context.store.table.put(*key, &Node::Open(*open), 0);
                    }
                    let Some(mut limit) = choice.limit(limit, self.overrun(), self.worker.expanded)
                    else {
                        return Ok(None);
                    };
                    self.meter.check()?;
                    if self.seat.as_ref().is_some_and(|seat| seat.is_overtaken(context)) {
                        return Ok(None);
                    }
                    if takes_advice {
                        let expanded = self.worker.expanded;
                        let work = earlier + expanded - start;
                        let wait = open.advice.wait(work, expanded);
                        if wait == 0 {
                            let advised = advised(context, key, *open, work, self.meter)?;
                            return Ok(Some(Node::Open(advised)));
                        }
                        limit.nodes = limit.nodes.min(expanded.saturating_add(wait));
                    }
                    self.visit_child(step, open, &choice, limit)?;
                }
            }
        }
    }

    fn overrun(&self) -> u64 {
        let refills = self.worker.expanded / self.context.store.table.capacity();
        (OVERRUN / (1 + refills)).max(1)
    }

    fn visit_child(
        &mut self,
        step: &Step<W>,
        open: &Open<W>,
        choice: &Choice<W>,
        limit: Limit,
    ) -> Result<(), Stop> {
        if let Some(seat) = &mut self.seat {
            seat.enter(&step.to, choice.cell, &choice.step.to);
        }
        let approach = Approach {
            moves: [Some(choice.cell as u16), step.approach.moves[0]],
            doubt: choice.doubt,
            lead: open.estimate.map_or(0.0, |estimate| estimate.lead),
        };
        let before = self.worker.expanded;
        let child = self.visit(&choice.step.with_approach(approach), limit);
        if let Some(seat) = &mut self.seat {
            seat.leave(&choice.step.to);
        }
        self.worker.children.update(choice, child?.value(), self.worker.expanded - before);
        Ok(())
    }
}
