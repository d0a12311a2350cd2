//! The moves of a given value in a game with an arithmetic period, for heaps of any size.
//!
//! Trying sizes in turn could pass 10^17 splits before the first hit. But once the remainders of the
//! parts' sizes are fixed, so is the ordinary sum of their values. That and the nim-sum say how many
//! of the values have each bit, and it remains to deal the bits out so that each value has the right
//! remainder on division by the saltus. Heaps of small value, among them the preperiod, are tried
//! one by one instead.

use std::iter;
use std::sync::Arc;

use hashbrown::HashSet;

use crate::rules::choices::{self, Test, Trials};
use crate::rules::{Parts, tidy};
use crate::{Period, Sequence, Take};

#[derive(Clone, Copy)]
struct Law<'a> {
    sequence: &'a Sequence,
    from: u64,
    period: u64,
    saltus: u64,
    /// A value is small if it is below two to this power.
    small_bits: u32,
}

pub(super) fn moves<'a>(
    sequence: &'a Sequence,
    period: Period,
    takes: &'a [Take],
    heap: u64,
    wanted: u64,
) -> Trials<'a> {
    let (from, saltus, period) = (period.repeat(takes).0, period.saltus, period.period);
    let mut law = Law { sequence, from, period, saltus, small_bits: 0 };
    law.small_bits = (0..from + period).map(|heap| law.value(heap)).fold(1, u64::max).ilog2() + 1;
    let last_small = from + period * ((1 << law.small_bits) / saltus + 1);
    let small: Arc<[u64]> = (1..last_small).filter(|&heap| law.is_small(heap)).collect();
    Box::new(takes.iter().flat_map(move |&take| match heap.checked_sub(take.count) {
        Some(rest) if take.parts > 1 => {
            law.split(Arc::clone(&small), Parts::new(), take.least, take.parts, rest, wanted)
        }
        _ => choices::taking(
            take,
            heap,
            None,
            Test::new(move |left| left.first().map_or(0, |&part| law.value(part)) == wanted),
        ),
    }))
}

impl<'a> Law<'a> {
    fn value(self, heap: u64) -> u64 {
        self.sequence.get(heap).expect("the period gives every value").get()
    }

    fn is_small(self, heap: u64) -> bool {
        self.value(heap) >> self.small_bits == 0
    }

    /// Adds `count` parts to the small ones chosen so far. Small ones come first, in order of size.
    fn split(
        self,
        small: Arc<[u64]>,
        chosen: Parts,
        least: u64,
        count: u8,
        total: u64,
        wanted: u64,
    ) -> Trials<'a> {
        let with = |chosen: &Parts, more: &[u64]| tidy(&[chosen, more].concat());
        if count == 1 {
            let fits = total >= least || !self.is_small(total);
            let wins = fits && self.value(total) == wanted;
            return Box::new(iter::once(wins.then(|| with(&chosen, &[total]))));
        }
        let (before, sizes) = (chosen.clone(), Arc::clone(&small));
        let next = (0..small.len()).map(move |at| sizes[at]);
        let with_small =
            next.filter(move |part| (least..total).contains(part)).flat_map(move |part| {
                let (chosen, wanted) = (with(&before, &[part]), wanted ^ self.value(part));
                self.split(Arc::clone(&small), chosen, part, count - 1, total - part, wanted)
            });
        let all_large = (0..self.period.pow(u32::from(count) - 1)).flat_map(move |remainders| {
            Deal::new(self, remainders, count.into(), total, wanted)
                .into_iter()
                .flatten()
                .chain([None])
        });
        Box::new(
            with_small.chain(all_large.map(move |step| step.map(|parts| with(&chosen, &parts)))),
        )
    }
}

/// The bits left to deal, the remainders of the first two values, and which values are still tied.
type State = (u32, [u64; 2], [bool; 3]);

enum Task {
    /// The values so far, largest first, with this many low bits still to deal.
    Deal(u32, [u64; 3]),
    /// The state has been searched. It is barren if no more than this many splits have been found.
    Close(State, u64),
}

/// The splits into parts of large value whose sizes are whole periods above these bases.
struct Deal<'a> {
    law: Law<'a>,
    bases: Parts,
    /// The bits that an odd number of the values have, and those that two or more have.
    odd: u64,
    shared: u64,
    stack: Vec<Task>,
    barren: HashSet<State>,
    found: u64,
}

impl<'a> Deal<'a> {
    fn new(law: Law<'a>, remainders: u64, count: usize, total: u64, odd: u64) -> Option<Deal<'a>> {
        let free = [remainders % law.period, remainders / law.period];
        let mut bases: Parts = free[..count - 1].iter().map(|r| law.from + r).collect();
        let spare = total.checked_sub(bases.iter().sum::<u64>() + law.from)?;
        bases.push(law.from + spare % law.period);
        let sum =
            bases.iter().map(|&b| law.value(b)).sum::<u64>() + spare / law.period * law.saltus;
        let shared = sum.checked_sub(odd).filter(|excess| excess % 2 == 0)? / 2;
        let stack = vec![Task::Deal(sum.checked_ilog2()? + 1, [0; 3])];
        Some(Deal { law, bases, odd, shared, stack, barren: HashSet::new(), found: 0 })
    }

    /// The heaps that have these values, if there are such. Of equal values, the larger heap is first.
    fn heaps(&self, values: [u64; 3]) -> Option<Parts> {
        let heap = |(&base, value): (&u64, u64)| {
            let rise = value - self.law.value(base);
            rise.is_multiple_of(self.law.saltus)
                .then(|| base + rise / self.law.saltus * self.law.period)
        };
        let heaps: Parts = self.bases.iter().zip(values).map(heap).collect::<Option<_>>()?;
        let ordered = |at: usize| (values[at - 1], heaps[at - 1]) >= (values[at], heaps[at]);
        (1..heaps.len()).all(ordered).then_some(heaps)
    }
}

impl Iterator for Deal<'_> {
    type Item = Option<Parts>;

    fn next(&mut self) -> Option<Option<Parts>> {
        let (bits, values) = match self.stack.pop()? {
            Task::Deal(bits, values) => (bits, values),
            Task::Close(state, found) => {
                self.barren.extend((found == self.found).then_some(state));
                return Some(None);
            }
        };
        let (count, [x, y, z]) = (self.bases.len(), values);
        let smallest_is_zero = values[count - 1] == 0;
        let remainders = [x % self.law.saltus, y % self.law.saltus];
        let state = (bits, remainders, [x == y, y == z, smallest_is_zero]);
        if smallest_is_zero && bits <= self.law.small_bits || self.barren.contains(&state) {
            return Some(None);
        }
        let Some(bit) = bits.checked_sub(1) else {
            let heaps = self.heaps(values);
            self.found += u64::from(heaps.is_some());
            return Some(heaps);
        };
        self.stack.push(Task::Close(state, self.found));
        let holders = (self.odd >> bit & 1) + 2 * (self.shared >> bit & 1);
        for who in (0..1u64 << count).filter(|who| u64::from(who.count_ones()) == holders) {
            let dealt: [u64; 3] = std::array::from_fn(|at| values[at] | (who >> at & 1) << bit);
            if dealt.is_sorted_by(|a, b| a >= b) {
                self.stack.push(Task::Deal(bit, dealt));
            }
        }
        Some(None)
    }
}
