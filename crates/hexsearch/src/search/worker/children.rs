//! The moves of the nodes on the current path, and which of them to search next.
//!
//! Only the first few live moves are tried (Arneson, Hayward and Henderson's *focus*). Nothing here
//! can change a verdict.

use hexboard::bits::Word;

use super::seat::Seat;
use crate::search::context::Context;
use crate::search::estimate::first_numbers;
use crate::search::node::{Node, Numbers, Open, RANKED, Solved, Value};
use crate::search::step::Step;
use crate::search::store::Key;

/// One live move in this many is in focus, and one more.
const FOCUS: usize = 5;
/// Another comes into focus each time that the proof number grows by this many times its first
/// value, so that an easy win with a poor rank cannot hide behind hard ones for long.
const WIDEN: u64 = 16;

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
}

/// What a node's children say.
pub(super) enum Selection<W> {
    /// This child is solved.
    Solved {
        cell: usize,
        step: Step<W>,
        win: Solved<W>,
    },
    /// The ranked moves are all refuted.
    Exhausted,
    Open(Choice<W>),
}

/// The most promising child of a node.
pub(super) struct Choice<W> {
    at: usize,
    pub cell: usize,
    pub step: Step<W>,
    child: Numbers,
    /// The disproof number of the next best child.
    rival: u64,
    pub parent: Numbers,
}

impl<W> Choice<W> {
    /// The child's limit, if the parent is still within its own.
    pub fn limit(&self, limit: Numbers, overrun: u64) -> Option<Numbers> {
        let past_rival = self.rival.saturating_add(self.rival / overrun).saturating_add(1);
        (self.parent.proof < limit.proof && self.parent.disproof < limit.disproof).then(|| {
            Numbers {
                proof: (limit.disproof - self.parent.disproof).saturating_add(self.child.proof),
                disproof: limit.proof.min(past_rival),
            }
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
            value: Value::Open(first_numbers(open.estimate, ranked)),
        }));
        first
    }

    pub fn pop(&mut self, first: usize) {
        self.0.truncate(first);
    }

    pub fn update(&mut self, choice: &Choice<W>, value: Value<W>) {
        self.0[choice.at].value = value;
    }

    /// Looks at the children in focus: the first few, from `first` on, that are still live.
    pub fn select(
        &mut self,
        context: &Context<W>,
        seat: Option<&Seat<'_, W>>,
        key: &Key<W>,
        open: &Open<W>,
        first: usize,
    ) -> Selection<W> {
        let region = open.threats.region();
        let is_live = |child: &Child<W>| region.has(child.cell);
        let first_value = first_numbers(open.estimate, open.moves[0]).disproof;
        let widened = (open.numbers.proof / WIDEN / first_value).min(RANKED as u64) as usize;
        let live = self.0[first..].iter().filter(|child| is_live(child)).count();
        let focus = 1 + live.div_ceil(FOCUS) + widened;

        let mut best = None;
        let mut least = u64::MAX;
        let mut rival = u64::MAX;
        let children = (first..).zip(&mut self.0[first..]);
        for (at, child) in children.filter(|(_, child)| is_live(child)).take(focus) {
            let step = child.play(context, key, seat.is_some());
            let numbers = match child.value {
                Value::Open(numbers) => numbers,
                Value::Solved(win) => return Selection::Solved { cell: child.cell, step, win },
            };
            let disproof =
                seat.map_or(numbers.disproof, |it| it.crowded(&step.to, numbers, open.numbers));
            rival = rival.min(least.max(disproof));
            if disproof < least {
                best = Some((at, step, numbers));
                least = disproof;
            }
        }
        let Some((at, step, child)) = best else { return Selection::Exhausted };

        let proofs = self.0[first..].iter().filter_map(|child| match child.value {
            Value::Open(numbers) if is_live(child) => Some(numbers.proof),
            _ => None,
        });
        let disproof = proofs.fold(0, u64::saturating_add).min(Numbers::MOST);
        let parent = Numbers { proof: child.disproof, disproof };
        Selection::Open(Choice { at, cell: self.0[at].cell, step, child, rival, parent })
    }
}

impl<W: Word> Child<W> {
    /// Plays the move the first time that it is needed, and asks the table about it: that once, or
    /// each time if other threads may have worked on it.
    fn play(&mut self, context: &Context<W>, key: &Key<W>, shared: bool) -> Step<W> {
        let stale = self.step.is_none() || shared && matches!(self.value, Value::Open(_));
        let step = *self.step.get_or_insert_with(|| Step::play(context, key, Some(self.cell)));
        if stale {
            self.value = context.store.table.get(&step.to).map_or(self.value, Node::value);
        }
        step
    }
}
