//! Every win that the search has found, and its halves, by the winner and by who moves first.
//!
//! When it outgrows its share of the memory it forgets the cheaper half.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock};

use hexboard::Color;
use hexboard::bits::Word;
use hexvc::engine::Engine;

use super::index::{Index, Precedent, Query};

#[derive(Debug, Default)]
pub(in crate::search) struct Library<W> {
    /// For each colour, its wins with the opponent to move, and those with itself to move.
    shelves: [[Shelf<W>; 2]; 2],
    /// The most bytes that it may hold.
    limit: AtomicUsize,
    added: AtomicUsize,
}

#[derive(Debug, Default)]
struct Shelf<W> {
    index: RwLock<Index<W>>,
    bytes: AtomicUsize,
}

impl<W: Word> Shelf<W> {
    fn change(&self, change: impl FnOnce(&mut Index<W>)) {
        let mut index = self.index.write().unwrap_or_else(PoisonError::into_inner);
        change(&mut index);
        self.bytes.store(index.bytes(), Relaxed);
    }
}

impl<W: Word> Library<W> {
    pub fn bytes(&self) -> usize {
        self.shelves.as_flattened().iter().map(|shelf| shelf.bytes.load(Relaxed)).sum()
    }

    /// How many wins it has ever been given.
    pub fn added(&self) -> usize {
        self.added.load(Relaxed)
    }

    /// Sets the most bytes that it may hold, and forgets what no longer fits.
    pub fn resize(&self, bytes: usize) {
        self.limit.store(bytes, Relaxed);
        self.fit();
    }

    /// Adds a win in each form that `forms` gives, under one lock.
    pub fn add(
        &self,
        winner: Color,
        moves_first: bool,
        forms: impl FnOnce(&mut dyn FnMut(Precedent<W>)),
    ) {
        let shelf = &self.shelves[winner as usize][usize::from(moves_first)];
        shelf.change(|index| forms(&mut |win| index.insert(win)));
        self.added.fetch_add(1, Relaxed);
        self.fit();
    }

    pub fn search(
        &self,
        engine: &dyn Engine<W>,
        (winner, moves_first): (Color, bool),
        query: &mut impl Query<W>,
        waiting: &mut VecDeque<u32>,
    ) {
        let index = &self.shelves[winner as usize][usize::from(moves_first)].index;
        index.read().unwrap_or_else(PoisonError::into_inner).search(engine, query, waiting);
    }

    fn fit(&self) {
        while self.bytes() > self.limit.load(Relaxed) {
            let shelves = self.shelves.as_flattened().iter();
            let largest = shelves.max_by_key(|shelf| shelf.bytes.load(Relaxed));
            largest.expect("there are shelves").change(|index| {
                let mut wins: Vec<_> = std::mem::take(index).wins().collect();
                let half = wins.len().div_ceil(2);
                if half < wins.len() {
                    wins.select_nth_unstable_by_key(half, |win| win.work);
                }
                // Wins age, or old work that no longer matters would fill the library for good.
                for &win in &wins[half..] {
                    index.insert(Precedent { work: win.work - win.work / 4, ..win });
                }
            });
        }
    }
}
