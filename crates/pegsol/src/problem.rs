//! A start and a goal, and the jumps that lead from one to the other.

use std::fmt;

use gamecore::Stop;

use crate::text::{counted, listed, wrapped};
use crate::{Board, Error, IllegalJump, Jump, Position};

/// What the jumps should lead to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// This very position.
    Exactly(Position),
    /// This many pegs, anywhere.
    Pegs(usize),
}

impl Goal {
    /// Whether a position meets the goal.
    pub fn is_met_by(&self, position: &Position) -> bool {
        match self {
            Goal::Exactly(goal) => goal == position,
            Goal::Pegs(pegs) => *pegs == position.peg_count(),
        }
    }

    /// How many pegs are to remain.
    pub fn peg_count(&self) -> usize {
        match self {
            Goal::Exactly(goal) => goal.peg_count(),
            Goal::Pegs(pegs) => *pegs,
        }
    }
}

impl From<Position> for Goal {
    fn from(position: Position) -> Goal {
        Goal::Exactly(position)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pegs = counted(self.peg_count(), "peg");
        match self {
            Goal::Exactly(goal) if goal.peg_count() > 0 => {
                write!(f, "{pegs}, on {}", listed(goal.pegs()))
            }
            _ => f.write_str(&pegs),
        }
    }
}

/// A start and a goal on the same board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub(crate) start: Position,
    pub(crate) goal: Goal,
}

impl Problem {
    /// The problem of playing from `start` to `goal`, which may be a [`Position`].
    ///
    /// # Errors
    /// If the goal is a position on another board.
    pub fn new(start: Position, goal: impl Into<Goal>) -> Result<Problem, Error> {
        let goal = goal.into();
        if let Goal::Exactly(goal) = &goal {
            let ours = start.board();
            let theirs = goal.board();
            if ours.lattice() != theirs.lattice() {
                return Err(Error::OtherLattice);
            }
            let alone = |hole| ours.index(hole).is_none() || theirs.index(hole).is_none();
            if let Some(&hole) = ours.holes().iter().chain(theirs.holes()).find(|&&h| alone(h)) {
                return Err(Error::OtherBoard(hole));
            }
        }
        Ok(Problem { start, goal })
    }

    /// The position to begin from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// What to reach.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    pub(crate) fn board(&self) -> &Board {
        self.start.board()
    }

    pub(crate) fn leaving(start: &Position, pegs: usize) -> Problem {
        Problem { start: start.clone(), goal: Goal::Pegs(pegs) }
    }

    /// Replays what a search gives as a solution, and sees that it ends on the goal.
    pub(crate) fn solved_by(&self, jumps: Vec<Jump>) -> Result<Solution, Stop> {
        let solution = Solution::found(&self.start, jumps)?;
        if self.goal.is_met_by(solution.finish()) { Ok(solution) } else { Err(Stop::Fault) }
    }
}

/// Jumps that are known to be legal from a start.
///
/// It prints as its moves: `d2-d4 f3-d3 e5-e3-c3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    start: Position,
    jumps: Vec<Jump>,
    finish: Position,
}

impl Solution {
    /// Plays the jumps.
    ///
    /// # Errors
    /// The first that is illegal.
    pub fn new(start: Position, jumps: Vec<Jump>) -> Result<Solution, IllegalJump> {
        let finish = start.replay(&jumps)?;
        Ok(Solution { start, jumps, finish })
    }

    /// Replays what a search found: a fault there must not pass for an answer.
    pub(crate) fn found(start: &Position, jumps: Vec<Jump>) -> Result<Solution, Stop> {
        Solution::new(start.clone(), jumps).map_err(|_| Stop::Fault)
    }

    pub(crate) fn unplayed(start: &Position) -> Solution {
        Solution { start: start.clone(), jumps: Vec::new(), finish: start.clone() }
    }

    /// The position before the first jump.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The jumps, in order.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The position after the last jump.
    pub fn finish(&self) -> &Position {
        &self.finish
    }

    /// The moves: each is a run of successive jumps by one peg.
    pub fn moves(&self) -> impl Iterator<Item = &[Jump]> {
        self.jumps.chunk_by(|first, second| first.to() == second.from())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chain = |jumps: &[Jump]| {
            jumps.iter().fold(jumps[0].from().to_string(), |text, j| format!("{text}-{}", j.to()))
        };
        f.write_str(&wrapped(&self.moves().map(chain).collect::<Vec<_>>().join(" ")))
    }
}
