//! The order in which moves are tried. Nothing here can change a verdict.

use hexboard::bits::Word;
use hexboard::{Color, Size};

use super::advice::Advice;
use super::networks::Networks;
use super::precedents::{History, Nearest};
use crate::Technique;
use crate::model::{Features, Pass, Weights};
use crate::search::context::Context;
use crate::search::estimate::Estimate;
use crate::search::node::{Numbers, Open, RANKED, Ranked};
use crate::search::step::Step;
use crate::search::threats::Threats;
use crate::training::Look;

/// How much more a cell's part in the mover's own circuit counts than its part in the opponent's.
const OWN_WEIGHT: f32 = 1.5;
/// How much the current through a wire counts beside the power that it dissipates.
const CURRENT_WEIGHT: f32 = 0.25;
/// The power of a cell's part in the circuits that is taken for the likelihood of its move.
const SHARPNESS: f32 = 3.3;

#[derive(Debug)]
pub(in crate::search) struct Ranker<W> {
    features: Features<W>,
    nearest: Nearest<W>,
    pub history: History,
    pass: Pass,
    /// The logarithm of each move's likelihood, give or take a constant.
    scores: Vec<f32>,
    order: Vec<usize>,
    /// What the model has been asked, if that is being kept to train it.
    pub looks: Option<Vec<Look>>,
}

impl<W: Word> Ranker<W> {
    pub fn new(size: Size) -> Self {
        Ranker {
            features: Features::new(size),
            nearest: Nearest::default(),
            history: History::new(size),
            pass: Pass::default(),
            scores: vec![0.0; size.area() + 2],
            order: Vec::new(),
            looks: None,
        }
    }

    /// Orders the moves of the position just expanded. At least one must be live.
    pub(super) fn rank(
        &mut self,
        context: &Context<W>,
        networks: &Networks<W>,
        step: &Step<W>,
        threats: Threats<W>,
    ) -> Open<W> {
        let (key, live) = (&step.to, threats.live());
        let mut cells = threats.region().minus(context.killers(key).victims()) | live;
        if cells.count() as usize > RANKED {
            cells = live;
        }
        self.order.clear();
        self.order.extend(cells.ones());
        self.scores.fill(0.0);
        let mut outlook = None;
        if context.uses(Technique::Connections) && context.uses(Technique::Resistance) {
            if context.uses(Technique::Policy) {
                self.describe(context, networks, step, &threats);
                outlook = Some(self.score_by_model(context));
            } else {
                self.score_by_circuits(context, networks, key.mover);
            }
        }
        if self.looks.is_some() && context.uses(Technique::Connections) {
            self.keep_look(context, networks, step, &threats, outlook);
        }
        let (moves, len) = self.best_moves();
        let outlook = outlook.filter(|_| context.uses(Technique::Estimates));
        let estimate = outlook.map(|outlook| Estimate::new(outlook, &moves[..len], live));
        Open {
            numbers: Numbers::LEAF,
            price: 0,
            threats,
            moves,
            len: len as u8,
            advice: Advice::NONE,
            estimate,
            recalled: 0,
        }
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
    fn describe(
        &mut self,
        context: &Context<W>,
        networks: &Networks<W>,
        step: &Step<W>,
        threats: &Threats<W>,
    ) {
        let (key, live, features) = (&step.to, threats.live(), &mut self.features);
        let nets = [key.mover, !key.mover].map(|color| networks.latest(color));
        features.clear_hints();
        features.hint_choices(live, threats.cells());
        if context.uses(Technique::Precedents) && step.approach.moves[0].is_some() {
            self.nearest.describe(context, nets, features);
            self.history.describe(context, step, features);
        }
        features.describe(context.solver.platform.level, &*context.engine, key.mover, nets, live);
    }

    /// Scores the moves of the position just described, and returns the model's outlook.
    fn score_by_model(&mut self, context: &Context<W>) -> [f32; 3] {
        self.pass.run(context.solver.platform.level, Weights::solver(), &self.features.graph);
        for &cell in &self.order {
            self.scores[cell] = self.pass.policy(self.features.row(cell));
        }
        self.pass.outlook
    }

    #[cold]
    fn keep_look(
        &mut self,
        context: &Context<W>,
        networks: &Networks<W>,
        step: &Step<W>,
        threats: &Threats<W>,
        outlook: Option<[f32; 3]>,
    ) {
        if outlook.is_none() {
            self.describe(context, networks, step, threats);
        }
        let look = Look {
            position: step.to.board.position(&context.grid, step.to.mover),
            graph: self.features.graph.clone(),
            moves: self.order.iter().map(|&cell| context.grid.cell(cell)).collect(),
            lead: outlook.map_or(0.0, |[lead, ..]| lead),
        };
        self.looks.get_or_insert_default().push(look);
    }

    /// Scores the moves by the current and the power in their wires.
    fn score_by_circuits(&mut self, context: &Context<W>, networks: &Networks<W>, mover: Color) {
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
