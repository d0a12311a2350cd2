//! Chains of stones.

use crate::{Cell, CellSet, Color, Edge, Position, Size};

/// All the stones of one colour that a chain joins to each other.
///
/// Stones that are joined only through an edge are in different groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    size: Size,
    color: Color,
    stones: CellSet,
    liberties: CellSet,
}

impl Group {
    /// Whose stones these are.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The stones: at least one.
    pub fn stones(&self) -> CellSet {
        self.stones
    }

    /// The empty cells that touch the group.
    pub fn liberties(&self) -> CellSet {
        self.liberties
    }

    /// Whether a stone of the group is beside this edge, whoever owns the edge.
    pub fn touches(&self, edge: Edge) -> bool {
        !self.stones.is_disjoint(self.size.edge(edge))
    }
}

impl Position {
    /// The group of the stone on this cell, if it holds one.
    pub fn group_at(&self, cell: Cell) -> Option<Group> {
        let (size, color) = (self.size(), self.stone_at(cell)?);
        let stones = CellSet::from(cell).flood(self.stones(color));
        Some(Group { size, color, stones, liberties: stones.neighbours(size) & self.empty() })
    }

    /// A player's groups, in the reading order of their first stones.
    pub fn groups(&self, color: Color) -> impl Iterator<Item = Group> + use<> {
        let (position, mut rest) = (*self, self.stones(color));
        std::iter::from_fn(move || {
            let group = position.group_at(rest.first()?)?;
            rest -= group.stones;
            Some(group)
        })
    }
}
