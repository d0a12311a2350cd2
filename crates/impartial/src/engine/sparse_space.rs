//! The sparse-space method of Berlekamp, Conway and Guy, with Grossman's guessing ahead.
//!
//! Call a value common if it has an odd number of bits in a mask, and otherwise rare. The nim-sum of
//! two values of one class is rare, so a split with a common value has a rare part. One pass over
//! the rare heaps therefore finds every common option, and the *guess* is the least common value that
//! it misses. The heap's value is the guess, unless some rare value below it is no option: then it is
//! the least such. So each rare value below the guess needs a *witness*, and only a heap that turns
//! out rare needs all its splits examined.
//!
//! The classes may also change places at every other heap, if all splitting moves take numbers of
//! the same parity. With them in place for heaps of that parity, two common parts have a common sum
//! in the unswapped sense exactly when their total is odd, which is when the heap that was split has
//! its classes swapped. Again two common parts give a rare option.
//!
//! Nothing here depends on the mask being good: a bad one costs only time.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::kernel::{ABREAST, Collector, Routines, with_kernel};
use super::mask::Mask;
use super::probes::{LANES, MAX_BLOCK, MIN_KNOWN, Probes};
use super::rare_pass::RarePass;
use super::threads::Correction;
use super::{Advance, Context, Shape, set};
use crate::store::Value;

/// Above this, looking for each witness apart costs more than collecting them all at once.
const PROBED_BOUND: usize = 1024;
/// The same holds for a block of fewer heaps than this.
const PROBED_BLOCK: usize = 96;
/// Threads share out the verifying once its chunks times the bound come to this. Less is over
/// before they have woken.
const SHARED_FROM: usize = 2048;

/// The widest sets with which heaps are guessed abreast. Values of one byte need no more than four
/// words, and a game whose values take four bytes has no use for narrow sets.
const fn most_words<R: Routines, T>() -> usize {
    match size_of::<T>() {
        1 if R::MOST_WORDS > 4 => 4,
        1 | 2 => R::MOST_WORDS,
        _ => 0,
    }
}

type Seen = smallvec::SmallVec<[u64; 32]>;

pub(super) struct SparseSpace {
    pub mask: Mask,
    pub bound: usize,
    rare: RarePass,
    /// The common values at even and at odd heaps.
    common_values: [Vec<u64>; 2],
    /// How many words of a set hold nearly all values, if heaps are to be guessed abreast.
    usual_words: Option<usize>,
    /// Built when a block is first long enough for them.
    probes: Option<Probes>,
    pub account: Account,
}

/// What witnesses and wrong guesses may cost, and have cost, in the time of one split examined alone.
#[derive(Default)]
pub(super) struct Account {
    opened_at: usize,
    guess_cost: usize,
    allowed_per_heap: usize,
    spent: AtomicUsize,
}

impl Account {
    pub fn new(opened_at: usize, guess_cost: usize, allowed_per_heap: usize) -> Account {
        Account { opened_at, guess_cost, allowed_per_heap, spent: AtomicUsize::new(0) }
    }

    /// There is some credit for a bad start.
    pub fn is_overdrawn(&self, known: usize) -> bool {
        let heaps = known - self.opened_at + self.opened_at / 64 + 1;
        self.spent.load(Ordering::Relaxed) / heaps > self.allowed_per_heap
    }

    fn spend(&self, cost: usize) {
        self.spent.fetch_add(cost, Ordering::Relaxed);
    }
}

impl SparseSpace {
    pub fn new<T: Value>(shape: &Shape, values: &[T], bound: usize, mask: Mask) -> SparseSpace {
        let (rare, common_values) =
            (RarePass::new(shape, values, bound, mask), mask.class(true, bound));
        SparseSpace {
            mask,
            bound,
            rare,
            common_values,
            usual_words: None,
            probes: None,
            account: Account::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.rare.bytes() + self.probes.as_ref().map_or(0, Probes::bytes)
    }

    pub fn rare_heaps(&self) -> usize {
        self.rare.count()
    }

    /// Adapts to the values so far.
    pub fn retune(&mut self, usual_words: Option<usize>, account: Account) {
        self.probes.take_if(|probes| account.opened_at >= 3 * probes.chosen_at);
        (self.usual_words, self.account) = (usual_words, account);
    }

    /// How many heaps to do in one step: some milliseconds' worth at most.
    pub fn block(&self) -> usize {
        ((1 << 24) / (self.rare.count() + 1)).clamp(1, MAX_BLOCK)
    }

    /// What a step towards `end` heaps may add to [`bytes`](Self::bytes).
    pub fn bytes_to_come(&self, known: usize, end: usize) -> usize {
        match self.probes.is_none() && self.reach(known, end).1 {
            true => Probes::row_bytes(known, self.bound),
            false => 0,
        }
    }

    /// How many heaps may be guessed, and whether that is enough to verify them with probes.
    fn reach(&self, known: usize, end: usize) -> (usize, bool) {
        // A wrong guess wastes those after it, so the longer since a rare heap, the further ahead.
        let ahead = ((known - self.rare.last()) / 4).min(end - known);
        let least = if self.probes.is_some() { PROBED_BLOCK } else { PROBED_BLOCK.max(self.bound) };
        (ahead, ahead >= least && self.bound <= PROBED_BOUND && known >= MIN_KNOWN)
    }

    pub fn step<T: Value>(&mut self, cx: &mut Context, values: &mut [T], known: usize) -> Advance {
        let (ahead, probed) = self.reach(known, values.len());
        let ahead = if probed {
            let old = &values[..known];
            let build = || Probes::new(cx.shape, old, self.bound, self.mask, cx.census, cx.kernel);
            let ahead = ahead.min(self.probes.get_or_insert_with(build).room());
            if ahead > LANES { ahead - ahead % LANES } else { ahead }
        } else {
            self.usual_words.map_or(ahead.clamp(1, 64), |_| ABREAST).min(values.len() - known)
        };

        let heaps = known..known + ahead;
        let end = with_kernel!(cx.kernel, cpu => self.guess(cpu, cx.shape, values, heaps));
        if let Some(probes) = self.probes.as_mut().filter(|_| probed) {
            probes.mark(&values[..end], known);
        }
        let unaided = |cx: &mut Context, heap: usize, guess: usize| {
            let seen = Seen::from_slice(&self.common_values[heap % 2]);
            (heap, self.settle(cx.shape, cx.collector, values, (heap, guess), seen, 0))
        };
        let wrong = match probed {
            true => self.first_wrong(cx, &values[..end], known),
            false => (known..end)
                .map(|heap| unaided(cx, heap, values[heap].index()))
                .find(|&(heap, value)| value != values[heap].index()),
        };
        let (heap, value) = match wrong {
            Some(wrong) => wrong,
            None if end == known + ahead => return Advance::Known(end),
            None => unaided(cx, end, self.bound),
        };
        if let Some(probes) = self.probes.as_mut().filter(|_| probed) {
            probes.unmark(values, heap);
        }
        self.account.spend((end - heap).saturating_mul(self.account.guess_cost));
        if value == self.bound {
            return Advance::Outgrown(heap);
        }
        values[heap] = T::of(value);
        self.rare.push(heap, value);
        Advance::Known(heap + 1)
    }

    /// Fills in guesses, and says where it stopped: at a heap with no guess below the bound.
    fn guess<R: Routines, T: Value>(
        &mut self,
        cpu: R,
        shape: &Shape,
        values: &mut [T],
        heaps: Range<usize>,
    ) -> usize {
        let bound = self.bound;
        let rare = &mut self.rare;
        macro_rules! abreast {
            ($($usual:pat => $words:literal),*) => {
                match self.usual_words {
                    // The test is constant, so what can never run is not compiled.
                    $(Some($usual) if const { $words <= most_words::<R, T>() } => {
                        return cpu.run(
                            #[inline(always)]
                            || rare.guess_abreast::<R, T, $words>(cpu, shape, values, heaps, bound),
                        );
                    })*
                    _ => {}
                }
            };
        }
        abreast!(1 => 1, 2 => 2, 3 => 3, 4 => 4, 5 => 5, 6 => 6, 7 | 8 => 8);
        for heap in heaps.clone() {
            match rare.guess(shape, values, heap) {
                guess if guess < bound => values[heap] = T::of(guess),
                _ => return heap,
            }
        }
        heaps.end
    }

    /// The first guess from `known` on that is wrong, and that heap's value.
    fn first_wrong<T: Value>(
        &self,
        cx: &mut Context,
        values: &[T],
        known: usize,
    ) -> Option<Correction> {
        let shape = cx.shape;
        let probes = self.probes.as_ref()?;
        let verify = |collector: &mut Collector, chunk: usize| {
            let doubts = probes.doubts(known + chunk * LANES);
            doubts.chunk_by(|a, b| a.0 == b.0).find_map(|doubts| {
                let (heap, mut seen) = (doubts[0].0, Seen::from_elem(!0, set::words(self.bound)));
                doubts.iter().for_each(|&(_, value)| seen[value / 64] &= !(1 << (value % 64)));
                let guess = values[heap].index();
                let value = self.settle(shape, collector, values, (heap, guess), seen, 1 << 12);
                (value != guess).then_some((heap, value))
            })
        };
        let mut chunks = 0..(values.len() - known).div_ceil(LANES);
        match cx.threads.filter(|_| chunks.len() * self.bound >= SHARED_FROM) {
            Some(threads) => threads.first_correction(chunks, &verify),
            None => chunks.find_map(|chunk| verify(cx.collector, chunk)),
        }
    }

    /// The heap's value, given that the guess is the least common value that is no option, and that below
    /// the guess `seen` holds only options and lacks only rare values. `earlier` affects only the speed.
    fn settle<T: Value>(
        &self,
        shape: &Shape,
        collector: &mut Collector,
        values: &[T],
        (heap, guess): (usize, usize),
        mut seen: Seen,
        mut earlier: usize,
    ) -> usize {
        shape.unsplit(values, heap, &mut seen);
        let mut from = shape.least;
        while set::mex(&seen) < guess && from <= heap / 2 {
            let to = from
                + (earlier / shape.pairs.len()).clamp(64 * seen.len(), 64 * seen.len() + (1 << 13));
            for total in shape.pairs.iter().map(|count| heap - count) {
                let smaller = from..to.min(shape.smaller(total).end);
                collector.collect(values, total, smaller, earlier, &mut seen);
                earlier += to - from;
            }
            from = to;
        }
        let cost = from * shape.pairs.len() / collector.pace(self.bound) + self.bound;
        self.account.spend(cost);
        set::mex(&seen).min(guess)
    }
}
