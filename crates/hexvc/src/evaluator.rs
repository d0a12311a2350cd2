//! The value of each position along a line of play, and its moves in order, by resistance.

use gamecore::sorting::SortShort;
use gamecore::{Meter, Stop};
use hexboard::bits::{Board, Grid, U384, Word};
use hexboard::{Cell, Color, Position, Size};

use crate::Rules;
use crate::engine::inferior::{FillIn, Filled};
use crate::engine::{Circuit, Kind, Until, Workspace, workspace};

/// How much the power that a wire dissipates counts beside the current through it.
const POWER_WEIGHT: f32 = 4.0;
/// Stands for the conductance of a circuit that is cut, whose logarithm would be infinite.
const LEAST_CONDUCTANCE: f32 = 1e-6;

/// Both players' connections at each *ply*, or depth, of the line that a search is looking at.
/// Each ply's are updated from those of the ply before.
///
/// It serves the player in `hexsearch`, and is no part of the public API.
#[derive(Debug)]
pub struct Evaluator {
    grid: Grid<U384>,
    workspace: Box<dyn Workspace>,
    circuit: Circuit,
    /// The score of each cell and edge in the position whose resistance was last found.
    scores: Vec<f32>,
}

/// What the connections say about a position.
#[derive(Clone, Copy, Debug)]
pub struct Prospects {
    /// The winner, if they show one.
    pub winner: Option<Color>,
    /// The moves that are worth a look.
    moves: U384,
}

fn slot(ply: usize, color: Color) -> usize {
    2 * ply + color as usize
}

impl Evaluator {
    /// An evaluator in which one player's connections at one ply take at most so many bytes.
    pub fn new(size: Size, memory: usize) -> Evaluator {
        let mut workspace = workspace(size, Rules::fast(), false);
        workspace.limit_memory(memory);
        let scores = vec![0.0; size.area() + 2];
        Evaluator { grid: Grid::new(size), workspace, circuit: Circuit::default(), scores }
    }

    /// The position with its dead and captured cells filled.
    pub fn filled(&self, position: &Position) -> Position {
        let mover = position.to_move();
        let given = Filled::new(Board::new(&self.grid, position));
        let stages = self.workspace.fill_in_stages(given, !mover, FillIn::ALL);
        stages.last().unwrap_or(&given).board.position(&self.grid, mover)
    }

    /// The [`filled`](Self::filled) position after a move on an empty cell.
    pub fn after(&self, position: &Position, cell: Cell) -> Position {
        let mover = position.to_move();
        let board = Board::new(&self.grid, position).with(mover, U384::bit(self.grid.index(cell)));
        self.filled(&board.position(&self.grid, !mover))
    }

    /// Finds both players' connections at a ply, for one node. Each earlier ply must have been done.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn connect(&mut self, position: &Position, ply: usize, meter: &Meter) -> Result<(), Stop> {
        meter.count_node()?;
        let board = Board::new(&self.grid, position);
        for color in Color::ALL {
            let earlier = ply.checked_sub(1).map(|ply| slot(ply, color));
            let until = match earlier {
                None => Until::FixedPoint,
                _ if color == position.to_move() => Until::Semi,
                _ => Until::Full,
            };
            match self.workspace.build(slot(ply, color), board, color, earlier, until, meter) {
                // A network cut short by its share shows less, but nothing false.
                Ok(()) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// The prospects of the position last connected at this ply.
    pub fn prospects(&self, position: &Position, ply: usize) -> Prospects {
        let mover = position.to_move();
        let board = Board::new(&self.grid, position);
        let empty = board.empty(&self.grid);
        let across = |color| {
            [Kind::Full, Kind::Semi]
                .map(|kind| self.workspace.between_edges(slot(ply, color), kind))
        };
        let win = across(mover).concat().first().copied();
        if win.is_some() || self.grid.joins(board[mover], mover) {
            let key = win.and_then(|win| self.workspace.key(slot(ply, mover), win));
            return Prospects {
                winner: Some(mover),
                moves: key.map(U384::bit).or(win).unwrap_or(empty),
            };
        }
        let [fulls, semis] = across(!mover);
        let mustplay = semis.iter().fold(empty, |left, &semi| left & semi);
        let moves = mustplay.minus(self.workspace.victims(&board, !mover));
        if fulls.is_empty() && !moves.is_empty() && !self.grid.joins(board[!mover], !mover) {
            return Prospects { winner: None, moves };
        }
        // The best hope is to make the opponent find the answers.
        let smallest = fulls.into_iter().chain(semis).min_by_key(|carrier| carrier.count());
        Prospects { winner: Some(!mover), moves: smallest.unwrap_or(empty) }
    }

    /// The logarithm of the opponent's resistance over the mover's, in the position last connected
    /// at this ply. Each cell is scored by the current and the power in its wires.
    pub fn resistance(&mut self, mover: Color, ply: usize) -> f32 {
        self.scores.fill(0.0);
        let mut value = 0.0;
        for (color, sign) in [(mover, 1.0), (!mover, -1.0)] {
            let whole = self.workspace.solve_circuit(&mut self.circuit, slot(ply, color));
            value += sign * whole.max(LEAST_CONDUCTANCE).ln();
            for ([x, y], conductance, volts) in self.circuit.wires() {
                let score = conductance * volts * (1.0 + POWER_WEIGHT * volts);
                self.scores[x] += score;
                self.scores[y] += score;
            }
        }
        value
    }

    /// The moves of the position whose [`resistance`](Self::resistance) was last found, best first.
    /// A dominated one gives its place to the move that dominates it.
    pub fn order(&mut self, position: &Position, prospects: Prospects) -> Vec<Cell> {
        let board = Board::new(&self.grid, position);
        let dominated = self.workspace.domination(&board, position.to_move());
        let scores = &mut self.scores;
        let mut cells = prospects.moves;
        let mut order: Vec<usize> = cells.ones().collect();
        let sort = |order: &mut [usize], scores: &[f32]| {
            order.sort_short_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        };
        sort(&mut order, scores);
        for &cell in &order {
            if cells.has(cell) {
                for weaker in (cells & dominated[cell]).ones() {
                    scores[cell] = scores[cell].max(scores[weaker]);
                }
                cells = cells.minus(dominated[cell]);
            }
        }
        order.retain(|&cell| cells.has(cell));
        sort(&mut order, scores);
        order.into_iter().map(|cell| self.grid.cell(cell)).collect()
    }
}
