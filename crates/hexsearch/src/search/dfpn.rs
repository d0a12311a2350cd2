//! Focused depth-first proof-number search, with carriers.
//!
//! The search stays under a node until its proof or disproof number reaches a limit set by its
//! parent (Nagai's df-pn). Only the first few live moves are tried (Arneson, Hayward and Henderson's
//! focus), and a child may run a little past its closest rival (Pawlewicz and Lew's 1 + ε). The
//! numbers only steer: a node is solved by a winning move, or by an empty mustplay region.

use gamecore::Stop;
use hexboard::bits::Word;
use hexvc::engine::Kernel;

use super::Search;
use super::estimate::first_numbers;
use super::node::{Node, Numbers, Open, RANKED, Solved};
use super::step::Step;
use super::threats::Threats;
use crate::table::Key;

/// One live move in this many is in focus, and one more.
const FOCUS: usize = 5;
/// Another comes into focus each time that the proof number grows by this many times its first
/// value, so that an easy win with a poor rank cannot hide behind hard ones for long.
const WIDEN: u64 = 16;
/// 1/ε. It falls each time that the nodes could fill the table again, since coming back to a move
/// costs more once its positions are forgotten.
const OVERRUN: u64 = 12;

/// A move of a node on the current path. Keeping its numbers here, and not only in the table, lets
/// the search advance however much the table forgets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child<W> {
    cell: usize,
    /// Made when the move comes into focus.
    step: Option<Step<W>>,
    state: Result<Numbers, Solved<W>>,
}

/// What a node's children say.
enum Review<W> {
    /// This child is solved.
    Solved(usize, Step<W>, Solved<W>),
    /// The ranked moves are all refuted.
    Exhausted,
    Open(Choice<W>),
}

/// The most promising child of a node.
struct Choice<W> {
    at: usize,
    step: Step<W>,
    child: Numbers,
    /// The disproof number of the next best child.
    rival: u64,
    parent: Numbers,
}

impl<W> Choice<W> {
    /// The child's limit, if the parent is still within its own.
    fn limit(&self, limit: Numbers, overrun: u64) -> Option<Numbers> {
        (self.parent.proof < limit.proof && self.parent.disproof < limit.disproof).then(|| {
            Numbers {
                proof: (limit.disproof - self.parent.disproof).saturating_add(self.child.proof),
                disproof: limit
                    .proof
                    .min(self.rival.saturating_add(self.rival / overrun).saturating_add(1)),
            }
        })
    }
}

impl<W: Word, K: Kernel> Search<W, K> {
    /// Works on a position until it is solved or one of its numbers reaches the limit.
    pub(super) fn dfpn(&mut self, step: &Step<W>, limit: Numbers) -> Result<Node<W>, Stop> {
        let (key, nodes_before) = (step.to, self.nodes);
        // An entry made elsewhere in the tree may hold a win without its move.
        let known = self.shared.get(&key).filter(|_| !step.at_root);
        let mut threats = match known {
            Some(node @ Node::Solved(_)) => return Ok(node),
            Some(Node::Open(open)) => open.threats,
            _ => Threats::none(key.board.empty(self.grid())),
        };
        if let Some(node) = self.recall(step, &mut threats) {
            self.shared.put(key, node, 0);
            return Ok(node);
        }
        let mut node = match known {
            Some(Node::Open(open)) => Node::Open(Open { threats, ..open }),
            None | Some(Node::Estimated(_)) => self.count_and_expand(step, threats)?,
            Some(node) => node,
        };
        while let Node::Open(open) = &mut node {
            let base = self.children.len();
            self.children.extend(open.moves().iter().map(|&mv| Child {
                cell: mv.cell(),
                step: None,
                state: Ok(first_numbers(open.estimate, mv)),
            }));
            let next = self.search_moves(step, open, base, limit)?;
            self.children.truncate(base);
            let Some(next) = next else { break };
            node = next;
        }
        if let Node::Reduced { walled, .. } = node {
            let next = self.capture(step, walled);
            node = match self.dfpn(&next, limit)?.numbers() {
                Ok(numbers) => Node::Reduced { walled, numbers },
                Err(win) => Node::Solved(self.before(&next, &win)),
            };
        }
        if let Node::Solved(win) = &node {
            self.remember(&key, win);
        }
        self.shared.put(key, node, self.nodes - nodes_before);
        Ok(node)
    }

    fn count_and_expand(&mut self, step: &Step<W>, threats: Threats<W>) -> Result<Node<W>, Stop> {
        if self.nodes >= self.patience {
            return Err(Stop::Nodes);
        }
        self.hold(0)?;
        self.save_if_due();
        self.meter.count_node()?;
        self.nodes += 1;
        self.report_node();
        self.expand(step, threats)
    }

    /// Searches the children that begin at `base`. Returns what the node has become, or `None` if
    /// it has reached its limit.
    fn search_moves(
        &mut self,
        step: &Step<W>,
        open: &mut Open<W>,
        base: usize,
        limit: Numbers,
    ) -> Result<Option<Node<W>>, Stop> {
        let key = &step.to;
        loop {
            if let Some(solved) = self.confer(step, open) {
                return Ok(Some(solved));
            }
            match self.review(key, open, base) {
                Review::Solved(cell, next, win) => {
                    let win = self.before(&next, &win);
                    if win.winner == key.mover {
                        return Ok(Some(Node::Solved(Solved { best: Some(cell as u16), ..win })));
                    }
                    self.refute(key, &mut open.threats, Some(cell), &win);
                }
                Review::Exhausted => {
                    return match self.lost(key, &open.threats) {
                        None => self.count_and_expand(step, open.threats).map(Some),
                        lost => Ok(lost),
                    };
                }
                Review::Open(choice) => {
                    open.numbers = choice.parent;
                    let overrun = (OVERRUN / (1 + self.nodes / self.shared.capacity)).max(1);
                    let Some(limit) = choice.limit(limit, overrun) else { return Ok(None) };
                    self.meter.check()?;
                    if self.is_overtaken()? {
                        return Ok(None);
                    }
                    let cell = self.children[choice.at].cell;
                    self.children[choice.at].state =
                        self.visit(key, cell, &choice.step, limit)?.numbers();
                }
            }
        }
    }

    /// Looks at the children in focus: the first few that are still live.
    fn review(&mut self, key: &Key<W>, open: &Open<W>, base: usize) -> Review<W> {
        let (live, first) = (open.threats.region(), first_numbers(open.estimate, open.moves[0]));
        let widened = (open.numbers.proof / WIDEN / first.disproof).min(RANKED as u64);
        let count = self.children[base..].iter().filter(|child| live.has(child.cell)).count();
        let focus = count.min(1 + count.div_ceil(FOCUS) + widened as usize);
        let (mut best, mut least, mut rival) = (None, u64::MAX, u64::MAX);
        let mut at = base;
        for _ in 0..focus {
            while !live.has(self.children[at].cell) {
                at += 1;
            }
            let step = self.step_to(key, at);
            let numbers = match self.children[at].state {
                Ok(numbers) => numbers,
                Err(win) => return Review::Solved(self.children[at].cell, step, win),
            };
            let disproof = self.crowded(&step, numbers.disproof, open.numbers);
            rival = rival.min(least.max(disproof));
            if disproof < least {
                (best, least) = (Some((at, step, numbers)), disproof);
            }
            at += 1;
        }
        let Some((at, step, child)) = best else { return Review::Exhausted };
        let unrefuted = self.children[base..].iter().filter(|child| live.has(child.cell));
        let proofs = unrefuted.filter_map(|child| Some(child.state.as_ref().ok()?.proof));
        // The sum stays below an unbounded limit.
        let disproof = proofs.fold(0, u64::saturating_add).min(u64::MAX - 1);
        let parent = Numbers { proof: child.disproof, disproof };
        Review::Open(Choice { at, step, child, rival, parent })
    }

    /// Plays a child's move the first time that it is needed, and asks the table about it: that
    /// once, or each time if other threads may have worked on it.
    fn step_to(&mut self, key: &Key<W>, at: usize) -> Step<W> {
        let Child { cell, step: known, state } = self.children[at];
        let step = known.unwrap_or_else(|| self.play(key, Some(cell)));
        if known.is_none() || self.team.is_some() && state.is_ok() {
            let state = self.shared.get(&step.to).map_or(state, Node::numbers);
            self.children[at] = Child { cell, step: Some(step), state };
        }
        step
    }
}
