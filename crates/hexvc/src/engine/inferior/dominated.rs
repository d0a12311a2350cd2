//! Dominated cells: moves that are no better than another.
//!
//! If the mover's stone on k kills or captures d, then playing k is as good as playing both. An
//! extra stone never hurts, so if d wins then k wins.

use hexboard::Color;
use hexboard::bits::{Board, Word};

use super::Patterns;
use crate::engine::Kernel;

impl<W: Word> Patterns<W> {
    /// Sets `dominated[k]` to the cells that a player's move on `k` dominates, for each cell `k`.
    #[inline(always)]
    pub fn domination(
        &self,
        kernel: impl Kernel,
        board: &Board<W>,
        color: Color,
        dominated: &mut [W],
    ) {
        dominated.fill(W::EMPTY);
        self.captures(
            kernel,
            board,
            color,
            #[inline(always)]
            |cell, pair| dominated[cell] |= pair,
        );
        let killers = self.killers(board, color);
        for victim in killers.victims().ones() {
            for killer in killers.of(&self.grid, victim).ones() {
                dominated[killer] |= W::bit(victim);
            }
        }
    }
}
