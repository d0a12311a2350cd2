//! What all the threads of a search work with.

use std::sync::Arc;

use hexboard::bits::{Board, Grid, Word};
use hexboard::{Color, Position};
use hexvc::engine::Engine;
use hexvc::engine::inferior::Killers;

use super::store::{Key, Store};
use crate::{Solver, Technique};

#[derive(Debug)]
pub(super) struct Context<W: Word> {
    pub solver: Solver,
    pub grid: Grid<W>,
    pub engine: Arc<dyn Engine<W>>,
    pub store: Store<W>,
}

impl<W: Word> Context<W> {
    pub fn uses(&self, technique: Technique) -> bool {
        self.solver.uses(technique)
    }

    pub fn key(&self, position: &Position) -> Key<W> {
        Key { board: Board::new(&self.grid, position), mover: position.to_move() }
    }

    /// Whether the board looks the same upside down, and that may be used.
    pub fn is_symmetric(&self, board: &Board<W>) -> bool {
        self.uses(Technique::Symmetry)
            && Color::ALL.iter().all(|&color| self.grid.rotated(board[color]) == board[color])
    }

    /// What makes the mover's moves vulnerable.
    pub fn killers(&self, key: &Key<W>) -> Killers<W> {
        if self.uses(Technique::VulnerableCells) {
            self.engine.killers(&key.board, !key.mover)
        } else {
            Killers::default()
        }
    }
}
