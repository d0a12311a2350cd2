//! What a search keeps between questions, and shares among its threads.
//!
//! Only wins bear on a verdict. A win is a fact about a position, so it holds whichever thread found
//! it, and whichever question it was found for.

mod recent;
mod shared_table;
mod table;
mod trace;

use std::sync::{Mutex, MutexGuard, PoisonError};

use gamecore::Stop;
use hexboard::bits::Word;

use super::allowance::Shares;
pub(super) use recent::{KEPT, RecentWins, ReusableWin};
use shared_table::SharedTable;
pub(crate) use table::Key;
use trace::Trace;
pub(super) use trace::{Cause, List, TraceId, Why, Win};

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug)]
pub(super) struct Store<W: Word> {
    pub table: SharedTable<W>,
    pub recent: RecentWins<W>,
    pub trace: Trace<W>,
}

impl<W: Word> Store<W> {
    pub fn new(threads: usize, traced: bool) -> Self {
        Store {
            table: SharedTable::new(threads),
            recent: RecentWins::default(),
            trace: Trace::new(traced),
        }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.trace.bytes()
    }

    /// Gives up a trace that has outgrown its share, unless it is `needed`. The table gets its room.
    pub fn fit_trace(&self, shares: Shares, needed: bool) -> Result<(), Stop> {
        let stop = match self.trace.bytes() {
            bytes if bytes > shares.proof() => Stop::Memory,
            _ if self.trace.is_full() => Stop::Overflow,
            _ => return Ok(()),
        };
        if needed {
            return Err(stop);
        }
        self.trace.give_up();
        self.table.resize(shares.untraced().table());
        Ok(())
    }
}
