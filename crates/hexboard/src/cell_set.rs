//! Sets of cells, as bitboards.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::str::FromStr;
use std::sync::LazyLock;

use crate::bits::{Grid, Ones, U384, Word};
use crate::{Cell, Edge, Error, Size};

const SIDE: usize = Size::MAX_SIDE;

/// Every set is laid out as on the largest board, so that it needs no size of its own.
static LAYOUT: LazyLock<Grid<U384>> = LazyLock::new(|| Grid::new(Size::MAX));

/// The first `n` columns, and the first `n` rows.
static PREFIXES: LazyLock<[(U384, U384); SIDE + 1]> = LazyLock::new(|| {
    std::array::from_fn(|n| {
        let columns = (0..SIDE).fold(U384::EMPTY, |set, row| set | U384::low(n).up(row * SIDE));
        (columns, U384::low(n * SIDE))
    })
});

/// A set of cells, with `|`, `&` and `-` for union, intersection and difference.
///
/// It is written as a list. Spaces, commas or semicolons separate the cells, and `-` is no cells.
///
/// ```
/// use hexboard::CellSet;
///
/// let stones: CellSet = "a1, B1 d1".parse()?;
/// let first: CellSet = "a1".parse()?;
/// assert_eq!(first.flood(stones).to_string(), "a1 b1");
/// assert_eq!(first.neighbours("4x4".parse()?).to_string(), "b1 a2");
/// # Ok::<(), hexboard::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet(U384);

gamecore::serde_as_text!(CellSet);

fn index(cell: Cell) -> usize {
    cell.row() * SIDE + cell.col()
}

/// The set and its neighbours, as [`Grid::grow`] gives them. Here the shifts are constants, which
/// makes it several times as fast. The result may have bits past the last row.
#[inline]
fn grow(set: U384) -> U384 {
    fn up<const N: u32>(set: U384) -> U384 {
        U384::from_limbs(|i| set.limb(i) << N | set.limb(i.wrapping_sub(1)) >> (64 - N))
    }
    fn down<const N: u32>(set: U384) -> U384 {
        U384::from_limbs(|i| set.limb(i) >> N | set.limb(i + 1) << (64 - N))
    }
    const ROW: u32 = SIDE as u32;
    let layout = &*LAYOUT;
    let with_left = set | down::<1>(set.minus(layout.edge(Edge::Left)));
    let with_right = set | up::<1>(set.minus(layout.edge(Edge::Right)));
    with_left | with_right | down::<ROW>(with_right) | up::<ROW>(with_left)
}

impl CellSet {
    /// No cells.
    pub const EMPTY: CellSet = CellSet(U384::EMPTY);

    pub(crate) fn rectangle(cols: usize, rows: usize) -> CellSet {
        CellSet(PREFIXES[cols].0 & PREFIXES[rows].1)
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.0.count() as usize
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the set has this cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.has(index(cell))
    }

    /// Adds a cell, and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let new = !self.contains(cell);
        *self |= cell.into();
        new
    }

    /// Removes a cell, and says whether it was there.
    pub fn remove(&mut self, cell: Cell) -> bool {
        let present = self.contains(cell);
        *self -= cell.into();
        present
    }

    /// Whether every cell of this set is in the other.
    pub fn is_subset(&self, other: CellSet) -> bool {
        self.0.within(other.0)
    }

    /// Whether the sets have no cell in common.
    pub fn is_disjoint(&self, other: CellSet) -> bool {
        !self.0.meets(other.0)
    }

    /// The first cell in reading order.
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells in reading order.
    pub fn iter(&self) -> Cells {
        Cells(self.0.ones())
    }

    /// The cells of the board that touch this set and are not in it.
    #[must_use]
    pub fn neighbours(&self, size: Size) -> CellSet {
        (CellSet(grow(self.0)) & size.cells()) - *self
    }

    /// The cells of `within` that a chain inside `within` joins to one of this set's cells there.
    #[must_use]
    pub fn flood(&self, within: CellSet) -> CellSet {
        let mut reached = self.0 & within.0;
        loop {
            let next = grow(reached) & within.0;
            if next == reached {
                return CellSet(reached);
            }
            reached = next;
        }
    }
}

/// The cells of a [`CellSet`], in reading order.
#[derive(Clone, Debug)]
pub struct Cells(Ones<U384>);

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.0.next().map(|index| Cell::at(index % SIDE, index / SIDE))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> CellSet {
        CellSet(U384::bit(index(cell)))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        cells.into_iter().fold(CellSet::EMPTY, |set, cell| set | cell.into())
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident, $word_op:path) => {
        impl $trait for CellSet {
            type Output = CellSet;

            fn $method(self, other: CellSet) -> CellSet {
                CellSet($word_op(self.0, other.0))
            }
        }

        impl $assign_trait for CellSet {
            fn $assign(&mut self, other: CellSet) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitOr, bitor, BitOrAssign, bitor_assign, BitOr::bitor);
operator!(BitAnd, bitand, BitAndAssign, bitand_assign, BitAnd::bitand);
operator!(Sub, sub, SubAssign, sub_assign, Word::minus);

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.iter().map(|cell| cell.to_string()).collect();
        if names.is_empty() { f.pad("-") } else { f.pad(&names.join(" ")) }
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl FromStr for CellSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<CellSet, Error> {
        let mut set = CellSet::EMPTY;
        if text.trim() == "-" {
            return Ok(set);
        }
        let names = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        for name in names.filter(|name| !name.is_empty()) {
            let cell = name.parse()?;
            if !set.insert(cell) {
                return Err(Error::Repeated(cell));
            }
        }
        Ok(set)
    }
}
