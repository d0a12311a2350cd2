//! Composed puzzles, against fresh searches of the solver.

use gamecore::{Budget, Game, Stop};
use hexboard::record::Record;
use hexboard::{Cell, CellSet};
use hexsearch::compose::{Composer, Grade, Puzzle};

use crate::games::{nodes, winner};

fn composer(seed: u64) -> Composer {
    Composer::new("5".parse().unwrap(), seed).unwrap()
}

fn assert_sound(puzzle: &Puzzle) {
    let position = puzzle.position();
    let wins = |cell: &Cell| winner(&position.after(cell)) == position.to_move();
    let winning: CellSet = position.moves().filter(wins).collect();
    assert_eq!(winning, puzzle.solution().into());
    assert!(puzzle.proof().claim().covers_all_moves());
    assert!(puzzle.obvious_moves().is_disjoint(winning));

    let record = puzzle.record();
    assert_eq!(record.root().children().count(), 1 + puzzle.obvious_moves().len());
    for tried in record.root().children().skip(1) {
        let refuted = tried.children().next().unwrap();
        assert_eq!(winner(refuted.position()), !position.to_move());
    }
}

// Any seeds would do. These find their puzzles soon.

#[test]
fn a_composed_puzzle_has_one_solution_and_its_seed_repeats_it() {
    for seed in [4, 7] {
        let mut steady = composer(seed);
        let mut interrupted = composer(seed);
        let mut seen = Vec::new();
        for _ in 0..2 {
            let puzzle = steady.compose(&Budget::new()).unwrap();
            assert_sound(&puzzle);
            let shape = puzzle.position().canonical().0;
            assert!(!seen.contains(&shape));
            seen.push(shape);

            assert_eq!(interrupted.compose(&nodes(0)).unwrap_err(), Stop::Nodes);
            // Most of these calls stop in the middle of a search.
            let resumed = (1..).find_map(|call| interrupted.compose(&nodes(50 * call)).ok());
            assert_eq!(resumed.unwrap().position(), puzzle.position());
        }
    }
    assert!(Composer::new("3".parse().unwrap(), 7).is_err());
}

#[test]
fn a_grade_keeps_its_own_puzzles_and_passes_over_the_others() {
    let puzzle = composer(16).with_grade(Grade::Medium).compose(&Budget::new()).unwrap();
    assert_eq!(puzzle.grade(), Grade::Medium);
    assert_sound(&puzzle);

    let job = Budget::new().start();
    let first = composer(4).compose(&job.remaining()).unwrap();
    let other = if first.grade() == Grade::Easy { Grade::Medium } else { Grade::Easy };
    let graded = composer(4).with_grade(other).compose(&nodes(job.progress().nodes()));
    assert!(graded.map_or(true, |puzzle| puzzle.grade() == other));
}

#[test]
fn a_limit_on_nodes_ends_the_search_for_a_puzzle_that_is_not_there() {
    let mut composer = Composer::new("4".parse().unwrap(), 1).unwrap().with_grade(Grade::Expert);
    let job = Budget::new().with_nodes(300).start();
    assert_eq!(composer.compose(&job.remaining()).unwrap_err(), Stop::Nodes);
    assert_eq!(job.progress().nodes(), 300);
}

#[test]
fn a_puzzle_from_a_game_loses_its_needless_stones_and_is_told() {
    // Eric Demer's puzzle, with two stones in a corner that change nothing.
    let game: Record = "5x5 a2 b2 e4 c3 e5 d5".parse().unwrap();
    let composer = Composer::from_record(&game, 1).unwrap();
    let mut puzzle = composer.with_max_stones(4).compose(&Budget::new()).unwrap();
    assert_sound(&puzzle);
    assert!(puzzle.position().empty().len() >= 21, "{}", puzzle.position());

    let text = puzzle.explain(&Budget::new()).unwrap().to_string();
    let record: Record = puzzle.record().sgf().parse().unwrap();
    let (root, solution) = (record.root(), record.root().children().next().unwrap());
    assert!(!root.comment().unwrap().contains(&puzzle.solution().to_string()));
    assert!(root.property("LB").is_none() && solution.comment().unwrap().contains(&text));
    assert!(Composer::from_record(&"(;SZ[4]AB[a1][a2][a3][a4])".parse().unwrap(), 1).is_err());
}
