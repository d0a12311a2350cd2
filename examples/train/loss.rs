//! How wrong the network is about a sample, and which way each of its outputs should go.

use hexsearch::model::layout;

use crate::network::Pass;
use crate::rows::Row;
use crate::sample::Sample;

/// The cross-entropy of the move, of the winner and of the carrier's cells, and the squared error in
/// the logarithm of the nodes.
pub type Losses = [f32; 4];
/// How much each of them weighs.
const WEIGHTS: Losses = [1.0, 1.5, 1.5, 0.25];
/// How much more the winner weighs for a player, whose moves are no better than its chances.
const PLAYERS_WINNER: f32 = 1.5;

pub fn total(losses: Losses) -> f32 {
    losses.iter().zip(WEIGHTS).map(|(loss, weight)| loss * weight).sum()
}

/// The derivatives of a sample's weighted loss by the network's outputs.
#[derive(Default)]
pub struct Slopes {
    /// By each cell's two logits.
    pub policy: Vec<f32>,
    pub carrier: Vec<f32>,
    pub outlook: [f32; 3],
}

/// The row of the weights that gives the logits of a sample's carrier.
pub fn carrier_row(sample: &Sample) -> usize {
    layout::CARRIER + usize::from(sample.won == Some(false))
}

impl Slopes {
    /// Judges a pass over a sample.
    #[inline(always)]
    pub fn judge(&mut self, pass: &Pass, weights: &[Row], sample: &Sample) -> Losses {
        for slopes in [&mut self.policy, &mut self.carrier] {
            slopes.clear();
            slopes.resize(sample.graph.features.len(), 0.0);
        }
        let (winner, slope) = cross_entropy(pass.outlook[0], sample.chance);
        let stress = if sample.log_nodes.is_some() { 1.0 } else { PLAYERS_WINNER };
        self.outlook[0] = sample.weight() * WEIGHTS[1] * stress * slope;
        [
            self.judge_moves(pass, weights, sample),
            winner,
            self.judge_carrier(pass, weights, sample),
            self.judge_nodes(pass, sample),
        ]
    }

    #[inline(always)]
    fn judge_moves(&mut self, pass: &Pass, weights: &[Row], sample: &Sample) -> f32 {
        if sample.shares.iter().all(|&share| share == 0.0) {
            return 0.0;
        }
        let (rows, slopes) = (sample.moves.iter().map(|&row| usize::from(row)), &mut self.policy);
        for row in rows.clone() {
            slopes[row] = pass.logit(&weights[layout::POLICY], row);
        }
        let top = rows.clone().map(|row| slopes[row]).fold(f32::MIN, f32::max);
        let log_sum = top + rows.clone().map(|row| (slopes[row] - top).exp()).sum::<f32>().ln();
        let mut loss = 0.0;
        for (row, share) in rows.zip(&sample.shares) {
            loss += share * (log_sum - slopes[row]);
            slopes[row] = sample.weight() * WEIGHTS[0] * ((slopes[row] - log_sum).exp() - share);
        }
        loss
    }

    #[inline(always)]
    fn judge_carrier(&mut self, pass: &Pass, weights: &[Row], sample: &Sample) -> f32 {
        if sample.won.is_none() {
            return 0.0;
        }
        sample.carrier.iter().for_each(|&row| self.carrier[usize::from(row)] = 1.0);
        let (share, mut sum) = (1.0 / self.carrier.len() as f32, 0.0);
        for (row, cell) in self.carrier.iter_mut().enumerate() {
            let (loss, slope) =
                cross_entropy(pass.logit(&weights[carrier_row(sample)], row), *cell);
            (sum, *cell) = (sum + loss, sample.weight() * WEIGHTS[2] * share * slope);
        }
        share * sum
    }

    /// An unsolved position shows only that either outcome takes more nodes than it was given.
    fn judge_nodes(&mut self, pass: &Pass, sample: &Sample) -> f32 {
        self.outlook[1..].fill(0.0);
        let Some(log_nodes) = sample.log_nodes else { return 0.0 };
        let mut loss = 0.0;
        for (head, chance) in [(1, sample.chance), (2, 1.0 - sample.chance)] {
            let error = pass.outlook[head] - log_nodes;
            let error = if sample.won.is_some() { error } else { error.min(0.0) };
            self.outlook[head] = sample.weight() * WEIGHTS[3] * chance * 2.0 * error;
            loss += chance * error * error;
        }
        loss
    }
}

/// The loss of a logit, and its derivative.
fn cross_entropy(logit: f32, chance: f32) -> (f32, f32) {
    let small = (-logit.abs()).exp();
    let guess = if logit > 0.0 { 1.0 } else { small } / (1.0 + small);
    (logit.max(0.0) - logit * chance + (1.0 + small).ln(), guess - chance)
}
