//! One player's connections in one position, stored flat.
//!
//! Each pair of nodes has a list of full and a list of semi-connections. No carrier in a list
//! contains another. The lists are slices of one arena, so that a kernel can scan them.

use std::ops::Range;

use hexboard::Color;
use hexboard::bits::{Board, Word};

use super::kernel::LANES;
use super::{Kernel, LemmaId};

/// An end of a connection. An empty cell is its bit's index, and a group that of one of its stones.
/// The player's two edges, with the groups that touch them, are the board's area and that plus one.
pub type Node = usize;

/// Who may move first inside a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Either player.
    Full,
    /// Only its owner.
    Semi,
}

/// The pair that stands for all those with no connection. Its lists stay empty.
pub(super) const NO_PAIR: usize = 0;
/// The pair of the two edges.
pub(super) const GOAL: usize = 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct List<W> {
    /// The cells that are in every carrier: all bits if there is none.
    pub common: W,
    pub start: u32,
    pub len: u32,
    pub capacity: u32,
    /// How many carriers at the front have been through the rules.
    pub done: u32,
}

impl<W: Word> List<W> {
    pub const EMPTY: Self = List { common: W::FULL, start: 0, len: 0, capacity: 0, done: 0 };

    #[inline(always)]
    pub fn all(&self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    #[inline(always)]
    pub fn old(&self) -> Range<usize> {
        self.start as usize..(self.start + self.done) as usize
    }

    #[inline(always)]
    pub fn fresh(&self) -> Range<usize> {
        (self.start + self.done) as usize..(self.start + self.len) as usize
    }
}

/// The two lists of two nodes. For boards up to 11x11 it is one line of the cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Pair<W> {
    pub lists: [List<W>; 2],
}

impl<W: Word> Pair<W> {
    pub const EMPTY: Self = Pair { lists: [List::EMPTY; 2] };

    #[inline(always)]
    pub fn fulls(&self) -> &List<W> {
        &self.lists[Kind::Full as usize]
    }

    #[inline(always)]
    pub fn semis(&self) -> &List<W> {
        &self.lists[Kind::Semi as usize]
    }
}

/// All that is known of two nodes.
#[derive(Clone, Copy, Debug)]
pub struct Link<'a, W> {
    /// The nodes.
    pub ends: [Node; 2],
    /// The carriers of their full connections.
    pub fulls: &'a [W],
    /// Those of their semi-connections.
    pub semis: &'a [W],
    /// Cells that every full connection uses, if there is one.
    pub in_all_fulls: W,
    /// The same for the semi-connections.
    pub in_all_semis: W,
}

/// The connections that a [`Closure`](super::Closure) has found.
#[derive(Clone, Debug)]
pub struct Network<W> {
    pub(super) color: Color,
    pub(super) board: Board<W>,
    /// The stone that stands for each group that touches neither edge.
    pub(super) groups: W,
    pub(super) pairs: Vec<Pair<W>>,
    /// The nodes of each pair.
    pub(super) ends: Vec<[u16; 2]>,
    /// The pairs with a group or an edge at one end or both. Most pairs have neither.
    pub(super) anchored: Vec<u32>,
    /// At least [`LANES`] longer than `used`, so that a scan may read past the end of any list.
    pub(super) carriers: Vec<W>,
    /// The lemma of each carrier, if there is a log; otherwise empty.
    pub(super) lemmas: Vec<LemmaId>,
    pub(super) logged: bool,
    /// The keys of the semi-connections between the edges, which are known even without a log.
    pub(super) keys: Vec<(W, Node)>,
    pub(super) used: usize,
}

impl<W: Word> Default for Network<W> {
    fn default() -> Self {
        Network {
            color: Color::Black,
            board: Board::default(),
            groups: W::EMPTY,
            pairs: Vec::new(),
            ends: Vec::new(),
            anchored: Vec::new(),
            carriers: Vec::new(),
            lemmas: Vec::new(),
            logged: false,
            keys: Vec::new(),
            used: 0,
        }
    }
}

impl<W: Word> Network<W> {
    /// The position.
    pub fn board(&self) -> &Board<W> {
        &self.board
    }

    /// The player.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Whether a position has all the stones of this one.
    #[inline(always)]
    pub fn leads_to(&self, board: &Board<W>) -> bool {
        Color::ALL.iter().all(|&color| self.board[color].within(board[color]))
    }

    /// The key of a semi-connection between the edges.
    pub fn key(&self, carrier: W) -> Option<Node> {
        self.keys.iter().find(|&&(semi, _)| semi == carrier).map(|&(_, key)| key)
    }

    /// The carriers between the two edges.
    #[inline(always)]
    pub fn between_edges(&self, kind: Kind) -> &[W] {
        &self.carriers[self.pairs[GOAL].lists[kind as usize].all()]
    }

    /// The nodes of a pair.
    #[inline(always)]
    pub(super) fn ends(&self, pair: usize) -> [Node; 2] {
        let [x, y] = self.ends[pair];
        [x.into(), y.into()]
    }

    /// Whether a node is an empty cell.
    #[inline(always)]
    pub fn is_cell(&self, node: Node) -> bool {
        node < self.ends(GOAL)[0] && !self.groups.has(node)
    }

    /// Each pair of nodes that has had a connection, unless both are empty cells. The two edges
    /// come first.
    #[inline(always)]
    pub fn links(&self) -> impl Iterator<Item = Link<'_, W>> {
        self.anchored.iter().map(|&at| self.link(at as usize))
    }

    /// The same for some cells and groups, each with the first or the second edge.
    #[inline(always)]
    pub fn to_edges(&self, nodes: W) -> impl Iterator<Item = (Node, usize, Link<'_, W>)> {
        let first_edge = self.ends(GOAL)[0];
        let pairs = if nodes.is_empty() { &[] } else { &self.anchored[1..] };
        pairs.iter().filter_map(move |&at| {
            let [x, y] = self.ends(at as usize);
            let (node, edge) = (x.min(y), x.max(y).checked_sub(first_edge)?);
            nodes.has(node).then(|| (node, edge, self.link(at as usize)))
        })
    }

    #[inline(always)]
    fn link(&self, pair: usize) -> Link<'_, W> {
        let [fulls, semis] = &self.pairs[pair].lists;
        Link {
            ends: self.ends(pair),
            fulls: &self.carriers[fulls.all()],
            semis: &self.carriers[semis.all()],
            in_all_fulls: fulls.common,
            in_all_semis: semis.common,
        }
    }

    /// The full connections of each two groups, or of a group and an edge.
    #[inline(always)]
    pub fn between_groups(&self) -> impl Iterator<Item = ([u16; 2], &[W])> {
        let pairs = self.anchored[1..].iter().map(|&at| at as usize);
        let wanted = move |&at: &usize| {
            let [x, y] = self.ends(at);
            !(self.is_cell(x) | self.is_cell(y))
        };
        pairs.filter(wanted).map(|at| (self.ends[at], &self.carriers[self.pairs[at].fulls().all()]))
    }

    /// Each pair of nodes with its lemmas of one kind, in a network built with a log.
    pub fn lemmas(&self, kind: Kind) -> impl Iterator<Item = ([Node; 2], &[LemmaId])> {
        let lemmas = move |at: usize| &self.lemmas[self.pairs[at].lists[kind as usize].all()];
        (GOAL..self.pairs.len()).map(move |at| (self.ends(at), lemmas(at)))
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.pairs.capacity() * (size_of::<Pair<W>>() + 2 * size_of::<u32>())
            + self.carriers.capacity() * size_of::<W>()
            + self.lemmas.capacity() * size_of::<LemmaId>()
    }

    /// Makes room for this many more carriers.
    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) {
        if self.used + more + LANES > self.carriers.len() {
            self.grow(more);
        }
    }

    #[cold]
    pub(super) fn grow(&mut self, more: usize) {
        let len = (self.used + more + LANES).next_multiple_of(1024).max(self.carriers.len());
        self.carriers.resize(len, W::EMPTY);
        self.lemmas.resize(if self.logged { len } else { 0 }, 0);
    }

    /// The carriers from `at`, and the mask of those that are before `end`.
    #[inline(always)]
    fn lanes(&self, at: usize, end: usize) -> (&[W; LANES], u32) {
        let lanes = self.carriers[at..at + LANES].try_into().expect("the slice has this length");
        (lanes, (1 << (end - at).min(LANES)) - 1)
    }

    /// Whether the list has a subset of the carrier.
    #[inline(always)]
    pub(super) fn has_subset(&self, kernel: impl Kernel, list: &List<W>, carrier: W) -> bool {
        let Range { start: mut at, end } = list.all();
        loop {
            let (lanes, mask) = self.lanes(at, end);
            if kernel.subsets(lanes, carrier) & mask != 0 {
                return true;
            }
            at += LANES;
            if at >= end {
                return false;
            }
        }
    }

    /// Removes each superset of the carrier from a list, and says whether there was one.
    ///
    /// The list's `common` is left for the caller to correct.
    #[inline(always)]
    pub(super) fn remove_supersets(
        &mut self,
        kernel: impl Kernel,
        pair: usize,
        kind: Kind,
        carrier: W,
    ) -> bool {
        let list = self.pairs[pair].lists[kind as usize];
        let Range { start: mut at, end } = list.all();
        let first = loop {
            let (lanes, mask) = self.lanes(at, end);
            let found = kernel.supersets(lanes, carrier) & mask;
            if found != 0 {
                break at + found.trailing_zeros() as usize;
            }
            at += LANES;
            if at >= end {
                return false;
            }
        };
        let (mut kept, mut done) = (first, list.done);
        for at in first..end {
            let other = self.carriers[at];
            let superset = carrier.within(other);
            self.carriers[kept] = other;
            if self.logged {
                self.lemmas[kept] = self.lemmas[at];
            }
            kept += usize::from(!superset);
            done -= u32::from(superset & (at < list.old().end));
        }
        let list = &mut self.pairs[pair].lists[kind as usize];
        (list.len, list.done) = (kept as u32 - list.start, done);
        true
    }

    /// Appends a carrier to a list, and returns its place in the arena.
    #[inline(always)]
    pub(super) fn push(&mut self, pair: usize, kind: Kind, carrier: W) -> usize {
        let list = &self.pairs[pair].lists[kind as usize];
        if list.len == list.capacity {
            self.move_to_end(pair, kind);
        }
        let list = &mut self.pairs[pair].lists[kind as usize];
        let at = list.all().end;
        list.len += 1;
        list.common &= carrier;
        self.carriers[at] = carrier;
        at
    }

    /// Gives a list more room. Its old place is not used again.
    #[inline(always)]
    fn move_to_end(&mut self, pair: usize, kind: Kind) {
        let old = self.pairs[pair].lists[kind as usize].all();
        let capacity = 2 * old.len() + 4;
        self.reserve(capacity);
        // Most lists are short, and copying a fixed length is quicker than a call.
        if old.len() <= LANES {
            self.carriers.copy_within(old.start..old.start + LANES, self.used);
        } else {
            self.carriers.copy_within(old.clone(), self.used);
        }
        if self.logged {
            self.lemmas.copy_within(old, self.used);
        }
        let list = &mut self.pairs[pair].lists[kind as usize];
        (list.start, list.capacity) = (self.used as u32, capacity as u32);
        self.used += capacity;
    }
}
