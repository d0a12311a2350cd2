//! Explanations: true, complete, the same as their proofs, and as short as a player's.

use fastrand::Rng;
use gamecore::reference::winning_moves;
use gamecore::{Budget, Game, Stop};
use hexboard::proof::{Strategy as Player, check};
use hexboard::record::{Node, Record};
use hexboard::{CellSet, Position};
use hexsearch::explain::{Explanation, Fight, Line, Reason};
use hexsearch::{Searcher, Solver};
use proptest::prelude::*;

use crate::common::{config, positions};
use crate::games::{any_cell, empty, nodes, winner};

fn explain(position: &Position) -> Explanation {
    Solver::new().explain(position, &Budget::new()).unwrap()
}

/// The text with its lines joined again.
fn prose(explanation: &Explanation) -> String {
    explanation.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each try is in one variation and outside its line, and none is left but those that `win`.
fn assert_covers(fight: &Fight, win: CellSet) {
    let mut left = fight.mustplay().unwrap_or(win);
    for variation in fight.variations() {
        let tries = variation.tries();
        assert!(!tries.is_empty() && tries.is_subset(left));
        assert!(tries.is_disjoint(variation.line().carrier() | variation.reply().into()));
        left -= tries;
    }
    assert_eq!(left, win);
}

/// Plays every line that is told against the proof, which must give the same replies.
fn assert_plays(line: &Line, player: &Player<'_>) {
    match line.reason() {
        Reason::Chain { parts, .. } => {
            let mut used = CellSet::EMPTY;
            for part in parts {
                assert!(
                    part.carrier().is_disjoint(used) && part.carrier().is_subset(line.carrier())
                );
                used |= part.carrier();
                assert_plays(part, player);
            }
        }
        Reason::Fight(fight) => {
            assert_covers(fight, CellSet::EMPTY);
            for variation in fight.variations() {
                let mut next = player.clone();
                if next.position().winner().is_none() {
                    assert_eq!(
                        next.answer(variation.tries().first().unwrap()),
                        Ok(variation.reply())
                    );
                    assert_plays(variation.line(), &next);
                }
            }
        }
        _ => {}
    }
}

fn assert_consistent(explanation: &Explanation) {
    let (proof, position) = (explanation.proof(), explanation.position());
    assert!(check(proof.to_string().as_bytes(), &Budget::new()).unwrap().covers_all_moves());
    assert_eq!(proof.strategy().last_move(), explanation.winning_move());
    assert_plays(explanation.main_line(), &proof.strategy());
    if let Some(fight) = explanation.tries().filter(|_| explanation.winning_move().is_some()) {
        assert_covers(fight, explanation.winning_moves());
        for variation in fight.variations() {
            let player = proof.strategy_after(variation.tries().first().unwrap()).unwrap();
            assert_eq!(player.last_move(), Some(variation.reply()), "{position}");
            assert_plays(variation.line(), &player);
        }
    }
    assert!(explanation.to_string().lines().all(|line| line.len() <= 100));
    assert!(explanation.html().ends_with("</html>\n"));
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_small_position_is_explained_as_minimax_has_it(position in positions(1..=6, 5..=12)) {
        let explanation = explain(&position);
        let winning: CellSet = winning_moves(&position, &Budget::new()).unwrap().into_iter().collect();
        prop_assert_eq!(explanation.winning_moves(), winning);
        assert_consistent(&explanation);
    }

    #[test]
    fn the_proof_plays_the_lines_that_are_told(position in positions(5..=7, 16..=24)) {
        assert_consistent(&explain(&position));
    }
}

const DEMER: &str = "..... / XO... / ..O.. / ....X / ..... / Black to move";

#[test]
fn demers_puzzle_takes_one_screen_and_ends_in_a_ladder_escape() {
    let explanation = explain(&DEMER.parse().unwrap());
    assert_consistent(&explanation);
    let (text, fight) = (prose(&explanation), explanation.tries().unwrap());
    assert!(explanation.to_string().lines().count() <= 45, "{explanation}");
    assert!(fight.mustplay().unwrap().len() <= 9);
    for words in [
        "only with a3",
        "a2 to the top by edge template II",
        "b4 falls to b3",
        "with e4 as its escape",
    ] {
        assert!(text.contains(words), "{words}: {explanation}");
    }
    assert!(!text.contains("In brief"));
    assert!(
        explanation.ladders().iter().any(|run| run.row() == 2 && run.escape() == "e4".parse().ok())
    );
    assert_eq!(text, prose(&explain(&DEMER.parse().unwrap())));
}

#[test]
fn endertons_puzzle_is_told_as_two_fights() {
    let (black, white) = ("a6 c4 e5".parse().unwrap(), "c3 c5 d4 f3".parse().unwrap());
    let puzzle =
        Position::setup("7".parse().unwrap(), black, white, hexboard::Color::Black).unwrap();
    let explanation = explain(&puzzle);
    assert_consistent(&explanation);
    assert!(
        matches!(explanation.main_line().reason(), Reason::Chain { parts, .. } if parts.len() == 2)
    );
    assert!(prose(&explanation).contains("second-row ladder, with e5 as its escape"));
}

#[test]
fn positions_with_nothing_to_find_say_so() {
    for (position, words) in [
        ("X. / XO / White to move", "The game is over: Black has won."),
        ("X. / XO / Black to move", "The game is over: Black has won."),
        ("... / .X. / ... / Black to move", "Black would win even after a pass"),
        ("... / .X. / ... / White to move", "Black wins, whatever White plays."),
        (". / White to move", "White wins with any move."),
    ] {
        let explanation = explain(&position.parse().unwrap());
        assert_consistent(&explanation);
        assert!(prose(&explanation).contains(words), "{explanation}");
    }
}

#[test]
fn a_budget_that_runs_out_gives_no_explanation() {
    let (puzzle, solver): (Position, _) = (DEMER.parse().unwrap(), Solver::new());
    let nodes = explain(&puzzle).spent().nodes();
    for limit in [0, nodes / 2, nodes - 1] {
        assert_eq!(
            solver.explain(&puzzle, &Budget::new().with_nodes(limit)).err(),
            Some(Stop::Nodes)
        );
    }
    assert_consistent(&solver.explain(&puzzle, &Budget::new().with_memory(1 << 20)).unwrap());
}

#[test]
fn every_refutation_in_an_exported_solution_wins() {
    fn walk(node: Node<'_>, checked: &mut usize) {
        if node.comment().is_some_and(|it| it.starts_with("This fails")) {
            let reply = node.children().next().unwrap();
            assert_eq!(winner(reply.position()), reply.turn().unwrap().0);
            *checked += 1;
        }
        node.children().for_each(|child| walk(child, checked));
    }
    let (mut rng, mut checked) = (Rng::with_seed(1979), 0);
    for _ in 0..25 {
        let position =
            (0..rng.u8(2..6)).fold(empty("5"), |it, _| it.after(&any_cell(&mut rng, &it)));
        let explanation = Solver::new().explain(&position, &Budget::new()).unwrap();
        let record: Record = explanation.record().sgf().parse().unwrap();
        assert_eq!(record.root().position(), &position);
        walk(record.root(), &mut checked);
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn an_explanation_that_is_cut_short_says_what_it_proved_and_nothing_false() {
    let puzzle: Position = DEMER.parse().unwrap();
    let whole = explain(&puzzle);
    let mut known = Vec::new();
    for limit in [0, whole.spent().nodes() / 4, whole.spent().nodes() - 1] {
        let job = nodes(limit).start();
        let cut_short = Searcher::default().explain(&puzzle, &job.remaining()).unwrap_err();
        assert!(cut_short.stop() == Stop::Nodes && job.progress().nodes() <= limit);
        assert!(cut_short.winner().is_none_or(|winner| winner == whole.winner()));
        let possible = cut_short.winning_moves() | cut_short.undecided_moves();
        assert!(cut_short.winning_moves().is_subset(whole.winning_moves()));
        assert!(whole.winning_moves().is_subset(possible));
        known.push(cut_short.to_string());
    }
    assert!(known[0].ends_with("Unknown: out of nodes."), "{}", known[0]);
    assert!(known[2].contains("Black wins with a3 (*).\nThe explanation was not"), "{}", known[2]);
}
