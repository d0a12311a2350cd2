//! What the search has found in positions like the one that is being ranked.
//!
//! A long search meets the same fights again and again, in positions that differ too much for a win
//! to carry over. The model is told how they went. Nothing here can change a verdict.

use std::collections::VecDeque;

use hexboard::bits::{Grid, Word};
use hexboard::{Color, Size};
use hexvc::engine::Network;

use crate::model::{Features, Hint};
use crate::search::context::Context;
use crate::search::step::Step;
use crate::search::store::{Joint, Needs, Precedent, Query};

/// How many of each player's wins the model is told of.
const NEAREST: usize = 6;
/// The distance from which a win says nothing about a position.
const TOO_FAR: u32 = 9;
/// The leaves of the library that are searched for them, so that a large one costs little more.
const LEAVES: usize = 48;
/// The weight of the latest winning move in the record of a player's.
const LATEST_WIN: f32 = 0.03;
/// The weight of a move's latest refutation in the record of its cost.
const LATEST_REFUTATION: f32 = 0.2;
/// The weights of the latest winning replies to a move.
const REPLIES: [f32; 4] = [0.8, 0.5, 0.4, 0.3];

/// The wins that come nearest to holding in a position. A half counts if its link is there, or is one
/// move away.
#[derive(Debug, Default)]
pub(super) struct Nearest<W> {
    sides: [W; 2],
    /// Nearest first, each with its distance.
    wins: Vec<(u32, Precedent<W>)>,
    /// The cells and stones with a full connection to each edge, and with a semi-connection.
    linked: [[W; 2]; 2],
    leaves: usize,
    waiting: VecDeque<u32>,
}

impl<W: Word> Nearest<W> {
    fn bound(&self) -> u32 {
        self.wins.get(NEAREST - 1).map_or(TOO_FAR, |&(distance, _)| distance)
    }

    /// Tells the model of each player's nearest wins that hold with the other to move.
    pub fn describe(
        &mut self,
        context: &Context<W>,
        nets: [&Network<W>; 2],
        features: &mut Features<W>,
    ) {
        for (side, net) in nets.into_iter().enumerate() {
            let (board, color) = (net.board(), net.color());
            self.linked = linked(&context.grid, net);
            (self.sides, self.leaves) = ([board[color], board[!color]], 0);
            self.wins.clear();
            let mut waiting = std::mem::take(&mut self.waiting);
            context.store.library.search(&*context.engine, (color, false), self, &mut waiting);
            self.waiting = waiting;

            let Some(&(least, _)) = self.wins.first() else { continue };
            let weight = |distance: u32| 4.0 / (1 << distance) as f32;
            let total: f32 = self.wins.iter().map(|&(distance, _)| weight(distance)).sum();
            let mut cost = 0.0;
            for &(distance, Precedent { needs, work, .. }) in &self.wins {
                let (share, missing) =
                    (weight(distance) / total, needs.stones.minus(self.sides[0]));
                features.hint(Hint::Missing(side), missing, 2.0 * share);
                features.hint(Hint::SorelyMissing(side), missing, weight(distance) / 2.0);
                features.hint(Hint::Carrier(side), needs.area, share);
                let spoilt = context.grid.grow(needs.area & self.sides[1]) & needs.area;
                features.hint(Hint::Spoilt(side), spoilt, 1.5 * share);
                cost += share * (work.max(1).ilog2() + 1) as f32;
            }
            features.hint_all(Hint::Closeness(side), (TOO_FAR - least) as f32 / 4.0);
            features.hint_all(Hint::Cost(side), cost / 4.0);
        }
    }
}

/// What has a full connection to each of a player's edges, and what has a semi-connection.
fn linked<W: Word>(grid: &Grid<W>, net: &Network<W>) -> [[W; 2]; 2] {
    let stones = net.board()[net.color()];
    let mut linked = net.color().edges().map(|edge| [grid.edge(edge) & stones, W::EMPTY]);
    for (node, edge, link) in net.to_edges(grid.all()) {
        if !link.fulls.is_empty() || !link.semis.is_empty() {
            linked[edge][usize::from(link.fulls.is_empty())] |= W::bit(node);
        }
    }
    linked.map(|sets| sets.map(|nodes| nodes | grid.flood(nodes & stones, stones)))
}

impl<W: Word> Query<W> for Nearest<W> {
    const NEAREST_FIRST: bool = true;

    fn sides(&self) -> [W; 2] {
        self.sides
    }

    fn admits(&self, needs: &Needs<W>) -> bool {
        self.leaves <= LEAVES && needs.distance(self.sides) < self.bound()
    }

    fn enter_leaf(&mut self) -> u32 {
        self.leaves += 1;
        self.bound()
    }

    fn found(&mut self, win: Precedent<W>) {
        let Joint { anchors, edge } = win.joint;
        let [full, semi] = self.linked[usize::from(edge)];
        let has_link = anchors.is_empty() || anchors.meets(full);
        if !has_link && !anchors.meets(semi) {
            return;
        }
        let distance = win.needs.distance(self.sides) + u32::from(!has_link);
        // A win and its half count as one.
        let is_kin = |(_, other): &(u32, Precedent<W>)| {
            let [a, b] = [other.needs.area, win.needs.area];
            other.work == win.work && (a.within(b) || b.within(a))
        };
        if let Some(at) = self.wins.iter().position(is_kin) {
            if self.wins[at].0 <= distance {
                return;
            }
            self.wins.remove(at);
        }
        let place = self.wins.partition_point(|&(other, _)| other <= distance);
        self.wins.insert(place, (distance, win));
        self.wins.truncate(NEAREST);
    }
}

/// How each move has fared lately, for each player.
#[derive(Debug)]
pub(in crate::search) struct History([Vec<Record>; 2]);

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// Its share of the player's latest winning moves.
    wins: f32,
    /// The logarithm of the nodes that its latest refutations took.
    refutation: f32,
    /// The latest moves that refuted it.
    replies: [Option<u16>; REPLIES.len()],
}

impl History {
    pub fn new(size: Size) -> History {
        History(Color::ALL.map(|_| vec![Record::default(); size.area()]))
    }

    /// Notes who wins after a move in the position that a step leads to, and the nodes it took.
    pub fn note<W: Word>(&mut self, step: &Step<W>, cell: usize, winner: Color, work: u32) {
        let mover = step.to.mover;
        let own = &mut self.0[mover as usize];
        if winner != mover {
            let cost = work.saturating_add(1).ilog2() as f32 + 1.0;
            own[cell].refutation += LATEST_REFUTATION * (cost - own[cell].refutation);
            return;
        }
        // The small addend keeps the shares from becoming subnormal, which is slow.
        own.iter_mut().for_each(|record| record.wins = record.wins * (1.0 - LATEST_WIN) + 1e-9);
        own[cell].wins += LATEST_WIN;
        if let Some(last) = step.approach.moves[0] {
            let replies = &mut self.0[!mover as usize][usize::from(last)].replies;
            replies.rotate_right(1);
            replies[0] = Some(cell as u16);
        }
    }

    /// Tells the model of the way to a position, and of how its moves have fared elsewhere.
    pub(super) fn describe<W: Word>(
        &self,
        context: &Context<W>,
        step: &Step<W>,
        features: &mut Features<W>,
    ) {
        let (grid, approach) = (&context.grid, step.approach);
        let [own, opposing] = [step.to.mover, !step.to.mover].map(|color| &self.0[color as usize]);
        for cell in step.to.board.empty(grid).ones() {
            features.hint(Hint::Wins(0), W::bit(cell), 4.0 * own[cell].wins.sqrt());
            features.hint(Hint::Wins(1), W::bit(cell), 4.0 * opposing[cell].wins.sqrt());
            features.hint(Hint::Refutation, W::bit(cell), own[cell].refutation / 2.0);
        }
        for (age, cell) in approach.moves.into_iter().enumerate() {
            let beside = grid.grow(cell.map_or(W::EMPTY, |cell| W::bit(cell.into())));
            features.hint(Hint::NearMove(age), beside, 1.0);
            features.hint(Hint::NearMove(age), grid.grow(beside), 0.5);
        }
        if let Some(last) = approach.moves[0] {
            for (reply, weight) in opposing[usize::from(last)].replies.iter().flatten().zip(REPLIES)
            {
                features.hint(Hint::Reply, W::bit(usize::from(*reply)), weight);
            }
            features.hint_all(Hint::InSearch, 1.0);
            features.hint_all(Hint::Doubt, approach.doubt / 3.0);
            features.hint_all(Hint::Lead, approach.lead.clamp(-6.0, 6.0) / 3.0);
        }
    }
}
