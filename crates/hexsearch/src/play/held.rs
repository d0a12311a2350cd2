//! Following a proof through a game.

use std::sync::Arc;

use hexboard::proof::Proof;
use hexboard::{Cell, Position};

/// The proof of a position in which the opponent is to move and loses, and the opponent's moves since.
#[derive(Clone, Debug)]
pub(super) struct Held {
    proof: Arc<Proof>,
    moves: Vec<Cell>,
}

impl Held {
    pub fn new(proof: Proof) -> Held {
        Held { proof: Arc::new(proof), moves: Vec::new() }
    }

    /// The proof's move, if the position follows from some point of the game so far by an opposing
    /// move or a pass. Moves may have been taken back.
    pub fn answer(&mut self, position: &Position) -> Option<Cell> {
        let mut strategy = self.proof.strategy();
        let color = strategy.color();
        if position.size() != strategy.position().size() || position.to_move() != color {
            return None;
        }
        let (own, other) = (position.stones(color), position.stones(!color));
        let mut kept = 0;
        while strategy.position().stones(color) != own {
            strategy.answer(*self.moves.get(kept)?).ok()?;
            kept += 1;
        }
        // A pass is answered as if it were some move. The stone that is then only imagined can do
        // no harm, and if the opponent really plays there later, that is another pass.
        let imagined = *strategy.position();
        let unmet = other - imagined.stones(!color);
        if unmet.len() > 1 {
            return None;
        }
        let cell = unmet.first().or(imagined.empty().first())?;
        let answer = strategy.answer(cell).ok()?;
        self.moves.truncate(kept);
        self.moves.push(cell);
        Some(answer)
    }
}
