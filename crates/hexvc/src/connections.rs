//! All of one player's connections in a position.

use gamecore::sorting::SortShort;
use gamecore::{Budget, Meter, Stop};
use hexboard::{Color, End, Position};

use crate::backend::Backend;
use crate::engine::Kind;
use crate::{Connection, Rules};

/// The fixed point of some [`Rules`] for one player. Whose turn it is plays no part.
///
/// No connection's carrier contains that of another with the same ends and kind, and no
/// semi-connection's contains a full one's.
///
/// ```
/// use gamecore::Budget;
/// use hexboard::{End, Cell, Color, Edge, Position};
/// use hexvc::{Connections, Rules};
///
/// let mut position: Position = "... / .X. / ...".parse()?;
/// let mut black = Connections::build(&position, Color::Black, &Rules::pure(), &Budget::new())?;
/// let win = black.full(Edge::Top, Edge::Bottom).next().ok_or("no connection")?;
/// assert_eq!(win.to_string(), "top = bottom [b1 c1 a3 b3]");
///
/// // White intrudes, and Black needs a move to restore the connection.
/// position.play("b1".parse()?)?;
/// black.update(&position, &Budget::new())?;
/// assert_eq!(black.full(Edge::Top, Edge::Bottom).count(), 0);
/// let answer: Cell = "c1".parse()?;
/// assert!(black.semi(Edge::Top, Edge::Bottom).any(|semi| semi.key() == Some(answer)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Connections {
    position: Position,
    color: Color,
    rules: Rules,
    pub(crate) backend: Backend,
}

impl Connections {
    /// Derives a player's connections. See [`Rules`] for the cost.
    ///
    /// # Errors
    /// The limit that was reached. A node is about 8,000 carriers compared.
    pub fn build(
        position: &Position,
        color: Color,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<Connections, Stop> {
        Connections::metered(position, color, rules, budget.memory(), &budget.start())
    }

    pub(crate) fn metered(
        position: &Position,
        color: Color,
        rules: &Rules,
        memory: usize,
        meter: &Meter,
    ) -> Result<Connections, Stop> {
        let backend = Backend::new(position, color, rules, memory, meter)?;
        Ok(Connections { position: *position, color, rules: *rules, backend })
    }

    /// Moves on to another position. If that has all the stones of this one, as after one or more
    /// moves, only the connections that they touch are derived again; otherwise all are.
    ///
    /// In the pure calculus the result is the same as from [`build`](Self::build). Under limits it
    /// is as sound, but may keep a different selection. Earlier derivations stay in memory.
    ///
    /// # Errors
    /// The limit that was reached. The connections are then still those of the old position.
    pub fn update(&mut self, position: &Position, budget: &Budget) -> Result<(), Stop> {
        if position.size() == self.position.size() {
            self.advance(position, budget.memory(), &budget.start())
        } else {
            Connections::build(position, self.color, &self.rules, budget).map(|built| *self = built)
        }
    }

    pub(crate) fn advance(
        &mut self,
        position: &Position,
        memory: usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        self.backend.advance(position, memory, meter)?;
        self.position = *position;
        Ok(())
    }

    /// The position that they hold in.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Their owner.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Every connection: the full ones, then the semi-connections.
    pub fn iter(&self) -> impl Iterator<Item = Connection<'_>> {
        let lists = [Kind::Full, Kind::Semi].into_iter().flat_map(|kind| self.backend.lists(kind));
        lists.flat_map(|(_, ids)| ids).map(|&id| Connection::new(&self.backend, id))
    }

    /// The full connections between two ends, smallest first.
    pub fn full(
        &self,
        x: impl Into<End>,
        y: impl Into<End>,
    ) -> impl Iterator<Item = Connection<'_>> {
        self.between(Kind::Full, [x.into(), y.into()]).into_iter()
    }

    /// The semi-connections between two ends, smallest first.
    pub fn semi(
        &self,
        x: impl Into<End>,
        y: impl Into<End>,
    ) -> impl Iterator<Item = Connection<'_>> {
        self.between(Kind::Semi, [x.into(), y.into()]).into_iter()
    }

    /// The one name for everything that an end is joined to by the owner's stones: an edge, or
    /// else the first stone of a group. `None` if it is the opponent's, or off the board.
    pub fn resolve(&self, end: impl Into<End>) -> Option<End> {
        match end.into() {
            End::Edge(edge) => (edge.color() == self.color).then_some(End::Edge(edge)),
            End::Cell(cell) => match self.position.group_at(cell) {
                None => self.position.size().contains(cell).then_some(End::Cell(cell)),
                Some(group) if group.color() != self.color => None,
                Some(group) => {
                    let edge = self.color.edges().into_iter().find(|&edge| group.touches(edge));
                    edge.map(End::Edge).or(group.stones().first().map(End::Cell))
                }
            },
        }
    }

    pub(crate) fn between(&self, kind: Kind, ends: [End; 2]) -> Vec<Connection<'_>> {
        let [x, y] = ends.map(|end| self.resolve(end));
        let list = self.backend.lists(kind).into_iter().find(|(nodes, _)| {
            let found = nodes.map(|node| self.resolve(self.backend.end(node)));
            found == [x, y] || found == [y, x]
        });
        let ids = list.into_iter().flat_map(|(_, ids)| ids);
        let mut found: Vec<_> = ids.map(|&id| Connection::new(&self.backend, id)).collect();
        found.sort_short_by_key(|connection| connection.carrier().len());
        found
    }
}
