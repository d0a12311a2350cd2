//! Values of impartial games that are not played with heaps.

use gamecore::{Budget, Game, Stop, reference};

use crate::Nimber;

/// The value under normal play of any game in which both players have the same moves.
///
/// It visits every position that play can reach. Values of separate games add with `+`.
///
/// # Errors
/// The budget ran out, or a position can repeat.
pub fn game_value<G: Game>(game: &G, budget: &Budget) -> Result<Nimber, Stop> {
    Ok(Nimber::new(reference::grundy(game, budget)? as u64))
}

/// A move to a position of this value, if there is one. To win a sum of games, move in one of them
/// to the sum of the values of the others.
///
/// Each option is searched afresh. The budget is for all of them together.
///
/// # Errors
/// The budget ran out, or a position can repeat.
pub fn move_to_value<G: Game>(
    game: &G,
    value: Nimber,
    budget: &Budget,
) -> Result<Option<G::Move>, Stop> {
    let meter = budget.start();
    for mv in game.moves() {
        if game_value(&game.after(&mv), &meter.remaining())? == value {
            return Ok(Some(mv));
        }
    }
    Ok(None)
}
