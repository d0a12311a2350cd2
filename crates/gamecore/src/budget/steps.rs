//! Spending a budget in steps that are too quick to read the clock for.

use super::{Meter, Stop};

/// One thread's count of small steps, which goes to its [`Meter`] a batch at a time.
///
/// ```
/// let meter = gamecore::Budget::new().with_nodes(2).start();
/// let mut steps = meter.steps(1000);
/// assert!(steps.take(2999).is_ok());
/// assert!(steps.take(1).is_err());
/// ```
#[derive(Clone, Debug)]
pub struct Steps {
    meter: Meter,
    batch: u64,
    /// Whether a batch is a node, or only a time to look at the clock.
    counted: bool,
    /// The steps that the meter has not been told of.
    pending: u64,
}

impl Steps {
    pub(super) fn new(meter: Meter, batch: u64, counted: bool) -> Steps {
        Steps { meter, batch: batch.max(1), counted, pending: 0 }
    }

    /// Counts so many steps.
    ///
    /// # Errors
    /// The limit that has been reached. Every later call then fails too.
    #[inline]
    pub fn take(&mut self, steps: usize) -> Result<(), Stop> {
        self.pending += steps as u64;
        if self.pending < self.batch { Ok(()) } else { self.flush() }
    }

    #[cold]
    fn flush(&mut self) -> Result<(), Stop> {
        if self.counted {
            self.meter.count_nodes(self.pending / self.batch)?;
        } else {
            self.meter.check()?;
        }
        self.pending %= self.batch;
        Ok(())
    }

    /// The meter that is charged.
    pub fn meter(&self) -> &Meter {
        &self.meter
    }
}
