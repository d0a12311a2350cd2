//! Pagoda pruning, with functions learned during the search.
//!
//! **Soundness.** No jump raises the total of a pagoda function, so a position that weighs less than
//! every goal reaches none. A backward search is a forward one on complements, with the complement
//! of the start as its goal. The aim is fixed by the symmetries in use, so the image of a function
//! has the same floor, and what is true of a representative is true of its images. Each function is
//! a [`Pagoda`], verified in integers, and one whose sums could overflow a lane is not used.
//!
//! **Learning.** Before a large level is expanded, linear programs are solved for a few of its
//! positions. A function that refutes one of them usually refutes many, and is kept if it does so on
//! a sample. The number of programs is in proportion to the work that they can save.

use gamecore::cpu::Instructions;
use gamecore::sorting::SortShort;
use gamecore::{Claim, Meter, Stop, with_instructions};

use super::Way;
use super::layout::{Layout, byte_table, table_size};
use super::list::{List, compact};
use crate::bits::{Bits, HoleSet, Word};
use crate::options::Options;
use crate::pagoda::{Aim, separate};
use crate::{Pagoda, Technique};

/// The functions that are evaluated together: their sums fill one line of the cache.
const BANK: usize = 32;
/// More would cost more to evaluate than they save.
const MOST_FUNCTIONS: usize = 4 * BANK;
/// The positions of a level on which a function is tried.
const SAMPLE: usize = 512;
/// The most programs for one level.
const MOST_PROGRAMS: usize = 64;
/// The positions that pay for one program, for each hole and line of the board.
const PRICE: usize = 64;
/// The price doubles after so many programs in a row that bring nothing...
const FAILURES_TO_DOUBLE: usize = 4;
/// ...but only so often, since a later level may have more to refute.
const MOST_DOUBLINGS: usize = 3;

/// A weight for each bit, and the total that a position needs.
struct Function {
    weights: Vec<i16>,
    floor: i16,
}

impl Function {
    fn refutes(&self, position: Bits) -> bool {
        position.ones().map(|bit| self.weights[bit]).sum::<i16>() < self.floor
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slacks([i16; BANK]);

pub struct Sieve<'a> {
    layout: &'a Layout,
    options: Options,
    meter: &'a Meter,
    /// The aim of the forward search that this one amounts to.
    aim: Aim,
    reversal: Bits,
    functions: Vec<Function>,
    /// By bank, byte and value: its share of each function's total, less the floor.
    banks: Vec<(Vec<Slacks>, Claim)>,
    /// The positions seen and not yet spent on programs.
    credit: usize,
    /// How many programs in a row have brought nothing.
    failures: usize,
}

impl<'a> Sieve<'a> {
    /// A sieve for each way.
    pub fn pair(layout: &'a Layout, aim: &Aim, options: Options, meter: &'a Meter) -> [Self; 2] {
        let backward = Aim::Among(vec![layout.vacancies()]);
        [(Way::Forward, aim.clone()), (Way::Backward, backward)].map(|(way, aim)| Sieve {
            layout,
            options,
            meter,
            aim,
            reversal: layout.reversal(way),
            functions: Vec::new(),
            banks: Vec::new(),
            credit: 0,
            failures: 0,
        })
    }

    /// Removes positions that are refuted by the functions so far.
    pub fn sift<W: Word>(&self, level: &mut List<W>) -> Result<(), Stop> {
        self.sift_from(0, level)
    }

    fn sift_from<W: Word>(&self, first_bank: usize, level: &mut List<W>) -> Result<(), Stop> {
        let banks = &self.banks[first_bank..];
        if banks.is_empty() {
            return Ok(());
        }
        let bytes = self.layout.bytes();
        let reversal: W = self.reversal.resize();
        level.retain(self.options.threads, self.meter, &|batch| {
            with_instructions!(self.options.portable(), cpu => cpu.run(#[inline(always)] || {
                let mut len = batch.len();
                for (bank, _) in banks {
                    let bank = &bank.as_chunks().0[..bytes];
                    len = compact(&mut batch[..len], #[inline(always)] |position| {
                        passes(bank, position ^ reversal)
                    });
                }
                len
            }))
        })
    }

    /// How many positions one more program is worth. It rises while programs bring nothing.
    fn price(&self) -> usize {
        let size = self.layout.holes.len() * self.layout.lines.len().max(1);
        let doublings = (self.failures / FAILURES_TO_DOUBLE).min(MOST_DOUBLINGS);
        if self.options.eager { 1 } else { (PRICE * size) << doublings }
    }

    /// Looks for functions that refute more of a sifted level, and removes what they do.
    pub fn learn<W: Word>(&mut self, level: &mut List<W>) -> Result<(), Stop> {
        self.credit = self.credit.saturating_add(level.len());
        if !self.options.uses(Technique::Pruning) || level.is_empty() || self.credit < self.price()
        {
            return Ok(());
        }
        let size = level.len().min(SAMPLE) as u64;
        let sample = (0..size).map(|index| {
            let place = (index * level.len() as u64 / size) as usize;
            let seen = level[place] ^ self.reversal.resize();
            (seen.mix(), seen.resize())
        });
        let known = self.functions.len();
        self.learn_from(sample.collect())?;
        if self.functions.len() == known { Ok(()) } else { self.sift_from(known / BANK, level) }
    }

    /// Solves programs for positions of a sample, which are shuffled by the hashes beside them.
    fn learn_from(&mut self, mut sample: Vec<(u64, Bits)>) -> Result<(), Stop> {
        sample.sort_short_by_key(|&(hash, _)| hash);
        let mut sample: Vec<Bits> = sample.into_iter().map(|(_, position)| position).collect();
        let share = |&bit: &usize| {
            sample.iter().filter(|position| position.has(bit)).count() as f64 / sample.len() as f64
        };
        let typical: Vec<_> = self.layout.bits.iter().map(share).collect();

        let board = &self.layout.board;
        let known = self.functions.len();
        let most = if self.options.eager { 2 } else { MOST_PROGRAMS };
        let mut tried = 0;
        while tried < sample.len().min(most) && self.functions.len() < MOST_FUNCTIONS {
            let Some(rest) = self.credit.checked_sub(self.price()) else { break };
            self.credit = rest;
            let pegs = sample[tried].mapped(&self.layout.holes);
            let before = sample.len();
            if let Some(pagoda) = separate(board, pegs, &self.aim, Some(&typical), self.meter)? {
                self.adopt(&pagoda, &mut sample);
            }
            self.failures = if sample.len() < before { 0 } else { self.failures + 1 };
            tried += 1;
        }
        if self.functions.len() > known {
            self.banks.truncate(known / BANK);
            for functions in self.functions.chunks(BANK).skip(known / BANK) {
                let claim = self.meter.claim(table_size::<Slacks>(board.len()))?;
                self.banks.push((bank(functions, board.len()), claim));
            }
        }
        Ok(())
    }

    /// Keeps those images of a function that refute some of the sample, which loses what they do.
    fn adopt(&mut self, pagoda: &Pagoda, sample: &mut Vec<Bits>) {
        let weights = pagoda.weights();
        let floor = self.aim.floor(pagoda);
        let bulk: i64 = weights.iter().map(|&weight| i64::from(weight).abs()).sum();
        if bulk + floor.abs() > i16::MAX.into() {
            return;
        }
        for map in &self.layout.group {
            let weights = map.iter().map(|&bit| weights[self.layout.holes[bit]] as i16).collect();
            let function = Function { weights, floor: floor as i16 };
            let before = sample.len();
            sample.retain(|&position| !function.refutes(position));
            if sample.len() < before {
                self.functions.push(function);
            }
        }
    }
}

/// Whether a position weighs enough by every function of a bank.
#[inline(always)]
fn passes<W: Word>(bank: &[[Slacks; 256]], position: W) -> bool {
    let mut slacks = [0i16; BANK];
    for (byte, rows) in bank.iter().enumerate() {
        let row = &rows[position.byte(byte)].0;
        for lane in 0..BANK {
            slacks[lane] = slacks[lane].wrapping_add(row[lane]);
        }
    }
    slacks.iter().fold(0, |signs, slack| signs | slack) >= 0
}

fn bank(functions: &[Function], bits: usize) -> Vec<Slacks> {
    let lanes = |entry: &dyn Fn(&Function) -> i16| {
        Slacks(std::array::from_fn(|lane| functions.get(lane).map_or(0, entry)))
    };
    let columns: Vec<_> = (0..bits).map(|bit| lanes(&|function| function.weights[bit])).collect();
    byte_table(
        bits,
        |byte| vec![lanes(&|function| if byte == 0 { -function.floor } else { 0 })],
        |bit, row| row[0].0.iter_mut().zip(columns[bit].0).for_each(|(sum, weight)| *sum += weight),
    )
}
