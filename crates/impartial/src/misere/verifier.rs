//! Verifying a quotient on all sums at once, after Plambeck and Siegel.
//!
//! A map from heaps to a monoid gives the right outcome for every sum if the identity is not losing,
//! no move joins two losing sums, and each other sum that has a move has one to a losing sum.
//!
//! Describe a sum X by its element x and its *escapes*: the elements z for which some option of X,
//! times z, is losing. The description of X + Y follows from those of X and Y, so there are finitely
//! many, and they can be listed by adding one heap at a time. The second condition needs only single
//! heaps. The third asks that the identity be an escape whenever x is not losing, and since fewer
//! escapes in a part give fewer in the whole, only the least sets of escapes need be kept for each x.

use bitvec::boxed::BitBox;
use gamecore::{Steps, Stop};

use super::monoid::{Element, Monoid};
use crate::budget::ALLOCATION_BYTES;

const WORD: usize = usize::BITS as usize;

/// A set of elements.
#[derive(Clone, Debug)]
pub(super) struct Escapes(BitBox);

impl Escapes {
    /// Those of a heap whose options have these elements.
    pub fn of(monoid: &Monoid, options: &[Element]) -> Escapes {
        let losing = monoid.losing().as_bitslice();
        Escapes::with(monoid, |z| options.iter().any(|&x| losing[usize::from(monoid.row(x)[z])]))
    }

    fn with(monoid: &Monoid, member: impl Fn(usize) -> bool) -> Escapes {
        // Filling a word at a time is quicker than setting each bit in its place.
        let word = |first: usize| {
            let elements = first..monoid.order().min(first + WORD);
            elements.rev().fold(0, |word, z| word << 1 | usize::from(member(z)))
        };
        Escapes(BitBox::from_boxed_slice((0..monoid.order()).step_by(WORD).map(word).collect()))
    }

    fn has(&self, z: Element) -> bool {
        self.0[usize::from(z)]
    }

    fn within(&self, other: &Escapes) -> bool {
        let mut words = self.0.as_raw_slice().iter().zip(other.0.as_raw_slice());
        words.all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// What one takes in a list, if the monoid has this order.
    fn bytes(order: usize) -> usize {
        2 * size_of::<Escapes>() + ALLOCATION_BYTES + order.div_ceil(64) * 8
    }
}

/// For each element, the least sets of escapes among the sums so far that have a move.
#[derive(Clone, Debug)]
pub(super) struct Verifier(Vec<Vec<Escapes>>);

impl Verifier {
    pub fn new(monoid: &Monoid) -> Verifier {
        Verifier(vec![Vec::new(); monoid.order()])
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Vec::len).sum::<usize>() * Escapes::bytes(self.0.len())
    }

    /// Whether all sums stay right with one more heap, which has a move. If so, it is added.
    pub fn admit(
        &mut self,
        monoid: &Monoid,
        element: Element,
        escapes: &Escapes,
        steps: &mut Steps,
    ) -> Result<bool, Stop> {
        steps.take(monoid.order())?;
        let joins_losers = |z| monoid.loses(monoid.times(element, z)) && escapes.has(z);
        if monoid.loses(0) || monoid.elements().any(joins_losers) {
            return Ok(false);
        }
        if self.0[usize::from(element)].iter().any(|known| known.within(escapes)) {
            return Ok(true);
        }
        let plus_heap = |x: Element, theirs: &Escapes| {
            let (ours, row) = (monoid.row(element), monoid.row(x));
            (
                monoid.times(x, element),
                Escapes::with(monoid, |z| theirs.has(ours[z]) || escapes.has(row[z])),
            )
        };
        let mut claim = steps.meter().claim(self.bytes())?;
        let mut grown = self.0.clone();
        let known =
            monoid.elements().flat_map(|x| self.0[usize::from(x)].iter().map(move |e| (x, e)));
        for (mut x, mut set) in
            [(element, escapes.clone())].into_iter().chain(known.map(|(x, e)| plus_heap(x, e)))
        {
            // Copies of the heap are added until the sum is no worse than one already met.
            loop {
                let least = &mut grown[usize::from(x)];
                steps.take(monoid.order() + least.len())?;
                if least.iter().any(|other| other.within(&set)) {
                    break;
                }
                if !monoid.loses(x) && !set.has(0) {
                    return Ok(false);
                }
                least.retain(|other| !set.within(other));
                claim.grow(Escapes::bytes(monoid.order()))?;
                let (product, next) = plus_heap(x, &set);
                least.push(std::mem::replace(&mut set, next));
                x = product;
            }
        }
        self.0 = grown;
        Ok(true)
    }
}
