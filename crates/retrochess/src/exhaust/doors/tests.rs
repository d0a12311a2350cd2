use super::*;
use crate::board::unmove::Manner;
use crate::rules;
use crate::tests::known::{beginnings, for_known_games};

/// The pawns of a state and the kinds of its officers: all that a game determines of it.
type Outline = ([BitBoard; 2], [[u8; 6]; 2]);

fn outline(state: &State) -> Outline {
    let mut officers = [[0; 6]; 2];
    state.officers.iter().for_each(|it| officers[it.color as usize][it.piece as usize] += 1);
    (state.pawns, officers)
}

/// The states with this `outline` that the search goes on to from the `states`.
fn follow(doors: &Doors, states: &[State], wanted: Outline) -> Vec<State> {
    let mut found = Vec::new();
    for mut next in states.iter().flat_map(|state| doors.retractions(state)) {
        if outline(&next) == wanted && doors.has_origins(&next) {
            doors.spread(&mut next);
            if !found.contains(&next) {
                found.push(next);
            }
        }
    }
    found
}

#[test]
fn the_pawn_moves_of_a_known_game_can_be_taken_back_and_bring_everyone_home() {
    for_known_games(24, &|game| {
        for game in beginnings(game).step_by(3) {
            let end = game[game.len() - 1].after;
            let survey = rules::deduce(&end).unwrap();
            let doors = Doors::new(&survey);
            let mut states = vec![doors.start(Pruning::ALL)];
            let (mut pawns, mut officers) = outline(&states[0]);
            // The units on the board, and those that their pawns uncapture.
            let mut followed = end.occupied();
            for ply in game.iter().rev() {
                let by_followed_pawn =
                    ply.unmove.piece() == Piece::Pawn && followed.has(ply.unmove.to);
                followed = ply.traced_back(followed);
                if !by_followed_pawn {
                    continue;
                }
                let crate::Unmove { from, mut to, landed, captured, manner } = ply.unmove;
                let own = ply.before.turn as usize;
                if let Some(over) = cozy_chess::get_between_rays(from, to).next_square() {
                    // A pawn that was taken en passant has come back on the square passed over.
                    if pawns[own].has(to) {
                        pawns[own] ^= to.bitboard() | over.bitboard();
                        states = follow(&doors, &states, (pawns, officers));
                    }
                    to = over;
                }
                pawns[own] = (pawns[own] - to.bitboard()) | from.bitboard();
                officers[own][landed as usize] -= u8::from(manner == Manner::Promotion);
                match captured {
                    Some(Piece::Pawn) => pawns[1 - own] |= to.bitboard(),
                    Some(victim) => officers[1 - own][victim as usize] += 1,
                    None => {}
                }
                followed |= ply.grave().map_or(EMPTY, Square::bitboard);
                states = follow(&doors, &states, (pawns, officers));
                assert!(!states.is_empty(), "{} is cut off on the way from {end}", ply.unmove);
            }
            assert!(states.iter().any(|state| doors.is_home(state)), "{end}");
        }
    });
}
