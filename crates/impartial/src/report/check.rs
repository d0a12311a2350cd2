//! Whether a stored proof is right.

use std::fmt;
use std::io::BufRead;

use gamecore::{Budget, Stop, Verdict};

use crate::{Flaw, Period, Proof, ReadError, Rules};

/// What a stored proof claims, and the checker's verdict on it.
#[derive(Clone, Debug)]
pub struct CheckReport {
    /// `None` if the budget ran out before the whole proof was read.
    claim: Option<(Rules, Period)>,
    verdict: Verdict<u64, Flaw>,
}

impl CheckReport {
    /// Reads a proof and checks it, both within the one budget.
    ///
    /// # Errors
    /// The text is not a proof.
    pub fn check(source: impl BufRead, budget: &Budget) -> Result<CheckReport, ReadError> {
        let meter = budget.start();
        match Proof::read(source, &meter.remaining()) {
            Ok(proof) => {
                let verdict = proof.check(&meter.remaining());
                Ok(CheckReport { claim: Some((proof.rules, proof.period)), verdict })
            }
            Err(ReadError::Stopped(stop)) => {
                Ok(CheckReport { claim: None, verdict: Verdict::Unknown(stop) })
            }
            Err(error) => Err(error),
        }
    }

    /// Why the proof is refused, if it is.
    pub fn flaw(&self) -> Option<Flaw> {
        self.verdict.no()
    }

    /// Why the check was not finished, if it was not.
    pub fn stop(&self) -> Option<Stop> {
        self.verdict.stop()
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.verdict, &self.claim) {
            (Verdict::Yes(_), claim) => claim.iter().try_for_each(|(rules, period)| {
                write!(f, "Verified: the values of {rules} have {period}.")
            }),
            (Verdict::No(flaw), _) => write!(f, "The proof is refused: {flaw}."),
            (Verdict::Unknown(stop), _) => write!(f, "Not checked: {stop}."),
        }
    }
}

crate::serial::object!(CheckReport, |report, fields| {
    fields.text("game", report.claim.as_ref().map(|claim| &claim.0))?;
    fields.period(report.claim.as_ref().map(|claim| claim.1))?;
    fields.value("proved", &report.verdict.known())?;
    fields.remark("reason", report.flaw())?;
    fields.remark("stopped", report.stop())?;
});
