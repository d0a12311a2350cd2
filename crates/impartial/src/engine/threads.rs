//! Sharing work among threads. It takes trait objects, so that `rayon` is compiled once and not for
//! each width of value.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Advance;
use super::kernel::{Collector, Kernel};

/// A heap, and its true value.
pub(super) type Correction = (usize, usize);

pub(super) struct Threads {
    pool: ThreadPool,
    /// One for each thread.
    collectors: Vec<Mutex<Collector>>,
}

impl Threads {
    /// `None` if they cannot be started, as in a browser.
    pub fn start(count: usize, kernel: Kernel) -> Option<Threads> {
        let pool = ThreadPoolBuilder::new().num_threads(count).build().ok()?;
        let collectors = (0..pool.current_num_threads()).map(|_| Collector::new(kernel).into());
        Some(Threads { collectors: collectors.collect(), pool })
    }

    pub fn count(&self) -> usize {
        self.collectors.len()
    }

    /// Runs `work` on one of the threads, so that none falls asleep between the jobs that it shares.
    pub fn lead(&self, work: &mut (dyn FnMut() -> Advance + Send)) -> Advance {
        self.pool.install(work)
    }

    /// Calls `work` with each chunk of `rows` and its number. The caller is inside [`Self::lead`].
    pub fn each_chunk(
        &self,
        rows: &mut [u64],
        chunk: usize,
        work: &(dyn Fn(&mut Collector, usize, &mut [u64]) + Sync),
    ) {
        let chunks = rows.par_chunks_mut(chunk).enumerate().with_max_len(1);
        chunks.for_each(|(at, rows)| work(&mut self.collector(), at, rows));
    }

    /// What `verify` finds in the first of the chunks in which it finds anything.
    pub fn first_correction(
        &self,
        chunks: Range<usize>,
        verify: &(dyn Fn(&mut Collector, usize) -> Option<Correction> + Sync),
    ) -> Option<Correction> {
        let verify = |chunk| verify(&mut self.collector(), chunk);
        self.pool.install(|| chunks.into_par_iter().find_map_first(verify))
    }

    fn collector(&self) -> MutexGuard<'_, Collector> {
        let own = &self.collectors[self.pool.current_thread_index().unwrap_or(0)];
        own.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
