//! Recognising ladders in a line. This only names moves that are proved already.

use hexboard::{Cell, CellSet, Edge, End, Size};

use super::line::{Line, Reason, Run, Variation};

/// A cell's row counted from an edge, and its place along that edge.
fn place(cell: Cell, edge: Edge, size: Size) -> (usize, isize) {
    match edge {
        Edge::Top => (cell.row() + 1, cell.col() as isize),
        Edge::Bottom => (size.rows() - cell.row(), cell.col() as isize),
        Edge::Left => (cell.col() + 1, cell.row() as isize),
        Edge::Right => (size.cols() - cell.col(), cell.row() as isize),
    }
}

/// The cell where the defender blocks, if a variation pushes a ladder on from this stone.
pub(super) fn block(size: Size, edge: Edge, head: Cell, variation: &Variation) -> Option<Cell> {
    let row = place(head, edge, size).0;
    let ring = head.neighbours(size);
    let between = variation.tries & ring & variation.reply.neighbours(size);
    let onwards = ring.contains(variation.reply) && place(variation.reply, edge, size).0 == row;
    between
        .iter()
        .find(|&cell| onwards && (2..=4).contains(&row) && place(cell, edge, size).0 + 1 == row)
}

/// The ladder that begins with the stone `head`, if the line has one: the defender blocks under each
/// stone, and the attacker pushes along the row. The escape is one of the attacker's `stones`.
pub(super) fn ladder(size: Size, stones: CellSet, head: Cell, line: &Line) -> Option<Run> {
    let edges = line
        .ends
        .into_iter()
        .filter_map(|end| if let End::Edge(edge) = end { Some(edge) } else { None });
    edges.into_iter().find_map(|edge| {
        let mut run = vec![head];
        let mut rest = line;
        while let Some(push) = push(size, edge, run[run.len() - 1], rest) {
            run.push(push.reply);
            rest = push.line();
        }
        let (row, first) = place(head, edge, size);
        let last = place(run[run.len() - 1], edge, size).1;
        let ahead = |&stone: &Cell| {
            let (height, along) = place(stone, edge, size);
            height <= row + 1 && (along - last) * (last - first) > 0
        };
        let touched = (stones & rest.carrier.neighbours(size)).iter().filter(ahead);
        let escape = touched.min_by_key(|&stone| {
            let (height, along) = place(stone, edge, size);
            (height > row, along.abs_diff(last))
        });
        let least = if escape.is_some() && row < 4 { 2 } else { 3 };
        (run.len() >= least).then_some(Run { edge, row, stones: run, escape })
    })
}

fn push(size: Size, edge: Edge, head: Cell, line: &Line) -> Option<&Variation> {
    match &line.reason {
        Reason::Chain { parts, .. } => parts
            .iter()
            .filter(|part| part.ends.contains(&edge.into()))
            .find_map(|part| push(size, edge, head, part)),
        Reason::Fight(fight) => fight.variations.iter().find(|each| {
            !matches!(each.line.reason, Reason::Untold) && block(size, edge, head, each).is_some()
        }),
        Reason::Untold => None,
    }
}

/// Adds each ladder of a line, but not the tail of one that is there already.
pub(super) fn collect(
    size: Size,
    stones: CellSet,
    head: Option<Cell>,
    line: &Line,
    found: &mut Vec<Run>,
) {
    if let Some(run) = head.and_then(|head| ladder(size, stones, head, line))
        && !found.iter().any(|other| other.stones.ends_with(&run.stones))
    {
        found.push(run);
    }
    match &line.reason {
        Reason::Chain { parts, .. } => {
            parts.iter().for_each(|part| collect(size, stones, None, part, found))
        }
        Reason::Fight(fight) => fight.variations.iter().for_each(|each| {
            collect(size, stones | each.reply.into(), Some(each.reply), &each.line, found)
        }),
        Reason::Untold => {}
    }
}
