//! A connection that is to be told.

use hexboard::{Cell, CellSet, Color, End, Position, Size};

use super::line::Link;
use crate::lemmas::View;
use crate::template::Entry;

/// All that decides whether a goal can be joined.
pub(super) type Key = (View, [End; 2]);

/// Two ends to be joined with the opponent to move, as the whole of a win or as a part of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub size: Size,
    /// Its open cells are those that this part may use.
    pub view: View,
    pub ends: [End; 2],
    /// The empty cells, with those that are kept for the other parts.
    empty: CellSet,
}

impl Goal {
    /// A player's win.
    pub fn win(position: &Position, color: Color) -> Goal {
        let view = View { color, own: position.stones(color), open: position.empty() };
        Goal { size: position.size(), view, ends: color.edges().map(End::Edge), empty: view.open }
    }

    /// The same, after a move by the player.
    pub fn with(&self, cell: Cell) -> Goal {
        let Goal { view, .. } = self.without(cell.into());
        Goal {
            view: View { own: view.own | cell.into(), ..view },
            empty: self.empty - cell.into(),
            ..*self
        }
    }

    /// The same, when the opponent has some more cells.
    pub fn without(&self, cells: CellSet) -> Goal {
        Goal { empty: self.empty - cells, ..self.part(self.ends, cells) }
    }

    /// A part, which must leave some cells to the others.
    pub fn part(&self, ends: [End; 2], kept: CellSet) -> Goal {
        Goal { view: View { open: self.view.open - kept, ..self.view }, ends, ..*self }
    }

    /// The same with stones on the two cells under each stone of the second row, which the player
    /// has captured, and the links that those cells were. Such a stone is then a part of its edge.
    pub fn filled(&self) -> (Goal, Vec<Link>) {
        let mut goal = *self;
        let mut links = Vec::new();
        for edge in self.view.color.edges() {
            let row = self.size.edge(edge);
            for stone in row.neighbours(self.size) & self.view.own {
                let carrier = stone.neighbours(self.size) & row & goal.view.open;
                if carrier.len() == 2 && !row.flood(goal.view.own).contains(stone) {
                    let template = Entry::find("II").ok();
                    links.push(Link {
                        ends: [stone.into(), edge.into()],
                        template,
                        stones: stone.into(),
                        carrier,
                    });
                    goal = carrier.iter().fold(goal, |goal, cell| goal.with(cell));
                }
            }
        }
        (goal, links)
    }

    pub fn key(&self) -> Key {
        (self.view, self.ends)
    }

    /// The position in which the player has the open cells only.
    pub fn alone(&self) -> Position {
        self.position(self.view.open, !self.view.color)
    }

    /// The position of the whole game. Unless the player wins it, the goal is of no use.
    pub fn whole(&self, to_move: Color) -> Position {
        self.position(self.empty, to_move)
    }

    fn position(&self, empty: CellSet, to_move: Color) -> Position {
        let View { color, own, .. } = self.view;
        let [black, white] = Color::ALL
            .map(|each| if each == color { own } else { self.size.cells() - own - empty });
        Position::setup(self.size, black, white, to_move).expect("a view lies on its board")
    }
}
