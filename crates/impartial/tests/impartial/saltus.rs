//! The search and the checker both rely on one test for periods with a saltus, so they cannot catch
//! each other's mistakes in it. Here it is held to values that are computed with no period at all.

use fastrand::Rng;
use impartial::{Budget, Period, Rules, Sequence, Tuning, Verdict};

use crate::oracle::{self, game, listed};
use crate::periods::claim;

/// How far repetitions are looked for.
const SEEN: u64 = 96;
/// The values are compared up to this many times the heaps that the theorem asks for.
const BEYOND: u64 = 10;

/// Every hexadecimal game of two digits that splits in three, and random games with conditions.
fn games() -> Vec<Rules> {
    let codes = (0..256).filter(|code| code & 0x88 != 0);
    let mut games: Vec<Rules> = codes.map(|code| game(&format!("hex:0.{code:02X}"))).collect();
    let random = &mut Rng::with_seed(5);
    games.extend((0..200).map(|_| oracle::rules(&oracle::random(random, 3))));
    games
}

/// Each repetition with a saltus that the values seem to have at some point, true or not.
fn repetitions(plain: &mut Sequence) -> Vec<Period> {
    let mut seen = Vec::new();
    for heap in (20..=SEEN).step_by(4) {
        plain.value(heap, &Budget::new()).unwrap();
        seen.extend(plain.observed_period().filter(|period| period.saltus() > 0));
    }
    seen.dedup();
    seen
}

#[test]
fn a_saltus_that_passes_the_theorem_holds_far_beyond_its_bound() {
    let mut accepted = 0;
    let mut refused = 0;
    for rules in games() {
        let tuning = Tuning { periods: false, ..Tuning::default() };
        let mut plain = Sequence::new(&rules).with_tuning(tuning);
        for seen in repetitions(&mut plain) {
            let from = seen.preperiod() as usize;
            let period = seen.period() as usize;
            let values = listed(&mut plain, SEEN as usize);
            let proof = claim(&rules, (from, period, seen.saltus()), (0, false), &values);
            // The few claims whose bound is high would take most of the time.
            match proof.check(&Budget::new().with_nodes(400)) {
                Verdict::Yes(bound) => {
                    let values = listed(&mut plain, (BEYOND * bound) as usize);
                    let mut pairs = values[from..].iter().zip(&values[from + period..]);
                    assert!(
                        pairs.all(|(low, high)| low + seen.saltus() == *high),
                        "{rules}: {seen}"
                    );
                    accepted += 1;
                }
                Verdict::No(_) => refused += 1,
                Verdict::Unknown(_) => {}
            }
        }
    }
    assert!(accepted >= 100 && refused >= 10, "{accepted} {refused}");
}
