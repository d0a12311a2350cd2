//! A second opinion on a position that has taken long. Nothing here can change a verdict.
//!
//! The solver's model has seen few positions that take thousands of nodes, and proof numbers tell
//! late that a move fails. The player's tree search knows open boards better. So it is asked, and a
//! move is made to look harder the less the tree thinks of it.

use std::sync::{Mutex, OnceLock};

use gamecore::{Meter, Stop};
use hexboard::bits::Word;

use super::scout::Scouts;
use crate::search::context::Context;
use crate::search::node::{Open, RANKED, Ranked};
use crate::search::store::{Key, lock};
use crate::tree::{Tree, Tried};

/// The nodes that a position has taken when the tree is first asked about it.
const FIRST: u64 = 2048;
/// It is asked again each time that they have grown so many times.
const GROWTH: u64 = 4;
/// The tree's nodes, over the square root of the position's.
const EFFORT: f32 = 2.0;
/// The most that it gets, which bounds its memory.
const MOST_NODES: u64 = 2048;
/// The bytes for its connections.
const MEMORY: usize = 8 << 20;
/// If the mover's chance is less than this after a glance of so many nodes, the tree is spared the
/// rest: all the moves will need refuting anyway.
const HOPELESS: f32 = 0.25;
const GLANCE: u64 = 12;
/// The power of a move's visits by which its price is divided.
const TRUST: f32 = 0.4;
/// How finely the logarithm of that factor is kept.
const STEPS: f32 = 16.0;

/// What the tree has said of a position's moves.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Advice {
    /// How often it has been asked.
    asked: u8,
    /// For each of the ranked moves, how much harder it is taken to be.
    penalties: [u8; RANKED],
}

impl Advice {
    pub const NONE: Advice = Advice { asked: 0, penalties: [0; RANKED] };

    /// The nodes to go until the tree is next asked, given those that the position and the question
    /// have taken. A short question never asks, or a series of them might do nothing else.
    pub fn wait(&self, work: u64, expanded: u64) -> u64 {
        let due = FIRST.saturating_mul(GROWTH.saturating_pow(self.asked.into()));
        due.saturating_sub(work).max(FIRST.saturating_sub(expanded))
    }

    /// What the price of the move of some rank is multiplied by.
    pub fn factor(&self, rank: usize) -> f64 {
        match self.penalties[rank] {
            0 => 1.0,
            penalty => (f32::from(penalty) / STEPS).exp().into(),
        }
    }
}

/// A position with its moves in the tree's order. It has taken so many nodes.
pub(super) fn advised<W: Word>(
    context: &Context<W>,
    key: &Key<W>,
    mut open: Open<W>,
    work: u64,
    meter: &Meter,
) -> Result<Open<W>, Stop> {
    let tried = ask(context, key, work, meter)?;
    open.advice.penalties.fill(0);
    while open.advice.wait(work, FIRST) == 0 {
        open.advice.asked += 1;
    }
    let weight =
        |it: &Tried| if it.chance == Some(0.0) { 0.0 } else { it.visits as f32 + it.prior };
    let Some(most) = tried.iter().map(weight).reduce(f32::max).filter(|&most| most > 0.0) else {
        return Ok(open);
    };
    let penalty = |mv: &Ranked| {
        let same = tried.iter().find(|it| context.grid.index(it.cell) == mv.cell());
        (STEPS * TRUST * ((most + 1.0) / (same.map_or(0.0, weight) + 1.0)).ln()) as u8
    };

    // The model may have left the tree's choice out of its ranks.
    let (region, live) = (open.threats.region(), open.threats.live());
    let mut moves: Vec<_> =
        open.moves().iter().copied().filter(|mv| region.has(mv.cell())).collect();
    let choice = context.grid.index(tried[0].cell);
    if live.has(choice) && moves.iter().all(|mv| mv.cell() != choice) {
        moves.insert(0, Ranked::new(choice, 0.0));
    }
    if !moves.is_empty() {
        moves.sort_by_key(penalty);
        moves.truncate(RANKED);
        open.len = moves.len() as u8;
        for (rank, mv) in moves.iter().enumerate() {
            (open.moves[rank], open.advice.penalties[rank]) = (*mv, penalty(mv));
        }
    }
    Ok(open)
}

/// The tree's moves, best first. There are none if the mover looks lost.
fn ask<W: Word>(
    context: &Context<W>,
    key: &Key<W>,
    work: u64,
    meter: &Meter,
) -> Result<Vec<Tried>, Stop> {
    let position = key.board.position(&context.grid, key.mover);
    let nodes = ((EFFORT * (work as f32).sqrt()) as u64).min(MOST_NODES);
    let (tree, stop) = (Mutex::new(Tree::default()), OnceLock::new());
    let has_hope = || lock(&tree).find(&position).is_some_and(|node| node.chance() >= HOPELESS);
    Scouts::default().run(context, 1, MEMORY, &|scout| {
        let mut grow = |nodes| Tree::grow(&tree, scout, &position, nodes, meter);
        let grown = grow(GLANCE).and_then(|()| if has_hope() { grow(nodes) } else { Ok(()) });
        if let Err(reason) = grown {
            let _ = stop.set(reason);
        }
    });
    let moves = if has_hope() { lock(&tree).moves(&position) } else { Vec::new() };
    stop.into_inner().map_or(Ok(moves), Err)
}
