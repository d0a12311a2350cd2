//! `serde` for the types that are more than their text. What is read passes their constructors.

mod findings;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Hole, Jump, Lattice, Position, Solution};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position", deny_unknown_fields)]
struct Setup {
    lattice: Lattice,
    holes: Vec<Hole>,
    pegs: Vec<Hole>,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lattice = self.board().lattice();
        let holes = self.board().holes().to_vec();
        Setup { lattice, holes, pegs: self.pegs().collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        let Setup { lattice, holes, pegs } = Setup::deserialize(deserializer)?;
        let board = Board::new(lattice, holes).map_err(Error::custom)?;
        Position::with_pegs(&board, pegs).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution", deny_unknown_fields)]
struct Play {
    start: Position,
    jumps: Vec<Jump>,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Play { start: self.start().clone(), jumps: self.jumps().to_vec() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Solution, D::Error> {
        let Play { start, jumps } = Play::deserialize(deserializer)?;
        Solution::new(start, jumps).map_err(Error::custom)
    }
}
