//! The answer for one position.

use std::fmt;
use std::iter;

use gamecore::{Budget, Stop};

use super::saltus;
use crate::rules::choices::{self, Test, Trials};
use crate::rules::tidy;
use crate::{Heap, Move, Nimber, Position, Quotient, Sequence, budget};

/// The winner of a position, and why. It prints as an explanation.
#[derive(Debug)]
pub struct Solution {
    position: Position,
    grounds: Grounds,
}

#[derive(Debug)]
pub(crate) enum Grounds {
    /// Normal play: a sequence for each game, and the value of each heap.
    Values { sequences: Vec<Sequence>, values: Vec<Nimber> },
    /// Bouton's rule for misère Nim.
    MisereNim,
    /// A misère quotient that covers every heap.
    Quotient(Box<Quotient>),
    /// A misère search of so many positions.
    Search { mover_wins: bool, moves: Vec<Move>, positions: usize },
}

impl Solution {
    pub(super) fn new(position: &Position, grounds: Grounds) -> Solution {
        Solution { position: position.clone(), grounds }
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the player to move wins. Under misère play that includes having no move.
    pub fn first_player_wins(&self) -> bool {
        match &self.grounds {
            Grounds::Values { .. } => self.nim_sum() != Some(Nimber::ZERO),
            Grounds::MisereNim => {
                let all_ones = self.sizes().all(|size| size == 1);
                self.sizes().fold(0, |sum, size| sum ^ size) != u64::from(all_ones)
            }
            Grounds::Quotient(quotient) => !quotient.loses(quotient.product(self.sizes())),
            Grounds::Search { mover_wins, .. } => *mover_wins,
        }
    }

    /// The value of each heap of the position, under normal play.
    pub fn values(&self) -> Option<&[Nimber]> {
        match &self.grounds {
            Grounds::Values { values, .. } => Some(values),
            _ => None,
        }
    }

    /// The value of the position, under normal play.
    pub fn nim_sum(&self) -> Option<Nimber> {
        Some(self.values()?.iter().copied().sum())
    }

    /// Every winning move, each leading to a different position.
    ///
    /// A huge heap may split in 10^17 winning ways, so they are found only as they are asked for.
    /// If the budget runs out, that is the last item.
    pub fn winning_moves<'a>(
        &'a self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Move, Stop>> + Send + use<'a> {
        let heaps = self.first_player_wins().then(|| self.position.distinct());
        let mut trials = heaps.into_iter().flatten().flat_map(|(index, heap)| {
            let played = move |left: crate::rules::Parts| Move {
                index,
                size: heap.size(),
                left: left.into_vec(),
            };
            self.winning_in(index, heap).map(move |step| step.map(played))
        });
        let mut steps = Some(budget::start(budget));
        iter::from_fn(move || {
            loop {
                if let Err(stop) = steps.as_mut()?.take(1) {
                    steps = None;
                    return Some(Err(stop));
                }
                if let Some(found) = trials.next()? {
                    return Some(Ok(found));
                }
            }
        })
    }

    /// About how many bytes of memory it holds.
    pub fn bytes(&self) -> usize {
        match &self.grounds {
            Grounds::Values { sequences, .. } => sequences.iter().map(Sequence::bytes).sum(),
            Grounds::MisereNim => 0,
            Grounds::Quotient(quotient) => quotient.bytes(),
            Grounds::Search { moves, .. } => size_of_val(&moves[..]),
        }
    }

    fn sizes(&self) -> impl Iterator<Item = u64> {
        self.position.heaps().iter().map(Heap::size)
    }

    fn winning_in<'a>(&'a self, index: usize, heap: &'a Heap) -> Trials<'a> {
        let (rules, size) = (heap.rules(), heap.size());
        let others = || self.sizes().enumerate().filter(|other| other.0 != index).map(|o| o.1);
        let nim_move = |left: u64| Box::new(iter::once((left < size).then(|| tidy(&[left]))));
        match &self.grounds {
            Grounds::Values { sequences, values } => {
                let wanted = values.iter().copied().sum::<Nimber>() - values[index];
                let sequence = sequences.iter().find(|sequence| sequence.rules() == rules);
                let sequence = sequence.expect("each game has its sequence");
                let repeat = sequence.period().zip(rules.takes());
                match repeat {
                    _ if rules.is_nim() => nim_move(wanted.get()),
                    Some((period, takes)) if period.saltus > 0 => {
                        saltus::moves(sequence, period, takes, size, wanted.get())
                    }
                    _ => {
                        let wins = move |left: &[u64]| {
                            left.iter().map(|&part| sequence.get(part)).sum::<Option<_>>()
                                == Some(wanted)
                        };
                        choices::of(
                            rules,
                            size,
                            repeat.map(|(p, takes)| p.repeat(takes)),
                            Test::new(wins),
                        )
                    }
                }
            }
            Grounds::MisereNim => {
                let all_ones = others().all(|size| size == 1);
                nim_move(others().fold(u64::from(all_ones), |sum, size| sum ^ size))
            }
            Grounds::Quotient(quotient) => {
                let rest = quotient.product(others());
                let wins = move |left: &[u64]| {
                    quotient.loses(quotient.times(rest, quotient.product(left.iter().copied())))
                };
                let repeat = quotient.period().zip(rules.takes());
                choices::of(rules, size, repeat.map(|(p, takes)| p.repeat(takes)), Test::new(wins))
            }
            Grounds::Search { moves, .. } => {
                let here = moves.iter().filter(move |found| found.index == index);
                Box::new(here.map(|found| Some(tidy(&found.left))))
            }
        }
    }

    /// The values in binary, one under another.
    fn write_sum(&self, f: &mut fmt::Formatter<'_>, values: &[Nimber]) -> fmt::Result {
        let mixed = self.position.is_mixed();
        let label = |heap: &Heap| match mixed {
            true => format!("{} {}", heap.rules(), heap.size()),
            false => heap.size().to_string(),
        };
        let mut rows: Vec<(String, u64)> =
            self.position.heaps().iter().zip(values).map(|(h, v)| (label(h), v.get())).collect();
        let sum = values.iter().copied().sum::<Nimber>().get();
        rows.push(("nim-sum".to_owned(), sum));
        let top = rows.iter().map(|row| row.1).fold(1, u64::max);
        let left = rows.iter().map(|row| row.0.chars().count()).fold(0, usize::max);
        // A formatter panics on a greater width.
        let left = left.min(u16::MAX.into());
        let (middle, bits) = (top.to_string().len().max(5), top.ilog2() as usize + 1);
        writeln!(f, "{:>left$}  {:>middle$}  binary", "heap", "value")?;
        for (label, value) in rows {
            writeln!(f, "{label:>left$}  {value:>middle$}  {value:0bits$b}")?;
        }
        f.write_str(match sum {
            0 => "The nim-sum is zero, and every move changes it",
            _ => "The nim-sum is not zero, and a move can make it so",
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.grounds {
            Grounds::Values { values, .. } => self.write_sum(f, values)?,
            Grounds::MisereNim if self.sizes().all(|size| size == 1) => {
                let parity = if self.sizes().count().is_multiple_of(2) { "even" } else { "odd" };
                write!(f, "In misère Nim with no heap above 1, the number of heaps is {parity}")?;
            }
            Grounds::MisereNim => write!(
                f,
                "In misère Nim with a heap above 1 the nim-sum decides, and it is {}",
                self.sizes().fold(0, |sum, size| sum ^ size)
            )?,
            Grounds::Quotient(quotient) => {
                let (names, product) = (quotient.names(), quotient.product(self.sizes()));
                let factors: Vec<&str> =
                    self.sizes().map(|size| &*names[quotient.product([size]) as usize]).collect();
                write!(
                    f,
                    "In the misère quotient of order {} the heaps are {}.\n\
                     Their product {} is {}a losing element",
                    quotient.order(),
                    factors.join(", "),
                    names[product as usize],
                    if quotient.loses(product) { "" } else { "not " }
                )?;
            }
            Grounds::Search { positions: 0, mover_wins: true, .. } => {
                f.write_str("There is no move, and under misère play that wins")?;
            }
            Grounds::Search { positions, .. } => {
                write!(f, "By an exhaustive search of misère play, over {positions} positions")?;
            }
        }
        write!(
            f,
            ": the {} player wins.",
            if self.first_player_wins() { "first" } else { "second" }
        )
    }
}
