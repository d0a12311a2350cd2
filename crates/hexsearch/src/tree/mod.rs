//! The tree search behind every estimate.
//!
//! It is Monte Carlo tree search with a network in place of random games, as in AlphaZero. Positions
//! are known by their fill-in, so two orders of moves share a node, and the tree of one position
//! serves the next. Connections and the solver decide what they can, and a move that is refuted takes
//! with it all others outside the refutation's carrier.
//!
//! What the tree *decides* is only believed. A verdict always comes from the solver, so nothing here
//! can change one.
//!
//! | part | job |
//! |---|---|
//! | `node` | one position's statistics, and the choice of its next move |
//! | `grow` | adds nodes, on any number of threads |
//! | `ponder` | shares a budget between the tree and the solver |

mod grow;
mod node;
mod ponder;

use gamecore::Meter;
use hashbrown::HashMap;
use hexboard::{Cell, Color, Position};

use crate::search::Appraisal;
pub use node::Decision;
pub(crate) use node::Node;

/// A tree larger than this forgets the positions that can no longer come. A smaller one keeps them,
/// for a user who steps back and forth through a game.
const TIDY: usize = 32 << 20;

/// How a question's memory is shared out, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub tree: usize,
    pub scouts: usize,
    pub solver: usize,
}

impl Memory {
    /// What the tree and the scouts may take beyond their shares, so that a tiny budget works.
    const RESERVES: [usize; 2] = [1 << 20, 8 << 20];

    pub fn new(meter: &Meter) -> Memory {
        let (eighth, [tree, scouts]) = (meter.room() / 8, Memory::RESERVES);
        Memory { tree: tree + 2 * eighth, scouts: scouts + 3 * eighth, solver: 3 * eighth }
    }
}

/// A move of a position in the tree.
#[derive(Clone, Copy, Debug)]
pub struct Tried {
    /// The move.
    pub cell: Cell,
    /// The network's guess at the chance that it is the best.
    pub prior: f32,
    /// How often the search has gone through it.
    pub visits: u32,
    /// The mover's chance after it, if it has been tried or ruled out.
    pub chance: Option<f32>,
}

type Id = u32;

#[derive(Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// The node of each filled position, and of each root as it was given.
    ids: HashMap<Position, Id>,
    /// The position that was last searched.
    root: Option<Position>,
    /// The moves of all the nodes.
    edges: usize,
}

impl Tree {
    pub fn bytes(&self) -> usize {
        // A list or a map can have twice the room that it needs.
        2 * (size_of_val(&self.nodes[..]) + self.ids.len() * size_of::<(Position, Id)>())
            + self.edges * size_of::<node::Edge>()
    }

    pub fn find(&self, position: &Position) -> Option<&Node> {
        self.ids.get(position).map(|&id| &self.nodes[id as usize])
    }

    /// A position's moves, best first.
    pub fn moves(&self, position: &Position) -> Vec<Tried> {
        self.find(position).map_or(Vec::new(), |node| node.moves(&self.nodes))
    }

    /// The best move and the node after it, from a node on, for as long as the search has looked.
    pub fn line<'a>(&'a self, from: &'a Node) -> impl Iterator<Item = (Cell, &'a Node)> {
        let next = |node: &Node| node.best(&self.nodes);
        std::iter::successors(next(from), move |(_, node)| next(node))
    }

    /// The node after a move, if the search has tried that.
    pub fn after(&self, node: &Node, cell: Cell) -> Option<&Node> {
        node.child(cell).map(|id| &self.nodes[id as usize])
    }

    /// Adds a filled position, unless another thread has.
    fn add(&mut self, position: Position, appraisal: Appraisal) -> Id {
        *self.ids.entry(position).or_insert_with(|| {
            let node = Node::new(position, appraisal);
            self.edges += node.edges.len();
            self.nodes.push(node);
            self.nodes.len() as Id - 1
        })
    }

    /// Works out a node's chance anew from those of its children.
    fn update(&mut self, id: Id) {
        let update = self.nodes[id as usize].weigh(&self.nodes);
        self.nodes[id as usize].take(update);
    }

    /// Forgets all, if a smaller budget has left it far too large.
    pub fn fit(&mut self, limit: usize) {
        if self.bytes() > limit + Memory::RESERVES[0] {
            *self = Tree::default();
        }
    }

    /// Makes room for a search of a position, by forgetting those that cannot follow it.
    fn tidy(&mut self, root: &Position, limit: usize) {
        let is_same = self.root.replace(*root) == Some(*root);
        if is_same || self.bytes() <= TIDY.min(limit / 2) {
            return;
        }
        let follows = |node: &Node| {
            Color::ALL
                .iter()
                .all(|&color| root.stones(color).is_subset(node.position.stones(color)))
        };
        let mut kept = 0..;
        let renamed: Vec<Option<Id>> =
            self.nodes.iter().map(|node| follows(node).then(|| kept.next()).flatten()).collect();
        self.nodes.retain(follows);
        self.nodes.iter_mut().for_each(|node| node.rename(&renamed));
        self.ids.retain(|_, id| renamed[*id as usize].map(|new| *id = new).is_some());
        self.nodes.shrink_to_fit();
        self.ids.shrink_to_fit();
        self.edges = self.nodes.iter().map(|node| node.edges.len()).sum();
        if self.bytes() > limit - limit / 4 {
            *self = Tree { root: self.root, ..Tree::default() };
        }
    }
}
