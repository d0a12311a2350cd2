//! Wins of one kind, in a tree that finds those which hold in a position, or nearly do.
//!
//! A fork parts the wins that need a stone on some cell, or need the cell at all, from those that
//! do not. Each branch knows what all its wins need, so a position that lacks that skips it whole.

use std::collections::VecDeque;

use hexboard::bits::Word;
use hexvc::engine::{Engine, LANES};

use super::Why;

/// The most wins in a leaf: as many as the engine compares in one call.
const LEAF: usize = 64;

/// What a win needs, apart from the position that it was found in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Needs<W> {
    /// The winner's stones.
    pub stones: W,
    /// Those and the carrier.
    pub area: W,
}

impl<W: Word> Needs<W> {
    /// The stones that are missing and the opposing stones that are in the way, given the stones of
    /// the winner and of the opponent.
    pub fn distance(&self, [own, opposing]: [W; 2]) -> u32 {
        self.stones.minus(own).count() + (self.area & opposing).count()
    }

    fn shared(self, other: Self) -> Self {
        Needs { stones: self.stones & other.stones, area: self.area & other.area }
    }
}

/// What half of a win needs to have joined to an edge. A whole win has no anchors.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Joint<W> {
    pub anchors: W,
    /// Which of the winner's two edges.
    pub edge: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Precedent<W> {
    pub needs: Needs<W>,
    pub joint: Joint<W>,
    pub why: Why,
    /// The nodes that it took.
    pub work: u32,
}

#[derive(Debug, Default)]
pub(super) struct Index<W> {
    /// The root comes first.
    branches: Vec<Branch<W>>,
    leaves: usize,
}

#[derive(Debug)]
struct Branch<W> {
    /// What all its wins need.
    shared: Needs<W>,
    body: Body<W>,
}

#[derive(Debug)]
enum Body<W> {
    Leaf(Box<Leaf<W>>),
    /// The branch at `first` has the wins that do not meet the `test`, and the next has the rest.
    Fork {
        test: Test,
        first: u32,
    },
}

/// Whether a win needs a stone on a cell, or else the cell at all.
#[derive(Clone, Copy, Debug)]
struct Test {
    cell: u16,
    stone: bool,
}

impl Test {
    fn is_met<W: Word>(self, needs: &Needs<W>) -> bool {
        if self.stone { needs.stones } else { needs.area }.has(self.cell.into())
    }

    /// Whether a position has what the wins that meet it need.
    fn suits<W: Word>(self, [own, opposing]: [W; 2]) -> bool {
        if self.stone { own } else { !opposing }.has(self.cell.into())
    }
}

#[derive(Debug)]
struct Leaf<W> {
    stones: [[W; LANES]; LEAF / LANES],
    areas: [[W; LANES]; LEAF / LANES],
    anchors: [W; LEAF],
    /// The rest of each [`Precedent`].
    notes: [(Why, u32, u8); LEAF],
    len: usize,
}

impl<W: Word> Leaf<W> {
    fn get(&self, at: usize) -> Precedent<W> {
        let (stones, area) = (self.stones.as_flattened()[at], self.areas.as_flattened()[at]);
        let (why, work, edge) = self.notes[at];
        let joint = Joint { anchors: self.anchors[at], edge };
        Precedent { needs: Needs { stones, area }, joint, why, work }
    }

    fn wins(&self) -> impl Iterator<Item = Precedent<W>> {
        (0..self.len).map(|at| self.get(at))
    }

    fn push(&mut self, Precedent { needs, joint, why, work }: Precedent<W>) {
        self.stones.as_flattened_mut()[self.len] = needs.stones;
        self.areas.as_flattened_mut()[self.len] = needs.area;
        self.anchors[self.len] = joint.anchors;
        self.notes[self.len] = (why, work, joint.edge);
        self.len += 1;
    }

    /// The test that parts its wins most evenly. They are all different, so one parts them. A stone
    /// is preferred, since positions lack far more stones than they hold opposing ones.
    fn test(&self) -> Test {
        let tests = |stone| (0..W::BITS as u16).map(move |cell| Test { cell, stone });
        let evenness = |test: &Test| {
            let met = self.wins().filter(|win| test.is_met(&win.needs)).count();
            met.min(self.len - met) * if test.stone { 2 } else { 1 }
        };
        tests(true).chain(tests(false)).max_by_key(evenness).expect("a word has bits")
    }
}

impl<W: Word> Branch<W> {
    fn empty() -> Self {
        let sets = [[W::EMPTY; LANES]; LEAF / LANES];
        let (anchors, notes) = ([W::EMPTY; LEAF], [Default::default(); LEAF]);
        let leaf = Leaf { stones: sets, areas: sets, anchors, notes, len: 0 };
        Branch {
            shared: Needs { stones: W::FULL, area: W::FULL },
            body: Body::Leaf(Box::new(leaf)),
        }
    }
}

impl<W: Word> Index<W> {
    pub fn bytes(&self) -> usize {
        self.branches.capacity() * size_of::<Branch<W>>() + self.leaves * size_of::<Leaf<W>>()
    }

    /// Adds a win, unless one with the same needs is here.
    pub fn insert(&mut self, win: Precedent<W>) {
        if self.branches.is_empty() {
            (self.branches, self.leaves) = (vec![Branch::empty()], 1);
        }
        self.insert_under(0, win);
    }

    fn insert_under(&mut self, mut at: usize, win: Precedent<W>) {
        loop {
            let first = self.branches.len() as u32;
            let Branch { shared, body } = &mut self.branches[at];
            *shared = shared.shared(win.needs);
            match body {
                Body::Fork { test, first } => {
                    at = *first as usize + usize::from(test.is_met(&win.needs))
                }
                Body::Leaf(leaf) if leaf.wins().any(|it| it.needs == win.needs) => return,
                Body::Leaf(leaf) if leaf.len < LEAF => return leaf.push(win),
                Body::Leaf(leaf) => {
                    let wins: Vec<_> = leaf.wins().collect();
                    *body = Body::Fork { test: leaf.test(), first };
                    self.branches.extend([Branch::empty(), Branch::empty()]);
                    self.leaves += 1;
                    wins.into_iter().for_each(|win| self.insert_under(at, win));
                }
            }
        }
    }

    pub fn wins(&self) -> impl Iterator<Item = Precedent<W>> {
        let leaves = self.branches.iter().filter_map(|branch| match &branch.body {
            Body::Leaf(leaf) => Some(leaf.wins()),
            Body::Fork { .. } => None,
        });
        leaves.flatten()
    }

    /// Visits the wins that are within a query's bound.
    pub fn search<Q: Query<W>>(
        &self,
        engine: &dyn Engine<W>,
        query: &mut Q,
        waiting: &mut VecDeque<u32>,
    ) {
        let sides = query.sides();
        waiting.clear();
        waiting.extend((!self.branches.is_empty()).then_some(0));
        while let Some(at) = if Q::NEAREST_FIRST { waiting.pop_back() } else { waiting.pop_front() }
        {
            let Branch { shared, body } = &self.branches[at as usize];
            if !query.admits(shared) {
                continue;
            }
            match body {
                Body::Fork { test, first } => {
                    let suits = u32::from(test.suits(sides));
                    waiting.push_back(first + 1 - suits);
                    waiting.push_back(first + suits);
                }
                Body::Leaf(leaf) => {
                    let blocks = leaf.len.div_ceil(LANES);
                    let (stones, areas) = (&leaf.stones[..blocks], &leaf.areas[..blocks]);
                    let near = engine.near(stones, areas, sides, query.enter_leaf());
                    for win in (near & u64::low(leaf.len)).ones().map(|at| leaf.get(at)) {
                        if query.admits(&win.needs) {
                            query.found(win);
                        }
                    }
                }
            }
        }
    }
}

/// What is looked for in an index.
pub(crate) trait Query<W> {
    /// Whether the likeliest branch is followed down first. If not, the tree is taken level by level,
    /// which is faster in a large one: many branches are then on their way from memory at once.
    const NEAREST_FIRST: bool;

    /// The stones of the winner and of the opponent.
    fn sides(&self) -> [W; 2];

    /// Whether a win with these needs is wanted. If not, none that needs more is.
    fn admits(&self, needs: &Needs<W>) -> bool;

    /// Called for each leaf that is compared. All wanted wins are at less than this distance.
    fn enter_leaf(&mut self) -> u32;

    fn found(&mut self, win: Precedent<W>);
}
