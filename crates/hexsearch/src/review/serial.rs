//! The `serde` form of a review, which the repository's `docs/playing.md` lists. It is written and
//! never read, since nothing in it could be trusted.

use hexboard::Color;
use hexboard::serial::{self, Names};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Review, Turn};

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let last = self.turns.last();
        let mistakes: Vec<usize> = self.mistakes().map(Turn::number).collect();
        let mut map = serializer.serialize_map(None)?;
        serial::position(&mut map, last.map_or(self.record.position(), |turn| &turn.after))?;
        map.serialize_entry("winner", &last.and_then(Turn::winner_after))?;
        map.serialize_entry("players", &Color::ALL.map(|color| self.record.player(color)))?;
        map.serialize_entry("swap_rule", &self.swap_rule())?;
        map.serialize_entry("mistakes", &mistakes)?;
        let turning_points: Vec<usize> = self.turning_points().map(Turn::number).collect();
        map.serialize_entry("turning_points", &turning_points)?;
        map.serialize_entry("moves", &self.turns)?;
        map.serialize_entry("nodes", &self.spent.nodes())?;
        map.serialize_entry("seconds", &self.spent.elapsed().as_secs_f64())?;
        serial::stopped(&mut map, self.stop)?;
        map.end()
    }
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("number", &self.number)?;
        map.serialize_entry("color", &self.color)?;
        map.serialize_entry("player", &self.player())?;
        map.serialize_entry("move", &self.action)?;
        map.serialize_entry("chance", &self.chance)?;
        map.serialize_entry("best_move", &self.best_move())?;
        map.serialize_entry("best_chance", &self.best_chance())?;
        map.serialize_entry("best_line", self.best_line())?;
        map.serialize_entry("winner_before", &self.winner_before)?;
        map.serialize_entry("winner_after", &self.winner_after)?;
        map.serialize_entry("mistake", &self.is_mistake())?;
        if self.is_mistake() == Some(true) {
            map.serialize_entry("winning_moves", &Names(self.winning))?;
            map.serialize_entry("undecided_moves", &Names(self.undecided))?;
            map.serialize_entry("swap_wins", &self.swap_wins)?;
        }
        map.end()
    }
}
