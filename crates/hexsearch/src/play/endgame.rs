//! The move in a solved position: the quickest win, or the longest defence.

use gamecore::sorting::SortShort;
use gamecore::{Game, Meter};
use hexboard::{Cell, Position};

use super::race::Race;
use crate::Searcher;
use crate::search::Start;
use crate::shortest_path::{self, Paths};

/// The most nodes for counting the moves of a win, and for solving one more move. More would keep
/// the opponent waiting in a game that is decided.
const NODES_TO_COUNT: u64 = 150;
const NODES_TO_SOLVE: u64 = 30;
/// How many moves along the shortest path are tried, if the win is too long to count.
const SHORTCUTS: usize = 4;
/// How many defences are compared, if it is.
const DEFENCES: usize = 12;

fn part(meter: &Meter, nodes: u64) -> Meter {
    meter.remaining().with_nodes(nodes).start()
}

impl Searcher {
    /// The winning move that ends the game soonest, as far as the meter lets that be found. It is the
    /// `known` one, which must win, unless another is shown to win and to be quicker.
    pub(crate) fn quickest(
        &mut self,
        position: &Position,
        known: Option<Cell>,
        meter: &Meter,
    ) -> Option<Cell> {
        let (mover, onward) = (position.to_move(), shortest_path::onward_cell(position)?);
        let mut race = Race::new(position.size(), mover, &part(meter, NODES_TO_COUNT));
        let counted = race.quickest(position).ok().flatten().map(|(_, cell)| cell);
        let Ok(win) = self.settle(position, Start::Root, &part(meter, NODES_TO_SOLVE)) else {
            return known;
        };
        let known = known.or(win.best).unwrap_or(onward);
        // Any stone on a shortest path through the win's own cells brings its end nearer.
        let within = if win.carrier.is_empty() { position.empty() } else { win.carrier };
        let paths = Paths::new(position.size(), mover, position.stones(mover), within, usize::MAX);
        let direct = paths.shortest().map(|stones| paths.needing(stones)).unwrap_or_default();
        let mut shortcuts: Vec<Cell> = direct.iter().filter(|_| !direct.contains(known)).collect();
        // Where the opponent's path crosses, a stone is likeliest to keep the win.
        let opposing = Paths::of(position, !mover);
        shortcuts.sort_short_by_key(|&cell| opposing.length(cell));
        let mut tries = counted.into_iter().chain(shortcuts.into_iter().take(SHORTCUTS));
        let wins = |&cell: &Cell| {
            let after =
                self.settle(position, Start::After(Some(cell)), &part(meter, NODES_TO_SOLVE));
            cell == known || after.is_ok_and(|win| win.winner == mover)
        };
        tries.find(wins).or(Some(known))
    }

    /// The move in a lost position after which the win takes most moves. Where those are too many to
    /// count, it is the one that is hardest to refute.
    pub(crate) fn most_stubborn(&mut self, position: &Position, meter: &Meter) -> Option<Cell> {
        let (winner, direct) = (!position.to_move(), shortest_path::best_cell(position)?);
        let [opposing, own] = [winner, !winner].map(|color| Paths::of(position, color));
        let mut cells: Vec<Cell> = position.empty().iter().collect();
        cells.sort_short_by_key(|&cell| (opposing.length(cell), own.length(cell)));

        let mut race = Race::new(position.size(), winner, &part(meter, 2 * NODES_TO_COUNT));
        let mut count = |cell: &Cell| {
            let (moves, _) = race.quickest(&position.after(cell)).ok()??;
            Some((moves, *cell))
        };
        // Of equals the last is taken, and the first is the likeliest to trouble the opponent.
        if let Some(counts) = cells.iter().map(&mut count).collect::<Option<Vec<_>>>() {
            return counts.into_iter().rev().max_by_key(|&(moves, _)| moves).map(|(_, cell)| cell);
        }

        let carrier = self.look_up(position, Start::Root).map_or(position.empty(), |it| it.carrier);
        let searched = self.most_searched(position, false);
        let liked = self.tree.moves(position).into_iter().filter(|it| it.visits > 0);
        let inside = cells.into_iter().filter(|&cell| carrier.contains(cell));
        let tries =
            searched.into_iter().chain(liked.map(|it| it.cell)).chain(inside).take(DEFENCES);
        let mut best = (None, direct);
        for cell in tries.collect::<Vec<_>>() {
            let after =
                self.settle(position, Start::After(Some(cell)), &part(meter, NODES_TO_SOLVE));
            let work = self.contents().map_or(0, |contents| contents.work(position, cell).0);
            // A node or two more says little, so the work counts by its order of size.
            let cells = after.map_or(0, |win| win.carrier.len());
            let trouble = Some(((work + 1).ilog2().max(1), cells));
            best = if trouble > best.0 { (trouble, cell) } else { best };
        }
        Some(best.1)
    }
}
