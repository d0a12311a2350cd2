//! Adding nodes to the tree.
//!
//! A thread holds the tree's lock while it walks down and back up, and lets go for the look at a new
//! position, which takes a hundred times as long.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use gamecore::{Meter, Stop};
use hexboard::{Cell, Position};

use super::{Id, Memory, Tree};
use crate::Searcher;
use crate::model::Weights;
use crate::search::{Scout, lock};

/// The moves from the root, each as its node and its place among that node's.
type Path = Vec<(Id, usize)>;

/// Where a walk down the tree ends.
enum End {
    /// At a move that has no node yet.
    Leaf(Position, Cell),
    /// At a node that knows more than its parent has heard, which counts as a visit.
    Known,
    /// At a node whose moves all wait for other threads.
    Crowded,
    /// The root is decided, or its move is.
    Done,
}

impl Searcher {
    /// Adds up to so many nodes below a position, on so many threads. If a `first` move is given,
    /// all are below that. It adds fewer only if there is no more to decide.
    ///
    /// # Errors
    /// The limit that was reached. For the tree's share of memory that is [`Stop::Memory`].
    pub(crate) fn grow(
        &mut self,
        position: &Position,
        first: Option<Cell>,
        (nodes, threads): (u64, usize),
        weights: &Weights,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (limit, left, stop) = (Memory::new(meter).tree, AtomicU64::new(nodes), OnceLock::new());
        self.tree.tidy(position, limit);
        self.with_scouts(position.size(), threads, meter, &|scout, tree| {
            let mut grower = Grower { scout, tree, weights, meter, left: &left, limit };
            if let Err(reason) = grower.grow(position, first) {
                let _ = stop.set(reason);
            }
        })?;
        stop.into_inner().map_or(Ok(()), Err)
    }
}

/// One thread's part.
struct Grower<'a> {
    scout: &'a mut dyn Scout,
    tree: &'a Mutex<Tree>,
    weights: &'a Weights,
    meter: &'a Meter,
    /// The nodes that are still to be added, and the most bytes that the tree may have.
    left: &'a AtomicU64,
    limit: usize,
}

impl Grower<'_> {
    fn grow(&mut self, position: &Position, first: Option<Cell>) -> Result<(), Stop> {
        let Some(root) = self.node(self.scout.reach(position, None))? else { return Ok(()) };
        lock(self.tree).ids.insert(*position, root);
        let mut path = Path::new();
        while self.left.load(Relaxed) > 0 {
            self.meter.check()?;
            let mut tree = lock(self.tree);
            if tree.bytes() > self.limit {
                return Err(Stop::Memory);
            }
            match tree.descend(root, first, &mut path) {
                End::Leaf(position, cell) => {
                    drop(tree);
                    let child = self.node(self.scout.reach(&position, Some(cell)));
                    lock(self.tree).ascend(&path, child.ok().flatten());
                    child?;
                }
                End::Known => {
                    let child = path.last().and_then(|&(id, at)| tree.edge(id, at).child);
                    tree.ascend(&path, child);
                }
                End::Crowded => {
                    tree.ascend(&path, None);
                    drop(tree);
                    std::thread::yield_now();
                }
                End::Done => break,
            }
        }
        Ok(())
    }

    /// The node of a filled position, unless it is new and no more are wanted.
    fn node(&mut self, position: Position) -> Result<Option<Id>, Stop> {
        if let Some(&id) = lock(self.tree).ids.get(&position) {
            return Ok(Some(id));
        }
        if self.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err() {
            return Ok(None);
        }
        let appraisal = self.scout.appraise(&position, self.weights, self.meter)?;
        Ok(Some(lock(self.tree).add(position, appraisal)))
    }
}

impl Tree {
    /// Adds up to so many nodes below a position to a small tree that no searcher keeps.
    pub fn grow(
        tree: &Mutex<Tree>,
        scout: &mut dyn Scout,
        position: &Position,
        nodes: u64,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (weights, left) = (Weights::player(), &AtomicU64::new(nodes));
        Grower { scout, tree, weights, meter, left, limit: usize::MAX }.grow(position, None)
    }

    fn edge(&mut self, id: Id, at: usize) -> &mut super::node::Edge {
        &mut self.nodes[id as usize].edges[at]
    }

    /// Walks down by the most promising moves, and marks them as pending.
    fn descend(&mut self, root: Id, mut first: Option<Cell>, path: &mut Path) -> End {
        path.clear();
        let mut id = root;
        loop {
            let node = &self.nodes[id as usize];
            if node.decision().is_some() {
                return if path.is_empty() { End::Done } else { End::Known };
            }
            let Some(at) = node.select(&self.nodes, first) else {
                return if first.is_some() { End::Done } else { End::Crowded };
            };
            let (position, edge) = (node.position, self.edge(id, at));
            edge.pending += 1;
            path.push((id, at));
            let edge = *edge;
            let Some(child) = edge.child else { return End::Leaf(position, edge.cell) };
            if edge.visits + u32::from(edge.pending) <= self.nodes[child as usize].visits {
                return End::Known;
            }
            (id, first) = (child, None);
        }
    }

    /// Walks back up. If the last move has a `child`, each move has had one more visit.
    fn ascend(&mut self, path: &Path, child: Option<Id>) {
        if let (Some(&(id, at)), Some(_)) = (path.last(), child) {
            self.edge(id, at).child = child;
        }
        for &(id, at) in path.iter().rev() {
            let edge = self.edge(id, at);
            edge.pending -= 1;
            edge.visits += u32::from(child.is_some());
            self.update(id);
        }
    }
}
