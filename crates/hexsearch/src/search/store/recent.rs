//! The latest wins of all threads, from which each keeps its own library up to date.

use std::collections::VecDeque;
use std::sync::Mutex;

use hexboard::Color;

use super::lock;
use crate::search::node::Solved;

/// How many wins are kept here, and how many of each kind in a library. Each new position is
/// compared with all of a library's.
pub(in crate::search) const KEPT: usize = 4096;

/// A win, apart from the position that it was found in.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct ReusableWin<W> {
    pub mover: Color,
    /// The winner's stones that it needs.
    pub stones: W,
    pub win: Solved<W>,
}

/// How many wins there have been, and the latest.
#[derive(Debug, Default)]
pub(in crate::search) struct RecentWins<W>(Mutex<(u64, VecDeque<ReusableWin<W>>)>);

impl<W> RecentWins<W> {
    pub fn push(&self, win: ReusableWin<W>) {
        let (count, latest) = &mut *lock(&self.0);
        if latest.len() == KEPT {
            latest.pop_front();
        }
        latest.push_back(win);
        *count += 1;
    }

    /// Visits the wins after the first `seen`, as far as they are kept, and updates `seen`.
    pub fn read_from(&self, seen: &mut u64, visit: impl FnMut(&ReusableWin<W>)) {
        let (count, latest) = &*lock(&self.0);
        let new = (count - std::mem::replace(seen, *count)).min(latest.len() as u64);
        latest.range(latest.len() - new as usize..).for_each(visit);
    }
}
