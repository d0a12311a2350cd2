//! Limits on a search, and the meter that enforces them.

mod claim;
mod meter;
mod steps;
mod stop;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use claim::Claim;
pub use meter::{Meter, Progress};
pub use steps::Steps;
pub use stop::Stop;

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What a search may spend, and how to watch or cancel it.
///
/// A budget can be reused: each search starts its own clock and its own count of nodes.
///
/// ```
/// use gamecore::{Budget, Cancel};
/// use std::time::Duration;
///
/// let cancel = Cancel::new();
/// let budget = Budget::new()
///     .with_time(Duration::from_secs(10))
///     .with_memory(64 << 20)
///     .with_cancel(cancel.clone())
///     .with_progress(|progress| eprintln!("{} nodes", progress.nodes()));
/// cancel.cancel();
/// assert!(budget.start().check().is_err());
/// ```
#[derive(Clone)]
pub struct Budget {
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: usize,
    cancel: Option<Cancel>,
    observer: Option<Observer>,
    /// The meter of the job that this is the budget of a part of.
    parent: Option<Meter>,
}

impl Budget {
    /// The ceiling on memory unless another is set: 2 GiB, or 1 GiB where addresses have 32 bits,
    /// as in WebAssembly.
    pub const DEFAULT_MEMORY: usize = if usize::BITS > 32 { 2048 << 20 } else { 1024 << 20 };

    /// No limit on time or nodes, and [`DEFAULT_MEMORY`](Self::DEFAULT_MEMORY).
    pub fn new() -> Self {
        Budget {
            time: None,
            nodes: None,
            memory: Self::DEFAULT_MEMORY,
            cancel: None,
            observer: None,
            parent: None,
        }
    }

    /// Limits the time by the clock.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Limits the positions examined. Unlike a time limit, this gives repeatable results.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Sets the ceiling on memory, in bytes. A search takes it only as needed.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Lets a clone of `cancel` stop the search.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Calls `observer` from the search, about ten times a second.
    #[must_use]
    pub fn with_progress(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// The limit on time, if any.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on nodes, if any.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The ceiling on memory, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Starts the clock. Solvers call this.
    pub fn start(&self) -> Meter {
        Meter::new(self.clone())
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// A flag that stops searches from another thread or a signal handler. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
