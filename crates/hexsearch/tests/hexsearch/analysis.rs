//! Analysis, against fresh searches of the solver and against minimax.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use gamecore::{Budget, Cancel, Game, Stop};
use hexboard::record::Record;
use hexboard::{Color, Position};
use hexsearch::analysis::{Assessment, Prospect};
use hexsearch::model::Weights;
use hexsearch::play::{Level, Player};
use hexsearch::training::Pupil;
use hexsearch::{Searcher, Solver};

use crate::games::{any_cell, empty, nodes, winner};

fn after(game: &str) -> Position {
    *game.parse::<Record>().unwrap().position()
}

fn random_position(rng: &mut Rng, size: &str, stones: usize) -> Position {
    let add = |position: Position, _| {
        Some(position.after(&any_cell(rng, &position)))
            .filter(|it| it.winner().is_none())
            .unwrap_or(position)
    };
    (0..stones).fold(empty(size), add)
}

/// Checks a chance against what is said to be proved, and that against the solver.
fn assert_honest(position: &Position, proved: Option<Color>, chance: f64) {
    match proved {
        Some(color) => {
            assert_eq!(color, winner(position), "{position}");
            assert_eq!(chance, f64::from(color == Color::Black));
        }
        None => assert!(0.0 < chance && chance < 1.0, "{chance}\n{position}"),
    }
}

#[test]
fn what_is_proved_is_true_and_no_estimate_is_certain() {
    let (mut rng, mut seen) = (Rng::with_seed(2017), [0; 2]);
    for round in 0..60 {
        let mut searcher = Searcher::new(Solver::new().with_threads(1 + round % 2));
        let mut position = random_position(&mut rng, ["6", "7x6", "6x5"][round % 3], 2);
        for _ in 0..3 {
            let budget = match round % 2 {
                0 => nodes([1, 6, 30, 120][rng.usize(..4)]),
                _ => Budget::new().with_time(Duration::from_millis(4)),
            };
            let assessment = searcher.analyse(&position, &budget);
            let Some(chance) = assessment.chance() else { continue };
            assert_honest(&position, assessment.winner(), chance);
            assert_eq!(assessment.headline().starts_with("Proved"), assessment.winner().is_some());
            seen[usize::from(assessment.winner().is_some())] += 1;
            for candidate in assessment.candidates() {
                let mut line = position;
                assert_honest(
                    &line.after(&candidate.cell()),
                    candidate.winner(),
                    candidate.chance(),
                );
                candidate.line().iter().for_each(|&cell| line.play(cell).unwrap());
            }
            if assessment.winner() == Some(position.to_move()) {
                assert_eq!(assessment.candidates()[0].winner(), assessment.winner());
            }
            position = position.after(&any_cell(&mut rng, &position));
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

/// The tree's pruning by carriers gives no verdict, but a wrong decision would lose games.
#[test]
fn the_tree_alone_decides_as_the_solver_does() {
    let (mut rng, mut searched) = (Rng::with_seed(2019), 0);
    for round in 0..80 {
        let position = random_position(&mut rng, ["5", "6"][round % 2], 2 + round % 3);
        let mut pupil = Pupil::new(Weights::player());
        pupil.grow(&position, None, 150);
        let Err(decision) = pupil.chance(&position) else { continue };
        searched += usize::from(!pupil.moves(&position).is_empty());
        // The win must hold even if the loser has every cell outside the carrier.
        let mut stones = Color::ALL.map(|color| position.stones(color));
        let filled = *hexvc::InferiorCells::new(&position).filled();
        stones[decision.winner as usize] = filled.stones(decision.winner);
        stones[!decision.winner as usize] =
            position.size().cells() - filled.stones(decision.winner) - decision.carrier;
        let conceded = Position::setup(position.size(), stones[0], stones[1], position.to_move());
        assert_eq!([winner(&position), winner(&conceded.unwrap())], [decision.winner; 2]);
    }
    assert!(searched > 10, "{searched}");
}

#[test]
fn a_limit_on_nodes_repeats_on_any_number_of_threads_and_the_tree_is_kept() {
    let position = after("9x9 c3 e5");
    let [alone, threaded] = [1, 3].map(|threads| {
        let mut searcher = Searcher::new(Solver::new().with_threads(threads));
        let first = searcher.analyse(&position, &nodes(60));
        let next = searcher.analyse(&position.after(&first.candidates()[0].cell()), &nodes(1));
        assert!(first.spent().nodes() == 60 && next.candidates()[0].visits() > 1);
        first.candidates().to_vec()
    });
    assert_eq!(alone, threaded);
}

#[test]
fn an_observer_sees_the_estimates_grow_and_can_cancel() {
    let (cancel, seen) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (stopper, log) = (cancel.clone(), Arc::clone(&seen));
    let observer = move |so_far: &Assessment| {
        let mut log = log.lock().unwrap();
        log.push(so_far.spent().nodes());
        if log.len() == 2 {
            stopper.cancel();
        }
    };
    let mut searcher = Searcher::new(Solver::new().with_threads(2)).with_estimates(observer);
    let budget = Budget::new().with_time(Duration::from_secs(100)).with_cancel(cancel);
    let assessment = searcher.analyse(&after("11x11 c3"), &budget);
    assert!(assessment.stop() == Some(Stop::Cancelled) && assessment.chance().is_some());
    assert!(matches!(seen.lock().unwrap()[..], [first, second] if first < second));
    assert_eq!(Searcher::default().analyse(&empty("11"), &nodes(0)).chance(), None);
}

#[test]
fn a_tree_keeps_within_its_memory_through_a_game() {
    let (mut searcher, mut position) = (Searcher::default(), after("13x13 c3"));
    let mut visits = 0;
    for _ in 0..3 {
        let assessment = searcher.analyse(&position, &nodes(400).with_memory(0));
        visits += assessment.candidates()[0].visits();
        position = position.after(&assessment.candidates()[0].cell());
        // The reserves of the tree, the scouts and the solver.
        assert!(searcher.memory() < 20 << 20, "{}", searcher.memory());
    }
    assert!(visits > 100);
}

#[test]
fn under_the_swap_rule_the_second_player_has_the_better_side() {
    let (mut searcher, start) = (Searcher::default(), empty("4"));
    for cell in start.moves() {
        let offered = start.after(&cell);
        let assessment = searcher.analyse_with_swap(&offered, &nodes(1000));
        assert_eq!(assessment.winner(), Some(Color::White));
        assert_eq!(assessment.swaps(), Some(winner(&offered) == Color::Black));
    }
    let opening = searcher.analyse_with_swap(&empty("9"), &nodes(100));
    let chances: Vec<f64> = opening.candidates().iter().map(Prospect::chance).collect();
    assert!(chances[0] > 0.25 && chances.iter().all(|&chance| chance <= 0.5), "{opening}");
    assert!(opening.heat("e5".parse().unwrap()) < opening.heat(opening.candidates()[0].cell()));
    assert_eq!(searcher.analyse_with_swap(&after("4x4 a1 b2"), &nodes(100)).swaps(), None);
}

/// The winner, and the moves until the game ends if the winner hurries and the loser does not.
fn minimax(position: &Position, known: &mut HashMap<Position, (Color, usize)>) -> (Color, usize) {
    if let Some(value) = position.winner().map(|it| (it, 0)).or(known.get(position).copied()) {
        return value;
    }
    let values = position.moves().map(|cell| minimax(&position.after(&cell), known));
    let merit = |&(winner, moves): &(Color, usize)| match winner == position.to_move() {
        true => 100 - moves,
        false => moves,
    };
    let (winner, moves) = values.max_by_key(merit).unwrap();
    *known.entry(*position).or_insert((winner, moves + 1))
}

#[test]
fn a_player_wins_by_the_shortest_way_and_loses_by_the_longest() {
    let (mut rng, mut known, mut longest) = (Rng::with_seed(1942), HashMap::new(), 0);
    for round in 0..40 {
        let mut position =
            random_position(&mut rng, ["4x3", "3x4", "4"][round % 3], [1, 1, 6][round % 3]);
        let mut players = [Player::new(), Player::new()];
        while let Some(choice) =
            players[position.to_move() as usize].choose(&position, &nodes(2000))
        {
            let (winner, moves) = minimax(&position, &mut known);
            let next = position.after(&choice.cell());
            assert_eq!(minimax(&next, &mut known), (winner, moves - 1), "{position}");
            (position, longest) = (next, longest.max(moves));
        }
    }
    assert!(longest >= 6);
}

#[test]
fn a_win_by_any_move_is_named_by_one_that_gets_on() {
    let position = after("7x7 a7 b4 b7 c4 c7 d4 d7 e4 e7 f4 f7");
    let named = Solver::new().solve(&position, &Budget::new()).winning_moves();
    assert!(named.len() == 1 && named.is_subset("a4 a5 g3 g4".parse().unwrap()), "{named}");
    let assessment = Searcher::default().analyse(&position, &nodes(1000));
    assert!(assessment.winner() == Some(Color::White) && assessment.spent().nodes() < 50);
    assert!("a4 a5 g3 g4".contains(&assessment.candidates()[0].cell().to_string()));
}

#[test]
fn a_higher_level_beats_a_beginner_and_a_seed_repeats_a_game() {
    let game = |levels: [Level; 2], seed| {
        let mut players = levels.map(|level| Player::new().with_level(level).with_seed(seed));
        let mut position = empty("7");
        while let Some(choice) = players[position.to_move() as usize].choose(&position, &nodes(50))
        {
            position = position.after(&choice.cell());
        }
        position
    };
    let levels = [Level::Beginner, Level::Intermediate];
    let ends: Vec<Position> = (0..10).map(|seed| game(levels, seed)).collect();
    assert!(ends.iter().filter(|end| end.winner() == Some(Color::White)).count() >= 8);
    assert!(ends[0] == game(levels, 0) && ends[0] != ends[1]);
    assert_eq!(["2", "NOVICE"].map(str::parse), [Ok(Level::Novice); 2]);
    assert!("6".parse::<Level>().is_err());
}
