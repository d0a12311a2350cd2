//! Merson regions: a lower bound on the number of moves.
//!
//! **Soundness.** In a Merson region, every line whose middle hole is inside has an end inside too:
//! a corner, two neighbours on an edge, a 2x2 block. While the region is full, nothing can land in
//! it, so a jump over one of its pegs must start in it. The first peg that it loses therefore jumps
//! from inside, and has not just landed there: that jump begins a move. So regions that are full in
//! one position, not full in a later one, and disjoint, each account for a move in between.
//!
//! Any disjoint regions will do, so leaving some out or choosing greedily only weakens the bound.

use gamecore::sorting::SortShort;
use gamecore::{Claim, Meter, Stop};
use smallvec::SmallVec;

use super::Way;
use super::layout::{Layout, byte_table, table_size};
use crate::bits::{Bits, HoleSet, Word};
use crate::options::Options;
use crate::pagoda::Aim;
use crate::{Board, Technique};

/// The hexagon of the triangular lattice.
const LARGEST: usize = 7;
/// One bit for each region.
type Regions = u128;
/// The ends of the lines that have one hole in the middle: one for each direction at most.
type Across = SmallVec<[[usize; 2]; 4]>;

pub struct Merson {
    /// How many disjoint regions are found on the full board. A larger bound is not worth testing.
    capacity: usize,
    full: Bits,
    all: Regions,
    /// By byte and value of the empty holes: the regions that have one.
    opened: Vec<Regions>,
    /// For each region, those that it does not meet.
    apart: Vec<Regions>,
    /// The regions that are full at the start.
    at_start: Regions,
    /// The regions that are full in some goal that is listed.
    at_goal: Regions,
    /// The pegs of a goal that may stand anywhere. Each can keep one more region full.
    free_pegs: usize,
    _claim: Claim,
}

impl Merson {
    pub fn new(layout: &Layout, aim: &Aim, options: Options, meter: &Meter) -> Result<Self, Stop> {
        let bits = layout.holes.len();
        let claim = meter.claim(table_size::<Regions>(bits))?;
        let found = if options.uses(Technique::Merson) { regions(&layout.board) } else { vec![] };
        let regions: Vec<_> = found.iter().map(|region| region.mapped(&layout.bits)).collect();
        let meeting = |holes: Bits| -> Regions {
            (0..regions.len()).filter(|&it| regions[it].meets(holes)).map(Regions::bit).sum()
        };
        let with: Vec<_> = (0..bits).map(|bit| meeting(Bits::bit(bit))).collect();
        let filled = |position: Bits| meeting(layout.full) & !meeting(position ^ layout.full);
        let (goals, free_pegs) = match aim {
            Aim::Among(goals) => (&goals[..], 0),
            Aim::Pegs(pegs) => (&[][..], *pegs),
        };
        let mut merson = Merson {
            capacity: 0,
            full: layout.full,
            all: filled(layout.full),
            opened: byte_table(bits, |_| vec![0], |bit, row| row[0] |= with[bit]),
            apart: regions.iter().map(|&region| !meeting(region)).collect(),
            at_start: filled(layout.start),
            at_goal: goals.iter().fold(0, |all, goal| all | filled(goal.mapped(&layout.bits))),
            free_pegs,
            _claim: claim,
        };
        while merson.exceed(merson.all, merson.capacity) {
            merson.capacity += 1;
        }
        Ok(merson)
    }

    /// Whether a position may be within so many moves of the end that a search this way heads for.
    #[inline(always)]
    pub fn allows<W: Word>(&self, position: W, way: Way, moves: usize) -> bool {
        if moves >= self.capacity {
            return true;
        }
        let filled = self.filled(position);
        !match way {
            Way::Forward => self.exceed(filled & !self.at_goal, moves + self.free_pegs),
            Way::Backward => self.exceed(self.at_start & !filled, moves),
        }
    }

    /// The regions that are full.
    #[inline(always)]
    fn filled<W: Word>(&self, position: W) -> Regions {
        let empty = position ^ self.full.resize();
        let tables = self.opened.as_chunks::<256>().0.iter().enumerate();
        tables.fold(self.all, |full, (byte, table)| full & !table[empty.byte(byte)])
    }

    /// Whether a greedy choice among these regions finds more than `most` that are disjoint.
    #[inline(always)]
    fn exceed(&self, mut regions: Regions, most: usize) -> bool {
        if regions.len() <= most {
            return false;
        }
        for _ in 0..most {
            if regions == 0 {
                return false;
            }
            regions &= self.apart[regions.lowest()];
        }
        regions != 0
    }
}

/// The regions that have no smaller one inside them, or as many as there are bits for.
fn regions(board: &Board) -> Vec<Bits> {
    let mut across = vec![Across::new(); board.len()];
    board.lines().iter().for_each(|&[a, b, c]| across[b].push([a, c]));
    let mut found = Vec::new();
    (0..board.len()).for_each(|hole| grow(&across, Bits::bit(hole), &mut found));
    found.sort_unstable();
    found.dedup();
    // Taking the small ones first, in reading order, packs them well.
    found.sort_short_by_key(|region| (region.len(), region.lowest()));
    let mut regions: Vec<Bits> = Vec::new();
    for region in found {
        let minimal = !regions.iter().any(|smaller| smaller.within(region));
        if minimal && regions.len() < Regions::BITS as usize {
            regions.push(region);
        }
    }
    regions
}

/// Adds an end of a line that crosses the region, in each possible way, until none crosses it.
fn grow(across: &[Across], region: Bits, found: &mut Vec<Bits>) {
    let mut lines = region.ones().flat_map(|middle| &across[middle]);
    match lines.find(|ends| ends.iter().all(|&end| !region.has(end))) {
        None => found.push(region),
        Some(ends) if region.len() < LARGEST => {
            ends.iter().for_each(|&end| grow(across, region | Bits::bit(end), found));
        }
        Some(_) => {}
    }
}
