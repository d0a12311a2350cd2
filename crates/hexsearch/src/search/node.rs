//! What the search knows about a position.

use hexboard::Color;

use super::estimate::Estimate;
use super::store::Why;
use super::threats::Threats;
use super::worker::Advice;

/// The most moves that a node keeps in order. When those are refuted, the rest are ranked.
pub(super) const RANKED: usize = 39;

/// Estimates of the work left to show that the mover wins, and that the mover loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub proof: u64,
    pub disproof: u64,
}

impl Numbers {
    /// The estimate for one unexplored position.
    pub const UNIT: u64 = 32;
    pub const LEAF: Numbers = Numbers { proof: Self::UNIT, disproof: Self::UNIT };
    /// The largest number. It stays below a limit that is [`UNBOUNDED`](Self::UNBOUNDED).
    pub const MOST: u64 = u64::MAX - 1;
    pub const UNBOUNDED: Numbers = Numbers { proof: u64::MAX, disproof: u64::MAX };
}

/// A move, with its *doubt*: the logarithm of how many times likelier the best one looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ranked(u16);

impl Ranked {
    const CELL_BITS: u32 = 9;
    /// How finely a doubt of one is divided.
    const STEPS: f32 = 12.0;

    pub fn new(cell: usize, doubt: f32) -> Ranked {
        let steps = ((doubt * Self::STEPS) as u16).min(u16::MAX >> Self::CELL_BITS);
        Ranked(steps << Self::CELL_BITS | cell as u16)
    }

    pub fn cell(self) -> usize {
        usize::from(self.0) % (1 << Self::CELL_BITS)
    }

    pub fn doubt(self) -> f32 {
        f32::from(self.0 >> Self::CELL_BITS) / Self::STEPS
    }
}

/// The winner of a position, and what the win needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solved<W> {
    pub winner: Color,
    pub carrier: W,
    /// The mover's winning move. At the root, a win has none only if any move will do.
    pub best: Option<u16>,
    pub why: Why,
}

/// A position whose moves are being searched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open<W> {
    pub numbers: Numbers,
    /// What the move that was last chosen seemed to cost.
    pub price: u64,
    /// The moves that neither a threat nor a refutation has ruled out.
    pub threats: Threats<W>,
    /// The most promising of them, best first.
    pub moves: [Ranked; RANKED],
    pub len: u8,
    pub advice: Advice,
    pub estimate: Option<Estimate>,
    /// How many wins the library had been given when it was last asked about the position.
    pub recalled: usize,
}

impl<W> Open<W> {
    pub fn moves(&self) -> &[Ranked] {
        &self.moves[..self.len.into()]
    }
}

#[derive(Clone, Copy, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a node allocates nothing, and wins are stored apart"
)]
pub(super) enum Node<W> {
    Solved(Solved<W>),
    Open(Open<W>),
    /// All that a checkpoint keeps of an open position.
    Estimated(Numbers),
    /// The position has the value of the one in which these cells are filled.
    Reduced {
        walled: Walled<W>,
        numbers: Numbers,
    },
}

/// The carrier of a full connection that its own ends wall in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walled<W> {
    pub color: Color,
    pub ends: [u16; 2],
    pub cells: W,
}

/// What a node's parent needs to know of it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Value<W> {
    Open(Numbers),
    Solved(Solved<W>),
}

impl<W: Copy> Node<W> {
    pub fn value(&self) -> Value<W> {
        match *self {
            Node::Solved(win) => Value::Solved(win),
            Node::Open(Open { numbers, .. })
            | Node::Reduced { numbers, .. }
            | Node::Estimated(numbers) => Value::Open(numbers),
        }
    }

    pub fn solved(&self) -> Option<Solved<W>> {
        if let Node::Solved(win) = *self { Some(win) } else { None }
    }
}
