//! One look at a position for the player's tree: its connections, what the solver knows of it, and
//! the guesses of the player's network. Nothing here is stored as a win, so it can change no verdict.

use gamecore::{Meter, Stop};
use hexboard::bits::Word;
use hexboard::{Cell, CellSet, Color, Position};
use hexvc::engine::{Kind, Mustplay, Until};

use super::networks::Networks;
use super::recall::Recall;
use crate::model::{Features, Graph, Hint, Pass, Weights};
use crate::search::context::Context;
use crate::search::node::Node;
use crate::search::step::Step;
use crate::search::store::Key;
use crate::tree::Decision;

/// How far apart two empty cells may be and still be connected. It is less than the solver's, which
/// makes a node far cheaper on an open board, and still finds the common edge templates.
const REACH: usize = 2;
/// The most networks that are kept for each colour. A tree grows along many lines at once.
const SLOTS: usize = 128;

/// The bytes that a thread needs for a few whole networks, over the square of the board's area. With
/// less they would be cut short, so there are fewer threads instead.
const LEAST_ROOM: usize = 256;

/// What a look at a position shows.
#[derive(Clone, Debug)]
pub(crate) enum Appraisal {
    Decided(Decision),
    Open {
        /// The logarithm of the odds that the mover wins.
        lead: f32,
        /// The moves that are neither known to lose nor vulnerable, each with its logit.
        moves: Vec<(Cell, f32)>,
        /// The cells that meet all the opponent's threats, and those that the threats use.
        mustplay: Mustplay<CellSet>,
    },
}

/// One thread's means of looking at positions.
pub(crate) trait Scout {
    /// The position with its dead and captured cells filled, after a move if one is given.
    fn reach(&self, position: &Position, cell: Option<Cell>) -> Position;

    /// Looks at a position that was reached, for one node.
    fn appraise(
        &mut self,
        position: &Position,
        weights: &Weights,
        meter: &Meter,
    ) -> Result<Appraisal, Stop>;

    /// What the network was last told.
    fn graph(&self) -> &Graph;
}

/// The working space of each thread. It is made when it is first needed.
#[derive(Debug, Default)]
pub(in crate::search) struct Scouts<W>(Vec<Kit<W>>);

#[derive(Debug)]
struct Kit<W> {
    networks: Networks<W>,
    features: Features<W>,
    pass: Pass,
    recall: Recall<W>,
    taken: Vec<W>,
}

impl<W: Word> Scouts<W> {
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|kit| kit.networks.bytes()).sum()
    }

    pub fn run(
        &mut self,
        context: &Context<W>,
        threads: usize,
        bytes: usize,
        work: &(dyn Fn(&mut dyn Scout) + Sync),
    ) {
        let (size, rules) = (context.grid.size(), context.solver.rules.with_reach(Some(REACH)));
        let most = (bytes / (LEAST_ROOM * size.area().pow(2))).max(1);
        let threads = threads.min(most);
        self.0.resize_with(self.0.len().clamp(threads, most), || Kit {
            networks: Networks::new(context, rules, SLOTS),
            features: Features::new(size),
            pass: Pass::default(),
            recall: Recall::default(),
            taken: vec![W::EMPTY; size.area()],
        });
        let share = bytes / self.0.len().max(1);
        self.0.iter_mut().for_each(|kit| kit.networks.limit_memory(share));
        let [leader, helpers @ ..] = &mut self.0[..threads] else { return };
        if helpers.is_empty() {
            return work(&mut AtWork { context, kit: leader });
        }
        std::thread::scope(|scope| {
            for kit in helpers {
                // A thread that cannot start is one helper fewer.
                let helper = || work(&mut AtWork { context, kit });
                let _ = std::thread::Builder::new().spawn_scoped(scope, helper);
            }
            work(&mut AtWork { context, kit: leader });
        });
    }
}

struct AtWork<'a, W: Word> {
    context: &'a Context<W>,
    kit: &'a mut Kit<W>,
}

impl<W: Word> Scout for AtWork<'_, W> {
    fn reach(&self, position: &Position, cell: Option<Cell>) -> Position {
        let (context, key) = (self.context, self.context.key(position));
        let Key { board, mover } = match cell {
            Some(cell) => Step::play(context, &key, Some(context.grid.index(cell))).to,
            None => Step::reach(context, key).to,
        };
        board.position(&context.grid, mover)
    }

    fn appraise(
        &mut self,
        position: &Position,
        weights: &Weights,
        meter: &Meter,
    ) -> Result<Appraisal, Stop> {
        meter.count_node()?;
        let context = self.context;
        let (grid, key) = (&context.grid, context.key(position));
        let decided = |winner, carrier, best: Option<usize>| {
            let (carrier, best) = (grid.unpack(carrier), best.map(|best| grid.cell(best)));
            Ok(Appraisal::Decided(Decision { winner, carrier, best }))
        };
        if let Some(winner) = position.winner() {
            return decided(winner, W::EMPTY, None);
        }
        let step = Step::reach(context, key);
        let mut recalled = step.no_threats(context);
        if context.store.library.added() > 0 {
            let entry = step.entry(context).as_ref().and_then(Node::solved);
            if let Some(win) = entry.or_else(|| {
                self.kit.recall.recall(context, &step, &self.kit.networks, &mut recalled)
            }) {
                return decided(win.winner, win.carrier, win.best.map(usize::from));
            }
        }

        let killers = context.engine.killers(&key.board, !key.mover);
        let mut mustplay = Mustplay::new(key.board.empty(grid));
        for (color, until) in [(!key.mover, Until::Full), (key.mover, Until::Semi)] {
            self.kit.networks.build_one(key.board, color, until, meter)?;
            let moves_first = color == key.mover;
            if let Some((carrier, best)) = self.kit.networks.win(color, moves_first) {
                return decided(color, carrier, best);
            }
            if !moves_first {
                let semis = self.kit.networks.latest(color).between_edges(Kind::Semi);
                context.engine.narrow(&mut mustplay, semis, &mut |_| ());
                if let Some(carrier) = mustplay.refuted(grid, &killers) {
                    return decided(color, carrier, None);
                }
            }
        }

        // The network was trained without the solver, so it is not told what that knows.
        let (live, threatened) = (mustplay.region.minus(killers.victims()), mustplay.carrier);
        mustplay.region &= recalled.region();
        mustplay.carrier |= recalled.cells();
        if let Some(carrier) = mustplay.refuted(grid, &killers) {
            return decided(!key.mover, carrier, None);
        }
        self.describe(&key, threatened, live);
        let Kit { features, pass, .. } = &mut *self.kit;
        pass.run(context.solver.platform.level, weights, &features.graph);
        let moves = (live & mustplay.region).ones();
        let Mustplay { region, carrier } = mustplay;
        Ok(Appraisal::Open {
            lead: pass.outlook[0],
            moves: moves.map(|cell| (grid.cell(cell), pass.policy(features.row(cell)))).collect(),
            mustplay: Mustplay { region: grid.unpack(region), carrier: grid.unpack(carrier) },
        })
    }

    fn graph(&self) -> &Graph {
        &self.kit.features.graph
    }
}

impl<W: Word> AtWork<'_, W> {
    fn describe(&mut self, key: &Key<W>, threatened: W, live: W) {
        let (context, Kit { networks, features, taken, .. }) = (self.context, &mut *self.kit);
        let (size, empty) = (context.grid.size(), key.board.empty(&context.grid));
        features.clear_hints();
        features.hint_choices(live, threatened);
        features.hint_all(Hint::Area, (size.area() as f32 / 121.0).ln());
        let sides = [key.mover, !key.mover];
        for (side, color) in sides.into_iter().enumerate() {
            context.engine.domination(&key.board, color, taken);
            for cell in empty.ones() {
                let amount = (taken[cell].count() as f32).sqrt();
                features.hint_cell(Hint::Takes(side), cell, amount);
            }
        }
        for index in empty.ones() {
            let cell = context.grid.cell(index);
            // For each colour: the row from its nearer edge, and the way from the middle, within 1.
            let [black, white] = [(cell.row(), size.rows()), (cell.col(), size.cols())]
                .map(|(at, len)| (at.min(len - 1 - at), (2 * at + 1) as f32 / len as f32 - 1.0));
            for (side, color) in sides.into_iter().enumerate() {
                let (row, way) = if color == Color::Black { black } else { white };
                if row < Hint::ROWS {
                    features.hint_cell(Hint::Row(side, row), index, 1.0);
                }
                features.hint_cell(Hint::Depth(side), index, 1.0 - way.abs());
            }
            let obtuse = -black.1 * white.1;
            let nearness = f32::from(obtuse > 0.0) - f32::from(obtuse < 0.0);
            features.hint_cell(Hint::Diagonal, index, 2.0 * obtuse);
            features.hint_cell(
                Hint::Corner,
                index,
                nearness * 6.0 / (3 + black.0 + white.0) as f32,
            );
        }
        let nets = sides.map(|color| networks.latest(color));
        features.describe(context.solver.platform.level, &*context.engine, key.mover, nets, live);
    }
}
