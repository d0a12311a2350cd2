//! Enlarging a quotient: the outcomes of all sums of some trees, as one decision diagram.
//!
//! A set of sums of the first k trees is a list: for j = 0, 1, 2, … copies of the last tree, a set of
//! sums of the others. If the quotient is finite these lists end in a cycle. Each is kept in its
//! shortest form and only once, so equal sets have equal numbers.
//!
//! Let `losing(B)` be the losing sums when a sum in B also has a winning move elsewhere. Its list
//! follows term by term: with j copies, the winning moves elsewhere are those of B and the moves in a
//! copy that lose with j − 1. Misère play is B = {the empty sum}. Adding a fixed sum shifts the losing
//! set, and the distinct shifts are by definition the elements of the quotient.

use gamecore::{Claim, Steps, Stop};
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::monoid::{Element, Monoid};
use super::trees::Trees;
use crate::budget::{ALLOCATION_BYTES, reserve, reserve_entry};

/// The recursion is as deep as there are trees.
const MAX_TREES: usize = 1000;

/// A set of sums. With no trees there are two: without the empty sum, and with it.
type Set = u32;
const NONE: Set = 0;
const ALL: Set = 1;

/// A list whose terms from `cycle` on repeat for ever.
#[derive(Clone, PartialEq, Eq, Hash)]
struct List {
    terms: smallvec::SmallVec<[Set; 4]>,
    cycle: usize,
}

impl List {
    fn place(&self, copies: usize) -> usize {
        match copies.checked_sub(self.cycle) {
            Some(beyond) => self.cycle + beyond % (self.terms.len() - self.cycle),
            None => copies,
        }
    }

    fn term(&self, copies: usize) -> Set {
        self.terms[self.place(copies)]
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Question {
    Union(Set, Set),
    Shift(Set, u32),
    Losing(Set),
    Moves(Set),
}

struct Diagram<'a> {
    trees: &'a Trees,
    lists: Vec<List>,
    numbers: HashMap<List, Set>,
    answers: HashMap<Question, Set>,
    /// For each number of trees, the empty set.
    empty: Vec<Set>,
    steps: &'a mut Steps,
    claim: Claim,
}

/// The quotient of the sums of these trees, and the element of each tree.
pub(super) fn quotient(trees: &Trees, steps: &mut Steps) -> Result<(Monoid, Vec<Element>), Stop> {
    let count = trees.options.len();
    if count > MAX_TREES {
        return Err(Stop::Overflow);
    }
    let leaf = |set| List { terms: [set].into_iter().collect(), cycle: 0 };
    let mut diagram = Diagram {
        trees,
        lists: vec![leaf(NONE), leaf(ALL)],
        numbers: HashMap::new(),
        answers: HashMap::new(),
        empty: vec![NONE],
        claim: steps.meter().claim(0)?,
        steps,
    };
    let mut only_empty_sum = ALL;
    for level in 0..count {
        let empty = diagram.empty[level];
        only_empty_sum = diagram.set([only_empty_sum, empty].into_iter().collect(), 1)?;
        let wider = diagram.set(leaf(empty).terms, 0)?;
        diagram.empty.push(wider);
    }

    let mut shifts = vec![diagram.losing(count, only_empty_sum)?];
    let mut elements: HashMap<Set, Element> = HashMap::from([(shifts[0], 0)]);
    let mut tables = diagram.steps.meter().claim(0)?;
    let mut actions: Vec<Vec<Element>> = Vec::new();
    while let Some(&set) = shifts.get(actions.len()) {
        let mut row = Vec::new();
        for tree in 0..count as u32 {
            let shifted = diagram.shift(count, set, tree)?;
            let next = Element::try_from(shifts.len()).map_err(|_| Stop::Overflow)?;
            row.push(*elements.entry(shifted).or_insert_with(|| {
                shifts.push(shifted);
                next
            }));
        }
        actions.push(row);
        let entries = shifts.len().saturating_mul(shifts.len() + count);
        tables.resize(entries.saturating_mul(size_of::<Element>()))?;
    }
    let has_empty_sum =
        |&set: &Set| (0..count).fold(set, |set, _| diagram.lists[set as usize].term(0)) == ALL;
    let losing = shifts.iter().map(has_empty_sum).collect();
    let monoid = Monoid::from_actions(&actions, losing, diagram.steps)?;
    Ok((monoid, actions.swap_remove(0)))
}

impl Diagram<'_> {
    /// In each of these, `level` is the number of trees that the sets are about.
    fn losing(&mut self, level: usize, elsewhere: Set) -> Result<Set, Stop> {
        if level == 0 {
            return Ok(ALL - elsewhere);
        }
        self.answer(Question::Losing(elsewhere), |this| {
            let elsewhere = this.lists[elsewhere as usize].clone();
            let mut terms = smallvec::SmallVec::new();
            let mut seen = HashMap::new();
            let mut in_a_copy = this.empty[level - 1];
            loop {
                let place = elsewhere.place(terms.len());
                let winning = this.union(level - 1, elsewhere.terms[place], in_a_copy)?;
                let losing = this.losing(level - 1, winning)?;
                if let Some(cycle) = seen.insert((place, losing), terms.len()) {
                    return this.set(terms, cycle);
                }
                terms.push(losing);
                in_a_copy = this.moves(level - 1, losing)?;
            }
        })
    }

    /// The sums that some option of the next tree brings into `set`.
    fn moves(&mut self, level: usize, set: Set) -> Result<Set, Stop> {
        self.answer(Question::Moves(set), |this| {
            let mut all = this.empty[level];
            for option in &this.trees.options[level] {
                let shifted =
                    option.iter().try_fold(set, |set, &tree| this.shift(level, set, tree))?;
                all = this.union(level, all, shifted)?;
            }
            Ok(all)
        })
    }

    /// The sums that one more copy of `tree` brings into `set`.
    fn shift(&mut self, level: usize, set: Set, tree: u32) -> Result<Set, Stop> {
        if set == self.empty[level] {
            return Ok(set);
        }
        self.answer(Question::Shift(set, tree), |this| {
            let list = this.lists[set as usize].clone();
            let terms = (0..list.terms.len()).map(|copies| match tree as usize + 1 == level {
                true => Ok(list.term(copies + 1)),
                false => this.shift(level - 1, list.term(copies), tree),
            });
            let terms = terms.collect::<Result<_, _>>()?;
            this.set(terms, list.cycle)
        })
    }

    fn union(&mut self, level: usize, a: Set, b: Set) -> Result<Set, Stop> {
        if a == b || b == self.empty[level] {
            return Ok(a);
        }
        if a == self.empty[level] {
            return Ok(b);
        }
        self.answer(Question::Union(a.min(b), a.max(b)), |this| {
            let (a, b) = (this.lists[a as usize].clone(), this.lists[b as usize].clone());
            let cycle = a.cycle.max(b.cycle);
            let mut terms = smallvec::SmallVec::new();
            let places = |copies| (a.place(copies), b.place(copies));
            while terms.len() <= cycle || places(terms.len()) != places(cycle) {
                terms.push(this.union(level - 1, a.term(terms.len()), b.term(terms.len()))?);
            }
            this.set(terms, cycle)
        })
    }

    fn answer(
        &mut self,
        question: Question,
        compute: impl FnOnce(&mut Self) -> Result<Set, Stop>,
    ) -> Result<Set, Stop> {
        self.steps.take(4)?;
        if let Some(&set) = self.answers.get(&question) {
            return Ok(set);
        }
        let set = compute(self)?;
        reserve_entry(&mut self.answers, &mut self.claim)?;
        self.answers.insert(question, set);
        Ok(set)
    }

    /// The number of the set with this list.
    fn set(
        &mut self,
        mut terms: smallvec::SmallVec<[Set; 4]>,
        mut cycle: usize,
    ) -> Result<Set, Stop> {
        let lap = &terms[cycle..];
        let repeats =
            |by: &usize| lap.len().is_multiple_of(*by) && lap[*by..] == lap[..lap.len() - by];
        terms.truncate(cycle + (1..lap.len()).find(repeats).unwrap_or(lap.len()));
        while cycle > 0 && terms.last() == Some(&terms[cycle - 1]) {
            terms.pop();
            cycle -= 1;
        }
        terms.shrink_to_fit();
        let next = Set::try_from(self.lists.len()).map_err(|_| Stop::Overflow)?;
        reserve_entry(&mut self.numbers, &mut self.claim)?;
        let entry = match self.numbers.entry(List { terms, cycle }) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(entry) => entry,
        };
        let list = entry.key();
        if list.terms.spilled() {
            // The copy has room for up to twice its terms.
            self.claim.grow(3 * size_of_val(&list.terms[..]) + 2 * ALLOCATION_BYTES)?;
        }
        reserve(&mut self.lists, 1, &mut self.claim)?;
        self.lists.push(list.clone());
        Ok(*entry.insert(next))
    }
}
