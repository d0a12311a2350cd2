//! The connections of recently expanded positions, from which those of the next are updated.
//!
//! The search walks through known nodes without building anything, so a new node's parent may not
//! be here. It is then built first, since its other children are likely to follow.

use gamecore::{Meter, Stop};
use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::Rules;
use hexvc::engine::{Closure, Kind, Network, Until};

use crate::Technique;
use crate::search::context::Context;
use crate::search::step::Step;

#[derive(Debug)]
struct Slot<W> {
    net: Network<W>,
    /// When it last lay on the way to a new node.
    used: u64,
}

#[derive(Debug)]
pub(super) struct Networks<W> {
    closure: Box<dyn Closure<W>>,
    incremental: bool,
    /// For each colour; the last built is at the end.
    slots: [Vec<Slot<W>>; 2],
    /// The most networks that are kept for each colour.
    most: usize,
    /// The most bytes that one colour may hold when it starts another network.
    share: usize,
    clock: u64,
}

impl<W: Word> Networks<W> {
    /// Networks with no room yet.
    pub fn new(context: &Context<W>, rules: Rules, most: usize) -> Self {
        Networks {
            closure: context.engine.closure(rules, false),
            incremental: context.uses(Technique::Incremental),
            slots: [Vec::new(), Vec::new()],
            most,
            share: 0,
            clock: 0,
        }
    }

    pub fn limit_memory(&mut self, bytes: usize) {
        // Each colour has its share, and one network of that size on top.
        let share = bytes / 4;
        if share < self.share && self.bytes() > bytes {
            self.slots = Default::default();
        }
        self.share = share;
        self.closure.limit_memory(share);
    }

    pub fn bytes(&self) -> usize {
        self.slots.iter().map(|slots| bytes(slots)).sum()
    }

    /// The network that [`build`](Self::build) last made for a player.
    pub fn latest(&self, color: Color) -> &Network<W> {
        &self.slots[color as usize].last().expect("a network is read only after it is built").net
    }

    /// A player's network for the latest position here that leads to a board, if such are reused.
    pub fn nearest(&self, color: Color, board: &Board<W>) -> Option<&Network<W>> {
        nearest(&self.slots[color as usize], board).filter(|_| self.incremental)
    }

    /// The smallest connection in a player's latest network that wins, and the move of a player who
    /// moves first.
    pub fn win(&self, color: Color, moves_first: bool) -> Option<(W, Option<usize>)> {
        let net = self.latest(color);
        let semis = if moves_first { net.between_edges(Kind::Semi) } else { &[] };
        let wins = net.between_edges(Kind::Full).iter().chain(semis);
        let &carrier = wins.min_by_key(|carrier| carrier.count())?;
        // With a full connection any move will do, but one inside it is the natural choice.
        Some((carrier, net.key(carrier).or(carrier.ones().next()).filter(|_| moves_first)))
    }

    /// Finds a player's connections in the position that a step leads to.
    pub fn build(
        &mut self,
        step: &Step<W>,
        color: Color,
        until: Until,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let has_parent =
            self.slots[color as usize].iter().any(|slot| *slot.net.board() == step.from);
        if self.incremental && !step.at_root && !has_parent {
            self.build_one(step.from, color, Until::FixedPoint, meter)?;
        }
        self.build_one(step.to.board, color, until, meter)
    }

    /// Finds them on a board, from those of the nearest earlier one that is here.
    pub fn build_one(
        &mut self,
        board: Board<W>,
        color: Color,
        until: Until,
        meter: &Meter,
    ) -> Result<(), Stop> {
        self.clock += 1;
        let slots = &mut self.slots[color as usize];
        for slot in slots.iter_mut().filter(|slot| slot.net.leads_to(&board)) {
            slot.used = self.clock;
        }
        let mut net = Network::default();
        while slots.len() >= self.most || bytes(slots) > self.share {
            let stalest = (0..slots.len()).min_by_key(|&at| slots[at].used).unwrap_or_default();
            net = slots.swap_remove(stalest).net;
        }
        let nearest = nearest(slots, &board).filter(|_| self.incremental);
        match self.closure.build(&mut net, board, color, nearest, until, meter) {
            // A network cut short by its share proves less, but nothing false.
            Ok(()) | Err(Stop::Memory) => slots.push(Slot { net, used: self.clock }),
            // One cut short by the budget would weaken the next question's.
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}

fn nearest<'a, W: Word>(slots: &'a [Slot<W>], board: &Board<W>) -> Option<&'a Network<W>> {
    let earlier = slots.iter().filter(|slot| slot.net.leads_to(board));
    earlier.max_by_key(|slot| slot.net.board().occupied().count()).map(|slot| &slot.net)
}

fn bytes<W: Word>(slots: &[Slot<W>]) -> usize {
    slots.iter().map(|slot| slot.net.bytes()).sum()
}
