//! Composing puzzles: positions with just one winning move, which is not the obvious one.
//!
//! The composer scatters a few stones, and then adds or removes one at a time in favour of whichever
//! side is losing, so that the position stays near the point where a single move decides it. It
//! can start from the positions of a game instead. At the end it removes each stone that the puzzle
//! does not need.
//!
//! ```
//! use gamecore::Budget;
//! use hexsearch::compose::Composer;
//!
//! let puzzle = Composer::new("5x5".parse()?, 1)?.compose(&Budget::new())?;
//! assert_eq!(puzzle.proof().claim().winning_moves(), puzzle.solution().into());
//! assert!(!puzzle.obvious_moves().contains(puzzle.solution()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod puzzle;
mod strip;

use fastrand::Rng;
use gamecore::sorting::SortShort;
use gamecore::{Budget, Meter, Stop};
use hashbrown::HashSet;
use hexboard::record::Record;
use hexboard::{Cell, CellSet, Color, Position, Size};
use hexvc::{Analysis, InferiorCells, Rules};

use crate::{Searcher, Solution, Solver, shortest_path};
pub use puzzle::{Grade, Puzzle};
use strip::{Stripping, stones};

/// The smallest side on which there are puzzles to find.
const MIN_SIDE: usize = 4;
/// The most empty cells that a position starts with. More would seldom be solved.
const MAX_EMPTY: usize = 64;
/// By how many stones one side may lead.
const MAX_LEAD: usize = 2;
/// How many changes a position gets, on average, before it is dropped.
const LIFETIME: usize = 30;
/// The nodes that one position may take before it is dropped. A puzzle's proof is about as long as
/// its search, so the easier the grade that is wanted, the sooner a search is known to be in vain.
const NODES_IF_EASY: u64 = 300;
const NODES_IF_HARD: u64 = 1500;
const NODES_IF_EXPERT: u64 = 6000;

/// How many positions of a game may be too hard before the earlier ones are given up.
const PATIENCE: usize = 3;

/// Something that the composer cannot work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ComposeError {
    /// A side is shorter than 4, or the sides differ by more than 2.
    #[error("cannot compose on {0}: each side must be at least 4, and within 2 of the other")]
    Board(Size),
    /// The game is over in the only position that was given.
    #[error("cannot compose from a position in which the game is over")]
    GameOver,
}

/// A source of puzzles, no two of which are images of each other. In one release, a seed always
/// gives the same ones in the same order, whatever the limits on time.
#[derive(Clone, Debug)]
pub struct Composer {
    size: Size,
    grade: Option<Grade>,
    most_stones: usize,
    rng: Rng,
    /// The positions of a game that are still to be tried as they are, the latest last; how many have
    /// been too hard; and those that were not, from which later tries start.
    given: Vec<Position>,
    too_hard: usize,
    starts: Vec<Position>,
    /// What stones are scattered on if there is no such start.
    base: Position,
    stripping: Option<Stripping>,
    /// The position to try next, unless a fresh one is due.
    next: Option<Position>,
    /// The puzzles so far, as they were found and as they were given out.
    found: HashSet<Position>,
    seen: HashSet<Position>,
}

impl Composer {
    /// A composer for this board.
    ///
    /// # Errors
    /// [`ComposeError::Board`].
    pub fn new(size: Size, seed: u64) -> Result<Composer, ComposeError> {
        if size.cols().min(size.rows()) < MIN_SIDE || size.cols().abs_diff(size.rows()) > 2 {
            return Err(ComposeError::Board(size));
        }
        Ok(Composer {
            size,
            grade: None,
            most_stones: usize::MAX,
            rng: Rng::with_seed(seed),
            given: Vec::new(),
            too_hard: 0,
            starts: Vec::new(),
            base: Position::new(size),
            stripping: None,
            next: None,
            found: HashSet::new(),
            seen: HashSet::new(),
        })
    }

    /// A composer that starts from a record's position, and from those of the moves that lead to it.
    ///
    /// It first tries them as they are, from the last to the first that it can solve, and then
    /// changes them. If it can solve none, it adds stones to the last.
    ///
    /// # Errors
    /// [`ComposeError::Board`] or [`ComposeError::GameOver`].
    pub fn from_record(record: &Record, seed: u64) -> Result<Composer, ComposeError> {
        let positions = record.current().ancestors().map(|node| *node.position());
        let mut given: Vec<Position> = positions.filter(|it| it.winner().is_none()).collect();
        given.dedup();
        given.reverse();
        let base = *given.last().ok_or(ComposeError::GameOver)?;
        Ok(Composer { given, base, ..Composer::new(base.size(), seed)? })
    }

    /// Keeps only the puzzles with at most so many stones. With too few there may be none.
    #[must_use]
    pub fn with_max_stones(self, most_stones: usize) -> Composer {
        Composer { most_stones, ..self }
    }

    /// Keeps only the puzzles of one grade. A small board may have no hard ones.
    #[must_use]
    pub fn with_grade(self, grade: Grade) -> Composer {
        Composer { grade: Some(grade), ..self }
    }

    /// Finds the next puzzle. It goes on until it has one, so give it a limit if there may be none.
    ///
    /// # Errors
    /// The limit that was reached. A later call takes up the work where it stopped.
    pub fn compose(&mut self, budget: &Budget) -> Result<Puzzle, Stop> {
        let meter = budget.start();
        loop {
            // Even a position that takes no search is a node, so that a limit on nodes ends this.
            meter.count_node()?;
            if let Some(mut work) = self.stripping.take() {
                self.strip(&mut work, &meter)
                    .inspect_err(|_| self.stripping = Some(work.clone()))?;
                let position = work.puzzle.position();
                let is_new = self.seen.insert(position.canonical().0);
                if is_new && stones(position).len() <= self.most_stones {
                    return Ok(work.puzzle);
                }
            }
            let given = self.given.last().copied();
            let position = given.or(self.next).unwrap_or_else(|| self.start());
            self.next = Some(position);
            let finding = self.examine(&position, None, &meter)?;
            if given.is_some() {
                self.note_given(position, matches!(finding, Finding::TooHard));
            }
            self.next = match finding {
                Finding::Puzzle(puzzle) => {
                    let is_new = self.found.insert(position.canonical().0);
                    self.stripping = is_new.then(|| Stripping::new(*puzzle));
                    None
                }
                Finding::Won { winner, carrier } => self.weaken(&position, winner, carrier),
                Finding::TooHard => None,
            };
        }
    }

    fn note_given(&mut self, position: Position, is_too_hard: bool) {
        self.given.pop();
        self.too_hard += usize::from(is_too_hard);
        self.starts.extend((!is_too_hard).then_some(position));
        if self.too_hard == PATIENCE {
            self.given.clear();
        }
    }

    fn start(&mut self) -> Position {
        match self.starts.len() {
            0 => self.scatter(),
            count => {
                let at = self.below(count);
                self.starts[at]
            }
        }
    }

    /// Is it a puzzle, and one with the `wanted` solution? The cheaper tests come first.
    ///
    /// The three questions to the solver share a searcher, but the next position has a new one. What
    /// a searcher knows decides which carrier it finds, and so which position is tried next. If it
    /// outlived a position, a call that was cut short would change all the later puzzles.
    fn examine(
        &self,
        position: &Position,
        wanted: Option<Cell>,
        meter: &Meter,
    ) -> Result<Finding, Stop> {
        let analysis = Analysis::new(position, &Rules::fast(), &meter.remaining())?;
        if let Some((winner, carrier)) = analysis.winner().zip(analysis.carrier()) {
            return Ok(Finding::Won { winner, carrier });
        }
        let mut searcher = Searcher::new(Solver::new());
        let attempt = meter.remaining().with_nodes(self.nodes_per_position()).start();
        // A search that uses up the position's nodes has no result. Any other stop ends the call.
        let excuse =
            |stop| if stop == Stop::Nodes { meter.stop().map_or(Ok(()), Err) } else { Err(stop) };
        let finished = |solution: Solution| match solution.stop() {
            None => Ok(Some(solution)),
            Some(stop) => excuse(stop).map(|()| None),
        };

        let Some(solved) = finished(searcher.solve(position, &attempt.remaining()))? else {
            return Ok(Finding::TooHard);
        };
        let Some((winner, carrier)) = solved.winner().zip(solved.carrier()) else {
            return Err(Stop::Fault);
        };
        let no_puzzle = Ok(Finding::Won { winner, carrier });
        let Some(solution) = solved.winning_moves().first() else { return no_puzzle };
        let obvious = obvious_moves(position, &analysis);
        if obvious.contains(solution) || wanted.is_some_and(|wanted| wanted != solution) {
            return no_puzzle;
        }
        let all = finished(searcher.solve_all(position, &attempt.remaining()))?;
        if all.is_none_or(|all| all.winning_moves() != solution.into()) {
            return no_puzzle;
        }
        let puzzle = match searcher.prove(position, &attempt.remaining()) {
            Ok(proof) if proof.claim().covers_all_moves() => {
                Puzzle { proof, solution, obvious, told: None }
            }
            // The table is too small to have kept the value of every move.
            Ok(_) => return Err(Stop::Memory),
            Err(stop) => return excuse(stop).and(no_puzzle),
        };
        if self.grade.is_some_and(|grade| grade != puzzle.grade()) {
            return no_puzzle;
        }
        Ok(Finding::Puzzle(Box::new(puzzle)))
    }

    fn nodes_per_position(&self) -> u64 {
        match self.grade {
            Some(Grade::Easy | Grade::Medium) => NODES_IF_EASY,
            Some(Grade::Hard) | None => NODES_IF_HARD,
            Some(Grade::Expert) => NODES_IF_EXPERT,
        }
    }

    /// Stones of alternate colours on a seventh to a quarter of the cells, or on more of a large board.
    fn scatter(&mut self) -> Position {
        let area = self.size.area();
        let usual = (area / 7 + self.below(area / 8 + 2)).min(self.most_stones);
        let wanted = usual.max(area.saturating_sub(MAX_EMPTY)).max(stones(&self.base).len() + 1);
        let mut position = self.base;
        while stones(&position).len() < wanted {
            let cell = self.pick(position.empty());
            if cell.is_none_or(|cell| position.play(cell).is_err()) {
                position = self.base;
            }
        }
        position.with_to_move(Color::ALL[self.below(2)])
    }

    /// The position with a loser's stone in the winner's carrier, or else with one of the winner's
    /// stones gone. Now and then there is none, so that the work starts afresh.
    fn weaken(&mut self, position: &Position, winner: Color, carrier: CellSet) -> Option<Position> {
        let mut stones = Color::ALL.map(|color| position.stones(color));
        let own = position.stones(winner);
        let other = position.stones(!winner);
        if other.len() >= own.len() + MAX_LEAD || self.below(LIFETIME) == 0 {
            return None;
        }
        if own.len() > 2 && position.empty().len() < MAX_EMPTY && self.below(2) == 0 {
            stones[winner as usize].remove(self.pick(own)?);
        } else {
            stones[!winner as usize].insert(self.pick(carrier)?);
        }
        let next = Position::setup(self.size, stones[0], stones[1], position.to_move()).ok()?;
        next.winner().is_none().then_some(next)
    }

    fn pick(&mut self, cells: CellSet) -> Option<Cell> {
        cells.iter().nth(self.below(cells.len().max(1)))
    }

    /// Drawn as 32 bits, so that it is the same on every machine.
    fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }
}

/// What a position turns out to be.
enum Finding {
    Puzzle(Box<Puzzle>),
    /// No puzzle, but a win for this player inside this carrier.
    Won {
        winner: Color,
        carrier: CellSet,
    },
    TooHard,
}

fn obvious_moves(position: &Position, analysis: &Analysis) -> CellSet {
    let circuit = analysis.resistance();
    let candidates = InferiorCells::new(position).candidates();
    let mut likely: Vec<Cell> = (analysis.mustplay() & candidates).iter().collect();
    likely.sort_short_by(|&a, &b| circuit.current(b).total_cmp(&circuit.current(a)));
    likely.into_iter().take(2).chain(shortest_path::best_cell(position)).collect()
}
