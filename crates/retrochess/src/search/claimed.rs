//! Collections that claim their memory from the meter before they take it.

use std::collections::BinaryHeap;
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use gamecore::{Claim, Meter, Stop};
use hashbrown::HashMap;

/// The fewest items that room is made for. Smaller steps would only mean more claims.
const FIRST_CAPACITY: usize = 28;
/// What the allocator adds to a small block, for its header and for alignment.
const BLOCK_OVERHEAD: usize = 24;

/// A vector, heap or map, with the claims that pay for it. Add to it only by the methods here.
///
/// While it grows it holds the old buffer and the new, and for that time both are claimed.
#[derive(Debug, Default)]
pub(crate) struct Claimed<C> {
    items: C,
    buffer: Option<Claim>,
    /// For the blocks that the items own.
    blocks: Option<Claim>,
}

impl<C> Claimed<C> {
    /// Claims a block of so many `bytes` that an item is to own.
    pub(crate) fn claim_block(&mut self, bytes: usize, meter: &Meter) -> Result<(), Stop> {
        match &mut self.blocks {
            Some(claim) => claim.grow(bytes + BLOCK_OVERHEAD)?,
            None => self.blocks = Some(meter.claim(bytes + BLOCK_OVERHEAD)?),
        }
        Ok(())
    }

    /// All the bytes claimed.
    pub(crate) fn bytes(&self) -> usize {
        self.buffer.iter().chain(&self.blocks).map(Claim::bytes).sum()
    }

    /// The collection, which from now on is the caller's to account for.
    pub(crate) fn into_inner(self) -> C {
        self.items
    }

    /// Claims a new buffer of so many `bytes`, and then has `reserve` allocate it.
    #[cold]
    fn grow(
        &mut self,
        bytes: usize,
        meter: &Meter,
        reserve: impl FnOnce(&mut C),
    ) -> Result<(), Stop> {
        let claim = meter.claim(bytes)?;
        reserve(&mut self.items);
        self.buffer = Some(claim);
        Ok(())
    }
}

impl<T> Claimed<Vec<T>> {
    #[inline]
    pub(crate) fn push(&mut self, item: T, meter: &Meter) -> Result<(), Stop> {
        let len = self.items.len();
        if len == self.items.capacity() {
            let more = len.max(FIRST_CAPACITY);
            self.grow((len + more) * size_of::<T>(), meter, |items| items.reserve_exact(more))?;
        }
        self.items.push(item);
        Ok(())
    }
}

impl<T: Ord> Claimed<BinaryHeap<T>> {
    #[inline]
    pub(crate) fn push(&mut self, item: T, meter: &Meter) -> Result<(), Stop> {
        let len = self.items.len();
        if len == self.items.capacity() {
            let more = len.max(FIRST_CAPACITY);
            self.grow((len + more) * size_of::<T>(), meter, |items| items.reserve_exact(more))?;
        }
        self.items.push(item);
        Ok(())
    }
}

impl<K: Hash + Eq, V> Claimed<HashMap<K, V>> {
    /// Whether the next new key needs a larger buffer.
    pub(crate) fn is_full(&self) -> bool {
        self.items.len() == self.items.capacity()
    }

    /// The size of the next larger buffer. A map has eight slots for each seven entries, a control
    /// byte for each slot, and up to sixteen more at the end.
    pub(crate) fn next_bytes(&self) -> usize {
        let entries = (2 * self.items.capacity()).max(FIRST_CAPACITY);
        (entries * 8 / 7).next_power_of_two() * (size_of::<(K, V)>() + 1) + 16
    }

    #[inline]
    fn make_room(&mut self, meter: &Meter) -> Result<(), Stop> {
        if self.is_full() {
            let more = if self.items.is_empty() { FIRST_CAPACITY } else { 1 };
            self.grow(self.next_bytes(), meter, |items| items.reserve(more))?;
        }
        Ok(())
    }

    /// Gives `key` its `value`, and tells whether the key is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: K, value: V, meter: &Meter) -> Result<bool, Stop> {
        self.make_room(meter)?;
        Ok(self.items.insert(key, value).is_none())
    }

    /// The value of `key`, which is `value` if the key is new.
    #[inline]
    pub(crate) fn or_insert(&mut self, key: K, value: V, meter: &Meter) -> Result<&mut V, Stop> {
        self.make_room(meter)?;
        Ok(self.items.entry(key).or_insert(value))
    }
}

impl<C> Deref for Claimed<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.items
    }
}

impl<C> DerefMut for Claimed<C> {
    fn deref_mut(&mut self) -> &mut C {
        &mut self.items
    }
}

#[cfg(test)]
mod tests {
    use gamecore::Budget;

    use super::*;

    #[test]
    fn a_collection_never_holds_more_than_it_has_claimed() {
        let meter = Budget::new().with_memory(100_000).start();
        let mut map = Claimed::<HashMap<u64, u64>>::default();
        while map.insert(map.len() as u64, 0, &meter).is_ok() {
            assert!((1..=map.bytes()).contains(&map.allocation_size()));
        }
        let mut list = Claimed::<Vec<u64>>::default();
        while list.push(0, &meter).is_ok() {
            assert_eq!(list.capacity() * 8, list.bytes());
        }
        assert!(map.len() > 1000 && list.len() > 1000);
        assert_eq!(meter.room(), 100_000 - map.bytes() - list.bytes());
        drop((map, list));
        assert_eq!(meter.room(), 100_000);
    }
}
