//! Running the network on one position, in integers.

use std::sync::LazyLock;

use gamecore::cpu::Level;
use gamecore::with_level;

use super::layout::{self, Voice};
use super::product::{Images, Multiply, Sums, TILE};
use super::{FEATURE_SCALE, FEATURES, Graph, WEIGHT_BITS, WIDTH};

/// How much finer a cell's numbers are than its features. Six neighbours' still add up in 16 bits.
const FINER: i16 = 8;
/// A cell's number of one, as an integer.
const ONE: i32 = FEATURE_SCALE as i32 * FINER as i32;

type Row = [i16; WIDTH];

/// The file of the solver's weights.
pub const SOLVER: &[u8] = include_bytes!("solver.bin");
/// The file of the player's.
pub const PLAYER: &[u8] = include_bytes!("player.bin");
const _: () = assert!(Weights::fits(SOLVER) && Weights::fits(PLAYER));

/// Weights, ready to be multiplied.
#[derive(Debug)]
pub struct Weights(Vec<Images>);

impl Weights {
    /// The solver's.
    pub fn solver() -> &'static Weights {
        static TRAINED: LazyLock<Weights> = LazyLock::new(|| Weights::new(SOLVER));
        &TRAINED
    }

    /// The player's.
    pub fn player() -> &'static Weights {
        static TRAINED: LazyLock<Weights> = LazyLock::new(|| Weights::new(PLAYER));
        &TRAINED
    }

    /// Whether some bytes are as long as a file of weights.
    pub const fn fits(bytes: &[u8]) -> bool {
        bytes.len()
            == layout::count(layout::layers(bytes.len() / size_of::<Row>())) * size_of::<Row>()
    }

    /// The weights in a file that [`fits`](Self::fits): each row's numbers, as little-endian 16-bit
    /// integers.
    pub fn new(bytes: &[u8]) -> Weights {
        let number = |row: &[u8], at: usize| i16::from_le_bytes([row[2 * at], row[2 * at + 1]]);
        let images = |rows: &[u8]| {
            Images(std::array::from_fn(|at| [number(rows, at), number(rows, WIDTH + at)]))
        };
        Weights(bytes.chunks(2 * size_of::<Row>()).map(images).collect())
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Row {
        std::array::from_fn(|at| self.0[row / 2].0[at][row % 2])
    }

    #[inline(always)]
    fn bias(&self, row: usize) -> Sums {
        Sums(self.row(row).map(|weight| i32::from(weight) * ONE))
    }

    /// Adds to each of `sums` the image of the same row. Both come in whole tiles.
    #[inline(always)]
    fn apply<const N: usize>(
        &self,
        cpu: impl Multiply,
        map: usize,
        rows: &[[i16; N]],
        sums: &mut [Sums],
    ) {
        cpu.run(
            #[inline(always)]
            || {
                for (sums, rows) in sums.as_chunks_mut().0.iter_mut().zip(rows.as_chunks().0) {
                    cpu.add_images(sums, rows, &self.0[map / 2..]);
                }
            },
        );
    }

    /// Adds the image of a single row.
    #[inline(always)]
    fn add_image(&self, cpu: impl Multiply, map: usize, row: Row, sums: Sums) -> Sums {
        let mut tile = [sums; TILE];
        self.apply(cpu, map, &[row; TILE], &mut tile);
        tile[0]
    }
}

/// Working space, and what the network makes of one position.
#[derive(Debug, Default)]
pub struct Pass {
    features: Vec<[i16; FEATURES]>,
    /// The cells' rows, in whole tiles, and then a row of zeros at least.
    cells: Vec<Row>,
    sums: Vec<Sums>,
    /// What is heard from neighbours or from groups, and the images of the latter.
    heard: Vec<Row>,
    images: Vec<Sums>,
    policy: Vec<f32>,
    /// The logit of the mover's win, and the logarithm of the nodes to show a win, and a loss.
    pub outlook: [f32; 3],
}

impl Pass {
    /// Runs the network.
    pub fn run(&mut self, level: Level, weights: &Weights, graph: &Graph) {
        with_level!(level, true, cpu => self.run_with(cpu, weights, graph));
    }

    /// The logit of the move in a row.
    pub fn policy(&self, row: usize) -> f32 {
        self.policy[row]
    }

    fn run_with(&mut self, cpu: impl Multiply, weights: &Weights, graph: &Graph) {
        cpu.run(
            #[inline(always)]
            || {
                self.read(cpu, weights, graph);
                for layer in 0..layout::layers(2 * weights.0.len()) {
                    self.exchange(cpu, weights, graph, layer);
                }
                self.conclude(cpu, weights, graph);
            },
        );
    }

    #[inline(always)]
    fn read(&mut self, cpu: impl Multiply, weights: &Weights, graph: &Graph) {
        let (len, padded) = (graph.features.len(), graph.features.len().next_multiple_of(TILE));
        self.features.resize(padded, [0; FEATURES]);
        for (wide, &narrow) in
            self.features.as_flattened_mut().iter_mut().zip(graph.features.as_flattened())
        {
            *wide = i16::from(narrow) * FINER;
        }
        self.cells.clear();
        self.cells.resize(padded + 1, [0; WIDTH]);
        self.start_sums(padded, weights.bias(layout::bias(0)));
        weights.apply(cpu, layout::INPUT, &self.features, &mut self.sums);
        self.add_sums(len);
    }

    #[inline(always)]
    fn exchange(&mut self, cpu: impl Multiply, weights: &Weights, graph: &Graph, layer: usize) {
        let (len, padded) = (graph.features.len(), self.sums.len());
        let (all, bias) =
            (mean(cpu, self.cells[..len].iter()), weights.bias(layout::bias(layer + 1)));
        self.start_sums(padded, weights.add_image(cpu, Voice::All.map(layer), all, bias));
        weights.apply(cpu, Voice::Own.map(layer), &self.cells, &mut self.sums);

        self.heard.resize(padded, [0; WIDTH]);
        for (heard, neighbours) in self.heard.iter_mut().zip(&graph.neighbours) {
            let mut sum = [0_i16; WIDTH];
            for &row in neighbours {
                let row = &self.cells[usize::from(row)];
                for at in 0..WIDTH {
                    sum[at] = sum[at].saturating_add(row[at]);
                }
            }
            for at in 0..WIDTH {
                heard[at] = sum[at] >> 2;
            }
        }
        weights.apply(cpu, Voice::Neighbours.map(layer), &self.heard, &mut self.sums);

        for (groups, voice) in graph.groups.iter().zip(Voice::GROUPS) {
            self.heard.clear();
            for around in groups.iter() {
                self.heard.push(mean(cpu, around.iter().map(|&row| &self.cells[usize::from(row)])));
            }
            self.heard.resize(self.heard.len().next_multiple_of(TILE), [0; WIDTH]);
            self.images.clear();
            self.images.resize(self.heard.len(), Sums([0; WIDTH]));
            weights.apply(cpu, voice.map(layer), &self.heard, &mut self.images);
            for (around, &Sums(image)) in groups.iter().zip(&self.images) {
                for &row in around {
                    let Sums(sums) = &mut self.sums[usize::from(row)];
                    for at in 0..WIDTH {
                        sums[at] = sums[at].wrapping_add(image[at]);
                    }
                }
            }
        }
        self.add_sums(len);
    }

    #[inline(always)]
    fn conclude(&mut self, cpu: impl Multiply, weights: &Weights, graph: &Graph) {
        let (cells, policy) = (&self.cells[..graph.features.len()], weights.row(layout::POLICY));
        self.policy.clear();
        for cell in cells.iter().map(one_at_a_time) {
            self.policy.push(dot(cell, &policy));
        }
        let live = graph.live.iter().map(|&row| &cells[usize::from(row)]);
        let mut greatest = [0; WIDTH];
        for cell in live.clone().map(one_at_a_time) {
            for at in 0..WIDTH {
                greatest[at] = greatest[at].max(cell[at]);
            }
        }
        let mut sums = weights.bias(layout::SUMMARY_BIAS);
        for (at, row) in
            [mean(cpu, cells.iter()), mean(cpu, live), greatest].into_iter().enumerate()
        {
            sums = weights.add_image(cpu, layout::SUMMARY + at * WIDTH, row, sums);
        }
        let (summary, offsets) = (sums.0.map(rectified), weights.row(layout::OFFSETS));
        for (at, outlook) in self.outlook.iter_mut().enumerate() {
            let offset = f32::from(offsets[at]) / (1 << WEIGHT_BITS) as f32;
            *outlook = dot(&summary, &weights.row(layout::OUTLOOK + at)) + offset;
        }
    }

    #[inline(always)]
    fn start_sums(&mut self, len: usize, bias: Sums) {
        self.sums.resize(len, bias);
        for sums in &mut self.sums {
            *sums = bias;
        }
    }

    /// Adds to each cell the positive part of its sums.
    #[inline(always)]
    fn add_sums(&mut self, len: usize) {
        for (cell, Sums(sums)) in self.cells[..len].iter_mut().zip(&self.sums) {
            let mut row = *cell;
            for at in 0..WIDTH {
                row[at] = row[at].saturating_add(rectified(sums[at]));
            }
            *cell = row;
        }
    }
}

/// Keeps the compiler from putting several rows in one vector, which is ten times slower than
/// putting a row in a few.
#[inline(always)]
fn one_at_a_time(row: &Row) -> &Row {
    std::hint::black_box(row)
}

/// A sum of products as a cell's number, or zero if it is negative.
#[inline(always)]
fn rectified(sum: i32) -> i16 {
    (sum.wrapping_add(1 << (WEIGHT_BITS - 1)) >> WEIGHT_BITS).clamp(0, i16::MAX.into()) as i16
}

#[inline(always)]
fn mean<'a>(cpu: impl Multiply, rows: impl ExactSizeIterator<Item = &'a Row>) -> Row {
    // The numbers are not negative, so their sum times this share stays within 31 bits.
    let (mut sums, share) = (Sums([0; WIDTH]), (1 << 16) / rows.len().max(1) as i32);
    for row in rows {
        cpu.add_row(&mut sums, row);
    }
    let mut mean = [0; WIDTH];
    for (mean, sum) in mean.iter_mut().zip(&sums.0) {
        *mean = (sum.wrapping_mul(share).wrapping_add(1 << 15) >> 16) as i16;
    }
    mean
}

#[inline(always)]
fn dot(row: &Row, weights: &Row) -> f32 {
    let mut sum = 0_i32;
    for at in 0..WIDTH {
        sum = sum.wrapping_add(i32::from(row[at]) * i32::from(weights[at]));
    }
    sum as f32 / (ONE << WEIGHT_BITS) as f32
}
