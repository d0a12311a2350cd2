//! The moves of the nodes on the current path, and which of them to search next.
//!
//! Only the first few moves are tried (Arneson, Hayward and Henderson's *focus*). Nothing here
//! can change a verdict.

use hexboard::bits::Word;

use super::seat::Seat;
use crate::search::context::Context;
use crate::search::estimate::first_numbers;
use crate::search::node::{Numbers, Open, RANKED, Solved, Value};
use crate::search::step::Step;
use crate::search::store::Key;

/// One live move in this many is in focus, and one more.
pub(crate) const FOCUS: usize = 12;
/// Another comes into focus each time that the proof number grows by this many times its first
/// value, so that an easy win with a poor rank cannot hide behind hard ones for long.
const WIDEN: u64 = 50;
/// The share of the nodes spent on a move that is added to what it seems still to need. A move that
/// has taken long is likely to take longer, whatever the model says.
pub(crate) const IMPATIENCE: f32 = 0.03 * Numbers::UNIT as f32;
/// A move that is not live is tried if its win seems to cost less than this many times the loss.
const HOPE: f32 = 1.5;

/// When the search under a position is to turn back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub numbers: Numbers,
    /// After so many nodes of the thread's.
    pub nodes: u64,
}

impl Limit {
    pub const NONE: Limit = Limit { numbers: Numbers::UNBOUNDED, nodes: u64::MAX };
}

/// A stack, with the deepest node's moves on top. Keeping their numbers here, and not only in the
/// table, lets the search advance however much the table forgets.
#[derive(Debug, Default)]
pub(super) struct Children<W>(Vec<Child<W>>);

#[derive(Clone, Copy, Debug)]
struct Child<W> {
    cell: usize,
    /// Made when the move comes into focus.
    step: Option<Step<W>>,
    value: Value<W>,
    /// The nodes spent under it.
    work: u32,
}

/// What a node's children say.
pub(super) enum Selection<W> {
    /// This child is solved.
    Solved {
        cell: usize,
        step: Step<W>,
        win: Solved<W>,
    },
    /// None of the ranked moves is worth trying.
    Exhausted,
    Open(Choice<W>),
}

/// The most promising child of a node.
pub(super) struct Choice<W> {
    at: usize,
    pub cell: usize,
    pub doubt: f32,
    pub step: Step<W>,
    child: Numbers,
    /// Its price and the next best child's: the disproof number, and the toll for the nodes spent.
    pub price: u64,
    rival: u64,
    /// What advice has multiplied its price by.
    factor: f64,
    pub parent: Numbers,
}

impl<W> Choice<W> {
    /// The child's limit, if the parent is still within its own.
    pub fn limit(&self, limit: Limit, overrun: u64, expanded: u64) -> Option<Limit> {
        let (parent, most) = (self.parent, limit.numbers);
        let past_rival = self.rival.saturating_add(self.rival / overrun).saturating_add(1);
        let slack = past_rival - self.price.min(past_rival - 1);
        let slack = ((slack as f64 / self.factor) as u64).max(1);
        let within = parent.proof < most.proof && parent.disproof < most.disproof;
        (within && expanded < limit.nodes).then(|| Limit {
            numbers: Numbers {
                proof: (most.disproof - parent.disproof).saturating_add(self.child.proof),
                disproof: most.proof.min(self.child.disproof.saturating_add(slack)),
            },
            nodes: limit
                .nodes
                .min(expanded.saturating_add((slack as f32 / IMPATIENCE) as u64).saturating_add(1)),
        })
    }
}

impl<W: Word> Children<W> {
    /// Adds a node's moves, and returns the place of the first.
    pub fn push(&mut self, open: &Open<W>) -> usize {
        let first = self.0.len();
        self.0.extend(open.moves().iter().map(|&ranked| Child {
            cell: ranked.cell(),
            step: None,
            work: 0,
            value: Value::Open(first_numbers(open.estimate, ranked)),
        }));
        first
    }

    pub fn pop(&mut self, first: usize) {
        self.0.truncate(first);
    }

    pub fn update(&mut self, choice: &Choice<W>, value: Value<W>, nodes: u64) {
        let child = &mut self.0[choice.at];
        (child.value, child.work) = (value, child.work.saturating_add(nodes as u32));
    }

    /// Looks at the children in focus: the first few, from `first` on, that are still worth trying.
    pub fn select(
        &mut self,
        context: &Context<W>,
        seat: Option<&Seat<'_, W>>,
        key: &Key<W>,
        open: &Open<W>,
        first: usize,
    ) -> Selection<W> {
        let (region, live) = (open.threats.region(), open.threats.live());
        let first_value = first_numbers(open.estimate, open.moves[0]).disproof;
        let widened = (open.price / WIDEN / first_value).min(RANKED as u64) as usize;
        let mut focus = 1 + (live.count() as usize).min(RANKED).div_ceil(FOCUS) + widened;
        // A move that is not live needs no refuting, but it may be the one that wins.
        let worth_trying = (self.disproof(first, live) as f32 * HOPE) as u64;

        let mut best = None;
        let mut least = u64::MAX;
        let mut rival = u64::MAX;
        for (at, child) in (first..).zip(&mut self.0[first..]) {
            let is_live = live.has(child.cell);
            let hopeless = matches!(child.value, Value::Open(it) if it.disproof >= worth_trying);
            if focus == 0 || !region.has(child.cell) || !is_live && hopeless {
                continue;
            }
            let step = child.play(context, key, seat.is_some());
            let numbers = match child.value {
                Value::Open(numbers) => numbers,
                Value::Solved(win) => return Selection::Solved { cell: child.cell, step, win },
            };
            let price =
                seat.map_or(numbers.disproof, |it| it.crowded(&step.to, numbers, open.numbers));
            let price = price.saturating_add((child.work as f32 * IMPATIENCE) as u64);
            let price = ((price as f64 * open.advice.factor(at - first)) as u64).min(Numbers::MOST);
            if !is_live && price >= worth_trying {
                continue;
            }
            focus -= 1;
            rival = rival.min(least.max(price));
            if price < least {
                best = Some((at, step, numbers));
                least = price;
            }
        }
        let Some((at, step, child)) = best else { return Selection::Exhausted };

        let (cell, doubt) = (self.0[at].cell, open.moves[at - first].doubt());
        let rival = if live.has(cell) { rival } else { rival.min(worth_trying) };
        let parent = Numbers { proof: child.disproof, disproof: self.disproof(first, live) };
        let (price, factor) = (least, open.advice.factor(at - first));
        Selection::Open(Choice { at, cell, doubt, step, child, price, rival, factor, parent })
    }

    /// What refuting all the live moves from `first` on seems to cost.
    fn disproof(&self, first: usize, live: W) -> u64 {
        let proofs = self.0[first..].iter().filter_map(|child| match child.value {
            Value::Open(numbers) if live.has(child.cell) => Some(numbers.proof),
            _ => None,
        });
        proofs.fold(0, u64::saturating_add).min(Numbers::MOST)
    }
}

impl<W: Word> Child<W> {
    /// Plays the move the first time that it is needed, and asks the table about it: that once, or
    /// each time if other threads may have worked on it.
    fn play(&mut self, context: &Context<W>, key: &Key<W>, shared: bool) -> Step<W> {
        let stale = self.step.is_none() || shared && matches!(self.value, Value::Open(_));
        let step = *self.step.get_or_insert_with(|| Step::play(context, key, Some(self.cell)));
        if stale {
            (self.value, self.work) =
                context.store.table.value(&step.to).unwrap_or((self.value, self.work));
        }
        step
    }
}
