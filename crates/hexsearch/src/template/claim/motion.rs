//! Moving a pattern about the plane.
//!
//! The turn `(x, y) → (−y, x + y)` and the reflection `(x, y) → (−x − y, y)` each permute the six
//! steps to a neighbour. So a motion keeps adjacency, and with it every fact about connections.

use hexboard::{Cell, CellSet, Edge};

/// A column and a row, which may be off every board.
pub(in crate::template) type Point = (i32, i32);

pub(in crate::template) const STEPS: [Point; 6] =
    [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];

pub(in crate::template) fn point(cell: Cell) -> Point {
    (cell.col() as i32, cell.row() as i32)
}

pub(in crate::template) fn cell_at((x, y): Point) -> Option<Cell> {
    Cell::new(x.try_into().ok()?, y.try_into().ok()?)
}

/// The least and the greatest column and row. There must be a point.
pub(in crate::template) fn extent(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let nothing = ((i32::MAX, i32::MAX), (i32::MIN, i32::MIN));
    points.into_iter().fold(nothing, |(low, high), (x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}

/// A reflection that keeps each row or none, then turns of 60° clockwise, then a shift.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::template) struct Motion {
    mirrored: bool,
    turns: u8,
    shift: Point,
}

impl Motion {
    /// The six turns, beginning with none.
    pub fn turns() -> impl Iterator<Item = Motion> {
        (0..6).map(|turns| Motion { turns, ..Motion::default() })
    }

    /// The six turns and their mirror images.
    pub fn all() -> impl Iterator<Item = Motion> {
        Motion::turns().flat_map(|motion| [motion, Motion { mirrored: true, ..motion }])
    }

    /// Whether it takes lines along one edge to lines along the other, with the same side out.
    pub fn carries(self, from: Edge, to: Edge) -> bool {
        let linear = Motion { shift: (0, 0), ..self };
        STEPS.iter().all(|&step| outward(from, step) == outward(to, linear.apply(step)))
    }

    pub fn shifted(self, (x, y): Point) -> Motion {
        Motion { shift: (self.shift.0 + x, self.shift.1 + y), ..self }
    }

    pub fn apply(self, (x, y): Point) -> Point {
        let start = if self.mirrored { (-x - y, y) } else { (x, y) };
        let (x, y) = (0..self.turns).fold(start, |(x, y), _| (-y, x + y));
        (x + self.shift.0, y + self.shift.1)
    }

    pub fn points(self, cells: CellSet) -> impl Iterator<Item = Point> {
        cells.into_iter().map(move |cell| self.apply(point(cell)))
    }

    /// Where the cells go. Those that leave the largest board are lost.
    pub fn image(self, cells: CellSet) -> CellSet {
        self.points(cells).filter_map(cell_at).collect()
    }

    /// Those of `among` that go to one of `cells`.
    pub fn preimage(self, cells: CellSet, among: CellSet) -> CellSet {
        let lands =
            |&cell: &Cell| cell_at(self.apply(point(cell))).is_some_and(|to| cells.contains(to));
        among.iter().filter(lands).collect()
    }
}

/// How many rows or columns a step gains towards an edge.
pub(in crate::template) fn outward(edge: Edge, (x, y): Point) -> i32 {
    match edge {
        Edge::Top => -y,
        Edge::Bottom => y,
        Edge::Left => -x,
        Edge::Right => x,
    }
}
