//! The moves of a position: each chain of jumps by one peg.
//!
//! **Soundness of ending a chain.** Each jump removes a peg. So a chain that has left no more pegs
//! than the goal has, or taken back as many as the start has, leads nowhere by going on.

use gamecore::{Meter, Steps, Stop};

use super::Way;
use super::layout::LANES;
use super::space::Space;
use crate::Technique;
use crate::bits::{HoleSet, Word};
use crate::options::Options;
use crate::pagoda::Aim;

/// On a large board one position can have more moves than could ever be listed, so its jumps count
/// against the budget too. This many make a node, which is far more than a usual position has.
const JUMPS_PER_NODE: u64 = 1024;

/// A jump from some hole.
#[derive(Clone, Copy)]
struct Ray<W> {
    line: usize,
    to: usize,
    /// The holes that it passes and lands on.
    ahead: W,
    /// By way, which of them must hold pegs.
    needs: [W; 2],
}

pub(super) struct Chains<'a, W> {
    space: &'a Space<W>,
    /// By bit.
    rays: Vec<Vec<Ray<W>>>,
    /// The fewest and the most pegs that a position is allowed.
    pegs: [usize; 2],
}

impl<'a, W: Word> Chains<'a, W> {
    pub fn new(space: &'a Space<W>, aim: &Aim, options: Options) -> Self {
        let mut rays = vec![Vec::new(); space.layout.holes.len()];
        for (line, &[a, over, c]) in space.layout.lines.iter().enumerate() {
            for (from, to) in [(a, c), (c, a)] {
                let ahead = W::bit(over) | W::bit(to);
                rays[from].push(Ray { line, to, ahead, needs: [W::bit(over), W::EMPTY] });
            }
        }
        let pegs = match options.uses(Technique::Counting) {
            true => [aim.pegs(), space.start.len()],
            false => [0, usize::MAX],
        };
        Chains { space, rays, pegs }
    }

    /// Plays, or takes back, each move of each position. `visit` gets the position that stands for
    /// the result, and the lines jumped along.
    pub fn visit(
        &self,
        positions: &[W],
        way: Way,
        meter: &Meter,
        visit: impl FnMut(W, &[usize]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let steps = meter.steps(JUMPS_PER_NODE);
        let mut walk = Walk { chains: self, way, visit, lines: Vec::new(), longest: 0, steps };
        positions.iter().try_for_each(|&position| walk.begin(position))
    }
}

/// A chain that is being followed.
struct Walk<'a, W, F> {
    chains: &'a Chains<'a, W>,
    way: Way,
    visit: F,
    lines: Vec<usize>,
    /// The most jumps that a move from the present position can have.
    longest: usize,
    steps: Steps,
}

impl<W: Word, F: FnMut(W, &[usize]) -> Result<(), Stop>> Walk<'_, W, F> {
    fn begin(&mut self, position: W) -> Result<(), Stop> {
        let Chains { space, pegs: [fewest, most], .. } = *self.chains;
        self.longest = match self.way {
            Way::Forward => position.len().saturating_sub(fewest),
            Way::Backward => most.saturating_sub(position.len()),
        };
        let images = space.images(position);
        let mut outcome = Ok(());
        space.legal(position, self.way, |line| {
            let [a, _, c] = space.layout.lines[line];
            let to = if position.has(a) { c } else { a };
            outcome = outcome.and_then(|()| self.jump(&images, line, to));
        });
        outcome
    }

    /// Plays or takes back one jump, and then each that the same peg can go on with.
    fn jump(&mut self, before: &[W; LANES], line: usize, to: usize) -> Result<(), Stop> {
        if self.lines.len() == self.longest {
            return Ok(());
        }
        self.steps.take(1)?;
        let space = self.chains.space;
        let order = space.order();
        let mut images = *before;
        let mut least = space.flipped(before[0], line);
        for (image, &flip) in images.iter_mut().zip(&space.flips[line * order..][..order]) {
            *image ^= flip;
            least = least.min(*image);
        }
        self.lines.push(line);
        (self.visit)(least, &self.lines)?;
        for ray in &self.chains.rays[to] {
            if images[0] & ray.ahead == ray.needs[self.way as usize] {
                self.jump(&images, ray.line, ray.to)?;
            }
        }
        self.lines.pop();
        Ok(())
    }
}
