//! Iterative deepening over the few best moves of each position.
//!
//! A move that is left out might have saved a position, so a loss found here proves nothing. Only
//! the solver's results are reported as proved.

use gamecore::{Budget, Claim, Meter, Stop};
use hashbrown::HashMap;
use hexboard::{Cell, Position, Size};
use hexvc::Evaluator;

/// The value of a position that the connections decide, and a bound that no estimate reaches.
const WIN: f32 = 1000.0;
pub(super) const DECIDED: f32 = 500.0;
/// The deepest line that is searched.
const MAX_PLY: usize = 12;
/// How deep a position that is known to be lost is searched: enough to see which move holds out.
const PLIES_WHEN_LOST: usize = 2;
/// The most moves that are kept for a position.
const KEPT: usize = 24;
/// What the connections may take beyond their half of the budget, so that a tiny budget works.
const NETWORK_RESERVE: usize = 8 << 20;
/// How many moves are searched at the root, in reply, and further on.
const WIDTHS: [usize; 3] = [16, 10, 7];
/// A generous size for one remembered position.
const ENTRY_BYTES: usize = 512;

/// What a search has found.
#[derive(Debug, Default)]
pub(super) struct Thought {
    /// The moves, best first. There are none if there was no time to look.
    pub ranked: Vec<Cell>,
    pub value: f32,
    pub depth: usize,
}

/// What is known of a position without search.
#[derive(Clone, Debug)]
struct Appraisal {
    /// To the player to move.
    value: f32,
    /// Best first. There are none if the position is decided.
    moves: Vec<Cell>,
}

/// An evaluator that keeps to half of this much memory.
pub(super) fn evaluator(size: Size, memory: usize) -> Evaluator {
    Evaluator::new(size, (memory / 2 + NETWORK_RESERVE) / (2 * (MAX_PLY + 1)))
}

/// Searches until the budget ends, or only a little way if the position is known to be `lost`.
pub(super) fn think(position: &Position, budget: &Budget, lost: bool) -> Thought {
    let meter = budget.start();
    let table = meter.remaining().with_memory(meter.room() / 2).start();
    let mut search = AlphaBeta {
        evaluator: evaluator(position.size(), meter.room()),
        known: HashMap::new(),
        claim: table.claim(0).expect("there is always room for nothing"),
        killers: [None; MAX_PLY + 1],
        meter,
    };
    let mut thought = Thought::default();
    // Running out of budget is the usual way to end.
    let _ = search.deepen(position, if lost { PLIES_WHEN_LOST } else { MAX_PLY }, &mut thought);
    thought
}

struct AlphaBeta {
    evaluator: Evaluator,
    meter: Meter,
    /// Each position's moves are kept with the latest best one first.
    known: HashMap<Position, Appraisal>,
    /// The memory of `known`.
    claim: Claim,
    /// The move that last caused a cut-off at each ply.
    killers: [Option<Cell>; MAX_PLY + 1],
}

impl AlphaBeta {
    fn deepen(
        &mut self,
        position: &Position,
        deepest: usize,
        thought: &mut Thought,
    ) -> Result<(), Stop> {
        let position = &self.evaluator.filled(position);
        let Appraisal { value, mut moves } = self.appraise(position, 0)?;
        thought.value = value;
        thought.ranked = moves.clone();
        if value.abs() >= DECIDED || moves.len() == 1 {
            return Ok(());
        }
        for depth in 1..=deepest {
            let (mut best, mut tried, mut losing) = (-2.0 * WIN, 0, Vec::new());
            for cell in moves.clone() {
                if tried >= WIDTHS[0] {
                    break;
                }
                let next = self.evaluator.after(position, cell);
                let value = -self.search(&next, 1, depth - 1, (-2.0 * WIN, -best))?;
                if value <= -DECIDED {
                    losing.push(cell);
                } else {
                    tried += 1;
                }
                if value > best {
                    // The last best move was searched first, so this one is better at this depth.
                    best = value;
                    promote(&mut moves, cell);
                    if value > -DECIDED {
                        (thought.value, thought.ranked) = (value, moves.clone());
                    }
                }
                if best >= DECIDED {
                    break;
                }
            }
            thought.depth = depth;
            moves.retain(|cell| !losing.contains(cell));
            if moves.is_empty() {
                // The choice of the last depth holds out longest.
                thought.value = best;
                break;
            }
            thought.ranked = moves.clone();
            if best >= DECIDED || moves.len() == 1 {
                break;
            }
        }
        Ok(())
    }

    /// Finds a position's connections and appraises it. At the root there are moves even if it is
    /// decided.
    fn appraise(&mut self, position: &Position, ply: usize) -> Result<Appraisal, Stop> {
        self.evaluator.connect(position, ply, &self.meter)?;
        let mover = position.to_move();
        let prospects = self.evaluator.prospects(position, ply);
        let decided = prospects.winner.map(|winner| if winner == mover { WIN } else { -WIN });
        if let Some(value) = decided.filter(|_| ply > 0) {
            return Ok(Appraisal { value, moves: Vec::new() });
        }
        let estimate = self.evaluator.resistance(mover, ply);
        let moves = self.evaluator.order(position, prospects).iter().take(KEPT).copied().collect();
        Ok(Appraisal { value: decided.unwrap_or(estimate), moves })
    }

    fn search(
        &mut self,
        position: &Position,
        ply: usize,
        depth: usize,
        (alpha, beta): (f32, f32),
    ) -> Result<f32, Stop> {
        let known = self.known.get(position).cloned();
        let connected = known.is_none();
        let Appraisal { value, mut moves } = match known {
            Some(known) => known,
            None => {
                let appraisal = self.appraise(position, ply)?;
                if self.claim.grow(ENTRY_BYTES).is_ok() {
                    self.known.insert(*position, appraisal.clone());
                }
                appraisal
            }
        };
        if moves.is_empty() {
            // The sooner a win comes the better.
            return Ok(value - value.signum() * ply as f32);
        }
        if depth == 0 {
            return Ok(value);
        }
        if !connected {
            self.evaluator.connect(position, ply, &self.meter)?;
        }
        if let Some(killer) = self.killers[ply].filter(|_| connected || depth == 1) {
            promote(&mut moves, killer);
        }
        let (mut best, mut chosen, mut tried) = (-2.0 * WIN, moves[0], 0);
        for cell in moves {
            let next = self.evaluator.after(position, cell);
            let value = -self.search(&next, ply + 1, depth - 1, (-beta, -alpha.max(best)))?;
            if value > best {
                (best, chosen) = (value, cell);
            }
            // A move that loses outright makes room for another.
            tried += usize::from(value > -DECIDED);
            if best >= beta || best >= DECIDED || tried >= WIDTHS[ply.min(2)] {
                break;
            }
        }
        if best >= beta {
            self.killers[ply] = Some(chosen);
        }
        if let Some(known) = self.known.get_mut(position) {
            promote(&mut known.moves, chosen);
            if best.abs() >= DECIDED && (best > alpha || best < 0.0) && (best < beta || best > 0.0)
            {
                *known = Appraisal { value: best + best.signum() * ply as f32, moves: Vec::new() };
            }
        }
        Ok(best)
    }
}

/// Brings a move to the front, if it is there at all.
fn promote(moves: &mut [Cell], cell: Cell) {
    if let Some(at) = moves.iter().position(|&other| other == cell) {
        moves[..=at].rotate_right(1);
    }
}
