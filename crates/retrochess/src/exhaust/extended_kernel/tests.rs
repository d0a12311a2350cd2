use std::cell::Cell;

use gamecore::Budget;

use super::*;
use crate::board::unmove::Manner;
use crate::rules;
use crate::search::within;
use crate::tests::known::{KnownPly, beginnings, for_known_games};

/// `state` after a `ply` of a real game, in which pawns advance as they please.
fn after(mut state: State, ply: &KnownPly, classes: &[[u8; 64]; 2]) -> State {
    let loser = ply.after.turn as usize;
    let mover = state.pawns.on(ply.unmove.from);
    if let Some(victim) = ply.grave().and_then(|grave| state.pawns.on(grave)) {
        state.pawns.put(victim, None);
        state.kernel.pawns[loser] -= 1;
        state.kernel.losses[loser] -= 1;
    } else if mover.is_some() && ply.grave().is_some() {
        state.bury(loser, classes[loser][ply.unmove.to as usize]);
        state.kernel.losses[loser] -= 1;
    }
    if let Some(mover) = mover {
        state.pawns.put(mover, Some(ply.unmove.to));
    }
    state.kernel.columns = File::ALL.map(|file| state.pawns.column(file));
    state
}

/// One search is asked about all the states of a game, so that its caches are put to the test too.
#[test]
fn every_state_of_a_known_game_has_both_kinds_of_kernel() {
    let meter = Budget::new().start();
    let planned = Cell::new(0);
    for_known_games(24, &|game| {
        for game in beginnings(game).step_by(3) {
            let survey = rules::deduce(&game[game.len() - 1].after).unwrap();
            let kernel = ProofKernel::new(&survey, Pruning::ALL);
            let mut search = ExtendedKernel::new(&survey, kernel, Pruning::ALL);
            let mut state = search.start();
            for ply in game {
                let next = after(state, ply, &search.classes);
                // The search leaves out the double step before an en-passant capture.
                if next.pawns != state.pawns && ply.unmove.manner != Manner::EnPassant {
                    let place = format!("{} on the way to {}", ply.before, survey.position);
                    assert!(search.kernel.bound(&state.kernel).is_some(), "{place}");
                    assert!(search.can_place_pawns(&state), "{place}");
                    let plan =
                        |part: &Meter| search.search(&state, &mut Rng::with_seed(0), 0, part);
                    let plan = within(&meter, 20, plan).unwrap();
                    assert_ne!(plan, Some(None), "{place}");
                    planned.update(|count| count + u32::from(plan.is_some()));
                }
                state = next;
            }
            assert!(search.finish(&state).is_some(), "{}", survey.position);
        }
    });
    assert!(planned.get() > 500, "{planned:?}");
}
