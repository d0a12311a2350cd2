//! What the position classes say of a start.

use crate::{Classes, Diagonals, Hole, Position};

#[derive(Debug)]
pub(crate) struct ClassSurvey {
    pub parts: Vec<PartSurvey>,
    pub fewest_pegs: usize,
    /// The holes on which a single peg may finish.
    pub finishes: Vec<Hole>,
}

#[derive(Debug)]
pub(crate) struct PartSurvey {
    pub start: Position,
    pub rank: usize,
    pub families: Vec<Diagonals>,
    /// Each parity set, and whether it holds an odd number of pegs. A part with no room for a jump
    /// has none worth listing.
    pub parity_sets: Vec<(Vec<Hole>, bool)>,
    pub fewest_pegs: usize,
}

impl ClassSurvey {
    pub fn of(start: &Position) -> ClassSurvey {
        let classes = Classes::of(start.board());
        let parts: Vec<_> =
            start.board().parts().iter().map(|part| PartSurvey::of(start.on(part))).collect();
        let fewest_pegs = parts.iter().map(|part| part.fewest_pegs).sum();
        let finishes = if fewest_pegs == 1 { classes.finishes(start) } else { Vec::new() };
        ClassSurvey { parts, fewest_pegs, finishes }
    }
}

impl PartSurvey {
    fn of(start: Position) -> PartSurvey {
        let classes = Classes::of(start.board());
        let sets = classes.parity_sets().filter(|_| !start.board().lines().is_empty());
        let with_parity = |set: Vec<Hole>| {
            let pegs = set.iter().filter(|&&hole| start.has_peg(hole)).count();
            (set, pegs % 2 == 1)
        };
        PartSurvey {
            rank: classes.rank(),
            families: Diagonals::of(start.board()),
            parity_sets: sets.map(with_parity).collect(),
            fewest_pegs: classes.fewest_pegs(&start),
            start,
        }
    }

    /// Each letter of a family, with its count of pegs and whether that is in phase.
    pub fn counts(&self, family: &Diagonals) -> [(char, usize, bool); 3] {
        let counts = family.counts(&self.start);
        let phases = family.in_phase(&self.start);
        std::array::from_fn(|index| (family.letters()[index], counts[index], phases[index]))
    }
}
