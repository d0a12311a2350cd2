//! Reviews, against fresh searches of the solver and against minimax.

use fastrand::Rng;
use gamecore::reference::winning_moves;
use gamecore::{Budget, Cancel, Game, Stop};
use hexboard::record::{Action, Record};
use hexboard::{CellSet, Color, Move, Position};
use hexsearch::review::{Review, Turn};
use hexsearch::{Searcher, Solver};

use crate::games::{any_cell, empty, nodes, winner};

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
            assert_eq!(turn.chance(), turn.winner_after().map(|it| f64::from(it == Color::Black)));
            assert_eq!(turn.is_turning_point(), threw);
            let best = turn.best_move().unwrap().apply(turn.position(), turn.color(), 9).unwrap();
            assert_eq!(Some(winner(&best)), solution.winner());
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
            let is_proved = partial.winner_after().is_some();
            assert!(partial.chance().is_none_or(|it| (it == 0.0 || it == 1.0) == is_proved));
            let possible = partial.winning_moves() | partial.undecided_moves();
            assert!(
                partial.is_mistake() != Some(true) || whole.winning_moves().is_subset(possible)
            );
        }
    }
    assert!(mistakes > 40);
}

fn review(game: &str) -> Review {
    Solver::new().review(&game.parse().unwrap(), &Budget::new())
}

fn mistakes(review: &Review) -> Vec<usize> {
    review.mistakes().map(Turn::number).collect()
}

#[test]
fn swaps_and_resignations_are_judged_too() {
    for (game, numbers) in [
        ("3x3 b2 swap-pieces a1", &[][..]),
        ("3x3 a1 swap-pieces b2", &[2]),
        ("3x3 a1 swap-sides b2", &[2]),
        ("3x3 b2 swap-sides a1 resign", &[4]),
        ("3x3 b2 a1 resign", &[3]),
        ("3x3 b2 a1 forfeit", &[]),
        ("3x3 b2 resign", &[]),
        ("3x3 pass b2", &[1]),
        // Two handicap stones, of which the first alone would lose.
        ("(;GM[11]SZ[3];B[a1];B[b2];W[c1])", &[]),
        ("(;GM[11]SZ[3]AB[a1]PL[W];W[swap-pieces])", &[1]),
        // The second move is all that the set-up leaves to judge, and it ends the game.
        ("(;GM[11]SZ[3];B[b2];AB[b1]PL[B];B[b3])", &[]),
    ] {
        let review = review(game);
        assert_eq!(mistakes(&review), numbers, "{game}");
        assert_eq!(review.record().sgf().matches("BM[").count(), numbers.len());
    }
}

/// Every first move and every reply on 3x3, in games whose record shows the swap rule.
#[test]
fn under_the_swap_rule_only_the_reply_can_be_a_mistake() {
    let start = empty("3");
    let minimax = |position: &Position| -> CellSet {
        winning_moves(position, &Budget::new()).unwrap().into_iter().collect()
    };
    for first in start.moves() {
        let offered = start.after(&first);
        let winning = minimax(&offered);
        let stones = offered.moves().map(|cell| (Action::from(cell), winning.contains(cell)));
        let swaps = [Move::SwapPieces, Move::SwapSides].map(|it| (it.into(), winning.is_empty()));
        for (reply, keeps_win) in stones.chain(swaps).chain([(Action::Resign, false)]) {
            let mut record = Record::new(start);
            record.play(Color::Black, first).unwrap();
            record.play(Color::White, reply).unwrap();
            record.back();
            record.play(Color::White, Move::SwapSides).unwrap();

            let review = Solver::new().review(&record, &Budget::new());
            let [offer, choice] = review.turns() else { panic!("{review}") };
            assert_eq!(review.swap_rule(), Some(true));
            assert_eq!(offer.is_mistake(), Some(false), "{review}");
            for winner in [offer.winner_before(), offer.winner_after(), choice.winner_before()] {
                assert_eq!(winner, Some(Color::White), "{review}");
            }
            assert_eq!(choice.is_mistake(), Some(!keeps_win), "{review}");
            if !keeps_win {
                assert_eq!(choice.winning_moves(), winning, "{review}");
                assert_eq!(choice.swap_wins(), winning.is_empty(), "{review}");
            }
        }
    }
}

#[test]
fn the_words_are_true_whatever_the_record_shows_of_the_swap_rule() {
    for (game, rule, words) in [
        ("4x4 a1 swap-pieces", Some(true), "One move threw a win away."),
        ("4x4 d1 swap-pieces", Some(true), "White wins after moves 1 to 2."),
        ("4x4 a1 d1", None, "threw the win away, if there was no swap rule."),
        ("4x4 d1 a1", None, "every first move loses, and White wins here by swapping."),
        ("(;GM[11]SZ[3];B[b2](;W[a1])(;W[swap-pieces]))", Some(true), "Only a swap kept it."),
        ("(;GM[11]SZ[3]PB[Ann]PW[Bob];B[b2];W[swap-sides])", Some(true), "and Bob is Black."),
        ("(;GM[11]SZ[3];B[a1];W[c3];B[b2];W[swap-sides])", Some(true), "to come after move 2"),
        ("(;GM[11]SZ[3]AB[b1][b2]PL[B];B[a1];W[swap-sides])", Some(true), "2 moves kept it: a3 b3"),
        ("(;GM[11]SZ[3]AW[c3]PL[B];B[a1])", Some(false), "Black's a1, threw the win away. "),
    ] {
        let review = review(game);
        assert_eq!(review.swap_rule(), rule, "{game}");
        assert!(review.to_string().contains(words), "{game}: {review}");
    }
}

#[test]
fn a_game_of_very_many_passes_keeps_its_budget_and_can_be_read_again() {
    let passes = Record::MAX_NODES / 2 - 500;
    let game = format!("(;GM[11]SZ[2]{})", ";B[pass];W[pass]".repeat(passes));
    let record: Record = game.parse().unwrap();
    let mut searcher = Searcher::default();
    let review = searcher.review(&record, &Budget::new());
    assert_eq!(review.mistakes().count(), 2 * passes);
    assert_eq!(review.to_string().matches("to move").count(), 6);
    let annotated: Record = review.record().sgf().parse().unwrap();
    assert_eq!(annotated.moves(), record.moves());

    // The searcher now knows every position, so only the review itself looks at the budget.
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = searcher.review(&record, &Budget::new().with_cancel(cancel));
    assert_eq!((stopped.stop(), mistakes(&stopped)), (Some(Stop::Cancelled), vec![]));
}

#[test]
fn a_review_leaves_its_searcher_knowing_the_game_and_is_the_same_on_two_threads() {
    let record: Record = "5x5 a1 e5 b1 a5 c3 b3 e1".parse().unwrap();
    let mut searcher = Searcher::default();
    let first = searcher.review(&record, &Budget::new());
    assert!(first.spent().nodes() > 0 && first.mistakes().count() > 1);
    // Only a line after a better move may take another way.
    assert!(4 * searcher.review(&record, &Budget::new()).spent().nodes() < first.spent().nodes());
    let threaded = Solver::new().with_threads(2).review(&record, &Budget::new());
    assert_eq!(threaded.to_string(), first.to_string());
}

#[test]
fn names_and_comments_stay_text_in_a_review() {
    let (nasty, mut record) = ("<script>]\n\x1b[2J", "3x3 a1 b2".parse::<Record>().unwrap());
    record.set_player(Color::Black, nasty);
    record.comment(nasty);
    let review = Solver::new().review(&record, &Budget::new());
    // The page has one script of its own.
    assert!(review.html().matches("<script").count() == 1 && review.html().contains("&#60;script"));
    assert!(review.to_string().starts_with("<script>]  [2J against White"));
    let back: Record = review.record().sgf().parse().unwrap();
    assert!(
        back.player(Color::Black) == Some(nasty)
            && back.current().comment().unwrap().starts_with(nasty)
    );
}

#[test]
fn a_game_that_is_too_large_to_solve_gets_chances_and_a_turning_point() {
    // White's corner stones throw away an even game.
    let game = "(;GM[11]SZ[11]PB[Ann]PW[Bob];B[a3];W[swap-sides];W[e7];B[g5];W[a1];B[f7];W[k11])";
    let review = Solver::new().review(&game.parse().unwrap(), &nodes(500));
    assert_eq!((review.stop(), review.mistakes().count()), (Some(Stop::Nodes), 0));
    for turn in review.turns() {
        assert!(turn.chance().is_some_and(|it| 0.0 < it && it < 1.0) && turn.best_move().is_some());
    }
    let players: Vec<_> = review.turns().iter().filter_map(Turn::player).collect();
    assert_eq!(players, ["Ann", "Bob", "Ann", "Bob", "Ann", "Bob", "Ann"]);
    assert!(review.turning_points().any(|turn| turn.number() == 5), "{review}");
    assert!(review.to_string().contains("Move 5, Ann's a1 (White), leaves a chance of about"));
    let annotated: Record = review.record().sgf().parse().unwrap();
    assert_eq!(annotated.main_line().nth(4).unwrap().children().count(), 2);
}

#[test]
fn a_game_that_is_given_up_at_once_needs_no_search() {
    for game in ["13x13 c3 forfeit", "19x19 c3 resign", "11x11 forfeit"] {
        let review = review(game);
        assert!(review.stop().is_none() && review.spent().nodes() < 20, "{game}");
        assert!(review.to_string().contains("before it had begun"), "{review}");
    }
}

#[test]
fn a_mistake_is_explained_on_the_page_and_in_the_record() {
    let mut searcher = Searcher::default();
    let mut review = searcher.review(&"4x4 c2 b3 a2".parse().unwrap(), &Budget::new());
    review.explain(&mut searcher, &Budget::new());
    let told = review.mistakes().last().and_then(Turn::explanation).unwrap();
    assert!(told.contains("Black's a2 loses"), "{told}");
    assert!(review.html().contains("Why a2 loses") && review.record().sgf().contains("a2 loses"));
}
