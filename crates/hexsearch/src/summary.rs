//! A solution in brief.

use std::fmt::{self, Display, Formatter};

use hexboard::{Color, Diagram, Mark, Picture, Position};

use crate::Solution;

/// A [`Solution`] without its proof, as the `hex` program gives it: in words when it is printed, and
/// as that program's JSON under the `serde` feature.
#[derive(Clone, Copy, Debug)]
pub struct Summary<'a>(pub(crate) &'a Solution);

impl Solution {
    /// The solution in brief.
    pub fn summary(&self) -> Summary<'_> {
        Summary(self)
    }

    /// The board with a stone on each cell whose value is known, in the colour of the player who
    /// wins if the player to move goes there. On an empty board, this is a map of the openings.
    pub fn map(&self) -> Picture {
        let mover = self.position().to_move();
        let [black, white] = Color::ALL.map(|color| match color == mover {
            true => self.winning_moves(),
            false => self.losing_moves(),
        });
        let map = Position::setup(self.position().size(), black, white, mover);
        Picture::new(&map.expect("no move both wins and loses"))
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let solution = self.0;
        let position = solution.position();
        if let Some(winner) = position.winner() {
            return write!(f, "{position}\n\nThe game is over: {winner} has won.");
        }
        let mover = position.to_move();
        let winning = solution.winning_moves();
        let undecided = solution.undecided_moves();
        let cut_short = solution.stop().filter(|_| !winning.is_empty() && !undecided.is_empty());
        let mut diagram = Diagram::new(position).with_mark(winning, Mark::Star);
        if cut_short.is_some() {
            diagram = diagram.with_mark(undecided, Mark::Query);
        }
        write!(f, "{diagram}\n\n")?;

        match solution.winner() {
            None => {}
            Some(winner) if winner != mover => {
                writeln!(f, "{winner} wins, whatever {mover} plays.")?
            }
            _ if !undecided.is_empty() => writeln!(f, "{mover} wins with {winning} (*).")?,
            _ if winning.len() == 1 => writeln!(f, "{mover} wins, and only with {winning} (*).")?,
            _ => writeln!(f, "{mover} wins with any of {} moves (*): {winning}.", winning.len())?,
        }
        match (solution.stop(), solution.winner()) {
            (None, _) => {}
            (Some(stop), None) => writeln!(f, "Unknown: {stop}.")?,
            (Some(stop), _) if cut_short.is_some() => {
                writeln!(f, "Undecided (?), {stop}: {undecided}.")?
            }
            (Some(stop), _) => writeln!(f, "There is no proof: {stop}.")?,
        }
        if let Some(carrier) = solution.carrier() {
            let empty = position.empty().len();
            writeln!(f, "The win needs {} of the {empty} empty cells.", carrier.len())?;
        }
        let nodes = solution.spent().nodes();
        let seconds = solution.spent().elapsed().as_secs_f64();
        write!(f, "Searched {nodes} node{} in {seconds:.3} s.", if nodes == 1 { "" } else { "s" })
    }
}
