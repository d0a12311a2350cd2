//! The lemma of one win in the trace, from the lemmas of those that it rests on.

use gamecore::Stop;
use gamecore::sorting::SortShort;
use hexboard::bits::{Board, Grid, U384, Word};
use hexboard::{Color, End};
use hexvc::engine::inferior::Filled;
use hexvc::engine::{Kind, Until, outside};

use super::connection::{Deriver, Wanted};
use super::{Name, ProofWriter};
use crate::Technique;
use crate::lemmas::{Id, Lemmas, View, chain};
use crate::search::half::{FirstMove, Splice};
use crate::search::question::Question;
use crate::search::step::Change;
use crate::search::store::{Cause, List, Why, Win};

/// Why a win cannot be written yet.
pub(super) enum Obstacle {
    /// This one must be written first.
    Premise(Why),
    /// A connection was not found again.
    Underived,
    Stop(Stop),
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Obstacle {
        Obstacle::Stop(stop)
    }
}

/// The win's board with every empty cell outside its carrier given to the loser.
pub(super) fn conceded(grid: &Grid<U384>, win: &Win<U384>) -> Board<U384> {
    win.board.with(!win.winner, win.board.empty(grid).minus(win.carrier))
}

pub(super) struct Replay<'a, 'q> {
    pub writer: &'a mut ProofWriter,
    pub question: &'a Question<'q>,
    /// Whether the win is upside down from how the search found it.
    pub turned: bool,
}

impl Replay<'_, '_> {
    pub fn lemma(&mut self, win: &Win<U384>) -> Result<Id, Obstacle> {
        match win.cause {
            Cause::Connection(kind) if let Some(id) = self.writer.taught(win, kind) => Ok(id),
            Cause::Connection(kind) => {
                let area = self.writer.grid.size().area();
                self.connection(win, Wanted { ends: [area, area + 1], kind })
            }
            Cause::Step(change, next) => {
                let (id, (changed, first)) = (self.premise(next)?, change.apply(win.board));
                let kinds = self.question.solver.fill_in();
                let stages = self.writer.deriver.workspace().fill_in_stages(changed, first, kinds);
                let id = self.unfill(win.winner, &stages, id);
                match change {
                    Change::Move(color, Some(cell)) if color == win.winner => {
                        Ok(self.writer.lemmas.key(id, self.writer.grid.cell(cell.into())))
                    }
                    Change::Fill(walled) if walled.color == win.winner => {
                        let stones = self.writer.lemmas.lemma(id).stones;
                        let used = !stones.is_disjoint(self.writer.grid.unpack(walled.cells));
                        if used { self.unwall(win, walled.ends, walled.cells, id) } else { Ok(id) }
                    }
                    _ => Ok(id),
                }
            }
            Cause::Reuse(source, key) => {
                let id = self.strip(source)?;
                let ProofWriter { lemmas, grid, .. } = self.writer;
                Ok(key.map_or(id, |key| lemmas.key(id, grid.cell(key.into()))))
            }
            Cause::Splice(splice) => self.splice(win, splice),
            // Lemmas that have gone to disk cannot be turned, so the trace is turned instead.
            Cause::Turned(source) if self.writer.archive.is_some() => {
                self.premise(source.turned(true))
            }
            Cause::Turned(source) => {
                let id = self.premise(source)?;
                Ok(self.writer.lemmas.turn(id))
            }
            Cause::Threats { list, zone } => self.loss(win, list, zone),
            Cause::Link(_) => unreachable!("a link is written with its threats"),
        }
    }

    fn premise(&mut self, why: Why) -> Result<Id, Obstacle> {
        self.writer.find(why.into())?.ok_or(Obstacle::Premise(why))
    }

    fn view(&self, color: Color, own: U384, open: U384) -> View {
        View { color, own: self.writer.grid.unpack(own), open: self.writer.grid.unpack(open) }
    }

    /// A connection inside a win's carrier.
    fn connection(&mut self, win: &Win<U384>, wanted: Wanted) -> Result<Id, Obstacle> {
        let boards = [conceded(&self.writer.grid, win), win.board];
        self.derive(boards, win.winner, wanted, &mut |deriver, lemmas| {
            deriver.write(lemmas, wanted, win.carrier)
        })
    }

    /// Builds a player's connections until `write` finds the one that is wanted: on a small board,
    /// and then on the search's own if that built its connections afresh.
    fn derive<T>(
        &mut self,
        [small, searched]: [Board<U384>; 2],
        color: Color,
        wanted: Wanted,
        write: &mut dyn FnMut(&mut Deriver, &mut Lemmas) -> Option<T>,
    ) -> Result<T, Obstacle> {
        let ProofWriter { lemmas, grid, deriver, .. } = self.writer;
        let Question { solver, meter, allowance, .. } = self.question;
        let across = wanted.ends.iter().all(|&end| end >= grid.size().area());
        let early = match wanted.kind {
            _ if !across => Until::FixedPoint,
            Kind::Full => Until::Full,
            Kind::Semi => Until::Semi,
        };
        let as_searched = (!solver.uses(Technique::Incremental) && !self.turned)
            .then_some((searched, Until::Full));
        for (board, until) in [(small, early)].into_iter().chain(as_searched) {
            deriver.build(board, color, until, allowance.shares.derivation(), meter)?;
            if let Some(written) = write(deriver, lemmas) {
                return Ok(written);
            }
        }
        // A search that builds afresh has been repeated exactly, unless memory cut it short.
        Err(if as_searched.is_some() { Obstacle::Stop(Stop::Memory) } else { Obstacle::Underived })
    }

    /// Takes a lemma back through the stages of a fill-in.
    fn unfill(&mut self, color: Color, stages: &[Filled<U384>], mut id: Id) -> Id {
        for [before, after] in stages.array_windows().rev() {
            let filled = after.board[color].minus(before.board[color]);
            let cells = self.writer.grid.unpack(filled);
            if cells.is_disjoint(self.writer.lemmas.area(id)) {
                continue;
            }
            let view = self.view(color, before.board[color], before.board.empty(&self.writer.grid));
            let lemmas = &mut self.writer.lemmas;
            id = if filled.within(after.captured[color]) {
                lemmas.capture(id, &lemmas.captured(&view, cells & lemmas.lemma(id).stones, cells))
            } else {
                lemmas.drop_dead(id, &view, cells)
            };
        }
        id
    }

    /// Takes a lemma back through the filling of a walled-in connection.
    fn unwall(
        &mut self,
        win: &Win<U384>,
        ends: [u16; 2],
        carrier: U384,
        id: Id,
    ) -> Result<Id, Obstacle> {
        let wanted = Wanted { ends: ends.map(usize::from), kind: Kind::Full };
        let link = self.connection(&Win { carrier, ..*win }, wanted)?;
        let walls = self.writer.deriver.groups(wanted.ends);
        Ok(self.writer.lemmas.wall(id, link, walls))
    }

    /// Puts a link in the place of all that its ends wall off from another position's win.
    fn splice(&mut self, win: &Win<U384>, splice: Splice) -> Result<Id, Obstacle> {
        let (whole, color, grid) = (self.strip(splice.win)?, win.winner, self.writer.grid.clone());
        let key = splice.first.key().map(usize::from);
        let board = win.board.with(color, key.map_or(U384::EMPTY, U384::bit));
        let ends @ [node, edge] = splice.ends.map(usize::from);
        let edge = color.edges()[edge - grid.size().area()];
        let mut walls = grid.flood(grid.edge(edge), board[color]);

        let (link, link_key) = if node >= grid.size().area() {
            let stone = grid.cell((walls & grid.edge(edge)).ones().next().ok_or(Stop::Fault)?);
            let ends = [End::Edge(edge), End::Cell(stone)];
            (self.writer.lemmas.and(color, ends, &[], [stone].into_iter().collect()), None)
        } else {
            walls |= grid.flood(U384::bit(node), board[color]);
            let area = grid.pack(self.writer.lemmas.area(whole));
            let outer = outside(&grid, color, splice.ends, board[color], area);
            let carrier = win.carrier.minus(outer.minus(board[color]));
            let kind = if splice.first == FirstMove::Link { Kind::Semi } else { Kind::Full };
            let (wanted, small) = (Wanted { ends, kind }, Win { board, carrier, ..*win });
            let boards = [conceded(&grid, &small), win.board];
            self.derive(boards, color, wanted, &mut |deriver, lemmas| {
                deriver.write_opened(lemmas, wanted, carrier)
            })?
        };
        let id = self.writer.lemmas.wall(whole, link, grid.unpack(walls));
        let key = key.map(|key| grid.cell(key)).or(link_key);
        Ok(key.map_or(id, |key| self.writer.lemmas.key(id, key)))
    }

    /// A win's lemma with no stones but those that the library kept.
    fn strip(&mut self, source: Why) -> Result<Id, Obstacle> {
        let name = Name { why: source, stripped: true };
        if let Some(id) = self.writer.find(name)? {
            return Ok(id);
        }
        let mut id = self.premise(source)?;
        // Which stones are dropped depends on the way up, so that is done as the search did it.
        let upright = source.turned(source.is_turned());
        let Win { board, winner, mut carrier, .. } =
            self.question.backend.contents().trace().get(upright)?;
        let mut stages = self.writer.deriver.workspace().support_stages(&board, winner, carrier);
        for set in stages.iter_mut().chain([&mut carrier]).filter(|_| source.is_turned()) {
            *set = self.writer.grid.rotated(*set);
        }
        for &[before, after] in stages.array_windows().filter(|[before, after]| before != after) {
            let view = self.view(winner, before, carrier);
            let dead = self.writer.grid.unpack(before.minus(after));
            id = self.writer.lemmas.drop_dead(id, &view, dead);
        }
        self.writer.written.ids.insert(name, id);
        Ok(id)
    }

    /// The mover's loss to some threats: the OR rule inside their zone, taken back through the
    /// zone's fill-in and its walls.
    fn loss(&mut self, win: &Win<U384>, list: List, zone: U384) -> Result<Id, Obstacle> {
        let (trace, color) = (self.question.backend.contents().trace(), win.winner);
        let (mut threats, mut links) = (Vec::new(), Vec::new());
        for why in trace.list(list)? {
            match trace.get(why)? {
                Win { cause: Cause::Link(ends), carrier, .. } => links.push((ends, carrier)),
                Win { carrier, .. } => threats.push((why, carrier)),
            }
        }
        let grid = &self.writer.grid;
        let Some(region) = threats.iter().map(|&(_, carrier)| carrier).reduce(|a, b| a & b) else {
            return Ok(self.all_captured(&self.view(
                color,
                win.board[color],
                win.board.empty(grid),
            )));
        };
        let start = Filled::new(conceded(grid, &Win { carrier: zone, ..*win }));
        let (workspace, kinds) =
            (self.writer.deriver.workspace(), self.question.solver.fill_in_zone());
        let stages = workspace.fill_in_stages(start, color, kinds);
        let filled = stages[stages.len() - 1].board;
        let open = filled.empty(grid);
        // What no answer kills lies behind a wall, and is the winner's until that is built.
        let behind = (region & open).minus(workspace.victims(&filled, color));
        let view = self.view(color, filled[color] | behind, open.minus(behind));
        let covered = self.cover(win, threats, region, &view)?;

        let mut id = self.unfill(color, &stages, covered);
        let [own, carrier] =
            [win.board[color], win.carrier].map(|set| self.writer.grid.unpack(set));
        for (ends, link) in links {
            let lemma = self.writer.lemmas.lemma(id);
            if !lemma.stones.is_subset(own) || !lemma.carrier.is_subset(own | carrier) {
                id = self.unwall(win, ends, link, id)?;
            }
        }
        Ok(id)
    }

    /// The OR rule over as few of a position's threats as leave no more than their `region`.
    fn cover(
        &mut self,
        win: &Win<U384>,
        mut kept: Vec<(Why, U384)>,
        region: U384,
        view: &View,
    ) -> Result<Id, Obstacle> {
        let ProofWriter { lemmas, grid, written, .. } = &*self.writer;
        // A lemma that is written costs nothing more, and its carrier may be less than was claimed.
        for (why, carrier) in &mut kept {
            if let Some(&id) = written.ids.get(&Name::from(*why)) {
                *carrier = grid.pack(lemmas.lemma(id).carrier) & win.board.empty(grid);
            }
        }
        kept.sort_short_by_key(|(why, _)| written.ids.contains_key(&Name::from(*why)));
        let mut at = 0;
        while at < kept.len() {
            let others = kept.iter().enumerate().filter(|&(other, _)| other != at);
            match others.map(|(_, &(_, carrier))| carrier).reduce(|a, b| a & b) {
                Some(left) if left.within(region) => drop(kept.remove(at)),
                _ => at += 1,
            }
        }
        let premises =
            kept.iter().map(|&(why, _)| self.premise(why)).collect::<Result<Vec<_>, _>>()?;
        Ok(self.writer.lemmas.or(&premises, view, view.open))
    }

    /// The win of a position in which every empty cell is vulnerable, so that all are captured.
    fn all_captured(&mut self, view: &View) -> Id {
        let lemmas = &mut self.writer.lemmas;
        let ends = view.color.edges().map(Into::into);
        let chain = chain(self.writer.grid.size(), ends, view.own | view.open);
        let filled = lemmas.and(view.color, ends, &[], chain);
        lemmas.capture(filled, &lemmas.captured(view, chain & view.open, view.open))
    }
}
