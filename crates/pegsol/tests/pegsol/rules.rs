//! The rule of the game, and the invariants, on random boards.

use fastrand::Rng;
use gamecore::reference::{search_backward, search_forward};
use gamecore::{Budget, Puzzle, Retract};
use pegsol::{
    Board, Classes, Diagonals, Error, Hole, Illegal, Jump, Lattice, Pagoda, Position, Problem,
    Solver,
};

fn positions(seed: u64, count: usize, side: usize) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed);
    let lattices = [Lattice::Orthogonal, Lattice::Diagonal, Lattice::Both, Lattice::Triangular];
    lattices.into_iter().cycle().take(count).map(move |lattice| {
        let (columns, rows) = (rng.usize(3..=side), rng.usize(3..=side));
        let places = (0..columns * rows).filter(|&i| i == 0 || rng.usize(..8) > 0);
        let board = Board::new(lattice, places.filter_map(|i| Hole::new(i % columns, i / columns)))
            .unwrap();
        Position::with_pegs(&board, board.holes().iter().copied().filter(|_| rng.usize(..3) > 0))
            .unwrap()
    })
}

#[test]
fn jumps_are_played_and_taken_back_alike() {
    for position in positions(1, 100, 6) {
        let holes = position.board().holes();
        let pairs = holes.iter().flat_map(|&from| holes.iter().map(move |&to| Jump::new(from, to)));
        let legal = pairs.filter(|&jump| position.play(jump).is_ok());
        assert_eq!(legal.count(), position.jumps().count());
        for (jump, next) in position.successors() {
            assert_eq!(position.play(jump), Ok(next.clone()));
            assert_eq!(next.peg_count() + 1, position.peg_count());
            assert!(next.predecessors().any(|back| back == (jump, position.clone())));
            assert_eq!(next.complement().play(jump), Ok(position.complement()));
        }
        assert!(
            position.predecessors().all(|(jump, before)| before.play(jump) == Ok(position.clone()))
        );
    }
}

#[test]
fn the_plain_search_runs_backward_too() {
    let (start, goal): (Position, Position) = ("oo.o".parse().unwrap(), ".o..".parse().unwrap());
    let (_, jumps) =
        search_backward(&goal, |position| *position == start, &Budget::new()).yes().unwrap();
    assert_eq!(format!("{jumps:?}"), "[a1-c1, d1-b1]");
}

#[test]
fn an_illegal_jump_names_its_fault() {
    let position: Position = "ooo./o_../.oo.".parse().unwrap();
    let hole = |name: &str| name.parse().unwrap();
    for (jump, why) in [
        ("a3-c3", Illegal::Occupied(hole("c3"))),
        ("d3-b3", Illegal::NothingToMove(hole("d3"))),
        ("c3-c1", Illegal::NothingToTake(hole("c2"))),
        ("a2-c2", Illegal::NoSuchHole(hole("b2"))),
        ("c3-e3", Illegal::NoSuchHole(hole("e3"))),
        ("b3-d1", Illegal::NotInLine),
        ("a3-d3", Illegal::NotInLine),
        ("a3-a3", Illegal::NotInLine),
    ] {
        assert_eq!(position.play(jump.parse().unwrap()), Err(why), "{jump}");
    }
}

#[test]
fn no_jump_changes_the_class_or_a_phase() {
    for position in positions(2, 300, 9) {
        let (classes, families) = (Classes::of(position.board()), Diagonals::of(position.board()));
        for (_, next) in position.successors() {
            assert!(classes.same(&position, &next));
            assert!(
                families.iter().all(|family| family.in_phase(&position) == family.in_phase(&next))
            );
        }
    }
}

#[test]
fn a_class_is_exactly_what_changes_of_three_in_line_can_reach() {
    for start in positions(3, 60, 4).filter(|start| start.board().holes().len() <= 12) {
        let (board, classes) = (start.board(), Classes::of(start.board()));
        let mut class = std::collections::HashSet::from([start.clone()]);
        for jump in board.jumps() {
            let line = [jump.from(), jump.over().unwrap(), jump.to()];
            let changed = |position: &Position| {
                let pegs =
                    board.holes().iter().filter(|&h| position.has_peg(*h) != line.contains(h));
                Position::with_pegs(board, pegs.copied()).unwrap()
            };
            class.extend(class.iter().map(changed).collect::<Vec<_>>());
        }
        assert_eq!(class.len() << classes.rank(), 1 << board.holes().len());
        let mut singles: Vec<_> =
            class.iter().filter(|p| p.peg_count() == 1).flat_map(Position::pegs).collect();
        let mut finishes = classes.finishes(&start);
        singles.sort();
        finishes.sort();
        assert_eq!(finishes, singles);
        if board.parts().len() == 1 && board.jumps().next().is_some() && start.peg_count() > 0 {
            let fewest = class.iter().map(Position::peg_count).filter(|&pegs| pegs > 0).min();
            assert_eq!(Some(classes.fewest_pegs(&start)), fewest, "{start:?}");
        }
    }
}

#[test]
fn the_pagodas_that_are_found_never_rise() {
    let (budget, mut found) = (Budget::new(), 0);
    for start in positions(4, 120, 4) {
        for hole in Classes::of(start.board()).finishes(&start) {
            let goal = Position::with_pegs(start.board(), [hole]).unwrap();
            let problem = Problem::new(start.clone(), goal.clone()).unwrap();
            let Some(argument) = Solver::new().solve(&problem, &budget).no() else { continue };
            for pagoda in argument.steps()[0].pagodas() {
                assert!(pagoda.value(&start) < pagoda.value(&goal));
                let rises = |p: &Position| {
                    p.successors().any(|(_, next)| pagoda.value(&next) > pagoda.value(p))
                };
                assert_eq!(search_forward(&start, rises, &budget).known(), Some(false));
                found += 1;
            }
        }
    }
    assert!(found > 30, "{found}");
}

#[test]
fn weights_that_can_rise_are_refused() {
    let board = "...".parse::<Position>().unwrap().board().clone();
    assert!(Pagoda::new(&board, vec![i32::MAX; 3]).is_ok());
    assert_eq!(Pagoda::new(&board, vec![1, 0, 0]), Err(Error::NotPagoda("c1-a1".parse().unwrap())));
    assert!(Pagoda::new(&board, vec![i32::MIN; 3]).is_err());
    assert!(matches!(Pagoda::new(&board, vec![1]), Err(Error::Weights { holes: 3, .. })));
}

#[test]
fn the_built_in_boards_have_their_holes_symmetries_parts_and_classes() {
    for (name, facts) in [
        ("english", [33, 32, 8, 1, 4]),
        ("French", [37, 36, 8, 1, 4]),
        ("wiegleb", [45, 44, 8, 1, 4]),
        ("Diamond 41", [41, 40, 8, 1, 4]),
        ("diagonal-8x8", [64, 48, 8, 2, 8]),
        ("triangle5", [15, 14, 6, 1, 2]),
        ("6x4", [24, 23, 4, 1, 4]),
    ] {
        let start = Position::named(name).unwrap();
        let board = start.board();
        let (holes, rank) = (board.holes().len(), Classes::of(board).rank());
        assert_eq!(
            [holes, start.peg_count(), board.symmetries(), board.parts().len(), rank],
            facts,
            "{name}"
        );
    }
    for name in ["27x1", "17x16", "triangle23", "1x9999"] {
        assert!(matches!(Position::named(name), Err(Error::TooLarge { .. })), "{name}");
    }
    assert_eq!(Position::named("triangle0"), Err(Error::Empty));
}
