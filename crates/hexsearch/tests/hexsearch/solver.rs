//! Published results, and the budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gamecore::{Budget, Cancel, Stop, Verdict};
use hexboard::{Color, Position};
use hexsearch::{Solver, Technique};

use crate::common::weak_rules;

fn position(size: &str, black: &str, white: &str, to_move: Color) -> Position {
    Position::setup(size.parse().unwrap(), black.parse().unwrap(), white.parse().unwrap(), to_move)
        .unwrap()
}

fn empty(size: &str) -> Position {
    Position::new(size.parse().unwrap())
}

#[test]
fn classic_puzzles_have_their_published_solutions() {
    for (author, puzzle, answer) in [
        ("Piet Hein", position("4", "a4 d1", "c2", Color::White), "b3"),
        ("Claude Berge", position("5", "a5 b2 c3 e2 e3", "a1 b5 c4 d2 d3", Color::White), "b3"),
        ("Eric Demer", position("5", "a2 e4", "b2 c3", Color::Black), "a3"),
        ("Bert Enderton", position("7", "a6 c4 e5", "c3 c5 d4 f3", Color::Black), "b4"),
    ] {
        let solution = Solver::new().solve_all(&puzzle, &Budget::new());
        assert_eq!(solution.winning_moves().to_string(), answer, "{author}");
    }
}

#[test]
fn the_winning_openings_of_4x4_are_the_short_diagonal() {
    let solution = Solver::new().solve_all(&empty("4"), &Budget::new());
    assert_eq!(solution.winning_moves().to_string(), "d1 c2 b3 a4");
}

#[test]
fn the_player_with_the_shorter_way_wins_moving_second() {
    for (size, winner) in [
        ("4x5", Color::White),
        ("1x19", Color::White),
        ("2x19", Color::White),
        ("19x3", Color::Black),
    ] {
        let position = empty(size).with_to_move(!winner);
        assert_eq!(Solver::new().solve(&position, &Budget::new()).winner(), Some(winner), "{size}");
    }
}

#[test]
fn every_technique_changes_the_search() {
    let trace = |solver: Solver| {
        let puzzles = [
            empty("3"),
            empty("5"),
            position("6", "c3 d5 f3", "b1 b5", Color::White),
            position("7", "f2 f5", "d4 e4 f4", Color::Black),
        ];
        puzzles.map(|puzzle| {
            let solution = solver.solve_all(&puzzle, &Budget::new().with_nodes(400));
            (solution.spent().nodes(), solution.carrier())
        })
    };
    let solver = Solver::new().with_rules(hexvc::Rules::fast().with_reach(Some(2)));
    // On puzzles this small, some techniques have work to do only when others are weakened.
    let bases = [
        solver,
        solver.with(Technique::Mustplay, false).with(Technique::Carriers, false),
        solver.with(Technique::Connections, false).with(Technique::CapturedCells, false),
    ];
    // Advice needs a longer search, and has a test of its own.
    for &technique in Technique::ALL.iter().filter(|&&it| it != Technique::Advice) {
        let matters = |&base: &Solver| trace(base.with(technique, false)) != trace(base);
        assert!(bases.iter().any(matters), "{technique:?}");
    }
}

#[test]
fn a_hopeless_search_says_unknown() {
    for (budget, stop) in [
        (Budget::new().with_nodes(3), Stop::Nodes),
        (Budget::new().with_time(Duration::from_millis(30)).with_memory(0), Stop::Time),
    ] {
        let solution = Solver::new().solve(&empty("19"), &budget);
        assert_eq!(solution.verdict(), Verdict::Unknown(stop));
        assert_eq!(solution.undecided_moves().len(), 361);
    }
}

#[test]
fn a_search_reports_progress_and_can_be_cancelled() {
    let (cancel, memory) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let budget = Budget::new().with_cancel(cancel.clone()).with_progress({
        let memory = Arc::clone(&memory);
        move |progress| {
            if progress.nodes() > 2 {
                memory.store(progress.memory() as u64, Ordering::Relaxed);
                cancel.cancel();
            }
        }
    });
    let search = std::thread::spawn(move || Solver::new().solve(&empty("11"), &budget));
    assert_eq!(search.join().unwrap().stop(), Some(Stop::Cancelled));
    assert!(memory.load(Ordering::Relaxed) > 0);
}

#[test]
fn advice_changes_a_long_search_and_not_its_answer() {
    let position = position("7x7", "a4", "", Color::White);
    let solver = Solver::new().with_rules(weak_rules().with_reach(Some(1)));
    let plain = solver.with(Technique::Advice, false).solve(&position, &Budget::new());
    let advised = solver.solve(&position, &Budget::new());
    assert_ne!(advised.spent().nodes(), plain.spent().nodes());
    let together = solver.with_threads(2).with_proof(true).solve(&position, &Budget::new());
    let proved = together.proof().unwrap().claim().winner();
    assert_eq!([advised.winner(), Some(proved)], [plain.winner(); 2]);
}
