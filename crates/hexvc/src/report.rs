//! An analysis in words, and its `serde` form.

use std::fmt::{self, Display, Formatter};

use hexboard::{CellSet, Color, Diagram, Mark};

use crate::Analysis;

/// The most threats that the text lists.
const THREATS_SHOWN: usize = 8;

/// The board, and then the winner with its carrier, or the mustplay region with the threats.
impl Display for Analysis {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let position = self.position();
        let mover = position.to_move();
        let diagram = Diagram::new(position);
        if let Some(winner) = position.winner() {
            return write!(f, "{diagram}\n\nThe game is over: {winner} has won.");
        }
        if let Some((winner, carrier)) = self.winner().zip(self.carrier()) {
            let key: CellSet = self.winning_move().into_iter().collect();
            write!(f, "{}\n\n", diagram.with_mark(carrier, Mark::Plus).with_mark(key, Mark::Star))?;
            match key.is_empty() {
                true => write!(f, "{winner} wins whatever {mover} plays")?,
                false => write!(f, "{winner} wins with {key} (*)")?,
            }
            return write!(f, ", by a connection inside these cells (+): {carrier}.");
        }
        self.write_threats(f, diagram)?;
        for color in Color::ALL {
            let filled = self.filled().stones(color) - position.stones(color);
            if !filled.is_empty() {
                write!(f, "\nTaken as {color}'s stones here, being dead or captured: {filled}.")?;
            }
        }
        let value = self.resistance().value(mover);
        write!(f, "\nBy resistance the position is worth {value:+.2} to {mover}.")
    }
}

impl Analysis {
    fn write_threats(&self, f: &mut Formatter<'_>, diagram: Diagram) -> fmt::Result {
        let mover = self.position().to_move();
        let other = !mover;
        let threats = self.threats().count();
        if threats == 0 {
            write!(f, "{diagram}\n\n")?;
            return write!(f, "Undecided, and no threat of {other}'s is known: any move may do.");
        }
        let mustplay = self.mustplay();
        write!(f, "{}\n\n", diagram.with_mark(mustplay, Mark::Plus))?;
        writeln!(f, "Undecided. {mover} must play in the mustplay region (+): {mustplay}.")?;
        write!(f, "{other} threatens to win")?;
        for threat in self.threats().take(THREATS_SHOWN) {
            let key: CellSet = threat.key().into_iter().collect();
            write!(f, "\n  at {key}, using {}", threat.carrier())?;
        }
        if threats > THREATS_SHOWN {
            write!(f, "\n  and in {} more ways", threats - THREATS_SHOWN)?;
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Analysis {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use hexboard::serial::{self, Names};
        use serde::ser::SerializeMap;

        let mut map = serializer.serialize_map(None)?;
        serial::position(&mut map, self.position())?;
        map.serialize_entry("winner", &self.winner())?;
        map.serialize_entry("winning_move", &self.winning_move())?;
        map.serialize_entry("carrier", &self.carrier().map(Names))?;
        map.serialize_entry("mustplay", &Names(self.mustplay()))?;
        map.end()
    }
}
