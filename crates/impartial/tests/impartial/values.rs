use std::time::Duration;

use fastrand::Rng;
use gamecore::Cancel;
use impartial::{Budget, Kernel, Rules, Sequence, Stop, Tuning};

use crate::oracle::{self, Spec, game, listed};

fn tuned(rules: &Rules, kernel: Kernel, sparse_space: Option<bool>) -> Sequence {
    Sequence::new(rules).with_tuning(Tuning { kernel, sparse_space, periods: false })
}

fn every_method_gives(spec: &Spec, last: usize) {
    let (rules, wanted) = (oracle::rules(spec), oracle::values(spec, last));
    assert_eq!(listed(&mut Sequence::new(&rules), last), wanted, "{rules}");
    for kernel in Kernel::available() {
        for sparse in [false, true] {
            let found = listed(&mut tuned(&rules, kernel, Some(sparse)), last);
            assert!(found == wanted, "{rules} on {kernel:?}, sparse: {sparse}");
        }
    }
}

#[test]
fn every_method_equals_the_recurrence_on_random_games() {
    let random = &mut Rng::with_seed(1);
    (0..120).for_each(|_| every_method_gives(&oracle::random(random, 2), 700));
    (0..20).for_each(|_| every_method_gives(&oracle::random(random, 1), 700));
    (0..40).for_each(|_| every_method_gives(&oracle::random(random, 3), 160));
}

/// Between them these have plain and alternating masks, late rare heaps, and values of two bytes.
#[test]
fn every_method_equals_the_recurrence_where_guesses_run_far_ahead() {
    for code in ["0.104", "0.205", "0.56", "0.36", "0.6", "0.76", "0.127"] {
        every_method_gives(&oracle::code(code), 11_000);
    }
    every_method_gives(&vec![(0, 2, 1, true)], 11_000);
    every_method_gives(
        &vec![(1, 2, 3, true), (3, 2, 3, true), (40, 1, 7, false), (600, 0, 1, false)],
        6000,
    );
}

/// Going through their moves one by one would take more nodes than there are heaps.
#[test]
fn splits_with_different_conditions_are_collected_in_bulk() {
    let spec = vec![(0, 2, 3, false), (1, 2, 1, true), (4, 2, 1, false)];
    let mut sequence = tuned(&oracle::rules(&spec), Tuning::default().kernel, None);
    sequence.value(3000, &Budget::new().with_nodes(3000)).unwrap();
    assert!(listed(&mut sequence, 3000) == oracle::values(&spec, 3000));
}

#[test]
fn the_two_methods_agree_on_long_runs_and_on_two_threads() {
    let kernel = Tuning::default().kernel;
    for code in ["0.16", "0.015", "0.161", "0.37"] {
        let dense = listed(&mut tuned(&game(code), kernel, Some(false)).with_threads(2), 40_000);
        assert!(
            dense == listed(&mut tuned(&game(code), kernel, Some(true)).with_threads(2), 40_000)
        );
    }
}

#[test]
fn stopping_and_going_on_changes_no_value() {
    let random = &mut Rng::with_seed(2);
    for (code, last) in [("0.104", 9000), ("0.76", 4000), ("0.8F4", 300)] {
        let mut sequence = Sequence::new(&oracle::rules(&oracle::code(code)));
        while sequence.get(last as u64).is_none() {
            let budget = Budget::new().with_nodes(random.u64(1..40));
            let outcome = sequence.value(sequence.computed() + random.u64(1..300), &budget);
            assert!(outcome.err().is_none_or(|error| error.stop() == Some(Stop::Nodes)));
        }
        assert!(listed(&mut sequence, last) == oracle::values(&oracle::code(code), last));
    }
}

#[test]
fn values_beyond_one_and_two_bytes_do_not_wrap() {
    let nim = Rules::custom("nim", |n: u64| (0..n).map(|left| vec![left]).collect());
    assert_eq!(listed(&mut Sequence::new(&nim), 300), (0..=300).collect::<Vec<_>>());
    // A move leaves any set of smaller heaps, so each heap has twice the value of the one before.
    let doubling = Rules::custom("doubling", |n: u64| {
        let bits = |set: u64| (1..n).filter(|heap| set >> (heap - 1) & 1 == 1).collect();
        (0..1 << (n - 1)).map(bits).collect()
    });
    let wanted: Vec<u64> = (0..=17).map(|n| (1 << n) / 2).collect();
    assert_eq!(listed(&mut Sequence::new(&doubling), 17), wanted);
}

#[test]
fn each_limit_stops_an_unsolved_game_and_keeps_its_values() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (budget, stop) in [
        (Budget::new().with_time(Duration::from_millis(20)), Stop::Time),
        (Budget::new().with_memory(20_000), Stop::Memory),
        (Budget::new().with_nodes(50), Stop::Nodes),
        (Budget::new().with_cancel(cancel), Stop::Cancelled),
    ] {
        let mut officers = Sequence::new(&game("0.6"));
        assert_eq!(officers.find_period(&budget).unwrap_err().stop(), Some(stop));
        assert_eq!((officers.period(), officers.get(officers.computed() + 1)), (None, None));
        let found = std::thread::spawn(move || listed(&mut officers, 500)).join().unwrap();
        assert_eq!(found, oracle::values(&oracle::code("0.6"), 500));
    }
}

#[test]
fn the_largest_value_and_the_sum_follow_the_period() {
    for text in ["0.77", "hex:0.3F", "nim", "sub:2,5,7"] {
        let mut sequence = Sequence::new(&game(text));
        for last in [5000, 0, 1, 70, 170, 171, 183, 4999] {
            let span = sequence.up_to(last, &Budget::new()).unwrap();
            assert_eq!(Some(span.max()), span.values().max());
            assert_eq!(span.sum(), span.values().map(|value| u128::from(value.get())).sum());
        }
    }
    let (mut nim, last) = (Sequence::new(&Rules::nim()), impartial::MAX_HEAP);
    let sum = nim.up_to(last, &Budget::new()).unwrap().sum();
    assert_eq!(sum, u128::from(last) * u128::from(last + 1) / 2);
}
