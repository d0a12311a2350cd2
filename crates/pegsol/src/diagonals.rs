//! Beasley's diagonal counts and phases: the position classes as a person can check them.

use crate::bits::{Bits, HoleSet, set_of};
use crate::{Board, Hole, Lattice, Position};

/// A labelling of the holes with three letters, such that every three holes in line have all three.
///
/// A jump then changes each letter's count of pegs by one, and the total too. So a count that is
/// *in phase*, which means that it has the parity of the total, stays in phase, and one that is out
/// of phase stays out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagonals {
    board: Board,
    letters: [char; 3],
    labels: Vec<usize>,
}

impl Diagonals {
    /// The labellings that apply: usually two on the orthogonal and diagonal lattices, one on the
    /// triangular, and none with jumps in eight directions.
    ///
    /// Letters run from left to right. A is on the top left diagonal and D on the top right one; a
    /// board with diagonal jumps is first turned by 45°, so that its rows and columns are diagonals.
    pub fn of(board: &Board) -> Vec<Diagonals> {
        let (rising, falling): (Vec<_>, Vec<_>) = (board.holes().iter().map(|hole| hole.point()))
            .map(
                |(x, y)| {
                    if board.lattice() == Lattice::Diagonal { (-y, x) } else { (x - y, x + y) }
                },
            )
            .unzip();
        let origins = [rising.iter().min().copied(), falling.iter().max().copied()];
        let mut found: Vec<Diagonals> = Vec::new();
        for (numbers, origin) in [rising, falling].iter().zip(origins.into_iter().flatten()) {
            let labels: Vec<_> =
                numbers.iter().map(|n| (n - origin).rem_euclid(3) as usize).collect();
            let mixed = |line: &[usize; 3]| line.iter().map(|&h| 1 << labels[h]).sum::<u8>() == 7;
            let letters = if found.is_empty() { ['A', 'B', 'C'] } else { ['D', 'E', 'F'] };
            if !board.lines().is_empty() && board.lines().iter().all(mixed) {
                let new = Diagonals { board: board.clone(), letters, labels };
                if !found.iter().any(|old| new.sets().iter().all(|set| old.sets().contains(set))) {
                    found.push(new);
                }
            }
        }
        found
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The three letters.
    pub fn letters(&self) -> [char; 3] {
        self.letters
    }

    /// A hole's letter, if the board has that hole.
    pub fn label(&self, hole: Hole) -> Option<char> {
        Some(self.letters[self.labels[self.board.index(hole)?]])
    }

    /// How many pegs stand on each letter.
    pub fn counts(&self, position: &Position) -> [usize; 3] {
        let pegs = position.on(&self.board).bits();
        self.sets().map(|set| (set & pegs).len())
    }

    /// Whether each count has the parity of the total.
    pub fn in_phase(&self, position: &Position) -> [bool; 3] {
        let counts = self.counts(position);
        counts.map(|count| count % 2 == counts.iter().sum::<usize>() % 2)
    }

    fn sets(&self) -> [Bits; 3] {
        [0, 1, 2].map(|label| set_of((0..self.labels.len()).filter(|&h| self.labels[h] == label)))
    }

    /// The phase of a count is the parity of the other two together.
    pub(crate) fn parity_sets(&self) -> [Bits; 2] {
        let [a, b, c] = self.sets();
        [a | b, b | c]
    }
}
