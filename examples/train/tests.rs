//! The trainer, on the examples of a few short searches.

use gamecore::cpu::Portable;
use hexsearch::Solver;
use hexsearch::model::{Block, WIDTH, blocks};

use crate::gradient::{Learner, transposed};
use crate::sample::{Packed, Sample};
use crate::start::Start;
use crate::{fit, lines, sample, solve};

fn text() -> String {
    let mut text = Vec::new();
    let random = &mut fastrand::Rng::with_seed(0);
    for start in [Start::empty, Start::empty, Start::template] {
        solve::game(&Solver::new(), start(random).unwrap(), random, 60, &mut text).unwrap();
    }
    String::from_utf8(text).unwrap()
}

fn samples() -> Vec<Packed> {
    sample::samples(text().lines().map(|line| lines::read(line).unwrap()).collect())
}

fn loss(weights: &[Block], sample: &Sample) -> f32 {
    sample.weight() * crate::gradient::total(Learner::default().judge(Portable, weights, sample))
}

#[test]
fn examples_read_back_and_bad_lines_are_refused() {
    let (text, mut again) = (text(), Vec::new());
    text.lines().for_each(|line| lines::write(&lines::read(line).unwrap(), &mut again).unwrap());
    assert!(!text.is_empty() && text.as_bytes() == again);
    for line in ["", "2 .... Black drawn 1", "2 ... Black won 1", "2 .... Black won 1 a1"] {
        assert!(lines::read(line).is_err(), "{line}");
    }
}

#[test]
fn each_block_of_the_gradient_is_the_slope_of_the_loss() {
    let (samples, weights) = (samples(), fit::random_weights(&mut fastrand::Rng::with_seed(1)));
    let sample =
        &samples.iter().map(Packed::unpack).max_by_key(|sample| sample.moves.len()).unwrap();
    let (mut learner, mut gradient) =
        (Learner::default(), vec![[[0.0; WIDTH]; WIDTH]; blocks::COUNT]);
    learner.judge(Portable, &weights, sample);
    learner.learn(Portable, (&weights, &transposed(&weights)), &sample.graph, &mut gradient);
    for (block, slopes) in gradient.iter().map(|block| block.as_flattened()).enumerate() {
        let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let [ahead, behind] = [0.003, -0.003].map(|step| {
            let mut moved = weights.clone();
            let pairs = moved[block].as_flattened_mut().iter_mut().zip(slopes);
            pairs.for_each(|(weight, slope)| *weight += step * slope / length);
            loss(&moved, sample)
        });
        let measured = (ahead - behind) / 0.006;
        assert!((measured / length - 1.0).abs() < 0.05, "block {block}: {measured}, {length}");
    }
}

#[test]
fn fitting_lowers_the_loss() {
    let (mut samples, mut weights) =
        (samples(), fit::random_weights(&mut fastrand::Rng::with_seed(1)));
    samples.truncate(30);
    let sum = |weights: &[Block], samples: &[Packed]| {
        samples.iter().map(|it| loss(weights, &it.unpack())).sum::<f32>()
    };
    let before = sum(&weights, &samples);
    fit::fit(Portable, &mut weights, &mut samples, 20);
    assert!(sum(&weights, &samples) < 0.8 * before);
}
