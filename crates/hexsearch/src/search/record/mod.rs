//! From the trace of a search to the lemmas of a proof.
//!
//! Each win that the answer rests on becomes a lemma whose stones are on the win's board, and whose
//! carrier lies within the win's carrier and those stones. Fill-in is replayed as the rules
//! `capture` and `concede`.
//!
//! A connection is derived again with every cell outside its carrier conceded, which is quick. The
//! search updates its connections from earlier positions, so now and then a fresh derivation does
//! not find one. It is then solved by a search that builds all its connections afresh, and whose
//! own connections can therefore be found again.

pub(super) mod connection;
mod moves;
pub(crate) mod scribe;

use std::collections::HashMap;

use gamecore::{Budget, Stop};
use hexboard::bits::{Board, Word};
use hexboard::{CellSet, Color};
use hexvc::engine::inferior::Filled;
use hexvc::engine::{Kernel, Kind, Until};

use super::node::Walled;
use super::step::Change;
use super::trace::{Cause, List, Why, Win};
use super::{NETWORK_RESERVE, Search};
use crate::Technique;
use crate::table::Key;
use connection::{Deriver, Wanted};
use scribe::{Id, Scribe, View};

/// The lemmas written so far for one search.
#[derive(Debug)]
pub(super) struct Recorder<W, K> {
    pub scribe: Scribe,
    deriver: Deriver<W, K>,
    written: HashMap<Why, Id>,
    /// Each reused win, without the stones that it does not need.
    stripped: HashMap<Why, Id>,
}

/// Why a win cannot be written yet.
enum Delay {
    /// This one must be written first.
    Needs(Why),
    /// A connection was not found again.
    Search,
    Stop(Stop),
}

impl From<Stop> for Delay {
    fn from(stop: Stop) -> Delay {
        Delay::Stop(stop)
    }
}

impl<W, K> Recorder<W, K> {
    fn get(&self, why: Why) -> Result<Id, Delay> {
        self.written.get(&why).copied().ok_or(Delay::Needs(why))
    }

    pub fn bytes(&self) -> usize {
        self.scribe.bytes()
            + (self.written.capacity() + self.stripped.capacity()) * 3 * size_of::<Id>()
    }
}

impl<W: Word, K: Kernel> Search<W, K> {
    pub(super) fn recorder(&self) -> Recorder<W, K> {
        let (size, (written, stripped)) = (self.grid().size(), Default::default());
        let deriver = Deriver::new(self.kernel, size, self.solver.rules);
        Recorder { scribe: Scribe::new(size), deriver, written, stripped }
    }

    /// Writes a win and all that it rests on. Reuse makes long chains, so this does not recurse.
    pub(super) fn write(&mut self, recorder: &mut Recorder<W, K>, root: Why) -> Result<Id, Stop> {
        let mut pending = vec![root];
        while let Some(&why) = pending.last().filter(|_| !recorder.written.contains_key(&root)) {
            let win = self.trace.get(why);
            let id = match self.write_one(recorder, &win) {
                Ok(id) => id,
                Err(Delay::Needs(premise)) => {
                    pending.push(premise);
                    continue;
                }
                Err(Delay::Search) => self.solve_afresh(recorder, &win)?,
                Err(Delay::Stop(stop)) => return Err(stop),
            };
            let view = self.view(&win.board, win.winner, win.carrier);
            debug_assert!((recorder.scribe.lemma(id).carrier - view.own - view.open).is_empty());
            recorder.written.insert(why, id);
            pending.pop();
            self.hold(recorder.bytes())?;
            self.meter.check()?;
        }
        Ok(recorder.written[&root])
    }

    /// The lemma of a win.
    fn write_one(&mut self, recorder: &mut Recorder<W, K>, win: &Win<W>) -> Result<Id, Delay> {
        match win.cause {
            Cause::Connection(kind) => {
                let area = self.grid().size().area();
                self.connection(recorder, win, Wanted { ends: [area, area + 1], kind })
            }
            Cause::Step(change, next) => {
                let id = self.unfill(recorder, win, &change, recorder.get(next)?);
                match change {
                    Change::Move(color, Some(cell)) if color == win.winner => {
                        Ok(recorder.scribe.key(id, self.grid().cell(cell.into())))
                    }
                    Change::Fill(walled) if walled.color == win.winner => {
                        self.unwall(recorder, win, &walled, id)
                    }
                    _ => Ok(id),
                }
            }
            Cause::Reuse(source) => self.strip(recorder, source),
            Cause::Turned(source) => Ok(recorder.scribe.turn(recorder.get(source)?)),
            Cause::Threats(list) => self.cover(recorder, win, list),
        }
    }

    pub(super) fn view(&self, board: &Board<W>, color: Color, open: W) -> View {
        View { color, own: self.grid().unpack(board[color]), open: self.grid().unpack(open) }
    }

    fn conceded(&self, win: &Win<W>) -> Board<W> {
        win.board.with(!win.winner, win.board.empty(self.grid()).minus(win.carrier))
    }

    /// A connection inside a win's carrier.
    fn connection(
        &mut self,
        recorder: &mut Recorder<W, K>,
        win: &Win<W>,
        wanted: Wanted,
    ) -> Result<Id, Delay> {
        let across = wanted.ends.iter().all(|&end| end >= self.grid().size().area());
        let early = match wanted.kind {
            _ if !across => Until::FixedPoint,
            Kind::Full => Until::Full,
            Kind::Semi => Until::Semi,
        };
        let as_searched = (!self.uses(Technique::Incremental)).then_some((win.board, Until::Full));
        for (board, until) in [(self.conceded(win), early)].into_iter().chain(as_searched) {
            let memory = self.memory / 4 + NETWORK_RESERVE;
            recorder.deriver.build((board, win.winner), until, memory, &mut self.meter)?;
            let view = self.view(&board, win.winner, board.empty(self.grid()));
            let fits = |carrier: W| carrier.within(win.carrier);
            if let Some(id) = recorder.deriver.write(&mut recorder.scribe, &view, wanted, fits) {
                return Ok(id);
            }
        }
        // A search that builds afresh has been repeated exactly, unless memory cut it short.
        Err(if as_searched.is_some() { Delay::Stop(Stop::Memory) } else { Delay::Search })
    }

    fn solve_afresh(&mut self, recorder: &mut Recorder<W, K>, win: &Win<W>) -> Result<Id, Stop> {
        let first = match win.cause {
            Cause::Step(_, next) => !recorder.scribe.lemma(recorder.written[&next]).full,
            cause => matches!(cause, Cause::Connection(Kind::Semi)),
        };
        let key =
            Key { board: self.conceded(win), mover: if first { win.winner } else { !win.winner } };
        let solver = self.solver.with(Technique::Incremental, false).with_threads(1);
        let meter = std::mem::replace(&mut self.meter, Budget::new().start());
        let mut inner =
            Search::within(self.kernel, self.grid().size(), solver, meter, self.memory / 8);
        let outer = (std::mem::take(&mut recorder.written), std::mem::take(&mut recorder.stripped));
        let id = inner.solve(&inner.reach(key)).and_then(|found| {
            self.confirm(found.winner == win.winner)?;
            inner.write(recorder, found.why)
        });
        (self.meter, (recorder.written, recorder.stripped)) = (inner.meter, outer);
        id
    }

    /// Takes a lemma back through the fill-in that followed a change.
    fn unfill(
        &self,
        recorder: &mut Recorder<W, K>,
        win: &Win<W>,
        change: &Change<W>,
        mut id: Id,
    ) -> Id {
        let (grid, color, scribe) = (self.grid(), win.winner, &mut recorder.scribe);
        let (mover, stones) = change.stones();
        let mut stages = vec![Filled::new(win.board).capture(mover, stones)];
        self.fill(win.board, change, Some(&mut stages));
        for [before, after] in stages.array_windows().rev() {
            let filled = after.board[color].minus(before.board[color]);
            let cells = grid.unpack(filled);
            if !cells.is_disjoint(scribe.area(id)) {
                let view = self.view(&before.board, color, before.board.empty(grid));
                id = if filled.within(after.captured[color]) {
                    scribe.capture(
                        id,
                        &scribe.captured(&view, cells & scribe.lemma(id).stones, cells),
                    )
                } else {
                    scribe.drop_dead(id, &view, cells)
                };
            }
        }
        id
    }

    /// Takes a lemma back through the filling of a walled-in connection.
    fn unwall(
        &mut self,
        recorder: &mut Recorder<W, K>,
        win: &Win<W>,
        walled: &Walled<W>,
        id: Id,
    ) -> Result<Id, Delay> {
        if recorder.scribe.lemma(id).stones.is_disjoint(self.grid().unpack(walled.cells)) {
            return Ok(id);
        }
        let wanted = Wanted { ends: walled.ends.map(usize::from), kind: Kind::Full };
        let link = self.connection(recorder, &Win { carrier: walled.cells, ..*win }, wanted)?;
        let walls =
            recorder.deriver.groups(wanted.ends, &self.view(&win.board, win.winner, W::EMPTY));
        Ok(recorder.scribe.wall(id, link, walls))
    }

    /// A win's lemma with no stones but those that the library kept.
    fn strip(&self, recorder: &mut Recorder<W, K>, source: Why) -> Result<Id, Delay> {
        if let Some(&id) = recorder.stripped.get(&source) {
            return Ok(id);
        }
        let (win, mut id) = (self.trace.get(source), recorder.get(source)?);
        let mut stages = vec![win.board[win.winner]];
        self.support(&win.board, (win.winner, win.carrier), Some(&mut stages));
        for &[before, after] in stages.array_windows().filter(|[before, after]| before != after) {
            let view =
                self.view(&Board::default().with(win.winner, before), win.winner, win.carrier);
            id = recorder.scribe.drop_dead(id, &view, self.grid().unpack(before.minus(after)));
        }
        recorder.stripped.insert(source, id);
        Ok(id)
    }

    /// The OR rule over as few of a position's threats as leave no more than all of them do.
    fn cover(&self, recorder: &mut Recorder<W, K>, win: &Win<W>, list: List) -> Result<Id, Delay> {
        let (grid, empty) = (self.grid(), win.board.empty(self.grid()));
        let view = self.view(&win.board, win.winner, empty);
        let all: Vec<Why> = self.trace.list(list).collect();
        let Some(region) = all.iter().map(|&why| self.trace.get(why).carrier).reduce(|a, b| a & b)
        else {
            // Every empty cell is vulnerable, so they are all captured.
            let (scribe, ends) = (&mut recorder.scribe, win.winner.edges().map(Into::into));
            let chain = scribe.chain(ends, view.own | view.open);
            let filled = scribe.and(win.winner, ends, &[], chain);
            return Ok(
                scribe.capture(filled, &scribe.captured(&view, chain & view.open, view.open))
            );
        };

        // A lemma that is written costs nothing more, and its carrier may be less than was claimed.
        let carrier = |why: Why| match recorder.written.get(&why) {
            Some(&id) => grid.pack(recorder.scribe.lemma(id).carrier) & empty,
            None => self.trace.get(why).carrier,
        };
        let mut kept: Vec<(Why, W)> = all.into_iter().map(|why| (why, carrier(why))).collect();
        kept.sort_by_key(|(why, _)| recorder.written.contains_key(why));
        let mut at = 0;
        while at < kept.len() {
            let others = kept.iter().enumerate().filter(|&(other, _)| other != at);
            match others.map(|(_, &(_, carrier))| carrier).reduce(|a, b| a & b) {
                Some(left) if left.within(region) => drop(kept.remove(at)),
                _ => at += 1,
            }
        }
        let premises =
            kept.iter().map(|&(why, _)| recorder.get(why)).collect::<Result<Vec<_>, _>>()?;
        let killers: CellSet = grid.unpack(win.carrier);
        Ok(recorder.scribe.or(&premises, &view, killers))
    }
}
