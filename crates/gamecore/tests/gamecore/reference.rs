//! The reference solvers, on games whose theory is known.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gamecore::reference::{grundy, minimax, search_backward, search_forward, winning_moves};
use gamecore::{Budget, Cancel, Game, Puzzle, Retract, Stop, Verdict};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Nim {
    heaps: [usize; 3],
    misere: bool,
}

impl Game for Nim {
    type Move = (usize, usize);

    fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..3).flat_map(|heap| (0..self.heaps[heap]).map(move |left| (heap, left)))
    }

    fn after(&self, &(heap, left): &(usize, usize)) -> Nim {
        let mut next = self.clone();
        next.heaps[heap] = left;
        next
    }

    fn mover_has_won(&self) -> bool {
        self.misere
    }
}

fn small_heaps() -> impl Iterator<Item = [usize; 3]> {
    (0..216).map(|n| [n % 6, n / 6 % 6, n / 36])
}

fn nim_sum(heaps: [usize; 3]) -> usize {
    heaps[0] ^ heaps[1] ^ heaps[2]
}

#[test]
fn nim_follows_boutons_theorem() {
    for heaps in small_heaps() {
        let nim = Nim { heaps, misere: false };
        assert_eq!(grundy(&nim, &Budget::new()), Ok(nim_sum(heaps)));
        let to_zero: Vec<_> = nim.moves().filter(|mv| nim_sum(nim.after(mv).heaps) == 0).collect();
        assert_eq!(minimax(&nim, &Budget::new()).yes().flatten(), to_zero.first().copied());
        assert_eq!(winning_moves(&nim, &Budget::new()), Ok(to_zero));
    }
}

#[test]
fn misere_nim_differs_only_when_no_heap_exceeds_one() {
    for heaps in small_heaps() {
        let wins = (nim_sum(heaps) != 0) != heaps.iter().all(|&heap| heap <= 1);
        assert_eq!(minimax(&Nim { heaps, misere: true }, &Budget::new()).known(), Some(wins));
    }
}

/// One move only, to the next lower number; from zero to `wrap`, if that is given.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Countdown {
    left: u64,
    wrap: Option<u64>,
}

impl Game for Countdown {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        self.left.checked_sub(1).or(self.wrap).into_iter()
    }

    fn after(&self, &left: &u64) -> Self {
        Countdown { left, ..*self }
    }
}

const ENDLESS: Countdown = Countdown { left: u64::MAX, wrap: None };

#[test]
fn a_very_long_game_does_not_overflow_the_stack() {
    assert_eq!(grundy(&Countdown { left: 300_001, wrap: None }, &Budget::new()), Ok(1));
}

#[test]
fn a_game_that_can_repeat_is_unknown() {
    let verdict = minimax(&Countdown { left: 5, wrap: Some(3) }, &Budget::new());
    assert_eq!(verdict, Verdict::Unknown(Stop::Cycle));
}

#[test]
fn each_limit_stops_a_search() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (budget, stop) in [
        (Budget::new().with_nodes(100), Stop::Nodes),
        (Budget::new().with_time(Duration::from_millis(5)), Stop::Time),
        (Budget::new().with_memory(10_000), Stop::Memory),
        (Budget::new().with_cancel(cancel), Stop::Cancelled),
    ] {
        assert_eq!(minimax(&ENDLESS, &budget).stop(), Some(stop));
        assert_eq!(search_forward(&Number(1), |_| false, &budget).stop(), Some(stop));
    }
}

#[test]
fn progress_is_reported_while_a_search_runs() {
    let (cancel, seen) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let budget = Budget::new().with_cancel(cancel.clone()).with_progress({
        let seen = Arc::clone(&seen);
        move |progress| {
            seen.store(progress.nodes(), Ordering::Relaxed);
            cancel.cancel();
        }
    });
    assert_eq!(minimax(&ENDLESS, &budget).stop(), Some(Stop::Cancelled));
    assert!(seen.load(Ordering::Relaxed) > 0);
}

/// Add one (`+`) or double (`*`).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Number(u64);

impl Puzzle for Number {
    type Move = char;

    fn successors(&self) -> impl Iterator<Item = (char, Number)> {
        let steps = [('+', self.0.checked_add(1)), ('*', self.0.checked_mul(2))];
        steps.into_iter().filter_map(|(mv, next)| Some((mv, Number(next?))))
    }
}

impl Retract for Number {
    fn predecessors(&self) -> impl Iterator<Item = (char, Number)> {
        let half = self.0.is_multiple_of(2).then_some(self.0 / 2);
        let steps = [('+', self.0.checked_sub(1)), ('*', half)];
        steps.into_iter().filter_map(|(mv, before)| Some((mv, Number(before?))))
    }
}

#[test]
fn both_directions_find_the_shortest_path() {
    let replay =
        |moves: &[char]| moves.iter().fold(1, |n, &mv| if mv == '+' { n + 1 } else { n * 2 });
    for goal in 1..100_u64 {
        let shortest = (goal.ilog2() + goal.count_ones() - 1) as usize;
        let forward = search_forward(&Number(1), |n| n.0 == goal, &Budget::new()).yes().unwrap();
        let (start, backward) =
            search_backward(&Number(goal), |n| n.0 == 1, &Budget::new()).yes().unwrap();
        assert_eq!(start, Number(1));
        assert_eq!((forward.len(), replay(&forward)), (shortest, goal));
        assert_eq!((backward.len(), replay(&backward)), (shortest, goal));
    }
}

#[test]
fn an_exhausted_search_says_no_and_counts_the_positions() {
    assert_eq!(search_backward(&Number(9), |n| n.0 == 10, &Budget::new()), Verdict::No(10));
}
