//! `serde` for moves and games. A game is its moves, which are replayed as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::{Game, Move, Square, Unmove};

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.moves().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        Game::new(Vec::<Move>::deserialize(deserializer)?).map_err(Error::custom)
    }
}

gamecore::serde_as_text!(write Unmove);

/// A list can hold millions of moves, so this skips the machinery of `Display`.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |square: Square| [b'a' + square.file() as u8, b'1' + square.rank() as u8];
        let [a, b] = name(self.from());
        let [c, d] = name(self.to());
        let promotion = self.promotion().map(|piece| char::from(piece) as u8);
        let text = [a, b, c, d, promotion.unwrap_or(0)];
        let text = &text[..4 + usize::from(promotion.is_some())];
        serializer.serialize_str(str::from_utf8(text).map_err(ser::Error::custom)?)
    }
}
