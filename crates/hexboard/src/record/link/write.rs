//! Writing a HexWorld link.

use crate::record::{Action, Record};
use crate::{Color, Error, Move, Position};

/// A link's moves so far, and whose turn they leave it.
struct Moves(String, Color);

impl Moves {
    fn pass_to(&mut self, color: Color) {
        if std::mem::replace(&mut self.1, color) != color {
            self.0 += ":p";
        }
    }

    fn push(&mut self, color: Color, action: Action) {
        if action.gives_up() {
            let kind = if action == Action::Resign { 'r' } else { 'f' };
            self.0 += &format!(":{kind}{}", &color.name()[..1]);
            return;
        }
        self.pass_to(color);
        self.1 = if action == Move::SwapSides.into() { color } else { !color };
        match action {
            Action::Move(Move::Place(cell)) => self.0 += &cell.to_string(),
            Action::Move(Move::SwapSides) => self.0 += ":S",
            Action::Move(Move::SwapPieces) => self.0 += ":s",
            _ => self.0 += ":p",
        }
    }

    fn set_up(&mut self, before: &Position, now: &Position) {
        let mut added = Color::ALL.map(|color| now.stones(color) - before.stones(color));
        while let Some((color, cell)) =
            [self.1, !self.1].into_iter().find_map(|it| Some((it, added[it as usize].first()?)))
        {
            added[color as usize].remove(cell);
            self.push(color, cell.into());
        }
        self.pass_to(now.to_move());
    }
}

impl Record {
    /// A HexWorld link that opens at the cursor, and has the line that leads there and on. Set-up
    /// stones become moves and passes. Other variations, names and comments are left out.
    ///
    /// # Errors
    /// [`Error::NoLink`].
    pub fn hexworld(&self) -> Result<String, Error> {
        let mut line: Vec<_> = self.current().ancestors().collect();
        line.reverse();
        line.extend(std::iter::successors(Some(self.current()), |it| it.children().next()).skip(1));
        let size = self.position().size();
        let (mut moves, mut before) = (Moves(String::new(), Color::Black), Position::new(size));
        for node in &line {
            match node.turn() {
                Some((color, action)) => moves.push(color, action),
                None => moves.set_up(&before, node.position()),
            }
            before = *node.position();
            if node.at == self.cursor && node.children().next().is_some() {
                moves.0.push(',');
            }
        }
        let side =
            if size.cols() == size.rows() { size.cols().to_string() } else { size.to_string() };
        let link = format!("https://hexworld.org/board/#{side}c1,{}", moves.0);
        let faithful = link.parse().is_ok_and(|read: Record| {
            read.position() == self.position()
                && read.main_line().last().map(|end| *end.position()) == Some(before)
        });
        if faithful { Ok(link) } else { Err(Error::NoLink) }
    }
}
