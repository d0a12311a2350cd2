//! A finite commutative monoid with a set of losing elements.

use bitvec::vec::BitVec;
use gamecore::{Steps, Stop};

use crate::budget::STEPS_PER_NODE;

/// An element. The identity is 0.
pub(crate) type Element = u16;

#[derive(Clone, Debug)]
pub(super) struct Monoid {
    order: usize,
    table: Vec<Element>,
    losing: BitVec,
}

impl Monoid {
    /// The quotient of a game with no moves.
    pub fn trivial() -> Monoid {
        Monoid { order: 1, table: vec![0], losing: BitVec::repeat(false, 1) }
    }

    /// `actions[x][g]` is x times generator g. Each element must first appear in an earlier row.
    pub fn from_actions(
        actions: &[Vec<Element>],
        losing: BitVec,
        steps: &Steps,
    ) -> Result<Monoid, Stop> {
        let mut polls = steps.meter().polling(STEPS_PER_NODE);
        let order = actions.len();
        let mut table: Vec<Element> = (0..order).map(|x| x as Element).collect();
        table.try_reserve_exact(order * order - order).map_err(|_| Stop::Memory)?;
        for (x, row) in actions.iter().enumerate() {
            for (generator, &product) in row.iter().enumerate() {
                if usize::from(product) * order == table.len() {
                    polls.take(order)?;
                    for y in 0..order {
                        table.push(actions[usize::from(table[x * order + y])][generator]);
                    }
                }
            }
        }
        Ok(Monoid { order, table, losing })
    }

    pub fn order(&self) -> usize {
        self.order
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        (0..self.order()).map(|x| x as Element)
    }

    /// The products of `x` with each element.
    pub fn row(&self, x: Element) -> &[Element] {
        &self.table[usize::from(x) * self.order()..][..self.order()]
    }

    pub fn times(&self, x: Element, y: Element) -> Element {
        self.row(x)[usize::from(y)]
    }

    /// The losing elements.
    pub fn losing(&self) -> &BitVec {
        &self.losing
    }

    pub fn loses(&self, x: Element) -> bool {
        self.losing[usize::from(x)]
    }
}
