//! Carriers with no cell to spare.
//!
//! A cell is *needed* if the template fails once White has it. A needed cell is needed in every
//! smaller carrier too, so one pass over the cells ends at a minimal carrier. If White, given one
//! cell, wins by playing another, then both are needed: White could take them in either order.

use gamecore::{Budget, Stop, Verdict};
use hexboard::{CellSet, Color};

use crate::template::Template;
use crate::template::prove::Prover;

/// Why a template is not minimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// It does not hold.
    Fails,
    /// It holds without all of these cells, of which there is at least one.
    Spare(CellSet),
}

/// What [`Template::shrink`] reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shrunk {
    template: Template,
    stop: Option<Stop>,
}

impl Shrunk {
    /// The same stones with part of the carrier. It holds.
    pub fn template(&self) -> &Template {
        &self.template
    }

    /// Why the shrinking ended early, if it did. Otherwise the carrier is minimal.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl Template {
    /// Does the template hold, and fail without any one cell of its carrier?
    ///
    /// The stones are taken as given.
    pub fn minimal(&self, budget: &Budget) -> Verdict<(), Flaw> {
        Prover::once(budget, |prover| prover.minimal(self))
    }

    /// Drops cells from the carrier until it is minimal. The verdict is whether the template holds.
    ///
    /// A carrier may contain several minimal ones, and this need not find the smallest.
    pub fn shrink(&self, budget: &Budget) -> Verdict<Shrunk> {
        Prover::once(budget, |prover| prover.shrink(self))
    }
}

impl Prover<'_> {
    pub(super) fn minimal(&mut self, whole: &Template) -> Verdict<(), Flaw> {
        match self.shrink_while(whole, |carrier| carrier == whole.carrier) {
            Verdict::Yes(Shrunk { template, .. }) if template != *whole => {
                Verdict::No(Flaw::Spare(whole.carrier - template.carrier))
            }
            Verdict::Yes(Shrunk { stop: None, .. }) => Verdict::Yes(()),
            Verdict::No(()) => Verdict::No(Flaw::Fails),
            Verdict::Yes(Shrunk { stop: Some(stop), .. }) | Verdict::Unknown(stop) => {
                Verdict::Unknown(stop)
            }
        }
    }

    pub(super) fn shrink(&mut self, whole: &Template) -> Verdict<Shrunk> {
        self.shrink_while(whole, |_| true)
    }

    /// Drops cells for as long as `go_on` says so of the carrier that is left.
    fn shrink_while(
        &mut self,
        whole: &Template,
        go_on: impl Fn(CellSet) -> bool,
    ) -> Verdict<Shrunk> {
        let mut template = match self.win(whole, Color::White) {
            Ok(win) if win.winner == Color::Black => whole.within(win.carrier),
            Ok(_) => return Verdict::No(()),
            Err(stop) => return Verdict::Unknown(stop),
        };
        let mut needed = CellSet::EMPTY;
        while go_on(template.carrier)
            && let Some(cell) = (template.carrier - needed).first()
        {
            match self.win(&template.after(Color::White, cell), Color::White) {
                Ok(win) if win.winner == Color::Black => template = template.within(win.carrier),
                Ok(win) => needed |= win.key.into_iter().chain([cell]).collect(),
                Err(stop) => return Verdict::Yes(Shrunk { template, stop: Some(stop) }),
            }
        }
        Verdict::Yes(Shrunk { template, stop: None })
    }
}
