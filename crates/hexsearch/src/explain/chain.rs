//! Wins that need no reading: links from one end to the other, on carriers that do not meet.

use gamecore::sorting::SortShort;
use hexboard::{CellSet, Color, End, Position};

use super::line::Link;
use crate::template::recognise;

/// The most links that one search for chains tries.
const STEPS: usize = 600;

/// A player's groups, and the links between them. The groups on the two edges come first.
pub(super) struct Web {
    color: Color,
    groups: Vec<CellSet>,
    /// Each link with its two groups, the smallest carriers first.
    links: Vec<([usize; 2], Link)>,
}

impl Web {
    pub fn new(position: &Position, color: Color) -> Web {
        let size = position.size();
        let own = position.stones(color);
        let edges = color.edges();
        let mut groups = edges.map(|edge| size.edge(edge).flood(own)).to_vec();
        let mut rest = own - groups[0] - groups[1];
        while let Some(stone) = rest.first() {
            groups.push(CellSet::from(stone).flood(rest));
            rest -= groups[groups.len() - 1];
        }
        let group = |end| group_of(&groups, color, end);

        let mut links = Vec::new();
        for seen in recognise(position, color) {
            let ends: Vec<End> =
                seen.terminals().iter().map(End::Cell).chain(seen.edge().map(End::Edge)).collect();
            let start = links.len();
            for (at, &y) in ends.iter().enumerate().rev() {
                for &x in &ends[..at] {
                    let between = [group(x).min(group(y)), group(x).max(group(y))];
                    if between[0] != between[1]
                        && links[start..].iter().all(|&(other, _)| other != between)
                    {
                        let template = Some(seen.entry());
                        let stones = seen.stones();
                        links.push((
                            between,
                            Link { ends: [x, y], template, stones, carrier: seen.carrier() },
                        ));
                    }
                }
            }
        }

        let liberties = groups.iter().enumerate().map(|(at, group)| {
            let edge = edges.get(at).map_or(CellSet::EMPTY, |&edge| size.edge(edge));
            (group.neighbours(size) | edge) & position.empty()
        });
        let liberties: Vec<CellSet> = liberties.collect();
        for y in 1..groups.len() {
            for x in 0..y {
                let carrier: CellSet = (liberties[x] & liberties[y]).iter().take(2).collect();
                if carrier.len() == 2
                    && links
                        .iter()
                        .all(|(between, link)| (*between, link.carrier) != ([x, y], carrier))
                {
                    // A group on an edge goes by the edge's name if that is what a cell touches.
                    let end = |at: usize| {
                        let row = edges.get(at).map_or(CellSet::EMPTY, |&edge| size.edge(edge));
                        let touched = (groups[at] - row) & carrier.neighbours(size);
                        match touched.first().filter(|_| row.is_disjoint(carrier)) {
                            Some(stone) => End::Cell(stone),
                            None => End::Edge(edges[at.min(1)]),
                        }
                    };
                    let ends = [end(x), end(y)];
                    let stones = (groups[x] | groups[y]) & carrier.neighbours(size);
                    links.push(([x, y], Link { ends, template: None, stones, carrier }));
                }
            }
        }
        links.sort_short_by_key(|(_, link)| link.carrier.len());
        Web { color, groups, links }
    }

    pub fn bytes(&self) -> usize {
        self.groups.capacity() * size_of::<CellSet>()
            + self.links.capacity() * size_of::<([usize; 2], Link)>()
    }

    /// The smallest link from each group to each edge.
    pub fn edge_links(&self) -> Vec<Link> {
        let firsts = self.links.iter().enumerate().filter(|&(at, ([x, y], _))| {
            *x < 2 && *y >= 2 && self.links[..at].iter().all(|(other, _)| *other != [*x, *y])
        });
        firsts
            .map(|(_, &(_, link))| link)
            .filter(|link| link.ends.iter().any(|end| matches!(end, End::Edge(_))))
            .collect()
    }

    /// A stone of each group but those of two ends and of the edges.
    pub fn middles(&self, ends: [End; 2]) -> Vec<End> {
        let ends = ends.map(|end| group_of(&self.groups, self.color, end));
        let others = self.groups.iter().enumerate().skip(2).filter(|(at, _)| !ends.contains(at));
        others.filter_map(|(_, group)| group.first()).map(End::Cell).collect()
    }

    /// Some chains between two ends, the smallest first. None has all the cells of another.
    pub fn chains(&self, ends: [End; 2]) -> Vec<Vec<Link>> {
        let [from, to] = ends.map(|end| group_of(&self.groups, self.color, end));
        if from == to || !self.groups[from].is_disjoint(self.groups[to]) {
            return vec![Vec::new()];
        }
        let mut walk = Walk {
            web: self,
            to,
            visited: vec![from],
            links: Vec::new(),
            found: Vec::new(),
            steps: 0,
        };
        walk.extend(CellSet::EMPTY);
        walk.found.sort_short_by_key(|(carrier, links)| carrier.len() + links.len());
        walk.found.into_iter().map(|(_, links)| links).collect()
    }
}

fn group_of(groups: &[CellSet], color: Color, end: End) -> usize {
    match end {
        End::Edge(edge) => usize::from(edge == color.edges()[1]),
        End::Cell(stone) => {
            groups.iter().position(|group| group.contains(stone)).expect("an end is a stone")
        }
    }
}

struct Walk<'a> {
    web: &'a Web,
    to: usize,
    visited: Vec<usize>,
    links: Vec<Link>,
    found: Vec<(CellSet, Vec<Link>)>,
    steps: usize,
}

impl Walk<'_> {
    fn extend(&mut self, used: CellSet) {
        let here = self.visited[self.visited.len() - 1];
        if self.found.iter().any(|(carrier, _)| carrier.is_subset(used)) {
            return;
        }
        if here == self.to {
            self.found.retain(|(carrier, _)| !used.is_subset(*carrier));
            self.found.push((used, self.links.clone()));
            return;
        }
        for &([x, y], link) in self.web.links.iter().filter(|(between, _)| between.contains(&here))
        {
            let next = x + y - here;
            if self.steps < STEPS && link.carrier.is_disjoint(used) && !self.visited.contains(&next)
            {
                self.steps += 1;
                self.visited.push(next);
                self.links.push(link);
                self.extend(used | link.carrier);
                self.visited.pop();
                self.links.pop();
            }
        }
    }
}
