//! The model's network in floats, with all that its gradient needs.

use hexsearch::model::layout::{self, Voice};
use hexsearch::model::{FEATURE_SCALE, FEATURES, Graph, Lists, WIDTH};

use crate::rows::{Arithmetic, Row, TILE, ZERO, dot, reset, tile};

/// Everything that the network works out for one position. Lists of rows come in whole tiles, with
/// zeros after the last, and at least one after the last cell.
#[derive(Default)]
pub struct Pass {
    pub features: Vec<[f32; FEATURES]>,
    /// The cells' rows before each layer, and after the last.
    pub cells: Vec<Vec<Row>>,
    /// What each cell hears of its neighbours in each layer.
    pub heard: Vec<Vec<Row>>,
    /// The mean of the rows around each group of the mover and of the opponent, in each layer.
    pub pooled: Vec<[Vec<Row>; 2]>,
    /// The mean of the cells' rows before each layer, then the three inputs of the summary, and
    /// last the summary.
    pub singles: Vec<Row>,
    pub outlook: [f32; 3],
    sums: Vec<Row>,
    images: Vec<Row>,
}

impl Pass {
    #[inline(always)]
    pub fn run(&mut self, cpu: impl Arithmetic, weights: &[Row], graph: &Graph) {
        let (len, padded) = (graph.features.len(), graph.features.len().next_multiple_of(TILE));
        let layers = layout::layers(weights.len());
        self.cells.resize(layers + 1, Vec::new());
        self.heard.resize(layers, Vec::new());
        self.pooled.resize(layers, Default::default());
        self.features.clear();
        self.features.resize(padded, [0.0; FEATURES]);
        for (to, &from) in
            self.features.as_flattened_mut().iter_mut().zip(graph.features.as_flattened())
        {
            *to = f32::from(from) * (1.0 / FEATURE_SCALE);
        }
        self.singles.clear();
        reset(&mut self.sums, padded, weights[layout::bias(0)]);
        cpu.add_product(&mut self.sums, &self.features, &weights[layout::INPUT..]);
        reset(&mut self.cells[0], padded + 1, ZERO);
        for (cell, sum) in
            self.cells[0][..len].as_flattened_mut().iter_mut().zip(self.sums.as_flattened())
        {
            *cell = sum.max(0.0);
        }
        for layer in 0..layers {
            self.exchange(cpu, weights, graph, layer);
        }
        self.conclude(cpu, weights, graph);
    }

    #[inline(always)]
    pub fn layers(&self) -> usize {
        self.heard.len()
    }

    /// What a row of the weights makes of a cell after the last layer.
    #[inline(always)]
    pub fn logit(&self, weights: &Row, row: usize) -> f32 {
        dot(&self.cells[self.layers()][row], weights)
    }

    #[inline(always)]
    fn exchange(&mut self, cpu: impl Arithmetic, weights: &[Row], graph: &Graph, layer: usize) {
        let (len, padded) = (graph.features.len(), self.sums.len());
        let (done, rest) = self.cells.split_at_mut(layer + 1);
        let (before, after) = (&done[layer], &mut rest[0]);
        let map = |voice: Voice| &weights[voice.map(layer)..];
        self.singles.push(cpu.sum(before.iter(), 1.0 / len as f32));
        let mut bias = tile(weights[layout::bias(layer + 1)]);
        cpu.add_product(&mut bias, &tile(self.singles[layer]), map(Voice::All));
        reset(&mut self.sums, padded, bias[0]);
        cpu.add_product(&mut self.sums, before, map(Voice::Own));
        spread(cpu, graph, before, &mut self.heard[layer]);
        cpu.add_product(&mut self.sums, &self.heard[layer], map(Voice::Neighbours));
        for ((groups, pooled), voice) in
            graph.groups.iter().zip(&mut self.pooled[layer]).zip(Voice::GROUPS)
        {
            pool(cpu, groups, before, pooled);
            tell(cpu, groups, pooled, map(voice), &mut self.images, &mut self.sums);
        }
        after.resize(padded + 1, ZERO);
        after[len..].fill(ZERO);
        let pairs = before.as_flattened().iter().zip(self.sums.as_flattened());
        for (after, (before, sum)) in after[..len].as_flattened_mut().iter_mut().zip(pairs) {
            *after = before + sum.max(0.0);
        }
    }

    #[inline(always)]
    fn conclude(&mut self, cpu: impl Arithmetic, weights: &[Row], graph: &Graph) {
        let cells = &self.cells[self.layers()];
        let (live, mut greatest) = (graph.live.iter().map(|&row| &cells[usize::from(row)]), ZERO);
        for cell in live.clone() {
            for at in 0..WIDTH {
                greatest[at] = greatest[at].max(cell[at]);
            }
        }
        let all = cpu.sum(cells.iter(), 1.0 / graph.features.len() as f32);
        self.singles.extend([all, cpu.sum(live, 1.0 / graph.live.len().max(1) as f32), greatest]);
        let mut sums = tile(weights[layout::SUMMARY_BIAS]);
        for (at, &row) in self.singles[self.layers()..].iter().enumerate() {
            cpu.add_product(&mut sums, &tile(row), &weights[layout::SUMMARY + at * WIDTH..]);
        }
        let summary = sums[0].map(|sum| sum.max(0.0));
        self.singles.push(summary);
        self.outlook = std::array::from_fn(|at| {
            dot(&summary, &weights[layout::OUTLOOK + at]) + weights[layout::OFFSETS][at]
        });
    }
}

/// Sets `heard` to what each cell hears of its neighbours' `rows`. This linear map is its own
/// transpose.
#[inline(always)]
pub fn spread(cpu: impl Arithmetic, graph: &Graph, rows: &[Row], heard: &mut Vec<Row>) {
    heard.clear();
    for neighbours in &graph.neighbours {
        heard.push(cpu.sum(neighbours.iter().map(|&row| &rows[usize::from(row)]), 0.25));
    }
    heard.resize(heard.len().next_multiple_of(TILE), ZERO);
}

/// Sets `pooled` to the mean of the rows around each group.
#[inline(always)]
pub fn pool(cpu: impl Arithmetic, groups: &Lists, rows: &[Row], pooled: &mut Vec<Row>) {
    pooled.clear();
    for around in groups.iter() {
        let share = 1.0 / around.len().max(1) as f32;
        pooled.push(cpu.sum(around.iter().map(|&row| &rows[usize::from(row)]), share));
    }
    pooled.resize(pooled.len().next_multiple_of(TILE), ZERO);
}

/// Adds to each cell's row the image of what is `pooled` in each group that it touches.
#[inline(always)]
pub fn tell(
    cpu: impl Arithmetic,
    groups: &Lists,
    pooled: &[Row],
    map: &[Row],
    images: &mut Vec<Row>,
    rows: &mut [Row],
) {
    reset(images, pooled.len(), ZERO);
    cpu.add_product(images, pooled, map);
    for (around, image) in groups.iter().zip(&*images) {
        for &row in around {
            cpu.add_scaled(&mut rows[usize::from(row)], 1.0, image);
        }
    }
}
