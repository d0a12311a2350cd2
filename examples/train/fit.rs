//! Fitting the weights to samples.

use hexsearch::model::{
    FEATURES, SEARCH_HINTS, SOLVER, WEIGHT_BITS, WIDTH, forget_search, layout, turn,
};
use rayon::prelude::*;

use crate::gradient::{Learner, backwards};
use crate::loss::{Losses, total};
use crate::optimiser::Optimiser;
use crate::rows::{Arithmetic, Row, ZERO};
use crate::sample::Sample;

/// A batch is worked on in this many parts, so the weights do not depend on the number of threads.
const PARTS: usize = 4;
const PART: usize = 64;
/// The least steps over which the rate rises, while the optimiser learns the gradient's size.
const WARM_UP: f32 = 20.0;
/// The last of the samples, one in this many, are only used to report the losses.
const HELD_OUT: usize = 40;
/// One sample in this many of the solver's is shown without its hints, as the first of a search is.
const UNHINTED: usize = 8;
/// A weight of one, in the model's file.
const ONE: f32 = (1 << WEIGHT_BITS) as f32;

/// The spread of a new layer's weights, as a share of that in a new network: too little to disturb
/// the layers before it.
const GRAFT_SPREAD: f32 = 0.1;
/// What the solver's log odds are multiplied by to start a player's. They are far too sure.
const GRAFT_TRUST: f32 = 0.4;

pub fn random_weights(layers: usize, random: &mut fastrand::Rng) -> Vec<Row> {
    let mut row = |at| {
        let spread = if at < layout::SUMMARY { 0.4 } else { 0.12 };
        std::array::from_fn(|_| spread * (random.f32() - 0.5))
    };
    let mut weights: Vec<Row> = (0..layout::count(layers)).map(&mut row).collect();
    weights[layout::OFFSETS][1..3].fill(3.0);
    weights
}

/// A player's first weights: the solver's, deaf to the hints that differ, and with more layers.
pub fn graft(layers: usize, random: &mut fastrand::Rng) -> Vec<Row> {
    let (mut weights, fresh) = (decode(SOLVER), random_weights(layers, random));
    let more = fresh.iter().skip(weights.len());
    weights.extend(more.map(|row| row.map(|weight| weight * GRAFT_SPREAD)));
    weights[layout::INPUT..][SEARCH_HINTS..FEATURES].fill(ZERO);
    weights[layout::OUTLOOK].iter_mut().for_each(|weight| *weight *= GRAFT_TRUST);
    weights[layout::OFFSETS][0] *= GRAFT_TRUST;
    weights
}

/// The model's file for some weights.
pub fn encode(weights: &[Row]) -> Vec<u8> {
    weights
        .as_flattened()
        .iter()
        .flat_map(|weight| ((weight * ONE).round() as i16).to_le_bytes())
        .collect()
}

/// The weights in such a file.
pub fn decode(bytes: &[u8]) -> Vec<Row> {
    let numbers: Vec<_> =
        bytes.as_chunks().0.iter().map(|&two| f32::from(i16::from_le_bytes(two)) / ONE).collect();
    numbers.as_chunks::<WIDTH>().0.to_vec()
}

/// How long and how fast the weights are fitted.
#[derive(Clone, Copy, clap::Args)]
pub struct Schedule {
    /// How many times to go through the samples. It may be a fraction.
    #[arg(long, default_value_t = 2.0)]
    pub epochs: f32,
    /// The greatest rate of learning.
    #[arg(long, default_value_t = 0.004)]
    pub rate: f32,
}

/// Improves the weights, and reports the losses on held-out samples before and after each epoch.
pub fn fit(cpu: impl Arithmetic, weights: &mut [Row], samples: &mut [Sample], schedule: Schedule) {
    let (samples, held_out) = samples.split_at_mut(samples.len() - samples.len() / HELD_OUT);
    let mut random = fastrand::Rng::with_seed(samples.len() as u64);
    let mut workers: Vec<_> = (0..PARTS).map(|_| Worker::new(random.fork())).collect();
    let steps = (schedule.epochs * samples.len().div_ceil(PARTS * PART) as f32) as usize;
    let mut optimiser = Optimiser::new(weights.len());
    let mut step = 0;
    eprintln!("at first: held out {}", test(cpu, weights, held_out));
    for epoch in 1..=schedule.epochs.ceil() as usize {
        random.shuffle(samples);
        let mut trained = Tally::default();
        for batch in samples.chunks(PARTS * PART).take(steps - step) {
            let (back, mut gradient) = (backwards(weights), vec![ZERO; weights.len()]);
            let parts = workers.par_iter_mut().zip(batch.par_chunks(PART));
            let parts = parts.map(|(worker, part)| worker.learn(cpu, [weights, &back], part));
            for ((slopes, losses), part) in
                parts.collect::<Vec<_>>().into_iter().zip(batch.chunks(PART))
            {
                gradient
                    .iter_mut()
                    .zip(&slopes)
                    .for_each(|(sum, row)| cpu.add_scaled(sum, 1.0, row));
                part.iter().zip(losses).for_each(|(sample, losses)| trained.add(sample, losses));
            }
            // The rate rises over the first hundredth of the steps, and then falls to nothing.
            step += 1;
            let done = step as f32 / steps as f32;
            let share = (100.0 * done).min(step as f32 / WARM_UP).min(1.0 - done);
            optimiser.step(cpu, weights, &mut gradient, schedule.rate * share);
        }
        eprintln!("epoch {epoch}: trained on {trained}; held out {}", test(cpu, weights, held_out));
    }
}

fn test(cpu: impl Arithmetic, weights: &[Row], samples: &[Sample]) -> Tally {
    let (mut tally, mut learner) = (Tally::default(), Learner::default());
    samples.iter().for_each(|sample| tally.add(sample, learner.judge(cpu, weights, sample)));
    tally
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
        cpu: impl Arithmetic,
        [weights, back]: [&[Row]; 2],
        part: &[Sample],
    ) -> (Vec<Row>, Vec<Losses>) {
        let (mut gradient, mut losses) = (vec![ZERO; weights.len()], Vec::new());
        for mut sample in part.iter().cloned() {
            let features = &mut sample.graph.features;
            for side in (0..2).filter(|_| self.random.bool()) {
                features.iter_mut().for_each(|cell| turn(cell, side));
            }
            if self.random.usize(..UNHINTED) == 0 && sample.log_nodes.is_some() {
                features.iter_mut().for_each(forget_search);
            }
            losses.push(self.learner.judge(cpu, weights, &sample));
            self.learner.learn(cpu, back, &sample, &mut gradient);
        }
        (gradient, losses)
    }
}

/// The mean losses on the samples that know the winner.
#[derive(Default)]
struct Tally {
    sums: [f64; 4],
    count: usize,
}

impl Tally {
    fn add(&mut self, sample: &Sample, losses: Losses) {
        if sample.won.is_some() {
            self.sums.iter_mut().zip(losses).for_each(|(sum, loss)| *sum += f64::from(loss));
            self.count += 1;
        }
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let means @ [policy, winner, carrier, nodes] =
            self.sums.map(|sum| (sum / self.count.max(1) as f64) as f32);
        write!(f, "{}: {:.3} ", self.count, total(means))?;
        write!(f, "(move {policy:.3}, winner {winner:.3}, carrier {carrier:.3}, nodes {nodes:.3})")
    }
}
