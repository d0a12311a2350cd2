//! A finite test that F(n + p) = F(n) + s, from heap e on, gives the values of all heaps.
//!
//! Austin proved such a test for a saltus that is a power of two, and Howse and Nowakowski for any.
//! This one is in their spirit. Let M be a power of two above the values before e. Take enough
//! periods for a *stride* P whose *rise* S is a multiple of M. Adding P to a heap of at least e then
//! adds S to its value, and leaves the bits below M alone.
//!
//! **No move from n has the value F(n).** pF(h) − sh lies between some `low` and `high` for all h, so
//! the ordinary sum of the parts' values exceeds F(n) by at most (3 high − low) / p. M is chosen above
//! half of that. If their nim-sum were F(n), no two of them could share a bit from M up, since that
//! alone loses 2M. So F(n) would also be their *mixed sum*: nim-sum below M, ordinary sum above. Taking
//! P from a part lowers both sides by S, so it is enough to refute this for parts below e + P.
//!
//! **Every lower value is reached.** Call a move *anchored* if one part is at least e and the nim-sum
//! of the others is below M. Adding P to that part gives an anchored move from n + P, of value S more.
//! Call a move *paired* if two parts of at least e have a nim-sum below M. Adding P to both gives a
//! paired move from n + 2P, of the same value; and from value S up a paired move is anchored, by its
//! third part. Suppose that for 2P successive heaps, all of value at least 2S, each value below 2S is
//! reached by a paired move and each other one below F(n) by an anchored move. Then by induction the
//! same is true of all later heaps. The earlier ones are checked one by one.

use std::ops::RangeInclusive;

use bitvec::vec::BitVec;
use gamecore::{Meter, Stop};

use crate::budget::{STEPS_PER_NODE, clear_bits, reserve};
use crate::store::Store;
use crate::{Period, Take};

/// How many heaps must have their claimed values for all to have them, if the conditions are met.
///
/// A larger M admits more moves as anchored and paired, so the four least are tried, as far as the
/// count that they need is in `heaps`. `listed` holds the preperiod and one period at least.
pub(crate) fn heaps_needed(
    takes: &[Take],
    claim: Period,
    listed: &Store,
    heaps: RangeInclusive<u64>,
    meter: &Meter,
) -> Result<Option<u64>, Stop> {
    for plan in (0..4).filter_map(|doublings| Plan::new(takes, claim, listed, doublings)) {
        if heaps.contains(&plan.heaps()) && plan.holds(meter)? {
            return Ok(Some(plan.heaps()));
        }
    }
    Ok(None)
}

/// The quantities of the argument, for one claim.
struct Plan<'a> {
    takes: &'a [Take],
    claim: Period,
    listed: &'a Store,
    /// e, M, P and S.
    from: usize,
    modulus: usize,
    stride: usize,
    rise: usize,
    /// The first of the 2P heaps.
    window: usize,
}

impl<'a> Plan<'a> {
    /// `None` if the argument does not apply.
    fn new(
        takes: &'a [Take],
        claim: Period,
        listed: &'a Store,
        doublings: u32,
    ) -> Option<Plan<'a>> {
        let (period, saltus) = (i128::from(claim.period), i128::from(claim.saltus));
        // The limit on the slope keeps the value of the largest heap within 64 bits.
        if saltus == 0 || saltus > 4 * period || takes.iter().any(|take| take.unequal) {
            return None;
        }
        let from = takes.iter().map(|take| take.least).fold(claim.preperiod, u64::max);
        let (mut low, mut high) = (0, 0);
        for heap in 0..claim.preperiod + claim.period {
            let drift = period * i128::from(listed.get(heap as usize)) - saltus * i128::from(heap);
            (low, high) = (low.min(drift), high.max(drift));
        }
        let before = (high + saltus * i128::from(from - 1)) / period;
        let modulus = (before.max((3 * high - low) / (2 * period)) as u128 + 1).next_power_of_two()
            << doublings;
        let laps = (modulus >> modulus.ilog2().min(saltus.trailing_zeros())) as i128;
        let (stride, rise) = (laps * period, laps * saltus);
        // From here on F(n) ≥ 2S, with room for a pair beside a third part of any value below 2S.
        let most = takes.iter().map(|take| take.count).max()?;
        let window = 4 * stride - low / saltus + i128::from(3 * from + most + 1);
        (window + 2 * stride < 1 << 28).then_some(Plan {
            takes,
            claim,
            listed,
            from: from as usize,
            modulus: modulus as usize,
            stride: stride as usize,
            rise: rise as usize,
            window: window as usize,
        })
    }

    /// How many heaps must be known to have their claimed values.
    fn heaps(&self) -> u64 {
        (self.window + 2 * self.stride) as u64
    }

    /// Whether both conditions are met.
    fn holds(&self, meter: &Meter) -> Result<bool, Stop> {
        let Period { preperiod, period, saltus } = self.claim;
        let claim = &mut meter.claim(0)?;
        let mut polls = meter.polling(STEPS_PER_NODE);
        let mut f = Vec::new();
        reserve(&mut f, self.heaps() as usize, claim)?;
        for heap in 0..self.heaps() {
            polls.take(1)?;
            let laps = heap.saturating_sub(preperiod) / period;
            let listed = self.listed.get((heap - laps * period) as usize);
            let value = u64::from(listed) + laps * saltus;
            // Three values are added up, also where a `usize` has 32 bits.
            if value > usize::MAX as u64 / 4 {
                return Err(Stop::Overflow);
            }
            f.push(value as usize);
        }
        Ok(self.never_reached(&f, meter)? && self.lower_reached(&f, meter)?)
    }

    fn never_reached(&self, f: &[usize], meter: &Meter) -> Result<bool, Stop> {
        let (end, low) = (self.from + self.stride, self.modulus - 1);
        let mixed = |x: usize, y: usize| (x & !low) + (y & !low) + ((x ^ y) & low);
        for take in self.takes.iter().filter(|take| take.parts > 0) {
            // A part that the move does not leave is an empty heap, of value 0.
            let sizes = |part: u8| if take.parts >= part { take.least as usize..end } else { 0..1 };
            for a in sizes(1) {
                for b in sizes(2).take_while(|&b| b <= a) {
                    if b % 64 == 0 || b == a {
                        meter.count_node()?;
                    }
                    let (two, taken) = (mixed(f[a], f[b]), a + b + take.count as usize);
                    if sizes(3).take_while(|&c| c <= b).any(|c| mixed(two, f[c]) == f[taken + c]) {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn lower_reached(&self, f: &[usize], meter: &Meter) -> Result<bool, Stop> {
        for heap in self.window..f.len() {
            let mut reached: BitVec = clear_bits(f[heap], &mut meter.claim(0)?)?;
            // `lone` is the part that may anchor the move; the others, `a` ≤ `b`, may be the pair.
            let mut note = |a: usize, b: usize, lone: usize| {
                let value = f[a] ^ f[b] ^ f[lone];
                let kept = if value < 2 * self.rise { a >= self.from } else { lone >= self.from };
                if kept && value < reached.len() {
                    reached.set(value, true);
                }
            };
            let close = |a: usize, b: usize| f[a] ^ f[b] < self.modulus;
            for take in self.takes {
                let (rest, least) = (heap - take.count as usize, take.least as usize);
                match take.parts {
                    1 => note(0, 0, rest),
                    2 => {
                        for a in least..=rest - least {
                            if close(0, a) {
                                note(0, a, rest - a);
                            }
                            if 2 * a <= rest && close(a, rest - a) {
                                note(a, rest - a, 0);
                            }
                        }
                    }
                    3 => {
                        for a in least..=(rest - least) / 2 {
                            let first = f[a];
                            for (b, second) in (a..).zip(&f[a..=rest - least - a]) {
                                if first ^ second < self.modulus {
                                    note(a, b, rest - a - b);
                                }
                            }
                            if a % 64 == 0 {
                                meter.check()?;
                            }
                        }
                    }
                    _ => {}
                }
                meter.count_node()?;
            }
            if f[heap] < 2 * self.rise || reached.not_all() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
