//! A whole turn of a game, in which the player may swap instead of putting down a stone.

use gamecore::Budget;
use hexboard::record::Action;
use hexboard::{Move, Position};

use super::{Outlook, Player, start};
use crate::Searcher;

/// The share of a turn's budget for deciding whether to swap. The rest is for the move, if not.
const SWAP_SHARE: f64 = 0.5;

/// The swap that the player to move may make after so many moves, if any. It is one of pieces, or of
/// sides if the board is not square.
pub fn legal_swap(position: &Position, moves: usize) -> Option<Action> {
    let mut swaps = [Move::SwapPieces, Move::SwapSides].into_iter().map(Action::from);
    swaps.find(|swap| swap.apply(position, position.to_move(), moves).is_ok())
}

impl Player {
    /// Takes a turn in a game that has had so many moves. Under the swap rule it opens with a fair
    /// move, and swaps one that is too strong; any other move comes with its outlook. If the game is
    /// over, it resigns.
    pub fn take_turn(
        &mut self,
        position: &Position,
        moves: usize,
        swap_rule: bool,
        budget: &Budget,
    ) -> (Action, Option<Outlook>) {
        let meter = start(budget);
        if swap_rule && *position == Position::new(position.size()) {
            return (self.opening(position.size(), &meter.remaining()).into(), None);
        }
        if let Some(swap) = legal_swap(position, moves).filter(|_| swap_rule)
            && self.wants_swap(position, &meter.share(SWAP_SHARE))
        {
            return (swap, None);
        }
        match self.choose(position, &meter.remaining()) {
            Some(choice) => (choice.cell().into(), Some(choice.outlook())),
            None => (Action::Resign, None),
        }
    }

    /// The searcher that it keeps, so that play and analysis can profit from each other.
    pub(crate) fn searcher(&mut self) -> &mut Searcher {
        &mut self.searcher
    }
}
