//! How one thread keeps out of the others' way.
//!
//! A move looks harder for every other thread that is under it (Kaneko's virtual proof numbers), and
//! much harder if the mover looks lost. So threads part where every move needs refuting, and stay
//! together where one move stands out. A thread turns back as soon as another has solved a position on its
//! path or refuted a move on it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hexboard::bits::Word;

use crate::search::context::Context;
use crate::search::node::{Node, Numbers, Open, Solved};
use crate::search::step::Step;
use crate::search::store::Key;

/// What each other thread under a move adds to its number: so many fifths of that, and so many
/// positions. Two threads under one move mostly do the same work, so they part even for a rival
/// that looks somewhat worse.
const TOLL: [u64; 2] = [2, 1];
/// The same where the mover looks lost, so that even moves which look trivial are left to one thread.
const TOLL_WHEN_LOST: [u64; 2] = [20, 4];

/// One thread's part in a team.
pub(super) struct Seat<'a, W> {
    /// How many threads are at or under each position. Positions may share a counter, which only
    /// misleads the steering.
    visitors: &'a [AtomicU32],
    /// The positions above the present one, each with the move taken there.
    path: Vec<(Key<W>, usize)>,
}

impl<'a, W: Word> Seat<'a, W> {
    pub fn new(visitors: &'a [AtomicU32]) -> Self {
        Seat { visitors, path: Vec::new() }
    }

    pub fn enter(&mut self, parent: &Key<W>, cell: usize, child: &Key<W>) {
        self.path.push((*parent, cell));
        child.pick(self.visitors).fetch_add(1, Relaxed);
    }

    pub fn leave(&mut self, child: &Key<W>) {
        child.pick(self.visitors).fetch_sub(1, Relaxed);
        self.path.pop();
    }

    /// Whether another thread has made the work under the present position needless.
    pub fn is_overtaken(&self, context: &Context<W>) -> bool {
        self.path.iter().enumerate().any(|(depth, (key, cell))| {
            match context.store.table.get(key) {
                // A win at the top may lack its move, and ends the search if it does not.
                Some(Node::Solved(_)) => depth > 0,
                Some(Node::Open(open)) => !open.threats.region().has(*cell),
                _ => false,
            }
        })
    }

    /// Exchanges what this thread and the others know of a position whose moves it is searching.
    /// Returns the win, if another has found it.
    pub fn exchange(
        &self,
        context: &Context<W>,
        step: &Step<W>,
        open: &mut Open<W>,
    ) -> Option<Solved<W>> {
        match step.entry(context) {
            Some(Node::Solved(win)) => return Some(win),
            Some(Node::Open(theirs))
                if theirs.threats.region().count() <= open.threats.region().count() =>
            {
                open.threats = theirs.threats;
            }
            _ => {}
        }
        context.store.table.put(step.to, &Node::Open(*open), 0);
        None
    }

    /// A child's disproof number, raised for the other threads that are under it.
    pub fn crowded(&self, key: &Key<W>, child: Numbers, parent: Numbers) -> u64 {
        let others = key.pick(self.visitors).load(Relaxed);
        let looks_lost = parent.disproof < parent.proof;
        let [fifths, positions] = if looks_lost { TOLL_WHEN_LOST } else { TOLL };
        let toll = child.disproof.saturating_mul(fifths) / 5 + positions * Numbers::UNIT;
        child.disproof.saturating_add(toll.saturating_mul(others.into())).min(Numbers::MOST)
    }
}
