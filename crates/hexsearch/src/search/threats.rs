//! The opponent's threats, and the loss that they add up to.
//!
//! The opponent's win after a move does not use that move's cell, so its carrier is a threat in the
//! position before the move. It refutes every other move outside it too. `hexvc` gives the argument
//! for the mustplay region and its vulnerable cells.

use hexboard::bits::Word;
use hexvc::engine::Mustplay;

use super::context::Context;
use super::node::Solved;
use super::store::{Cause, Key, List};
use crate::Technique;

/// The threats that have ruled out moves of one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threats<W> {
    mustplay: Mustplay<W>,
    list: List,
}

impl<W: Word> Threats<W> {
    pub fn none(moves: W) -> Self {
        Threats { mustplay: Mustplay::new(moves), list: List::default() }
    }

    /// The moves that are left.
    pub fn region(&self) -> W {
        self.mustplay.region
    }

    /// Narrows the mustplay region by more threats. Returns the mover's loss, if they show it.
    pub fn meet(
        &mut self,
        context: &Context<W>,
        key: &Key<W>,
        Candidates { carriers, causes }: &Candidates<W>,
    ) -> Option<Solved<W>> {
        if carriers.is_empty() {
            return None;
        }
        let trace = &context.store.trace;
        context.engine.narrow(&mut self.mustplay, carriers, &mut |at| {
            let threat = trace.win(&key.board, !key.mover, carriers[at], causes[at]);
            self.list = trace.append(self.list, threat.why);
        });
        self.loss(context, key)
    }

    /// Rules out the cell that was played, and all others that the opponent's carrier does not hold.
    pub fn refute(&mut self, context: &Context<W>, key: &Key<W>, played: usize, win: &Solved<W>) {
        let grid = &context.grid;
        let trace = &context.store.trace;
        let others = key.board.empty(grid).minus(W::bit(played));
        let threat = if context.uses(Technique::Carriers) { win.carrier } else { others };
        if self.mustplay.narrow(threat) {
            self.list = trace.append(self.list, win.why);
        }
        // If the position looks the same upside down, so does a threat.
        if context.is_symmetric(&key.board) && self.mustplay.narrow(grid.rotated(threat)) {
            let carrier = grid.rotated(win.carrier);
            let turned = trace.win(&key.board, win.winner, carrier, Cause::Turned(win.why));
            self.list = trace.append(self.list, turned.why);
        }
    }

    /// The mover's loss, if nothing is left in the mustplay region but vulnerable cells.
    pub fn loss(&self, context: &Context<W>, key: &Key<W>) -> Option<Solved<W>> {
        let carrier = self.mustplay.refuted(&context.grid, &context.killers(key))?;
        Some(context.store.trace.win(&key.board, !key.mover, carrier, Cause::Threats(self.list)))
    }
}

/// Wins to choose from.
#[derive(Debug, Default)]
pub(super) struct Candidates<W> {
    carriers: Vec<W>,
    causes: Vec<Cause<W>>,
}

impl<W: Word> Candidates<W> {
    pub fn clear(&mut self) {
        self.carriers.clear();
        self.causes.clear();
    }

    pub fn push(&mut self, carrier: W, cause: Cause<W>) {
        self.carriers.push(carrier);
        self.causes.push(cause);
    }

    pub fn smallest(&self) -> Option<(W, Cause<W>)> {
        let all = self.carriers.iter().copied().zip(self.causes.iter().copied());
        all.min_by_key(|(carrier, _)| carrier.count())
    }
}
