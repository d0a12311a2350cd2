//! Playing, against fresh searches of the solver.

use std::time::{Duration, Instant};

use fastrand::Rng;
use gamecore::{Budget, Cancel, Game};
use hexboard::{Cell, CellSet, Color, Position};
use hexsearch::Solver;
use hexsearch::htp::Engine;
use hexsearch::play::{Outlook, Player};

pub fn empty(size: &str) -> Position {
    Position::new(size.parse().unwrap())
}

pub fn any_cell(rng: &mut Rng, position: &Position) -> Cell {
    position.empty().iter().nth(rng.usize(..position.empty().len())).unwrap()
}

pub fn winner(position: &Position) -> Color {
    Solver::new().solve(position, &Budget::new()).winner().unwrap()
}

pub fn nodes(nodes: u64) -> Budget {
    Budget::new().with_nodes(nodes)
}

#[test]
fn a_proved_win_is_kept_with_no_budget_through_passes_and_moves_taken_back() {
    let mut rng = Rng::with_seed(2000);
    for _ in 0..30 {
        let (mut position, mut player) = (empty("5"), Player::new());
        let mut choice = player.choose(&position, &nodes(5000)).unwrap();
        loop {
            assert_eq!(choice.outlook(), Outlook::Won);
            position.play(choice.cell()).unwrap();
            assert_eq!(winner(&position), Color::Black);
            if position.winner().is_some() {
                break;
            }
            let taken_back = position.after(&any_cell(&mut rng, &position));
            assert_eq!(player.choose(&taken_back, &nodes(0)).unwrap().outlook(), Outlook::Won);
            position = match rng.u8(..5) {
                0 => position.with_to_move(Color::Black),
                _ => position.after(&any_cell(&mut rng, &position)),
            };
            choice = player.choose(&position, &nodes(0)).unwrap();
        }
    }
}

#[test]
fn an_outlook_is_never_wrong_even_if_one_player_is_shown_unrelated_positions() {
    let (mut rng, mut player, mut seen) = (Rng::with_seed(1953), Player::new(), [0; 3]);
    for round in 0..40 {
        let mut position = empty(["5", "5x4", "6x5"][round % 3]);
        while let Some(choice) = player.choose(&position, &nodes([0, 3, 20, 200][rng.usize(..4)])) {
            let mover = position.to_move();
            assert!(position.empty().contains(choice.cell()));
            match choice.outlook() {
                Outlook::Won => {
                    assert_eq!((winner(&position.after(&choice.cell())), seen[0] += 1).0, mover)
                }
                Outlook::Lost => assert_eq!((winner(&position), seen[1] += 1).0, !mover),
                _ => seen[2] += 1,
            }
            position = position.after(&if rng.bool() {
                choice.cell()
            } else {
                any_cell(&mut rng, &position)
            });
        }
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn searching_beats_not_searching_with_either_colour() {
    for (searcher, opening) in [(Color::Black, "a2"), (Color::White, "c3")] {
        let mut position = empty("9").after(&opening.parse().unwrap());
        let mut players = [Player::new(), Player::new()];
        while position.winner().is_none() {
            let budget = nodes(if position.to_move() == searcher { 80 } else { 0 });
            let choice = players[position.to_move() as usize].choose(&position, &budget).unwrap();
            assert!(choice.nodes() <= 80);
            position.play(choice.cell()).unwrap();
        }
        assert_eq!(position.winner(), Some(searcher));
    }
}

#[test]
fn the_player_keeps_to_its_time_and_can_be_cancelled() {
    let (cancel, position) = (Cancel::new(), empty("19").after(&"j10".parse().unwrap()));
    cancel.cancel();
    let short = Budget::new().with_time(Duration::from_millis(200));
    for budget in [short, Budget::new().with_time(Duration::MAX).with_cancel(cancel)] {
        let started = Instant::now();
        let choice = std::thread::spawn(move || Player::new().choose(&position, &budget));
        assert!(position.empty().contains(choice.join().unwrap().unwrap().cell()));
        assert!(started.elapsed() < Duration::from_millis(900));
    }
}

#[test]
fn the_swap_is_exact_on_a_small_board_and_sensible_on_a_large_one() {
    let (player, small) = (Player::new(), empty("4"));
    let taken: CellSet =
        small.moves().filter(|cell| player.wants_swap(&small.after(cell), &nodes(1000))).collect();
    assert_eq!(taken.to_string(), "d1 c2 b3 a4");
    for (cell, strong) in [("f6", true), ("d8", true), ("a1", false), ("f1", false)] {
        let position = empty("11").after(&cell.parse().unwrap());
        assert_eq!(player.wants_swap(&position, &nodes(100)), strong, "{cell}");
    }
    let opening = player.opening(empty("11").size(), &nodes(30));
    assert!(opening.col().min(opening.row()) < 3 || opening.col().max(opening.row()) > 7);
}

#[test]
fn any_line_gets_one_well_formed_reply_and_a_refusal_changes_nothing() {
    let (mut rng, mut engine, budget) = (Rng::with_seed(2006), Engine::new(), nodes(5));
    let listed = engine.respond("list_commands", &budget).unwrap();
    let commands: Vec<&str> =
        listed[2..].split_whitespace().filter(|&it| it != "loadsgf").collect();
    let words = "b w black a1 b2 c3 d2 s19 north east 0 1 4 -1 1e99 swap resign \" é \x07 allow_swap max_time";
    let (words, mut refused): (Vec<&str>, _) = (words.split(' ').collect(), 0);
    engine.respond("boardsize 4", &budget).unwrap();
    for _ in 0..6000 {
        let mut line = commands[rng.usize(..commands.len())].to_owned();
        (0..rng.u8(..4)).for_each(|_| line += &format!(" {}", words[rng.usize(..words.len())]));
        let (before, reply) = (*engine.position(), engine.respond(&line, &budget).unwrap());
        assert_eq!(reply.find("\n\n"), Some(reply.len() - 2), "{line}");
        if !reply.starts_with("= ") {
            assert!(reply.starts_with("? ") && before == *engine.position(), "{line}");
            refused += 1;
        }
    }
    assert!((1000..5500).contains(&refused));
}
