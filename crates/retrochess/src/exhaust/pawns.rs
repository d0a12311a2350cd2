//! The sixteen pawns on their squares, with no other unit.

use cozy_chess::{BitBoard, Color, File, Square};

use super::column::Column;
use crate::board::geometry::{EDGES, EMPTY, ahead, height, square_at};

/// Pawns 0 to 7 are White's and 8 to 15 Black's, by their first file. One that has promoted stays
/// on its promotion square, which any number may share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pawns {
    at: [Option<Square>; 16],
    /// The squares of those that are still pawns.
    sides: [BitBoard; 2],
    /// Four bits for each file: how many have promoted there.
    promoted: [u32; 2],
}

pub(crate) fn owner(pawn: usize) -> Color {
    Color::index(pawn / 8)
}

impl Pawns {
    pub(crate) fn initial() -> Self {
        let mut pawns = Pawns { at: [None; 16], sides: [EMPTY; 2], promoted: [0; 2] };
        for pawn in 0..16 {
            pawns.put(pawn, Some(square_at(owner(pawn), File::index(pawn % 8), 1)));
        }
        pawns
    }

    /// How many have promoted on each file.
    pub(crate) fn promotions(&self) -> [u32; 2] {
        self.promoted
    }

    /// The heights of the unpromoted pawns, four bits each, in the order of the files and then
    /// of the ranks.
    pub(crate) fn heights(&self) -> u64 {
        let pawns = File::ALL.into_iter().flat_map(|file| self.occupied() & file.bitboard());
        pawns.fold(0, |all, at| {
            all << 4 | height(Color::index(self.sides[1].has(at).into()), at) as u64
        })
    }

    pub(crate) fn square(&self, pawn: usize) -> Option<Square> {
        self.at[pawn]
    }

    pub(crate) fn side(&self, color: Color) -> BitBoard {
        self.sides[color as usize]
    }

    pub(crate) fn occupied(&self) -> BitBoard {
        self.sides[0] | self.sides[1]
    }

    /// The unpromoted pawn on `square`.
    pub(crate) fn on(&self, square: Square) -> Option<usize> {
        self.occupied().has(square).then(|| self.at.iter().position(|&at| at == Some(square)))?
    }

    /// The pawns that have not been captured, with their squares.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Square)> + use<> {
        self.at.into_iter().enumerate().filter_map(|(pawn, at)| Some((pawn, at?)))
    }

    /// Moves `pawn` to a square that no pawn is on, or off the board.
    pub(crate) fn put(&mut self, pawn: usize, to: Option<Square>) {
        for (square, change) in [(self.at[pawn], -1), (to, 1)] {
            match square {
                Some(square) if EDGES.has(square) => {
                    let count = &mut self.promoted[pawn / 8];
                    *count = count.wrapping_add_signed(change << (4 * square.file() as u32));
                }
                Some(square) => self.sides[pawn / 8] ^= square.bitboard(),
                None => {}
            }
        }
        self.at[pawn] = to;
    }

    /// Advances `pawn` to the height `goal`, with those of its side ahead of it as far as needed.
    ///
    /// It fails at an enemy pawn, if a pawn would have to leave a square of `stuck`, or if one
    /// would enter a square of `walls`. The pawns are then left part of the way.
    pub(crate) fn push(
        &mut self,
        pawn: usize,
        goal: usize,
        stuck: BitBoard,
        walls: BitBoard,
    ) -> Option<()> {
        let color = owner(pawn);
        loop {
            let square = self.at[pawn]?;
            let now = height(color, square);
            if now >= goal {
                return (now == goal).then_some(());
            }
            let next = (ahead(color, square.bitboard() - stuck) - walls - self.side(!color))
                .next_square()?;
            if let Some(friend) = self.on(next) {
                self.push(friend, now + 2, stuck, walls)?;
            }
            self.put(pawn, Some(next));
        }
    }

    pub(crate) fn column(&self, file: File) -> Column {
        let promoted = |color: Color| self.promoted[color as usize] >> (4 * file as u32) & 15;
        let mut column = Column::BARE;
        for _ in 0..promoted(Color::Black) {
            column = column.topped(Color::Black);
        }
        for pawn in self.occupied() & file.bitboard() {
            column = column.topped(Color::index(usize::from(self.sides[1].has(pawn))));
        }
        (0..promoted(Color::White)).fold(column, |column, _| column.topped(Color::White))
    }
}
