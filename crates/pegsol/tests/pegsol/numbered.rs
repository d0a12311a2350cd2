//! Boards and positions by the numbers of their holes, as the engine has them.

use pegsol::internals::{Bits, Word, set_of};
use pegsol::{Board, Hole, Position};

pub trait NumberedBoard {
    fn len(&self) -> usize;
    fn all(&self) -> Bits;
    fn named(&self, set: Bits) -> Vec<Hole>;
    fn position(&self, pegs: Bits) -> Position;
}

impl NumberedBoard for Board {
    fn len(&self) -> usize {
        self.holes().len()
    }

    fn all(&self) -> Bits {
        Bits::low(self.len())
    }

    fn named(&self, set: Bits) -> Vec<Hole> {
        set.ones().map(|hole| self.holes()[hole]).collect()
    }

    fn position(&self, pegs: Bits) -> Position {
        Position::with_pegs(self, self.named(pegs)).unwrap()
    }
}

pub trait NumberedPosition {
    fn bits(&self) -> Bits;
}

impl NumberedPosition for Position {
    fn bits(&self) -> Bits {
        let mut pegs = self.pegs().peekable();
        let holes = self.board().holes();
        set_of((0..holes.len()).filter(|&hole| pegs.next_if_eq(&holes[hole]).is_some()))
    }
}
