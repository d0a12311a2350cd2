//! The trainer, on the samples of a few short searches.

use std::sync::LazyLock;

use gamecore::cpu::{Level, Portable};
use hexsearch::Solver;
use hexsearch::model::{PLAYER, Pass, SOLVER, WIDTH, Weights, layout};

use crate::gradient::{Learner, backwards};
use crate::rows::{Row, ZERO};
use crate::sample::{self, Sample};
use crate::start::Start;
use crate::{fit, loss, play, solve};

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (mut file, random) = (Vec::new(), &mut fastrand::Rng::with_seed(0));
    sample::begin(&mut file).unwrap();
    for start in [Start::empty, Start::empty, Start::template] {
        solve::game(&Solver::new(), start(random).unwrap(), random, 2000, &mut file).unwrap();
    }
    let game = play::game(Weights::player(), "7".parse().unwrap(), 24, random);
    game.iter().for_each(|sample| sample.write(&mut file).unwrap());
    file
});

fn read(file: &[u8]) -> anyhow::Result<Vec<Sample>> {
    let mut samples = Vec::new();
    sample::read_all(file, &mut samples).map(|()| samples)
}

fn random_weights() -> Vec<Row> {
    fit::random_weights(3, &mut fastrand::Rng::with_seed(1))
}

fn loss(weights: &[Row], sample: &Sample) -> f32 {
    sample.weight() * loss::total(Learner::default().judge(Portable, weights, sample))
}

#[test]
fn samples_read_back_and_damaged_files_are_refused() {
    let (samples, mut again) = (read(&FILE).unwrap(), Vec::new());
    sample::begin(&mut again).unwrap();
    samples.iter().for_each(|sample| sample.write(&mut again).unwrap());
    assert!(samples.len() > 20 && *FILE == again);
    assert!(
        [None, Some(false), Some(true)].iter().all(|&won| samples.iter().any(|it| it.won == won))
    );

    let mut too_long = FILE.clone();
    too_long[15] = 0xff;
    for file in [&[][..], b"2 .... Black won 1", &FILE[..FILE.len() - 1], &too_long] {
        assert!(read(file).is_err());
    }
}

#[test]
fn the_integers_of_the_search_follow_the_floats_on_every_kernel() {
    for (bytes, is_solver) in [(SOLVER, true), (PLAYER, false)] {
        assert_integers_follow_floats(bytes, is_solver);
    }
}

fn assert_integers_follow_floats(bytes: &[u8], is_solver: bool) {
    let (integers, floats) = (Weights::new(bytes), fit::decode(bytes));
    assert_eq!(fit::encode(&floats), bytes);
    let (mut pass, mut learner) = (Pass::default(), Learner::default());
    for sample in
        read(&FILE).unwrap().iter().filter(|it| it.log_nodes.is_some() == is_solver).take(10)
    {
        let rows = 0..sample.graph.features.len();
        let [portable, tuned @ ..] = Level::ALL.map(|level| {
            pass.run(level, &integers, &sample.graph);
            rows.clone().map(|row| pass.policy(row)).chain(pass.outlook).collect::<Vec<_>>()
        });
        assert!(tuned.iter().all(|outputs| *outputs == portable));
        learner.judge(Portable, &floats, sample);
        let policy = rows.map(|row| learner.pass.logit(&floats[layout::POLICY], row));
        for (float, integer) in policy.chain(learner.pass.outlook).zip(portable) {
            assert!((float - integer).abs() < 0.2, "{float} {integer}");
        }
    }
}

#[test]
fn each_part_of_the_gradient_is_the_slope_of_the_loss() {
    let (samples, weights) = (read(&FILE).unwrap(), random_weights());
    let teaches = |sample: &&Sample| {
        sample.won.is_some()
            && sample.log_nodes.is_some()
            && sample.shares.iter().sum::<f32>() > 0.0
    };
    let sample = samples.iter().filter(teaches).max_by_key(|sample| sample.moves.len()).unwrap();
    let (mut learner, mut gradient) = (Learner::default(), vec![ZERO; weights.len()]);
    learner.judge(Portable, &weights, sample);
    learner.learn(Portable, &backwards(&weights), sample, &mut gradient);
    let mut starts: Vec<_> = layout::squares(3).flat_map(|map| [map, map + WIDTH]).collect();
    starts.extend([layout::INPUT, weights.len()]);
    starts.sort_unstable();
    starts.dedup();
    for &[start, end] in starts.array_windows() {
        let slopes = gradient[start..end].as_flattened();
        let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let [ahead, behind] = [0.002, -0.002].map(|step| {
            let mut moved = weights.clone();
            let pairs = moved[start..end].as_flattened_mut().iter_mut().zip(slopes);
            pairs.for_each(|(weight, slope)| *weight += step * slope / length);
            loss(&moved, sample)
        });
        let measured = (ahead - behind) / 0.004;
        // A step crosses some of the kinks at which sums are cut off.
        assert!((measured / length - 1.0).abs() < 0.1, "row {start}: {measured}, {length}");
    }
}

#[test]
fn fitting_lowers_the_loss() {
    let (mut samples, mut weights) = (read(&FILE).unwrap(), random_weights());
    samples.truncate(10);
    let sum = |weights: &[Row], samples: &[Sample]| {
        samples.iter().map(|it| loss(weights, it)).sum::<f32>()
    };
    let before = sum(&weights, &samples);
    fit::fit(Portable, &mut weights, &mut samples, fit::Schedule { epochs: 40.0, rate: 0.004 });
    assert!(sum(&weights, &samples) < 0.8 * before);
}

#[test]
fn self_play_teaches_shares_of_legal_moves_and_chances_that_alternate() {
    let random = &mut fastrand::Rng::with_seed(3);
    let weights = Weights::new(&fit::encode(&fit::graft(7, random)));
    let game = play::game(&weights, "11".parse().unwrap(), 24, random);
    assert!(game.len() > 5 && game.array_windows().all(|[a, b]| a.won != b.won));
    for sample in &game {
        assert!(sample.moves.iter().all(|row| sample.graph.live.contains(row)));
        assert!(sample.shares.is_empty() || (sample.shares.iter().sum::<f32>() - 1.0).abs() < 1e-3);
    }
    // The samples run from the end, where the search knew the winner.
    assert_eq!(game[0].won, Some(game[0].chance > 0.5));
}
