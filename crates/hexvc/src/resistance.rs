//! Shannon's circuit, with Anshelevich's extra wires.

use hexboard::{Cell, Color, Position};

use crate::Connections;

/// How well each player's edges are joined, as the resistance of an electrical circuit.
///
/// A player's circuit has a junction for each empty cell, own group and own edge. Opposing stones
/// conduct nothing. Junctions that touch are joined by a wire, as in Claude Shannon's Hex machine.
/// Vadim Anshelevich added a wire for every other full connection, so that the circuit sees as far
/// ahead as the calculus does. The cells that carry most current are the likeliest good moves.
///
/// This is an estimate, and proves nothing. The wires' strengths may be retuned in any release.
///
/// ```
/// use gamecore::Budget;
/// use hexboard::{Color, Position};
/// use hexvc::{Analysis, Rules};
///
/// let position: Position = "..... / ..... / ..X.. / ..... / .....".parse()?;
/// let circuit = Analysis::new(&position, &Rules::fast(), &Budget::new())?.resistance();
/// assert!(circuit.value(Color::Black) > 0.0);
/// assert!(circuit.current("c2".parse()?) > circuit.current("a1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Resistance {
    position: Position,
    /// For each player, the conductance and the current through each cell at one volt.
    circuits: [(f32, Vec<f32>); 2],
}

impl Resistance {
    pub(crate) fn new(connections: &[Connections; 2]) -> Resistance {
        let circuits = connections.each_ref().map(|each| each.backend.circuit());
        Resistance { position: *connections[0].position(), circuits }
    }

    /// The resistance between a player's edges: zero if stones join them, infinite if nothing can.
    pub fn resistance(&self, color: Color) -> f64 {
        match self.position.winner() {
            Some(winner) if winner == color => 0.0,
            _ => 1.0 / f64::from(self.circuits[color as usize].0),
        }
    }

    /// The position's value to a player: the natural logarithm of the opponent's resistance over
    /// the player's own. It is positive when the player stands better, and ignores whose turn it is.
    pub fn value(&self, color: Color) -> f64 {
        self.resistance(!color).ln() - self.resistance(color).ln()
    }

    /// The share of one player's current that passes through an empty cell, from 0 to 1. It is 0
    /// for any other cell.
    pub fn current_for(&self, color: Color, cell: Cell) -> f64 {
        let (conductance, currents) = &self.circuits[color as usize];
        if *conductance > 0.0 && self.position.empty().contains(cell) {
            let current = currents[cell.row() * self.position.size().cols() + cell.col()];
            f64::from(current / conductance).min(1.0)
        } else {
            0.0
        }
    }

    /// The sum of both players' shares.
    pub fn current(&self, cell: Cell) -> f64 {
        Color::ALL.into_iter().map(|color| self.current_for(color, cell)).sum()
    }
}
