//! One player's side of the board as an electrical circuit.
//!
//! Empty cells, groups and the two edges are junctions, and each full connection is a wire. One
//! edge is held at one volt and the other grounded; Kirchhoff's law gives the other voltages.

use hexboard::bits::{Grid, Word};

use super::network::GOAL;
use super::{Kernel, Network, Node};

/// Rows are padded to a multiple of this, so that elimination runs in whole vectors.
const BLOCK: usize = 8;

/// The conductance of a wire between junctions that touch, and of one for any other connection, by
/// how many of its ends are empty cells. As in Anshelevich's model, an empty cell adds resistance
/// and a stone does not.
const TOUCHING: [f32; 3] = [1.0, 2.0, 1.0];
const VIRTUAL: [f32; 3] = [0.25, 2.0, 0.2];

/// How much resistance is added by each cell on which one move kills all of a pair's connections.
const WEAKNESS: f32 = 0.25;

/// Working space for solving circuits.
#[derive(Clone, Debug, Default)]
pub struct Circuit {
    /// The junction of each node: the two edges, the groups, then the empty cells.
    junctions: Vec<usize>,
    /// The conductance between each junction and those before it.
    matrix: Vec<[f32; BLOCK]>,
    volts: Vec<f32>,
    wires: Vec<([Node; 2], f32)>,
}

impl Circuit {
    /// Solves a network's circuit, and returns the conductance between the edges.
    pub(super) fn solve<W: Word>(
        &mut self,
        kernel: impl Kernel,
        grid: &Grid<W>,
        net: &Network<W>,
    ) -> f32 {
        kernel.run(
            #[inline(always)]
            || {
                // Removing the cells first and in order keeps the matrix sparse for longest.
                let (area, mut rows) = (grid.size().area(), 0);
                self.junctions.resize(area + 2, 0);
                for node in
                    (area..area + 2).chain(net.groups.ones()).chain(net.board.empty(grid).ones())
                {
                    self.junctions[node] = rows;
                    rows += 1;
                }
                let first_cell = 2 + net.groups.count() as usize;

                let width = rows.div_ceil(BLOCK);
                self.matrix.clear();
                self.matrix.resize(rows * width, [0.0; BLOCK]);
                self.wires.clear();
                for pair in &net.pairs[GOAL..] {
                    let (fulls, [x, y]) = (pair.fulls(), pair.ends());
                    if fulls.len == 0 {
                        continue;
                    }
                    let (a, b) = (self.junctions[x], self.junctions[y]);
                    let cells = usize::from(a >= first_cell) + usize::from(b >= first_cell);
                    let conductance = if net.carriers[fulls.start as usize].is_empty() {
                        TOUCHING[cells]
                    } else {
                        VIRTUAL[cells] / (1.0 + WEAKNESS * fulls.common.count() as f32)
                    };
                    self.matrix.as_flattened_mut()[a.max(b) * width * BLOCK + a.min(b)] =
                        conductance;
                    self.wires.push(([x, y], conductance));
                }
                self.eliminate(rows, width)
            },
        )
    }

    /// The voltage at a node of the circuit last solved.
    #[inline(always)]
    pub fn volts(&self, node: Node) -> f32 {
        self.volts[self.junctions[node]]
    }

    /// The ends of each wire in the circuit last solved, its conductance, and the voltage across it.
    #[inline(always)]
    pub fn wires(&self) -> impl Iterator<Item = ([Node; 2], f32, f32)> {
        self.wires.iter().map(|&(ends, conductance)| {
            let [x, y] = ends.map(|end| self.volts(end));
            (ends, conductance, (x - y).abs())
        })
    }

    /// Removes junctions from the last to the third by the star-mesh transform, then finds their
    /// voltages in the opposite order. Nothing is subtracted, so little precision is lost.
    #[inline(always)]
    fn eliminate(&mut self, rows: usize, width: usize) -> f32 {
        for row in (2..rows).rev() {
            let (above, star) = self.matrix.split_at_mut(row * width);
            let star = &mut star[..row.div_ceil(BLOCK)];
            star.as_flattened_mut()[row..].fill(0.0);
            let mut sums = [0.0; BLOCK];
            for block in star.iter() {
                for lane in 0..BLOCK {
                    sums[lane] += block[lane];
                }
            }
            let total: f32 = sums.iter().sum();
            let scale = if total > 0.0 { 1.0 / total } else { 0.0 };
            for other in 1..row {
                let share = star.as_flattened()[other] * scale;
                if share > 0.0 {
                    let mesh = &mut above[other * width..][..other.div_ceil(BLOCK)];
                    for (to, from) in mesh.iter_mut().zip(star.iter()) {
                        for lane in 0..BLOCK {
                            to[lane] += share * from[lane];
                        }
                    }
                }
            }
            for block in star.iter_mut() {
                for lane in block {
                    *lane *= scale;
                }
            }
        }
        self.volts.clear();
        self.volts.resize(width * BLOCK, 0.0);
        self.volts[0] = 1.0;
        for row in 2..rows {
            let mut sums = [0.0; BLOCK];
            let weights = &self.matrix[row * width..][..row.div_ceil(BLOCK)];
            for (weights, volts) in weights.iter().zip(self.volts.as_chunks::<BLOCK>().0) {
                for lane in 0..BLOCK {
                    sums[lane] += weights[lane] * volts[lane];
                }
            }
            self.volts[row] = sums.iter().sum();
        }
        self.matrix[width][0]
    }
}
