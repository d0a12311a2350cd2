//! The search behind one object type, whatever its word.

use std::fmt::{self, Debug};

use gamecore::{Meter, Stop};
use hexboard::bits::{U384, Word};
use hexboard::{Cell, CellSet, Color, Position, Size, with_word};
use hexvc::engine::{EngineWord, Kind};

use super::allowance::{Allowance, Shares};
use super::branches::{Branch, branches};
use super::context::Context;
use super::node::{Node, Numbers, Solved, Value};
use super::step::Step;
use super::store::{Cause, Key, Store, Trace, Why};
use super::worker::{Pause, Scout, Scouts, Team, remember};
use crate::Solver;
use crate::training::Look;

/// A search for one size of board that has learnt nothing yet, and keeps a trace if asked.
pub(crate) fn backend(solver: Solver, size: Size, traced: bool) -> Box<dyn Backend> {
    with_word!(solver.platform.width_for(size), W => {
        let engine = W::engine(size, solver.platform.level);
        let store = Store::new(size, solver.threads, traced);
        let context = Context { solver, grid: engine.grid().clone(), engine, store };
        Box::new(Search { team: Team::new(&context), scouts: Scouts::default(), context, shares: None })
    })
}

/// What is to be solved, given a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// The position, with a winning move if the mover wins.
    Root,
    /// The position. A win may come without its move.
    Winner,
    /// The position after a move, or after a pass.
    After(Option<Cell>),
}

/// A win, in terms of the given position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settled {
    pub winner: Color,
    pub carrier: CellSet,
    /// For [`Start::Root`], the mover's winning move, unless any will do.
    pub best: Option<Cell>,
    pub(super) why: Why,
}

/// The search's first look at a position that its connections do not decide.
#[derive(Clone, Debug)]
pub(crate) struct FirstLook {
    /// The moves that it would try, best first, each with its doubt.
    pub moves: Vec<(Cell, f32)>,
    /// The logarithm of the odds that the mover wins, if the model was asked.
    pub lead: Option<f32>,
}

/// A position in the table, in the widest word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub key: Key<U384>,
    pub value: EntryValue,
    /// The nodes that it took.
    pub work: u32,
}

impl Entry {
    fn new<W: Word>(key: &Key<W>, value: Value<W>, work: u32) -> Entry {
        let value = match value {
            Value::Open(numbers) => EntryValue::Open(numbers),
            Value::Solved(Solved { winner, carrier, best, why }) => {
                EntryValue::Won { winner, carrier: carrier.resize(), best, why: Some(why) }
            }
        };
        Entry { key: key.resize(), value, work }
    }
}

/// As much of a node as holds whatever the search's settings.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EntryValue {
    Open(Numbers),
    /// A win may have its note in the trace.
    Won {
        winner: Color,
        carrier: U384,
        best: Option<u16>,
        why: Option<Why>,
    },
}

pub(crate) trait Backend: Debug + Send + Sync {
    fn contents(&self) -> &dyn Contents;

    /// The memory held.
    fn bytes(&self) -> usize;

    /// Starts a question, and forgets whatever does not fit its shares.
    fn begin(&mut self, shares: Shares);

    /// Gives the memory back before it returns, which dropping may not.
    fn clear(&mut self);

    /// Searches until the position is solved.
    fn solve(
        &mut self,
        position: &Position,
        start: Start,
        meter: &Meter,
        allowance: &Allowance,
        pause: Pause<'_>,
    ) -> Result<Settled, Stop>;

    /// The same, if the table or the library knows the answer.
    fn look_up(&mut self, position: &Position, start: Start) -> Option<Settled>;

    /// Analyses the position without searching any move. `None` if that decides it.
    fn first_look(&mut self, position: &Position, meter: &Meter)
    -> Result<Option<FirstLook>, Stop>;

    /// Runs `work` on up to so many threads, each with a scout. Together they may hold so many bytes.
    fn scout(&mut self, threads: usize, bytes: usize, work: &(dyn Fn(&mut dyn Scout) + Sync));

    /// What the model has been asked on the calling thread, if that is being kept to train it.
    fn looks(&mut self) -> &mut Option<Vec<Look>>;

    /// Puts an entry into the table. A proof will trust only what the trace bears out.
    fn restore(&mut self, entry: &Entry, allowance: &Allowance) -> Result<(), Stop>;
}

/// What a search has learnt. It can be read while the search runs.
pub(crate) trait Contents {
    fn size(&self) -> Size;

    fn try_for_each(&self, visit: &mut dyn FnMut(&Entry) -> fmt::Result) -> fmt::Result;

    /// The table's entry for a position, or for the smaller one that it has been reduced to.
    fn entry(&self, position: &Position, start: Start) -> Option<Entry>;

    /// The nodes spent on the position after a move, and its winner if it is solved.
    fn work(&self, position: &Position, cell: Cell) -> (u32, Option<Color>) {
        match self.entry(position, Start::After(Some(cell))) {
            Some(Entry { work, value: EntryValue::Won { winner, .. }, .. }) => (work, Some(winner)),
            entry => (entry.map_or(0, |entry| entry.work), None),
        }
    }

    /// The moves of an unsolved position that the search has not refuted.
    fn unrefuted(&self, position: &Position) -> CellSet;

    /// The moves that it has ranked in an unsolved position, best first.
    fn branches(&self, position: &Position) -> Vec<Branch>;

    fn trace(&self) -> &Trace;
}

#[derive(Debug)]
struct Search<W: Word> {
    context: Context<W>,
    team: Team<W>,
    scouts: Scouts<W>,
    /// Those of the latest question.
    shares: Option<Shares>,
}

impl<W: Word> Context<W> {
    fn first_step(&self, position: &Position, start: Start) -> Step<W> {
        let key = self.key(position);
        match start {
            Start::Root => Step::root(self, key),
            Start::Winner => Step::reach(self, key),
            Start::After(cell) => Step::play(self, &key, cell.map(|cell| self.grid.index(cell))),
        }
    }

    fn settled(&self, win: Solved<W>) -> Settled {
        Settled {
            winner: win.winner,
            carrier: self.grid.unpack(win.carrier),
            best: win.best.map(|cell| self.grid.cell(cell.into())),
            why: win.why,
        }
    }

    /// The win of a game that is over.
    fn finished(&self, position: &Position) -> Option<Settled> {
        let board = self.key(position).board;
        let cause = Cause::Connection(Kind::Full);
        Some(self.settled(self.store.trace.win(&board, position.winner()?, W::EMPTY, cause)))
    }
}

impl<W: Word> Backend for Search<W> {
    fn contents(&self) -> &dyn Contents {
        &self.context
    }

    fn bytes(&self) -> usize {
        self.context.store.bytes() + self.team.bytes() + self.scouts.bytes()
    }

    fn begin(&mut self, shares: Shares) {
        self.shares = Some(shares);
        self.context.store.resize(shares);
        self.team.begin(shares.networks(self.context.solver.threads));
    }

    fn clear(&mut self) {
        self.context.store.table.clear();
    }

    fn solve(
        &mut self,
        position: &Position,
        start: Start,
        meter: &Meter,
        allowance: &Allowance,
        pause: Pause<'_>,
    ) -> Result<Settled, Stop> {
        let context = &self.context;
        context.store.fit_trace(allowance.shares, allowance.needs_trace)?;
        if let Some(finished) = context.finished(position) {
            return Ok(finished);
        }
        let step = context.first_step(position, start);
        let win = self.team.solve(context, &step, meter, allowance, pause)?;
        Ok(context.settled(step.before(context, &win)))
    }

    fn look_up(&mut self, position: &Position, start: Start) -> Option<Settled> {
        let context = &self.context;
        context.store.fit_trace(self.shares.unwrap_or_default(), false).ok()?;
        context.finished(position).or_else(|| {
            let step = context.first_step(position, start);
            let win = self.team.leader().look_up(context, &step)?;
            Some(context.settled(step.before(context, &win)))
        })
    }

    fn first_look(
        &mut self,
        position: &Position,
        meter: &Meter,
    ) -> Result<Option<FirstLook>, Stop> {
        let context = &self.context;
        let expander = &mut self.team.leader().expander;
        let mut step = context.first_step(position, Start::Root);
        loop {
            meter.count_node()?;
            match expander.expand(context, &step, step.no_threats(context), meter)? {
                Node::Reduced { walled, .. } => step = step.fill(context, walled),
                Node::Open(open) => {
                    let moves = open.moves().iter();
                    return Ok(Some(FirstLook {
                        moves: moves.map(|it| (context.grid.cell(it.cell()), it.doubt())).collect(),
                        lead: open.estimate.map(|estimate| estimate.lead),
                    }));
                }
                _ => return Ok(None),
            }
        }
    }

    fn scout(&mut self, threads: usize, bytes: usize, work: &(dyn Fn(&mut dyn Scout) + Sync)) {
        self.scouts.run(&self.context, threads, bytes, work);
    }

    fn looks(&mut self) -> &mut Option<Vec<Look>> {
        &mut self.team.leader().expander.ranker.looks
    }

    fn restore(&mut self, entry: &Entry, allowance: &Allowance) -> Result<(), Stop> {
        let context = &self.context;
        context.store.fit_trace(allowance.shares, true)?;
        let key = entry.key.resize();
        let node = match entry.value {
            EntryValue::Open(numbers) => Node::Estimated(numbers),
            EntryValue::Won { winner, carrier, best, why } => {
                let trace = &context.store.trace;
                let claim = (entry.key.board, winner, carrier);
                let is_noted = |&why: &Why| {
                    trace.get(why).is_ok_and(|it| (it.board, it.winner, it.carrier) == claim)
                };
                let why = why.filter(is_noted).unwrap_or_else(|| {
                    // A proof finds no such connection, and so solves the position again.
                    let kind = if winner == key.mover { Kind::Semi } else { Kind::Full };
                    trace.win(&entry.key.board, winner, carrier, Cause::Connection(kind)).why
                });
                let win = Solved { winner, carrier: carrier.resize(), best, why };
                remember(context, &key, &win, entry.work);
                Node::Solved(win)
            }
        };
        context.store.table.put(key, &node, entry.work.into());
        Ok(())
    }
}

impl<W: Word> Contents for Context<W> {
    fn size(&self) -> Size {
        self.grid.size()
    }

    fn try_for_each(&self, visit: &mut dyn FnMut(&Entry) -> fmt::Result) -> fmt::Result {
        self.store.table.try_for_each(|key, value, work| visit(&Entry::new(key, value, work)))
    }

    fn entry(&self, position: &Position, start: Start) -> Option<Entry> {
        let mut step = self.first_step(position, start);
        let work = self.store.table.work(&step.to);
        loop {
            match self.store.table.get(&step.to)? {
                Node::Reduced { walled, .. } => step = step.fill(self, walled),
                node => return Some(Entry::new(&step.to, node.value(), work)),
            }
        }
    }

    /// A threat in the filled position is one in the given position once it has the cells that the
    /// opponent captured on the way, as any carrier is.
    fn unrefuted(&self, position: &Position) -> CellSet {
        let step = self.first_step(position, Start::Root);
        match self.store.table.get(&step.to) {
            Some(Node::Open(open)) if open.threats.region() != step.no_threats(self).region() => {
                self.grid.unpack(open.threats.region() | step.gained(!step.to.mover))
            }
            _ => position.empty(),
        }
    }

    fn branches(&self, position: &Position) -> Vec<Branch> {
        branches(self, position)
    }

    fn trace(&self) -> &Trace {
        &self.store.trace
    }
}
