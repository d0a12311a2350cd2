//! The gradient of the loss on one sample, by backpropagation.

use hexsearch::model::layout::{self, Voice};
use hexsearch::model::{Graph, WIDTH};

use crate::loss::{Losses, Slopes, carrier_row};
use crate::network::{Pass, pool, spread, tell};
use crate::rows::{Arithmetic, Row, ZERO, reset, tile, transposed};
use crate::sample::Sample;

/// The weights, with each map from rows to rows transposed.
pub fn backwards(weights: &[Row]) -> Vec<Row> {
    let mut back = weights.to_vec();
    for map in layout::squares(layout::layers(weights.len())) {
        back[map..][..WIDTH].copy_from_slice(&transposed(&weights[map..]));
    }
    back
}

/// Working space. Its lists hold the loss's derivatives by the numbers of the same name in a pass.
#[derive(Default)]
pub struct Learner {
    pub pass: Pass,
    slopes: Slopes,
    cells: Vec<Row>,
    /// By a layer's sums, before they are cut off at zero.
    sums: Vec<Row>,
    heard: Vec<Row>,
    images: Vec<Row>,
}

impl Learner {
    /// Runs the network, and returns its losses.
    #[inline(never)]
    pub fn judge(&mut self, cpu: impl Arithmetic, weights: &[Row], sample: &Sample) -> Losses {
        cpu.run(
            #[inline(always)]
            || {
                self.pass.run(cpu, weights, &sample.graph);
                self.slopes.judge(&self.pass, weights, sample)
            },
        )
    }

    /// Adds the gradient of the loss just judged. `back` holds the weights, [`backwards`].
    #[inline(never)]
    pub fn learn(
        &mut self,
        cpu: impl Arithmetic,
        back: &[Row],
        sample: &Sample,
        gradient: &mut [Row],
    ) {
        cpu.run(
            #[inline(always)]
            || {
                let layers = self.pass.layers();
                self.through_summary(cpu, back, &sample.graph, gradient);
                let heads = [
                    (layout::POLICY, &self.slopes.policy),
                    (carrier_row(sample), &self.slopes.carrier),
                ];
                for (head, slopes) in heads {
                    for (row, &slope) in slopes.iter().enumerate() {
                        cpu.add_scaled(&mut gradient[head], slope, &self.pass.cells[layers][row]);
                        cpu.add_scaled(&mut self.cells[row], slope, &back[head]);
                    }
                }
                for layer in (0..layers).rev() {
                    self.through_layer(cpu, back, &sample.graph, layer, gradient);
                }
                let bias = self.cut_off(cpu, 0);
                cpu.add_scaled(&mut gradient[layout::bias(0)], 1.0, &bias);
                cpu.add_outer(&mut gradient[layout::INPUT..], &self.pass.features, &self.sums);
            },
        );
    }

    #[inline(always)]
    fn through_summary(
        &mut self,
        cpu: impl Arithmetic,
        back: &[Row],
        graph: &Graph,
        gradient: &mut [Row],
    ) {
        let layers = self.pass.layers();
        let (cells, singles) = (&self.pass.cells[layers], &self.pass.singles[layers..]);
        let mut sums = ZERO;
        for (at, &slope) in self.slopes.outlook.iter().enumerate() {
            gradient[layout::OFFSETS][at] += slope;
            cpu.add_scaled(&mut gradient[layout::OUTLOOK + at], slope, &singles[3]);
            cpu.add_scaled(&mut sums, slope, &back[layout::OUTLOOK + at]);
        }
        let sums = tile(std::array::from_fn(|at| sums[at] * f32::from(singles[3][at] > 0.0)));
        cpu.add_scaled(&mut gradient[layout::SUMMARY_BIAS], 1.0, &sums[0]);
        let mut inputs = [tile(ZERO); 3];
        for (at, input) in inputs.iter_mut().enumerate() {
            let map = layout::SUMMARY + at * WIDTH;
            cpu.add_outer(&mut gradient[map..], &singles[at..=at], &sums);
            cpu.add_product(input, &sums, &back[map..]);
        }
        let [all, live, mut greatest] = inputs.map(|input| input[0]);
        reset(&mut self.cells, cells.len(), all.map(|slope| slope / graph.features.len() as f32));
        for row in graph.live.iter().map(|&row| usize::from(row)) {
            let (cell, mut slopes) = (cells[row], self.cells[row]);
            cpu.add_scaled(&mut slopes, 1.0 / graph.live.len() as f32, &live);
            for at in 0..WIDTH {
                let taken = if cell[at] == singles[2][at] { greatest[at] } else { 0.0 };
                (slopes[at], greatest[at]) = (slopes[at] + taken, greatest[at] - taken);
            }
            self.cells[row] = slopes;
        }
    }

    #[inline(always)]
    fn through_layer(
        &mut self,
        cpu: impl Arithmetic,
        back: &[Row],
        graph: &Graph,
        layer: usize,
        gradient: &mut [Row],
    ) {
        let (bias, len) = (tile(self.cut_off(cpu, layer + 1)), graph.features.len());
        let [own, neighbours, all] =
            [Voice::Own, Voice::Neighbours, Voice::All].map(|voice| voice.map(layer));
        cpu.add_scaled(&mut gradient[layout::bias(layer + 1)], 1.0, &bias[0]);
        cpu.add_outer(&mut gradient[own..], &self.pass.cells[layer], &self.sums[..len]);
        cpu.add_product(&mut self.cells, &self.sums, &back[own..]);
        cpu.add_outer(&mut gradient[neighbours..], &self.pass.heard[layer], &self.sums[..len]);
        spread(cpu, graph, &self.sums, &mut self.heard);
        cpu.add_product(&mut self.cells, &self.heard, &back[neighbours..]);
        for ((groups, pooled), voice) in
            graph.groups.iter().zip(&self.pass.pooled[layer]).zip(Voice::GROUPS)
        {
            pool(cpu, groups, &self.sums, &mut self.heard);
            tell(
                cpu,
                groups,
                &self.heard,
                &back[voice.map(layer)..],
                &mut self.images,
                &mut self.cells,
            );
            // A group's message reaches each cell around it, so its derivative is their sum.
            for (mean, &cells) in self.heard.iter_mut().zip(&groups.lengths) {
                *mean = cpu.sum([&*mean].into_iter(), cells.into());
            }
            cpu.add_outer(
                &mut gradient[voice.map(layer)..],
                &pooled[..groups.lengths.len()],
                &self.heard,
            );
        }
        let mut mean = tile(ZERO);
        cpu.add_outer(&mut gradient[all..], &self.pass.singles[layer..=layer], &bias);
        cpu.add_product(&mut mean, &bias, &back[all..]);
        for cell in &mut self.cells {
            cpu.add_scaled(cell, 1.0 / len as f32, &mean[0]);
        }
    }

    /// Finds the derivatives by the sums that made a stage, and returns their total.
    #[inline(always)]
    fn cut_off(&mut self, cpu: impl Arithmetic, stage: usize) -> Row {
        self.sums.resize(self.cells.len(), ZERO);
        for (row, (sums, &slopes)) in self.sums.iter_mut().zip(&self.cells).enumerate() {
            let before = if stage > 0 { self.pass.cells[stage - 1][row] } else { ZERO };
            let after = self.pass.cells[stage][row];
            for at in 0..WIDTH {
                sums[at] = if after[at] > before[at] { slopes[at] } else { 0.0 };
            }
        }
        cpu.sum(self.sums.iter(), 1.0)
    }
}
