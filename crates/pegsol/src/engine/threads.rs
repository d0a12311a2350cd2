//! Sharing jobs among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gamecore::Stop;

/// How many positions a thread takes at a time. The budget is heeded between two batches.
pub(super) const BATCH: usize = 2048;

/// How many threads a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threads {
    most: usize,
    /// The positions that are worth starting one for.
    positions_each: usize,
}

impl Threads {
    pub const fn up_to(most: usize) -> Threads {
        Threads { most, positions_each: 2 * BATCH }
    }

    /// So many, however little there is to do, so that tests can reach the shared code.
    pub fn always(most: usize) -> Threads {
        Threads { most, positions_each: 1 }
    }

    /// How many are worth starting for so many positions.
    pub(super) fn for_positions(self, positions: usize) -> usize {
        self.most.min(positions / self.positions_each).max(1)
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One thread's work: it draws jobs until none is left.
type Worker<'a, J> = dyn Fn(&mut dyn Iterator<Item = J>) -> Result<(), Stop> + Sync + 'a;

/// Runs `worker` on so many threads. Once one has failed, the others are given no more jobs.
pub(super) fn share<J>(
    threads: usize,
    jobs: &mut (dyn Iterator<Item = J> + Send),
    worker: &Worker<J>,
) -> Result<(), Stop> {
    if threads == 1 {
        return worker(jobs);
    }
    let jobs = Mutex::new(jobs);
    let stop = Mutex::new(None);
    run_on(threads, &|| {
        let next = || if lock(&stop).is_some() { None } else { lock(&jobs).next() };
        if let Err(why) = worker(&mut std::iter::from_fn(next)) {
            lock(&stop).get_or_insert(why);
        }
    });
    lock(&stop).map_or(Ok(()), Err)
}

fn run_on(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        // If a thread cannot be started, the others do its share.
        for _ in 1..threads {
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
