//! The moves that can be taken back, as a list.

use crate::{Position, Unmove};

/// The unmoves of a position, each with the position [before](Position::before) it.
#[derive(Clone, Debug)]
pub struct UnmovesReport {
    unmoves: Vec<(Unmove, Position)>,
}

impl UnmovesReport {
    /// All [`unmoves`](Position::unmoves).
    pub fn new(position: &Position) -> Self {
        Self::of(position, position.unmoves())
    }

    /// Only the [`plausible_unmoves`](Position::plausible_unmoves).
    pub fn plausible(position: &Position) -> Self {
        Self::of(position, position.plausible_unmoves())
    }

    fn of(position: &Position, unmoves: impl Iterator<Item = Unmove>) -> Self {
        let with_before = |unmove| (unmove, position.back(unmove).narrowed());
        UnmovesReport { unmoves: unmoves.map(with_before).collect() }
    }

    /// Each unmove, and the position before it.
    pub fn unmoves(&self) -> &[(Unmove, Position)] {
        &self.unmoves
    }
}
