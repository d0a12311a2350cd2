//! Linear algebra over GF(2), with sets of holes as vectors.

use crate::bits::{Bits, Word, set_of};

/// The sets that meet each of `vectors` in an even number of holes: a basis of them.
///
/// Each comes with a hole that no other has, and that is the last of its holes in `order`.
pub(crate) fn annihilator(
    vectors: impl Iterator<Item = Bits>,
    order: &[usize],
) -> Vec<(usize, Bits)> {
    // Reduced row echelon form, the pivots taken as early in the order as can be.
    let mut rest: Vec<Bits> = vectors.collect();
    let mut rows: Vec<(usize, Bits)> = Vec::new();
    let mut free = Vec::new();
    for &hole in order {
        let Some(found) = rest.iter().position(|vector| vector.has(hole)) else {
            free.push(hole);
            continue;
        };
        let pivot = rest.swap_remove(found);
        for vector in rest.iter_mut().chain(rows.iter_mut().map(|(_, row)| row)) {
            if vector.has(hole) {
                *vector ^= pivot;
            }
        }
        rows.push((hole, pivot));
    }
    let set = |hole| {
        let pivots = rows.iter().filter(|(_, row)| row.has(hole)).map(|&(pivot, _)| pivot);
        (hole, set_of(pivots.chain([hole])))
    };
    free.into_iter().map(set).collect()
}
