//! A small graph network that guesses the best move, the winner and the work left.
//!
//! It only steers the search, so no weights can change a verdict. This module is shared with the
//! program that trains it, and is no part of the public API.
//!
//! Each empty cell holds a [`Row`] of numbers. A layer adds to it a function of the cell's own row,
//! of its neighbours' in each of the [`RELATIONS`], and of the mean of all. So one set of weights
//! serves every board size. Sums are taken in a fixed order, and the tuned and the portable code
//! agree to the last bit.

mod features;
mod graph;

use std::sync::LazyLock;

use gamecore::cpu::Instructions;
use gamecore::with_instructions;

pub(crate) use features::Features;
pub use features::turn;
pub use graph::{Graph, RELATIONS};

/// How many numbers a cell holds.
pub const WIDTH: usize = 32;
/// How many times the cells exchange them.
pub const LAYERS: usize = 6;
/// What a cell holds.
pub type Row = [f32; WIDTH];
/// A linear map of rows: the image of each of a row's numbers.
pub type Block = [Row; WIDTH];

/// Where each map lies among the blocks of the weights.
pub mod blocks {
    use super::{LAYERS, RELATIONS};

    /// Two blocks, for the two rows of features.
    pub const INPUT: usize = 0;
    /// A layer's blocks: for the cell itself, for each relation, and for the mean.
    pub const fn layer(layer: usize) -> usize {
        INPUT + 2 + layer * (RELATIONS + 2)
    }
    /// Two blocks, from the means of all cells and of the mustplay region to the summary.
    pub const SUMMARY: usize = layer(LAYERS);
    /// A block of single [rows](super::rows).
    pub const ROWS: usize = SUMMARY + 2;
    /// How many blocks there are.
    pub const COUNT: usize = ROWS + 1;
}

/// Where each vector lies in the block [`blocks::ROWS`].
pub mod rows {
    use super::LAYERS;

    /// The bias of the input. Those of the layers follow.
    pub const BIAS: usize = 0;
    /// The bias of the summary.
    pub const SUMMARY: usize = BIAS + LAYERS + 1;
    /// From a cell to the logit of its move.
    pub const POLICY: usize = SUMMARY + 1;
    /// Three rows, from the summary to the [outlook](super::Pass::outlook).
    pub const OUTLOOK: usize = POLICY + 1;
    /// The outlook's three biases.
    pub const OFFSETS: usize = OUTLOOK + 3;
}

/// The trained weights, stored as little-endian floats.
static WEIGHTS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    const BYTES: &[u8; blocks::COUNT * size_of::<Block>()] = include_bytes!("weights.bin");
    decode(BYTES)
});

/// The blocks in a file of weights.
pub fn decode(bytes: &[u8]) -> Vec<Block> {
    let floats: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    floats.as_chunks::<WIDTH>().0.as_chunks().0.to_vec()
}

/// Everything that the network works out for one position.
#[derive(Debug, Default)]
pub struct Pass {
    /// The cells' rows before each layer, and after the last.
    pub cells: [Vec<Row>; LAYERS + 1],
    /// What each cell hears of its neighbours in each layer.
    pub heard: [Vec<Row>; LAYERS],
    /// The mean of the rows around each group of the mover and of the opponent, in each layer.
    pub pooled: [[Vec<Row>; 2]; LAYERS],
    /// The mean of the cells' rows at each stage.
    pub means: [Row; LAYERS + 1],
    /// The last stage's mean over the mustplay region.
    pub region: Row,
    /// The hidden row from which the outlook is read.
    pub summary: Row,
    /// The logit of each cell's move.
    pub policy: Vec<f32>,
    /// The logit of the mover's win, and the logarithm of the nodes to show a win, and a loss.
    pub outlook: [f32; 3],
}

impl Pass {
    /// Runs the network with the trained weights.
    pub(crate) fn run_trained(&mut self, portable: bool, graph: &Graph) {
        with_instructions!(portable, cpu => self.run(cpu, &WEIGHTS, graph));
    }

    /// Runs the network.
    #[inline(never)]
    pub fn run(&mut self, cpu: impl Instructions, weights: &[Block], graph: &Graph) {
        cpu.run(
            #[inline(always)]
            || {
                self.read(cpu, weights, graph);
                for layer in 0..LAYERS {
                    self.exchange(cpu, weights, graph, layer);
                }
                self.conclude(cpu, weights, graph);
            },
        );
    }

    #[inline(always)]
    fn read(&mut self, cpu: impl Instructions, weights: &[Block], graph: &Graph) {
        let cells = &mut self.cells[0];
        cells.clear();
        cells.resize(graph.len(), weights[blocks::ROWS][rows::BIAS]);
        for (features, block) in graph.features.iter().zip(&weights[blocks::INPUT..]) {
            add_product(cpu, cells, features, block);
        }
        for number in cells.as_flattened_mut() {
            *number = number.max(0.0);
        }
        self.means[0] = mean(cells.iter());
    }

    #[inline(always)]
    fn exchange(&mut self, cpu: impl Instructions, weights: &[Block], graph: &Graph, layer: usize) {
        let (done, rest) = self.cells.split_at_mut(layer + 1);
        let (before, after, maps) = (&done[layer], &mut rest[0], &weights[blocks::layer(layer)..]);
        let mut bias = [weights[blocks::ROWS][rows::BIAS + 1 + layer]];
        add_product(cpu, &mut bias, &[self.means[layer]], &maps[RELATIONS + 1]);
        after.clear();
        after.resize(before.len(), bias[0]);
        add_product(cpu, after, before, &maps[0]);
        graph.spread(before, &mut self.heard[layer]);
        add_product(cpu, after, &self.heard[layer], &maps[1]);
        for (side, pooled) in self.pooled[layer].iter_mut().enumerate() {
            graph.pool(side, before, pooled);
            graph.tell(cpu, side, pooled, &maps[2 + side], after);
        }
        for (after, before) in after.as_flattened_mut().iter_mut().zip(before.as_flattened()) {
            *after = before + after.max(0.0);
        }
        self.means[layer + 1] = mean(after.iter());
    }

    #[inline(always)]
    fn conclude(&mut self, cpu: impl Instructions, weights: &[Block], graph: &Graph) {
        let (cells, vectors) = (&self.cells[LAYERS], &weights[blocks::ROWS]);
        self.policy.clear();
        for cell in cells {
            self.policy.push(dot(cell, &vectors[rows::POLICY]));
        }
        self.region = mean(graph.region.iter().map(|&row| &cells[usize::from(row)]));
        let mut summary = [vectors[rows::SUMMARY]];
        add_product(cpu, &mut summary, &[self.means[LAYERS]], &weights[blocks::SUMMARY]);
        add_product(cpu, &mut summary, &[self.region], &weights[blocks::SUMMARY + 1]);
        self.summary = summary[0].map(|number| number.max(0.0));
        self.outlook = std::array::from_fn(|at| {
            dot(&self.summary, &vectors[rows::OUTLOOK + at]) + vectors[rows::OFFSETS][at]
        });
    }
}

/// Adds to each of `sums` the image of the same row of `rows`.
#[inline(always)]
pub fn add_product(cpu: impl Instructions, sums: &mut [Row], rows: &[Row], map: &Block) {
    #[inline(always)]
    fn some<const N: usize>(sums: &mut [Row; N], rows: &[Row; N], map: &Block) {
        let mut held = *sums;
        for (at, image) in map.iter().enumerate() {
            for row in 0..N {
                add_scaled(&mut held[row], rows[row][at], image);
            }
        }
        *sums = held;
    }
    cpu.run(
        #[inline(always)]
        || {
            // Two rows at a time fill the vector registers and share the loads of the map.
            let ((sums, last_sum), (rows, last_row)) = (sums.as_chunks_mut(), rows.as_chunks());
            for (sums, rows) in sums.iter_mut().zip(rows) {
                some::<2>(sums, rows, map);
            }
            if let ([sum], [row]) = (last_sum, last_row) {
                some(std::array::from_mut(sum), std::array::from_ref(row), map);
            }
        },
    );
}

/// Adds a multiple of one row to another.
#[inline(always)]
pub fn add_scaled(sum: &mut Row, factor: f32, row: &Row) {
    for lane in 0..WIDTH {
        sum[lane] += factor * row[lane];
    }
}

#[inline(always)]
fn mean<'a>(rows: impl ExactSizeIterator<Item = &'a Row>) -> Row {
    let (mut sum, share) = ([0.0; WIDTH], 1.0 / rows.len().max(1) as f32);
    for row in rows {
        add_scaled(&mut sum, share, row);
    }
    sum
}

#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}
