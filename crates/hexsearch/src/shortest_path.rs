//! How many stones a player lacks, and moves that take no search.

use hexboard::{Cell, CellSet, Color, Edge, Position, Size};

/// One player's distances from the two edges.
pub(crate) struct Paths {
    /// For each edge, the free cells by how many other stones would join them to it.
    layers: [Vec<CellSet>; 2],
}

impl Paths {
    /// The paths over a player's stones and some free cells, up to so many of those.
    pub fn new(size: Size, color: Color, stones: CellSet, free: CellSet, most: usize) -> Paths {
        let layers = |edge: Edge| {
            let (mut layers, mut left, mut front) = (Vec::new(), free, size.edge(edge));
            while layers.len() < most {
                let layer = (front | front.flood(stones).neighbours(size)) & left;
                if layer.is_empty() {
                    break;
                }
                layers.push(layer);
                (left, front) = (left - layer, layer.neighbours(size));
            }
            layers
        };
        Paths { layers: color.edges().map(layers) }
    }

    pub fn of(position: &Position, color: Color) -> Paths {
        Paths::new(position.size(), color, position.stones(color), position.empty(), usize::MAX)
    }

    /// The cells whose shortest path takes just so many stones, their own among them.
    pub fn needing(&self, stones: usize) -> CellSet {
        let [near, far] = &self.layers;
        let through = |(at, layer): (usize, &CellSet)| Some(*layer & *far.get(stones - 1 - at)?);
        near.iter().enumerate().take(stones).filter_map(through).fold(CellSet::EMPTY, |a, b| a | b)
    }

    /// The fewest stones that join the edges, if any do.
    pub fn shortest(&self) -> Option<usize> {
        (1..=self.layers[0].len()).find(|&stones| !self.needing(stones).is_empty())
    }

    /// The other stones on the shortest path through a cell, or more than any path has.
    pub fn length(&self, cell: Cell) -> usize {
        let steps = |layers: &Vec<CellSet>| layers.iter().position(|layer| layer.contains(cell));
        self.layers.iter().map(|layers| steps(layers).unwrap_or(Paths::ENDLESS)).sum()
    }

    const ENDLESS: usize = 400;
}

/// The cell that lies on the shortest paths of both players, unless the game is over. It completes a
/// chain if it can, and otherwise stops the opponent from doing so.
pub(crate) fn best_cell(position: &Position) -> Option<Cell> {
    least(position, |own, other| [usize::from(own > 0), usize::from(other > 0), own + other])
}

/// The same for a player who wins with any move, and so need only get on with the chain.
pub(crate) fn onward_cell(position: &Position) -> Option<Cell> {
    least(position, |own, other| [own, other, 0])
}

/// The cell that costs least by the lengths of the mover's path and the opponent's, and then the one
/// nearest the centre.
fn least(position: &Position, cost: fn(usize, usize) -> [usize; 3]) -> Option<Cell> {
    if position.winner().is_some() {
        return None;
    }
    let (mover, size) = (position.to_move(), position.size());
    let [own, other] = [mover, !mover].map(|color| Paths::of(position, color));
    position.empty().iter().min_by_key(|&cell| {
        let across = (2 * cell.col() + 1).abs_diff(size.cols());
        let down = (2 * cell.row() + 1).abs_diff(size.rows());
        (cost(own.length(cell), other.length(cell)), across + down)
    })
}
