//! A move that takes no search, for when there is no time or no hope.

use hexboard::{Cell, CellSet, Color, Edge, Position};

/// The cell that lies on the shortest paths of both players, unless the game is over. It completes a
/// chain if it can, and otherwise stops the opponent from doing so.
pub(crate) fn best_cell(position: &Position) -> Option<Cell> {
    if position.winner().is_some() {
        return None;
    }
    let (mover, size) = (position.to_move(), position.size());
    let [own, other] =
        [mover, !mover].map(|color| color.edges().map(|edge| layers(position, color, edge)));
    let length = |layers: &[Vec<CellSet>; 2], cell| -> usize {
        let steps = |it: &Vec<CellSet>| it.iter().position(|layer| layer.contains(cell));
        layers.iter().map(|it| steps(it).unwrap_or(size.area())).sum()
    };
    position.empty().iter().min_by_key(|&cell| {
        let (own, other) = (length(&own, cell), length(&other, cell));
        let across = (2 * cell.col() + 1).abs_diff(size.cols());
        let down = (2 * cell.row() + 1).abs_diff(size.rows());
        (own > 0, other > 0, own + other, across + down)
    })
}

/// The empty cells by how many other stones would join them to an edge.
fn layers(position: &Position, color: Color, edge: Edge) -> Vec<CellSet> {
    let (size, stones) = (position.size(), position.stones(color));
    let (mut layers, mut left, mut front) = (Vec::new(), position.empty(), size.edge(edge));
    loop {
        let layer = (front | front.flood(stones).neighbours(size)) & left;
        if layer.is_empty() {
            return layers;
        }
        layers.push(layer);
        (left, front) = (left - layer, layer.neighbours(size));
    }
}
