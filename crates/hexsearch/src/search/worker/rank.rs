//! The order in which moves are tried. Nothing here can change a verdict.

use hexboard::bits::Word;
use hexboard::{Color, Size};

use super::networks::Networks;
use crate::Technique;
use crate::model::{Features, Graph, Pass};
use crate::search::context::Context;
use crate::search::estimate::Estimate;
use crate::search::node::{Numbers, Open, RANKED, Ranked};
use crate::search::store::Key;
use crate::search::threats::Threats;

/// How much more a cell's part in the mover's own circuit counts than its part in the opponent's.
const OWN_WEIGHT: f32 = 1.5;
/// How much the current through a wire counts beside the power that it dissipates.
const CURRENT_WEIGHT: f32 = 0.25;
/// The power of a cell's part in the circuits that is taken for the likelihood of its move.
const SHARPNESS: f32 = 3.3;

#[derive(Debug)]
pub(in crate::search) struct Ranker {
    features: Features,
    pass: Pass,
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

    /// The logarithm of the odds that the mover wins, in the position that the model last saw.
    pub fn lead(&self) -> f32 {
        self.pass.outlook[0]
    }

    /// Orders the moves of the position just expanded. At least one must not be vulnerable.
    pub(super) fn rank<W: Word>(
        &mut self,
        context: &Context<W>,
        networks: &Networks<W>,
        key: &Key<W>,
        threats: Threats<W>,
    ) -> Open<W> {
        let cells = threats.region().minus(context.killers(key).victims());
        self.order.clear();
        self.order.extend(cells.ones());
        self.scores.fill(0.0);
        let mut outlook = None;
        if cells.count() > 1
            && context.uses(Technique::Connections)
            && context.uses(Technique::Resistance)
        {
            if context.uses(Technique::Policy) {
                self.describe(context, networks, key.mover);
                outlook = Some(self.score_by_model(context.solver.platform.portable));
            } else {
                self.score_by_circuits(context, networks, key.mover);
            }
        }
        let (moves, len) = self.best_moves();
        let outlook = outlook.filter(|_| context.uses(Technique::Estimates));
        let estimate = outlook.map(|outlook| Estimate::new(outlook, &moves[..len]));
        Open { numbers: Numbers::LEAF, threats, moves, len: len as u8, estimate }
    }

    /// The first moves by their scores, and how many there are.
    fn best_moves(&mut self) -> ([Ranked; RANKED], usize) {
        let Ranker { scores, order, .. } = self;
        order.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
        let mut moves = [Ranked::default(); RANKED];
        for (slot, &cell) in moves.iter_mut().zip(&*order) {
            *slot = Ranked::new(cell, scores[order[0]] - scores[cell]);
        }
        (moves, order.len().min(RANKED))
    }

    /// Describes the position just expanded to the model.
    pub(super) fn describe<W: Word>(
        &mut self,
        context: &Context<W>,
        networks: &Networks<W>,
        mover: Color,
    ) -> &Graph {
        let nets = [mover, !mover].map(|color| networks.latest(color));
        self.features.describe(context.solver.platform.portable, &*context.engine, mover, nets);
        &self.features.graph
    }

    /// Scores the moves of the position just described, and returns the model's outlook.
    fn score_by_model(&mut self, portable: bool) -> [f32; 3] {
        self.pass.run_trained(portable, &self.features.graph);
        for &cell in &self.order {
            self.scores[cell] = self.pass.policy[self.features.row(cell)];
        }
        self.pass.outlook
    }

    /// Scores the moves by the current and the power in their wires.
    fn score_by_circuits<W: Word>(
        &mut self,
        context: &Context<W>,
        networks: &Networks<W>,
        mover: Color,
    ) {
        let Ranker { features: Features { circuit, .. }, scores, order, .. } = self;
        for (color, weight) in [(mover, OWN_WEIGHT), (!mover, 1.0)] {
            context.engine.solve_circuit(circuit, networks.latest(color));
            for ([x, y], conductance, volts) in circuit.wires() {
                let score = weight * conductance * volts * (volts + CURRENT_WEIGHT);
                scores[x] += score;
                scores[y] += score;
            }
        }
        order.iter().for_each(|&cell| scores[cell] = SHARPNESS * (scores[cell] + 1e-9).ln());
    }
}
