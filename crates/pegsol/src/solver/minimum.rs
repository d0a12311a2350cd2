//! The fewest pegs: on each part, better plays from above and arguments from below, until they meet.
//!
//! Jumps remove pegs one at a time. So if no play leaves exactly k, none leaves fewer.

use gamecore::{Meter, Stop};

use super::refute::screen;
use super::settle::{BRIEF, Settled, UNLIMITED, settle};
use super::{Decided, parts};
use crate::engine::descend;
use crate::options::Options;
use crate::{Argument, Claim, Classes, Jump, Position, Problem, Proof, Solution, Step, Technique};

/// The beams with which a play is carried on as far as it goes. The first gives a bound at once.
const PLAYOUTS: [usize; 2] = [1, 32];

/// The fewest pegs that can remain, or bounds on that if the budget ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimum {
    best: Solution,
    at_least: usize,
    argument: Option<Argument>,
    stop: Option<Stop>,
}

impl Minimum {
    /// The fewest pegs, if that is proved.
    pub fn pegs(&self) -> Option<usize> {
        (self.best.finish().peg_count() == self.at_least).then_some(self.at_least)
    }

    /// The best play that was found.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// A number of pegs that must remain.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// Why one peg fewer than [`at_least`](Self::at_least) is impossible; `None` if that is zero.
    pub fn refutation(&self) -> Option<&Argument> {
        self.argument.as_ref()
    }

    /// Why the two bounds have not met, if they have not.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The play and the argument together, if the minimum is proved.
    pub fn proof(&self) -> Option<Proof> {
        Some(Proof {
            start: self.best.start().clone(),
            claim: Claim::Fewest(self.pegs()?),
            jumps: self.best.jumps().to_vec(),
            steps: self
                .argument
                .as_ref()
                .map_or_else(Vec::new, |argument| argument.steps().to_vec()),
        })
    }
}

/// What is known of one part.
#[doc(hidden)]
#[derive(Debug)]
pub struct Bounds {
    start: Position,
    jumps: Vec<Jump>,
    /// Why one peg fewer than the lower bound is impossible.
    step: Option<Step>,
}

#[doc(hidden)]
impl Bounds {
    /// Begins with the best lower bound that needs no search.
    pub fn new(start: Position, options: Options) -> Bounds {
        let pegs = start.peg_count();
        // This is only what to try for: it is the screening that proves a bound.
        let fewest = match start.jumps().next() {
            None => pegs,
            Some(_) => Classes::of(start.board()).fewest(start.bits()),
        };
        // With very many parity sets, the test for a single peg can be the stronger one.
        let bounds = [fewest.max(2), fewest].into_iter().filter(|bound| (1..=pegs).contains(bound));
        let refute = |bound| screen(&Problem::leaving(&start, bound - 1), options).err();
        let step = bounds.filter_map(refute).next().map(|step| *step);
        Bounds { start, jumps: Vec::new(), step }
    }

    pub fn lower(&self) -> usize {
        self.step.as_ref().map_or(0, |step| step.problem().goal().peg_count() + 1)
    }

    fn upper(&self) -> usize {
        self.start.peg_count() - self.jumps.len()
    }

    fn play_on(&mut self, options: Options, meter: &Meter) -> Result<(), Stop> {
        let played = Solution::found(&self.start, self.jumps.clone())?;
        for width in PLAYOUTS {
            if self.upper() > self.lower() && options.uses(Technique::Beams) {
                let onward = descend(played.finish(), width, options, meter)?;
                let jumps = [played.jumps(), &onward].concat();
                if jumps.len() > self.jumps.len() {
                    self.jumps = jumps;
                }
            }
        }
        Ok(())
    }

    /// Tries for one peg fewer, and says whether it is worth trying again.
    fn improve(&mut self, width: usize, options: Options, meter: &Meter) -> Result<bool, Stop> {
        if self.upper() <= self.lower() {
            return Ok(false);
        }
        match settle(&Problem::leaving(&self.start, self.upper() - 1), width, options, meter)? {
            Settled::Solved(jumps) => {
                self.jumps = jumps;
                self.play_on(options, meter)?;
            }
            Settled::Refuted(step) => self.step = Some(*step),
            Settled::Open => return Ok(false),
        }
        Ok(true)
    }
}

/// Narrows the bounds until they meet, or until it is clear whether `enough` pegs can be reached.
pub(super) fn minimise(
    start: &Position,
    enough: Option<usize>,
    options: Options,
    meter: &Meter,
) -> Minimum {
    let parts = parts::positions(start, options).into_iter();
    let mut parts: Vec<_> = parts.map(|part| Bounds::new(part, options)).collect();
    let sum =
        |parts: &[Bounds], bound: fn(&Bounds) -> usize| parts.iter().map(bound).sum::<usize>();
    let undecided = |parts: &[Bounds]| {
        let open = sum(parts, Bounds::lower)..sum(parts, Bounds::upper);
        enough.map_or(!open.is_empty(), |enough| open.contains(&enough))
    };
    let mut stop = None;
    for width in [None, Some(BRIEF), Some(UNLIMITED)] {
        for part in 0..parts.len() {
            while undecided(&parts) {
                let again = match width {
                    None => parts[part].play_on(options, meter).map(|()| false),
                    Some(width) => parts[part].improve(width, options, meter),
                };
                stop = again.err().or(stop);
                if again != Ok(true) {
                    break;
                }
            }
        }
    }
    let at_least = sum(&parts, Bounds::lower);
    let stop = undecided(&parts).then_some(stop.unwrap_or(Stop::Inconclusive));
    let best = Solution::found(start, parts.iter().flat_map(|part| part.jumps.clone()).collect());
    let Some(best) = best.ok().filter(|best| best.finish().peg_count() >= at_least) else {
        let best = Solution::unplayed(start);
        return Minimum { best, at_least: 0, argument: None, stop: Some(Stop::Fault) };
    };
    let steps = parts.into_iter().filter_map(|part| part.step).collect();
    let argument =
        at_least.checked_sub(1).map(|pegs| Argument::new(&Problem::leaving(start, pegs), steps));
    Minimum { best, at_least, argument, stop }
}

/// Decides a problem whose goal is a number of pegs, fewer than the start has.
pub(super) fn leave(problem: &Problem, options: Options, meter: &Meter) -> Decided<Solution> {
    let pegs = problem.goal().peg_count();
    let found = minimise(problem.start(), Some(pegs), options, meter);
    match (found.best.jumps().get(..problem.start().peg_count() - pegs), found.argument) {
        (Some(jumps), _) => problem.solved_by(jumps.to_vec()).map(Ok),
        (_, Some(argument)) if found.at_least > pegs => {
            Ok(Err(Argument::new(problem, argument.steps().to_vec())))
        }
        _ => Err(found.stop.unwrap_or(Stop::Fault)),
    }
}
