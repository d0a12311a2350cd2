//! `serde` for a solution. It is written and never read, since only its proof could be trusted.

use hexboard::serial::{self, Names};
use hexboard::{CellSet, Color};
use serde::ser::{Serialize, SerializeMap, SerializeStruct, Serializer};

use crate::{Solution, Summary};

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Solution", 9)?;
        fields.serialize_field("position", self.position())?;
        fields.serialize_field("winner", &self.winner())?;
        fields.serialize_field("carrier", &self.carrier())?;
        fields.serialize_field("winning_moves", &self.winning_moves())?;
        fields.serialize_field("losing_moves", &self.losing_moves())?;
        fields.serialize_field("undecided_moves", &self.undecided_moves())?;
        fields.serialize_field("stop", &self.stop())?;
        fields.serialize_field("spent", &self.spent())?;
        fields.serialize_field("proof", &self.proof())?;
        fields.end()
    }
}

impl Serialize for Summary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (solution, stop) = (self.solution, self.stop());
        let by_rule = (self.is_offer() || self.may_swap()).then_some(Color::White);
        // Under the swap rule no first move wins.
        let open = |cells| Names(if self.is_offer() { CellSet::EMPTY } else { cells });
        let winning = open(solution.winning_moves());
        let mut map = serializer.serialize_map(None)?;
        serial::position(&mut map, solution.position())?;
        map.serialize_entry("winner", &by_rule.or(solution.winner()))?;
        if self.swap_rule {
            map.serialize_entry("swap", &self.swaps())?;
        }
        map.serialize_entry("winning_moves", &stop.is_none().then_some(winning))?;
        map.serialize_entry("known_winning_moves", &winning)?;
        map.serialize_entry("undecided_moves", &open(solution.undecided_moves()))?;
        map.serialize_entry(
            "carrier",
            &solution.carrier().filter(|_| !self.is_offer()).map(Names),
        )?;
        map.serialize_entry("nodes", &solution.spent().nodes())?;
        map.serialize_entry("seconds", &solution.spent().elapsed().as_secs_f64())?;
        serial::stopped(&mut map, stop)?;
        map.end()
    }
}
