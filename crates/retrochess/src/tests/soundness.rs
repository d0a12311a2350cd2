//! No rule and no exhaustive search may refute a position of a game.

use super::*;
use crate::board::geometry::{camp, rank};
use crate::exhaust::order::Order;
use crate::exhaust::squares::Squares;
use crate::exhaust::{Effort, cage, doors};
use crate::{Color, Facts, Square, rules};

#[test]
fn no_rule_refutes_a_position_of_a_game() {
    for seed in seeds(200) {
        for (_, position) in random_game(seed) {
            assert_eq!(rules::deduce(&position).err(), None, "{position}");
        }
    }
}

#[test]
fn no_exhaustive_search_refutes_a_position_of_a_game() {
    let (mut meter, mut finished) = (Budget::new().start(), [0; 4]);
    for seed in seeds(150) {
        for (_, position) in random_game(seed).into_iter().rev().step_by(23) {
            let survey = rules::deduce(&position).unwrap();
            let mut rng = Rng::with_seed(seed);
            let window = rng.choice(cage::windows().collect::<Vec<_>>()).unwrap();
            let mut squares = Squares::new(&survey, Order::new(&survey));
            let results = [
                Order::new(&survey).exists(&mut Effort::new(&mut meter, 500)),
                squares
                    .plan(&mut rng, 0, &mut Effort::new(&mut meter, 500))
                    .map(|plan| plan.is_some()),
                doors::open(&survey, &mut Effort::new(&mut meter, 300)),
                cage::opens(&position, window, &mut Effort::new(&mut meter, 500)),
            ];
            assert!(!results.contains(&Ok(false)), "{results:?} for {position} in {window:?}");
            results
                .iter()
                .zip(&mut finished)
                .for_each(|(result, count)| *count += u32::from(result.is_ok()));
        }
    }
    assert!(finished.iter().all(|&count| count > 200), "{finished:?}");
}

#[test]
fn the_facts_are_true_of_the_game_that_was_played() {
    let mut captures = 0;
    for seed in seeds(150) {
        // The origin of the unit on each square, and each capture's square, victim and taker.
        let mut origins =
            Square::ALL.map(|at| (camp(Color::White) | camp(Color::Black)).has(at).then_some(at));
        let (mut now, mut moved, mut taken) = (Position::initial(), Vec::new(), Vec::new());
        for (played, after) in random_game(seed) {
            for grave in now.side(!now.turn) - after.side(!now.turn) {
                taken.push((
                    played.to(),
                    origins[grave as usize].take().unwrap(),
                    origins[played.from() as usize],
                ));
            }
            let rook = (now.side(now.turn) ^ after.side(now.turn))
                - played.from().bitboard()
                - played.to().bitboard();
            let rook = (rook & now.occupied()).into_iter().zip(rook & after.occupied());
            for (from, to) in rook.chain([(played.from(), played.to())]) {
                origins[to as usize] = origins[from as usize].take();
                moved.extend(origins[to as usize]);
            }
            now = after;
        }
        let facts = Facts::new(&now).unwrap();
        for square in now.occupied() {
            let (origin, (color, piece)) =
                (origins[square as usize].unwrap(), now.unit_on(square).unwrap());
            assert!(facts.origins(square).has(origin), "{square} in {now}");
            assert!(!facts.unmoved().has(square) || !moved.contains(&origin), "{square} in {now}");
            assert!(
                !facts.promoted().has(square) || piece != Piece::Pawn && rank(color, 1).has(origin)
            );
        }
        for fact in facts.captures() {
            let is_it = |&(square, victim, taker): &(Square, Square, Option<Square>)| {
                fact.squares().has(square)
                    && fact.victims().has(victim)
                    && fact.pawn().is_none_or(|pawn| origins[pawn as usize] == taker)
            };
            assert!(taken.iter().any(is_it), "{fact:?} in {now}");
            captures += 1;
        }
    }
    assert!(captures > 50, "{captures}");
}
