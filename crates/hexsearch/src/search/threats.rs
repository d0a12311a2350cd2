//! The opponent's threats, and the loss that they add up to.
//!
//! The opponent's win after a move does not use that move's cell, so its carrier is a threat in the
//! position before the move. It refutes every other move outside it too. `hexvc` gives the argument
//! for the mustplay region and its vulnerable cells.

use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::engine::inferior::Killers;
use hexvc::engine::{Kernel, Mustplay};

use super::Search;
use super::node::{Node, Solved};
use super::trace::{Cause, List};
use crate::Technique;
use crate::table::Key;

/// The threats that have ruled out moves of one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threats<W> {
    mustplay: Mustplay<W>,
    pub list: List,
}

impl<W: Word> Threats<W> {
    pub fn none(moves: W) -> Self {
        Threats { mustplay: Mustplay::new(moves), list: List::default() }
    }

    /// The moves that are left.
    pub fn region(&self) -> W {
        self.mustplay.region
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

impl<W: Word, K: Kernel> Search<W, K> {
    /// Narrows the mustplay region by the candidates in `self.threats`, which may lose the position.
    pub(super) fn meet_threats(
        &mut self,
        key: &Key<W>,
        threats: &mut Threats<W>,
    ) -> Option<Node<W>> {
        if self.threats.carriers.is_empty() {
            return None;
        }
        let (Candidates { carriers, causes }, trace) = (&self.threats, &mut self.trace);
        self.kernel.run(
            #[inline(always)]
            || {
                threats.mustplay.narrow_all(carriers, |at| {
                    let threat = trace.win(&key.board, !key.mover, carriers[at], causes[at]);
                    threats.list = trace.append(threats.list, threat.why);
                });
            },
        );
        self.lost(key, threats)
    }

    /// Rules out the cell that was played, and all others that the opponent's carrier does not hold.
    pub(super) fn refute(
        &mut self,
        key: &Key<W>,
        threats: &mut Threats<W>,
        played: Option<usize>,
        win: &Solved<W>,
    ) {
        let (grid, board) = (self.patterns.grid(), &key.board);
        let others = board.empty(grid).minus(played.map_or(W::EMPTY, W::bit));
        let threat = if self.uses(Technique::Carriers) { win.carrier } else { others };
        if threats.mustplay.narrow(threat) {
            threats.list = self.trace.append(threats.list, win.why);
        }
        // If the position looks the same upside down, so does a threat.
        if self.is_symmetric(board) && threats.mustplay.narrow(grid.rotated(threat)) {
            let turned = self.trace.win(
                board,
                win.winner,
                grid.rotated(win.carrier),
                Cause::Turned(win.why),
            );
            threats.list = self.trace.append(threats.list, turned.why);
        }
    }

    /// Whether the board looks the same upside down, and that may be used.
    pub(super) fn is_symmetric(&self, board: &Board<W>) -> bool {
        self.uses(Technique::Symmetry)
            && Color::ALL.iter().all(|&color| self.grid().rotated(board[color]) == board[color])
    }

    /// The mover's loss, if nothing is left in the mustplay region but vulnerable cells.
    pub(super) fn lost(&mut self, key: &Key<W>, threats: &Threats<W>) -> Option<Node<W>> {
        let carrier = threats.mustplay.refuted(self.grid(), &self.killers(key))?;
        Some(Node::Solved(self.trace.win(
            &key.board,
            !key.mover,
            carrier,
            Cause::Threats(threats.list),
        )))
    }

    /// What makes the mover's moves vulnerable.
    pub(super) fn killers(&self, key: &Key<W>) -> Killers<W> {
        if self.uses(Technique::VulnerableCells) {
            self.patterns.killers(&key.board, !key.mover)
        } else {
            Killers::default()
        }
    }
}
