//! What the network is told about each empty cell: mostly a digest of both players' connections.

use gamecore::cpu::Instructions;
use gamecore::with_instructions;
use hexboard::bits::{Grid, Word};
use hexboard::{Color, Size};
use hexvc::engine::{Circuit, Engine, Kind, Link, Network};

use super::{Graph, Row, WIDTH};

// A player's row begins with these for one edge, and then for the other.
const TOUCHES: usize = 0;
const FULL: usize = 1;
const FULL_SMALL: usize = 2;
const FULL_ROBUST: usize = 3;
const SEMI: usize = 4;
const SEMI_ROBUST: usize = 5;
const NEARNESS: usize = 6;
/// The cells that an opposing stone here would cut from the edge.
const CUTS_CELLS: usize = 7;
const PER_EDGE: usize = 8;

const POWER: usize = 16;
const CURRENT: usize = 17;
const TOUCHED_GROUPS: usize = 18;
const FULL_GROUPS: usize = 19;
const SEMI_GROUPS: usize = 20;
const FULL_CELLS: usize = 21;
/// The pairs of groups whose full connections, or else semi-connections, all use the cell.
const CUTS_FULLS: usize = 22;
const CUTS_SEMIS: usize = 23;
/// The power in the wires that an opposing stone here would cut.
const CUTS_POWER: usize = 24;
/// The share of the semi-connections between two groups that use the cell, summed over pairs.
const SHARE_OF_SEMIS: usize = 25;
const STONES: usize = 26;
const KILLED: usize = 27;
const FROM_EDGE: usize = 28;
const CONDUCTANCE: usize = 29;
/// How many cells the player may choose from, and whether this is one. For the opponent these are
/// the empty cells, and how many are next to this one.
const CHOICES: usize = 30;
const CHOICE: usize = 31;

/// Counts and sums, whose square roots are taken.
const COMPRESSED: u32 = 1 << CUTS_CELLS | 1 << (PER_EDGE + CUTS_CELLS) | 0b11_1111_1111 << POWER;

/// Exchanges a player's two edges in a cell's features, which leaves the game as it is.
pub fn turn(features: &mut Row) {
    let (first, second) = features[..2 * PER_EDGE].split_at_mut(PER_EDGE);
    first.swap_with_slice(second);
}

/// Working space for describing positions.
#[derive(Debug)]
pub(crate) struct Features {
    pub graph: Graph,
    pub circuit: Circuit,
    /// The row of each empty cell.
    rows: Vec<u16>,
}

impl Features {
    pub fn new(size: Size) -> Self {
        Features {
            graph: Graph::default(),
            circuit: Circuit::default(),
            rows: vec![0; size.area()],
        }
    }

    /// The row of an empty cell in the position last described.
    pub fn row(&self, cell: usize) -> usize {
        self.rows[cell].into()
    }

    /// Describes a position by the connections of the mover and of the opponent.
    pub fn describe<W: Word>(
        &mut self,
        portable: bool,
        engine: &dyn Engine<W>,
        mover: Color,
        nets: [&Network<W>; 2],
    ) {
        let (grid, board) = (engine.grid(), nets[0].board());
        let empty = board.empty(grid);
        for (row, cell) in (0..).zip(empty.ones()) {
            self.rows[cell] = row;
        }
        let region = nets[1].between_edges(Kind::Semi).iter().fold(empty, |all, &semi| all & semi);
        self.graph.region.clear();
        self.graph.region.extend(region.ones().map(|cell| self.rows[cell]));
        self.graph.neighbours.clear();
        for (side, color) in [mover, !mover].into_iter().enumerate() {
            let conductance = engine.solve_circuit(&mut self.circuit, nets[side]);
            let mut shared = [0.0; WIDTH];
            shared[CONDUCTANCE] = (conductance + 0.1).ln() - 1.0;
            shared[CHOICES] = ([region, empty][side].count() as f32 / 16.0 + 0.05).ln();
            let features = &mut self.graph.features[side];
            features.clear();
            features.resize(empty.count() as usize, shared);
            with_instructions!(portable, cpu => cpu.run(
                #[inline(always)]
                || {
                    self.digest(side, nets[side], empty, 1.0 / (conductance + 1e-3));
                    self.survey(side, color, engine, nets[side], region);
                    self.relate(side, grid, color, board[color], empty);
                },
            ));
        }
    }

    /// The features that come from a player's connections.
    #[inline(always)]
    fn digest<W: Word>(&mut self, side: usize, net: &Network<W>, empty: W, resistance: f32) {
        let (features, rows, area) = (&mut self.graph.features[side], &self.rows, self.rows.len());
        let is_cell = |node: usize| node < area && empty.has(node);
        let mut add = |cells: W, feature: usize, amount: f32| {
            for cell in cells.ones() {
                features[usize::from(rows[cell])][feature] += amount;
            }
        };
        let mut wires = self.circuit.wires();
        for link in net.links() {
            let Link { ends: [x, y], fulls, semis, in_all_fulls, in_all_semis } = link;
            let (x, y) = if is_cell(x) { (x, y) } else { (y, x) };
            let cells = [x, y].map(|end| if is_cell(end) { W::bit(end) } else { W::EMPTY });
            let ends = cells[0] | cells[1];
            if let Some((_, conductance, volts)) = fulls.first().and_then(|_| wires.next()) {
                let current = 4.0 * conductance * volts * resistance;
                add(ends, CURRENT, current);
                add(ends, POWER, 4.0 * current * volts);
                add(in_all_fulls, CUTS_POWER, 2.0 * current * volts);
            }
            let small = |set: W| 3.0 / (3.0 + set.count() as f32);
            let edge = y.saturating_sub(area) * PER_EDGE;
            match (ends.count(), fulls.first()) {
                (2, full) => add(full.map_or(W::EMPTY, |_| ends), FULL_CELLS, 0.1),
                (0, Some(_)) => add(in_all_fulls, CUTS_FULLS, 1.0),
                (0, None) if !semis.is_empty() => {
                    add(in_all_semis, CUTS_SEMIS, 1.0);
                    let some = &semis[..semis.len().min(8)];
                    for &semi in some {
                        add(semi, SHARE_OF_SEMIS, 0.5 / some.len() as f32);
                    }
                }
                (_, Some(&full)) if y >= area => {
                    add(ends, edge + TOUCHES, f32::from(full.is_empty()));
                    add(ends, edge + FULL, 1.0);
                    add(ends, edge + FULL_SMALL, small(full));
                    add(ends, edge + FULL_ROBUST, small(in_all_fulls));
                    add(in_all_fulls, edge + CUTS_CELLS, 0.25);
                }
                (_, Some(&full)) => {
                    add(ends, if full.is_empty() { TOUCHED_GROUPS } else { FULL_GROUPS }, 1.0);
                }
                _ if semis.is_empty() => {}
                _ if y >= area => {
                    add(ends, edge + SEMI, 1.0);
                    add(ends, edge + SEMI_ROBUST, small(in_all_semis));
                }
                _ => add(ends, SEMI_GROUPS, 1.0),
            }
        }
        for row in features {
            for (at, feature) in row.iter_mut().enumerate() {
                let root = feature.max(0.0).sqrt();
                *feature = if COMPRESSED >> at & 1 == 1 { root } else { *feature };
            }
        }
    }

    /// The features that come from a cell's place on the board and in the circuit.
    #[inline(always)]
    fn survey<W: Word>(
        &mut self,
        side: usize,
        color: Color,
        engine: &dyn Engine<W>,
        net: &Network<W>,
        region: W,
    ) {
        let (grid, board) = (engine.grid(), net.board());
        let (empty, killed) = (board.empty(grid), engine.killers(board, color).victims());
        let [near, far] = color.edges();
        let mut bands = [grid.edge(near) | grid.edge(far); 4];
        for band in 1..bands.len() {
            bands[band] = grid.grow(bands[band - 1]);
        }
        for (features, cell) in self.graph.features[side].iter_mut().zip(empty.ones()) {
            let (around, volts) = (grid.grow(W::bit(cell)), self.circuit.volts(cell));
            features[NEARNESS] = (2.0 * volts - 1.0).max(0.0) * 2.0;
            features[PER_EDGE + NEARNESS] = (1.0 - 2.0 * volts).max(0.0) * 2.0;
            features[STONES] = (around & board[color]).count() as f32 / 2.0;
            features[KILLED] = f32::from(killed.has(cell));
            features[FROM_EDGE] = bands.iter().filter(|band| band.has(cell)).count() as f32 / 2.0;
            if side == 0 {
                features[CHOICE] = f32::from(region.has(cell));
                let neighbours = (around & empty).minus(W::bit(cell));
                self.graph.neighbours.push(neighbours.ones().map(|cell| self.rows[cell]));
            } else {
                features[CHOICE] = (around & empty).count() as f32 / 3.0 - 1.5;
            }
        }
    }

    /// Lists the cells around each of a player's edges and groups.
    #[inline(always)]
    fn relate<W: Word>(
        &mut self,
        side: usize,
        grid: &Grid<W>,
        color: Color,
        mut stones: W,
        empty: W,
    ) {
        let lists = &mut self.graph.groups[side];
        lists.clear();
        let mut edges = color.edges().into_iter().map(|edge| grid.edge(edge));
        while let Some(seeds) = edges.next().or_else(|| stones.ones().next().map(W::bit)) {
            let group = grid.flood(seeds, stones);
            stones = stones.minus(group);
            lists.push(((grid.grow(group) | seeds) & empty).ones().map(|cell| self.rows[cell]));
        }
    }
}
