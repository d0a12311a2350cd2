//! Several threads give the answers of one, with proofs, however small the table.

use gamecore::{Budget, Cancel, Stop};
use hexboard::proof::check;
use hexboard::{Position, Size};
use hexsearch::Solver;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::common::{config, positions, weak_rules};

/// Room for a few dozen positions.
const TINY: usize = 1 << 15;

/// Compares 1, 2 and 8 threads in this much memory with one in plenty, and checks their proofs.
/// Where there is no room for a proof, the answer is compared without one, and then the memory is
/// doubled. Returns how many of the three needed that.
fn agree(solver: Solver, position: &Position, memory: usize) -> usize {
    let alone = solver.solve_all(position, &Budget::new());
    let expected = (alone.winner(), alone.winning_moves());
    let cramped = |&threads: &usize| {
        let solve = |proof, memory| {
            let budget = Budget::new().with_memory(memory);
            solver.with_threads(threads).with_proof(proof).solve_all(position, &budget)
        };
        let (mut together, mut room) = (solve(true, memory), memory);
        while together.stop() == Some(Stop::Memory) {
            let bare = solve(false, room);
            assert_eq!((bare.winner(), bare.winning_moves()), expected);
            room *= 2;
            together = solve(true, room);
        }
        let proof = together.proof().unwrap().to_string();
        let claim = check(proof.as_bytes(), &Budget::new()).unwrap();
        assert_eq!((together.winner(), together.winning_moves()), expected);
        assert_eq!((Some(claim.winner()), claim.winning_moves()), expected);
        assert!(claim.covers_all_moves());
        room > memory
    };
    [1, 2, 8].into_iter().filter(cramped).count()
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn any_number_of_threads_finds_the_same_moves_and_proves_them(
        position in positions(6..=7, 26..=32),
        memory in prop::sample::select(&[TINY, 1 << 28][..]),
    ) {
        agree(Solver::new().with_rules(weak_rules()), &position, memory);
    }
}

#[test]
#[ignore = "takes minutes; docs/benchmarks.md has the command"]
fn thousands_of_positions_in_tiny_tables() {
    const CASES: usize = 3000;
    let (mut runner, strategy) = (TestRunner::new(config(1)), positions(6..=9, 28..=50));
    let drawn = (0..).map(|case| {
        let solver = Solver::new();
        let solver = if case % 2 == 0 { solver.with_rules(weak_rules()) } else { solver };
        (solver, strategy.new_tree(&mut runner).unwrap().current())
    });
    // Each must overflow the table.
    let hard = drawn.filter(|(solver, position)| {
        let solution = solver.solve_all(position, &Budget::new().with_nodes(300));
        solution.stop().is_none() && solution.spent().nodes() > 50
    });
    let cramped: usize = hard.take(CASES).map(|(solver, it)| agree(solver, &it, TINY)).sum();
    println!("{} proofs checked, of which {cramped} needed more room", 3 * CASES);
}

#[test]
fn the_budget_stops_every_thread_and_counts_their_nodes() {
    let (position, solver) =
        (Position::new(Size::new(11, 11).unwrap()), Solver::new().with_threads(4));
    let solution = solver.solve(&position, &Budget::new().with_nodes(100));
    assert_eq!((solution.stop(), solution.spent().nodes()), (Some(Stop::Nodes), 100));

    let cancel = Cancel::new();
    let observer = {
        let cancel = cancel.clone();
        move |progress: &gamecore::Progress| {
            if progress.nodes() > 50 {
                cancel.cancel()
            }
        }
    };
    let budget = Budget::new().with_cancel(cancel).with_progress(observer);
    assert_eq!(solver.solve(&position, &budget).stop(), Some(Stop::Cancelled));
}
