//! The one place where time, nodes and memory are counted.

use std::iter;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

// The standard clock, except in a browser, where that one traps.
use web_time::Instant;

use super::{Budget, Cancel, Claim, Steps, Stop};

/// Often enough for a display to look alive.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The system is asked again whether it has the memory once the claims have grown by this much.
const PROBE_INTERVAL: usize = 1 << 20;
/// What the system must have beyond the claims, for stacks and small allocations that nobody claims.
/// It is also no less than 32 MiB because glibc, on freeing a smaller block, starts to keep blocks
/// of that size for itself.
const HEADROOM: usize = 32 << 20;

/// What a search has spent so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Progress {
    nodes: u64,
    elapsed: Duration,
    memory: usize,
}

impl Progress {
    /// The positions examined.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The bytes that the search holds, by its own count.
    pub fn memory(&self) -> usize {
        self.memory
    }
}

/// A [`Budget`] being spent. A solver reports its work here and stops at the first error.
///
/// Clones are the same meter, and threads may share one. A part of a job runs on a *child*: a meter
/// started from [`remaining`](Self::remaining) or [`share`](Self::share). The child may have smaller
/// limits of its own, and whatever it spends is charged to its parent too.
///
/// ```
/// use gamecore::{Budget, Stop};
///
/// let job = Budget::new().with_nodes(100).start();
/// let part = job.remaining().with_nodes(30).start();
/// part.count_nodes(30)?;
/// assert_eq!(part.count_node(), Err(Stop::Nodes));
/// // The part is over, but the job is not.
/// assert_eq!((job.stop(), job.remaining().nodes()), (None, Some(70)));
/// # Ok::<(), Stop>(())
/// ```
#[derive(Clone, Debug)]
pub struct Meter(Arc<Account>);

#[derive(Debug)]
struct Account {
    budget: Budget,
    started: Instant,
    /// When progress is next reported, in milliseconds from the start.
    report_due: AtomicU64,
    nodes: AtomicU64,
    /// Whether this account's limit has refused a node.
    out_of_nodes: AtomicBool,
    /// The bytes claimed here and by all descendants.
    memory: AtomicUsize,
    /// The part of `memory` that was given to [`Meter::hold`].
    held: Mutex<usize>,
    /// The most memory that the system has been seen to have. Only the root keeps this.
    probed: AtomicUsize,
}

impl Meter {
    pub(super) fn new(budget: Budget) -> Meter {
        Meter(Arc::new(Account {
            budget,
            started: Instant::now(),
            report_due: AtomicU64::new(PROGRESS_INTERVAL.as_millis() as u64),
            nodes: AtomicU64::new(0),
            out_of_nodes: AtomicBool::new(false),
            memory: AtomicUsize::new(0),
            held: Mutex::new(0),
            probed: AtomicUsize::new(0),
        }))
    }

    /// Does a [`check`](Self::check), and counts one node.
    ///
    /// # Errors
    /// The limit that forbids this node, which then is not counted.
    pub fn count_node(&self) -> Result<(), Stop> {
        self.count_nodes(1)
    }

    /// Counts a batch of nodes that are about to be examined, for the cost of one.
    ///
    /// # Errors
    /// The limit that forbids the batch, none of which is then counted.
    pub fn count_nodes(&self, nodes: u64) -> Result<(), Stop> {
        self.check()?;
        self.0.add_nodes(nodes)
    }

    /// Looks at the clock and the cancel flag, and reports progress when that is due.
    ///
    /// It costs one reading of the clock at most.
    ///
    /// # Errors
    /// [`Stop::Cancelled`] or [`Stop::Time`].
    pub fn check(&self) -> Result<(), Stop> {
        let mut now = None;
        for account in self.0.lineage() {
            let budget = &account.budget;
            if budget.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
                return Err(Stop::Cancelled);
            }
            if budget.time.is_some() || budget.observer.is_some() {
                let elapsed = now.get_or_insert_with(Instant::now).duration_since(account.started);
                if budget.time.is_some_and(|limit| elapsed >= limit) {
                    return Err(Stop::Time);
                }
                account.report(elapsed);
            }
        }
        Ok(())
    }

    /// Why the work on this meter must end, if it must: it is cancelled or out of time, or its
    /// limit on nodes has refused some. A child that runs into a smaller limit of its own does not
    /// stop its parent.
    pub fn stop(&self) -> Option<Stop> {
        let out_of_nodes = self.0.lineage().any(|account| account.out_of_nodes.load(Relaxed));
        self.check().err().or(out_of_nodes.then_some(Stop::Nodes))
    }

    /// A counter of steps that are too quick to read the clock for. So many of them make a node.
    pub fn steps(&self, per_node: u64) -> Steps {
        Steps::new(self.clone(), per_node, true)
    }

    /// A counter that does a [`check`](Self::check) after every so many steps, and counts no nodes.
    /// It is for long loops that are not search, such as writing a proof.
    pub fn polling(&self, every: u64) -> Steps {
        Steps::new(self.clone(), every, false)
    }

    /// Counts bytes that are about to be allocated, until the claim is dropped.
    ///
    /// # Errors
    /// [`Stop::Memory`] if they would pass the ceiling, or if the system would refuse them.
    pub fn claim(&self, bytes: usize) -> Result<Claim, Stop> {
        let mut claim = Claim::empty(self.clone());
        claim.resize(bytes)?;
        Ok(claim)
    }

    /// Notes that the search now holds `bytes` in all, besides its claims. This suits a search that
    /// has one table and one thread.
    ///
    /// # Errors
    /// As for [`claim`](Self::claim).
    pub fn hold(&self, bytes: usize) -> Result<(), Stop> {
        let mut held = self.0.held.lock().unwrap_or_else(PoisonError::into_inner);
        self.change_memory(*held, bytes)?;
        *held = bytes;
        Ok(())
    }

    pub(super) fn change_memory(&self, from: usize, to: usize) -> Result<(), Stop> {
        if to > from {
            return self.0.add_memory(to - from);
        }
        self.0.free(from - to);
        Ok(())
    }

    /// The bytes that can still be claimed.
    pub fn room(&self) -> usize {
        let room = |it: &Account| it.budget.memory.saturating_sub(it.memory.load(Relaxed));
        self.0.lineage().map(room).min().unwrap_or(0)
    }

    /// What has been spent here and by all children.
    pub fn progress(&self) -> Progress {
        self.0.progress(self.0.started.elapsed())
    }

    /// What is left of the time, nodes and memory, as the budget of a part of this job.
    ///
    /// ```
    /// let meter = gamecore::Budget::new().with_nodes(100).start();
    /// meter.count_nodes(60)?;
    /// assert!(meter.count_nodes(41).is_err());
    /// assert_eq!(meter.remaining().nodes(), Some(40));
    /// # Ok::<(), gamecore::Stop>(())
    /// ```
    pub fn remaining(&self) -> Budget {
        let time = |it: &Account| Some(it.budget.time?.saturating_sub(it.started.elapsed()));
        let nodes = |it: &Account| Some(it.budget.nodes?.saturating_sub(it.nodes.load(Relaxed)));
        Budget {
            time: self.0.lineage().filter_map(time).min(),
            nodes: self.0.lineage().filter_map(nodes).min(),
            memory: self.room(),
            cancel: None,
            observer: None,
            parent: Some(self.clone()),
        }
    }

    /// Like [`remaining`](Self::remaining), with this fraction, from 0 to 1, of the time and nodes.
    pub fn share(&self, fraction: f64) -> Budget {
        let left = self.remaining();
        let time = |time: Duration| {
            Duration::try_from_secs_f64(time.as_secs_f64() * fraction).unwrap_or(time)
        };
        let nodes = |nodes: u64| (nodes as f64 * fraction) as u64;
        Budget { time: left.time.map(time), nodes: left.nodes.map(nodes), ..left }
    }

    /// The budget being spent.
    pub fn budget(&self) -> &Budget {
        &self.0.budget
    }
}

impl Account {
    fn parent(&self) -> Option<&Account> {
        self.budget.parent.as_ref().map(|parent| &*parent.0)
    }

    /// This account, its parent, and so on.
    fn lineage(&self) -> impl Iterator<Item = &Account> {
        iter::successors(Some(self), |account| account.parent())
    }

    fn progress(&self, elapsed: Duration) -> Progress {
        Progress { nodes: self.nodes.load(Relaxed), elapsed, memory: self.memory.load(Relaxed) }
    }

    /// Calls the observer if a report is due and no other thread is making it.
    fn report(&self, elapsed: Duration) {
        let Some(observer) = &self.budget.observer else { return };
        let due = self.report_due.load(Relaxed);
        let next = (elapsed + PROGRESS_INTERVAL).as_millis() as u64;
        if elapsed.as_millis() as u64 >= due
            && self.report_due.compare_exchange(due, next, Relaxed, Relaxed).is_ok()
        {
            observer(&self.progress(elapsed));
        }
    }

    /// The count after so many more nodes, if the limit allows them.
    fn allowed(&self, counted: u64, more: u64) -> Option<u64> {
        let total = counted.saturating_add(more);
        self.budget.nodes.is_none_or(|limit| total <= limit).then_some(total)
    }

    /// Charges the whole lineage, or none of it.
    fn add_nodes(&self, nodes: u64) -> Result<(), Stop> {
        if self.nodes.fetch_update(Relaxed, Relaxed, |it| self.allowed(it, nodes)).is_err() {
            // A child's limit is often just what its parent had left, and then both have run out.
            for account in self.lineage() {
                if account.allowed(account.nodes.load(Relaxed), nodes).is_none() {
                    account.out_of_nodes.store(true, Relaxed);
                }
            }
            return Err(Stop::Nodes);
        }
        let charged = self.parent().map_or(Ok(()), |parent| parent.add_nodes(nodes));
        if charged.is_err() {
            self.nodes.fetch_sub(nodes, Relaxed);
        }
        charged
    }

    /// Charges the whole lineage, or none of it.
    fn add_memory(&self, bytes: usize) -> Result<(), Stop> {
        let fits = |held: usize| held.checked_add(bytes).filter(|&it| it <= self.budget.memory);
        let before = self.memory.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Stop::Memory)?;
        let charged = match self.parent() {
            Some(parent) => parent.add_memory(bytes),
            None => self.probe(before + bytes, bytes),
        };
        if charged.is_err() {
            self.memory.fetch_sub(bytes, Relaxed);
        }
        charged
    }

    /// Asks the system for `bytes` and gives them back untouched. Rust aborts a program whose
    /// allocation fails, as it does under `ulimit -v`; this way the search stops first.
    fn probe(&self, total: usize, bytes: usize) -> Result<(), Stop> {
        if total.saturating_sub(self.probed.load(Relaxed)).max(bytes) < PROBE_INTERVAL {
            return Ok(());
        }
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact(bytes.saturating_add(HEADROOM)).map_err(|_| Stop::Memory)?;
        std::hint::black_box(trial);
        self.probed.fetch_max(total, Relaxed);
        Ok(())
    }

    fn free(&self, bytes: usize) {
        for account in self.lineage() {
            account.memory.fetch_sub(bytes, Relaxed);
        }
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        let held = *self.held.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.free(held);
    }
}
