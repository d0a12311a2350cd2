//! What a search keeps between questions, and shares among its threads.
//!
//! Only wins bear on a verdict. A win is a fact about a position, so it holds whichever thread found
//! it, and whichever question it was found for.

mod index;
mod library;
mod log;
mod shared_table;
mod table;
mod trace;
mod win;

use std::sync::{Mutex, MutexGuard, PoisonError};

use gamecore::Stop;
use hexboard::Size;
use hexboard::bits::Word;

use super::allowance::Shares;
pub(super) use index::{Joint, Needs, Precedent, Query};
use library::Library;
pub(super) use log::Log;
pub(crate) use log::Mark;
use shared_table::SharedTable;
pub(crate) use table::Key;
pub(crate) use trace::Trace;
pub(super) use trace::{ITEM, TraceId};
pub(crate) use win::Why;
pub(super) use win::{Cause, List, Win, read_set, write_set};

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug)]
pub(super) struct Store<W: Word> {
    pub table: SharedTable<W>,
    pub library: Library<W>,
    pub trace: Trace,
}

impl<W: Word> Store<W> {
    pub fn new(size: Size, threads: usize, traced: bool) -> Self {
        Store {
            table: SharedTable::new(threads),
            library: Library::default(),
            trace: Trace::new(size, traced),
        }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.library.bytes() + self.trace.bytes()
    }

    /// Forgets whatever does not fit the shares.
    pub fn resize(&self, shares: Shares) {
        self.table.resize(shares.table());
        self.library.resize(shares.library());
    }

    /// Gives up a trace that has outgrown its share, unless it is `needed`. The table gets its room.
    pub fn fit_trace(&self, shares: Shares, needed: bool) -> Result<(), Stop> {
        let Err(stop) = self.trace.fit(shares.proof()) else { return Ok(()) };
        if needed {
            return Err(stop);
        }
        self.trace.give_up();
        self.resize(shares.untraced());
        Ok(())
    }
}
