//! Proofs of every kind of search: checked, read back, played out, and tampered with.

use std::collections::HashMap;

use gamecore::reference::{minimax, winning_moves};
use gamecore::{Budget, Stop};
use hexboard::proof::{Claim, Proof, ProofError, Strategy as Player, check};
use hexboard::{Cell, CellSet, Position};
use hexsearch::{Solver, Technique};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::{config, only, positions, solvers, weak_rules};

fn prove(solver: Solver, position: &Position) -> Proof {
    solver.with_proof(true).solve_all(position, &Budget::new()).proof().unwrap().clone()
}

/// The tuned solver, and two that leave most of the work to the search and to inferior cells.
fn provers() -> [Solver; 3] {
    let weak = Solver::new().with_rules(weak_rules());
    [Solver::new(), weak, weak.with(Technique::Connections, false)]
}

/// Whether the strategy wins against every way to play on.
fn always_wins(player: &Player<'_>) -> bool {
    match player.position().winner() {
        Some(winner) => winner == player.color(),
        None => player.position().empty().iter().all(|cell| {
            let mut next = player.clone();
            let reply = next.answer(cell).unwrap();
            next.position().stone_at(reply) == Some(player.color()) && always_wins(&next)
        }),
    }
}

fn is_true(claim: &Claim) -> bool {
    let (position, budget) = (claim.position(), Budget::new());
    let winning: CellSet = winning_moves(position, &budget).unwrap().into_iter().collect();
    minimax(position, &budget).known() == Some(claim.winner() == position.to_move())
        && claim.winning_moves().is_subset(winning)
        && claim.losing_moves().is_disjoint(winning)
}

/// Changes one word of a line: drops it, or puts another of its kind in its place or beside it.
fn mutate(line: &str, position: &Position, [word, how, choice]: [Index; 3]) -> String {
    let mut words: Vec<String> = line.split(' ').map(String::from).collect();
    let at = 1 + word.index(words.len().max(2) - 1);
    let Some(old) = words.get(at).cloned() else { return line.to_owned() };
    let cells: Vec<Cell> = position.size().cells().iter().collect();
    let cell = choice.get(&cells);
    let kinds = [
        &["black", "white"][..],
        &["top", "bottom", "left", "right"],
        &["or", "capture", "concede", "wall"],
    ];
    let new = match (old.parse::<usize>(), old.split_once('>')) {
        (Ok(number), _) => (1 + choice.index(number + 2)).to_string(),
        (_, Some((first, _))) => format!("{first}>{cell}"),
        _ => kinds
            .iter()
            .find(|kind| kind.contains(&&*old))
            .map_or(cell.to_string(), |kind| (*choice.get(kind)).to_owned()),
    };
    match how.index(4) {
        0 => drop(words.remove(at)),
        1 => words.insert(at, new),
        _ => words[at] = new,
    }
    words.join(" ")
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn every_technique_yields_a_proof_of_all_that_it_found(position in positions(3..=6, 10..=15)) {
        for solver in solvers() {
            let solution = solver.with_proof(true).solve_all(&position, &Budget::new());
            let claim = check(solution.proof().unwrap().to_string().as_bytes(), &Budget::new()).unwrap();
            prop_assert_eq!((claim.position(), Some(claim.winner())), (&position, solution.winner()));
            prop_assert_eq!(claim.winning_moves(), solution.winning_moves());
            prop_assert!(claim.covers_all_moves());
        }
    }

    #[test]
    fn deeper_proofs_read_back_and_win_random_games(
        position in positions(5..=8, 20..=32),
        games in any::<[[Index; 16]; 12]>(),
    ) {
        for solver in [Solver::new(), Solver::new().with_rules(weak_rules())] {
            let proof = prove(solver, &position);
            for text in [format!("{proof}"), format!("{proof:#}")] {
                prop_assert_eq!(&Proof::read(text.as_bytes(), &Budget::new()).unwrap(), &proof);
            }
            for game in games {
                let pick = |index: Index, cells: CellSet| cells.iter().nth(index.index(cells.len())).unwrap();
                let mut player = proof.strategy_after(pick(game[15], position.empty())).unwrap();
                for index in game {
                    if player.position().winner().is_none() {
                        player.answer(pick(index, player.position().empty())).unwrap();
                    }
                }
                prop_assert_eq!(player.position().winner(), Some(player.color()));
            }
        }
    }

    #[test]
    fn a_proof_wins_against_all_play(position in positions(3..=6, 9..=11)) {
        for solver in provers() {
            let proof = prove(solver, &position);
            prop_assert_eq!(proof.strategy().color(), proof.claim().winner());
            prop_assert!(always_wins(&proof.strategy()), "{}", proof);
            for cell in proof.claim().losing_moves() {
                prop_assert!(always_wins(&proof.strategy_after(cell).unwrap()), "{}\n{}", cell, proof);
            }
        }
    }

    #[test]
    fn a_tiny_table_still_yields_a_proof(position in positions(4..=6, 12..=20), bytes in 0..8000_usize) {
        let solver = Solver::new().with_rules(weak_rules()).with_proof(true);
        let cramped = solver.solve_all(&position, &Budget::new().with_memory(bytes));
        prop_assert_eq!(cramped.proof().unwrap().claim().winning_moves(), prove(solver, &position).claim().winning_moves());
    }

    #[test]
    fn a_search_has_a_proof_unless_it_is_cut_short(position in positions(4..=6, 14..=22), nodes in 0..30_u64) {
        let solver = Solver::new().with_rules(weak_rules()).with_proof(true);
        let solution = solver.solve_all(&position, &Budget::new().with_nodes(nodes));
        prop_assert_eq!(solution.proof().is_none(), solution.stop() == Some(Stop::Nodes));
    }
}

/// Each mutant is also tried on positions that differ by a stone or by the turn, where a lemma that
/// has become too strong would prove something false.
#[test]
fn whatever_the_checker_accepts_of_a_tampered_proof_is_true() {
    let tally = std::cell::RefCell::new(HashMap::new());
    let changes = proptest::collection::vec(any::<(Index, [Index; 3], Index)>(), 400);
    let cases = (positions(3..=5, 7..=10), changes);
    let outcome =
        proptest::test_runner::TestRunner::new(config(60)).run(&cases, |(position, changes)| {
            let mut truths = HashMap::new();
            for solver in provers() {
                let text = prove(solver, &position).to_string();
                let mut accepted: Vec<String> = text.lines().map(String::from).collect();
                for &(line, words, header) in &changes {
                    let mut lines = accepted.clone();
                    for at in [6 + line.index(lines.len() - 6), 2 + header.index(8)] {
                        if at != 6 && at < lines.len() {
                            lines[at] = mutate(&lines[at], &position, words);
                        }
                    }
                    let kind = match check(lines.join("\n").as_bytes(), &Budget::new()) {
                        Ok(claim) => {
                            let key = (
                                *claim.position(),
                                claim.winner(),
                                claim.winning_moves(),
                                claim.losing_moves(),
                            );
                            prop_assert!(
                                *truths.entry(key).or_insert_with(|| is_true(&claim)),
                                "{}",
                                lines.join("\n")
                            );
                            let kind = if lines == accepted { "unchanged" } else { "accepted" };
                            accepted = lines;
                            kind
                        }
                        Err(ProofError::Lemma { rule, .. }) => rule,
                        Err(ProofError::Claim { .. }) => "claim",
                        Err(_) => "syntax",
                    };
                    *tally.borrow_mut().entry(kind).or_insert(0) += 1;
                }
            }
            Ok(())
        });
    outcome.unwrap();
    let tally = tally.into_inner();
    for kind in ["accepted", "claim", "and", "key", "or", "capture", "concede", "wall"] {
        assert!(tally.get(kind).is_some_and(|&count| count >= 20), "too few of {kind}: {tally:?}");
    }
}

#[test]
fn a_finished_game_has_a_proof() {
    for text in ["X. / XO / White to move", "X. / XO / Black to move", "O / Black to move"] {
        let position: Position = text.parse().unwrap();
        let proof = prove(Solver::new(), &position);
        assert_eq!(Some(proof.claim().winner()), position.winner());
        assert_eq!((proof.claim().lemmas(), proof.strategy().last_move()), (1, None));
    }
}

#[test]
fn recording_does_not_change_what_the_search_finds() {
    let position: Position =
        "......./......./......./......./..X..../......./.......".parse().unwrap();
    let [plain, proved] =
        [false, true].map(|on| Solver::new().with_proof(on).solve(&position, &Budget::new()));
    assert_eq!((plain.carrier(), plain.verdict()), (proved.carrier(), proved.verdict()));
    assert!(plain.proof().is_none() && proved.proof().is_some());
}

#[test]
fn a_proof_that_outgrows_its_memory_is_unknown() {
    let position: Position = "..... / ..... / ..... / ..... / X....".parse().unwrap();
    let solution = only(&[]).with_proof(true).solve(&position, &Budget::new().with_memory(4 << 20));
    assert_eq!((solution.stop(), solution.proof()), (Some(Stop::Memory), None));
}
