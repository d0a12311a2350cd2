//! Templates that do embed, on either side of one with two ends that does not.
//!
//! Giving cells to one player moves the result one way only. So a template holds if a harder one
//! holds, and fails if an easier one fails. The winner's move and carrier stay good, since the
//! winner has only gained.
//!
//! An end that its carrier encloses is let out along a straight ray. Black is given the ray, or
//! else White is given the ray and its banks, which leaves room for a wire.

use gamecore::sorting::SortShort;
use gamecore::{Meter, Stop};
use hexboard::{CellSet, Color};

use super::embedding::Embedding;
use crate::template::Template;
use crate::template::claim::motion::{Point, STEPS, cell_at, extent, point};

/// How many ways out are tried for each player.
const TRIES: usize = 3;

/// Embeddings, each with the player whose win there is a win in the template. The closest are first.
pub(super) fn bounds(
    template: &Template,
    mover: Color,
    meter: &Meter,
) -> Result<Vec<(Color, Embedding)>, Stop> {
    let mut bounds = Vec::new();
    for winner in Color::ALL {
        let embeddings = ways_out(template, !winner, mover, meter)?;
        bounds.extend(embeddings.into_iter().enumerate().map(|(rank, e)| (rank, winner, e)));
    }
    bounds.sort_short_by_key(|&(rank, ..)| rank);
    Ok(bounds.into_iter().map(|(_, winner, embedding)| (winner, embedding)).collect())
}

/// The embeddings that give a player the fewest cells.
fn ways_out(
    template: &Template,
    color: Color,
    mover: Color,
    meter: &Meter,
) -> Result<Vec<Embedding>, Stop> {
    let mut variants = vec![*template];
    for end in template.ends() {
        let gifts = STEPS.map(|step| gift(template, end, step, color));
        let opened = variants.iter().flat_map(|t| gifts.map(|gift| t.give(color, gift)));
        variants.extend(opened.collect::<Vec<_>>());
    }
    variants.retain(|variant| variant.terminals.is_subset(variant.stones));
    variants.sort_short_by_key(|variant| (template.carrier - variant.carrier).len());
    let mut embeddings = Vec::new();
    for variant in &variants {
        meter.check()?;
        embeddings.extend(Embedding::smallest(variant, mover));
        if embeddings.len() == TRIES {
            break;
        }
    }
    Ok(embeddings)
}

/// The cells that a player is given to let an end out in one direction.
fn gift(template: &Template, end: CellSet, step: Point, color: Color) -> CellSet {
    let (low, high) = extent(template.cells().iter().map(point));
    let inside = |&(x, y): &Point| (low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y);
    // The scalar product, as the board is drawn.
    let along = |&(x, y): &Point| x * (2 * step.0 + step.1) + y * (step.0 + 2 * step.1);
    let tip = end.iter().map(point).max_by_key(along);
    let ray = std::iter::successors(tip, |&(x, y)| Some((x + step.0, y + step.1)));
    let ray: CellSet = ray.skip(1).take_while(inside).filter_map(cell_at).collect();
    match color {
        Color::Black => ray,
        Color::White => ray | (ray.neighbours(template.size) - end - end.neighbours(template.size)),
    }
}
