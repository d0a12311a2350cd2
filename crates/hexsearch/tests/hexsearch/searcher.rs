//! A searcher gives a fresh solver's answers, whatever it was asked before, and for less work.

use std::sync::mpsc;

use gamecore::reference::winning_moves;
use gamecore::{Budget, Cancel, Game, Stop, Verdict};
use hexboard::proof::{Claim, Proof, check};
use hexboard::{Cell, CellSet, Color, Position, Size};
use hexsearch::{Searcher, Solution, Solver, Technique};
use proptest::prelude::*;

use crate::common::{config, only, positions, weak_rules};

fn opening(side: usize, cell: &str) -> Position {
    Position::new(Size::new(side, side).unwrap()).after(&cell.parse().unwrap())
}

fn checked(proof: &Proof) -> Claim {
    check(proof.to_string().as_bytes(), &Budget::new()).unwrap()
}

/// Asks every kind of question along a random game, under budgets that cut many of them short and
/// that shrink the table. `truth` gives a position's winning moves.
fn wander(solver: Solver, start: Position, seed: u64, truth: impl Fn(&Position) -> CellSet) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut searcher = Searcher::new(solver);
    let mut game = vec![start];
    for _ in 0..16 {
        let position = game[random.usize(..game.len())];
        let mover = position.to_move();
        let winning = truth(&position);
        let winner = if winning.is_empty() { !mover } else { mover };
        let cell: Cell = random.choice(position.moves().collect::<Vec<_>>()).unwrap();
        let nodes = random.choice([0, 1, 3, 10, u64::MAX, u64::MAX]).unwrap();
        let memory = random.choice([0, 3000, 1 << 26, 1 << 26]).unwrap();
        let budget = Budget::new().with_nodes(nodes).with_memory(memory);
        let is_true = |solution: Solution| {
            assert!(solution.winner().is_none_or(|it| it == winner), "{position}");
            assert!(solution.winning_moves().is_subset(winning), "{position}");
            assert!(solution.losing_moves().is_disjoint(winning), "{position}");
            assert!(solution.spent().nodes() <= nodes);
            solution.stop()
        };
        let stop = match random.u8(..6) {
            0 => is_true(searcher.solve(&position, &budget)),
            1 => is_true(searcher.solve_all(&position, &budget)),
            2 => {
                let verdict = searcher.value(&position, cell, &budget).unwrap();
                assert!(verdict.known().is_none_or(|wins| wins == winning.contains(cell)));
                assert!(verdict.no().is_none_or(|carrier| winning.is_subset(carrier)));
                verdict.stop()
            }
            3 => {
                let known = searcher.known(&position);
                let proof = searcher.prove(&position, &budget);
                if let Ok(claim) = proof.as_ref().map(checked) {
                    assert_eq!((*claim.position(), claim.winner()), (position, winner));
                    assert!(known.winning_moves().is_subset(claim.winning_moves()));
                    assert!(known.losing_moves().is_subset(claim.losing_moves()));
                }
                proof.err()
            }
            4 => searcher.rank(&position, &budget).map_or_else(Some, |ranking| {
                let ranked = ranking.candidates();
                assert_eq!(
                    ranked.iter().map(|it| it.cell()).collect::<CellSet>(),
                    position.empty()
                );
                let wins = |cell| winning.contains(cell);
                assert!(ranked.iter().all(|it| it.wins().is_none_or(|won| won == wins(it.cell()))));
                None
            }),
            _ => {
                let line = searcher.best_line(&position, &budget);
                let end = line.moves().iter().fold(position, |at, cell| at.after(cell));
                assert!(line.winner().is_none_or(|it| it == winner));
                assert!(line.stop().is_some() || end.winner() == Some(winner), "{position}");
                line.stop()
            }
        };
        assert!(stop.is_none() || stop == Some(Stop::Nodes) && nodes < u64::MAX, "{stop:?}");
        is_true(searcher.known(&position));
        game.extend(Some(position.after(&cell)).filter(|next| next.winner().is_none()));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn any_order_of_questions_agrees_with_minimax(start in positions(3..=5, 8..=10), seed: u64) {
        let truth = |at: &Position| winning_moves(at, &Budget::new()).unwrap().into_iter().collect();
        wander(Solver::new().with_rules(weak_rules()), start, seed, truth);
    }

    #[test]
    fn any_order_of_deeper_questions_agrees_with_a_fresh_solver(
        start in positions(5..=6, 18..=24),
        seed: u64,
        threads in 1..=2_usize,
    ) {
        let truth = |at: &Position| Solver::new().solve_all(at, &Budget::new()).winning_moves();
        wander(Solver::new().with_rules(weak_rules()).with_threads(threads), start, seed, truth);
    }
}

#[test]
fn asking_again_is_free_and_the_next_position_is_cheap() {
    let position = opening(7, "c2");
    let budget = Budget::new();
    let mut searcher = Searcher::default();
    let first = searcher.solve(&position, &budget);
    assert_eq!(first.spent().nodes(), Solver::new().solve(&position, &budget).spent().nodes());

    let again = searcher.solve(&position, &budget);
    assert_eq!((again.winning_moves(), again.spent().nodes()), (first.winning_moves(), 0));
    let mut prover = Searcher::default();
    prover.solve(&position, &budget);
    // A proof searches only where it cannot derive a connection again.
    let few = Budget::new().with_nodes(first.spent().nodes() / 4);
    assert_eq!(Some(checked(&prover.prove(&position, &few).unwrap()).winner()), first.winner());

    let next = position.after(&prover.best_line(&position, &budget).moves()[0]);
    assert!(Solver::new().solve(&next, &budget).spent().nodes() > 10);
    assert_eq!(searcher.solve(&next, &budget.with_nodes(2)).winner(), first.winner());
}

#[test]
fn a_question_that_was_cut_short_goes_on_where_it_stopped() {
    let position = opening(7, "c2");
    let whole = Solver::new().solve(&position, &Budget::new());
    let slice = Budget::new().with_nodes(10);
    let mut searcher = Searcher::default();
    let slices = (0..1000).take_while(|_| searcher.solve(&position, &slice).stop().is_some());
    let spent = 10 * slices.count() as u64;
    assert!(spent > 100 && spent < 2 * whole.spent().nodes(), "{spent}");
    assert_eq!(searcher.known(&position).winner(), whole.winner());
}

#[test]
fn an_unfinished_search_gives_its_refuted_moves_and_a_line_that_claims_nothing() {
    let position = opening(6, "c4");
    let whole = Solver::new().solve(&position, &Budget::new());
    assert_eq!(whole.verdict(), Verdict::No(()));
    let most = Budget::new().with_nodes(whole.spent().nodes() - 1);
    let part = Solver::new().solve(&position, &most);
    assert!(part.winner().is_none() && !part.losing_moves().is_empty());

    let line = Searcher::default().best_line(&position, &most);
    assert_eq!((line.winner(), line.stop()), (None, Some(Stop::Nodes)));
    assert!(part.undecided_moves().contains(line.moves()[0]));
}

#[test]
fn a_ranking_labels_its_guesses() {
    let position = opening(7, "a1");
    let mut searcher = Searcher::default();
    let ranking = searcher.rank(&position, &Budget::new().with_nodes(1)).unwrap();
    let priors: Vec<f32> = ranking.candidates().iter().map(|it| it.prior()).collect();
    assert!(priors.is_sorted_by(|a, b| a >= b) && (priors.iter().sum::<f32>() - 1.0).abs() < 1e-3);
    assert!(ranking.winner().is_none() && ranking.estimate().unwrap() > 0.5);
    assert!(ranking.candidates().iter().all(|it| it.wins().is_none()));

    let solved = searcher.solve(&position, &Budget::new());
    let ranking = searcher.rank(&position, &Budget::new()).unwrap();
    assert_eq!((ranking.winner(), ranking.estimate()), (solved.winner(), None));
    assert_eq!(ranking.candidates()[0].wins(), Some(true));
    assert!(searcher.value(&position, "a1".parse().unwrap(), &Budget::new()).is_err());
}

#[test]
fn progress_reports_the_moves_that_are_refuted_so_far() {
    // White threatens to cross at f6, and with so few techniques the rest is too much to solve.
    let black = "f5 g5 e7 f7".parse().unwrap();
    let white = "a6 b6 c6 d6 e6 g6 h6 i6 j6 k6".parse().unwrap();
    let position = Position::setup(Size::new(11, 11).unwrap(), black, white, Color::Black).unwrap();
    let slow = only(&[Technique::Connections, Technique::Mustplay]).with_rules(weak_rules());
    let (sender, reports) = mpsc::channel();
    let cancel = Cancel::new();
    let budget = Budget::new().with_cancel(cancel.clone());
    let mut searcher = Searcher::new(slow).with_progress(move |so_far| {
        sender.send(so_far.clone()).unwrap();
        if !so_far.losing_moves().is_empty() {
            cancel.cancel();
        }
    });
    assert_eq!(searcher.solve(&position, &budget).stop(), Some(Stop::Cancelled));
    let last = reports.try_iter().last().unwrap();
    assert_eq!((last.winner(), last.undecided_moves().to_string()), (None, "f6".into()));
    assert!(last.spent().nodes() > 0);
}

#[test]
fn it_keeps_within_each_budget_and_can_still_prove() {
    let mut searcher = Searcher::new(Solver::new().with(Technique::Connections, false));
    let hard = opening(7, "a1");
    searcher.solve(&hard, &Budget::new().with_nodes(30_000));
    assert!(searcher.memory() > 4 << 20, "{}", searcher.memory());

    // That is too little for the trace, so the search goes on without one.
    let small = Budget::new().with_memory(1 << 20);
    let solution = searcher.solve(&hard, &small.clone().with_nodes(10_000));
    assert_eq!(solution.stop(), Some(Stop::Nodes));
    assert!(searcher.memory() <= 1 << 20, "{}", searcher.memory());

    let easy: Position =
        "...X... / ...X... / ...X... / OOO.OOO / ...X... / ...X... / ...X... / Black to move"
            .parse()
            .unwrap();
    assert_eq!(checked(&searcher.prove(&easy, &small).unwrap()).winning_moves().to_string(), "d4");
}
