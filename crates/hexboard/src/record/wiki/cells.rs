//! HexWiki's sets of cells: `a1`, `a1--a5`, `area(a1,c1,a3)`, `all`, and lists of those in brackets.

use crate::record::source::{Source, after, cell_name};
use crate::{Cell, CellSet, Error, Size};

const MAX_NESTING: usize = 16;
const MAX_CORNERS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Sets<'a> {
    pub source: Source<'a>,
    pub size: Size,
}

impl Sets<'_> {
    /// Reads one set from the start of the text.
    pub fn read(self, rest: &mut &str, depth: usize) -> Result<CellSet, Error> {
        if depth > MAX_NESTING {
            return Err(self.source.fault(rest, Error::RecordLimit("16 nested brackets")));
        }
        for (word, cells) in [("all", self.size.cells()), ("none", CellSet::EMPTY)] {
            if eat(rest, word) {
                return Ok(cells);
            }
        }
        if eat(rest, "(") {
            let mut cells = CellSet::EMPTY;
            while !closes(rest) {
                match eat(rest, "-") {
                    true => cells -= self.read(rest, depth + 1)?,
                    false => cells |= self.read(rest, depth + 1)?,
                }
            }
            return Ok(cells);
        }
        if eat(rest, "area(") {
            let mut corners = Vec::new();
            while !closes(rest) {
                if corners.len() == MAX_CORNERS {
                    return Err(self
                        .source
                        .fault(rest, Error::RecordLimit("64 corners to an area")));
                }
                corners.push(self.cell(rest)?);
            }
            return Ok(self.size.cells().iter().filter(|&cell| inside(cell, &corners)).collect());
        }
        let mut from = self.cell(rest)?;
        let mut cells = CellSet::from(from);
        while eat(rest, "--") {
            let to = self.cell(rest)?;
            cells |= self.size.cells().iter().filter(|&cell| between(cell, from, to)).collect();
            from = to;
        }
        Ok(cells)
    }

    /// Reads the cells that are `visible`. A list that starts by taking some away starts from all.
    pub fn visible(self, list: &str) -> Result<CellSet, Error> {
        let mut rest = list.trim_start();
        let mut cells = if rest.starts_with('-') { self.size.cells() } else { CellSet::EMPTY };
        while !rest.is_empty() {
            match eat(&mut rest, "-") {
                true => cells -= self.read(&mut rest, 0)?,
                false => cells |= self.read(&mut rest, 0)?,
            }
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        }
        Ok(cells)
    }

    pub fn cell(self, rest: &mut &str) -> Result<Cell, Error> {
        let (name, more) = cell_name(rest).ok_or_else(|| self.source.expected("a cell", rest))?;
        let cell = self.source.parse(name)?;
        self.size.check(cell).map_err(|error| self.source.fault(name, error))?;
        *rest = more;
        Ok(cell)
    }
}

fn eat(rest: &mut &str, word: &str) -> bool {
    after(rest, word).map(|more| *rest = more).is_some()
}

fn closes(rest: &mut &str) -> bool {
    *rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    eat(rest, ")")
}

fn offset(cell: Cell, origin: Cell) -> (i32, i32) {
    (cell.col() as i32 - origin.col() as i32, cell.row() as i32 - origin.row() as i32)
}

/// Whether a cell's centre is on the straight line from one to another.
fn between(cell: Cell, from: Cell, to: Cell) -> bool {
    let ((ax, ay), (bx, by)) = (offset(from, cell), offset(to, cell));
    ax * by == ay * bx && ax * bx + ay * by <= 0
}

/// Whether a cell is on a polygon, or a ray from it crosses an odd number of the sides.
fn inside(cell: Cell, corners: &[Cell]) -> bool {
    let mut odd = false;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if between(cell, from, to) {
            return true;
        }
        let ((ax, ay), (bx, by)) = (offset(from, cell), offset(to, cell));
        odd ^= (ay > 0) != (by > 0) && (ax * by - ay * bx > 0) == (by > 0);
    }
    odd
}
