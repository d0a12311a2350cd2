//! One step of the weights: Jordan's Muon for the maps from rows to rows, and Adam for the rest.

use hexsearch::model::{WIDTH, layout};

use crate::rows::{Arithmetic, Row, ZERO, transposed};

/// The share of each weight that a step at a rate of one takes away.
const DECAY: f32 = 0.03;
/// How much of the running means of the gradient and of its square is kept at each step.
const KEPT: [f32; 2] = [0.9, 0.995];
/// The odd polynomial that draws a matrix's singular values towards one, and how often it is applied.
const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];
const ITERATIONS: usize = 5;
/// The usual size of a number in Adam's step, to which Muon's is scaled.
const STEP_SIZE: f32 = 0.2;

type Square = [Row; WIDTH];

pub struct Optimiser {
    steps: i32,
    is_map: Vec<bool>,
    means: Vec<Row>,
    squares: Vec<Row>,
}

impl Optimiser {
    /// For so many rows of weights.
    pub fn new(rows: usize) -> Optimiser {
        let mut is_map = vec![false; rows];
        layout::squares(layout::layers(rows)).for_each(|map| is_map[map..][..WIDTH].fill(true));
        Optimiser { steps: 0, is_map, means: vec![ZERO; rows], squares: vec![ZERO; rows] }
    }

    /// Takes a step, and uses up the gradient.
    pub fn step(
        &mut self,
        cpu: impl Arithmetic,
        weights: &mut [Row],
        gradient: &mut [Row],
        rate: f32,
    ) {
        self.steps += 1;
        let unbias = KEPT.map(|kept| 1.0 / (1.0 - kept.powi(self.steps)));
        for (row, slopes) in gradient.iter_mut().enumerate() {
            let (means, squares, is_map) =
                (&mut self.means[row], &mut self.squares[row], self.is_map[row]);
            for at in 0..WIDTH {
                // Subnormal numbers are slow, so the slope of an unused weight is not quite zero.
                let slope = slopes[at] + 1e-12;
                means[at] += (1.0 - KEPT[0]) * (slope - means[at]);
                squares[at] += (1.0 - KEPT[1]) * (slope * slope - squares[at]);
                slopes[at] = match is_map {
                    true => KEPT[0] * means[at] + (1.0 - KEPT[0]) * slope,
                    false => means[at] * unbias[0] / ((squares[at] * unbias[1]).sqrt() + 1e-6),
                };
            }
        }
        for map in layout::squares(layout::layers(weights.len())) {
            orthogonalise(cpu, gradient[map..].first_chunk_mut().expect("a map is whole"));
        }
        for (weight, change) in weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()) {
            *weight -= rate * (change + DECAY * *weight);
        }
    }
}

/// Makes a change equally large in every direction, by Newton and Schulz's iteration.
fn orthogonalise(cpu: impl Arithmetic, map: &mut Square) {
    let norm = map.iter().map(|row| crate::rows::dot(row, row)).sum::<f32>().sqrt();
    scale(map, 1.0 / (norm + 1e-7));
    for _ in 0..ITERATIONS {
        let mut gram = [ZERO; WIDTH];
        cpu.add_product(&mut gram, map, &transposed(map));
        let (mut factor, before) = (gram, *map);
        scale(&mut factor, POLYNOMIAL[1] / POLYNOMIAL[2]);
        cpu.add_product(&mut factor, &gram, &gram);
        scale(&mut factor, POLYNOMIAL[2]);
        scale(map, POLYNOMIAL[0]);
        cpu.add_product(map, &factor, &before);
    }
    scale(map, STEP_SIZE * (WIDTH as f32).sqrt());
}

fn scale(map: &mut Square, factor: f32) {
    map.as_flattened_mut().iter_mut().for_each(|number| *number *= factor);
}
