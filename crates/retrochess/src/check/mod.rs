//! The checker of arguments. It shares no code with the rules or with the unmove generator: it
//! finds retractions and routes square by square, and matchings by trying every subset. Only a
//! step that is named as exhaustive is checked by running its search again, from premises that
//! the checker has verified.

mod deductions;
mod past;
pub(crate) mod retractions;

use gamecore::{Budget, Meter, Stop, Verdict};

use crate::exhaust::extended_kernel::ExtendedKernel;
use crate::exhaust::proof_kernel::ProofKernel;
use crate::exhaust::{cage, doors};
use crate::rules::{self, Premises, Survey};
use crate::search::Pruning;
use crate::{Argument, Case, Position, Step};

/// Why an argument is refused. Cases and steps count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what the fields are")]
pub enum Flaw {
    #[error("the argument is about another position")]
    OtherPosition,
    #[error("step {step} of case {case} does not follow from those before it")]
    #[non_exhaustive]
    Step { case: usize, step: usize },
    #[error("case {case} ends without a contradiction")]
    #[non_exhaustive]
    Inconclusive { case: usize },
    #[error("the retractions of case {case} are not those of its position")]
    #[non_exhaustive]
    Retractions { case: usize },
    #[error("the games do not end in the tail and part just before it")]
    Games,
}

/// The verdict of a check that may have run out of budget.
pub(crate) fn verdict(found: Result<Option<Flaw>, Stop>) -> Verdict<(), Flaw> {
    found.map_or_else(Verdict::Unknown, |flaw| flaw.map_or(Verdict::Yes(()), Verdict::No))
}

impl Argument {
    /// Verifies that the argument shows `position` to be illegal. A no carries the first flaw.
    ///
    /// A deduction takes some milliseconds, and an exhaustive step as long as its search did.
    pub fn check(&self, position: &Position, budget: &Budget) -> Verdict<(), Flaw> {
        verdict(self.flaw(position, &budget.start()))
    }

    pub(crate) fn flaw(&self, position: &Position, meter: &Meter) -> Result<Option<Flaw>, Stop> {
        if self.cases.first().map(|case| &case.position) != Some(position) {
            return Ok(Some(Flaw::OtherPosition));
        }
        for (number, case) in self.cases.iter().enumerate() {
            meter.check()?;
            if case.steps.is_empty() && !self.splits(case) {
                return Ok(Some(Flaw::Retractions { case: number }));
            }
            let mut premises = Premises::default();
            let mut refuted = case.steps.is_empty();
            for (index, step) in case.steps.iter().enumerate() {
                let holds = match step.is_exhaustive() {
                    true => finds_nothing(&case.position, premises, step, meter)?,
                    false => deductions::holds(&case.position, &premises, step),
                };
                if !holds {
                    return Ok(Some(Flaw::Step { case: number, step: index }));
                }
                refuted |= !premises.learn(step);
            }
            if !refuted {
                return Ok(Some(Flaw::Inconclusive { case: number }));
            }
        }
        Ok(None)
    }

    /// Whether a game can reach `case` only from the cases that it lists.
    fn splits(&self, case: &Case) -> bool {
        let earlier = retractions::all(&case.position);
        let listed = |(unmove, before): &(_, Position)| {
            let leads_there =
                |&index: &usize| self.cases.get(index).is_some_and(|case| case.position == *before);
            case.retractions.iter().any(|(own, index)| own == unmove && leads_there(index))
        };
        !case.position.is_start()
            && earlier.len() == case.retractions.len()
            && earlier.iter().all(listed)
    }
}

fn finds_nothing(
    position: &Position,
    premises: Premises,
    step: &Step,
    meter: &Meter,
) -> Result<bool, Stop> {
    if rules::direct_contradiction(position).is_some() {
        return Ok(false);
    }
    let survey = Survey::new(position, premises);
    let kernel = || ProofKernel::new(&survey, Pruning::ALL);
    let found = match *step {
        Step::CaptureOrder => kernel().exists(meter)?,
        Step::CaptureSquares => {
            let mut extended = ExtendedKernel::new(&survey, kernel(), Pruning::ALL);
            extended.plan(&mut fastrand::Rng::with_seed(0), 0, meter)?.is_some()
        }
        Step::Doors => doors::open(&survey, Pruning::ALL, meter)?,
        Step::Cage { window } => cage::opens(position, window, Pruning::ALL, meter)?,
        _ => true,
    };
    Ok(!found)
}
