//! Deriving one connection again, this time with its steps.

use gamecore::{Meter, Stop};
use hashbrown::HashMap;
use hexboard::bits::{Board, Grid, U384, Word};
use hexboard::proof::draft::{cells, footing};
use hexboard::{Cell, CellSet, Color, End, Size};
use hexvc::Rules;
use hexvc::engine::{Kind, LemmaId, Node, Step, Until, Workspace, workspace};

use crate::lemmas::{Id, Lemmas, View, chain};

/// The workspace's one network.
const SLOT: usize = 0;

/// A connection that is wanted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wanted {
    pub ends: [Node; 2],
    /// A full connection will do for a semi-connection.
    pub kind: Kind,
}

/// The calculus with its log on.
#[derive(Debug)]
pub(super) struct Deriver {
    grid: Grid<U384>,
    workspace: Box<dyn Workspace>,
    /// The position that was last built, as its player sees it.
    view: View,
    /// The log's lemmas that have been written.
    written: HashMap<LemmaId, Id>,
}

impl Deriver {
    pub fn new(size: Size, rules: Rules) -> Self {
        Deriver {
            grid: Grid::new(size),
            workspace: workspace(size, rules, true),
            view: View { color: Color::Black, own: CellSet::EMPTY, open: CellSet::EMPTY },
            written: HashMap::new(),
        }
    }

    pub fn workspace(&self) -> &dyn Workspace {
        &*self.workspace
    }

    /// Builds a player's connections afresh, in about this much memory.
    pub fn build(
        &mut self,
        board: Board<U384>,
        color: Color,
        until: Until,
        memory: usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let own = self.grid.unpack(board[color]);
        self.view = View { color, own, open: self.grid.unpack(board.empty(&self.grid)) };
        self.written.clear();
        self.workspace.clear_log();
        self.workspace.limit_memory(memory);
        match self.workspace.build(SLOT, board, color, None, until, meter) {
            // What it has found by then may be enough.
            Err(Stop::Memory) => Ok(()),
            result => result,
        }
    }

    /// Writes the smallest connection, of those last built, that is wanted and lies `within`.
    pub fn write(&mut self, lemmas: &mut Lemmas, wanted: Wanted, within: U384) -> Option<Id> {
        let (best, view) = (self.smallest(wanted, within)?, self.view);
        Some(self.translate(lemmas, &view, best))
    }

    /// The same, but a semi-connection is written as it stands after its key, which comes with it.
    pub fn write_opened(
        &mut self,
        lemmas: &mut Lemmas,
        wanted: Wanted,
        within: U384,
    ) -> Option<(Id, Option<Cell>)> {
        let (best, view) = (self.smallest(wanted, within)?, self.view);
        let key = self.workspace.lemma(best).key.map(|key| self.grid.cell(key));
        Some((self.translate_step(lemmas, &view, best, true), key))
    }

    fn smallest(&self, wanted: Wanted, within: U384) -> Option<LemmaId> {
        let ends = wanted.ends.map(|node| self.name(node, &self.view));
        let lists = [Kind::Full, wanted.kind].map(|kind| self.workspace.lemmas(SLOT, kind));
        let lists = lists.iter().flatten().filter(|&&([x, y], _)| [x, y] == ends || [y, x] == ends);
        let carrier = |&id: &LemmaId| self.workspace.lemma(id).carrier;
        let ids = lists.flat_map(|&(_, ids)| ids).copied().filter(|id| carrier(id).within(within));
        ids.min_by_key(|id| carrier(id).count())
    }

    /// The node of an end.
    pub fn node(&self, end: End, color: Color) -> Node {
        match end {
            End::Edge(edge) => self.grid.size().area() + usize::from(edge == color.edges()[1]),
            End::Cell(cell) => self.grid.index(cell),
        }
    }

    /// The stones of the groups that some nodes stand for.
    pub fn groups(&self, nodes: [Node; 2]) -> CellSet {
        let view = &self.view;
        let [x, y] = nodes.map(|node| footing(self.grid.size(), self.end(node, view.color)));
        (x | y).flood(view.own)
    }

    /// A network that is built afresh names each group by its edge, or else by its first stone.
    fn name(&self, node: Node, view: &View) -> Node {
        let (size, group) = (self.grid.size(), self.groups([node; 2]));
        let edge = view.color.edges().into_iter().find(|&edge| !group.is_disjoint(size.edge(edge)));
        let end = edge.map(End::Edge).or(group.first().map(End::Cell));
        end.filter(|_| node < size.area()).map_or(node, |end| self.node(end, view.color))
    }

    fn end(&self, node: Node, color: Color) -> End {
        match node.checked_sub(self.grid.size().area()) {
            Some(edge) => End::Edge(color.edges()[edge]),
            None => End::Cell(self.grid.cell(node)),
        }
    }

    fn translate(&mut self, lemmas: &mut Lemmas, view: &View, id: LemmaId) -> Id {
        if let Some(&written) = self.written.get(&id) {
            return written;
        }
        let written = self.translate_step(lemmas, view, id, false);
        self.written.insert(id, written);
        written
    }

    /// A lemma of the log. If it is `opened`, its key is left a stone.
    fn translate_step(
        &mut self,
        lemmas: &mut Lemmas,
        view: &View,
        id: LemmaId,
        opened: bool,
    ) -> Id {
        let lemma = self.workspace.lemma(id);
        let (ends, color) = (lemma.ends.map(|node| self.end(node, view.color)), view.color);
        let (parts, key) = match lemma.step {
            Step::Adjacent => (vec![id], None),
            Step::And { middle, premises } => match self.end(middle, color) {
                End::Cell(cell) if !view.own.contains(cell) => (premises.to_vec(), Some(cell)),
                _ => (premises.to_vec(), None),
            },
            Step::Or(ref range) => (self.workspace.premises(range.clone()).to_vec(), None),
            Step::Inherited(_) => unreachable!("a deriver builds afresh"),
        };

        // Adjacency needs no lemma of its own: its stones go straight into the step that uses it.
        let (mut premises, mut given) = (Vec::new(), CellSet::EMPTY);
        for part in parts {
            match self.workspace.lemma(part) {
                part if matches!(part.step, Step::Adjacent) => {
                    given |= chain(
                        self.grid.size(),
                        part.ends.map(|node| self.end(node, color)),
                        view.own,
                    );
                }
                semi if opened && lemma.key.is_some() && semi.key.is_some() => {
                    premises.push(self.translate_step(lemmas, view, part, true));
                }
                _ => premises.push(self.translate(lemmas, view, part)),
            }
        }

        // The carriers may overlap where stones on the ends and on the key capture.
        let assumed = cells(ends) | key.into_iter().collect();
        let after = View { own: view.own | assumed, open: view.open - assumed, color };
        let combines = premises.len() > 1 || matches!(lemma.step, Step::Or(_));
        let overlap = if combines { lemmas.common(&premises) - after.own } else { CellSet::EMPTY };
        let captured = lemmas.captured(&after, overlap, self.grid.unpack(lemma.captured) - assumed);
        let combined = match lemma.step {
            Step::Or(_) => lemmas.or(
                &premises,
                &View { own: after.own | captured.cells(), ..after },
                CellSet::EMPTY,
            ),
            _ => lemmas.and(color, ends, &premises, given | assumed | captured.cells()),
        };
        let released = lemmas.capture(combined, &captured);
        key.filter(|_| !opened).map_or(released, |key| lemmas.key(released, key))
    }
}
