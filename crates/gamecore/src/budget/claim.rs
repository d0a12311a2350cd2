//! Memory that counts against a budget.

use super::{Meter, Stop};

/// Bytes that count against a [`Meter`] until this is dropped. Keep it beside what it pays for.
///
/// ```
/// let meter = gamecore::Budget::new().with_memory(1000).start();
/// let mut claim = meter.claim(600)?;
/// assert!(meter.claim(600).is_err());
/// claim.resize(100)?;
/// assert_eq!(meter.room(), 900);
/// # Ok::<(), gamecore::Stop>(())
/// ```
#[derive(Debug)]
#[must_use = "the bytes are given back when the claim is dropped"]
pub struct Claim {
    meter: Meter,
    bytes: usize,
}

impl Claim {
    pub(super) fn empty(meter: Meter) -> Claim {
        Claim { meter, bytes: 0 }
    }

    /// The bytes claimed.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Changes the claim to so many bytes. A smaller claim is always granted.
    ///
    /// # Errors
    /// As for [`Meter::claim`]. The claim then stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes != self.bytes {
            self.meter.change_memory(self.bytes, bytes)?;
            self.bytes = bytes;
        }
        Ok(())
    }

    /// Adds so many bytes to the claim.
    ///
    /// # Errors
    /// As for [`resize`](Self::resize).
    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = self.resize(0);
    }
}
