//! The parts of the engine, on values that no game has.

use impartial::internals::{
    Census, Collector, MIN_KNOWN, Mask, Part, Probes, Shape, Store, Value, set,
};
use impartial::{Kernel, Rules, Tuning};

#[test]
fn widening_keeps_every_value() {
    for steps in [&[200, 60_000, u32::MAX][..], &[255, 65_536], &[256]] {
        let list: Vec<u32> = steps.iter().flat_map(|&top| (0..101).map(move |i| top - i)).collect();
        let mut store = Store::default();
        list.iter().for_each(|&value| store.push(value).unwrap());
        assert_eq!(store.iter().collect::<Vec<_>>(), list);
    }
}

fn agree<T: Value>(bound: usize, random: &mut fastrand::Rng) {
    for _ in 0..30 {
        // Few distinct values and some strays, so that single splits decide members of the set.
        let usual: Vec<usize> = (0..5).map(|_| random.usize(..bound)).collect();
        let total = random.usize(2..6 * bound + 40_000);
        let mut value = || match random.usize(..total / 8 + 6) {
            0 => T::of(random.usize(..bound)),
            other => T::of(usual[other % 5]),
        };
        let values: Vec<T> = (0..total).map(|_| value()).collect();
        let smaller = random.usize(1..=total.min(200) / 2)..total / 2 + 1;
        let mut wanted = vec![0; set::words(bound)];
        for a in smaller.clone() {
            set::insert(&mut wanted, (values[a] ^ values[total - a]).index());
        }
        for (kernel, earlier) in Kernel::available().into_iter().flat_map(|k| [(k, 0), (k, 9999)]) {
            let mut found = vec![0; wanted.len()];
            Collector::new(kernel).collect(&values, total, smaller.clone(), earlier, &mut found);
            assert_eq!(found, wanted, "{kernel:?} below {bound}");
        }
    }
}

#[test]
fn every_kernel_spreads_the_same_bits() {
    let random = &mut fastrand::Rng::with_seed(2);
    let bytes: Vec<u8> = (0..500).map(|_| random.u8(..)).collect();
    let words: Vec<u16> = (0..500).map(|_| random.u16(..512)).collect();
    for count in 0..40 {
        let parts: Vec<Part> =
            (0..count).map(|_| (random.usize(..400), random.u32(..256))).collect();
        let spreads = |k: Kernel| {
            (k.spread::<_, 1>(&bytes, 400, &parts), k.spread::<_, 5>(&words, 484, &parts))
        };
        let portable = spreads(Kernel::Portable);
        assert!(Kernel::available().into_iter().all(|kernel| spreads(kernel) == portable));
    }
}

#[test]
fn every_kernel_collects_exactly_the_values_of_the_splits() {
    let random = &mut fastrand::Rng::with_seed(1);
    [2, 64, 256].into_iter().for_each(|bound| agree::<u8>(bound, random));
    (9..=14).for_each(|bits| agree::<u16>(1 << bits, random));
    agree::<u32>(1 << 17, random);
}

/// The values are arbitrary, and wrong guesses bring in some that no move may be seen to reach.
#[test]
fn a_value_that_is_not_in_doubt_is_an_option() {
    let random = &mut fastrand::Rng::with_seed(1);
    for (text, swapped) in [("0.64", None), ("take:1/2/min3/unequal,3/2/min3/unequal", Some(0))] {
        let rules: Rules = text.parse().unwrap();
        let (shape, mask) = (Shape::of(&rules), Mask { bits: 15, swapped });
        let mut usual = || if random.u16(..1500) == 0 { 4 } else { [1, 2, 8][random.usize(..3)] };
        let mut values: Vec<u8> = (0..MIN_KNOWN).map(|_| usual()).collect();
        values[5..9].copy_from_slice(&[4, 7, 11, 13]);
        let mut census = Census::default();
        census.update(&values, 16);
        let mut probes = Probes::new(&shape, &values, 16, mask, &census, Tuning::default().kernel);
        let (mut witnessed, mut doubted) = (0, 0);
        while values.len() < 3 * MIN_KNOWN + probes.room() {
            let start = values.len();
            values.extend((0..300).map(|_| usual()));
            probes.mark(&values, start);
            let doubts = probes.doubts(start);
            for heap in (start..values.len()).step_by(7) {
                let value =
                    |left: Vec<u64>| left.iter().fold(0, |sum, &h| sum ^ values[h as usize]);
                let options =
                    rules.options(heap as u64).unwrap().fold(0, |set, left| set | 1 << value(left));
                for rare in (0..values[heap].into()).filter(|&rare| !mask.is_common(heap, rare)) {
                    let in_doubt = doubts.contains(&(heap, rare));
                    assert!(in_doubt || options >> rare & 1 == 1, "{text}: {rare} at {heap}");
                    *(if in_doubt { &mut doubted } else { &mut witnessed }) += 1;
                }
            }
            let known = values.len();
            values.extend((0..200).map(|at| at % 16));
            probes.mark(&values, known);
            probes.unmark(&values, known);
            values.truncate(known);
            assert!(probes.has_one_mark_for_each_heap());
        }
        assert!(witnessed > 1000 && doubted > 10, "{witnessed} {doubted}");
    }
}
