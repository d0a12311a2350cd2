//! How this crate spends a budget: what a node is, and how collections grow within its memory.

use std::fmt::{self, Display, Write};
use std::hash::Hash;

use bitvec::vec::BitVec;
use gamecore::{Budget, Claim, Meter, Steps, Stop};
use hashbrown::HashMap;

/// A step takes some nanoseconds, so this many are long enough to be worth a look at the clock.
pub(crate) const STEPS_PER_NODE: u64 = 1 << 14;

/// About what the allocator adds to each allocation.
pub(crate) const ALLOCATION_BYTES: usize = 24;

/// Starts a search whose steps count as nodes.
pub(crate) fn start(budget: &Budget) -> Steps {
    budget.start().steps(STEPS_PER_NODE)
}

/// So many bits, all clear. The claim grows by their size.
pub(crate) fn clear_bits(len: usize, claim: &mut Claim) -> Result<BitVec, Stop> {
    if len > bitvec::slice::BitSlice::<usize>::MAX_BITS {
        return Err(Stop::Overflow);
    }
    claim.grow(len / 8)?;
    Ok(BitVec::repeat(false, len))
}

/// Makes room for so many more items. The claim grows by what that adds.
#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize, claim: &mut Claim) -> Result<(), Stop> {
    let spare = list.capacity() - list.len();
    if more <= spare {
        return Ok(());
    }
    // Growing by a quarter keeps the copying linear, and leaves little of the budget unused.
    let more = more + list.len() / 4;
    claim.grow((more - spare).saturating_mul(size_of::<T>()))?;
    list.try_reserve_exact(more).map_err(|_| Stop::Memory)
}

/// Makes room for one more entry. The claim grows by what that adds.
#[inline]
pub(crate) fn reserve_entry<K: Eq + Hash, V>(
    map: &mut HashMap<K, V>,
    claim: &mut Claim,
) -> Result<(), Stop> {
    if map.len() < map.capacity() {
        return Ok(());
    }
    // A table doubles, and holds its old self until the new one is filled.
    let old = map.allocation_size();
    let others = claim.bytes().saturating_sub(old);
    claim.grow(old.saturating_mul(2))?;
    map.try_reserve(1).map_err(|_| Stop::Memory)?;
    claim.resize(others + map.allocation_size())
}

/// The text as a string, written within the meter's time. The claim grows by its size.
pub(crate) fn render(text: &dyn Display, meter: &Meter, claim: &mut Claim) -> Result<String, Stop> {
    let steps = meter.polling(STEPS_PER_NODE);
    let mut sink = Sink { bytes: Vec::new(), steps, claim, stop: None };
    match write!(sink, "{text}") {
        Ok(()) => String::from_utf8(sink.bytes).map_err(|_| Stop::Fault),
        Err(fmt::Error) => Err(sink.stop.unwrap_or(Stop::Fault)),
    }
}

struct Sink<'a> {
    bytes: Vec<u8>,
    steps: Steps,
    claim: &'a mut Claim,
    stop: Option<Stop>,
}

impl Write for Sink<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let allowed = self.steps.take(text.len());
        self.stop = allowed.and_then(|()| reserve(&mut self.bytes, text.len(), self.claim)).err();
        if self.stop.is_some() {
            return Err(fmt::Error);
        }
        self.bytes.extend_from_slice(text.as_bytes());
        Ok(())
    }
}
