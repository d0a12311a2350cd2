//! Fitting the weights to examples, by Adam with weight decay.

use gamecore::cpu::Instructions;
use hexsearch::model::{Block, WIDTH, add_scaled, blocks, rows, turn};
use rayon::prelude::*;

use crate::gradient::{Learner, Losses, total, transposed};
use crate::sample::Packed;

/// A batch is worked on in this many parts, so the weights do not depend on the number of threads.
const PARTS: usize = 4;
const PART: usize = 32;
const RATE: f32 = 0.003;
const DECAY: f32 = 0.02;
/// The last of the examples, one in this many, are only used to report the losses.
const HELD_OUT: usize = 40;

pub fn random_weights(random: &mut fastrand::Rng) -> Vec<Block> {
    let mut weights = vec![[[0.0; WIDTH]; WIDTH]; blocks::COUNT];
    for (at, block) in weights.iter_mut().enumerate() {
        let spread = if at < blocks::layer(0) { 0.5 } else { 0.15 };
        block.as_flattened_mut().fill_with(|| spread * (random.f32() - 0.5));
    }
    weights[blocks::ROWS][rows::OFFSETS][1..3].fill(3.0);
    weights
}

/// Improves the weights, and reports the losses on held-out samples after each epoch.
pub fn fit(cpu: impl Instructions, weights: &mut [Block], samples: &mut [Packed], epochs: usize) {
    let (samples, held_out) = samples.split_at_mut(samples.len() - samples.len() / HELD_OUT);
    let mut random = fastrand::Rng::with_seed(1);
    let mut workers: Vec<_> = (0..PARTS).map(|_| Worker::new(random.fork())).collect();
    let (mut adam, steps) = (Adam::new(), epochs * samples.len().div_ceil(PARTS * PART));
    for epoch in 1..=epochs {
        random.shuffle(samples);
        let mut trained = Tally::default();
        for batch in samples.chunks(PARTS * PART) {
            let (back, mut gradient) = (transposed(weights), zeros());
            let parts = workers.par_iter_mut().zip(batch.par_chunks(PART));
            let parts = parts.map(|(worker, part)| worker.learn(cpu, (weights, &back), part));
            for (slopes, losses) in parts.collect::<Vec<_>>() {
                let rows = gradient.as_flattened_mut().iter_mut().zip(slopes.as_flattened());
                rows.for_each(|(sum, row)| add_scaled(sum, 1.0, row));
                losses.into_iter().for_each(|losses| trained.add(losses));
            }
            // The rate rises over the first hundredth of the steps, and then falls to nothing.
            let done = (adam.steps + 1) as f32 / steps as f32;
            adam.step(weights, &gradient, RATE * (100.0 * done).min(1.0 - done));
        }
        let (mut tested, learner) = (Tally::default(), &mut workers[0].learner);
        held_out.iter().for_each(|it| tested.add(learner.judge(cpu, weights, &it.unpack())));
        eprintln!("epoch {epoch}: trained on {trained}; held out {tested}");
    }
}

struct Worker {
    learner: Learner,
    random: fastrand::Rng,
}

impl Worker {
    fn new(random: fastrand::Rng) -> Worker {
        Worker { learner: Learner::default(), random }
    }

    /// The gradient over some samples, each turned at random, and their losses.
    fn learn(
        &mut self,
        cpu: impl Instructions,
        (weights, back): (&[Block], &[Block]),
        part: &[Packed],
    ) -> (Vec<Block>, Vec<Losses>) {
        let (mut gradient, mut losses) = (zeros(), Vec::new());
        for mut sample in part.iter().map(Packed::unpack) {
            for features in sample.graph.features.iter_mut().filter(|_| self.random.bool()) {
                features.iter_mut().for_each(turn);
            }
            losses.push(self.learner.judge(cpu, weights, &sample));
            self.learner.learn(cpu, (weights, back), &sample.graph, &mut gradient);
        }
        (gradient, losses)
    }
}

fn zeros() -> Vec<Block> {
    vec![[[0.0; WIDTH]; WIDTH]; blocks::COUNT]
}

struct Adam {
    steps: usize,
    /// The running means of each weight's gradient and of its square.
    moments: Vec<[f32; 2]>,
}

impl Adam {
    const KEPT: [f32; 2] = [0.9, 0.995];

    fn new() -> Adam {
        Adam { steps: 0, moments: vec![[0.0; 2]; blocks::COUNT * WIDTH * WIDTH] }
    }

    fn step(&mut self, weights: &mut [Block], gradient: &[Block], rate: f32) {
        self.steps += 1;
        let unbias = Self::KEPT.map(|kept| 1.0 / (1.0 - kept.powf(self.steps as f32)));
        let weights = weights.as_flattened_mut().as_flattened_mut();
        let slopes = gradient.as_flattened().as_flattened();
        for ((weight, slope), [mean, square]) in
            weights.iter_mut().zip(slopes).zip(&mut self.moments)
        {
            // Subnormal numbers are slow, so the slope of an unused weight is not quite zero.
            let slope = slope + 1e-12;
            *mean += (1.0 - Self::KEPT[0]) * (slope - *mean);
            *square += (1.0 - Self::KEPT[1]) * (slope * slope - *square);
            let change = *mean * unbias[0] / ((*square * unbias[1]).sqrt() + 1e-6);
            *weight -= rate * (change + DECAY * *weight);
        }
    }
}

#[derive(Default)]
struct Tally {
    sums: [f64; 3],
    count: usize,
}

impl Tally {
    fn add(&mut self, losses: Losses) {
        self.sums.iter_mut().zip(losses).for_each(|(sum, loss)| *sum += f64::from(loss));
        self.count += 1;
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let means @ [policy, winner, nodes] =
            self.sums.map(|sum| (sum / self.count.max(1) as f64) as f32);
        let (count, total) = (self.count, total(means));
        write!(f, "{count}: {total:.3} (move {policy:.3}, winner {winner:.3}, nodes {nodes:.3})")
    }
}
