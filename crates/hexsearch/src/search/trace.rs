//! Why each win holds: the outline from which a proof is written afterwards.
//!
//! The trace only watches. It notes no derivation of a connection, since most of what a search
//! finds is no part of its answer; and when no proof is wanted it notes nothing.

use std::sync::{Arc, Mutex, MutexGuard};

use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::engine::Kind;

use super::node::Solved;
use super::shared::lock;
use super::step::Change;

/// The place of a [`Win`] in the trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Why(u32);

/// A list of wins, as the place of its last link, from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct List(u32);

/// On this board the winner joins the edges inside the carrier, perhaps only by moving first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Win<W> {
    pub board: Board<W>,
    pub winner: Color,
    pub carrier: W,
    pub cause: Cause<W>,
}

/// Where a win came from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause<W> {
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

/// A clone adds to the same trace.
#[derive(Clone, Debug)]
pub(super) struct Trace<W>(Option<Arc<Mutex<Notes<W>>>>);

#[derive(Debug)]
struct Notes<W> {
    wins: Vec<Win<W>>,
    links: Vec<(Why, List)>,
}

impl<W: Word> Trace<W> {
    pub fn new(on: bool) -> Self {
        Trace(on.then(|| Arc::new(Mutex::new(Notes { wins: Vec::new(), links: Vec::new() }))))
    }

    fn notes(&self) -> Option<MutexGuard<'_, Notes<W>>> {
        self.0.as_deref().map(lock)
    }

    pub fn win(
        &mut self,
        board: &Board<W>,
        winner: Color,
        carrier: W,
        cause: Cause<W>,
    ) -> Solved<W> {
        let why = self.notes().map_or(Why(0), |mut notes| {
            notes.wins.push(Win { board: *board, winner, carrier, cause });
            Why(notes.wins.len() as u32 - 1)
        });
        Solved { winner, carrier, best: None, why }
    }

    pub fn append(&mut self, list: List, why: Why) -> List {
        self.notes().map_or(List(0), |mut notes| {
            notes.links.push((why, list));
            List(notes.links.len() as u32)
        })
    }

    pub fn get(&self, why: Why) -> Win<W> {
        self.notes().expect("only a trace that is kept is read").wins[why.0 as usize]
    }

    /// The wins of a list, latest first.
    pub fn list(&self, list: List) -> impl Iterator<Item = Why> {
        let link = |list: List| Some(self.notes()?.links[list.0.checked_sub(1)? as usize]);
        std::iter::successors(link(list), move |&(_, earlier)| link(earlier)).map(|(why, _)| why)
    }

    /// The memory held: too much for any budget, well before the places could overflow.
    pub fn bytes(&self) -> usize {
        let Some(notes) = self.notes() else { return 0 };
        if notes.wins.len() > u32::MAX as usize / 2 {
            return usize::MAX / 2;
        }
        size_of_val(&notes.wins[..]) + size_of_val(&notes.links[..])
    }
}
