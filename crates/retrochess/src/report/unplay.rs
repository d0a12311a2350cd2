//! The forced last moves, or why a position has none.

use gamecore::{Budget, Stop, Verdict};

use super::ruling::Ruling;
use crate::search::Pruning;
use crate::verdict::unplay::forced_tail;
use crate::{Flaw, Position, Tail};

/// The answer of [`unplay`](crate::unplay()), and what the checker made of it.
#[derive(Clone, Debug)]
pub struct UnplayReport {
    /// The tail of a legal position, or else the ruling that it is illegal or unsettled.
    pub(crate) found: Result<Tail, Ruling>,
    tail_checked: Option<Verdict<(), Flaw>>,
    pub(crate) reasons: bool,
}

impl UnplayReport {
    /// Finds the forced last moves.
    pub fn new(position: &Position, budget: &Budget) -> Self {
        Self::with_check(position, false, budget)
    }

    /// The same, and has the checker verify the evidence.
    pub fn checked(position: &Position, budget: &Budget) -> Self {
        Self::with_check(position, true, budget)
    }

    fn with_check(position: &Position, check: bool, budget: &Budget) -> Self {
        let meter = budget.start();
        let verdict = forced_tail(position, Pruning::ALL, &meter);
        let bytes = match &verdict {
            Verdict::Yes(tail) => tail.bytes(),
            Verdict::No(argument) => argument.bytes(),
            Verdict::Unknown(_) => 0,
        };
        // The search had this much claimed, and the checker gets only the rest.
        let _evidence = meter.claim(bytes);
        let ruling = |verdict| Ruling::new(*position, verdict, check, &meter);
        let found = match verdict {
            Verdict::Yes(tail) => Ok(tail),
            Verdict::No(argument) => Err(ruling(Verdict::No(argument))),
            Verdict::Unknown(stop) => Err(ruling(Verdict::Unknown(stop))),
        };
        let tail = found.as_ref().ok().filter(|_| check);
        let tail_checked = tail.map(|tail| tail.check(position, &meter.remaining()));
        UnplayReport { found, tail_checked, reasons: false }
    }

    /// Whether it prints and serialises with the refutation of every rival. At first it does not.
    #[must_use]
    pub fn with_reasons(self, reasons: bool) -> Self {
        UnplayReport { reasons, ..self }
    }

    /// The forced moves, if the position was shown to be legal.
    pub fn tail(&self) -> Option<&Tail> {
        self.found.as_ref().ok()
    }

    /// Otherwise, the ruling that it is illegal or unsettled.
    pub fn ruling(&self) -> Option<&Ruling> {
        self.found.as_ref().err()
    }

    /// What the checker made of the evidence, if there is some and it was asked.
    pub fn check(&self) -> Option<&Verdict<(), Flaw>> {
        self.tail_checked.as_ref().or_else(|| self.ruling()?.checked())
    }

    /// The limit that ended the search or the check early.
    pub fn stop(&self) -> Option<Stop> {
        self.found.as_ref().map_or_else(Ruling::stop, Tail::stop).or_else(|| self.check()?.stop())
    }
}
