//! Which jumps still win.

use gamecore::{Meter, Puzzle};

use super::Decided;
use super::atlas::Parts;
use crate::options::Options;
use crate::{Jump, Problem};

/// The legal jumps of a start from which the goal can be reached, by whether it still can be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    winning: Vec<Jump>,
    losing: Vec<Jump>,
}

impl Hints {
    /// The jumps after which the goal can be reached. There are none if the start meets it.
    pub fn winning_jumps(&self) -> &[Jump] {
        &self.winning
    }

    /// The other legal jumps.
    pub fn losing_jumps(&self) -> &[Jump] {
        &self.losing
    }
}

pub(crate) fn hints(problem: &Problem, options: Options, meter: &Meter) -> Decided<Hints> {
    Ok(Parts::search(problem, options, meter)?.map(|parts| {
        let mut hints = Hints::default();
        for (jump, next) in problem.start().successors() {
            if parts.contain(&next) { &mut hints.winning } else { &mut hints.losing }.push(jump);
        }
        hints
    }))
}
