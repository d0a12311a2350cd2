//! The order in which moves are tried. Nothing here can change a verdict.
//!
//! Dominated moves are left out of the order, but stay in the mustplay region. The refutation of
//! the dominating move removes them from it, and any that it does not remove are ranked later.

use hexboard::bits::Word;
use hexboard::{Color, Size};
use hexvc::engine::{Circuit, Kernel, Mustplay};

use super::Search;
use super::node::{Numbers, Open, RANKED, Ranked};
use super::step::Step;
use crate::Technique;

/// How much more a cell's part in the mover's own circuit counts than its part in the opponent's.
const OWN_WEIGHT: f32 = 1.5;
/// How much more the reply that last won counts.
const REPLY_WEIGHT: f32 = 1.5;

#[derive(Debug)]
pub(super) struct Ranker<W> {
    /// For each colour and each move of its opponent, the reply that last won.
    replies: [Vec<Option<u16>>; 2],
    circuit: Circuit,
    scores: Vec<f32>,
    dominated: Vec<W>,
    order: Vec<usize>,
}

impl<W: Word> Ranker<W> {
    pub fn new(size: Size) -> Self {
        Ranker {
            replies: Color::ALL.map(|_| vec![None; size.area()]),
            circuit: Circuit::default(),
            scores: vec![0.0; size.area() + 2],
            dominated: vec![W::EMPTY; size.area()],
            order: Vec::new(),
        }
    }

    pub fn note_win(&mut self, step: &Step<W>, best: Option<u16>) {
        if let (Some(last), Some(_)) = (step.last, best) {
            self.replies[step.to.mover as usize][usize::from(last)] = best;
        }
    }

    fn sort(&mut self, cells: W) {
        self.order.clear();
        self.order.extend(cells.ones());
        let scores = &self.scores;
        self.order.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
    }

    /// Drops each dominated move, whose score passes to the move that dominates it.
    fn undominated(&mut self, mut cells: W) -> W {
        self.sort(cells);
        for &cell in &self.order {
            if cells.has(cell) {
                for weaker in (cells & self.dominated[cell]).ones() {
                    self.scores[cell] = self.scores[cell].max(self.scores[weaker]);
                }
                cells = cells.minus(self.dominated[cell]);
            }
        }
        cells
    }
}

impl<W: Word, K: Kernel> Search<W, K> {
    /// Orders the moves of the position just expanded. At least one must not be vulnerable.
    pub(super) fn rank(&mut self, step: &Step<W>, mustplay: Mustplay<W>) -> Open<W> {
        let key = &step.to;
        let mut cells = mustplay.region.minus(self.killers(key).victims());
        self.ranker.scores.fill(1e-9);
        if cells.count() > 1 {
            self.score(step);
            if self.uses(Technique::DominatedCells) {
                self.patterns.domination(
                    self.kernel,
                    &key.board,
                    key.mover,
                    &mut self.ranker.dominated,
                );
                cells = self.ranker.undominated(cells);
            }
        }
        self.ranker.sort(cells);

        let Ranker { scores, order, .. } = &self.ranker;
        let mut moves = [Ranked::default(); RANKED];
        for (slot, &cell) in moves.iter_mut().zip(order) {
            let doubt = Numbers::UNIT as f32 * (scores[order[0]] / scores[cell] - 1.0);
            *slot = Ranked::new(cell, doubt as u16);
        }
        Open { numbers: Numbers::LEAF, mustplay, moves, len: order.len().min(RANKED) as u8 }
    }

    /// Scores each cell by the power that its wires dissipate. That foretells winning moves better
    /// than the current does, since it is high only where the current meets resistance.
    fn score(&mut self, step: &Step<W>) {
        let mover = step.to.mover;
        if self.uses(Technique::Connections) && self.uses(Technique::Resistance) {
            let Ranker { circuit, scores, .. } = &mut self.ranker;
            for (color, weight) in [(mover, OWN_WEIGHT), (!mover, 1.0)] {
                circuit.solve(self.kernel, self.patterns.grid(), self.networks.latest(color));
                for ([x, y], conductance, volts) in circuit.wires() {
                    let power = weight * conductance * volts * volts;
                    scores[x] += power;
                    scores[y] += power;
                }
            }
        }
        let last = step.last.filter(|_| self.uses(Technique::Replies));
        if let Some(reply) =
            last.and_then(|last| self.ranker.replies[mover as usize][usize::from(last)])
        {
            self.ranker.scores[usize::from(reply)] *= REPLY_WEIGHT;
        }
    }
}
