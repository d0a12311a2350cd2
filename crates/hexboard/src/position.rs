//! Stones on a board, and whose turn it is.

use std::hash::{Hash, Hasher};

use gamecore::Game;

use crate::{Cell, CellSet, Color, Error, Size};

/// A board with stones on it and a player to move. The numbers of stones need not balance.
///
/// It prints as a [`Diagram`](crate::Diagram) and parses from one.
///
/// ```
/// use hexboard::{Color, Position};
///
/// let mut position = Position::setup("3x2".parse()?, "b1".parse()?, "a2".parse()?, Color::Black)?;
/// position.play("b2".parse()?)?;
/// assert_eq!(position.winner(), Some(Color::Black));
/// position.undo("b2".parse()?)?;
/// assert_eq!(position.winner(), None);
/// # Ok::<(), hexboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The Zobrist keys of the stones, combined.
    stones_key: u64,
    size: Size,
    to_move: Color,
    winner: Option<Color>,
    stones: [CellSet; 2],
}

gamecore::serde_as_text!(Position);

impl Position {
    /// An empty board, with Black to move.
    pub fn new(size: Size) -> Position {
        Position::from_parts(size, [CellSet::EMPTY; 2], Color::Black)
    }

    /// A board with these stones.
    ///
    /// # Errors
    /// [`Error::OffBoard`] or [`Error::BothColors`], with the first such cell.
    pub fn setup(
        size: Size,
        black: CellSet,
        white: CellSet,
        to_move: Color,
    ) -> Result<Position, Error> {
        (black | white).iter().try_for_each(|cell| size.check(cell))?;
        match (black & white).first() {
            Some(cell) => Err(Error::BothColors(cell)),
            None => Ok(Position::from_parts(size, [black, white], to_move)),
        }
    }

    /// A board with these stones, and the turn that follows if they were played alternately,
    /// Black first. In a finished game the turn does not matter, and is the loser's.
    ///
    /// # Errors
    /// Those of [`setup`](Self::setup), and [`Error::UnknownTurn`] if the game is not over and Black
    /// has neither as many stones as White nor one more.
    pub fn setup_alternating(
        size: Size,
        black: CellSet,
        white: CellSet,
    ) -> Result<Position, Error> {
        let position = Position::setup(size, black, white, Color::Black)?;
        match (position.winner, black.len(), white.len()) {
            (Some(winner), ..) => Ok(position.with_to_move(!winner)),
            (_, black, white) if black == white => Ok(position),
            (_, black, white) if black == white + 1 => Ok(position.with_to_move(Color::White)),
            (_, black, white) => Err(Error::UnknownTurn { black, white }),
        }
    }

    /// For sets known to be disjoint and on the board.
    pub(crate) fn from_parts(size: Size, stones: [CellSet; 2], to_move: Color) -> Position {
        let mut position = Position { stones_key: 0, size, to_move, winner: None, stones };
        for color in Color::ALL {
            for cell in position.stones(color) {
                position.stones_key ^= stone_key(cell, color);
            }
        }
        position.winner = Color::ALL.into_iter().find(|&color| position.has_joined(color));
        position
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The same stones with this player to move.
    #[must_use]
    pub fn with_to_move(mut self, color: Color) -> Position {
        self.to_move = color;
        self
    }

    /// A player's stones.
    pub fn stones(&self, color: Color) -> CellSet {
        self.stones[color as usize]
    }

    /// The cells with no stone.
    pub fn empty(&self) -> CellSet {
        self.size.cells() - self.stones[0] - self.stones[1]
    }

    /// The colour of the stone on a cell, if it holds one.
    pub fn stone_at(&self, cell: Cell) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.stones(color).contains(cell))
    }

    /// The player whose stones already join their edges. There cannot be two.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// Puts the mover's stone on a cell and passes the turn.
    ///
    /// # Errors
    /// [`Error::OffBoard`], [`Error::Occupied`] or [`Error::GameOver`]. The position is unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), Error> {
        self.size.check(cell)?;
        if self.stone_at(cell).is_some() {
            return Err(Error::Occupied(cell));
        }
        if let Some(winner) = self.winner {
            return Err(Error::GameOver(winner));
        }
        let color = self.to_move;
        self.stones[color as usize].insert(cell);
        self.stones_key ^= stone_key(cell, color);
        self.winner = self.has_joined(color).then_some(color);
        self.to_move = !color;
        Ok(())
    }

    /// Takes back [`play`](Self::play) on this cell. A [`History`](crate::History) remembers the
    /// cells for you.
    ///
    /// # Errors
    /// [`Error::CannotUndo`] unless the cell holds a stone of the player who is not to move.
    pub fn undo(&mut self, cell: Cell) -> Result<(), Error> {
        let color = !self.to_move;
        if !self.stones[color as usize].remove(cell) {
            return Err(Error::CannotUndo(cell));
        }
        self.stones_key ^= stone_key(cell, color);
        self.winner = self.winner.filter(|&winner| self.has_joined(winner));
        self.to_move = color;
        Ok(())
    }

    /// A Zobrist hash of the size, the stones and the turn, the same on every run and machine.
    ///
    /// It is kept up to date as moves are played. Different positions can share one, so a table
    /// that must never be wrong compares the positions too.
    pub fn zobrist(&self) -> u64 {
        let header =
            1 << 24 | self.size.cols() << 16 | self.size.rows() << 8 | self.to_move as usize;
        self.stones_key ^ split_mix(header as u64)
    }

    fn has_joined(&self, color: Color) -> bool {
        let [near, far] = color.edges().map(|edge| self.size.edge(edge));
        let stones = self.stones(color);
        !stones.is_disjoint(far) && !near.flood(stones).is_disjoint(far)
    }
}

fn stone_key(cell: Cell, color: Color) -> u64 {
    split_mix((cell.col() << 16 | cell.row() << 8 | color as usize) as u64)
}

/// The `n`th output of the SplitMix64 generator, which stands in for a table of random keys.
fn split_mix(n: u64) -> u64 {
    let z = (n + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.zobrist());
    }
}

/// Hex without the swap rule. An illegal move leaves the position as it is.
impl Game for Position {
    type Move = Cell;

    fn moves(&self) -> impl Iterator<Item = Cell> {
        if self.winner.is_some() { CellSet::EMPTY } else { self.empty() }.into_iter()
    }

    fn after(&self, &cell: &Cell) -> Position {
        let mut next = *self;
        next.play(cell).map_or(*self, |()| next)
    }

    fn mover_has_won(&self) -> bool {
        self.winner == Some(self.to_move)
    }
}
