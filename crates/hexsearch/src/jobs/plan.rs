//! Which position each idle worker gets, and for how long. Nothing here can change a verdict.
//!
//! The workers are shared out from the root down, by proof numbers. Where the mover looks lost every
//! move needs refuting, so they part. Where the mover looks to win one move will do, so they stay
//! together. A position that falls to a single worker is that worker's job, whole: its own search
//! steers more finely than the coordinator can, and its table keeps the work between jobs. So the
//! coordinator's part of the tree grows with the workers, and not with the problem.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;
use hexboard::Cell;

use super::tree::{Costs, Move, Node, NodeId, ROOT, Tree};
use crate::search::{FOCUS, IMPATIENCE};

/// Each place that a move ranks beyond the focus adds this many times its cost of winning.
const OUT_OF_FOCUS: f64 = 2.0;
/// A position is split after this many jobs even if no other worker wants a share. Its proof then
/// grows in the coordinator's tree, however little a worker's memory holds.
const MOST_TURNS: u32 = 32;
/// The longest allowance, over the least. It bounds what is lost with a worker.
const LONGEST: u64 = 256;
/// The shortest allowance grows by the least for every so many running jobs. Jobs then end at about
/// the same rate on a cluster of any size, and one driver can carry them.
const JOBS_PER_STEP: u64 = 8;
/// A job adds one part in this many to its worker's share of the work under the position above. A
/// wrong guess about a move then costs little.
const JOBS_PER_DOUBLING: u64 = 8;
/// The odds that the mover loses are the cost of a win over that of a loss, to this power.
const SHARPNESS: i32 = 2;
/// Where the mover surely loses, each worker under a move adds this many times its cost of winning.
const TOLL: f64 = 2.0;
/// Where the mover surely wins, a second move is tried only within this many times the best's cost.
const TOLERANCE: f64 = 1.5;
/// How much better a move looks to the worker whose table holds the work under it, and how much worse
/// to another. The second is added where the mover surely loses, since the order matters little there.
const LEAST_LOYALTY: f64 = 0.2;
const LOYALTY: f64 = 2.0;

/// How a position stands in the present round.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Load {
    /// The round that these figures are of.
    round: u64,
    /// The mover's, if any moves are listed.
    costs: Option<Costs>,
    /// The jobs that are running at or under it, and how many more it has room for.
    busy: u32,
    free: u32,
    /// Whether its workers have been shared among its moves.
    dealt: bool,
}

/// How a move stands in the present round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rating {
    /// Its cost of winning, allowing for its rank and for the work so far.
    cost: u64,
    busy: u32,
    free: u32,
    /// The workers that it ought to have.
    seats: u32,
}

/// A job for one worker.
pub(super) struct Choice {
    pub node: NodeId,
    pub line: Vec<Cell>,
    pub allowance: u64,
}

/// One round of handing out jobs.
pub(super) struct Plan<'a> {
    pub tree: &'a mut Tree,
    pub round: u64,
    /// The nodes that have a job running.
    pub running: HashSet<NodeId>,
    /// Whether each move of the root is to be solved.
    pub all_moves: bool,
    /// The least allowance.
    pub least: u64,
}

/// How sure it is that each move of a position will have to be searched, from 0 to 1.
#[derive(Clone, Copy)]
struct Breadth(f64);

impl Breadth {
    fn of(costs: Costs) -> Breadth {
        let odds = (costs.win as f64 / costs.loss as f64).powi(SHARPNESS);
        Breadth(odds / (1.0 + odds))
    }

    /// How little a move deserves another worker, if it has so many (Kaneko's virtual numbers).
    fn score(self, rating: Rating, workers: u32) -> f64 {
        rating.cost as f64 * (1.0 + TOLL * self.0 * f64::from(workers))
    }

    /// The greatest cost of winning for which a move is worth a worker that would otherwise wait.
    fn tolerance(self, best: u64) -> f64 {
        best as f64 * TOLERANCE / (1.0 - self.0)
    }
}

impl Plan<'_> {
    /// Brings the proof numbers up to date, and drops the positions that no longer matter.
    pub fn survey(&mut self) {
        self.survey_from(ROOT);
        let Tree { nodes, ids, .. } = &mut *self.tree;
        for (_, node) in nodes.extract_if(|_, node| node.load.round != self.round) {
            ids.remove(&node.position);
        }
    }

    fn survey_from(&mut self, id: NodeId) -> Option<Load> {
        let node = self.tree.nodes.get_mut(&id)?;
        if node.load.round == self.round {
            return Some(node.load);
        }
        let region = node.region;
        let mut moves = std::mem::take(&mut node.moves);
        let focus = 1 + moves.iter().filter(|it| region.contains(it.cell)).count().div_ceil(FOCUS);
        let mut costs = Costs { win: u64::MAX, loss: 1 };
        let mut best = u64::MAX;
        let live = moves.iter_mut().filter(|it| region.contains(it.cell));
        for (rank, it) in (1_usize..).zip(live) {
            let below = it.child.and_then(|child| self.survey_from(child));
            if let Some(Costs { win, loss }) = below.and_then(|below| below.costs) {
                it.costs = Costs { win: loss, loss: win };
            }
            let doubt = 1.0 + OUT_OF_FOCUS * rank.saturating_sub(focus) as f64;
            let cost =
                (it.costs.win as f64 * doubt + it.work as f64 * f64::from(IMPATIENCE)) as u64;
            let (busy, free) = below.map_or((0, 1), |below| (below.busy, below.free));
            let cost = if self.is_open_ended(id) { 1 } else { cost };
            it.rating = Rating { cost, busy, free, seats: 0 };
            if cost < best {
                (best, costs.win) = (cost, it.costs.win);
            }
            costs.loss = costs.loss.saturating_add(it.costs.loss);
        }

        let mut load = Load { round: self.round, ..Load::default() };
        load.costs = (!moves.is_empty()).then_some(costs);
        let tolerance = self.breadth(id, load).tolerance(best);
        let mut is_leaf = true;
        for Move { rating, .. } in moves.iter_mut().filter(|it| region.contains(it.cell)) {
            if rating.cost as f64 > tolerance {
                rating.free = 0;
            }
            load.busy = load.busy.saturating_add(rating.busy);
            load.free = load.free.saturating_add(rating.free);
            is_leaf = false;
        }
        if self.running.contains(&id) {
            load.busy = load.busy.saturating_add(1);
            load.free = 0;
        } else if is_leaf {
            load.free = 1;
        }
        let node = self.tree.node_mut(id);
        node.moves = moves;
        node.load = load;
        Some(load)
    }

    /// Whether all the moves of a node are wanted, even after one has won.
    fn is_open_ended(&self, id: NodeId) -> bool {
        self.all_moves && id == ROOT
    }

    fn breadth(&self, id: NodeId, load: Load) -> Breadth {
        load.costs.filter(|_| !self.is_open_ended(id)).map_or(Breadth(1.0), Breadth::of)
    }

    /// A job for one of so many workers, in a search that has taken so many nodes.
    pub fn choose(&mut self, worker: usize, workers: u32, work: u64) -> Option<Choice> {
        let Load { busy, free, .. } = self.tree.root().load;
        let mut choice = self.descend(ROOT, worker, workers, work, work / JOBS_PER_DOUBLING)?;
        choice.line.reverse();
        let steps = 1 + u64::from(busy.min(workers)) / JOBS_PER_STEP;
        // While workers wait, short jobs split the soonest.
        let is_starved = busy.saturating_add(free) < workers;
        let most = if is_starved { steps } else { steps.max(LONGEST) };
        let [shortest, longest] = [steps, most].map(|steps| self.least.saturating_mul(steps));
        choice.allowance = choice.allowance.clamp(shortest, longest);
        Some(choice)
    }

    /// A job at or under a node that deserves so many workers, and has taken so much work. Its line
    /// is backwards.
    fn descend(
        &mut self,
        id: NodeId,
        worker: usize,
        seats: u32,
        work: u64,
        allowance: u64,
    ) -> Option<Choice> {
        let is_open_ended = self.is_open_ended(id);
        let breadth = self.breadth(id, self.tree.nodes[&id].load);
        let node = self.tree.node_mut(id);
        if node.load.round == self.round && node.load.free == 0 {
            return None;
        }
        let is_shared =
            seats > 1 || node.load.busy > 0 || node.turns >= MOST_TURNS || is_open_ended;
        if !is_shared || node.live().next().is_none() {
            node.load = Load { round: self.round, busy: 1, free: 0, ..node.load };
            return Some(Choice { node: id, line: Vec::new(), allowance });
        }
        if !std::mem::replace(&mut node.load.dealt, true) {
            deal(node, breadth, seats);
        }

        let share = work / u64::from(seats.max(1)) / JOBS_PER_DOUBLING;
        while let Some(at) = pick(&self.tree.nodes[&id], breadth, worker, self.least) {
            let child = self.tree.child(id, at);
            let Move { cell, work, rating, .. } = self.tree.nodes[&id].moves[at];
            let choice = self.descend(child, worker, rating.seats, work, share.min(work));
            let left = self.tree.nodes[&child].load.free;
            let node = self.tree.node_mut(id);
            node.moves[at].rating.free = left;
            node.load.free = node.live().fold(0, |free, it| it.rating.free.saturating_add(free));
            if let Some(mut choice) = choice {
                node.moves[at].rating.busy = rating.busy.saturating_add(1);
                node.load.busy = node.load.busy.saturating_add(1);
                choice.line.push(cell);
                return Some(choice);
            }
        }
        None
    }
}

/// Shares a position's workers among its moves, one at a time.
fn deal(node: &mut Node, breadth: Breadth, seats: u32) {
    // Positive numbers are in the order of their bits.
    let bid = |at: usize, rating: Rating| {
        let has_room = rating.seats < rating.busy.saturating_add(rating.free);
        has_room.then(|| Reverse((breadth.score(rating, rating.seats).to_bits(), at)))
    };
    let live = node.moves.iter().enumerate().filter(|(_, it)| node.region.contains(it.cell));
    let mut bids: BinaryHeap<_> = live.filter_map(|(at, it)| bid(at, it.rating)).collect();
    for _ in 0..seats {
        let Some(Reverse((_, at))) = bids.pop() else { return };
        node.moves[at].rating.seats += 1;
        bids.extend(bid(at, node.moves[at].rating));
    }
}

/// The place of the best move for a worker. It leans to one whose work is in its own table, and away
/// from one whose work is in another's.
fn pick(node: &Node, breadth: Breadth, worker: usize, least: u64) -> Option<usize> {
    let score = |it: &Move| {
        let stake = (it.work as f64 / least as f64).min(1.0);
        let loyalty = 1.0 + stake * (LEAST_LOYALTY + LOYALTY * breadth.0);
        let score = breadth.score(it.rating, it.rating.busy);
        match it.owner {
            Some(owner) if owner == worker => score / loyalty,
            Some(_) if it.rating.busy == 0 => score * loyalty,
            _ => score,
        }
    };
    let open = |it: &Move| node.region.contains(it.cell) && it.rating.free > 0;
    let scores = node.moves.iter().enumerate().filter(|(_, it)| open(it));
    scores.map(|(at, it)| (score(it).to_bits(), at)).min().map(|(_, at)| at)
}
