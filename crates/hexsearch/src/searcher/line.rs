//! The line of best play.

use gamecore::{Budget, Game, Meter, Stop};
use hexboard::{Cell, CellSet, Color, Position};

use super::Searcher;
use crate::search::Start;
use crate::shortest_path;

/// Moves from a position, by each player in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct BestLine {
    winner: Option<Color>,
    moves: Vec<Cell>,
    stop: Option<Stop>,
}

impl BestLine {
    /// The winner, if that is proved. Each of the winner's moves in the line is then proved to keep
    /// the win. If not, the line is only the one that the search has looked at most.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// The moves. They end the game, unless the line was [stopped](Self::stop).
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Why the line ends before the game does, if it does.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl Searcher {
    /// Solves a position and plays it out. The loser plays the defence that took the search longest
    /// to refute.
    pub fn best_line(&mut self, position: &Position, budget: &Budget) -> BestLine {
        self.line_of(position, usize::MAX, &budget.start())
    }

    /// The same, up to so many moves.
    pub(crate) fn line_of(&mut self, position: &Position, most: usize, meter: &Meter) -> BestLine {
        let mut line = BestLine { winner: position.winner(), moves: Vec::new(), stop: None };
        line.stop = self.play_out(*position, &mut line, most, meter).err();
        if line.winner.is_none() {
            let mut position = *position;
            while let Some(cell) = self.most_searched(&position, true)
                && line.moves.len() < most
            {
                line.moves.push(cell);
                position = position.after(&cell);
            }
        }
        line
    }

    fn play_out(
        &mut self,
        mut position: Position,
        line: &mut BestLine,
        most: usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        while let Some(direct) = shortest_path::best_cell(&position)
            && line.moves.len() < most
        {
            let win = self.settle(&position, Start::Root, meter)?;
            line.winner = Some(win.winner);
            let cell = if position.after(&direct).winner().is_some() {
                direct
            } else if win.winner == position.to_move() {
                win.best.or_else(|| shortest_path::onward_cell(&position)).unwrap_or(direct)
            } else {
                // Any move outside the carrier is as good as a pass.
                let inside = (win.carrier & direct.into()).first().or(win.carrier.first());
                self.most_searched(&position, false).or(inside).unwrap_or(direct)
            };
            line.moves.push(cell);
            position = position.after(&cell);
        }
        Ok(())
    }

    /// The move that has had the most work, if any has had some. If it is to be `hopeful`, it is not
    /// one that is known to lose.
    pub(crate) fn most_searched(&self, position: &Position, hopeful: bool) -> Option<Cell> {
        let contents = self.contents()?;
        let moves: CellSet = position.moves().collect();
        let work = |cell| match contents.work(position, cell) {
            (_, Some(winner)) if hopeful && winner != position.to_move() => 0,
            (work, _) => work,
        };
        let (most, cell) = moves.iter().map(|cell| (work(cell), cell)).max()?;
        (most > 0).then_some(cell)
    }
}
