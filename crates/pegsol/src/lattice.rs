//! The directions in which pegs jump.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The directions in which pegs may jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Along rows and columns.
    #[default]
    Orthogonal,
    /// Along the diagonals only.
    Diagonal,
    /// In all eight directions.
    Both,
    /// With the rows aligned on the left: along rows and columns, down-right and up-left.
    Triangular,
}

gamecore::serde_as_text!(Lattice);

/// A linear map of the plane, by rows.
pub(crate) type Matrix = [[i32; 2]; 2];

pub(crate) fn transform([[a, b], [c, d]]: Matrix, (x, y): (i32, i32)) -> (i32, i32) {
    (a * x + b * y, c * x + d * y)
}

impl Lattice {
    /// One step in each direction, without the opposite ones.
    pub(crate) fn steps(self) -> &'static [(i32, i32)] {
        match self {
            Lattice::Orthogonal => &[(1, 0), (0, 1)],
            Lattice::Diagonal => &[(1, 1), (1, -1)],
            Lattice::Both => &[(1, 0), (0, 1), (1, 1), (1, -1)],
            Lattice::Triangular => &[(1, 0), (0, 1), (1, -1)],
        }
    }

    pub(crate) fn has_step(self, (x, y): (i32, i32)) -> bool {
        self.steps().iter().any(|&step| step == (x, y) || step == (-x, -y))
    }

    /// The rotations, beginning with the identity, and then the reflections.
    pub(crate) fn point_group(self) -> Vec<Matrix> {
        let (turn, order) = match self {
            Lattice::Triangular => ([[0, -1], [1, 1]], 6),
            _ => ([[0, -1], [1, 0]], 4),
        };
        let turned = |&[[a, b], [c, d]]: &Matrix| {
            let (left, right) = (transform(turn, (a, c)), transform(turn, (b, d)));
            Some([[left.0, right.0], [left.1, right.1]])
        };
        let turns = |first| std::iter::successors(Some(first), turned).take(order);
        turns([[1, 0], [0, 1]]).chain(turns([[0, 1], [1, 0]])).collect()
    }

    /// Where a point lies when the lattice is drawn true to shape.
    pub(crate) fn place(self, (x, y): (i32, i32)) -> (f64, f64) {
        let (x, y) = (f64::from(x), f64::from(y));
        match self {
            Lattice::Triangular => (x + y / 2.0, y * 0.75f64.sqrt()),
            _ => (x, y),
        }
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Lattice::Orthogonal => "orthogonal",
            Lattice::Diagonal => "diagonal",
            Lattice::Both => "both",
            Lattice::Triangular => "triangular",
        })
    }
}

impl FromStr for Lattice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Lattice, Error> {
        [Lattice::Orthogonal, Lattice::Diagonal, Lattice::Both, Lattice::Triangular]
            .into_iter()
            .find(|lattice| lattice.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| Error::name(text, "a lattice: orthogonal, diagonal, both or triangular"))
    }
}
