//! The misère quotient of a game, as far as it can be had.

use std::fmt;

use gamecore::{Budget, Stop};

use crate::error::within_budget;
use crate::{Error, Quotient, Rules};

/// The misère quotient that was asked for, or else that of as many heaps as the budget allowed.
#[derive(Clone, Debug)]
pub struct QuotientReport {
    quotient: Quotient,
    stop: Option<Stop>,
}

impl QuotientReport {
    /// Computes the quotient of the heaps up to `upto`, or without that of the whole game.
    ///
    /// # Errors
    /// Those of [`Quotient::extend_to`] and [`Quotient::complete`], other than [`Error::Stopped`].
    pub fn find(rules: &Rules, upto: Option<u64>, budget: &Budget) -> Result<Self, Error> {
        let mut quotient = Quotient::new(rules);
        let outcome = match upto {
            Some(heap) => quotient.extend_to(heap, budget),
            None => quotient.complete(budget).map(drop),
        };
        Ok(QuotientReport { stop: within_budget(outcome)?.err(), quotient })
    }

    /// What has been verified.
    pub fn quotient(&self) -> &Quotient {
        &self.quotient
    }

    /// Why it covers fewer heaps than were asked for, if it does.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for QuotientReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.quotient)?;
        let computed = self.quotient.computed();
        self.stop
            .map_or(Ok(()), |stop| write!(f, "\nBeyond heap {computed} it is unknown: {stop}."))
    }
}

crate::serial::object!(QuotientReport, |report, fields| {
    fields.quotient(&report.quotient, report.stop.is_none())?;
    fields.remark("stopped", report.stop)?;
});
