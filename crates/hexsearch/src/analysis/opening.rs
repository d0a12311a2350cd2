//! The first move under the swap rule. The opponent takes the better side, so the best is the fairest.

use gamecore::sorting::SortShort;
use gamecore::{Game, Meter, Stop};
use hexboard::{Cell, Color, Position, Symmetry};

use super::assess::{CANDIDATES, calibrated};
use super::{Assessment, Prospect};
use crate::Searcher;
use crate::model::Weights;

/// A first move, Black's chance after it if nobody swaps, and the nodes that this rests on.
struct Offer {
    cell: Cell,
    chance: f64,
    visits: u32,
}

impl Offer {
    fn after_swap(&self) -> f64 {
        self.chance.min(1.0 - self.chance)
    }
}

impl Searcher {
    /// Looks at each first move, and then again and again at the fairer half, with twice the nodes.
    pub(super) fn open_fairly(&mut self, empty: &Position, meter: &Meter) -> Assessment {
        let size = empty.size();
        let is_own_twin = |&cell: &Cell| Symmetry::Rotation.cell(cell, size) >= Some(cell);
        let mut cells: Vec<Cell> = size.cells().iter().filter(is_own_twin).collect();
        // Fair moves lie near the edges, so those come first in case the budget runs out.
        let depth = |at: usize, len: usize| at.min(len - 1 - at);
        cells.sort_short_by_key(|it| {
            let row = depth(it.row(), size.rows());
            (depth(it.col(), size.cols()).min(row.abs_diff(1)), row == 0)
        });
        let mut offers: Vec<_> =
            cells.into_iter().map(|cell| Offer { cell, chance: 0.0, visits: 0 }).collect();
        let (mut kept, mut nodes) = (offers.len(), 1_u64);
        let stop = loop {
            let before = meter.progress().nodes();
            let grown = offers[..kept]
                .iter_mut()
                .try_for_each(|it| self.weigh_offer(empty, it, nodes, meter));
            offers[..kept].sort_short_by(|a, b| b.after_swap().total_cmp(&a.after_swap()));
            // On a tiny board the tree soon decides them all.
            if grown.is_err() || nodes > 1 && meter.progress().nodes() == before {
                break grown.err();
            }
            (kept, nodes) = ((kept / 2).max(CANDIDATES.min(kept)), nodes.saturating_mul(2));
            if let Some(observer) = self.analyst.clone() {
                observer(&self.assess_offers(empty, &offers, None, meter));
            }
        };
        self.assess_offers(empty, &offers, stop, meter)
    }

    fn weigh_offer(
        &mut self,
        empty: &Position,
        offer: &mut Offer,
        nodes: u64,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (position, threads) = (empty.after(&offer.cell), self.threads().min(nodes as usize));
        let grown = self.grow(&position, None, (nodes, threads), Weights::player(), meter);
        if let Some(node) = self.tree.find(&position) {
            (offer.chance, offer.visits) = (calibrated(Color::White, node.chance()), node.visits);
        }
        grown
    }

    fn assess_offers(
        &self,
        empty: &Position,
        offers: &[Offer],
        stop: Option<Stop>,
        meter: &Meter,
    ) -> Assessment {
        let seen = || offers.iter().filter(|offer| offer.visits > 0);
        let prospect = |offer: &Offer| Prospect {
            winner: None,
            chance: offer.after_swap(),
            visits: offer.visits,
            line: vec![offer.cell],
        };
        let total = 2.0 * seen().map(Offer::after_swap).sum::<f64>();
        let twins = |it: &Offer| {
            let twin =
                Symmetry::Rotation.cell(it.cell, empty.size()).filter(|&twin| twin != it.cell);
            [Some(it.cell), twin].map(|cell| Some((cell?, it.after_swap() / total)))
        };
        let chance = seen().next().map(Offer::after_swap);
        Assessment {
            position: *empty,
            winner: None,
            chance,
            candidates: seen().take(CANDIDATES).map(prospect).collect(),
            heat: seen().flat_map(twins).flatten().collect(),
            swaps: None,
            is_offer: true,
            stop: stop.filter(|&stop| stop == Stop::Cancelled || chance.is_none()),
            spent: meter.progress(),
        }
    }
}
