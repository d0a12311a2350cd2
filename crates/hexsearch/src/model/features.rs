//! What the network is told about each empty cell: a digest of both players' connections, and hints
//! from the search.

use gamecore::cpu::{Instructions, Level};
use gamecore::with_instructions;
use hexboard::bits::Word;
use hexboard::{Color, Size};
use hexvc::engine::{Circuit, Engine, Kind, Link, Network};

use super::{FEATURE_SCALE, FEATURES, Graph};

/// How many features a cell has for each player. The hints follow.
const PER_PLAYER: usize = 32;
const HINTS: usize = FEATURES - 2 * PER_PLAYER;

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

/// The features that are summed over sets of cells.
const TALLIED: [usize; 6] =
    [CUTS_CELLS, PER_EDGE + CUTS_CELLS, CUTS_FULLS, CUTS_SEMIS, CUTS_POWER, SHARE_OF_SEMIS];

/// What the search tells the model. A side is 0 for the mover and 1 for the opponent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hint {
    /// The cell is a live move.
    Live,
    /// It is in one of the opponent's threats.
    Threatened,
    /// How many moves are live.
    Choices,
    /// The position was reached by a move of the search, so the hints below are given.
    InSearch,
    /// The doubt of that move, and the lead of its player before it.
    Doubt,
    Lead,
    /// The cell has refuted that move elsewhere.
    Reply,
    /// How hard a move on the cell has been to refute.
    Refutation,
    /// The cell is near the last move, or the one before.
    NearMove(usize),
    /// How often a side has won by a move on the cell.
    Wins(usize),
    /// The share of a side's nearest wins that lack a stone on the cell.
    Missing(usize),
    /// The same, and more so the nearer they are.
    SorelyMissing(usize),
    /// The share that need the cell at all.
    Carrier(usize),
    /// The share that an opposing stone beside the cell has spoilt.
    Spoilt(usize),
    /// How near the nearest is, and how hard they were to find.
    Closeness(usize),
    Cost(usize),
    /// The player's network has the rest in the places of those that need a search.
    ///
    /// The cell is in this row from the nearer of a side's edges, from 0 to [`Hint::ROWS`].
    Row(usize, usize),
    /// How far it is from those edges, as a share of the way to the middle.
    Depth(usize),
    /// Whether it lies towards an obtuse corner or an acute one, and the same if it is close to one.
    Diagonal,
    Corner,
    /// The size of the board.
    Area,
    /// How many cells a side's stone here would kill or capture.
    Takes(usize),
}

impl Hint {
    /// The rows from an edge that are told apart. No edge template that matters in play is deeper.
    pub const ROWS: usize = 6;

    const fn place(self) -> usize {
        match self {
            Hint::Live => 0,
            Hint::Threatened => 1,
            Hint::Choices => 2,
            Hint::InSearch => 3,
            Hint::Doubt => 4,
            Hint::Lead => 5,
            Hint::Reply => 6,
            Hint::Refutation => 7,
            Hint::NearMove(age) => 8 + age,
            Hint::Wins(side) => 10 + side,
            Hint::Missing(side) => 12 + side,
            Hint::SorelyMissing(side) => 14 + side,
            Hint::Carrier(side) => 16 + side,
            Hint::Spoilt(side) => 18 + side,
            Hint::Closeness(side) => 20 + side,
            Hint::Cost(side) => 22 + side,
            Hint::Row(side, row) => 3 + side * Hint::ROWS + row,
            Hint::Depth(side) => 15 + side,
            Hint::Diagonal => 17,
            Hint::Corner => 18,
            Hint::Area => 19,
            Hint::Takes(side) => 20 + side,
        }
    }
}

/// Exchanges a side's two edges in a cell's features, which leaves the game as it is.
pub fn turn(features: &mut [i8; FEATURES], side: usize) {
    let (first, second) = features[side * PER_PLAYER..][..2 * PER_EDGE].split_at_mut(PER_EDGE);
    first.swap_with_slice(second);
}

/// The first of the features that mean one thing to the solver and another to the player.
pub const SEARCH_HINTS: usize = 2 * PER_PLAYER + Hint::InSearch.place();

/// Makes a cell's features those of a position that no search has led to.
pub fn forget_search(features: &mut [i8; FEATURES]) {
    features[SEARCH_HINTS..].fill(0);
}

/// Working space for describing positions.
#[derive(Debug)]
pub(crate) struct Features<W> {
    pub graph: Graph,
    pub circuit: Circuit,
    /// The row of each empty cell.
    rows: Vec<u16>,
    /// One player's features for each node. Those of groups and edges are never read.
    nodes: Vec<[f32; PER_PLAYER]>,
    /// What is to be added to each of the [`TALLIED`] features, and room for the sums.
    amounts: [Vec<(W, f32)>; TALLIED.len()],
    sums: Vec<f32>,
    /// The hints for each cell, and those for all.
    hints: Vec<[f32; HINTS]>,
    shared_hints: [f32; HINTS],
}

impl<W: Word> Features<W> {
    pub fn new(size: Size) -> Self {
        Features {
            graph: Graph::default(),
            circuit: Circuit::default(),
            rows: vec![0; size.area()],
            nodes: vec![[0.0; PER_PLAYER]; size.area() + 2],
            amounts: Default::default(),
            sums: vec![0.0; W::BITS],
            hints: vec![[0.0; HINTS]; size.area()],
            shared_hints: [0.0; HINTS],
        }
    }

    /// The row of an empty cell in the position last described.
    pub fn row(&self, cell: usize) -> usize {
        self.rows[cell].into()
    }

    pub fn clear_hints(&mut self) {
        self.hints.fill([0.0; HINTS]);
        self.shared_hints = [0.0; HINTS];
    }

    /// Adds to a hint for some cells.
    #[inline(always)]
    pub fn hint(&mut self, hint: Hint, cells: W, amount: f32) {
        for cell in cells.ones() {
            self.hints[cell][hint.place()] += amount;
        }
    }

    /// Sets a hint for one cell.
    #[inline(always)]
    pub fn hint_cell(&mut self, hint: Hint, cell: usize, amount: f32) {
        self.hints[cell][hint.place()] = amount;
    }

    /// Gives the hints that the solver and the player share.
    pub fn hint_choices(&mut self, live: W, threatened: W) {
        self.hint(Hint::Live, live, 1.0);
        self.hint(Hint::Threatened, threatened, 0.5);
        self.hint_all(Hint::Choices, (live.count() as f32 / 16.0 + 0.05).ln());
    }

    /// Sets a hint for all cells.
    pub fn hint_all(&mut self, hint: Hint, amount: f32) {
        self.shared_hints[hint.place()] = amount;
    }

    /// Describes a position by the hints, and by the connections of the mover and of the opponent.
    pub fn describe(
        &mut self,
        level: Level,
        engine: &dyn Engine<W>,
        mover: Color,
        nets: [&Network<W>; 2],
        live: W,
    ) {
        with_instructions!(level == Level::Portable, cpu => cpu.run(
            #[inline(always)]
            || self.describe_inline(engine, mover, nets, live),
        ));
    }

    #[inline(always)]
    fn describe_inline(
        &mut self,
        engine: &dyn Engine<W>,
        mover: Color,
        nets: [&Network<W>; 2],
        live: W,
    ) {
        let (grid, board) = (engine.grid(), nets[0].board());
        let empty = board.empty(grid);
        self.graph.features.resize(empty.count() as usize, [0; FEATURES]);
        for (row, cell) in empty.ones().enumerate() {
            self.rows[cell] = row as u16;
            let hints = &mut self.graph.features[row][2 * PER_PLAYER..];
            for (at, hint) in hints.iter_mut().enumerate() {
                *hint = quantised(self.hints[cell][at] + self.shared_hints[at]);
            }
        }
        self.graph.live.clear();
        self.graph.live.extend(live.ones().map(|cell| self.rows[cell]));
        self.graph.relate(grid, board, mover, &self.rows);

        let region = nets[1].between_edges(Kind::Semi).iter().fold(empty, |all, &semi| all & semi);
        for side in 0..2 {
            let conductance = engine.solve_circuit(&mut self.circuit, nets[side]);
            let mut shared = [0.0; PER_PLAYER];
            shared[CONDUCTANCE] = (conductance + 0.1).ln() - 1.0;
            shared[CHOICES] = ([region, empty][side].count() as f32 / 16.0 + 0.05).ln();
            self.nodes.fill(shared);
            self.amounts.iter_mut().for_each(Vec::clear);
            self.digest_wires(nets[side], empty, 1.0 / (conductance + 1e-3));
            self.digest_links(nets[side]);
            for (amounts, feature) in self.amounts.iter().zip(TALLIED) {
                self.sums.fill(0.0);
                engine.tally(amounts, &mut self.sums);
                for (node, &sum) in self.nodes.iter_mut().zip(&self.sums) {
                    node[feature] = sum;
                }
            }
            self.survey(side, [mover, !mover][side], engine, nets[side], region);
            for (row, cell) in self.graph.features.iter_mut().zip(empty.ones()) {
                let (node, mut features) = (self.nodes[cell], [0; PER_PLAYER]);
                for at in 0..PER_PLAYER {
                    let root = node[at].abs().sqrt();
                    features[at] =
                        quantised(if COMPRESSED >> at & 1 == 1 { root } else { node[at] });
                }
                row[side * PER_PLAYER..][..PER_PLAYER].copy_from_slice(&features);
            }
        }
    }

    /// The features that come from a player's circuit.
    #[inline(always)]
    fn digest_wires(&mut self, net: &Network<W>, empty: W, resistance: f32) {
        // For the while, this feature holds what a wire to the node adds to `FULL_CELLS`.
        for cell in empty.ones() {
            self.nodes[cell][KILLED] = 0.1;
        }
        let (nodes, cuts) = (&mut self.nodes[..], &mut self.amounts[tallied(CUTS_POWER)]);
        for (([x, y], conductance, volts), weak) in
            self.circuit.wires().zip(self.circuit.weak_cells(net))
        {
            let current = 4.0 * conductance * volts * resistance;
            for (end, other) in [(x, y), (y, x)] {
                nodes[end][FULL_CELLS] += nodes[other][KILLED];
                nodes[end][CURRENT] += current;
                nodes[end][POWER] += 4.0 * current * volts;
            }
            cuts.push((weak, 2.0 * current * volts));
        }
    }

    /// The features that come from a player's connections to groups and edges.
    #[inline(always)]
    fn digest_links(&mut self, net: &Network<W>) {
        let area = self.rows.len();
        let small = |set: W| 3.0 / (3.0 + set.count() as f32);
        for Link { ends: [x, y], fulls, semis, in_all_fulls, in_all_semis } in net.links() {
            let (x, y) = if net.is_cell(x) { (x, y) } else { (y, x) };
            let (node, edge) = (&mut self.nodes[x], y.saturating_sub(area) * PER_EDGE);
            let mut tally =
                |feature, cells, amount| self.amounts[tallied(feature)].push((cells, amount));
            match (net.is_cell(x), fulls.first()) {
                (false, Some(_)) => tally(CUTS_FULLS, in_all_fulls, 1.0),
                (_, Some(&full)) if y >= area => {
                    node[edge + TOUCHES] = f32::from(full.is_empty());
                    node[edge + FULL] = 1.0;
                    node[edge + FULL_SMALL] = small(full);
                    node[edge + FULL_ROBUST] = small(in_all_fulls);
                    tally(edge + CUTS_CELLS, in_all_fulls, 0.25);
                }
                (_, Some(&full)) => {
                    node[if full.is_empty() { TOUCHED_GROUPS } else { FULL_GROUPS }] += 1.0;
                }
                _ if semis.is_empty() => {}
                (false, None) => {
                    tally(CUTS_SEMIS, in_all_semis, 1.0);
                    let some = &semis[..semis.len().min(8)];
                    for &semi in some {
                        tally(SHARE_OF_SEMIS, semi, 0.5 / some.len() as f32);
                    }
                }
                _ if y >= area => {
                    node[edge + SEMI] = 1.0;
                    node[edge + SEMI_ROBUST] = small(in_all_semis);
                }
                _ => node[SEMI_GROUPS] += 1.0,
            }
        }
    }

    /// The features that come from a cell's place on the board and in the circuit.
    #[inline(always)]
    fn survey(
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
        for cell in empty.ones() {
            let (features, bit) = (&mut self.nodes[cell], W::bit(cell));
            let (around, volts) = (grid.grow(bit), self.circuit.volts(cell));
            features[NEARNESS] = (2.0 * volts - 1.0).max(0.0) * 2.0;
            features[PER_EDGE + NEARNESS] = (1.0 - 2.0 * volts).max(0.0) * 2.0;
            features[STONES] = (around & board[color]).count() as f32 / 2.0;
            features[KILLED] = f32::from(killed.meets(bit));
            features[FROM_EDGE] = bands.iter().filter(|band| band.meets(bit)).count() as f32 / 2.0;
            features[CHOICE] = match side {
                0 => f32::from(region.meets(bit)),
                _ => (around & empty).count() as f32 / 3.0 - 1.5,
            };
        }
    }
}

/// The place of a feature among the [`TALLIED`].
#[inline(always)]
fn tallied(feature: usize) -> usize {
    TALLIED.iter().position(|&other| other == feature).expect("the feature is tallied")
}

/// The nearest integer of a feature. Adding 1.5 times 2²³ leaves it in a float's low bits, which
/// takes far fewer instructions than a cast.
#[inline(always)]
fn quantised(feature: f32) -> i8 {
    ((feature * FEATURE_SCALE).clamp(-127.0, 127.0) + 12_582_912.0).to_bits() as i8
}
