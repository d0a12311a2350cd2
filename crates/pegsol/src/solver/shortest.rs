//! The fewest moves. No peg passes from one part of a board to another, so the parts' moves add up.

use gamecore::{Meter, Stop};

use super::refute::screen;
use super::settle::solve;
use super::{Decided, parts};
use crate::engine::{Bracket, shorten};
use crate::options::Options;
use crate::{Problem, Solution};

/// The fewest moves that solve a problem, or bounds on that if the budget ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortest {
    best: Solution,
    at_least: usize,
    stop: Option<Stop>,
}

impl Shortest {
    /// The fewest moves, if that is proved.
    pub fn moves(&self) -> Option<usize> {
        (self.best.moves().count() == self.at_least).then_some(self.at_least)
    }

    /// The shortest solution that was found.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// A number of moves that every solution needs, by exhaustive search.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// Why the two bounds have not met, if they have not.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

pub(super) fn shortest(problem: &Problem, options: Options, meter: &Meter) -> Decided<Shortest> {
    let first = match solve(problem, options, meter)? {
        Ok(first) => first,
        Err(argument) => return Ok(Err(argument)),
    };
    let mut jumps = Vec::new();
    let mut at_least = 0;
    let mut stop = None;
    for part in parts::problems(problem, options) {
        let own = first.jumps().iter().filter(|jump| part.board().index(jump.from()).is_some());
        let best = part.solved_by(own.copied().collect())?;
        let mut bracket = Bracket { at_least: best.jumps().len().min(1), best };
        if bracket.at_least < bracket.best.moves().count() {
            // Nothing can refute a problem that has been solved.
            let aim = screen(&part, options).map_err(|_| Stop::Fault)?;
            stop = shorten(&aim, &mut bracket, options, meter).err().or(stop);
        }
        jumps.extend(bracket.best.jumps());
        at_least += bracket.at_least;
    }
    let best = problem.solved_by(jumps)?;
    if at_least > best.moves().count() {
        return Err(Stop::Fault);
    }
    Ok(Ok(Shortest { best, at_least, stop }))
}
