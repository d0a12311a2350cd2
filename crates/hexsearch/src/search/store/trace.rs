//! Why each win holds: the outline from which a proof is written afterwards.
//!
//! The trace only watches. It notes no derivation of a connection, since most of what a search
//! finds is no part of its answer; and when it is not kept it notes nothing.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard};

use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::engine::Kind;

use super::lock;
use crate::search::node::Solved;
use crate::search::step::Change;

/// The notes lie in blocks of this many, so that growing never needs room for a second copy.
const BLOCK: usize = 512;
/// The most notes of one kind. It leaves threads room to stop before a place could overflow.
const MOST_NOTES: usize = u32::MAX as usize / 2;

/// Tells the places of one trace from those of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TraceId(u64);

/// The place of a [`Win`] in the trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Why(u32);

/// A list of wins, as the place of its last link, from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List(u32);

/// On this board the winner joins the edges inside the carrier, perhaps only by moving first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win<W> {
    pub board: Board<W>,
    pub winner: Color,
    pub carrier: W,
    pub cause: Cause<W>,
}

/// Where a win came from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause<W> {
    /// The calculus found a connection that is at least of this kind.
    Connection(Kind),
    /// The win of the position that this change and fill-in lead to.
    Step(Change<W>, Why),
    /// The win of another position.
    Reuse(Why),
    /// A win on the same board, upside down.
    Turned(Why),
    /// Threats that leave only vulnerable cells, whose killers lie in the win's carrier.
    Threats(List),
}

impl<W: Word> Win<W> {
    pub fn resize<V: Word>(&self) -> Win<V> {
        let cause = match self.cause {
            Cause::Connection(kind) => Cause::Connection(kind),
            Cause::Step(change, next) => Cause::Step(change.resize(), next),
            Cause::Reuse(source) => Cause::Reuse(source),
            Cause::Turned(source) => Cause::Turned(source),
            Cause::Threats(list) => Cause::Threats(list),
        };
        Win {
            board: self.board.resize(),
            winner: self.winner,
            carrier: self.carrier.resize(),
            cause,
        }
    }
}

#[derive(Debug)]
pub(in crate::search) struct Trace<W> {
    id: TraceId,
    kept: AtomicBool,
    bytes: AtomicUsize,
    notes: Mutex<Notes<W>>,
}

#[derive(Debug)]
struct Notes<W> {
    wins: Blocks<Win<W>>,
    links: Blocks<(Why, List)>,
}

impl<W> Notes<W> {
    fn new() -> Self {
        Notes { wins: Blocks(Vec::new()), links: Blocks(Vec::new()) }
    }
}

#[derive(Debug)]
struct Blocks<T>(Vec<Vec<T>>);

impl<T: Copy> Blocks<T> {
    /// Returns the item's place, and adds any new block to `bytes`.
    fn push(&mut self, item: T, bytes: &AtomicUsize) -> u32 {
        if self.0.last().is_none_or(|block| block.len() == BLOCK) {
            self.0.push(Vec::with_capacity(BLOCK));
            bytes.fetch_add(BLOCK * size_of::<T>(), Relaxed);
        }
        let last = self.0.len() - 1;
        self.0[last].push(item);
        (last * BLOCK + self.0[last].len() - 1) as u32
    }

    fn get(&self, place: u32) -> T {
        self.0[place as usize / BLOCK][place as usize % BLOCK]
    }
}

impl<W: Word> Trace<W> {
    pub fn new(kept: bool) -> Self {
        static TRACES: AtomicU64 = AtomicU64::new(0);
        Trace {
            id: TraceId(TRACES.fetch_add(1, Relaxed)),
            kept: AtomicBool::new(kept),
            bytes: AtomicUsize::new(0),
            notes: Mutex::new(Notes::new()),
        }
    }

    /// `None` unless the trace is kept.
    pub fn id(&self) -> Option<TraceId> {
        self.kept.load(Relaxed).then_some(self.id)
    }

    /// Frees the notes, and takes no more.
    pub fn give_up(&self) {
        let mut notes = lock(&self.notes);
        self.kept.store(false, Relaxed);
        self.bytes.store(0, Relaxed);
        *notes = Notes::new();
    }

    fn notes(&self) -> Option<MutexGuard<'_, Notes<W>>> {
        self.id().map(|_| lock(&self.notes))
    }

    pub fn win(&self, board: &Board<W>, winner: Color, carrier: W, cause: Cause<W>) -> Solved<W> {
        let win = Win { board: *board, winner, carrier, cause };
        let why = Why(self.notes().map_or(0, |mut notes| notes.wins.push(win, &self.bytes)));
        Solved { winner, carrier, best: None, why }
    }

    pub fn append(&self, list: List, why: Why) -> List {
        List(self.notes().map_or(0, |mut notes| notes.links.push((why, list), &self.bytes) + 1))
    }

    /// The trace must be kept.
    pub fn get(&self, why: Why) -> Win<W> {
        lock(&self.notes).wins.get(why.0)
    }

    /// The wins of a list, latest first.
    pub fn list(&self, list: List) -> Vec<Why> {
        let notes = lock(&self.notes);
        let link = |list: List| Some(notes.links.get(list.0.checked_sub(1)?));
        let links = std::iter::successors(link(list), |&(_, earlier)| link(earlier));
        links.map(|(why, _)| why).collect()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Whether the places may run out. There are no more links than wins.
    pub fn is_full(&self) -> bool {
        self.bytes() / size_of::<Win<W>>() > MOST_NOTES
    }
}
