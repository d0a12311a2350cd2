//! From the trace of a search to the lemmas of a proof.
//!
//! Each win that the answer rests on becomes a lemma whose stones are on the win's board, and whose
//! carrier lies within the win's carrier and those stones. Fill-in is replayed as the rules
//! `capture` and `concede`.
//!
//! A connection is derived again with every cell outside its carrier conceded, which is quick. The
//! search updates its connections from earlier positions, so now and then a fresh derivation does
//! not find one. It is then solved by a search that builds all its connections afresh, and whose
//! own connections can therefore be found again. That search is taught the wins that the
//! connection was to be combined with, so it need not find those again too.

mod archive;
mod connection;
mod replay;
mod solution;
mod taught;

use std::path::PathBuf;

use gamecore::{Meter, Stop};
use hashbrown::HashMap;
use hexboard::bits::{Board, Grid, U384};
use hexboard::proof::{Proof, draft};
use hexboard::{Color, End, Position, Size};
use hexvc::Rules;
use hexvc::engine::{Kind, Until};

use super::allowance::{Allowance, Shares};
use super::backend::{Start, backend};
use super::half::FirstMove;
use super::question::Question;
use super::store::{Cause, TraceId, Why, Win};
use crate::lemmas::{Id, Lemmas};
use crate::{Solver, Technique};
use archive::{Archive, LongProof};
use connection::{Deriver, Wanted};
use replay::{Obstacle, Replay};
use solution::Conclusion;
pub(super) use solution::prove;

/// A finished proof.
#[derive(Debug)]
pub(crate) enum Evidence {
    Held(Box<Proof>),
    OnDisk(LongProof),
}

/// The lemmas of one proof, and the means to write more.
#[derive(Debug)]
pub(crate) struct ProofWriter {
    pub lemmas: Lemmas,
    grid: Grid<U384>,
    /// For the search's own connections, under its rules.
    deriver: Deriver,
    /// For connections that are asked for by their ends. It is made when first needed.
    strong_deriver: Option<Deriver>,
    written: Written,
    /// The lemmas that the proof's conclusion cites.
    cited: Vec<Id>,
    /// Where the lemmas go when they outgrow their memory, and those that have.
    folder: Option<PathBuf>,
    archive: Option<Archive>,
}

/// The wins of one trace that the draft has lemmas for.
#[derive(Debug, Default)]
struct Written {
    trace: Option<TraceId>,
    ids: HashMap<Name, Id>,
    /// Whether the trace is that of a search which only repeats a connection. Its lemmas stay in
    /// memory until that is written.
    is_repeat: bool,
}

/// A win of the trace, or the same without the stones that it does not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Name {
    why: Why,
    stripped: bool,
}

impl From<Why> for Name {
    fn from(why: Why) -> Name {
        Name { why, stripped: false }
    }
}

impl ProofWriter {
    pub fn new(solver: Solver, size: Size) -> ProofWriter {
        ProofWriter {
            lemmas: Lemmas::new(size),
            grid: Grid::new(size),
            deriver: Deriver::new(size, solver.rules.with_platform(solver.platform)),
            strong_deriver: None,
            written: Written::default(),
            cited: Vec::new(),
            folder: None,
            archive: None,
        }
    }

    pub fn bytes(&self) -> usize {
        let archive = self.archive.as_ref().map_or(0, Archive::bytes);
        self.lemmas.bytes() + self.written.ids.allocation_size() + archive
    }

    /// The lemma of a full connection between two ends, if the calculus finds one.
    pub fn connection(
        &mut self,
        position: &Position,
        color: Color,
        ends: [End; 2],
        meter: &Meter,
    ) -> Result<Option<Id>, Stop> {
        let size = self.grid.size();
        let deriver =
            self.strong_deriver.get_or_insert_with(|| Deriver::new(size, Rules::strong()));
        let memory = Shares::new(meter.room(), true).derivation();
        deriver.build(Board::new(&self.grid, position), color, Until::FixedPoint, memory, meter)?;
        let wanted = Wanted { ends: ends.map(|end| deriver.node(end, color)), kind: Kind::Full };
        Ok(deriver.write(&mut self.lemmas, wanted, self.grid.all()))
    }

    /// The lemma by which a position's winner wins it. If the table has forgotten it, it is solved.
    pub fn lemma(&mut self, question: &mut Question<'_>, position: &Position) -> Result<Id, Stop> {
        let win = question.settle(position, Start::Winner)?;
        self.write(question, win.why)
    }

    /// Writes a win and all that it rests on. Reuse makes long chains, so this does not recurse.
    fn write(&mut self, question: &mut Question<'_>, root: Why) -> Result<Id, Stop> {
        let trace = question.backend.contents().trace();
        if self.written.trace != trace.id() {
            (self.written.trace, self.written.ids) = (trace.id(), HashMap::new());
        }
        let mut pending = vec![root];
        loop {
            if let Some(id) = self.find(root.into())? {
                return Ok(id);
            }
            let why = pending[pending.len() - 1];
            let win = trace.get(why)?;
            let id = match (Replay { writer: self, question, turned: why.is_turned() }).lemma(&win)
            {
                Ok(id) => id,
                // A premise is noted before what rests on it, unless the trace is damaged.
                Err(Obstacle::Premise(premise)) if premise.place() >= why.place() => {
                    return Err(Stop::Fault);
                }
                Err(Obstacle::Premise(premise)) => {
                    pending.push(premise);
                    continue;
                }
                Err(Obstacle::Underived) => self.solve_afresh(question, &win)?,
                Err(Obstacle::Stop(stop)) => return Err(stop),
            };
            assert!(
                (self.lemmas.lemma(id).carrier)
                    .is_subset(self.grid.unpack(win.board[win.winner] | win.carrier))
            );
            self.written.ids.insert(why.into(), id);
            pending.pop();
            // A repeat cannot make room, so half is left for one.
            let share = question.allowance.shares.proof().saturating_sub(trace.bytes());
            if self.folder.is_some() && !self.written.is_repeat && self.bytes() > share / 2 {
                self.archive_all()?;
            } else if self.bytes() > share {
                return Err(Stop::Memory);
            }
            question.allowance.cover(question.backend.bytes() + self.bytes())?;
            question.meter.check()?;
        }
    }

    /// The lemma of a name, if it has been written.
    fn find(&mut self, name: Name) -> Result<Option<Id>, Stop> {
        match (self.written.ids.get(&name), &mut self.archive) {
            (None, Some(archive)) if !self.written.is_repeat => {
                archive.fetch(&self.grid, name, &mut self.lemmas).or(Err(Stop::Disk))
            }
            (id, _) => Ok(id.copied()),
        }
    }

    /// Moves all the lemmas to disk. Returns the lines of those that are cited.
    fn archive_all(&mut self) -> Result<Vec<u32>, Stop> {
        if let (None, Some(folder)) = (&self.archive, &self.folder) {
            self.archive = Archive::new(folder).ok();
        }
        let archive = self.archive.as_mut().ok_or(Stop::Disk)?;
        let old = std::mem::replace(&mut self.lemmas, Lemmas::new(self.grid.size()));
        let named = std::mem::take(&mut self.written.ids);
        let lines = archive.take(&self.grid, old.draft(), &named).or(Err(Stop::Disk))?;
        let carry = |id: &mut Id| {
            let line = lines[*id as usize];
            *id = archive.assume(*old.lemma(*id), line, &mut self.lemmas);
            line
        };
        Ok(self.cited.iter_mut().map(carry).collect())
    }

    /// The proof of a conclusion, if no lemma has gone to disk.
    pub(super) fn finish_in_memory(self, conclusion: &Conclusion) -> Proof {
        let (verdict, moves) = (self.cited[conclusion.verdict], conclusion.moves(&self.cited));
        self.lemmas.finish(conclusion.position, verdict, moves)
    }

    /// The proof of a conclusion.
    pub(super) fn finish(mut self, conclusion: Conclusion) -> Result<Evidence, Stop> {
        let Conclusion { position, verdict, .. } = conclusion;
        if self.archive.is_none() {
            return Ok(Evidence::Held(self.finish_in_memory(&conclusion).into()));
        }
        let lines = self.archive_all()?;
        let lemmas: Vec<_> = self.cited.iter().map(|&id| *self.lemmas.lemma(id)).collect();
        let claim = draft::claim(position, &lemmas, verdict as u32, &conclusion.moves);
        let archive = self.archive.ok_or(Stop::Fault)?;
        let opening =
            draft::opening(&claim.or(Err(Stop::Fault))?, archive.len as usize).to_string();
        let closing = draft::closing(lines[verdict], &conclusion.moves(&lines)).to_string();
        archive.finish(opening, closing).map(Evidence::OnDisk).or(Err(Stop::Disk))
    }

    /// The lemmas written so far that a win rests on, and whether its winner moves first.
    fn premises(
        &mut self,
        question: &Question<'_>,
        win: &Win<U384>,
    ) -> Result<(Vec<draft::Lemma>, bool), Stop> {
        let (whys, has_key) = match win.cause {
            Cause::Step(_, next) => (vec![next], false),
            Cause::Splice(splice) => (vec![splice.win], splice.first != FirstMove::Spare),
            Cause::Threats { list, .. } => (question.backend.contents().trace().list(list)?, false),
            cause => (Vec::new(), matches!(cause, Cause::Connection(Kind::Semi))),
        };
        let mut lemmas = Vec::new();
        for why in whys {
            let name = Name { why, stripped: matches!(win.cause, Cause::Splice(_)) };
            lemmas.extend(self.find(name)?.map(|id| *self.lemmas.lemma(id)));
        }
        let is_loss = matches!(win.cause, Cause::Threats { .. });
        let moves_first = has_key || !is_loss && lemmas.iter().any(|lemma| !lemma.full);
        Ok((lemmas, moves_first))
    }

    /// The lemma of a win whose connection was not found again.
    fn solve_afresh(&mut self, outer: &Question<'_>, win: &Win<U384>) -> Result<Id, Stop> {
        let (premises, moves_first) = self.premises(outer, win)?;
        let mover = if moves_first { win.winner } else { !win.winner };
        let position = replay::conceded(&self.grid, win).position(&self.grid, mover);

        let solver = outer.solver.with(Technique::Incremental, false).with_threads(1);
        let shares = outer.allowance.shares.for_repeat(outer.backend.contents().trace().bytes());
        let mut search = backend(solver, self.grid.size(), true);
        let allowance = Allowance::new(outer.meter, shares, true);
        let mut inner = Question::within(solver, &mut *search, outer.meter, allowance);
        for premise in premises {
            if self.lemmas.find(&premise).is_some() {
                self.teach(&mut inner, &premise)?;
            }
        }
        let found = inner.settle(&position, Start::Winner)?;
        if found.winner != win.winner {
            return Err(Stop::Fault);
        }
        let written =
            std::mem::replace(&mut self.written, Written { is_repeat: true, ..Written::default() });
        let id = self.write(&mut inner, found.why);
        self.written = written;
        id
    }
}
