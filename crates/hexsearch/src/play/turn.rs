//! A whole turn of a game, in which the player may swap instead of putting down a stone.

use gamecore::Budget;
use hexboard::record::Action;
use hexboard::{Move, Position};

use super::{Outlook, Player};
use crate::Searcher;

/// The share of a turn's budget for deciding whether to swap. If not, the same search goes on.
const SWAP_SHARE: f64 = 0.8;

/// The swap that the player to move may make after so many moves, if any. It is one of pieces, or of
/// sides if the board is not square.
pub fn legal_swap(position: &Position, moves: usize) -> Option<Action> {
    let mut swaps = [Move::SwapPieces, Move::SwapSides].into_iter().map(Action::from);
    swaps.find(|swap| swap.apply(position, position.to_move(), moves).is_ok())
}

/// Whether the swap rule lets the player to move swap, if the position is that after one move.
pub(crate) fn may_swap(position: &Position) -> bool {
    position.winner().is_none() && legal_swap(position, 1).is_some()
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
        self.with_meter(budget, |player, meter| {
            if swap_rule && *position == Position::new(position.size()) {
                return (player.fair_opening(position.size(), meter).into(), None);
            }
            if let Some(swap) = legal_swap(position, moves).filter(|_| swap_rule)
                && player.prefers_swap(position, &meter.share(SWAP_SHARE).start())
            {
                return (swap, None);
            }
            match player.choose(position, &meter.remaining()) {
                Some(choice) => (choice.cell().into(), Some(choice.outlook())),
                None => (Action::Resign, None),
            }
        })
    }

    /// The searcher that it keeps, so that play and analysis can profit from each other.
    pub(crate) fn searcher(&mut self) -> &mut Searcher {
        &mut self.searcher
    }
}
