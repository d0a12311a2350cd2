//! The engine's board, and the moves that can be taken back.
//!
//! The protocol does not say what a swap does to the board. Benzene and HexGui up to 0.9 say
//! `swap-pieces` and leave the stone as it is; today's HexGui reflects it and turns it white. In the
//! first case White moves next, and in the second Black. So the board keeps both readings of such a
//! turn, and the next command that names a player to move shows which one the other side has.

use hexboard::record::{Action, Record};
use hexboard::{Color, Move, Position, Size};

use super::args::Failure;

#[derive(Clone, Debug)]
pub(super) struct Board {
    start: Position,
    turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    action: Action,
    /// Whether the engine chose it, and was not told of it.
    is_own: bool,
    /// The position after it.
    position: Position,
    /// If that is in doubt, the position in case Black moves next, and in case White does.
    readings: Option<[Position; 2]>,
}

impl Turn {
    fn new(action: Action, position: Position) -> Turn {
        Turn { action, is_own: false, position, readings: None }
    }
}

impl Board {
    pub fn new(size: Size) -> Board {
        Board { start: Position::new(size), turns: Vec::new() }
    }

    /// The position at a record's cursor. The moves since the last set-up can be taken back.
    pub fn from_record(record: &Record) -> Board {
        let mut node = record.current();
        let mut turns = Vec::new();
        while let Some(parent) = node.parent() {
            match node.turn() {
                Some((_, action)) if !action.gives_up() => {
                    turns.push(Turn::new(action, *node.position()));
                }
                None if node.position() != parent.position() => break,
                _ => {}
            }
            node = parent;
        }
        turns.reverse();
        Board { start: *node.position(), turns }
    }

    pub fn position(&self) -> &Position {
        self.turns.last().map_or(&self.start, |turn| &turn.position)
    }

    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// How many turns can be taken back.
    pub fn turns(&self) -> usize {
        self.turns.len()
    }

    /// The position that is meant by a command in which this player is to move.
    pub fn facing(&self, color: Color) -> Position {
        let readings = self.turns.last().and_then(|turn| turn.readings);
        readings.map_or(*self.position(), |both| both[color as usize]).with_to_move(color)
    }

    /// Keeps the reading that such a command has shown, for the commands that name no player to move.
    pub fn settle(&mut self, color: Color) {
        if let Some(Turn { position, readings: Some(both), .. }) = self.turns.last_mut() {
            *position = both[color as usize];
        }
    }

    pub fn last_turn(&self) -> Option<Turn> {
        self.turns.last().copied()
    }

    /// Takes back any settling since [`last_turn`](Self::last_turn).
    pub fn restore(&mut self, saved: Option<Turn>) {
        if let Some((last, saved)) = self.turns.last_mut().zip(saved) {
            *last = saved;
        }
    }

    /// Makes a move that the other side has sent.
    pub fn play(&mut self, color: Color, action: Action) -> Result<(), Failure> {
        self.push(color, action, false)
    }

    /// Makes a move that the engine has chosen.
    pub fn answer(&mut self, color: Color, action: Action) -> Result<(), Failure> {
        self.push(color, action, true)
    }

    fn push(&mut self, color: Color, action: Action, is_own: bool) -> Result<(), Failure> {
        if self.turns.len() >= Record::MAX_NODES {
            return Err("the game is past the limit of 20,000 turns".into());
        }
        if action.gives_up() {
            // A player may give up out of turn, so this shows nothing about a swap.
            self.turns.push(Turn::new(action, *self.position()));
            return Ok(());
        }
        let before = self.facing(color);
        let size = before.size();
        // One swap may answer a lone black stone, whether that was played or set up.
        let moves = 1 + self.turns.iter().filter(|turn| turn.action.is_swap()).count();
        let position = match action {
            // A set-up arrives as moves, and may go on after one side is connected.
            Action::Move(Move::Place(cell))
                if before.winner().is_some() && before.stone_at(cell).is_none() =>
            {
                let mut stones = Color::ALL.map(|it| before.stones(it));
                stones[color as usize].insert(cell);
                Position::setup(size, stones[0], stones[1], !color)?
            }
            // Only the old meaning fits a board that has no mirror image.
            Action::Move(Move::SwapPieces) if size.cols() != size.rows() => {
                Action::from(Move::SwapSides).apply(&before, color, moves)?
            }
            _ => action.apply(&before, color, moves)?,
        };
        let readings = (action == Move::SwapPieces.into()).then_some([position, before]);
        self.settle(color);
        self.turns.push(Turn { action, is_own, position, readings });
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Failure> {
        let undone = self.turns.pop().ok_or("cannot undo")?;
        // Today's HexGui sends no `undo` for a swap of sides, so after the engine's own it means the
        // stone before. Then Black moves next.
        if undone.is_own && undone.action == Move::SwapSides.into() {
            let empty = Position::new(self.size());
            if let Some(opening) = self.turns.last_mut() {
                opening.readings = Some([empty, opening.position]);
            }
        }
        Ok(())
    }
}
