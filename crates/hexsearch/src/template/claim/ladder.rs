//! Ladders, and the template that asks whether one reaches the edge.
//!
//! In a *ladder* the attacker runs along a row, and the defender must block under each new stone. A
//! pattern ahead *escapes* the ladder if the attacker gets to the edge on arriving there.

use hexboard::{CellSet, Edge, Size};

use super::motion::{Motion, cell_at, extent, outward};
use super::template::check_pattern;
use super::{Error, Template};

/// Every ladder on the second or third row that runs along one edge in one direction.
///
/// The attacker owns that edge and has just played the ladder stone. On the second row, the cell
/// ahead of the stone and below it is empty; on the third row, so are the two below that one.
///
/// ```
/// use gamecore::Budget;
/// use hexboard::Edge;
/// use hexsearch::template::Ladder;
///
/// // A stone on the second row, with two cells to the edge.
/// let (size, stones, carrier) = ("2x2".parse()?, "b1".parse()?, "a1 a2 b2".parse()?);
/// let ladder = Ladder::new(2, Edge::Bottom, Edge::Left)?;
/// assert_eq!(ladder.escape(size, stones, carrier, &Budget::new())?.known(), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ladder {
    row: usize,
    edge: Edge,
    from: Edge,
}

impl Ladder {
    /// The ladders on this row, counted from `edge`, that come from the side of `from`.
    ///
    /// # Errors
    /// [`Error::LadderRow`] unless the row is 2 or 3, and [`Error::LadderDirection`] unless the two
    /// edges meet.
    pub fn new(row: usize, edge: Edge, from: Edge) -> Result<Ladder, Error> {
        if !(2..=3).contains(&row) {
            return Err(Error::LadderRow(row));
        }
        if edge.color() == from.color() {
            return Err(Error::LadderDirection { edge, from });
        }
        Ok(Ladder { row, edge, from })
    }

    /// The row that the attacker runs along: 2 or 3.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The attacker's edge.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// The side that the ladder comes from.
    pub fn origin(&self) -> Edge {
        self.from
    }

    /// The ladder at one distance from the pattern, as a template for its stone. It is drawn on a
    /// board of its own, with the ladder coming from the left along the bottom edge.
    ///
    /// # Errors
    /// [`Error::OffBoard`], [`Error::StoneInCarrier`], [`Error::EmptyPattern`] or [`Error::TooWide`].
    pub fn template(
        &self,
        size: Size,
        stones: CellSet,
        carrier: CellSet,
        distance: usize,
    ) -> Result<Template, Error> {
        self.place(size, stones, carrier, distance).map(|(template, _)| template)
    }

    /// The template of one distance, and the motion that takes the pattern's cells to its board.
    pub(in crate::template) fn place(
        &self,
        size: Size,
        stones: CellSet,
        carrier: CellSet,
        distance: usize,
    ) -> Result<(Template, Motion), Error> {
        check_pattern(size, stones, carrier)?;
        let cells = stones | carrier;
        let motion = self.upright();
        if cells.is_empty() {
            return Err(Error::EmptyPattern);
        }
        let (low, high) = extent(motion.points(cells));
        let floor = extent(motion.points(size.edge(self.edge))).1.1;
        let rows = (floor - low.1 + 1).max(self.row as i32);
        // The ladder stone's column, and the pattern's first.
        let head = self.row as i32 - 2;
        let start = head + 1 + distance.min(Size::MAX_SIDE) as i32;
        let cols = (start + high.0 - low.0 + 1) as usize;
        let size = Size::new(cols, rows as usize).map_err(|_| Error::TooWide(cols))?;
        let motion = motion.shifted((start - low.0, rows - 1 - floor));

        let level = rows - self.row as i32;
        let stone: CellSet = cell_at((head, level)).into_iter().collect();
        let run = (head..start).flat_map(|x| (level..rows).map(move |y| (x, y)));
        let run: CellSet = run.chain([(0, rows - 1)]).filter_map(cell_at).collect();
        let stones = motion.image(stones) | stone;
        let carrier = motion.image(carrier) | (run - stone);
        Ok((Template::edge(size, stones, carrier, stone)?, motion))
    }

    /// The motion after which the ladder comes from the left along the bottom edge.
    fn upright(&self) -> Motion {
        let back = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        let back = back.into_iter().find(|&step| outward(self.from, step) == 1).unwrap_or_default();
        Motion::all()
            .find(|motion| motion.carries(self.edge, Edge::Bottom) && motion.apply(back) == (-1, 0))
            .expect("the two motions between two edges run along them in opposite ways")
    }
}
