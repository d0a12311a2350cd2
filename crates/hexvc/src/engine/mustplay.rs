//! The mustplay region: the cells that all of the opponent's threats have in common.
//!
//! A threat is a carrier inside which the opponent wins by moving first. A move outside it leaves
//! it whole, and loses. If no cell is in every threat, the threats' union is a winning carrier even
//! with the mover to play: this is the OR rule between the two edges.

use hexboard::bits::{Grid, Word};

use super::inferior::Killers;

/// What some threats prove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mustplay<W> {
    /// The empty cells in every threat.
    pub region: W,
    /// The cells in any threat that was needed to get there.
    pub carrier: W,
}

impl<W: Word> Mustplay<W> {
    /// With no threats, any empty cell will do.
    #[inline(always)]
    pub fn new(empty: W) -> Self {
        Mustplay { region: empty, carrier: W::EMPTY }
    }

    /// Takes a threat into account, unless it rules out nothing new. Says whether it did.
    #[inline(always)]
    pub fn narrow(&mut self, threat: W) -> bool {
        let useful = !self.region.within(threat);
        if useful {
            self.region &= threat;
            self.carrier |= threat;
        }
        useful
    }

    /// The opponent's winning carrier, if the opponent can kill each move that is left.
    #[inline(always)]
    pub fn refuted(&self, grid: &Grid<W>, killers: &Killers<W>) -> Option<W> {
        let lost = self.region.within(killers.victims());
        lost.then(|| killers.answer(grid, self.region, self.carrier | self.region))
    }

    /// Takes all the threats into account, in an order that keeps the carrier small. Calls `used`
    /// with the place of each that was needed.
    #[inline(always)]
    pub(super) fn narrow_all(&mut self, threats: &[W], used: &mut dyn FnMut(usize)) {
        loop {
            let (mut best, mut least) = (None, u32::MAX);
            for (at, &threat) in threats.iter().enumerate() {
                let cost = threat.minus(self.carrier).count() * 2 + (threat & self.region).count();
                if cost < least && !self.region.within(threat) {
                    (best, least) = (Some(at), cost);
                }
            }
            let Some(at) = best else { return };
            self.narrow(threats[at]);
            used(at);
        }
    }
}
