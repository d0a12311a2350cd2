//! One note of the trace, and its bytes.
//!
//! A checkpoint keeps its trace in these bytes. Whoever changes them, or what a [`Cause`] means to
//! the writer of proofs, gives that file a new version.

use hexboard::Color;
use hexboard::bits::{Board, Grid, U384, Word};
use hexvc::engine::Kind;

use crate::search::half::{FirstMove, Splice};
use crate::search::node::Walled;
use crate::search::step::Change;

/// The bytes of a note before its four sets of cells.
const HEAD: usize = 16;
/// The most bytes of a note.
pub(super) const LONGEST: usize = HEAD + 4 * size_of::<U384>();
/// Stands for no cell.
const NONE: u16 = u16::MAX;

/// A [`Win`] in the trace: twice its place, and one more if it is taken upside down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Why(pub u64);

impl Why {
    pub fn at(place: u64) -> Why {
        Why(place << 1)
    }

    pub fn place(self) -> u64 {
        self.0 >> 1
    }

    pub fn is_turned(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn turned(self, turn: bool) -> Why {
        Why(self.0 ^ u64::from(turn))
    }
}

/// A list of wins, as its last item. Zero is the empty list, and otherwise the place is one less.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List(pub(super) Why);

/// On this board the winner joins the edges inside the carrier, perhaps only by moving first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win<W> {
    pub board: Board<W>,
    pub winner: Color,
    pub carrier: W,
    pub cause: Cause<W>,
}

/// Where a win came from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause<W> {
    /// The calculus found a connection that is at least of this kind.
    Connection(Kind),
    /// The win of the position that this change and fill-in lead to.
    Step(Change<W>, Why),
    /// The win of another position. One that lacks a stone gets it by the first move.
    Reuse(Why, Option<u16>),
    /// Half of such a win, and a link.
    Splice(Splice),
    /// A win on the same board, upside down.
    Turned(Why),
    /// Threats, and links that serve as walls, which leave no move live in a zone.
    Threats { list: List, zone: W },
    /// Not a win, but a full connection between two nodes, for such a list.
    Link([u16; 2]),
}

/// The bytes of a note, if a set of cells takes so many.
pub(super) fn note_bytes(set_bytes: usize) -> usize {
    HEAD + 4 * set_bytes
}

impl<W: Word> Win<W> {
    /// The note is at the front.
    pub(super) fn encode(&self, set_bytes: usize) -> [u8; LONGEST] {
        let (one, black) = (|cell: Option<u16>| [cell.unwrap_or(NONE), 0], Color::Black);
        let (tag, color, nodes, why, cells) = match self.cause {
            Cause::Connection(kind) => (kind as u8, black, [0; 2], Why(0), W::EMPTY),
            Cause::Step(Change::Move(color, cell), why) => (2, color, one(cell), why, W::EMPTY),
            Cause::Step(Change::Fill(it), why) => (3, it.color, it.ends, why, it.cells),
            Cause::Reuse(why, key) => (4, black, one(key), why, W::EMPTY),
            Cause::Turned(why) => (5, black, [0; 2], why, W::EMPTY),
            Cause::Threats { list, zone } => (6, black, [0; 2], list.0, zone),
            Cause::Link(ends) => (7, black, ends, Why(0), W::EMPTY),
            Cause::Splice(Splice { win, ends, first }) => match first {
                FirstMove::Spare => (8, black, ends, win, W::EMPTY),
                FirstMove::Key(cell) => (9, black, ends, win, W::bit(cell.into())),
                FirstMove::Link => (10, black, ends, win, W::EMPTY),
            },
        };
        let mut bytes = [0; LONGEST];
        bytes[..3].copy_from_slice(&[tag, self.winner as u8, color as u8]);
        bytes[4..8].copy_from_slice(nodes.map(u16::to_le_bytes).as_flattened());
        bytes[8..HEAD].copy_from_slice(&why.0.to_le_bytes());
        let sets = [self.board[Color::Black], self.board[Color::White], self.carrier, cells];
        for (at, set) in sets.into_iter().enumerate() {
            write_set(set, &mut bytes[HEAD + at * set_bytes..][..set_bytes]);
        }
        bytes
    }
}

impl Win<U384> {
    /// The win in a note, upside down if asked, unless the bytes are no note.
    pub(super) fn decode(grid: &Grid<U384>, bytes: &[u8], turn: bool) -> Option<Self> {
        let (head, sets) = bytes.split_first_chunk::<HEAD>()?;
        let area = grid.size().area() as u16;
        let set = |at: usize| {
            let set = read_set(sets.chunks(sets.len() / 4).nth(at)?);
            set.within(grid.all()).then(|| if turn { grid.rotated(set) } else { set })
        };
        let node = |at: usize| match u16::from_le_bytes([head[4 + 2 * at], head[5 + 2 * at]]) {
            node if node >= area + 2 => None,
            node if !turn => Some(node),
            node => Some(if node < area { area - 1 - node } else { 2 * area + 1 - node }),
        };
        let color = |at: usize| Color::ALL.get(usize::from(head[at])).copied();
        let why = Why(u64::from_le_bytes(*head.last_chunk()?)).turned(turn);
        let (cell, ends) = (node(0).filter(|&cell| cell < area), || Some([node(0)?, node(1)?]));
        let splice = |first| {
            let ends = ends().filter(|&[_, edge]| edge >= area)?;
            Some(Cause::Splice(Splice { win: why, ends, first }))
        };
        let cause = match head[0] {
            0 => Cause::Connection(Kind::Full),
            1 => Cause::Connection(Kind::Semi),
            2 => Cause::Step(Change::Move(color(2)?, cell), why),
            3 => Cause::Step(
                Change::Fill(Walled { color: color(2)?, ends: ends()?, cells: set(3)? }),
                why,
            ),
            4 => Cause::Reuse(why, cell),
            5 => Cause::Turned(why),
            6 => Cause::Threats { list: List(why), zone: set(3)? },
            7 => Cause::Link(ends()?),
            8 => splice(FirstMove::Spare)?,
            9 => splice(FirstMove::Key(set(3)?.ones().next()? as u16))?,
            10 => splice(FirstMove::Link)?,
            _ => return None,
        };
        let board = Board::default().with(Color::Black, set(0)?).with(Color::White, set(1)?);
        Some(Win { board, winner: color(1)?, carrier: set(2)?, cause })
    }
}

/// Writes the first cells of a set, eight to a byte.
pub(in crate::search) fn write_set(set: impl Word, bytes: &mut [u8]) {
    for (limb, bytes) in bytes.chunks_mut(8).enumerate() {
        bytes.copy_from_slice(&set.limb(limb).to_le_bytes()[..bytes.len()]);
    }
}

pub(in crate::search) fn read_set(bytes: &[u8]) -> U384 {
    let limb = |bytes: &[u8]| bytes.iter().rfold(0, |limb, &byte| limb << 8 | u64::from(byte));
    U384::from_limbs(|at| bytes.chunks(8).nth(at).map_or(0, limb))
}
