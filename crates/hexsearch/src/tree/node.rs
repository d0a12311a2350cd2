//! One position in the tree.
//!
//! A node's chance is the mean of its children's, each weighed by the visits of its own move to it,
//! as in KataGo's graph search. So a child that two nodes share gives both all that it has learnt.

use gamecore::sorting::SortShort;
use hexboard::{Cell, CellSet, Color, Position};
use hexvc::engine::Mustplay;

use super::{Id, Tried};
use crate::search::Appraisal;

/// How much a move's prior counts beside its chance, in the choice of what to search (PUCT).
const EXPLORATION: f32 = 0.6;
/// How much worse than its position an untried move is taken to be, once the tried ones have all of
/// the prior.
const RELUCTANCE: f32 = 0.12;
/// Chances differ less the nearer they are to 0 or 1, so both of those shrink with them, down to
/// this share.
const LEAST_SPREAD: f32 = 0.2;
/// The priors are flattened by this temperature, since they were trained on shorter searches.
const TEMPERATURE: f32 = 1.2;

/// The longest odds that are believed, as a logarithm. Only a decided chance is 0 or 1.
const MOST_CERTAIN: f32 = 8.0;

/// A win that the tree believes in.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// Who wins.
    pub winner: Color,
    /// The empty cells that are needed.
    pub carrier: CellSet,
    /// The mover's winning move, if it is known.
    pub best: Option<Cell>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub cell: Cell,
    /// The threads that are below it.
    pub pending: u16,
    prior: f32,
    pub visits: u32,
    pub child: Option<Id>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// After fill-in.
    pub position: Position,
    /// The mover's chance: by the network alone, and with the search.
    guess: f32,
    chance: f32,
    pub visits: u32,
    /// The nodes that the solver has been given for it.
    pub solver_nodes: u64,
    /// The likeliest first.
    pub(super) edges: Vec<Edge>,
    /// The cells that meet all the threats and refutations so far, and those that any of them uses.
    mustplay: Mustplay<CellSet>,
    decision: Option<Decision>,
}

/// What a node's children say of it.
pub(super) struct Update {
    chance: f32,
    visits: u32,
    mustplay: Mustplay<CellSet>,
    decision: Option<Decision>,
}

impl Node {
    pub(super) fn new(position: Position, appraisal: Appraisal) -> Node {
        let mut node = Node {
            position,
            guess: 0.5,
            chance: 0.5,
            visits: 1,
            solver_nodes: 0,
            edges: Vec::new(),
            mustplay: Mustplay::default(),
            decision: None,
        };
        match appraisal {
            Appraisal::Decided(decision) => node.decide(decision),
            Appraisal::Open { lead, mut moves, mustplay } => {
                moves.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
                let odds = |logit: f32| ((logit - moves[0].1) / TEMPERATURE).exp().max(1e-9);
                let total: f32 = moves.iter().map(|&(_, logit)| odds(logit)).sum();
                let edge = |&(cell, logit): &(Cell, f32)| Edge {
                    cell,
                    pending: 0,
                    prior: odds(logit) / total,
                    visits: 0,
                    child: None,
                };
                node.edges = moves.iter().map(edge).collect();
                node.guess = 1.0 / (1.0 + (-lead.clamp(-MOST_CERTAIN, MOST_CERTAIN)).exp());
                (node.chance, node.mustplay) = (node.guess, mustplay);
            }
        }
        node
    }

    /// The mover's chance.
    pub fn chance(&self) -> f32 {
        self.chance
    }

    pub fn decision(&self) -> Option<Decision> {
        self.decision
    }

    pub(super) fn decide(&mut self, decision: Decision) {
        self.chance = f32::from(decision.winner == self.position.to_move());
        self.decision = Some(decision);
    }

    fn is_alive(&self, edge: &Edge) -> bool {
        self.mustplay.region.contains(edge.cell)
    }

    pub(super) fn child(&self, cell: Cell) -> Option<Id> {
        self.edges.iter().find(|edge| edge.cell == cell)?.child
    }

    /// The place of the move to search next, among those that are `allowed`. There is none if other
    /// threads are adding the children of them all.
    pub(super) fn select(&self, nodes: &[Node], allowed: Option<Cell>) -> Option<usize> {
        let alive = || self.edges.iter().enumerate().filter(|(_, edge)| self.is_alive(edge));
        let (mut priors, mut tried, mut visits) = (0.0, 0.0, 0);
        for (_, edge) in alive() {
            priors += edge.prior;
            tried += if edge.child.is_some() { edge.prior } else { 0.0 };
            visits += edge.visits + u32::from(edge.pending);
        }
        let spread = (4.0 * self.chance * (1.0 - self.chance)).sqrt().max(LEAST_SPREAD);
        let untried = self.chance - spread * RELUCTANCE * (tried / priors).sqrt();
        let boldness = spread * EXPLORATION * (1.0 + visits as f32).sqrt() / priors;
        let score = |edge: &Edge| {
            let (visits, pending) = (edge.visits as f32, f32::from(edge.pending));
            let chance = match edge.child {
                None if edge.pending > 0 => return None,
                None => untried,
                // A thread that is on its way down counts as a loss, which sends the next elsewhere.
                Some(id) => {
                    (1.0 - nodes[id as usize].chance) * visits / (visits + pending).max(1.0)
                }
            };
            Some(chance + boldness * edge.prior / (1.0 + visits + pending))
        };
        let allowed = alive().filter(|(_, edge)| allowed.is_none_or(|cell| cell == edge.cell));
        let scores = allowed.filter_map(|(at, edge)| Some((at, score(edge)?)));
        scores.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(at, _)| at)
    }

    /// Reads the children. A win after a move holds before it once it has the winner's new stones.
    pub(super) fn weigh(&self, nodes: &[Node]) -> Update {
        let Node { position, mut mustplay, mut decision, .. } = *self;
        let mover = position.to_move();
        let children = || self.edges.iter().filter_map(|it| Some((it, &nodes[it.child? as usize])));
        for (edge, child) in children() {
            let Some(Decision { winner, carrier, .. }) = child.decision else { continue };
            let carrier = carrier | (child.position.stones(winner) & position.empty());
            if winner == mover {
                decision.get_or_insert(Decision { winner, carrier, best: Some(edge.cell) });
            } else if mustplay.region.contains(edge.cell) {
                mustplay.region &= carrier;
                mustplay.carrier |= carrier;
            }
        }
        if !self.edges.iter().any(|edge| mustplay.region.contains(edge.cell)) {
            // The moves that are left are vulnerable, each to a stone beside it.
            let killers = mustplay.region.neighbours(position.size()) & position.empty();
            let carrier = mustplay.carrier | mustplay.region | killers;
            decision.get_or_insert(Decision { winner: !mover, carrier, best: None });
        }
        let (mut sum, mut weight, mut visits) = (self.guess, 1.0, 1);
        for (edge, child) in children() {
            visits += edge.visits;
            // A refuted move counts once, however long it took to refute.
            let is_alive = mustplay.region.contains(edge.cell);
            sum += if is_alive { edge.visits as f32 * (1.0 - child.chance) } else { 0.0 };
            weight += if is_alive { edge.visits as f32 } else { 1.0 };
        }
        Update { chance: sum / weight, visits, mustplay, decision }
    }

    pub(super) fn take(&mut self, update: Update) {
        (self.chance, self.visits, self.mustplay) = (update.chance, update.visits, update.mustplay);
        update.decision.into_iter().for_each(|decision| self.decide(decision));
    }

    /// The moves, best first: one that wins, those still alive by their visits, and then the rest.
    pub(super) fn moves(&self, nodes: &[Node]) -> Vec<Tried> {
        let mut moves: Vec<_> = self.edges.iter().map(|edge| self.tried(edge, nodes)).collect();
        moves.sort_short_by(|a, b| b.merit().total_cmp(&a.merit()));
        moves
    }

    /// The best of the moves that have been tried, and the node after it.
    pub(super) fn best<'a>(&self, nodes: &'a [Node]) -> Option<(Cell, &'a Node)> {
        let merit = |edge| self.tried(edge, nodes).merit();
        let tried = self.edges.iter().rev().filter(|edge| edge.child.is_some());
        let best = tried.max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        Some((best.cell, &nodes[best.child? as usize]))
    }

    fn tried(&self, edge: &Edge, nodes: &[Node]) -> Tried {
        let chance = match self.decision {
            Some(Decision { best, .. }) if best == Some(edge.cell) => Some(1.0),
            _ if !self.is_alive(edge) => Some(0.0),
            _ => edge.child.map(|id| 1.0 - nodes[id as usize].chance),
        };
        Tried { cell: edge.cell, prior: edge.prior, visits: edge.visits, chance }
    }

    /// Follows the nodes to their new places, and forgets the children that are gone.
    pub(super) fn rename(&mut self, renamed: &[Option<Id>]) {
        for edge in &mut self.edges {
            edge.child = edge.child.and_then(|id| renamed[id as usize]);
            edge.visits = if edge.child.is_some() { edge.visits } else { 0 };
        }
    }
}

impl Tried {
    /// What a tenth of chance is worth in the choice of a move, as a logarithm of visits. The search
    /// would soon give a move with a better chance more of them.
    const TENTH: f32 = 2.5;

    /// The best move has the most.
    fn merit(&self) -> f32 {
        let visits = (self.visits as f32 + self.prior).ln();
        match self.chance {
            Some(1.0) => visits + 1000.0,
            Some(0.0) => visits - 1000.0,
            Some(chance) => visits + 10.0 * Tried::TENTH * chance,
            None => visits - 100.0,
        }
    }
}
