//! Thinking about a position: the tree and the solver take turns.
//!
//! The solver is given a position on the tree's best line if it expects to need no more nodes than
//! the tree has spent there. What it proves is then decided in the tree, and its library of wins
//! decides other positions like that one.

use gamecore::{Meter, Stop};
use hexboard::Position;

use super::{Decision, Node, Tree};
use crate::Searcher;
use crate::model::Weights;
use crate::search::{EntryValue, Numbers, Start};

/// The tree's first turn, in nodes. Each turn is twice the last, up to so many cells of all its
/// positions for each thread, which is about a twentieth of a second.
const FIRST_TURN: u64 = 8;
const CELLS_IN_A_TURN: u64 = 10_000;
/// A position is worth the solver's look if it has no more empty cells than this, or if one side's
/// chance is this good.
const FEW_CELLS: usize = 64;
const LOPSIDED: f32 = 0.8;
/// The solver's turn is as long as the tree's, or this many times if one side has such a chance.
const CLEAR: f32 = 0.97;
const TURNS_IF_CLEAR: u64 = 3;
/// The nodes that the solver may spend on a position for each of the tree's visits: at the root,
/// where a proof ends the search, and below it.
const WORTH: [f32; 2] = [4.0, 0.7];

impl Searcher {
    /// Thinks until the solver has settled the position, with its move if the mover wins. `report`
    /// is called after each turn.
    ///
    /// # Errors
    /// The limit that was reached, which is the usual end.
    pub(crate) fn ponder(
        &mut self,
        position: &Position,
        meter: &Meter,
        report: &mut dyn FnMut(&mut Searcher),
    ) -> Result<(), Stop> {
        let threads = self.threads();
        let longest = (CELLS_IN_A_TURN / position.size().area() as u64).clamp(FIRST_TURN, 256);
        let mut turn = FIRST_TURN;
        while self.look_up(position, Start::Root).is_none() {
            let grown = self.grow(position, None, (turn, threads), Weights::player(), meter);
            let is_full = grown == Err(Stop::Memory);
            grown.or_else(|stop| if is_full { Ok(()) } else { Err(stop) })?;
            match self.tree.find(position).filter(|root| !is_full && root.decision().is_none()) {
                Some(root) => {
                    let is_clear = !(1.0 - CLEAR..CLEAR).contains(&root.chance());
                    let nodes = turn * if is_clear { TURNS_IF_CLEAR } else { 1 };
                    self.settle_line(position, &meter.remaining().with_nodes(nodes).start());
                }
                None => self.confirm(position, &meter.remaining().with_nodes(turn).start())?,
            }
            meter.stop().map_or(Ok(()), Err)?;
            report(self);
            turn = (2 * turn).min(longest * threads as u64);
        }
        Ok(())
    }

    /// Gives the solver a position on which the tree can do no more. It fails only if another turn
    /// would not help.
    fn confirm(&mut self, position: &Position, turn: &Meter) -> Result<(), Stop> {
        let believed = self.tree.find(position).and_then(Node::decision).and_then(|it| it.best);
        let by_move = believed.map(|cell| self.settle(position, Start::After(Some(cell)), turn));
        match by_move.transpose().and_then(|_| self.settle(position, Start::Root, turn)) {
            Ok(_) | Err(Stop::Nodes) => Ok(()),
            Err(stop) => Err(stop),
        }
    }

    /// Gives the solver the first position of the best line that is within its reach.
    fn settle_line(&mut self, position: &Position, turn: &Meter) {
        let Some(root) = self.tree.find(position) else { return };
        let line = std::iter::once(root).chain(self.tree.line(root).map(|(_, node)| node));
        let line = line.take_while(|node| node.decision().is_none());
        let line: Vec<(Position, bool, f32, u64)> = (line.enumerate())
            .map(|(depth, node)| {
                let is_likely = node.position.empty().len() <= FEW_CELLS
                    || !(1.0 - LOPSIDED..LOPSIDED).contains(&node.chance());
                let worth = WORTH[depth.min(1)] * node.visits as f32;
                (node.position, is_likely, worth, node.solver_nodes)
            })
            .collect();
        for (depth, &(filled, is_likely, worth, spent)) in line.iter().enumerate() {
            let asked = if depth == 0 { position } else { &filled };
            // One node tells the solver how many more it expects to need.
            let nodes = match self.expected_nodes(asked) {
                _ if !is_likely || worth < FIRST_TURN as f32 => continue,
                Some(more) if (spent + more) as f32 > worth => continue,
                Some(_) => (worth as u64).saturating_sub(spent).max(1),
                None => 1,
            };
            let part = turn.remaining().with_nodes(nodes).start();
            let settled = self.settle(asked, Start::Root, &part).ok();
            let decision = settled.map(|win| Decision {
                winner: win.winner,
                carrier: win.carrier & filled.empty(),
                best: win.best,
            });
            self.tree.note(
                line[..=depth].iter().map(|it| &it.0),
                part.progress().nodes(),
                decision,
            );
            if decision.is_some() || turn.stop().is_some() {
                return;
            }
        }
    }

    /// What the solver expects still to need for a position that it has looked at.
    fn expected_nodes(&self, position: &Position) -> Option<u64> {
        Some(match self.contents()?.entry(position, Start::Root)?.value {
            EntryValue::Open(numbers) => numbers.proof.min(numbers.disproof) / Numbers::UNIT,
            EntryValue::Won { .. } => 0,
        })
    }
}

impl Tree {
    /// Notes the solver's work on the last position of a line, and tells the earlier ones.
    fn note<'a>(
        &mut self,
        line: impl DoubleEndedIterator<Item = &'a Position>,
        nodes: u64,
        decision: Option<Decision>,
    ) {
        let ids: Vec<_> = line.rev().filter_map(|it| self.ids.get(it).copied()).collect();
        let Some((&last, earlier)) = ids.split_first() else { return };
        let node = &mut self.nodes[last as usize];
        node.solver_nodes += nodes;
        decision.into_iter().for_each(|decision| node.decide(decision));
        earlier.iter().for_each(|&id| self.update(id));
    }
}
