//! The table, in parts that threads lock one at a time.
//!
//! A lock is held only to copy an entry in or out, and there are several for each thread.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use hexboard::bits::Word;

use super::lock;
use super::table::{Key, Table};
use crate::search::node::Node;

/// Parts for each thread, when there are several.
const PARTS: usize = 8;

#[derive(Debug)]
pub(in crate::search) struct SharedTable<W: Word> {
    parts: Vec<Mutex<Table<W, Node<W>>>>,
    /// The bytes that the parts hold together, and the most that they may.
    bytes: AtomicUsize,
    limit: AtomicUsize,
}

impl<W: Word> SharedTable<W> {
    /// A table with no room yet.
    pub fn new(threads: usize) -> Self {
        let parts = if threads > 1 { PARTS * threads } else { 1 };
        SharedTable {
            parts: (0..parts).map(|_| Mutex::new(Table::new(0))).collect(),
            bytes: AtomicUsize::new(0),
            limit: AtomicUsize::new(0),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// About how many positions fit.
    pub fn capacity(&self) -> u64 {
        (self.limit.load(Relaxed) / Table::<W, Node<W>>::ENTRY_BYTES).max(1) as u64
    }

    /// Sets the most bytes that it may hold, and forgets what no longer fits.
    pub fn resize(&self, bytes: usize) {
        if self.limit.swap(bytes, Relaxed) == bytes {
            return;
        }
        for part in &self.parts {
            let mut part = lock(part);
            let before = part.bytes();
            part.resize(bytes / self.parts.len());
            self.bytes.fetch_sub(before - part.bytes(), Relaxed);
        }
    }

    pub fn clear(&self) {
        self.parts.iter().for_each(|part| lock(part).clear());
        self.bytes.store(0, Relaxed);
    }

    pub fn get(&self, key: &Key<W>) -> Option<Node<W>> {
        lock(key.pick(&self.parts)).get(key).copied()
    }

    /// The nodes spent on a position since it was last forgotten.
    pub fn work(&self, key: &Key<W>) -> u32 {
        lock(key.pick(&self.parts)).work(key)
    }

    /// Stores what is known of a position, unless that would undo a win.
    pub fn put(&self, key: Key<W>, node: Node<W>, work: u64) {
        let mut table = lock(key.pick(&self.parts));
        let solved = |node: &Node<W>| matches!(node, Node::Solved(_));
        if solved(&node) || !table.get(&key).is_some_and(solved) {
            let before = table.bytes();
            table.put(key, node, work);
            self.bytes.fetch_add(table.bytes() - before, Relaxed);
        }
    }

    /// Visits the entries, with their work, while the other threads go on changing them.
    pub fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&Key<W>, Node<W>, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        for part in &self.parts {
            let copy = |block| -> Option<Vec<_>> {
                Some(lock(part).block(block)?.map(|(key, node, work)| (key, *node, work)).collect())
            };
            for (key, node, work) in (0..).map_while(copy).flatten() {
                visit(&key, node, work)?;
            }
        }
        Ok(())
    }
}
