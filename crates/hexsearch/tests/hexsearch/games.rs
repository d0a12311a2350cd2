//! Playing, reviewing and composing, against fresh searches of the solver.

use std::time::{Duration, Instant};

use fastrand::Rng;
use gamecore::{Budget, Cancel, Game, Stop};
use hexboard::record::{Action, Node, Record};
use hexboard::{Cell, CellSet, Color, Position};
use hexsearch::Solver;
use hexsearch::compose::{Composer, Grade};
use hexsearch::htp::Engine;
use hexsearch::play::{Outlook, Player};

fn empty(size: &str) -> Position {
    Position::new(size.parse().unwrap())
}

fn any_cell(rng: &mut Rng, position: &Position) -> Cell {
    position.empty().iter().nth(rng.usize(..position.empty().len())).unwrap()
}

fn winner(position: &Position) -> Color {
    Solver::new().solve(position, &Budget::new()).winner().unwrap()
}

fn nodes(nodes: u64) -> Budget {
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

fn random_game(rng: &mut Rng, size: &str) -> Record {
    let mut record = Record::new(empty(size));
    while record.position().winner().is_none() {
        let position = *record.position();
        let action = if rng.u8(..12) == 0 { Action::Pass } else { any_cell(rng, &position).into() };
        record.play(position.to_move(), action).unwrap();
    }
    record
}

#[test]
fn a_review_agrees_with_solving_each_position_afresh() {
    let (mut rng, mut mistakes) = (Rng::with_seed(2008), 0);
    for round in 0..24 {
        let record = random_game(&mut rng, ["4", "5", "5x4"][round % 3]);
        let review = Solver::new().review(&record, &Budget::new());
        assert_eq!((review.stop(), review.turns().len()), (None, record.moves()));
        let annotated: Record = review.record().sgf().parse().unwrap();
        for (turn, node) in review.turns().iter().zip(annotated.main_line().skip(1)) {
            let solution = Solver::new().solve_all(turn.position(), &Budget::new());
            let threw =
                solution.winner() == Some(turn.color()) && winner(node.position()) != turn.color();
            assert_eq!((turn.winner_before(), turn.is_mistake()), (solution.winner(), Some(threw)));
            assert_eq!(node.property("BM").is_some(), threw);
            if threw {
                assert_eq!(turn.winning_moves(), solution.winning_moves());
                assert_eq!(
                    node.parent().unwrap().children().count(),
                    1 + turn.winning_moves().len()
                );
                mistakes += 1;
            }
        }
        // A review that is cut short says less, and nothing different.
        for (partial, whole) in
            Solver::new().review(&record, &nodes(6)).turns().iter().zip(review.turns())
        {
            assert!(partial.is_mistake().is_none_or(|it| Some(it) == whole.is_mistake()));
            assert!(partial.winning_moves().is_subset(whole.winning_moves()));
            let possible = partial.winning_moves() | partial.undecided_moves();
            assert!(
                partial.is_mistake() != Some(true) || whole.winning_moves().is_subset(possible)
            );
        }
    }
    assert!(mistakes > 40);
}

#[test]
fn swaps_and_resignations_are_judged_too() {
    for (game, numbers) in [
        ("3x3 b2 swap-pieces a1", &[][..]),
        ("3x3 a1 swap-pieces b2", &[1, 2]),
        ("3x3 a1 swap-sides b2", &[1, 2]),
        ("3x3 b2 a1 resign", &[3]),
        ("3x3 b2 a1 forfeit", &[]),
    ] {
        let review = Solver::new().review(&game.parse().unwrap(), &Budget::new());
        assert_eq!(review.mistakes().map(|it| it.number()).collect::<Vec<_>>(), numbers, "{game}");
        assert_eq!(review.record().sgf().matches("BM[").count(), numbers.len());
    }
}

#[test]
fn names_and_comments_stay_text_in_a_review() {
    let (nasty, mut record) = ("<script>]\n\x1b[2J", "3x3 a1 b2".parse::<Record>().unwrap());
    record.set_player(Color::Black, nasty);
    record.comment(nasty);
    let review = Solver::new().review(&record, &Budget::new());
    assert!(!review.html().contains("<script") && review.html().contains("&#60;script"));
    assert!(review.to_string().starts_with("<script>]  [2J against White"));
    let back: Record = review.record().sgf().parse().unwrap();
    assert!(
        back.player(Color::Black) == Some(nasty)
            && back.current().comment().unwrap().starts_with(nasty)
    );
}

#[test]
fn a_composed_puzzle_has_one_solution_and_its_seed_repeats_it() {
    let composer = Composer::new("5".parse().unwrap(), 7).unwrap();
    let (mut steady, mut interrupted, mut seen) = (composer.clone(), composer, Vec::new());
    for _ in 0..4 {
        let puzzle = steady.compose(&Budget::new()).unwrap();
        let position = *puzzle.position();
        let winning: CellSet = position
            .moves()
            .filter(|it| winner(&position.after(it)) == position.to_move())
            .collect();
        assert_eq!(winning, puzzle.solution().into());
        assert!(
            puzzle.proof().claim().covers_all_moves()
                && puzzle.obvious_moves().is_disjoint(winning)
        );
        assert!(!seen.contains(&position.canonical().0));
        seen.push(position.canonical().0);
        assert_eq!(interrupted.compose(&nodes(0)).unwrap_err(), Stop::Nodes);
        assert_eq!(interrupted.compose(&Budget::new()).unwrap().position(), &position);
    }
    assert_eq!(
        steady.with_grade(Grade::Medium).compose(&Budget::new()).unwrap().grade(),
        Grade::Medium
    );
    assert!(Composer::new("3".parse().unwrap(), 7).is_err());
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
