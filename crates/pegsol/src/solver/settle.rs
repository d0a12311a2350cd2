//! Deciding one problem: arguments, then a narrow search, then a search without limit.

use std::ops::RangeInclusive;

use gamecore::{Meter, Stop};

use super::refute::{by_pagodas, screen};
use super::{Decided, minimum, parts};
use crate::engine::{Outcome, reach};
use crate::options::Options;
use crate::{Argument, Goal, Jump, Problem, Solution, Step, Technique};

/// The first beams, which solve most problems sooner than a linear program could refute one.
const NARROW: RangeInclusive<usize> = 16..=64;

/// A width that takes a fraction of a second. Of several problems, each gets this before any more.
pub(super) const BRIEF: usize = 4096;

/// The width of a search that keeps every position.
pub(super) const UNLIMITED: usize = usize::MAX;

/// The share of the budget that may go on a better argument for what is already settled. The rest is
/// kept for the other parts or problems of the same question.
const FOR_A_BETTER_ARGUMENT: f64 = 0.25;

pub(super) enum Settled {
    Solved(Vec<Jump>),
    Refuted(Box<Step>),
    /// No beam up to the width allowed was enough.
    Open,
}

/// Decides a problem without splitting its board.
pub(super) fn settle(
    problem: &Problem,
    widest: usize,
    options: Options,
    meter: &Meter,
) -> Result<Settled, Stop> {
    let aim = match screen(problem, options) {
        Err(step) => return Ok(Settled::Refuted(step)),
        Ok(_) if problem.goal().is_met_by(problem.start()) => {
            return Ok(Settled::Solved(Vec::new()));
        }
        Ok(aim) => aim,
    };
    let search = |widths| reach(problem.start(), &aim, widths, options, meter);
    let beams = options.uses(Technique::Beams);
    let mut outcome = if beams { search(NARROW)? } else { Outcome::Missed };
    let refutation = match outcome {
        Outcome::Found(_) => None,
        // A pagoda function is better evidence than a search. But the verdict stands without it.
        Outcome::Exhausted(_) => {
            let share = meter.share(FOR_A_BETTER_ARGUMENT).start();
            by_pagodas(problem, &aim, options, &share).unwrap_or(None)
        }
        Outcome::Missed => by_pagodas(problem, &aim, options, meter)?,
    };
    if let Some(step) = refutation {
        return Ok(Settled::Refuted(step.into()));
    }
    if let Outcome::Missed = outcome {
        outcome = search(if beams { 2 * NARROW.end()..=widest } else { UNLIMITED..=UNLIMITED })?;
    }
    Ok(match outcome {
        Outcome::Found(jumps) => Settled::Solved(jumps),
        Outcome::Exhausted(positions) => {
            Settled::Refuted(Step::searched(problem, positions).into())
        }
        Outcome::Missed => Settled::Open,
    })
}

pub(crate) fn solve(problem: &Problem, options: Options, meter: &Meter) -> Decided<Solution> {
    if let Goal::Pegs(pegs) = *problem.goal()
        && (1..problem.start().peg_count()).contains(&pegs)
        && parts::positions(problem.start(), options).len() > 1
    {
        return minimum::leave(problem, options, meter);
    }
    solve_parts(problem, &[BRIEF, UNLIMITED], options, meter)
}

/// Decides each part with each width in turn, and is [`Stop::Inconclusive`] if none is enough.
///
/// One part that is impossible decides the whole, even if another has needed too much memory.
pub(super) fn solve_parts(
    problem: &Problem,
    widths: &[usize],
    options: Options,
    meter: &Meter,
) -> Decided<Solution> {
    let refuted = |step: Box<Step>| Ok(Err(Argument::new(problem, vec![*step])));
    let mut open = parts::problems(problem, options);
    if let Some(step) = open.iter().find_map(|part| screen(part, options).err()) {
        return refuted(step);
    }
    let mut jumps = Vec::new();
    let mut too_large = false;
    for (turn, &width) in widths.iter().enumerate() {
        if open.len() == 1 && turn + 1 < widths.len() {
            continue;
        }
        for part in std::mem::take(&mut open) {
            match settle(&part, width, options, meter) {
                Ok(Settled::Solved(more)) => jumps.extend(more),
                Ok(Settled::Refuted(step)) => return refuted(step),
                Ok(Settled::Open) => open.push(part),
                Err(Stop::Memory) => too_large = true,
                Err(stop) => return Err(stop),
            }
        }
    }
    if !open.is_empty() {
        return Err(Stop::Inconclusive);
    }
    if too_large { Err(Stop::Memory) } else { problem.solved_by(jumps).map(Ok) }
}
