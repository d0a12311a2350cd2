//! `serde` for an assessment, as the JSON of the `hex` program.

use hexboard::serial;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Assessment, Prospect};

impl Serialize for Assessment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        serial::position(&mut map, &self.position)?;
        map.serialize_entry("winner", &self.winner)?;
        map.serialize_entry("chance", &self.chance)?;
        map.serialize_entry("swap", &self.swaps)?;
        map.serialize_entry("candidates", &self.candidates)?;
        map.serialize_entry("heat", &Heat(self))?;
        map.serialize_entry("nodes", &self.spent.nodes())?;
        map.serialize_entry("seconds", &self.spent.elapsed().as_secs_f64())?;
        serial::stopped(&mut map, self.stop)?;
        map.end()
    }
}

impl Serialize for Prospect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("move", &self.cell())?;
        map.serialize_entry("winner", &self.winner)?;
        map.serialize_entry("chance", &self.chance)?;
        map.serialize_entry("visits", &self.visits)?;
        map.serialize_entry("line", &self.line)?;
        map.end()
    }
}

/// Each cell's heat, to a thousandth, where that is not nothing.
struct Heat<'a>(&'a Assessment);

impl Serialize for Heat<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rounded = self.0.heat.iter().map(|&(cell, heat)| (cell, (1e3 * heat).round() / 1e3));
        serializer.collect_map(rounded.filter(|&(_, heat)| heat > 0.0))
    }
}
