//! `serde` for a solution. It is written and never read, since only its proof could be trusted.

use hexboard::serial::{self, Names};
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
        let solution = self.0;
        let winning = Names(solution.winning_moves());
        let mut map = serializer.serialize_map(None)?;
        serial::position(&mut map, solution.position())?;
        map.serialize_entry("winner", &solution.winner())?;
        map.serialize_entry("winning_moves", &solution.stop().is_none().then_some(winning))?;
        map.serialize_entry("known_winning_moves", &winning)?;
        map.serialize_entry("undecided_moves", &Names(solution.undecided_moves()))?;
        map.serialize_entry("carrier", &solution.carrier().map(Names))?;
        map.serialize_entry("nodes", &solution.spent().nodes())?;
        map.serialize_entry("seconds", &solution.spent().elapsed().as_secs_f64())?;
        serial::stopped(&mut map, solution.stop())?;
        map.end()
    }
}
