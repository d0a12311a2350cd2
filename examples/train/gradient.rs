//! The loss on one example, and its gradient by backpropagation.

use gamecore::cpu::Instructions;
use hexsearch::model::{
    Block, Graph, LAYERS, Pass, RELATIONS, Row, WIDTH, add_product, add_scaled, blocks, rows,
};

use crate::sample::Sample;

/// How much the winner and the count of nodes weigh beside the move.
const WINNER_WEIGHT: f32 = 1.0;
const NODES_WEIGHT: f32 = 0.15;

/// The cross-entropy of the move and of the winner, and the squared error in the log of the nodes.
pub type Losses = [f32; 3];

pub fn total([policy, winner, nodes]: Losses) -> f32 {
    policy + WINNER_WEIGHT * winner + NODES_WEIGHT * nodes
}

/// The maps of some weights, each transposed.
pub fn transposed(weights: &[Block]) -> Vec<Block> {
    let transpose = |map: &Block| std::array::from_fn(|row| std::array::from_fn(|at| map[at][row]));
    weights.iter().map(transpose).collect()
}

/// Working space. Its vectors hold the loss's derivatives by the numbers of the same name in a pass.
#[derive(Default)]
pub struct Learner {
    pub pass: Pass,
    policy: Vec<f32>,
    outlook: [f32; 3],
    cells: Vec<Row>,
    /// By a layer's sums, before they are cut off at zero.
    sums: Vec<Row>,
    heard: Vec<Row>,
}

impl Learner {
    /// Runs the network, and returns its losses.
    pub fn judge(&mut self, cpu: impl Instructions, weights: &[Block], sample: &Sample) -> Losses {
        self.pass.run(cpu, weights, &sample.graph);
        let Pass { policy: logits, outlook, .. } = &self.pass;
        let top = sample.moves.iter().map(|&(row, _)| logits[row]).fold(f32::MIN, f32::max);
        let sum: f32 = sample.moves.iter().map(|&(row, _)| (logits[row] - top).exp()).sum();
        let (log_sum, mut policy) = (top + sum.ln(), 0.0);
        self.policy.clear();
        self.policy.resize(logits.len(), 0.0);
        for &(row, share) in &sample.moves {
            policy += share * (log_sum - logits[row]);
            self.policy[row] = (logits[row] - log_sum).exp() - share;
        }

        let chance = 1.0 / (1.0 + (-outlook[0]).exp());
        let head = if sample.won { 1 } else { 2 };
        let error = outlook[head] - sample.log_nodes;
        self.outlook = [WINNER_WEIGHT * (chance - f32::from(sample.won)), 0.0, 0.0];
        self.outlook[head] = NODES_WEIGHT * 2.0 * error;
        self.policy.iter_mut().chain(&mut self.outlook).for_each(|slope| *slope *= sample.weight());
        let right = if sample.won { chance } else { 1.0 - chance };
        [policy, -right.max(1e-7).ln(), error * error]
    }

    /// Adds the gradient of the loss just judged. `back` holds the weights, [transposed].
    pub fn learn(
        &mut self,
        cpu: impl Instructions,
        (weights, back): (&[Block], &[Block]),
        graph: &Graph,
        gradient: &mut [Block],
    ) {
        cpu.run(
            #[inline(always)]
            || {
                self.through_heads(cpu, (weights, back), graph, gradient);
                for layer in (0..LAYERS).rev() {
                    self.through_layer(cpu, back, graph, layer, gradient);
                }
                let bias = self.cut_off(0);
                add_scaled(&mut gradient[blocks::ROWS][rows::BIAS], 1.0, &bias);
                for (features, map) in graph.features.iter().zip(&mut gradient[blocks::INPUT..]) {
                    add_outer(cpu, map, features, &self.sums);
                }
            },
        );
    }

    #[inline(always)]
    fn through_heads(
        &mut self,
        cpu: impl Instructions,
        (weights, back): (&[Block], &[Block]),
        graph: &Graph,
        gradient: &mut [Block],
    ) {
        let (pass, vectors) = (&self.pass, &weights[blocks::ROWS]);
        let mut summary = [0.0; WIDTH];
        for (at, &slope) in self.outlook.iter().enumerate() {
            gradient[blocks::ROWS][rows::OFFSETS][at] += slope;
            add_scaled(&mut gradient[blocks::ROWS][rows::OUTLOOK + at], slope, &pass.summary);
            add_scaled(&mut summary, slope, &vectors[rows::OUTLOOK + at]);
        }
        let summary = [std::array::from_fn(|at| summary[at] * f32::from(pass.summary[at] > 0.0))];
        add_scaled(&mut gradient[blocks::ROWS][rows::SUMMARY], 1.0, &summary[0]);
        let mut means = [[[0.0; WIDTH]]; 2];
        for (at, mean) in [pass.means[LAYERS], pass.region].into_iter().enumerate() {
            add_outer(cpu, &mut gradient[blocks::SUMMARY + at], &[mean], &summary);
            add_product(cpu, &mut means[at], &summary, &back[blocks::SUMMARY + at]);
        }

        self.cells.clear();
        for (cell, &slope) in pass.cells[LAYERS].iter().zip(&self.policy) {
            add_scaled(&mut gradient[blocks::ROWS][rows::POLICY], slope, cell);
            let mut row = means[0][0].map(|slope| slope / self.policy.len() as f32);
            add_scaled(&mut row, slope, &vectors[rows::POLICY]);
            self.cells.push(row);
        }
        for &row in &graph.region {
            let share = 1.0 / graph.region.len() as f32;
            add_scaled(&mut self.cells[usize::from(row)], share, &means[1][0]);
        }
    }

    #[inline(always)]
    fn through_layer(
        &mut self,
        cpu: impl Instructions,
        back: &[Block],
        graph: &Graph,
        layer: usize,
        gradient: &mut [Block],
    ) {
        let (bias, first) = ([self.cut_off(layer + 1)], blocks::layer(layer));
        add_scaled(&mut gradient[blocks::ROWS][rows::BIAS + 1 + layer], 1.0, &bias[0]);
        add_outer(cpu, &mut gradient[first], &self.pass.cells[layer], &self.sums);
        add_product(cpu, &mut self.cells, &self.sums, &back[first]);
        add_outer(cpu, &mut gradient[first + 1], &self.pass.heard[layer], &self.sums);
        graph.spread(&self.sums, &mut self.heard);
        add_product(cpu, &mut self.cells, &self.heard, &back[first + 1]);
        for (side, pooled) in self.pass.pooled[layer].iter().enumerate() {
            graph.pool(side, &self.sums, &mut self.heard);
            graph.tell(cpu, side, &self.heard, &back[first + 2 + side], &mut self.cells);
            // A group's message reaches each cell around it, so its derivative is their sum.
            for (mean, &cells) in self.heard.iter_mut().zip(graph.rims(side)) {
                *mean = mean.map(|slope| slope * f32::from(cells));
            }
            add_outer(cpu, &mut gradient[first + 2 + side], pooled, &self.heard);
        }
        let (mut mean, last) = ([[0.0; WIDTH]], first + 1 + RELATIONS);
        add_outer(cpu, &mut gradient[last], &[self.pass.means[layer]], &bias);
        add_product(cpu, &mut mean, &bias, &back[last]);
        for cell in &mut self.cells {
            add_scaled(cell, 1.0 / self.sums.len() as f32, &mean[0]);
        }
    }

    /// Finds the derivatives by the sums that made a stage, and returns their total.
    #[inline(always)]
    fn cut_off(&mut self, stage: usize) -> Row {
        let mut total = [0.0; WIDTH];
        self.sums.clone_from(&self.cells);
        for (row, sum) in self.sums.iter_mut().enumerate() {
            let before = if stage > 0 { self.pass.cells[stage - 1][row] } else { [0.0; WIDTH] };
            let after = &self.pass.cells[stage][row];
            for lane in 0..WIDTH {
                sum[lane] = if after[lane] > before[lane] { sum[lane] } else { 0.0 };
            }
            add_scaled(&mut total, 1.0, sum);
        }
        total
    }
}

/// Adds to a map's gradient the outer product of each input with its image's derivative.
#[inline(always)]
fn add_outer(cpu: impl Instructions, gradient: &mut Block, inputs: &[Row], slopes: &[Row]) {
    cpu.run(
        #[inline(always)]
        || {
            for (pair, rows) in gradient.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let mut held = *rows;
                for (input, slope) in inputs.iter().zip(slopes) {
                    add_scaled(&mut held[0], input[2 * pair], slope);
                    add_scaled(&mut held[1], input[2 * pair + 1], slope);
                }
                *rows = held;
            }
        },
    );
}
