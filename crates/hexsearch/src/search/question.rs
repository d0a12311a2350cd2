//! One question about a position: its winner, and the value of each move.

use gamecore::{Meter, Stop};
use hexboard::proof::Proof;
use hexboard::{Cell, CellSet, Color, Position, Symmetry};

use super::allowance::{Allowance, Shares};
use super::backend::{Backend, Contents, Entry, Settled, Start};
use super::record;
use super::store::Why;
use crate::{Solution, Solver, Technique, shortest_path};

/// What the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Winner,
    AllMoves,
}

/// Called before each node of the calling thread, with what is known so far.
pub(crate) type Watcher<'a> = dyn FnMut(&Solution, &dyn Contents) + 'a;

/// A win of the opponent's that shows some moves to lose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Refutation {
    pub(super) why: Why,
    /// Whether it is used upside down.
    pub(super) turned: bool,
    pub(super) carrier: CellSet,
}

/// A search at work on one budget.
pub(crate) struct Question<'a> {
    pub(super) solver: Solver,
    pub backend: &'a mut dyn Backend,
    pub meter: &'a Meter,
    pub(super) allowance: Allowance,
}

impl<'a> Question<'a> {
    /// Gives the search so many bytes of the meter's memory.
    pub fn new(
        solver: Solver,
        backend: &'a mut dyn Backend,
        meter: &'a Meter,
        bytes: usize,
        needs_trace: bool,
    ) -> Self {
        let trace = backend.contents().trace();
        let shares = Shares::new(bytes, trace.id().is_some());
        let shares = if trace.folder().get().is_some() { shares.with_scratch() } else { shares };
        Question::within(solver, backend, meter, Allowance::new(meter, shares, needs_trace))
    }

    pub(super) fn within(
        solver: Solver,
        backend: &'a mut dyn Backend,
        meter: &'a Meter,
        allowance: Allowance,
    ) -> Self {
        backend.begin(allowance.shares);
        Question { solver, backend, meter, allowance }
    }

    /// Keeps the search to one thread, if asked.
    pub fn alone(mut self, alone: bool) -> Self {
        self.allowance.alone = alone;
        self
    }

    pub fn settle(&mut self, position: &Position, start: Start) -> Result<Settled, Stop> {
        self.backend.solve(position, start, self.meter, &self.allowance, &mut |_| ())
    }

    /// Puts an entry of a checkpoint into the table.
    pub fn restore(&mut self, entry: &Entry) -> Result<(), Stop> {
        self.allowance.cover(self.backend.bytes())?;
        self.meter.check()?;
        self.backend.restore(entry, &self.allowance)
    }

    /// Adds to a solution until it has all that the goal asks for, and a proof if one is needed.
    pub fn complete(
        &mut self,
        solution: &mut Solution,
        goal: Goal,
        watcher: &mut Watcher<'_>,
    ) -> Result<(), Stop> {
        let refutations = self.search(solution, goal, watcher)?;
        if self.solver.proof {
            let folder = self.backend.contents().trace().folder().get().cloned();
            let (writer, claim) = record::prove(self, solution, &refutations, folder)?;
            solution.proof = Some(writer.finish(claim)?.into());
        }
        Ok(())
    }

    /// The same, with no proof. Returns the refutations of the moves that it finds to lose.
    pub fn search(
        &mut self,
        solution: &mut Solution,
        goal: Goal,
        watcher: &mut Watcher<'_>,
    ) -> Result<Vec<Refutation>, Stop> {
        let mut settle = |so_far: &Solution, start| {
            let pause = &mut |contents: &dyn Contents| watcher(so_far, contents);
            self.backend.solve(&so_far.position, start, self.meter, &self.allowance, pause)
        };
        if solution.win.is_none() {
            let root = settle(solution, Start::Root)?;
            note_winner(solution, &root);
        }

        // Inferior moves may win too, so each cell is solved, or refuted by another's carrier.
        // A pass is tried first. If it wins then so does any move, since a stone never hurts; and if
        // it loses, its refutation is the cheapest of all.
        let mut refutations = Vec::new();
        let mut cell = None;
        while goal == Goal::AllMoves && !solution.undecided.is_empty() {
            let win = settle(solution, Start::After(cell))?;
            note_move(&self.solver, solution, cell, &win, &mut refutations);
            cell = solution.undecided.first();
        }
        Ok(refutations)
    }

    /// Proves what a solution says. Its winner must be known.
    pub fn prove(&mut self, solution: &Solution) -> Result<Proof, Stop> {
        let mut losing = Solution { undecided: solution.losing_moves(), ..solution.clone() };
        let refutations = look_up_moves(&self.solver, self.backend, &mut losing);
        // Looking up gives up a trace that is too long, and then its places mean nothing.
        self.backend.contents().trace().id().ok_or(Stop::Memory)?;
        let (writer, claim) = record::prove(self, solution, &refutations, None)?;
        Ok(writer.finish_in_memory(&claim))
    }
}

/// All that the search knows of a position, without a node.
pub(crate) fn known(solver: &Solver, backend: &mut dyn Backend, position: &Position) -> Solution {
    let mut solution = Solution::open(*position);
    if solution.win.is_some() {
        return solution;
    }
    if let Some(root) = backend.look_up(position, Start::Root) {
        note_winner(&mut solution, &root);
    } else if let Some(win) = backend.look_up(position, Start::Winner) {
        solution.win = Some((win.winner, win.carrier));
    } else {
        solution.undecided &= backend.contents().unrefuted(position);
    }
    look_up_moves(solver, backend, &mut solution);
    solution
}

/// Notes the value of each undecided move that the search knows, and the winner if they show one.
fn look_up_moves(
    solver: &Solver,
    backend: &mut dyn Backend,
    solution: &mut Solution,
) -> Vec<Refutation> {
    let mover = solution.position.to_move();
    let mut refutations = Vec::new();
    for cell in [None].into_iter().chain(solution.undecided.iter().map(Some)) {
        if cell.is_none_or(|cell| solution.undecided.contains(cell))
            && let Some(win) = backend.look_up(&solution.position, Start::After(cell))
        {
            note_move(solver, solution, cell, &win, &mut refutations);
            if win.winner == mover {
                solution.win.get_or_insert((mover, win.carrier));
            }
        }
    }
    if solution.undecided.is_empty() {
        // No move wins. Each refutation lies among the empty cells.
        solution.win.get_or_insert((!mover, solution.position.empty()));
    }
    refutations
}

fn note_winner(solution: &mut Solution, root: &Settled) {
    solution.win = Some((root.winner, root.carrier));
    if root.winner == solution.position.to_move() {
        // With no move named, any will do.
        let best = root.best.or_else(|| shortest_path::onward_cell(&solution.position));
        solution.winning = best.into_iter().collect();
        solution.undecided -= solution.winning;
    } else {
        solution.undecided = CellSet::EMPTY;
    }
}

/// Notes all that follows from the win after a move, or after a pass.
fn note_move(
    solver: &Solver,
    solution: &mut Solution,
    cell: Option<Cell>,
    win: &Settled,
    refutations: &mut Vec<Refutation>,
) {
    let position = solution.position;
    let size = position.size();
    let turn = |cells: CellSet| -> CellSet {
        cells.iter().filter_map(|cell| Symmetry::Rotation.cell(cell, size)).collect()
    };
    // If the position looks the same upside down, so do its winning moves and its threats.
    let symmetric = solver.uses(Technique::Symmetry)
        && Color::ALL.iter().all(|&color| turn(position.stones(color)) == position.stones(color));

    if win.winner == position.to_move() {
        solution.winning |= cell.map_or(solution.undecided, CellSet::from);
        if symmetric {
            solution.winning |= turn(solution.winning);
        }
        solution.undecided -= solution.winning;
        return;
    }
    // The opponent's carrier does not hold the cell, and refutes every other move outside it too.
    let others = position.empty() - cell.into_iter().collect();
    let threat = if solver.uses(Technique::Carriers) { win.carrier } else { others };
    let upside_down = symmetric.then(|| (true, turn(threat)));
    for (turned, carrier) in [(false, threat)].into_iter().chain(upside_down) {
        if !solution.undecided.is_subset(carrier) {
            solution.undecided &= carrier;
            refutations.push(Refutation { why: win.why, turned, carrier });
        }
    }
}
