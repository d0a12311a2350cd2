//! A search that remembers.

mod line;
mod ranking;
mod scouting;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use gamecore::{Budget, Meter, Stop, Verdict};
use hexboard::proof::Proof;
use hexboard::{Cell, CellSet, Position, Size};

use crate::analysis::Assessment;
use crate::lemmas::Id;
use crate::search::{self, Backend, Contents, Goal, Question, Start, Watcher};
pub(crate) use crate::search::{ProofWriter, Settled};
use crate::tree::{Memory, Tree};
use crate::{Solution, Solver};
pub use line::BestLine;
pub use ranking::{Candidate, Ranking};

/// As often as a [`Budget`] reports its progress.
pub(crate) const REPORT_INTERVAL: Duration = Duration::from_millis(100);

type Observer<T> = Arc<dyn Fn(&T) + Send + Sync>;

/// Answers one question after another, and keeps what it learns.
///
/// Asking again costs next to nothing, and a position profits from the work on any that is like it:
/// its parent, its children, or the same game some moves on. A question that runs out of budget goes
/// on from where it stopped when it is asked again.
///
/// ```
/// use hexsearch::hexboard::Position;
/// use hexsearch::{Budget, Searcher, Solver};
///
/// // A puzzle by Eric Demer.
/// let puzzle: Position = "..... / XO... / ..O.. / ....X / ..... / Black to move".parse()?;
/// let mut searcher = Searcher::new(Solver::new());
/// let budget = Budget::new();
/// assert_eq!(searcher.solve_all(&puzzle, &budget).winning_moves().to_string(), "a3");
///
/// assert_eq!(searcher.solve_all(&puzzle, &budget).spent().nodes(), 0);
/// assert_eq!(searcher.value(&puzzle, "c2".parse()?, &budget)?.known(), Some(false));
/// assert!(searcher.prove(&puzzle, &budget)?.to_string().contains("wins a3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Memory
/// All that it holds counts against the budget of the question at hand, and it forgets what does not
/// fit. Three quarters are kept for its *trace*, the notes from which it writes proofs. If the trace
/// outgrows that, the search goes on without it, and the next proof starts afresh. A position of
/// another size makes it forget everything. Once it has [analysed](Self::analyse) a position, over
/// half of the memory is for its estimates.
///
/// # Repeatability
/// Winners and the values of moves never depend on earlier questions. The nodes, the carriers and
/// the choice among winning moves may. On one thread, the same questions in the same order under
/// limits on nodes give the same answers.
pub struct Searcher {
    solver: Solver,
    /// Whether it keeps a trace even before a proof is asked for.
    traces: bool,
    /// Whether it must never give that up, as a checkpoint rests on it.
    pub(crate) needs_trace: bool,
    backend: Option<Box<dyn Backend>>,
    /// The estimates of [`analyse`](Self::analyse).
    pub(crate) tree: Tree,
    /// Whether the tree has its share of the memory, as it does from its first use.
    has_tree: bool,
    /// The position that was last settled as a root. The table cannot tell a win by any move from
    /// one whose move it does not know.
    last_root: Option<(Position, Settled)>,
    /// Whether it keeps to one thread for now.
    pub(crate) alone: bool,
    observer: Option<Observer<Solution>>,
    pub(crate) analyst: Option<Observer<Assessment>>,
    scratch: Option<PathBuf>,
}

impl Searcher {
    /// A searcher with a solver's settings, its threads among them. It knows nothing yet.
    pub fn new(solver: Solver) -> Searcher {
        Searcher {
            solver,
            traces: true,
            needs_trace: false,
            backend: None,
            tree: Tree::default(),
            has_tree: false,
            last_root: None,
            alone: false,
            observer: None,
            analyst: None,
            scratch: None,
        }
    }

    /// A searcher for one question, which therefore knows whether it needs a trace.
    pub(crate) fn once(solver: Solver) -> Searcher {
        Searcher { traces: false, ..Searcher::new(solver) }
    }

    /// Calls `observer` about ten times a second during [`solve`](Self::solve) and
    /// [`solve_all`](Self::solve_all), with all that is proved so far.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(&Solution) + Send + Sync + 'static) -> Searcher {
        Searcher { observer: Some(Arc::new(observer)), ..self }
    }

    /// Calls `observer` about ten times a second during [`analyse`](Self::analyse), with the estimates
    /// so far.
    #[must_use]
    pub fn with_estimates(
        self,
        observer: impl Fn(&Assessment) + Send + Sync + 'static,
    ) -> Searcher {
        Searcher { analyst: Some(Arc::new(observer)), ..self }
    }

    /// Lets the trace, and the proofs of [`solve`](Self::solve) and [`solve_all`](Self::solve_all),
    /// go to files in a folder when they outgrow the memory. A search of any length then ends in a
    /// [proof](Solution::proof_text), and has three quarters of the memory for itself. The files
    /// have no names, and vanish when they are no longer used.
    #[must_use]
    pub fn with_scratch(self, folder: impl Into<PathBuf>) -> Searcher {
        Searcher { scratch: Some(folder.into()), ..self }
    }

    /// The settings.
    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// The bytes that it holds, by its own count.
    pub fn memory(&self) -> usize {
        self.backend.as_ref().map_or(0, |backend| backend.bytes()) + self.tree.bytes()
    }

    /// Forgets everything, and gives the memory back.
    pub fn clear(&mut self) {
        (self.tree, self.has_tree, self.last_root) = (Tree::default(), false, None);
        if let Some(mut backend) = self.backend.take() {
            backend.clear();
        }
    }

    /// Finds the winner and, if that is the player to move, one winning move.
    pub fn solve(&mut self, position: &Position, budget: &Budget) -> Solution {
        self.solve_for(position, Goal::Winner, &budget.start())
    }

    /// Finds the winner and every winning move, inferior ones included.
    pub fn solve_all(&mut self, position: &Position, budget: &Budget) -> Solution {
        self.solve_for(position, Goal::AllMoves, &budget.start())
    }

    /// Does this move win? Either answer comes with its carrier: the empty cells that the winner
    /// needs. Every other move outside a losing move's carrier loses too.
    ///
    /// # Errors
    /// The move is not legal.
    pub fn value(
        &mut self,
        position: &Position,
        cell: Cell,
        budget: &Budget,
    ) -> Result<Verdict<CellSet, CellSet>, hexboard::Error> {
        let mut after = *position;
        after.play(cell)?;
        Ok(match self.settle(position, Start::After(Some(cell)), &budget.start()) {
            Ok(win) if win.winner == position.to_move() => Verdict::Yes(win.carrier),
            Ok(win) => Verdict::No(win.carrier),
            Err(stop) => Verdict::Unknown(stop),
        })
    }

    /// What it has proved about a position and its moves. This searches nothing, so if the winner
    /// is not known the solution has [stopped](Solution::stop) for want of nodes.
    pub fn known(&mut self, position: &Position) -> Solution {
        let mut solution = match &mut self.backend {
            Some(backend) if backend.contents().size() == position.size() => {
                search::known(&self.solver, &mut **backend, position)
            }
            _ => Solution::open(*position),
        };
        solution.stop = solution.win.is_none().then_some(Stop::Nodes);
        solution
    }

    /// A proof of the winner, and of the value of each move that is [`known`](Self::known). If the
    /// winner is not known, the position is solved first.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn prove(&mut self, position: &Position, budget: &Budget) -> Result<Proof, Stop> {
        let meter = budget.start();
        let mut known = self.known(position);
        self.with_trace(position.size(), &meter, &mut |question| {
            question.search(&mut known, Goal::Winner, &mut |_, _| ())?;
            question.prove(&known)
        })
    }

    /// The winner and the carrier, which may be known where no winning move is.
    pub(crate) fn decide(&mut self, position: &Position, budget: &Budget) -> Result<Settled, Stop> {
        self.settle(position, Start::Winner, &budget.start())
    }

    /// The same, with the move of a player who wins by moving, unless any will do.
    pub(crate) fn best_move(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Settled, Stop> {
        self.settle(position, Start::Root, &budget.start())
    }

    /// Adds to a proof the lemma by which a position's winner wins it.
    pub(crate) fn lemma(
        &mut self,
        writer: &mut ProofWriter,
        position: &Position,
        budget: &Budget,
    ) -> Result<Id, Stop> {
        self.with_trace(position.size(), &budget.start(), &mut |question| {
            writer.lemma(question, position)
        })
    }

    pub(crate) fn settle(
        &mut self,
        position: &Position,
        start: Start,
        meter: &Meter,
    ) -> Result<Settled, Stop> {
        let win = self.question(position.size(), meter, false).settle(position, start)?;
        if start == Start::Root {
            self.last_root = Some((*position, win));
        }
        Ok(win)
    }

    fn solve_for(&mut self, position: &Position, goal: Goal, meter: &Meter) -> Solution {
        let Some(observer) = self.observer.clone() else {
            return self.solve_watched(position, goal, meter, &mut |_, _| ());
        };
        let mut due = REPORT_INTERVAL;
        self.solve_watched(position, goal, meter, &mut |so_far, contents| {
            let spent = meter.progress();
            if spent.elapsed() >= due {
                due = spent.elapsed() + REPORT_INTERVAL;
                let mut so_far = Solution { spent, ..so_far.clone() };
                note_refuted(&mut so_far, contents);
                observer(&so_far);
            }
        })
    }

    pub(crate) fn solve_watched(
        &mut self,
        position: &Position,
        goal: Goal,
        meter: &Meter,
        watcher: &mut Watcher<'_>,
    ) -> Solution {
        let mut solution = Solution::open(*position);
        let complete = &mut |question: &mut Question<'_>| {
            let finished = question.complete(&mut solution, goal, watcher);
            solution.spent = meter.progress();
            finished
        };
        let finished = if self.solver.proof || self.needs_trace {
            self.with_trace(position.size(), meter, complete)
        } else {
            complete(&mut self.question(position.size(), meter, false))
        };
        match (finished, &self.backend) {
            // A win did not hold when it was solved again, so none is to be trusted.
            (Err(Stop::Fault), _) => {
                solution = Solution { spent: solution.spent, ..Solution::open(*position) };
            }
            (Err(_), Some(backend)) => note_refuted(&mut solution, backend.contents()),
            _ => {}
        }
        Solution { stop: finished.err(), ..solution }
    }

    /// The search for this size of board, ready for a question.
    ///
    /// A proof needs a trace of all that the search knows. If that was given up, it starts afresh.
    pub(crate) fn question<'a>(
        &'a mut self,
        size: Size,
        meter: &'a Meter,
        needs_trace: bool,
    ) -> Question<'a> {
        if !self.serves(size, needs_trace) {
            self.clear();
        }
        let traced = self.traces || needs_trace;
        let backend =
            self.backend.get_or_insert_with(|| search::backend(self.solver, size, traced));
        if let Some(folder) = &self.scratch {
            backend.contents().trace().folder().get_or_init(|| folder.clone());
        }
        let memory = Some(Memory::new(meter)).filter(|_| self.has_tree);
        if let Some(memory) = memory {
            self.tree.fit(memory.tree);
            backend.scout(0, memory.scouts, &|_| ());
        }
        let bytes = memory.map_or(meter.room(), |memory| memory.solver);
        Question::new(self.solver, &mut **backend, meter, bytes, needs_trace).alone(self.alone)
    }

    fn serves(&self, size: Size, needs_trace: bool) -> bool {
        self.contents()
            .is_some_and(|it| it.size() == size && (it.trace().id().is_some() || !needs_trace))
    }

    /// Does some work that needs a trace. If earlier questions have left that no room, the work is
    /// done once more from an empty search.
    fn with_trace<T>(
        &mut self,
        size: Size,
        meter: &Meter,
        work: &mut dyn FnMut(&mut Question<'_>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let inherited = self.traces && self.serves(size, true);
        let done = work(&mut self.question(size, meter, true));
        match done {
            Err(Stop::Memory) if inherited => {
                self.clear();
                self.with_trace(size, meter, work)
            }
            Err(Stop::Fault) => {
                self.clear();
                done
            }
            _ => done,
        }
    }

    /// What it has learnt, if it has been asked anything.
    pub(crate) fn contents(&self) -> Option<&dyn Contents> {
        self.backend.as_ref().map(|backend| backend.contents())
    }
}

/// Notes the moves that the search has refuted in a position whose winner it does not know yet.
fn note_refuted(solution: &mut Solution, contents: &dyn Contents) {
    if solution.win.is_none() {
        solution.undecided &= contents.unrefuted(&solution.position);
    }
}

/// A clone has the same settings and observers, and knows nothing.
impl Clone for Searcher {
    fn clone(&self) -> Searcher {
        Searcher {
            backend: None,
            tree: Tree::default(),
            has_tree: false,
            last_root: None,
            observer: self.observer.clone(),
            analyst: self.analyst.clone(),
            scratch: self.scratch.clone(),
            ..*self
        }
    }
}

impl Default for Searcher {
    fn default() -> Searcher {
        Searcher::new(Solver::new())
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("solver", &self.solver)
            .field("memory", &self.memory())
            .finish_non_exhaustive()
    }
}
