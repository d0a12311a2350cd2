//! The fewest moves, by Barker and Korf's bidirectional breadth-first iterative deepening.
//!
//! Here a *layer* holds the positions that are so many moves from one end, whatever their number of
//! pegs. For each bound in turn, layers are grown from both ends until their depths add up to it.
//! A position is dropped if an earlier layer has it, if a [pagoda function](super::sieve) refutes
//! it, or if [Merson regions](super::merson) show that the other end is too far. None of these drops
//! a position of a shortest solution, so the first bound at which the last two layers meet is the
//! least.
//!
//! **Soundness of dropping repeats.** If fewer moves reach a position, then taking that way to it
//! shortens any solution through it. The peg that moved last need not be remembered: a solution in
//! which it goes on has that whole chain as one move, which is listed too.
//!
//! Between bounds, a beam looks for short solutions. It can end the search a bound early, and gives a
//! good answer where the proof is out of reach. It never raises the lower bound.

use gamecore::{Meter, Stop};

use super::Way::{self, Backward, Forward};
use super::chains::Chains;
use super::guide::Guide;
use super::list::{List, compact};
use super::merson::Merson;
use super::shards::Shards;
use super::sieve::Sieve;
use super::space::{Space, narrower, with_word};
use super::threads::BATCH;
use crate::bits::{HoleSet, Word};
use crate::options::Options;
use crate::pagoda::Aim;
use crate::{Jump, Solution, Technique};

/// The positions that are probed before looking whether the ends have met.
const PROBE: usize = 1 << 16;
/// The positions whose moves a thread lists at a time. Moves take longer than jumps.
const MOVES_BATCH: usize = BATCH / 8;
/// The nodes that the exhaustive search spends for each position in a beam's width.
const NODES_PER_WIDTH: u64 = 2048;
/// A narrower beam than this seldom finds a short solution.
const NARROWEST: usize = 16;
/// With more pegs than the English board has, the exhaustive search may get nowhere, so a beam goes
/// first.
const MANY_PEGS: usize = 32;

/// What is known of the fewest moves.
pub(crate) struct Bracket {
    /// No solution has fewer.
    pub at_least: usize,
    /// The shortest solution so far.
    pub best: Solution,
}

/// Narrows the bracket from both sides, until it is closed.
pub(crate) fn shorten(
    aim: &Aim,
    bracket: &mut Bracket,
    options: Options,
    meter: &Meter,
) -> Result<(), Stop> {
    let start = bracket.best.start().clone();
    with_word!(start.board().len(), W => {
        let space = Space::<W>::new(&start, aim, options, meter)?;
        Deepening::new(&space, aim, options, meter)?.shorten(bracket)
    })
}

/// What a position must be, besides near enough, to be listed.
#[derive(Clone, Copy)]
enum Wanted<'a, W> {
    Any,
    Pegs(usize),
    Among(&'a Shards<W>),
}

pub struct Deepening<'a, W> {
    space: &'a Space<W>,
    aim: &'a Aim,
    options: Options,
    meter: &'a Meter,
    chains: Chains<'a, W>,
    merson: Merson,
    sieves: [Sieve<'a>; 2],
}

impl<'a, W: Word> Deepening<'a, W> {
    pub fn new(
        space: &'a Space<W>,
        aim: &'a Aim,
        options: Options,
        meter: &'a Meter,
    ) -> Result<Self, Stop> {
        Ok(Deepening {
            space,
            aim,
            options,
            meter,
            chains: Chains::new(space, aim, options),
            merson: Merson::new(&space.layout, aim, options, meter)?,
            sieves: Sieve::pair(&space.layout, aim, options, meter),
        })
    }

    fn shorten(&mut self, bracket: &mut Bracket) -> Result<(), Stop> {
        while !self.merson.allows(self.space.start, Forward, bracket.at_least) {
            bracket.at_least += 1;
        }
        let beam_first = self.space.start.len() > MANY_PEGS || self.options.eager;
        let least_width = if beam_first { NARROWEST } else { 0 };
        let mut exhaustive_nodes = 0;
        let mut last_width = 0;
        while bracket.at_least < bracket.best.moves().count() {
            let width = ((exhaustive_nodes / NODES_PER_WIDTH) as usize).max(least_width);
            let beam_is_due = width >= NARROWEST.max(2 * last_width);
            let found = if beam_is_due && self.options.uses(Technique::Beams) {
                last_width = width;
                self.beam(bracket.best.moves().count() - 1, width)?
            } else {
                let before = self.meter.progress().nodes();
                let found = self.within(bracket.at_least)?;
                bracket.at_least += usize::from(found.is_none());
                exhaustive_nodes += self.meter.progress().nodes() - before;
                found
            };
            if let Some(jumps) = found {
                bracket.best = Solution::found(bracket.best.start(), jumps)?;
            }
        }
        Ok(())
    }

    /// A solution of `bound` moves, given that none has fewer.
    fn within(&mut self, bound: usize) -> Result<Option<Vec<Jump>>, Stop> {
        let mut ends = self.space.ends(self.aim, self.meter)?;
        for _ in 1..bound {
            let way = narrower(&ends, self.options);
            let layers = &mut ends[way as usize];
            let mut next = self.next_layer(layers, way, bound - layers.len())?;
            self.sieves[way as usize].learn(&mut next)?;
            if next.is_empty() {
                return Ok(None);
            }
            layers.push(next);
        }

        // The last move is only probed.
        let way = narrower(&ends, self.options);
        let other = ends[way.opposite() as usize].pop();
        let other =
            other.map(|it| Shards::of(&it, self.options.threads, self.meter)).transpose()?;
        let wanted = other.as_ref().map_or(Wanted::Pegs(self.aim.pegs()), Wanted::Among);
        let near = &ends[way as usize];
        let mut met = None;
        for piece in near[near.len() - 1].chunks(PROBE) {
            let found = self.beyond(piece, way, bound - near.len(), wanted)?;
            met = found.drain(self.meter)?.iter().copied().min();
            if met.is_some() {
                break;
            }
        }
        drop(other);
        let Some(middle) = met else { return Ok(None) };

        let [before, after] = ends;
        let mut path = self.retrace(before, middle, Backward)?;
        path.reverse();
        path.extend(&self.retrace(after, middle, Forward)?[1..]);
        self.jumps(&path[1..]).map(Some)
    }

    /// Perhaps a solution of `bound` moves at most. Each layer keeps its best positions for each
    /// number of pegs, so that those which are far ahead but doomed do not crowd out the rest.
    fn beam(&self, bound: usize, width: usize) -> Result<Option<Vec<Jump>>, Stop> {
        let guide = Guide::new(&self.space.layout, self.aim, Forward, 0, self.meter)?;
        let is_goal = |position: &&W| match self.aim {
            _ if position.len() != self.aim.pegs() => false,
            Aim::Among(goals) => goals.contains(&self.space.unpack(**position)),
            Aim::Pegs(_) => true,
        };
        let mut layers = vec![List::copy(&[self.space.start], self.meter)?];
        for left in (0..bound).rev() {
            let next = self.next_layer(&layers, Forward, left)?;
            if let Some(&goal) = next.iter().filter(is_goal).min() {
                let mut path = self.retrace(layers, goal, Backward)?;
                path.reverse();
                return self.jumps(&path[1..]).map(Some);
            }
            let mut next = by_pegs(next, self.meter)?;
            let mut kept = 0;
            let mut done = 0;
            while let Some(alike) = next[done..].chunk_by(|a, b| a.len() == b.len()).next() {
                done += alike.len();
                let mut best = List::copy(alike, self.meter)?;
                guide.narrow(&mut best, width, self.options, self.meter)?;
                next[kept..][..best.len()].copy_from_slice(&best);
                kept += best.len();
            }
            next.truncate(kept)?;
            layers.push(next);
        }
        Ok(None)
    }

    /// The layer after these, without what cannot be on a shortest solution that has so many moves
    /// `left` after it.
    pub fn next_layer(&self, layers: &[List<W>], way: Way, left: usize) -> Result<List<W>, Stop> {
        let mut next = self.beyond(&layers[layers.len() - 1], way, left, Wanted::Any)?;
        if self.options.uses(Technique::Repeats) {
            layers.iter().try_for_each(|layer| next.remove(layer, self.meter))?;
        }
        let mut next = next.drain(self.meter)?;
        self.sieves[way as usize].sift(&mut next)?;
        Ok(next)
    }

    /// The positions one move from a layer that are wanted, and that may be within so many moves
    /// `left` of the other end.
    fn beyond(
        &self,
        layer: &[W],
        way: Way,
        left: usize,
        wanted: Wanted<W>,
    ) -> Result<Shards<W>, Stop> {
        Shards::gather(layer, MOVES_BATCH, self.options.threads, self.meter, &|batch, sink| {
            self.chains.visit(batch, way, self.meter, |next, _| {
                let listed = self.merson.allows(next, way, left)
                    && match wanted {
                        Wanted::Any => true,
                        Wanted::Pegs(pegs) => next.len() == pegs,
                        Wanted::Among(layer) => layer.contains(next),
                    };
                if listed {
                    sink.push(next);
                }
                sink.outcome
            })
        })
    }

    /// A position of each layer, from the last to the first, each one move from the one before.
    fn retrace(&self, layers: Vec<List<W>>, from: W, way: Way) -> Result<Vec<W>, Stop> {
        let mut path = vec![from];
        for mut layer in layers.into_iter().rev() {
            let near = self.beyond(&path[path.len() - 1..], way, usize::MAX, Wanted::Any)?;
            layer.retain(self.options.threads, self.meter, &|batch| {
                compact(batch, |position| near.contains(position))
            })?;
            // Each position of a layer came from the layer before.
            path.push(*layer.iter().min().ok_or(Stop::Fault)?);
        }
        Ok(path)
    }

    /// The jumps from the start through positions that those of the path stand for.
    fn jumps(&self, path: &[W]) -> Result<Vec<Jump>, Stop> {
        let mut position = self.space.start;
        let mut jumps = Vec::new();
        for &wanted in path {
            let mut found = None;
            self.chains.visit(&[position], Forward, self.meter, |next, lines| {
                if next == wanted {
                    found.get_or_insert_with(|| lines.to_vec());
                }
                Ok(())
            })?;
            for line in found.ok_or(Stop::Fault)? {
                jumps.push(self.space.jump(position, line));
                position = self.space.flipped(position, line);
            }
        }
        Ok(jumps)
    }
}

/// The positions in the order of their numbers of pegs, by a counting sort.
fn by_pegs<W: Word>(layer: List<W>, meter: &Meter) -> Result<List<W>, Stop> {
    let mut places = vec![0; W::BITS + 2];
    layer.iter().for_each(|position| places[position.len() + 1] += 1);
    (1..places.len()).for_each(|pegs| places[pegs] += places[pegs - 1]);
    let mut sorted = List::zeroed(layer.len(), meter)?;
    for &position in layer.iter() {
        let place = &mut places[position.len()];
        sorted[*place] = position;
        *place += 1;
    }
    Ok(sorted)
}
