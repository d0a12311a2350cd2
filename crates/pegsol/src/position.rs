//! Pegs on a board, and the rule of the game.

use std::fmt;

use gamecore::{Puzzle, Retract};

use crate::bits::{Bits, HoleSet, Word, set_of};
use crate::{Board, Error, Hole, Illegal, IllegalJump, Jump, Lattice};

/// A board with pegs in some of its holes.
///
/// It prints as rows joined by `/`, and with `{:#}` as a diagram with coordinates.
/// [`parse`](Position::parse) reads both back; [`FromStr`](std::str::FromStr) takes a
/// [built-in name](Position::named), or else rows on the orthogonal lattice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    pegs: Bits,
}

impl Position {
    /// The position with pegs in these holes.
    ///
    /// # Errors
    /// If the board lacks one of them.
    pub fn with_pegs(board: &Board, pegs: impl IntoIterator<Item = Hole>) -> Result<Self, Error> {
        Ok(Position::of(board, board.set(pegs)?))
    }

    /// The position with pegs in all holes but these.
    ///
    /// # Errors
    /// If the board lacks one of them.
    pub fn with_vacancies(
        board: &Board,
        vacancies: impl IntoIterator<Item = Hole>,
    ) -> Result<Self, Error> {
        Ok(Position::with_pegs(board, vacancies)?.complement())
    }

    pub(crate) fn of(board: &Board, pegs: Bits) -> Position {
        Position { board: board.clone(), pegs }
    }

    pub(crate) fn bits(&self) -> Bits {
        self.pegs
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The holes with pegs, in reading order.
    pub fn pegs(&self) -> impl Iterator<Item = Hole> {
        self.board.named(self.pegs)
    }

    /// The number of pegs.
    pub fn peg_count(&self) -> usize {
        self.pegs.len()
    }

    /// Whether there is such a hole, with a peg in it.
    pub fn has_peg(&self, hole: Hole) -> bool {
        self.board.index(hole).is_some_and(|index| self.pegs.has(index))
    }

    /// The position with pegs and empty holes exchanged.
    #[must_use]
    pub fn complement(&self) -> Position {
        Position::of(&self.board, self.pegs ^ self.board.all())
    }

    /// The pegs that stand on another board, usually one of this board's [parts](Board::parts).
    #[must_use]
    pub fn on(&self, board: &Board) -> Position {
        Position::of(board, set_of(self.pegs().filter_map(|hole| board.index(hole))))
    }

    /// The same holes and pegs, with the jumps of another lattice.
    #[must_use]
    pub fn with_lattice(&self, lattice: Lattice) -> Position {
        Position::of(&Board::of_sorted(lattice, self.board.holes().to_vec()), self.pegs)
    }

    /// The legal jumps.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        self.matching(true).map(|triple| self.board.jump(triple))
    }

    /// The position after a jump.
    ///
    /// # Errors
    /// What forbids the jump.
    pub fn play(&self, jump: Jump) -> Result<Position, Illegal> {
        let index = |hole| self.board.index(hole).ok_or(Illegal::NoSuchHole(hole));
        let (from, to) = (index(jump.from())?, index(jump.to())?);
        let middle = jump.over().ok_or(Illegal::NotInLine)?;
        let ((x, y), (u, v)) = (jump.from().point(), middle.point());
        if !self.board.lattice().has_step((u - x, v - y)) {
            return Err(Illegal::NotInLine);
        }
        let over = index(middle)?;
        match [from, over, to].map(|hole| self.pegs.has(hole)) {
            [false, _, _] => Err(Illegal::NothingToMove(jump.from())),
            [_, false, _] => Err(Illegal::NothingToTake(middle)),
            [_, _, true] => Err(Illegal::Occupied(jump.to())),
            _ => Ok(self.flipped([from, over, to])),
        }
    }

    /// The position after all these jumps.
    ///
    /// # Errors
    /// The first that is illegal.
    pub fn replay(&self, jumps: &[Jump]) -> Result<Position, IllegalJump> {
        (1..).zip(jumps).try_fold(self.clone(), |position, (number, &jump)| {
            position.play(jump).map_err(|why| IllegalJump { number, jump, why })
        })
    }

    /// The jumps that can be played, or else those that can be taken back.
    fn matching(&self, playable: bool) -> impl Iterator<Item = [usize; 3]> {
        let wanted = [playable, playable, !playable];
        self.board.triples().filter(move |triple| triple.map(|hole| self.pegs.has(hole)) == wanted)
    }

    fn flipped(&self, triple: [usize; 3]) -> Position {
        Position::of(&self.board, self.pegs ^ set_of(triple))
    }
}

impl Puzzle for Position {
    type Move = Jump;

    fn successors(&self) -> impl Iterator<Item = (Jump, Position)> {
        self.matching(true).map(|triple| (self.board.jump(triple), self.flipped(triple)))
    }
}

impl Retract for Position {
    fn predecessors(&self) -> impl Iterator<Item = (Jump, Position)> {
        self.matching(false).map(|triple| (self.board.jump(triple), self.flipped(triple)))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}, {})", self.board.lattice(), self.rows())
    }
}
