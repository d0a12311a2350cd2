//! The AND rule: connections x–z and z–y give x–y.
//!
//! If the carriers are disjoint and hold neither far end, the owner answers each opposing move in
//! the carrier that it falls in, and so completes both. When z is a stone that joins x to y. When z
//! is empty, the owner must take it first: a semi-connection whose key is z.
//!
//! The carriers may overlap in cells that a stone on x, y or z captures. Such cells are as good as
//! the owner's stones, which leaves the rest of the carriers disjoint; the whole captured set joins
//! the new carrier, since the capture needs it.
//!
//! If x–z is only a semi-connection and z is a stone, playing its key gives the first case. The
//! pure calculus reaches that by way of a connection between two empty cells, so this form is used
//! only when their reach is limited.

use std::ops::Range;

use gamecore::{Meter, Stop};
use hexboard::bits::Word;

use super::Builder;
use crate::engine::network::intersection;
use crate::engine::{Kernel, Kind, Node, Step};

/// Connections from `x` to `z`, as places in the arena, with the cells that all of them use.
#[derive(Clone)]
struct Half<W> {
    x: Node,
    z: Node,
    kind: Kind,
    places: Range<usize>,
    common: W,
}

impl<W: Word, K: Kernel> Builder<W, K> {
    /// Combines a pair's fresh full connections with all that have been here before.
    #[inline(always)]
    pub(super) fn and_rule(&mut self, pair: usize, meter: &Meter) -> Result<(), Stop> {
        let [a, b] = self.net.pairs[pair].ends();
        let fulls = &mut self.net.pairs[pair].lists[Kind::Full as usize];
        let places = fulls.fresh();
        fulls.done = fulls.len;
        let common = intersection(&self.net.carriers[places.clone()]);
        for (x, z) in [(a, b), (b, a)] {
            let half = Half { x, z, kind: Kind::Full, places: places.clone(), common };
            let (far, mut edges) = self.far_ends(x, z);
            let mut far = far.minus(common).ones();
            while let Some(y) = far.next().or_else(|| edges.next()) {
                if y != x {
                    self.combine(&half, y, self.net.pairs[self.pair(z, y)].fulls().old(), meter)?;
                }
            }
            if self.is_cell(x) && self.chains_semis_through(z) {
                for y in self.net.groups.ones().chain(self.area..self.area + 2) {
                    let semis = self.net.pairs[self.pair(y, z)].semis();
                    if semis.done > 0 {
                        let half = Half {
                            x: y,
                            z,
                            kind: Kind::Semi,
                            places: semis.old(),
                            common: semis.common,
                        };
                        self.combine_semis(&half, x, places.clone(), meter)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The cells and groups, and the edges, that the rules let x reach by way of z.
    #[inline(always)]
    fn far_ends(&self, x: Node, z: Node) -> (W, Range<Node>) {
        let (linked, groups, edges) =
            (self.nodes[z].linked, self.net.groups, self.area..self.area + 2);
        let in_reach = if self.is_cell(x) { self.vicinities[x].in_reach } else { W::EMPTY };
        match (z >= self.area, self.rules.across_edges, self.rules.reach) {
            (true, false, _) => (W::EMPTY, 0..0),
            (true, true, Some(_)) => (linked & in_reach.minus(groups), 0..0),
            _ if self.is_cell(x) => (linked & (in_reach | groups), edges),
            _ => (linked, edges),
        }
    }

    /// Extends the fresh semi-connections between two groups to the empty cells beyond them.
    #[inline(always)]
    pub(super) fn and_rule_for_semis(&mut self, pair: usize, meter: &Meter) -> Result<(), Stop> {
        let [a, b] = self.net.pairs[pair].ends();
        if self.is_cell(a) || self.is_cell(b) {
            return Ok(());
        }
        let places = self.net.pairs[pair].semis().fresh();
        let common = intersection(&self.net.carriers[places.clone()]);
        for (x, z) in [(a, b), (b, a)] {
            if self.chains_semis_through(z) {
                let half = Half { x, z, kind: Kind::Semi, places: places.clone(), common };
                for y in self.nodes[z].linked.minus(common | self.net.groups).ones() {
                    self.combine_semis(
                        &half,
                        y,
                        self.net.pairs[self.pair(z, y)].fulls().old(),
                        meter,
                    )?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn chains_semis_through(&self, z: Node) -> bool {
        self.rules.reach.is_some() && z < self.area && !self.is_cell(z)
    }

    /// One copy of [`combine`](Self::combine) for the rarer callers.
    #[inline(always)]
    fn combine_semis(
        &mut self,
        half: &Half<W>,
        y: Node,
        fulls: Range<usize>,
        meter: &Meter,
    ) -> Result<(), Stop> {
        self.kernel.run(
            #[inline(always)]
            || self.combine(half, y, fulls, meter),
        )
    }

    /// Combines each connection of `half` with each of the full connections from its `z` to `y`.
    #[inline(always)]
    fn combine(
        &mut self,
        half: &Half<W>,
        y: Node,
        fulls: Range<usize>,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (x, z) = (half.x, half.z);
        let (at_x, at_y, at_z) = (self.nodes[x], self.nodes[y], self.nodes[z]);
        let captured = at_x.captures | at_y.captures | at_z.captures;
        let gives_full = half.kind == Kind::Full && at_z.cell.is_empty();
        let between_cells = !at_x.cell.is_empty() & !at_y.cell.is_empty();
        let span = if between_cells { self.spans[usize::from(!gives_full)] } else { u32::MAX };

        // What holds for the cells common to a list holds for all of it.
        let common = self.net.pairs[self.pair(z, y)].fulls().common;
        let floor = half.common | common | at_z.cell;
        let known = self.net.pairs[self.pair(x, y)].fulls();
        let covered = (known.len == 1) & known.common.within(floor);
        let clash = common.meets(half.common.minus(captured) | at_x.cell);
        if fulls.is_empty() | clash | covered | (floor.count() > span) {
            return Ok(());
        }

        for i in half.places.clone() {
            let first = self.net.carriers[i];
            if first.meets(at_y.cell) {
                continue;
            }
            self.spend(fulls.len(), meter)?;
            let taken = first.minus(captured) | at_x.cell;
            for j in fulls.clone() {
                let second = self.net.carriers[j];
                if second.meets(taken) {
                    continue;
                }
                let mut overlap = first & second;
                let mut relied_on = W::EMPTY;
                if !overlap.is_empty() {
                    for set in [at_z.captures, at_x.captures, at_y.captures] {
                        if overlap.meets(set) {
                            relied_on |= set.minus(at_x.cell | at_y.cell);
                            overlap = overlap.minus(set);
                        }
                    }
                }
                let carrier = first | second | at_z.cell | relied_on;
                if carrier.count() > span {
                    continue;
                }
                let added = if gives_full {
                    self.add_full(x, y, carrier)
                } else {
                    self.add_semi(x, y, carrier)
                };
                if added.is_some() && !gives_full && x.min(y) >= self.area {
                    self.net.keys.push((carrier, z));
                }
                if let (Some(at), Some(log)) = (added, &self.log) {
                    let premises = [self.net.lemmas[i], self.net.lemmas[j]];
                    let key = log.lemma(premises[0]).key.or(self.is_cell(z).then_some(z));
                    self.record(at, [x, y], relied_on, key, Step::And { middle: z, premises });
                }
            }
        }
        Ok(())
    }
}
