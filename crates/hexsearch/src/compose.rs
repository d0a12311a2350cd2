//! Composing puzzles: positions with just one winning move, which is not the obvious one.
//!
//! The composer scatters a few stones, and then adds or removes one at a time in favour of whichever
//! side is losing, so that the position stays near the point where a single move decides it.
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

use std::fmt;

use fastrand::Rng;
use gamecore::{Budget, Stop};
use hashbrown::HashSet;
use hexboard::proof::Proof;
use hexboard::{Cell, CellSet, Color, Position, Size};
use hexvc::{Analysis, InferiorCells, Rules};

use crate::share::Purse;
use crate::shortest_path;
use crate::{Solution, Solver};

/// The smallest side on which there are puzzles to find.
const MIN_SIDE: usize = 4;
/// The most empty cells that a position starts with. More would seldom be solved.
const MAX_EMPTY: usize = 64;
/// By how many stones one side may lead.
const MAX_LEAD: usize = 2;
/// How many changes a position gets, on average, before it is dropped.
const LIFETIME: usize = 30;

/// How hard a puzzle is, by the lemmas in the proof that its solution wins and all else loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Under 500 lemmas.
    Easy,
    /// Under 1,200.
    Medium,
    /// Under 3,000.
    Hard,
    /// Any more.
    Expert,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: &[Grade] = &[Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

    fn of(lemmas: usize) -> Grade {
        match lemmas {
            ..500 => Grade::Easy,
            500..1200 => Grade::Medium,
            1200..3000 => Grade::Hard,
            _ => Grade::Expert,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}

/// A board on which the composer cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ComposeError {
    /// A side is shorter than 4, or the sides differ by more than 2.
    #[error("cannot compose on {0}: each side must be at least 4, and within 2 of the other")]
    Board(Size),
}

/// A position in which the player to move wins with one move only.
#[derive(Clone, Debug)]
pub struct Puzzle {
    proof: Proof,
    solution: Cell,
    obvious: CellSet,
}

impl Puzzle {
    /// The position.
    pub fn position(&self) -> &Position {
        self.proof.claim().position()
    }

    /// The move that wins.
    pub fn solution(&self) -> Cell {
        self.solution
    }

    /// The moves that suggest themselves, and lose: the two in the mustplay region that carry most
    /// current, and the one on both players' shortest paths.
    pub fn obvious_moves(&self) -> CellSet {
        self.obvious
    }

    /// The proof that the solution wins and that every other move loses.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// How hard it is.
    pub fn grade(&self) -> Grade {
        Grade::of(self.proof.claim().lemmas())
    }
}

/// A source of puzzles, no two of which are images of each other. In one release, a seed always
/// gives the same ones in the same order, whatever the limits on time.
#[derive(Clone, Debug)]
pub struct Composer {
    size: Size,
    grade: Option<Grade>,
    rng: Rng,
    /// The position to try next, unless a fresh one is due.
    next: Option<Position>,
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
            rng: Rng::with_seed(seed),
            next: None,
            seen: HashSet::new(),
        })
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
        let (mut purse, mut meter) = (Purse::new(budget), budget.start());
        loop {
            meter.check()?;
            let position = self.next.unwrap_or_else(|| self.scatter());
            self.next = Some(position);
            self.next = match self.examine(&position, &mut purse)? {
                Finding::Puzzle(puzzle) => {
                    self.seen.insert(position.canonical().0);
                    self.next = None;
                    return Ok(*puzzle);
                }
                Finding::Won(winner, carrier) => self.weaken(&position, winner, carrier),
                Finding::TooHard => None,
            };
        }
    }

    /// A finished search, or `None` if the position is too hard to be worth the wait.
    fn ask(
        &self,
        purse: &mut Purse,
        search: impl Fn(&Budget) -> Solution,
    ) -> Result<Option<Solution>, Stop> {
        let patience = match self.grade {
            Some(Grade::Easy | Grade::Medium) => 300,
            Some(Grade::Expert) => 6000,
            _ => 1500,
        };
        let budget = purse.at_most(patience);
        let solution = search(&budget);
        purse.nodes += solution.spent().nodes().max(1);
        match solution.stop() {
            None => Ok(Some(solution)),
            Some(Stop::Nodes) if budget.nodes() == Some(patience) => Ok(None),
            Some(stop) => Err(stop),
        }
    }

    /// The cheaper tests come first.
    fn examine(&self, position: &Position, purse: &mut Purse) -> Result<Finding, Stop> {
        let analysis = Analysis::new(position, &Rules::fast(), &purse.until(1.0))?;
        if let Some((winner, carrier)) = analysis.winner().zip(analysis.carrier()) {
            return Ok(Finding::Won(winner, carrier));
        }
        let solved = self.ask(purse, |it| Solver::new().solve(position, it))?;
        let Some(solved) = solved else { return Ok(Finding::TooHard) };
        let (mover, carrier) = (position.to_move(), solved.carrier().unwrap_or_default());
        let Some(solution) = solved.winning_moves().first() else {
            return Ok(Finding::Won(!mover, carrier));
        };
        let obvious = obvious_moves(position, &analysis);
        if obvious.contains(solution) || self.seen.contains(&position.canonical().0) {
            return Ok(Finding::Won(mover, carrier));
        }
        let mut all = None;
        for proof in [false, true] {
            all = self.ask(purse, |it| Solver::new().with_proof(proof).solve_all(position, it))?;
            if all.as_ref().is_none_or(|all| all.winning_moves() != solution.into()) {
                return Ok(Finding::Won(mover, carrier));
            }
        }
        let proof = all.as_ref().and_then(Solution::proof);
        let puzzle =
            proof.map(|proof| Box::new(Puzzle { proof: proof.clone(), solution, obvious }));
        let wanted = puzzle.filter(|puzzle| self.grade.is_none_or(|grade| grade == puzzle.grade()));
        Ok(wanted.map_or(Finding::Won(mover, carrier), Finding::Puzzle))
    }

    fn scatter(&mut self) -> Position {
        let area = self.size.area();
        let stones = (area / 7 + self.below(area / 8 + 2)).max(area.saturating_sub(MAX_EMPTY));
        let mut position = Position::new(self.size);
        while area - position.empty().len() < stones {
            let cell = self.pick(position.empty());
            if cell.is_none_or(|cell| position.play(cell).is_err()) {
                position = Position::new(self.size);
            }
        }
        position.with_to_move(Color::ALL[self.below(2)])
    }

    /// The position with a loser's stone in the winner's carrier, or else with one of the winner's
    /// stones gone. Now and then there is none, so that the work starts afresh.
    fn weaken(&mut self, position: &Position, winner: Color, carrier: CellSet) -> Option<Position> {
        let mut stones = Color::ALL.map(|color| position.stones(color));
        let (own, other) = (stones[winner as usize], stones[!winner as usize]);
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
    Won(Color, CellSet),
    TooHard,
}

fn obvious_moves(position: &Position, analysis: &Analysis) -> CellSet {
    let (circuit, candidates) = (analysis.resistance(), InferiorCells::new(position).candidates());
    let mut likely: Vec<Cell> = (analysis.mustplay() & candidates).iter().collect();
    likely.sort_by(|&a, &b| circuit.current(b).total_cmp(&circuit.current(a)));
    likely.into_iter().take(2).chain(shortest_path::best_cell(position)).collect()
}
