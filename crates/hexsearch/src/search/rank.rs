//! The order in which moves are tried. Nothing here can change a verdict.

use hexboard::bits::Word;
use hexboard::{Color, Size};
use hexvc::engine::Kernel;

use super::Search;
use super::estimate::Estimate;
use super::node::{Numbers, Open, RANKED, Ranked};
use super::threats::Threats;
use crate::Technique;
use crate::model::{Features, Pass, WEIGHTS};
use crate::table::Key;

/// How much more a cell's part in the mover's own circuit counts than its part in the opponent's.
const OWN_WEIGHT: f32 = 1.5;
/// How much the current through a wire counts beside the power that it dissipates.
const CURRENT_WEIGHT: f32 = 0.25;
/// The power of a cell's part in the circuits that is taken for the likelihood of its move.
const SHARPNESS: f32 = 3.3;

#[derive(Debug)]
pub(super) struct Ranker {
    pub features: Features,
    pub pass: Pass,
    /// The logarithm of each move's likelihood, give or take a constant.
    scores: Vec<f32>,
    order: Vec<usize>,
}

impl Ranker {
    pub fn new(size: Size) -> Self {
        Ranker {
            features: Features::new(size),
            pass: Pass::default(),
            scores: vec![0.0; size.area() + 2],
            order: Vec::new(),
        }
    }

    fn sort(&mut self, cells: impl Word) {
        self.order.clear();
        self.order.extend(cells.ones());
        let scores = &self.scores;
        self.order.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
    }
}

impl<W: Word, K: Kernel> Search<W, K> {
    /// Orders the moves of the position just expanded. At least one must not be vulnerable.
    pub(super) fn rank(&mut self, key: &Key<W>, threats: Threats<W>) -> Open<W> {
        let cells = threats.region().minus(self.killers(key).victims());
        let mut outlook = None;
        self.ranker.scores.fill(0.0);
        if cells.count() > 1
            && self.uses(Technique::Connections)
            && self.uses(Technique::Resistance)
        {
            if self.uses(Technique::Policy) {
                outlook = Some(self.score_by_model(key.mover, cells));
            } else {
                self.score_by_circuits(key.mover, cells);
            }
        }
        self.ranker.sort(cells);

        let Ranker { scores, order, .. } = &self.ranker;
        let mut moves = [Ranked::default(); RANKED];
        for (slot, &cell) in moves.iter_mut().zip(order) {
            *slot = Ranked::new(cell, scores[order[0]] - scores[cell]);
        }
        let len = order.len().min(RANKED);
        let outlook = outlook.filter(|_| self.uses(Technique::Estimates));
        let estimate = outlook.map(|outlook| Estimate::new(outlook, &moves[..len]));
        Open { numbers: Numbers::LEAF, threats, moves, len: len as u8, estimate }
    }

    /// Describes the position just expanded to the model.
    pub(super) fn describe(&mut self, mover: Color) {
        let nets = [mover, !mover].map(|color| self.networks.latest(color));
        self.ranker.features.describe(self.kernel, &self.patterns, mover, nets);
    }

    /// Scores the cells by the model, and returns its outlook.
    fn score_by_model(&mut self, mover: Color, cells: W) -> [f32; 3] {
        self.describe(mover);
        let Ranker { features, pass, scores, .. } = &mut self.ranker;
        pass.run(self.kernel, &WEIGHTS, &features.graph);
        cells.ones().for_each(|cell| scores[cell] = pass.policy[features.row(cell)]);
        pass.outlook
    }

    /// Scores the cells by the current and the power in their wires.
    fn score_by_circuits(&mut self, mover: Color, cells: W) {
        let Ranker { features: Features { circuit, .. }, scores, .. } = &mut self.ranker;
        for (color, weight) in [(mover, OWN_WEIGHT), (!mover, 1.0)] {
            circuit.solve(self.kernel, self.patterns.grid(), self.networks.latest(color));
            for ([x, y], conductance, volts) in circuit.wires() {
                let score = weight * conductance * volts * (volts + CURRENT_WEIGHT);
                scores[x] += score;
                scores[y] += score;
            }
        }
        cells.ones().for_each(|cell| scores[cell] = SHARPNESS * (scores[cell] + 1e-9).ln());
    }
}
