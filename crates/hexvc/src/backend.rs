//! One player's network with its log, read in cells and ends.

use std::ops::Range;

use gamecore::{Meter, Stop};
use hexboard::bits::{Board, Grid, U384};
use hexboard::{CellSet, Color, End, Position};

use crate::Rules;
use crate::engine::{Circuit, Kind, Lemma, LemmaId, Node, Until, Workspace, workspace};

#[derive(Debug)]
pub(crate) struct Backend {
    workspace: Box<dyn Workspace>,
    grid: Grid<U384>,
    color: Color,
    /// The network is in slot 0 or 1, and the next is built in the other.
    slot: usize,
}

impl Backend {
    pub fn new(
        position: &Position,
        color: Color,
        rules: &Rules,
        memory: usize,
        meter: &Meter,
    ) -> Result<Backend, Stop> {
        meter.check()?;
        let grid = Grid::new(position.size());
        let mut workspace = workspace(position.size(), *rules, true);
        workspace.limit_memory(memory);
        workspace.count_nodes();
        workspace.build(0, Board::new(&grid, position), color, None, Until::FixedPoint, meter)?;
        Ok(Backend { workspace, grid, color, slot: 0 })
    }

    /// Moves to a position of the same size, reusing what it can. A failure changes nothing.
    pub fn advance(
        &mut self,
        position: &Position,
        memory: usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let Backend { workspace, grid, color, slot } = self;
        let board = Board::new(grid, position);
        workspace.limit_memory(memory.saturating_sub(workspace.bytes(*slot)));
        let built =
            workspace.build(1 - *slot, board, *color, Some(*slot), Until::FixedPoint, meter);
        if built.is_ok() {
            *slot = 1 - *slot;
        }
        workspace.clear(1 - *slot);
        built
    }

    pub fn lists(&self, kind: Kind) -> Vec<([Node; 2], &[LemmaId])> {
        self.workspace.lemmas(self.slot, kind)
    }

    pub fn lemma(&self, id: LemmaId) -> Lemma<CellSet> {
        self.workspace.lemma(id).map(|cells| self.grid.unpack(cells))
    }

    pub fn premises(&self, range: Range<usize>) -> &[LemmaId] {
        self.workspace.premises(range)
    }

    pub fn end(&self, node: Node) -> End {
        match node.checked_sub(self.grid.size().area()) {
            Some(edge) => End::Edge(self.color.edges()[edge]),
            None => End::Cell(self.grid.cell(node)),
        }
    }

    pub fn walled_in(&self) -> CellSet {
        self.grid.unpack(self.workspace.walled_in(self.slot).unwrap_or_default())
    }

    /// The conductance, and the current through each cell in reading order, at one volt.
    pub fn circuit(&self) -> (f32, Vec<f32>) {
        let mut circuit = Circuit::default();
        let mut currents = vec![0.0; self.grid.size().area() + 2];
        let conductance = self.workspace.solve_circuit(&mut circuit, self.slot);
        for (ends, conductance, volts) in circuit.wires() {
            // What enters a junction leaves it, so each wire counts half.
            ends.iter().for_each(|&end| currents[end] += conductance * volts / 2.0);
        }
        (conductance, currents)
    }
}

impl Clone for Backend {
    fn clone(&self) -> Backend {
        Backend { workspace: self.workspace.boxed_clone(), grid: self.grid.clone(), ..*self }
    }
}
