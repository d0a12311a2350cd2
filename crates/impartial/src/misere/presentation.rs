//! A quotient as generators and relations.
//!
//! Each element is named by its first word, in order of length and then of the alphabet. Every part
//! of such a name is a name too. The least words that are not names are the relations' left sides.

use std::fmt;

use hashbrown::HashSet;

use super::monoid::{Element, Monoid};
use crate::Quotient;
use crate::prose::wrap;

/// The most heaps whose elements are printed.
const LISTED: u64 = 1000;

/// Generators, by number, in ascending order.
type Word = Vec<usize>;

pub(crate) struct Words<'a> {
    monoid: &'a Monoid,
    /// The least heap of each generator, and its element.
    generators: Vec<(u64, Element)>,
    /// Each element with its name, in the order of the names.
    named: Vec<(Element, Word)>,
}

/// The elements that these generate, with their first words.
fn span(monoid: &Monoid, generators: &[(u64, Element)]) -> Vec<(Element, Word)> {
    let (mut named, mut seen, mut next) =
        (vec![(0, Word::new())], HashSet::<Element>::from([0]), 0);
    while let Some((x, word)) = named.get(next).cloned() {
        for (letter, generator) in generators.iter().enumerate().skip(word.last().map_or(0, |&l| l))
        {
            let product = monoid.times(x, generator.1);
            if seen.insert(product) {
                named.push((product, [&word[..], &[letter]].concat()));
            }
        }
        next += 1;
    }
    named
}

impl<'a> Words<'a> {
    pub fn new(quotient: &'a Quotient) -> Words<'a> {
        let monoid = &quotient.monoid;
        let (mut generators, mut reached) = (Vec::new(), HashSet::<Element>::from([0]));
        for (heap, &element) in (0..).zip(&quotient.heaps) {
            if !reached.contains(&element) {
                generators.push((heap, element));
                reached.extend(span(monoid, &generators).iter().map(|named| named.0));
            }
        }
        // A later generator may have made an earlier one needless.
        for at in (0..generators.len()).rev() {
            let others = [&generators[..at], &generators[at + 1..]].concat();
            if span(monoid, &others).len() == monoid.order() {
                generators = others;
            }
        }
        Words { monoid, named: span(monoid, &generators), generators }
    }

    pub fn generators(&self) -> Vec<(String, u64)> {
        self.generators.iter().enumerate().map(|(at, &(heap, _))| (spell(&[at]), heap)).collect()
    }

    /// Indexed by element.
    pub fn names(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.monoid.order()];
        self.named.iter().for_each(|(x, word)| names[usize::from(*x)] = spell(word));
        names
    }

    pub fn losing(&self) -> Vec<String> {
        self.named.iter().filter(|named| self.monoid.loses(named.0)).map(|n| spell(&n.1)).collect()
    }

    /// The relations as text, such as `a^2=1`.
    pub fn equations(&self) -> Vec<String> {
        self.relations().iter().map(|(left, right)| format!("{left}={right}")).collect()
    }

    pub fn relations(&self) -> Vec<(String, String)> {
        let (names, mut relations) = (self.names(), Vec::new());
        let is_name: HashSet<&[usize]> = self.named.iter().map(|named| &named.1[..]).collect();
        for (x, name) in &self.named {
            for letter in name.last().map_or(0, |&last| last)..self.generators.len() {
                let word = [&name[..], &[letter]].concat();
                let part_is_name = |at| is_name.contains(&*[&word[..at], &word[at + 1..]].concat());
                if !is_name.contains(&word[..]) && (0..word.len()).all(part_is_name) {
                    let product = self.monoid.times(*x, self.generators[letter].1);
                    relations.push((spell(&word), names[usize::from(product)].clone()));
                }
            }
        }
        relations
    }
}

/// `ab^2c`. After `z` the letters come again with primes.
fn spell(word: &[usize]) -> String {
    let powers = word.chunk_by(|a, b| a == b).map(|run| {
        let letter =
            format!("{}{}", char::from(b'a' + (run[0] % 26) as u8), "'".repeat(run[0] / 26));
        if run.len() > 1 { format!("{letter}^{}", run.len()) } else { letter }
    });
    if word.is_empty() { "1".to_owned() } else { powers.collect() }
}

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Words::new(self);
        write!(f, "The misère quotient of {}", self.rules)?;
        if self.period().is_none() {
            write!(f, ", for heaps up to {},", self.computed())?;
        }
        writeln!(f, " has order {}.", self.order())?;
        let mut line = |heading: &str, items: Vec<String>| {
            let items = if items.is_empty() { "none".to_owned() } else { items.join(", ") };
            writeln!(f, "{}", wrap(&format!("{heading:12}"), &items))
        };
        let generators = words.generators().into_iter();
        line("generators", generators.map(|(name, heap)| format!("{name}:{heap}")).collect())?;
        line("relations", words.equations())?;
        line("losing", words.losing())?;
        let end = self.period().map_or(self.computed() + 1, |p| p.preperiod.max(1) + p.period);
        let names = words.names();
        let named = |heap| format!("{heap}:{}", names[usize::from(self.product([heap]))]);
        let cut = (end > LISTED + 1).then(|| format!("and so on to heap {}", end - 1));
        line("heaps", (1..end.min(LISTED + 1)).map(named).chain(cut).collect())?;
        if let Some(period) = self.period() {
            writeln!(f, "The heaps' elements have {period}.")?;
        }
        f.write_str("To win, leave heaps whose product is a losing element. Verified for all sums.")
    }
}
