//! Writing a HexWiki diagram.

use crate::record::Record;
use crate::{CellSet, Color};

impl Record {
    /// The position at the cursor as a HexWiki diagram. The stones played since the last set-up,
    /// swap or pass are numbered; if there are none, a sentence names the player to move.
    pub fn hexwiki(&self) -> String {
        let line = self.current().ancestors();
        let line = line.skip_while(|node| node.turn().is_some_and(|(_, it)| it.gives_up()));
        let mut moves: Vec<_> =
            line.map_while(|node| Some((node.number(), node.placed()?))).collect();
        moves.reverse();
        let numbered: CellSet = moves.iter().map(|&(_, (_, cell))| cell).collect();
        let (position, letter) = (self.position(), |color| ["R", "B"][color as usize]);
        let mut contents = Vec::new();
        for color in Color::ALL {
            let stones = position.stones(color) - numbered;
            contents.extend((!stones.is_empty()).then(|| format!("{} {stones}", letter(color))));
        }
        contents.extend(
            moves.iter().map(|&(n, (color, cell))| format!("{} {n}:{cell}", letter(color))),
        );
        let (size, contents) = (position.size().transposed(), contents.join(" "));
        let mut text = format!("<hexboard size=\"{size}\"\n  contents=\"{contents}\"\n  />\n");
        if moves.is_empty() {
            text += ["Red to move.\n", "Blue to move.\n"][position.to_move() as usize];
        }
        text
    }
}
